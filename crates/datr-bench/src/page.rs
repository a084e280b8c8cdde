//! The Markdown of the page.

use std::fmt::Write;

use anyhow::Result;

use crate::bench::{Bench, ENOUGH_SECONDS, MOST_RUNS};

pub(crate) fn introduction(bench: &Bench) -> Result<String> {
    let field = |file: &str, name: &str| {
        let text = std::fs::read_to_string(file).ok()?;
        let line = text.lines().find(|line| line.starts_with(name))?;
        Some(line.split_once(':')?.1.trim().to_owned())
    };
    let processor = field("/proc/cpuinfo", "model name").unwrap_or(std::env::consts::ARCH.into());
    let kilobytes = field("/proc/meminfo", "MemTotal");
    let kilobytes = kilobytes.and_then(|text| text.trim_end_matches(" kB").parse::<f64>().ok());
    let memory = kilobytes.map(|size| format!(", {:.0} GB of memory", size * 1024.0 / 1e9));
    let (cores, system) = (std::thread::available_parallelism()?, std::env::consts::OS);
    bench.run("datr --version")?;
    Ok(format!(
        "# Performance

The benchmark writes this whole page. Run it as `just bench`, or as:

```sh
cargo build --release -p datr -p datr-bench && target/release/datr-bench
```

Give it the names of sections to print only those; `--help` lists them. It generates its own
inputs from fixed seeds, and adds other people's from the folder that `DATR_DATA` names: tables of
the UniMorph project, German nouns from Wiktionary, and the CoNLL-SIGMORPHON 2017 shared task
(Cotterell et al. 2017).

Commands are timed as whole processes, start-up included, with their output going to a file. CPU
time is user plus system, over all threads. A command runs up to {MOST_RUNS} times, or until it has
had {ENOUGH_SECONDS} s of CPU, and its fastest run counts. Other load on a shared host can double or
triple a time, so compare times only within a section.

Measured with {}on {processor}, {cores} cores{}, {system}.
",
        bench.output()?.replace('\n', " "),
        memory.unwrap_or_default(),
    ))
}

/// One section of the page, as it is being written.
#[derive(Default)]
pub(crate) struct Text(pub(crate) String);

impl Text {
    /// Adds a paragraph or a heading, with its lines filled to the width of the other pages.
    pub(crate) fn paragraph(&mut self, text: impl AsRef<str>) {
        const WIDTH: usize = 100;
        let mut column = WIDTH;
        for word in text.as_ref().split_whitespace() {
            let length = word.chars().count();
            let fits = column + 1 + length <= WIDTH;
            self.0.extend([if fits { " " } else { "\n" }, word]);
            column = if fits { column + 1 + length } else { length };
        }
        self.0.push('\n');
    }

    pub(crate) fn skipped(&mut self, what: &str) {
        self.paragraph(format!("Skipped: `{what}` was not found under `DATR_DATA`."));
    }

    /// Starts a table, whose first column is for labels and whose others are for numbers.
    pub(crate) fn table<'a>(&mut self, label: &str, headings: impl IntoIterator<Item = &'a str>) {
        let headings: Vec<_> = headings.into_iter().collect();
        self.0.push('\n');
        self.row(label, &headings);
        let _ = writeln!(self.0, "|---|{}", "--:|".repeat(headings.len()));
    }

    pub(crate) fn row(&mut self, label: &str, fields: impl IntoIterator<Item: AsRef<str>>) {
        let _ = write!(self.0, "| {label} |");
        for field in fields {
            let _ = write!(self.0, " {} |", field.as_ref());
        }
        self.0.push('\n');
    }
}
