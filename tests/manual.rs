//! Every example in the README and under `docs/` is run.
//!
//! A `datr` block must parse. A block with a `title` is written to that file. In a `console` block,
//! each `$ ` line is run and must print what follows it, where a line `...` stands for any lines.
//! It must exit with 0, or else end with a comment such as `# exits with 1`.

use std::path::Path;
use std::process::Command;

use datr_syntax::FileId;

use crate::support::{Sandbox, repository};

#[test]
fn every_example_works() {
    let mut pages = files_in("docs");
    pages.retain(|page| page.ends_with(".md"));
    pages.push("README.md".into());
    let failures: Vec<String> = pages.iter().flat_map(|page| run_page(page)).collect();
    assert!(failures.is_empty(), "{}", failures.join("\n\n"));
}

#[test]
fn every_theory_passes_its_check_and_is_formatted() {
    for theory in files_in("theories").iter().map(|theory| repository(theory)) {
        Sandbox::new().run(&["check", &theory]).success();
        Sandbox::new().run(&["fmt", "--check", &theory]).success();
    }
}

fn files_in(folder: &str) -> Vec<String> {
    let entries = std::fs::read_dir(repository(folder)).unwrap().map(Result::unwrap);
    let files = entries.filter(|entry| entry.path().is_file());
    files.map(|entry| format!("{folder}/{}", entry.file_name().display())).collect()
}

/// What went wrong on a page.
fn run_page(page: &str) -> Vec<String> {
    let copy = |sandbox: Sandbox, file: String| {
        sandbox.with(&file, std::fs::read(repository(&file)).unwrap())
    };
    let mut sandbox = ["fixtures", "fixtures/grammars", "theories"]
        .into_iter()
        .flat_map(files_in)
        .fold(Sandbox::new(), copy);
    let mut failures = Vec::new();
    let text = std::fs::read_to_string(repository(page)).unwrap();
    for block in text.split("\n```").skip(1).step_by(2) {
        let (info, body) = block.split_once('\n').unwrap();
        if let Some(title) = info.split('"').nth(1) {
            sandbox = sandbox.with(title, format!("{body}\n"));
        }
        if info.starts_with("datr") && datr_syntax::parse(FileId::default(), body).has_errors() {
            failures.push(format!("{page}: this does not parse:\n{body}"));
        }
        for example in format!("\n{body}").split("\n$ ").skip(1).filter(|_| info == "console") {
            let (command, expected) = example.split_once('\n').unwrap_or((example, ""));
            let (actual, status) = shell(&sandbox, command);
            let stated = command.split_once("# exits with ").map_or("0", |(_, status)| status);
            if stated != status.to_string() {
                failures.push(format!("{page}: $ {command}\nexits with {status}"));
            }
            if !matches(&lines(expected), &lines(&actual)) {
                failures.push(format!(
                    "{page}: $ {command}\nshould print:\n{expected}\nbut prints:\n{actual}"
                ));
            }
        }
    }
    failures
}

/// Standard output and standard error together, as a terminal shows them, and the exit status of
/// the last command in the pipe that failed.
fn shell(sandbox: &Sandbox, command: &str) -> (String, i32) {
    let binaries = Path::new(env!("CARGO_BIN_EXE_datr")).parent().unwrap();
    let path = format!("{}:{}", binaries.display(), std::env::var("PATH").unwrap());
    let mut shell = Command::new("bash");
    shell
        .args(["-o", "pipefail", "-c", &format!("exec 2>&1; {command}")])
        .env("PATH", path)
        .current_dir(sandbox.path(""));
    let output = shell.output().unwrap();
    (String::from_utf8(output.stdout).unwrap(), output.status.code().unwrap())
}

fn lines(text: &str) -> Vec<&str> {
    text.trim_end().lines().map(str::trim_end).collect()
}

fn matches(expected: &[&str], actual: &[&str]) -> bool {
    match expected {
        [] => actual.is_empty(),
        ["...", rest @ ..] => (0..=actual.len()).any(|skipped| matches(rest, &actual[skipped..])),
        [line, rest @ ..] => actual.first() == Some(line) && matches(rest, &actual[1..]),
    }
}
