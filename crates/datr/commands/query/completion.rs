//! Completing commands, nodes and paths at the prompt.

use std::collections::BTreeSet;
use std::rc::Rc;

use datr_eval::Theory;
use datr_syntax::{parse_query, write_node};
use rustyline::completion::Completer;
use rustyline::highlight::Highlighter;
use rustyline::hint::Hinter;
use rustyline::validate::Validator;
use rustyline::{Context, Helper};

use super::prompt::COMMANDS;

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
    let start = line.rfind([' ', '<']).map_or(0, |gap| gap + 1);
    let (before, word) = line.split_at(start);
    let before = before.trim_start_matches(":explain ").trim_start_matches(":e ").trim();
    let candidates = if start == 0 && word.starts_with(':') {
        COMMANDS.iter().map(|command| format!("{command} ")).collect()
    } else if before.is_empty() {
        let written = |&node| {
            let mut name = String::new();
            write_node(&mut name, theory.node_name(node));
            name + ":<"
        };
        theory.nodes().iter().map(written).collect()
    } else {
        next_atoms(theory, before).unwrap_or_default()
    };
    (start, candidates.into_iter().filter(|candidate| candidate.starts_with(word)).collect())
}

/// The atoms that go on from the start of a query, in a shown path or a left side.
fn next_atoms(theory: &Theory, start: &str) -> Option<BTreeSet<String>> {
    let closer = if start.contains('<') { ">" } else { "" };
    let closed = format!("{start}{closer}");
    let query = parse_query(&closed).ok()??;
    let node = theory.node(&query.node)?;
    let typed: Vec<_> =
        query.path.iter().flatten().map(|text| theory.atom(text)).collect::<Option<_>>()?;
    let (shown, left_sides) = (theory.evaluator().shown_paths(node), theory.left_sides(node));
    let rests: Vec<_> =
        shown.iter().chain(&left_sides).filter_map(|path| path.strip_prefix(&*typed)).collect();
    let candidates = rests.iter().filter_map(|rest| {
        let mut text = String::new();
        datr_syntax::write_answer_atom(&mut text, theory.atom_text(*rest.first()?));
        let goes_on = rests.iter().any(|other| other.len() > 1 && other[0] == rest[0]);
        Some(text + if goes_on { " " } else { closer })
    });
    Some(candidates.collect())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn candidates(line: &str) -> Vec<String> {
        let theory = "VERB: <mor past> == ed <mor pres one> == . Love: <> == VERB <root> == love.";
        complete(&Theory::from_text(theory).unwrap(), line).1
    }

    #[test]
    fn completes_commands_nodes_and_inherited_paths() {
        assert_eq!(candidates(":ex"), [":explain "]);
        assert_eq!(candidates(":explain L"), ["Love:<"]);
        assert_eq!(candidates("Love:<"), ["mor ", "root>"]);
        assert_eq!(candidates("Love:<mor p"), ["past>", "pres "]);
        assert_eq!(candidates("Love mor pa"), ["past"]);
        assert!(candidates("Hate:<").is_empty());
    }
}
