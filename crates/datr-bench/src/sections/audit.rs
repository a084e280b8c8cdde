//! `datr audit`: how many spoilt forms it finds, and how long it takes.

use anyhow::Result;
use datr_inflect::audit;
use datr_inflect::audit::{Damage, Spoilt, Suspect};
use datr_table::Table;

use crate::bench::Bench;
use crate::figures::{mean, number, percent};
use crate::page::Text;
use crate::rows::GERMAN;
use crate::rows::rows;
use crate::usage::Usage;

/// The languages of CoNLL 2017's second task that the weights were fitted on, and the others.
const FITTED: [&str; 7] = ["arabic", "dutch", "english", "finnish", "latin", "russian", "spanish"];
const OTHERS: [&str; 7] =
    ["czech", "french", "german", "hungarian", "icelandic", "polish", "turkish"];

/// Tables of other shapes, none of which was fitted on.
const SHAPES: [&str; 3] = ["wide/german-verbs.csv", "unimorph/isl.tsv", "unimorph/swa.sparse.tsv"];

/// The fit used none of these.
const SEEDS: std::ops::Range<u64> = 100_000..100_005;

const DAMAGES: [Damage; 3] = [Damage::Drop, Damage::Change, Damage::OtherCell];

pub(super) fn write(bench: &Bench, text: &mut Text) -> Result<()> {
    text.paragraph("## Finding mistakes");
    accuracy(bench, text)?;
    speed(bench, text)
}

fn accuracy(bench: &Bench, text: &mut Text) -> Result<()> {
    let conll = |language| format!("conll2017/task2/{language}-train-high");
    if bench.data(&conll(FITTED[0]))?.is_none() {
        text.skipped(&conll(FITTED[0]));
        return Ok(());
    }
    text.paragraph(format!(
        "One form in a hundred is spoilt: a letter is dropped or changed, or another cell's form \
         takes its place. *First* is the share of that many first suspects that are spoilt forms; \
         the table's own mistakes count against it. *Listed* is the share of the spoilt forms that \
         `datr audit` lists by default, and *mended* the share for which it also expects the form \
         that was there. Each is the mean of {} seeds. *Unspoilt* is how many suspects it lists \
         for the table as it is. The languages are those of CoNLL 2017, task 2, with 200 lexemes \
         each.",
        SEEDS.count()
    ));
    text.table("Table", ["First", "Listed", "Mended", "Unspoilt"]);
    for (label, languages) in [("fitted on", FITTED), ("not fitted on", OTHERS)] {
        let mut all = Vec::new();
        for language in languages {
            all.push(row(language, &bench.required_data(&conll(language))?, text)?);
        }
        let means = means(&all).map(percent).into_iter().chain([String::new()]);
        text.row(&format!("**mean, {label}**"), means);
    }
    for name in SHAPES {
        row(&format!("`{name}`"), &bench.required_data(name)?, text)?;
    }
    Ok(())
}

/// Writes the row for one table, and gives its shares.
fn row(label: &str, table: &str, text: &mut Text) -> Result<[f64; 3]> {
    let table = Table::parse(table)?;
    let shares = means(&Vec::from_iter(SEEDS.map(|seed| shares(&table, seed))));
    let unspoilt = audit::suspects(&table).partition_point(Suspect::is_likely);
    text.row(label, shares.map(percent).into_iter().chain([number(unspoilt)]));
    Ok(shares)
}

fn shares(table: &Table, seed: u64) -> [f64; 3] {
    let spoilt = Spoilt::new(table, &DAMAGES, seed);
    let (suspects, count) = (audit::suspects(&spoilt.table), spoilt.originals.len());
    let first = suspects.iter().take(count).filter_map(|it| spoilt.original(it));
    let likely = || suspects.iter().take_while(|it| it.is_likely());
    let listed = likely().filter_map(|it| spoilt.original(it));
    let mended = likely().filter(|it| spoilt.original(it) == Some(&it.expected));
    [first.count(), listed.count(), mended.count()].map(|found| found as f64 / count as f64)
}

fn means(rows: &[[f64; 3]]) -> [f64; 3] {
    std::array::from_fn(|column| mean(&Vec::from_iter(rows.iter().map(|row| row[column]))))
}

fn speed(bench: &Bench, text: &mut Text) -> Result<()> {
    let mut tables = Vec::new();
    for name in ["unimorph/isl.tsv", "unimorph/fin.tsv.gz", GERMAN] {
        match bench.data(name)? {
            Some(table) => tables.push((name, table)),
            None => text.skipped(name),
        }
    }
    if !tables.is_empty() {
        text.table("`datr audit`", ["Rows"].into_iter().chain(Usage::HEADINGS));
    }
    for (name, table) in tables {
        bench.write("audited.tsv", &table)?;
        let (rows, usage) = (rows(&table).count(), bench.time("datr audit audited.tsv")?);
        text.row(&format!("`{name}`"), [number(rows)].into_iter().chain(usage.fields()));
    }
    Ok(())
}
