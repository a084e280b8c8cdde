//! `datr describe`, and the LaTeX that it shares with other commands.

use std::process::{Command, Stdio};

use datr_render::markup::latex;

use crate::support::Sandbox;

/// Compiles the file `name` with XeLaTeX, and gives the text of the PDF as it is laid out. A test
/// that calls this is ignored unless `has_tex`.
#[track_caller]
pub(crate) fn typeset(sandbox: &Sandbox, name: &str) -> String {
    let run = |program: &str, args: &[&str]| {
        let mut command = Command::new(program);
        let output = command.args(args).current_dir(sandbox.path("")).stdin(Stdio::null()).output();
        let output = output.unwrap_or_else(|error| panic!("cannot run {program}: {error}"));
        let printed = String::from_utf8_lossy(&output.stdout).into_owned();
        assert!(output.status.success(), "{program} failed:\n{printed}");
        printed
    };
    run("xelatex", &["-halt-on-error", "-no-shell-escape", "-jobname=typeset", name]);
    run("pdftotext", &["-layout", "-enc", "UTF-8", "typeset.pdf", "-"])
}

#[test]
#[cfg_attr(not(has_tex), ignore = "needs xelatex and pdftotext")]
fn latex_keeps_every_sign_and_letter_beside_the_packages_for_glosses() {
    let words = [r"\input{x}", "#$%&_^~", "[a]*", "a--b---c", "<<'`\">>", "!`,,//", "ʃŋʔəɣʷː∅"];
    let words = [&words[..], &["λόγος", "ἄνθρωπος", "книга", "ığşİçöü"]].concat();
    let body: String = words.iter().map(|word| latex::text(word) + "\\\\\n").collect();
    for package in [r"\usepackage{gb4e}\noautomath", r"\usepackage{expex}"] {
        let sandbox = Sandbox::new().with("a.tex", latex::document(&[package], &body));
        let text = typeset(&sandbox, "a.tex").replace(' ', "");
        let text = datr_syntax::nfc(&text);
        assert_eq!(text.lines().take(words.len()).collect::<Vec<_>>(), words);
    }
}

#[test]
#[cfg_attr(not(has_tex), ignore = "needs xelatex and pdftotext")]
#[should_panic(expected = "Missing character")]
fn a_letter_that_the_font_lacks_stops_latex() {
    typeset(&Sandbox::new().with("a.tex", latex::document(&[], &latex::text("語"))), "a.tex");
}
