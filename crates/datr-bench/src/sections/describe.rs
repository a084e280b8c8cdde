//! `datr describe`.

use anyhow::Result;

use crate::bench::Bench;
use crate::figures::{number, seconds};
use crate::generate;
use crate::generate::USUAL_CASES;
use crate::page::Text;
use crate::rows::GERMAN;
use crate::usage::Usage;

const TABLES: [(&str, &str); 4] = [
    ("Latin nouns", "wide/latin-nouns.csv"),
    ("Icelandic", "unimorph/isl.tsv"),
    ("Arabic verbs", "unimorph/ara-verbs.tsv.gz"),
    ("German nouns", GERMAN),
];

/// Lexemes, and cases in each of two numbers.
const GENERATED: [(usize, usize); 3] = [(2_000, USUAL_CASES), (20_000, USUAL_CASES), (500, 200)];

pub(super) fn write(bench: &Bench, text: &mut Text) -> Result<()> {
    text.paragraph("## Sketch grammars");
    text.paragraph(
        "`datr describe theory.dtr` as a whole process, on each table's induced theory. It includes \
         the principal parts and the entropies.",
    );
    let headings = ["Lines", "Principal parts proved fewest"];
    text.table("Table", headings.into_iter().chain(Usage::HEADINGS));
    for (lexemes, cases) in GENERATED {
        let name = format!("Generated: {} lexemes, {} cells", number(lexemes), 2 * cases);
        measure(bench, text, &name, &generate::table(lexemes, cases))?;
    }
    let mut missing = Vec::new();
    for (name, file) in TABLES {
        match bench.data(file)? {
            Some(table) => measure(bench, text, name, &table)?,
            None => missing.push(file),
        }
    }
    missing.into_iter().for_each(|file| text.skipped(file));
    if let Some(table) = bench.data(TABLES[0].1)? {
        bench.write("table.txt", table)?;
        let Usage { elapsed, cpu, .. } = bench.time("datr describe table.txt")?;
        let [elapsed, cpu] = [elapsed, cpu].map(seconds);
        text.paragraph(format!(
            "From the table, and so with their induction, the Latin nouns take {elapsed} ({cpu} of CPU)."
        ));
    }
    Ok(())
}

fn measure(bench: &Bench, text: &mut Text, name: &str, table: &str) -> Result<()> {
    bench.write("table.txt", table)?;
    bench.run("datr induce table.txt -o theory.dtr")?;
    let usage = bench.time("datr describe theory.dtr")?;
    let sketch = bench.output()?;
    let is_proved = sketch.contains("no fewer will do") && !sketch.contains("reached its limit");
    let fields = [number(sketch.lines().count()), if is_proved { "yes" } else { "no" }.to_owned()];
    text.row(name, fields.into_iter().chain(usage.fields()));
    Ok(())
}
