//! Completing commands, nodes and paths at the prompt.

use std::rc::Rc;

use datr_commands::query;
use datr_eval::Theory;
use rustyline::completion::Completer;
use rustyline::highlight::Highlighter;
use rustyline::hint::Hinter;
use rustyline::validate::Validator;
use rustyline::{Context, Helper};

pub(super) const COMMANDS: [&str; 5] = [":explain", ":lookup", ":reload", ":help", ":quit"];

pub(super) struct Completion(pub(super) Rc<Theory>);

impl Completer for Completion {
    type Candidate = String;

    fn complete(
        &self,
        line: &str,
        cursor: usize,
        _: &Context,
    ) -> rustyline::Result<(usize, Vec<String>)> {
        Ok(complete(&self.0, &line[..cursor]))
    }
}

impl Hinter for Completion {
    type Hint = String;
}

impl Highlighter for Completion {}
impl Validator for Completion {}
impl Helper for Completion {}

/// Where the word at the end of `line` starts, and what may replace it.
fn complete(theory: &Theory, line: &str) -> (usize, Vec<String>) {
    if line.starts_with(':') && !line.contains(' ') {
        let commands = COMMANDS.iter().filter(|command| command.starts_with(line));
        return (0, commands.map(|command| format!("{command} ")).collect());
    }
    let typed = line.trim_start_matches(":explain ").trim_start_matches(":e ");
    let (start, candidates) = query::complete(theory, typed);
    (line.len() - typed.len() + start, candidates)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn completes_a_command_and_the_query_after_it() {
        let theory = Theory::from_text("Love: <root> == love.").unwrap();
        assert_eq!(complete(&theory, ":ex"), (0, vec![":explain ".to_owned()]));
        assert_eq!(complete(&theory, ":explain L"), (9, vec!["Love:<".to_owned()]));
    }
}
