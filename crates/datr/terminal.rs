//! Messages on standard error, in colour only on a terminal.
//!
//! A message that cannot be written is dropped: there is nowhere left to say so.

use std::fmt::Display;
use std::io::Write;

use clap::builder::styling::{AnsiColor, Style};
use datr_commands::{Level, Message, WithMessages};
use datr_eval::Report;

use crate::failure::Failure;

/// Tells the user why the command stopped.
pub(crate) fn report_failure(failure: Failure) {
    if let Failure::Command(error) = failure {
        tell(&error.into_messages());
    } else {
        headed(Level::Error, failure);
    }
}

pub(crate) fn tell(messages: &[Message]) {
    for message in messages {
        if let Message::Diagnostics(report) = message {
            diagnostics(report);
        } else {
            headed(message.level(), message);
        }
    }
}

/// The value of `result`, once its messages have been told.
pub(crate) fn told<T>(result: WithMessages<T>) -> T {
    tell(&result.messages);
    result.value
}

pub(crate) fn headed(level: Level, message: impl Display) {
    let Some(heading) = level.heading() else { return say(message) };
    let colour = match level {
        Level::Summary | Level::Note => AnsiColor::BrightGreen,
        Level::Warning => AnsiColor::Yellow,
        Level::Error => AnsiColor::BrightRed,
    };
    let style = Style::new().bold().fg_color(Some(colour.into()));
    say(format_args!("{style}{heading}{style:#}: {message}"));
}

/// A line with no heading.
pub(crate) fn say(message: impl Display) {
    let _ = anstream::stderr().write_all(format!("{message}\n").as_bytes());
}

/// Shows each diagnostic with its source lines, a blank line between them.
fn diagnostics(Report { sources, diagnostics }: &Report) {
    let (shown, more) = Message::abridge(diagnostics);
    for (index, diagnostic) in shown.iter().enumerate() {
        let gap = if index == 0 { "" } else { "\n" };
        say(format_args!("{gap}{}", diagnostic.render_styled(sources)));
    }
    tell(more.as_slice());
}
