//! Fits the weights that the inflector uses for every language.
//!
//! ```sh
//! cargo run --release -p datr-inflect --features fit --example fit -- \
//!     "$DATR_DATA" crates/datr-inflect/src/weights.txt
//! ```
//!
//! Only training files are read, of the shared tasks of 2017 and 2022: some rows are the examples,
//! and others the questions. Invented languages supply what those lack. The report compares, for each kind of task, the accuracy of weights
//! that were fitted with a language and without it.

#![allow(clippy::disallowed_methods, clippy::print_stdout, reason = "this is a program")]

mod dice;
mod planted;
mod tasks;

use std::collections::{BTreeMap, BTreeSet};
use std::error::Error;
use std::fs;
use std::path::Path;

use datr_inflect::{Trial, Weights};
use rayon::prelude::*;

use crate::tasks::Task;

#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let [data, weights_file] = &arguments[..] else { return Err("usage: fit DATA WEIGHTS".into()) };
    let tasks = tasks::all(Path::new(data))?;
    let trials: Vec<Vec<Trial>> =
        tasks.par_iter().with_max_len(1).map(Task::run).collect::<Result<_, _>>()?;

    let languages: BTreeSet<&str> = tasks.iter().map(|task| task.language.as_str()).collect();
    let half = |task: &Task| languages.range(..task.language.as_str()).count() % 2;
    let fit_without = |left_out| {
        let kept = tasks.iter().zip(&trials).filter(|(task, _)| half(task) != left_out);
        Weights::fit(&kept.flat_map(|(_, trials)| trials).collect::<Vec<_>>())
    };
    let all = fit_without(2);
    fs::write(weights_file, all.to_string())?;
    let halves: [Weights; 2] = rayon::join(|| fit_without(0), || fit_without(1)).into();

    let mut accuracies = BTreeMap::<&str, Vec<[f64; 2]>>::new();
    for (task, trials) in tasks.iter().zip(&trials) {
        let pair = [&all, &halves[half(task)]].map(|weights| weights.accuracy(trials));
        accuracies.entry(task.kind).or_default().push(pair);
    }
    println!("{:<28}{:>10}{:>10}", "examples", "fitted", "left out");
    for (kind, pairs) in accuracies {
        let mean =
            |at: usize| pairs.iter().map(|pair| 100.0 * pair[at]).sum::<f64>() / pairs.len() as f64;
        println!("{kind:<28}{:>10.2}{:>10.2}", mean(0), mean(1));
    }
    Ok(())
}
