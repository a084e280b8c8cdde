//! One generated theory through the Rust library, the Python package and the language server.

use std::hint::black_box;
use std::io::BufReader;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use cpu_time::ProcessTime;
use datr_eval::Theory;
use lsp_server::{Message, Notification, Request};
use serde_json::json;

use crate::bench::{Bench, MOST_RUNS};
use crate::figures::{median, number, rate, seconds};
use crate::generate;
use crate::page::Text;
use crate::rows::lines;

const LEXEMES: usize = 10_000;
const EDITS: usize = 21;

pub(super) fn write(bench: &Bench, text: &mut Text) -> Result<()> {
    let source = generate::theory(LEXEMES);
    let loading = fastest(|| Ok(Theory::from_text(&*source).map(drop)?))?;
    let theory = Theory::from_text(&*source)?;
    let paths = theory.declared_paths();
    let nodes = theory.shown_nodes().into_iter();
    let mut numbered: Vec<_> =
        nodes.flat_map(|it| paths.iter().map(move |path| (it, path))).collect();
    generate::rng().shuffle(&mut numbered);
    let named = numbered.iter().map(|&(node, path)| {
        (theory.node_name(node), path.iter().map(|&atom| theory.atom_text(atom)).collect())
    });
    let named: Vec<(&str, Vec<&str>)> = named.collect();

    let mut evaluator = theory.evaluator();
    let by_number = fastest(|| {
        let mut queries = numbered.iter();
        Ok(queries
            .try_for_each(|(node, path)| black_box(evaluator.evaluate(*node, path)).map(drop))?)
    })?;
    let by_name = fastest(|| {
        let mut queries = named.iter();
        Ok(queries.try_for_each(|(node, path)| black_box(evaluator.query(node, path)).map(drop))?)
    })?;

    text.paragraph("## The library, Python and the editor");
    text.paragraph(format!(
        "A generated theory of {} lexemes, four levels deep, with global inheritance and evaluable \
         paths. Its {} shown queries are asked once each, in random order, on one thread.",
        number(LEXEMES),
        number(named.len())
    ));
    text.table("Interface", ["Queries per CPU second"]);
    text.row("Rust, `Evaluator::evaluate`, by number", [rate(named.len(), by_number)]);
    text.row("Rust, `Evaluator::query`, by name", [rate(named.len(), by_name)]);
    let written = named.iter().map(|(node, path)| format!("{node}:<{}>", path.join(" ")));
    bench.write("queries.txt", lines(written))?;
    bench.write("theory.dtr", &source)?;
    match in_python(bench)? {
        Some(time) => text.row("Python, `Theory.query_many`, by text", [rate(named.len(), time)]),
        None => text.paragraph("Skipped: `python3` cannot import `datr`."),
    }
    text.paragraph(format!(
        "The library loads the theory in {}. After an edit to it, `datr lsp` sends diagnostics in \
         {} (the median of {EDITS} edits).",
        seconds(loading),
        seconds(in_editor(bench, &source)?.as_secs_f64())
    ));
    Ok(())
}

/// The least CPU time of several runs.
fn fastest(mut work: impl FnMut() -> Result<()>) -> Result<f64> {
    (0..MOST_RUNS).try_fold(f64::MAX, |best, _| {
        let start = ProcessTime::now();
        work()?;
        Ok(best.min(start.elapsed().as_secs_f64()))
    })
}

fn in_python(bench: &Bench) -> Result<Option<f64>> {
    bench.write("probe.py", "from datr import load")?;
    if bench.run("python3 probe.py").is_err() {
        return Ok(None);
    }
    let script = format!(
        "import datr, gc, time, timeit
theory, queries = datr.load('theory.dtr'), open('queries.txt').read().splitlines()
assert all(theory.query_many(queries))
ask = lambda: theory.query_many(queries)
print(min(timeit.repeat(ask, gc.enable, time.process_time, repeat={MOST_RUNS}, number=1)))"
    );
    bench.write("queries.py", script)?;
    bench.run("python3 queries.py")?;
    Ok(Some(bench.output()?.trim().parse()?))
}

/// Each edit adds a sound lexeme, so that the whole theory is checked, every shown query included.
fn in_editor(bench: &Bench, source: &str) -> Result<Duration> {
    let mut command = Command::new(&bench.datr);
    let mut server = command.arg("lsp").stdin(Stdio::piped()).stdout(Stdio::piped()).spawn()?;
    let (mut input, output) = server.stdin.take().zip(server.stdout.take()).context("no pipes")?;
    let mut output = BufReader::new(output);
    let mut exchange = |messages: &[Message]| -> Result<Message> {
        messages.iter().try_for_each(|message| message.write(&mut input))?;
        Message::read(&mut output)?.context("the server stopped")
    };
    let note = |method: &str, params| Message::from(Notification::new(method.into(), params));
    let uri = "untitled:theory";
    let file = json!({"uri": uri, "languageId": "datr", "version": 0, "text": source});
    exchange(&[Request::new(0.into(), "initialize".into(), json!({})).into()])?;
    let opened = note("textDocument/didOpen", json!({"textDocument": file}));
    exchange(&[note("initialized", json!({})), opened])?;

    let mut times = Vec::new();
    for version in 1..=EDITS {
        let top = json!({"line": 0, "character": 0});
        let lexeme = format!("New{version}: <> == CLASS_0 <root> == new.\n");
        let edit = json!({
            "textDocument": {"uri": uri, "version": version},
            "contentChanges": [{"range": {"start": top, "end": top}, "text": lexeme}],
        });
        let start = Instant::now();
        let reply = serde_json::to_value(exchange(&[note("textDocument/didChange", edit)])?)?;
        times.push(start.elapsed());
        ensure!(reply["params"] == json!({"uri": uri, "version": version, "diagnostics": []}));
    }
    drop(input);
    server.wait()?;
    Ok(median(&times))
}
