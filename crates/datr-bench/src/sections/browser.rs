//! The workbench in Chromium, beside the command on one thread.

use std::collections::HashMap;
use std::path::Path;

use anyhow::Result;

use crate::bench::Bench;
use crate::figures::seconds;
use crate::page::Text;
use crate::rows::{GERMAN, lemma, rows};

const SITE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../datr-web/dist");
const LATIN: &str = include_str!("../../../../fixtures/latin-nouns.csv");

/// What `browser.py` times for each table, after its induction.
const STEPS: [(&str, &str); 7] = [
    ("show", "Then checking it, and showing the grammar"),
    ("edit", "From an edit to its diagnostics"),
    ("lookup", "The first look-up, with guessing"),
    ("guess", "The first guess at a new word"),
    ("audit", "Audit"),
    ("describe", "Describe"),
    ("longest", "The page's longest pause in all that, if over 50 ms"),
];

pub(super) fn write(bench: &Bench, text: &mut Text) -> Result<()> {
    text.paragraph("## The workbench");
    bench.write("probe.py", "import playwright")?;
    if !Path::new(SITE).exists() || bench.run("python3 probe.py").is_err() {
        text.paragraph("Skipped: it needs `just site`, and a `python3` that has Playwright.");
        return Ok(());
    }
    bench.write("browser.py", include_str!("browser.py"))?;
    let in_browser = |arguments: &str| -> Result<HashMap<String, f64>> {
        bench.run(format!("python3 browser.py {SITE} {arguments}").trim_end())?;
        Ok(serde_json::from_str(&bench.output()?)?)
    };
    let visit = in_browser("")?;
    text.paragraph(format!(
        "Each figure is one run in a new headless Chromium with an empty cache, with the site served \
         from the same machine. With gzip, the first view is **{:.2} MB**. The toolchain is fetched \
         when the user first moves the pointer or types, which makes {:.1} MB in all. From a click on \
         the Latin example, which comes with its theory, to its checked grammar takes **{}**.",
        visit["first"] / 1e6,
        visit["all"] / 1e6,
        seconds(visit["latin"])
    ));

    let (mut names, mut columns) = (Vec::new(), Vec::new());
    for (name, table) in [
        ("Latin nouns", Some(LATIN.replace(',', "\t"))),
        ("Icelandic", bench.data("unimorph/isl.tsv")?),
        ("German nouns", bench.data(GERMAN)?),
    ] {
        let Some(table) = table else { continue };
        bench.write("table.tsv", &table)?;
        let word = rows(&table).map(lemma).rfind(|it| it.chars().all(char::is_alphabetic));
        let times = in_browser(&format!("table.tsv {}", word.unwrap_or_default()))?;
        let command = bench.time("env RAYON_NUM_THREADS=1 datr induce table.tsv")?.elapsed;
        names.push(name);
        columns.push((command, times));
    }
    text.table("Elapsed", names);
    let each = || columns.iter();
    text.row("`datr induce` on one thread", each().map(|(command, _)| seconds(*command)));
    text.row("From choosing the file to its theory", each().map(|(_, it)| seconds(it["induce"])));
    let ratios = each().map(|(command, times)| format!("{:.1}", times["induce"] / command));
    text.row("Times as long as the command", ratios);
    for (step, label) in STEPS {
        text.row(label, each().map(|(_, times)| seconds(times[step])));
    }
    Ok(())
}
