//! Messages on standard error, in colour only on a terminal.
//!
//! A message that cannot be written is dropped: there is nowhere left to say so.

use std::fmt::Display;
use std::io::Write;

use clap::builder::styling::{AnsiColor, Style};
use datr_syntax::{Diagnostic, Sources};

use crate::Failure;

/// How many diagnostics are shown at once. More would only scroll the first away.
const MOST_DIAGNOSTICS: usize = 100;

/// Tells the user why the command stopped.
pub(crate) fn report_failure(failure: &Failure) {
    if let Failure::Diagnostics(report) = failure {
        diagnostics(&report.sources, &report.diagnostics);
    } else {
        error(failure);
    }
}

pub(crate) fn error(message: impl Display) {
    headed("error", AnsiColor::BrightRed, message);
}

pub(crate) fn warn(message: impl Display) {
    headed("warning", AnsiColor::Yellow, message);
}

pub(crate) fn note(message: impl Display) {
    headed("note", AnsiColor::BrightGreen, message);
}

/// A line with no heading, such as a summary.
pub(crate) fn say(message: impl Display) {
    let _ = anstream::stderr().write_all(format!("{message}\n").as_bytes());
}

/// Shows each diagnostic with its source lines, a blank line between them.
pub(crate) fn diagnostics(sources: &Sources, diagnostics: &[Diagnostic]) {
    for (index, diagnostic) in diagnostics.iter().take(MOST_DIAGNOSTICS).enumerate() {
        let gap = if index == 0 { "" } else { "\n" };
        say(format_args!("{gap}{}", diagnostic.render_styled(sources)));
    }
    if diagnostics.len() > MOST_DIAGNOSTICS {
        note(format_args!("{} more are not shown", diagnostics.len() - MOST_DIAGNOSTICS));
    }
}

/// `1 node` or `2 nodes`, for a noun whose plural ends in a plain `s`.
pub(crate) fn count(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}

fn headed(heading: &str, colour: AnsiColor, message: impl Display) {
    let style = Style::new().bold().fg_color(Some(colour.into()));
    say(format_args!("{style}{heading}{style:#}: {message}"));
}
