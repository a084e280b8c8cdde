//! Fits the weights that the inflector uses for every language.
//!
//! ```sh
//! cargo run --release -p datr-inflect --features fit --example fit -- \
//!     "$DATR_DATA/conll2017" crates/datr-inflect/src/weights.txt
//! ```
//!
//! Only the training files of CoNLL-SIGMORPHON 2017 are read: some rows are the examples, and
//! others the questions. The report compares, for each kind of task, the accuracy of weights that
//! were fitted with a language and without it.

#![allow(clippy::disallowed_methods, clippy::print_stdout, reason = "this is a program")]

use std::collections::{BTreeMap, BTreeSet};
use std::error::Error;
use std::fs;
use std::path::Path;

use datr_inflect::{Inflector, Trial, Weights};
use datr_table::Table;
use rayon::prelude::*;

/// About how many questions one task asks.
const QUESTIONS: usize = 500;

#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

/// Rows of one language to learn from, and others to ask about.
struct Task {
    kind: &'static str,
    language: String,
    examples: Vec<String>,
    questions: Vec<String>,
}

fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let [data, weights_file] = &arguments[..] else { return Err("usage: fit DATA WEIGHTS".into()) };
    let mut tasks = Vec::new();
    for (language, rows) in training_files(&Path::new(data).join("task1"))? {
        let few = |size| fs::read_to_string(format!("{data}/task1/{language}-train-{size}"));
        tasks.extend(scattered_forms(&language, &rows, &few("low")?, &few("medium")?));
        tasks.extend(small_tables(&language, &rows, 1, 12));
    }
    for (language, rows) in training_files(&Path::new(data).join("task2"))? {
        tasks.extend(whole_paradigms(&language, &rows));
        tasks.extend(
            [2, 3, 6].into_iter().flat_map(|cells| small_tables(&language, &rows, cells, 32)),
        );
    }
    let trials: Vec<Vec<Trial>> = tasks.par_iter().map(Task::run).collect::<Result<_, _>>()?;

    let languages: BTreeSet<&str> = tasks.iter().map(|task| task.language.as_str()).collect();
    let half = |task: &Task| languages.range(..task.language.as_str()).count() % 2;
    let fit_without = |left_out| {
        let kept = tasks.iter().zip(&trials).filter(|(task, _)| half(task) != left_out);
        Weights::fit(kept.flat_map(|(_, trials)| trials).collect())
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

/// Each language's largest training file, with its rows shuffled.
fn training_files(folder: &Path) -> Result<BTreeMap<String, Vec<String>>, Box<dyn Error>> {
    let mut files = BTreeMap::new();
    for entry in fs::read_dir(folder)? {
        let entry = entry?;
        if let Some(language) = entry.file_name().to_string_lossy().strip_suffix("-train-high") {
            let mut rows: Vec<String> =
                fs::read_to_string(entry.path())?.lines().map(Into::into).collect();
            rows.sort_by_cached_key(|row| lot(row));
            files.insert(language.to_owned(), rows);
        }
    }
    Ok(files)
}

/// Tasks whose examples are odd forms of many lexemes.
fn scattered_forms(language: &str, high: &[String], low: &str, medium: &str) -> Vec<Task> {
    let taken: BTreeSet<&str> = low.lines().chain(medium.lines()).collect();
    let spare: Vec<&str> =
        high.iter().map(String::as_str).filter(|row| !taken.contains(row)).collect();
    let mut spare = spare.into_iter().cycle();
    let high = |size: usize| high.iter().rev().take(size).map(String::as_str).collect();
    let samples: [(_, Vec<&str>); 7] = [
        ("100 forms", low.lines().collect()),
        ("100 forms", high(100)),
        ("300 forms", high(300)),
        ("1,000 forms", medium.lines().collect()),
        ("1,000 forms", high(1000)),
        ("3,000 forms", high(3000)),
        ("10,000 forms", high(10_000)),
    ];
    let task = |(kind, examples): (_, Vec<&str>)| {
        // With many examples few answers are wrong, so it takes more questions to learn from them.
        let asked: BTreeSet<&str> = spare.by_ref().take(QUESTIONS + examples.len() / 10).collect();
        let examples = examples.into_iter().filter(|row| !asked.contains(row));
        Task {
            kind,
            language: language.to_owned(),
            examples: examples.map(Into::into).collect(),
            questions: asked.into_iter().map(Into::into).collect(),
        }
    };
    samples.into_iter().map(task).collect()
}

/// Tasks whose examples are mostly whole paradigms.
fn whole_paradigms(language: &str, rows: &[String]) -> Vec<Task> {
    // Of 200 lexemes: how many are whole, how many have gaps, and how many tenths of those show.
    let shapes = [
        ("paradigms, a tenth hidden", 0, 200, 9),
        ("paradigms, half hidden", 0, 200, 5),
        ("paradigms, a fifth given", 150, 50, 2),
        ("paradigms, a fifth given", 40, 50, 2),
        ("paradigms, a fifth given", 10, 50, 2),
        ("paradigms, lemma alone", 130, 70, 0),
        ("paradigms, lemma alone", 25, 100, 0),
        ("paradigms, lemma alone", 6, 100, 0),
    ];
    let task = |(kind, whole, with_gaps, tenths): (_, u64, u64, u64)| {
        let lexeme = |row: &str| (lot(field(row, 0)) + 7 * whole) % 200;
        let used = rows.iter().filter(|row| lexeme(row) < whole + with_gaps).cloned();
        let (examples, mut questions): (Vec<_>, Vec<_>) =
            used.partition(|row| lexeme(row) < whole || lot(row) % 10 < tenths);
        questions.truncate(QUESTIONS);
        Task { kind, language: language.to_owned(), examples, questions }
    };
    shapes.into_iter().map(task).filter(|task| !task.examples.is_empty()).collect()
}

/// Tasks the size of what people type: a few cells of a few lexemes.
fn small_tables(language: &str, rows: &[String], width: usize, count: usize) -> Vec<Task> {
    let task = |number: usize| {
        let lemma = field(rows.get(number)?, 0);
        let own = rows[number..].iter().filter(|row| field(row, 0) == lemma);
        let cells: Vec<&str> = own.map(|row| field(row, 2)).take(width).collect();
        let mut rows: Vec<&String> =
            rows.iter().filter(|row| cells.contains(&field(row, 2))).collect();
        rows.sort_by_cached_key(|row| lot(&format!("{number}{}", field(row, 0))));
        let mut lexemes = rows.chunk_by(|a, b| field(a, 0) == field(b, 0));
        let whole = lexemes.by_ref().take([4, 8, 16, 40][number % 4]);
        let mut examples: Vec<String> = whole.flatten().map(|&row| row.clone()).collect();
        let mut questions = Vec::new();
        for (index, lexeme) in lexemes.take(30 / width).enumerate() {
            let (given, asked) = lexeme.split_at(usize::from(index < 4 && lexeme.len() > 1));
            examples.extend(given.iter().map(|&row| row.clone()));
            questions.extend(asked.iter().map(|&row| row.clone()));
        }
        let kind = if width == 1 { "small lists of pairs" } else { "small tables" };
        (!questions.is_empty()).then(|| Task {
            kind,
            language: language.to_owned(),
            examples,
            questions,
        })
    };
    (0..count).filter_map(task).collect()
}

fn field(row: &str, index: usize) -> &str {
    row.split('\t').nth(index).unwrap_or_default()
}

/// A number drawn for `text`, the same every time.
fn lot(text: &str) -> u64 {
    let step = |hash: u64, byte| {
        (hash ^ u64::from(byte)).wrapping_mul(0x9e37_79b9_7f4a_7c15).rotate_left(31)
    };
    text.bytes().fold(1, step) >> 8
}

impl Task {
    fn run(&self) -> Result<Vec<Trial>, datr_table::Error> {
        let inflector = Inflector::new(&Table::parse(&self.examples.join("\n"))?);
        Ok(Trial::for_each_form(&inflector, &Table::parse(&self.questions.join("\n"))?))
    }
}
