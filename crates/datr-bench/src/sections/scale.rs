//! Ten times each usual size.

use anyhow::Result;

use super::commands::{COMMANDS, usages};
use crate::bench::Bench;
use crate::figures::{megabytes, number, seconds};
use crate::generate;
use crate::generate::USUAL_CASES;
use crate::page::Text;
use crate::usage::{MOST_SECONDS, Usage};

/// One way for input to grow.
struct Dimension {
    unit: &'static str,
    usual: usize,
    file: &'static str,
    generate: fn(usize) -> String,
    commands: &'static [&'static str],
}

/// Every command is run on a table of this many, with ten times as many lines to look up.
const USUAL_LEXEMES: usize = 10_000;

const INDUCE: &str = "datr induce table.tsv -o theory.dtr";
const INFLECT: &str = "datr inflect table.tsv zunt";
const DUMP: &str = "datr dump theory.dtr";
const CHECK: &str = "datr check theory.dtr";
const FMT: &str = "datr fmt - < theory.dtr";
const GRAPH: &str = "datr graph theory.dtr -o graph.svg";
const PAGE: &str = "datr graph theory.dtr -o report.html";
const DESCRIBE: &str = "datr describe theory.dtr";

const DIMENSIONS: [Dimension; 6] = [
    Dimension {
        unit: "lexemes of 8 cells",
        usual: 100_000,
        file: "table.tsv",
        generate: |lexemes| generate::table(lexemes, USUAL_CASES),
        commands: &[INDUCE, DUMP, CHECK, FMT, GRAPH],
    },
    Dimension {
        unit: "cells for each of 200 lexemes",
        usual: 100,
        file: "table.tsv",
        generate: |cells| generate::table(200, cells / 2),
        commands: &[INDUCE, DUMP, INFLECT],
    },
    Dimension {
        unit: "lexemes with random forms",
        usual: 1_000,
        file: "table.tsv",
        generate: generate::noise,
        commands: &[INDUCE],
    },
    Dimension {
        unit: "sentences in a node",
        usual: 1_000,
        file: "theory.dtr",
        generate: generate::wide_node,
        commands: &[DUMP, CHECK, FMT, PAGE, DESCRIBE],
    },
    Dimension {
        unit: "classes in a chain",
        usual: 1_000,
        file: "theory.dtr",
        generate: generate::chain,
        commands: &[DUMP, CHECK, GRAPH],
    },
    Dimension {
        unit: "examples",
        usual: 10_000,
        file: "table.tsv",
        generate: |rows| generate::table(rows / (2 * USUAL_CASES), USUAL_CASES),
        commands: &[INFLECT],
    },
];

pub(super) fn write(bench: &Bench, text: &mut Text) -> Result<()> {
    text.paragraph("## Ten times the size");
    text.paragraph(format!(
        "Generated inputs. Growth is against a tenth of the input, so 10 is linear. A command is \
         stopped after {MOST_SECONDS} s of CPU."
    ));
    text.table("Input and command", ["CPU", "Growth", "Peak memory", "Growth"]);
    let lexicon = |size| usages(bench, &generate::table(size, USUAL_CASES), 10 * size);
    let (before, after) = (lexicon(USUAL_LEXEMES)?, lexicon(10 * USUAL_LEXEMES)?);
    for (command, (before, after)) in COMMANDS.into_iter().zip(before.iter().zip(&after)) {
        let lexemes = number(10 * USUAL_LEXEMES);
        text.row(
            &format!("{lexemes} lexemes: `{}`", &command["datr ".len()..]),
            growth(before, after),
        );
    }
    for Dimension { unit, usual, file, generate, commands } in DIMENSIONS {
        let time_all = |size| -> Result<Vec<_>> {
            bench.write("theory.dtr", "")?;
            bench.write(file, generate(size))?;
            // Later commands may need what a failed one was to write.
            let times = commands.iter().map(|command| bench.time(command));
            Ok(times
                .map_while(|time| time.inspect_err(|error| eprintln!("{error}")).ok())
                .collect())
        };
        let (before, after) = (time_all(usual)?, time_all(10 * usual)?);
        for (index, command) in commands.iter().enumerate() {
            let name = command.split(' ').nth(1).unwrap_or_default();
            let label = format!("{} {unit}: `{name}`", number(10 * usual));
            let Some((before, after)) = before.get(index).zip(after.get(index)) else {
                text.row(&label, ["failed or stopped", "", "", ""]);
                break;
            };
            text.row(&label, growth(before, after));
        }
    }
    Ok(())
}

fn growth(before: &Usage, after: &Usage) -> [String; 4] {
    let growth = [after.cpu / before.cpu, after.bytes / before.bytes];
    let [time, memory] = growth.map(|growth| format!("{growth:.1}"));
    [seconds(after.cpu), time, megabytes(after.bytes), memory]
}
