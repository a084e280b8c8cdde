//! The same table as a theory and as a foma transducer.

use std::collections::BTreeSet;
use std::fmt::Write;

use anyhow::{Result, ensure};
use datr_eval::Theory;
use datr_syntax::write_node;
use datr_table::{CellId, Table};

use crate::bench::Bench;
use crate::figures::{number, rate};
use crate::generate;
use crate::generate::USUAL_CASES;
use crate::page::Text;
use crate::rows::{GERMAN, lines, normalise, rows};
use crate::usage::Usage;

/// The tables to look up in.
const TABLES: [(&str, &str); 4] = [
    ("German nouns", GERMAN),
    ("Icelandic", "unimorph/isl.tsv"),
    ("Finnish", "unimorph/fin.tsv.gz"),
    ("Arabic verbs", "unimorph/ara-verbs.tsv.gz"),
];

/// Starts the symbol of a tag. The usual `+` occurs in lemmas and tags: `C++`, `AT+ABL`.
const TAG_MARK: char = '^';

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
    let mut tables = Vec::new();
    for (title, file) in TABLES {
        match bench.data(file)? {
            Some(table) => tables.push((title, table)),
            None => text.skipped(file),
        }
    }
    if tables.is_empty() {
        tables.push(("generated nouns", generate::table(90_000, USUAL_CASES)));
    }

    text.paragraph("### Generating and analysing");
    text.paragraph(
        "Each program is asked every cell of the table, and then every form: each line once, in \
         random order. `datr` reads the text of the induced theory, and `flookup` its compiled \
         transducer. Their answers are checked to be the same.",
    );
    let headings = ["Lines", "Elapsed", "CPU", "Peak memory", "A CPU second", "`flookup`", "Lead"];
    text.table("Table and command", headings);
    for (title, written) in &tables {
        let table = prepare(bench, written)?;
        bench.run(INDUCE)?;
        bench.run(COMPILE)?;
        write_questions(bench, &table)?;
        for direction in DIRECTIONS {
            text.row(&format!("{title}: `{}`", direction.command), compare(bench, &direction)?);
        }
    }

    let (title, written) = &tables[0];
    prepare(bench, written)?;
    text.paragraph(format!("### Compiling the {title}: {} rows", number(rows(written).count())));
    text.table("Command", Usage::HEADINGS.into_iter().chain(["CPU against foma"]));
    let (ours, theirs) = (bench.time(INDUCE)?, bench.time(COMPILE)?);
    for (label, usage) in [("`datr induce`", ours), ("`foma`", theirs)] {
        let ratio = format!("{:.2}", usage.cpu / theirs.cpu);
        text.row(label, usage.fields().into_iter().chain([ratio]));
    }
    Ok(())
}

fn prepare(bench: &Bench, written: &str) -> Result<Table> {
    let table = Table::parse(written)?;
    bench.write("table.tsv", written)?;
    bench.write("table.lexc", lexc(&table))?;
    Ok(table)
}

/// Generating or analysing.
struct Direction {
    command: &'static str,
    peer: &'static str,
    /// The input of each.
    files: [&'static str; 2],
    /// Tells the analysis from the form in a line of flookup's output.
    sort_out: for<'a> fn(&'a str, &'a str) -> (&'a str, &'a str),
}

const DIRECTIONS: [Direction; 2] = [
    Direction {
        command: "query",
        peer: "flookup -i",
        files: ["queries.txt", "analyses.txt"],
        sort_out: |analysis, form| (analysis, form),
    },
    Direction {
        command: "lookup",
        peer: "flookup",
        files: ["forms.txt", "forms.txt"],
        sort_out: |form, analysis| (analysis, form),
    },
];

fn compare(bench: &Bench, direction: &Direction) -> Result<Vec<String>> {
    let Direction { command, peer, files, sort_out } = direction;
    let ours = format!("datr {command} theory.dtr < {}", files[0]);
    let theirs = format!("{peer} table.fst < {}", files[1]);
    let times = [bench.time(&ours)?, bench.time(&theirs)?];
    let their_output = bench.output()?;
    let their_rows = rows(&their_output).map(|line| {
        let (input, output) = line.split_once('\t').unwrap_or_default();
        let (analysis, form) = sort_out(input, output);
        let (lemma, tags) = analysis.split_once(TAG_MARK).unwrap_or_default();
        normalise(&format!("{lemma}\t{form}\t{}", tags.replace(TAG_MARK, ";")))
    });
    bench.run(&ours.replace(" < ", " --format unimorph < "))?;
    let our_rows = BTreeSet::from_iter(rows(&bench.output()?).map(normalise));
    let their_rows = BTreeSet::from_iter(their_rows);
    let difference = our_rows.symmetric_difference(&their_rows).next();
    ensure!(difference.is_none(), "`{ours}` and `{theirs}` disagree on {difference:?}");

    let counts = [rows(&bench.read(files[0])?).count(), rows(&bench.read(files[1])?).count()];
    ensure!(our_rows.len() >= counts[1], "`{ours}` left lines without an answer");
    let lead = counts[0] as f64 / times[0].cpu / (counts[1] as f64 / times[1].cpu);
    let rates =
        [rate(counts[0], times[0].cpu), rate(counts[1], times[1].cpu), format!("{lead:.1}")];
    Ok([number(counts[0])].into_iter().chain(times[0].fields()).chain(rates).collect())
}

/// Each cell as a query and as foma's analysis, and each form.
fn write_questions(bench: &Bench, table: &Table) -> Result<()> {
    let theory = Theory::from_text(bench.read("theory.dtr")?)?;
    let mut evaluator = theory.evaluator();
    let [mut queries, mut analyses, mut forms] = [const { BTreeSet::new() }; 3];
    for node in theory.shown_nodes() {
        let lemma = evaluator.lemma(node);
        evaluator.for_each_answer(node, |answer| {
            if let (Some(cell), Ok(value)) = (table.find_cell(&answer.path.to_vec()), answer.value)
            {
                let mut query = String::new();
                write_node(&mut query, answer.node);
                queries.insert(format!("{query}:<{}>", answer.path));
                analyses.insert(lemma.clone() + &symbols(table, cell).collect::<String>());
                forms.extend(value.forms());
            }
        });
    }
    ensure!(!queries.is_empty(), "the theory has no answers");
    for (file, all) in [("queries.txt", queries), ("analyses.txt", analyses), ("forms.txt", forms)]
    {
        let mut all = Vec::from_iter(all);
        generate::rng().shuffle(&mut all);
        bench.write(file, lines(all))?;
    }
    Ok(())
}

fn lexc(table: &Table) -> String {
    let cells = CellId::below(table.cells.len());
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
    table.cells[cell.index()].tags.iter().map(|tag| format!("{TAG_MARK}{}", tag.to_uppercase()))
}

fn escape(text: &str) -> String {
    let mut escaped = String::new();
    for character in text.chars() {
        escaped.extend(" !\"#%0:;<>".contains(character).then_some('%'));
        escaped.push(character);
    }
    escaped
}
