//! Fits the weights that the audit uses for every language.
//!
//! ```sh
//! cargo run --release -p datr-inflect --features fit --example fit_audit -- \
//!     "$DATR_DATA" crates/datr-inflect/src/audit/weights.txt
//! ```
//!
//! The tables are the whole paradigms of half the languages of CoNLL 2017's second task, small parts
//! of those, and sparse tables of other languages. The other half is left for the benchmark.

#![allow(clippy::disallowed_methods, reason = "this is a program")]

use std::error::Error;
use std::fs;
use std::path::Path;

use datr_inflect::Trial;
use datr_inflect::audit::{self, Damage, Spoilt};
use datr_table::Table;
use rayon::prelude::*;

const WHOLE: [&str; 7] = ["arabic", "dutch", "english", "finnish", "latin", "russian", "spanish"];

const SPARSE: &str = "albanian bengali bulgarian catalan estonian faroese georgian hebrew irish \
    latvian lower-sorbian northern-sami slovak swedish ukrainian welsh";

/// It has variants, which the tables of the shared task lack.
const WITH_VARIANTS: &str = "unimorph/ang.tsv";

/// Each kind of damage, and how often it is done.
const DAMAGES: [(Damage, usize); 7] = [
    (Damage::Drop, 6),
    (Damage::Change, 6),
    (Damage::OtherCell, 7),
    (Damage::Add, 2),
    (Damage::Transpose, 1),
    (Damage::ChangeAndDrop, 1),
    (Damage::OtherLexeme, 1),
];

fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let [data, weights_file] = &arguments[..] else {
        return Err("usage: fit_audit DATA WEIGHTS".into());
    };
    let read = |name: &str| -> Result<Table, Box<dyn Error>> {
        Ok(Table::parse(&fs::read_to_string(Path::new(data).join(name))?)?)
    };
    let mut tables = parts(&read(WITH_VARIANTS)?, 6);
    for language in WHOLE {
        let table = read(&format!("conll2017/task2/{language}-train-high"))?;
        // A small table is spoilt more often, so that each language counts for about as much.
        let forms: usize = table.lexemes.iter().map(|lexeme| lexeme.entries.len()).sum();
        for count in [1, 1, 1, 3, 8, 16].repeat(15_000 / forms) {
            tables.extend(parts(&table, count));
        }
        for (count, step) in [(1, 4), (4, 5), (10, 3), (10, 6)].repeat(15_000 / forms) {
            tables.extend(parts(&narrowed(&table, step, tables.len()), count));
        }
    }
    for language in SPARSE.split_whitespace() {
        tables.push(read(&format!("conll2017/task1/{language}-train-high"))?);
    }
    let damages: Vec<Damage> = DAMAGES.iter().flat_map(|&(it, times)| vec![it; times]).collect();
    let trials = |(seed, table)| Spoilt::new(table, &damages, seed as u64).trials();
    let trials: Vec<Trial> = tables.par_iter().enumerate().flat_map_iter(trials).collect();
    Ok(fs::write(weights_file, audit::fit(&Vec::from_iter(&trials)).to_string())?)
}

/// The lexemes of `table`, dealt out to so many tables.
fn parts(table: &Table, count: usize) -> Vec<Table> {
    let lexemes = |first| table.lexemes.iter().skip(first).step_by(count).cloned().collect();
    (0..count).map(|first| Table { lexemes: lexemes(first), ..table.clone() }).collect()
}

/// `table` with only every `step`th cell, counting from `offset`.
fn narrowed(table: &Table, step: usize, offset: usize) -> Table {
    let mut table = table.clone();
    for lexeme in &mut table.lexemes {
        lexeme.entries.retain(|entry| (entry.cell.index() + offset).is_multiple_of(step));
    }
    table
}
