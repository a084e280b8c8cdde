//! A long list of queries, one a line.

use std::fmt::Write;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicUsize};

use datr_eval::Theory;
use datr_syntax::Query;

use super::asker::Options;
use super::{Asker, Question, answer_all};
use crate::lines::lines;
use crate::{Error, Finder, Message, Replies};

/// Answers the lines of an input, block by block. Threads may share it.
pub struct Stream<'t> {
    finder: Finder<'t>,
    input: String,
    options: Options,
    has_queries: AtomicBool,
    malformed: AtomicUsize,
}

impl<'t> Stream<'t> {
    /// A stream of queries to `theory`, from what messages call `input`.
    pub fn new(theory: &'t Theory, input: String, options: Options) -> Self {
        Self {
            finder: Finder::new(theory),
            input,
            options,
            has_queries: AtomicBool::default(),
            malformed: AtomicUsize::default(),
        }
    }

    /// Answers `block`, which is whole lines of the input from `first_line` on.
    pub fn answer(&self, first_line: usize, block: &str) -> Replies {
        let mut asker = Asker::new(&self.finder, self.options);
        asker.printer.reserve(2 * block.len());
        let (mut has_queries, mut unanswered, mut complaints) = (false, 0, String::new());
        let lines = lines(block);
        for (index, (line, as_dumped)) in
            lines.iter().zip(self.finder.as_dumped(&lines)).enumerate()
        {
            if as_dumped.is_some_and(|(node, path)| asker.ask_if_valued(node, path)) {
                has_queries = true;
                continue;
            }
            let mut complain = |complaint: String| {
                unanswered += 1;
                let _ = writeln!(complaints, "{}:{}: {complaint}", self.input, first_line + index);
            };
            let parsed = Question::parse(line);
            let question = match &parsed {
                Ok(Some(question)) => question,
                Ok(None) => continue,
                Err(error) => {
                    self.malformed.fetch_add(1, Relaxed);
                    asker.printer.no_answer("query", line, "is not a query");
                    complain(format!("{}, as in `Love:<mor past>`", error.message));
                    continue;
                }
            };
            has_queries = true;
            for query in self.finder.interpret(question, &mut asker.evaluator).iter() {
                if !asker.ask(query) {
                    complain(asker.complaint(query));
                }
            }
        }
        self.has_queries.fetch_or(has_queries, Relaxed);
        let messages = Vec::from_iter((unanswered > 0).then_some(Message::Unanswered(complaints)));
        let faults = asker.evaluator.take_faults();
        asker.take_replies(unanswered, messages, &faults)
    }

    /// Ends the input. If it held no query, answers those in the theory's own files.
    pub fn finish(self) -> Result<Vec<Replies>, Error> {
        match (self.malformed.into_inner(), self.has_queries.into_inner()) {
            (0, true) => Ok(Vec::new()),
            (0, false) => {
                Ok(answer_all(&self.finder, &own_questions(self.finder.theory()), self.options))
            }
            (lines, _) => Err(Error::NotQueries { input: self.input, lines }),
        }
    }
}

fn own_questions(theory: &Theory) -> Vec<Question<'_>> {
    let queries = theory.queries().map(|(node, path)| Query {
        node: theory.node_name(node).into(),
        path: Some(path.iter().map(|&atom| theory.atom_text(atom).into()).collect()),
    });
    queries.map(|query| Question { query, is_bracketed: true }).collect()
}
