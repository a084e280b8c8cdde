//! Every command as a whole process.

use anyhow::{Context, Result};

use crate::bench::Bench;
use crate::figures::number;
use crate::generate;
use crate::generate::{USUAL_CASES, pick};
use crate::page::Text;
use crate::rows::{GERMAN, lemma, lines, rows};
use crate::usage::Usage;

const LOOKUPS: usize = 100_000;

/// In the order run, since the first writes the theory that the others read.
pub(super) const COMMANDS: [&str; 21] = [
    "datr induce table.tsv -o theory.dtr",
    "datr query theory.dtr < one-query.txt",
    "datr query theory.dtr < queries.txt",
    "datr lookup theory.dtr < forms.txt",
    "datr lookup theory.dtr --guess Zunt",
    "datr gloss theory.dtr forms.txt",
    "datr dump theory.dtr",
    "datr dump theory.dtr --format table",
    "datr dump theory.dtr -o table.csv",
    "datr dump theory.dtr -o paradigms.xlsx",
    "datr check theory.dtr",
    "datr check theory.dtr table.tsv",
    "datr fmt --check theory.dtr",
    "datr induce new.tsv --extend theory.dtr -o extended.dtr",
    "datr diff theory.dtr extended.dtr",
    "datr graph theory.dtr -o graph.svg",
    "datr graph theory.dtr -o report.html",
    "datr describe theory.dtr",
    "datr audit table.tsv",
    "datr learn pairs.tsv",
    "datr inflect table.tsv Zunt",
];

pub(super) fn write(bench: &Bench, text: &mut Text) -> Result<()> {
    text.paragraph("## Every command");
    text.paragraph(format!(
        "`queries.txt` and `forms.txt` hold {} random lines each. `new.tsv` is one more lexeme, \
         and `pairs.tsv` has each lemma with one of its forms.",
        number(LOOKUPS)
    ));
    time_all(bench, text, "A small generated table", &generate::table(200, USUAL_CASES))?;
    match bench.data(GERMAN)? {
        Some(table) => time_all(bench, text, "The German nouns", &table),
        None => {
            text.skipped(GERMAN);
            time_all(bench, text, "A large generated table", &generate::table(90_000, USUAL_CASES))
        }
    }
}

fn time_all(bench: &Bench, text: &mut Text, name: &str, table: &str) -> Result<()> {
    text.paragraph(format!("### {name}: {} rows", number(rows(table).count())));
    text.table("Command", Usage::HEADINGS);
    for (command, usage) in COMMANDS.into_iter().zip(usages(bench, table, LOOKUPS)?) {
        text.row(&format!("`{command}`"), usage.fields());
    }
    Ok(())
}

/// What each command uses on `table`, with so many lines of queries and of forms.
pub(super) fn usages(bench: &Bench, table: &str, lookups: usize) -> Result<Vec<Usage>> {
    write_table(bench, table)?;
    let induction = bench.time(COMMANDS[0])?;
    write_questions(bench, table, lookups)?;
    [Ok(induction)].into_iter().chain(COMMANDS[1..].iter().map(|it| bench.time(it))).collect()
}

fn write_table(bench: &Bench, table: &str) -> Result<()> {
    let last = rows(table).next_back().map(lemma).context("the table is empty")?;
    let new = rows(table).filter(|row| lemma(row) == last);
    bench.write("new.tsv", lines(new.map(|row| format!("zz{}", row.replacen('\t', "\tzz", 1)))))?;
    bench.write("pairs.tsv", generate::pairs(table))?;
    bench.write("table.tsv", table)
}

fn write_questions(bench: &Bench, table: &str, lookups: usize) -> Result<()> {
    bench.run("datr dump theory.dtr")?;
    let (dump, mut rng) = (bench.output()?, generate::rng());
    let queries: Vec<_> = dump.lines().filter_map(|line| Some(line.split_once(" = ")?.0)).collect();
    let forms: Vec<_> = rows(table).filter_map(|row| row.split('\t').nth(1)).collect();
    bench.write("one-query.txt", pick(&mut rng, &queries))?;
    bench.write("queries.txt", lines((0..lookups).map(|_| pick(&mut rng, &queries))))?;
    bench.write("forms.txt", lines((0..lookups).map(|_| pick(&mut rng, &forms))))
}
