//! The same table as a theory and as a foma transducer.

use std::collections::BTreeSet;
use std::fmt::Write;

use anyhow::{Context, Result, ensure};
use datr_eval::Theory;
use datr_table::{CellId, Table};

use super::{GERMAN, lines, normalise, rows};
use crate::bench::Bench;
use crate::generate::{self, USUAL_CASES, pick};
use crate::page::{Text, number, rate};
use crate::usage::Usage;

const ICELANDIC: &str = "unimorph/isl.tsv";
const LOOKUPS: usize = 500_000;
const INDUCE: &str = "datr induce table.tsv -o theory.dtr";
const COMPILE: &str = "foma -q -f compile.foma";

pub(super) fn write(bench: &Bench, text: &mut Text) -> Result<()> {
    text.paragraph("## Beside foma");
    if bench.run("foma -v").is_err() {
        text.paragraph("Skipped: `foma` is not installed.");
        return Ok(());
    }
    text.paragraph(format!(
        "{} gets the same table as a lexc lexicon, with an entry for each row and a symbol for \
         each tag.",
        bench.output()?
    ));
    bench.write("compile.foma", "read lexc table.lexc\nsave stack table.fst\n")?;
    let prepare = |text: &mut Text, title: &str, name: &str, lexemes| -> Result<Table> {
        let real = bench.data(name)?;
        let source = real.as_ref().map_or("a generated table".into(), |_| format!("`{name}`"));
        let written = real.unwrap_or_else(|| generate::table(lexemes, USUAL_CASES));
        text.paragraph(format!("### {title} {source}: {} rows", number(rows(&written).count())));
        let table = Table::parse(&written)?;
        bench.write("table.tsv", written)?;
        bench.write("table.lexc", lexc(&table))?;
        Ok(table)
    };

    prepare(text, "Compiling", GERMAN, 90_000)?;
    text.table("Command", Usage::HEADINGS.into_iter().chain(["CPU against foma"]));
    let (ours, theirs) = (bench.time(INDUCE)?, bench.time(COMPILE)?);
    for (label, usage) in [("`datr induce`", ours), ("`foma`", theirs)] {
        text.row(
            label,
            usage.fields().into_iter().chain([format!("{:.2}", usage.cpu / theirs.cpu)]),
        );
    }

    let table = prepare(text, "Looking up in", ICELANDIC, 10_000)?;
    bench.run(INDUCE)?;
    bench.run(COMPILE)?;
    write_questions(bench, &table)?;
    text.paragraph(format!(
        "{} random look-ups each way. The two programs' answers are checked to be the same. \
         Words recur, as in running text, and `datr` remembers its replies; input with no repeats \
         gains nothing from that.",
        number(LOOKUPS)
    ));
    text.table("Command", Usage::HEADINGS.into_iter().chain(["Per CPU second", "Against foma"]));
    let query = ["datr query theory.dtr < queries.txt", "flookup -i table.fst < analyses.txt"];
    compare(bench, text, query, |analysis, form| (analysis, form))?;
    let lookup = ["datr lookup theory.dtr < forms.txt", "flookup table.fst < forms.txt"];
    compare(bench, text, lookup, |form, analysis| (analysis, form))
}

/// `sort_out` tells the analysis from the form in a line of flookup's output.
fn compare(
    bench: &Bench,
    text: &mut Text,
    [ours, theirs]: [&str; 2],
    sort_out: for<'a> fn(&'a str, &'a str) -> (&'a str, &'a str),
) -> Result<()> {
    let times = [bench.time(ours)?, bench.time(theirs)?];
    let their_output = bench.output()?;
    let their_rows = rows(&their_output).filter_map(|line| {
        let (input, output) = line.split_once('\t')?;
        let (analysis, form) = sort_out(input, output);
        let (lemma, tags) = analysis.split_once('+')?;
        Some(normalise(&format!("{lemma}\t{form}\t{}", tags.replace('+', ";"))))
    });
    bench.run(&ours.replace(" < ", " --format unimorph < "))?;
    let mut found: [Vec<_>; 2] =
        [rows(&bench.output()?).map(normalise).collect(), their_rows.collect()];
    found.iter_mut().for_each(|rows| rows.sort_unstable());
    ensure!(found[0].len() >= LOOKUPS && found[0] == found[1], "`{ours}` and `{theirs}` disagree");

    for (command, usage) in [ours, theirs].into_iter().zip(times) {
        let speed = [rate(LOOKUPS, usage.cpu), format!("{:.1}", times[1].cpu / usage.cpu)];
        text.row(&format!("`{command}`"), usage.fields().into_iter().chain(speed));
    }
    Ok(())
}

/// The same random cells as queries, as foma's analyses, and as forms.
fn write_questions(bench: &Bench, table: &Table) -> Result<()> {
    let theory = Theory::from_text(bench.read("theory.dtr")?)?;
    let (mut evaluator, mut cells) = (theory.evaluator(), Vec::new());
    for node in theory.shown_nodes() {
        let lemma = evaluator.lemma(node);
        evaluator.for_each_answer(node, |answer| {
            if let (Some(cell), Ok(value)) = (table.find_cell(&answer.path.to_vec()), answer.value)
            {
                let query = format!("{}:<{}>", answer.node, answer.path);
                let analysis = lemma.clone() + &symbols(table, cell).collect::<String>();
                cells.extend(
                    value.forms().into_iter().map(|it| [query.clone(), analysis.clone(), it]),
                );
            }
        });
    }
    let cells: Vec<_> = cells.iter().collect();
    cells.first().context("the theory has no answers")?;
    for (column, file) in ["queries.txt", "analyses.txt", "forms.txt"].into_iter().enumerate() {
        let mut rng = generate::rng();
        bench.write(file, lines((0..LOOKUPS).map(|_| &pick(&mut rng, &cells)[column])))?;
    }
    Ok(())
}

fn lexc(table: &Table) -> String {
    let cells = 0..table.cells.len() as CellId;
    let all: BTreeSet<_> = cells.flat_map(|cell| symbols(table, cell)).collect();
    let declared = lines(all.iter().map(|symbol| escape(symbol)));
    let mut text = format!("Multichar_Symbols\n{declared}LEXICON Root\n");
    for lexeme in &table.lexemes {
        for entry in &lexeme.entries {
            let Some(form) = entry.value.form() else { continue };
            let analysis =
                format!("{}{}", lexeme.lemma, String::from_iter(symbols(table, entry.cell)));
            let _ = writeln!(text, "{}:{} # ;", escape(&analysis), escape(form));
        }
    }
    text
}

fn symbols(table: &Table, cell: CellId) -> impl Iterator<Item = String> {
    table.cells[cell as usize].tags.iter().map(|tag| format!("+{}", tag.to_uppercase()))
}

fn escape(text: &str) -> String {
    let mut escaped = String::new();
    for character in text.chars() {
        escaped.extend(" !\"#%0:;<>".contains(character).then_some('%'));
        escaped.push(character);
    }
    escaped
}
