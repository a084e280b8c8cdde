//! Tables as people write them, and what the reader makes of each.

#![cfg(test)]

mod apertium;
mod cells;
mod cldf;
mod kinds;
mod layouts;
mod long;
mod morphs;
mod paralex;
mod properties;
mod round_trip;
mod treebanks;
mod wide;
mod wiktionary;
mod workbooks;
mod writing;

use datr_table::{Input, Options, Role, Table, Value, read};
use proptest::test_runner::{Config, RngSeed};

fn seeded() -> Config {
    Config { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() }
}

/// A line for each lexeme, with its cells in display order. An attribute is `cell:value`.
fn show(table: &Table) -> String {
    let mut lines = Vec::new();
    for lexeme in &table.lexemes {
        let mut words = vec![lexeme.lemma.to_string()];
        words.extend(lexeme.part_of_speech.iter().map(|name| format!("({name})")));
        for entry in table.display_order.iter().flat_map(|&cell| lexeme.entries_of(cell)) {
            let cell = &table.cells[entry.cell.index()];
            let sign = if cell.role == Role::Form { '=' } else { ':' };
            let value = match &entry.value {
                Value::Form(form) => form,
                Value::Defective => "none",
                Value::Unknown => "?",
            };
            words.push(format!("{}{sign}{value}", cell.tags.join(".")));
        }
        lines.push(words.join(" "));
    }
    lines.join("\n")
}

/// The table followed by its notices, or else the error.
fn outcome(inputs: &[Input], options: &Options) -> String {
    match read(inputs, options) {
        Ok((table, summary)) => {
            let notices = summary.notices.iter().map(|notice| format!("\n{notice}"));
            show(&table) + &notices.collect::<String>()
        }
        Err(error) => error.to_string(),
    }
}

#[track_caller]
fn check(text: &str, expected: &str) {
    check_with(&Options::default(), text, expected);
}

#[track_caller]
fn check_with(options: &Options, text: &str, expected: &str) {
    assert_eq!(outcome(&[Input::text("t", text)], options), expected);
}

#[track_caller]
fn check_error(text: &str, start: &str) {
    let error = read(&[Input::text("t", text)], &Options::default()).map(|(table, _)| show(&table));
    let message = error.expect_err("the table was read").to_string();
    assert!(message.starts_with(start), "{message}");
}
