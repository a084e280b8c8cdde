//! Queries on standard input, one a line.

use std::borrow::Cow;
use std::fmt::Write;

use datr_eval::{Faults, Theory};
use datr_syntax::{Query, parse_query};

use super::{Asker, Outcome, Style, answer_all};
use crate::lines::{self, Block};
use crate::memo::Memo;
use crate::{Failure, terminal, theory_files};

/// The answers to a block of lines.
#[derive(Default)]
struct Answered {
    text: String,
    /// For standard error: a line for each query that failed.
    complaints: String,
    faults: Faults,
    queries: usize,
    without_value: usize,
    malformed: usize,
}

/// If standard input holds no query, answers those in the theory's own files.
pub(super) fn run(theory: &Theory, style: Style) -> Result<Outcome, Failure> {
    let (mut queries, mut without_value, mut malformed) = (0, 0, 0);
    let memo = Memo::default();
    lines::answer_each(
        |block| answer(theory, block, style, &memo),
        |out, answered| {
            out.write_all(answered.text.as_bytes())?;
            if !answered.complaints.is_empty() {
                out.flush()?;
                terminal::say(answered.complaints.trim_end());
            }
            queries += answered.queries;
            without_value += answered.without_value;
            malformed += answered.malformed;
            theory_files::report_faults(theory, &answered.faults)
        },
    )?;
    if malformed > 0 {
        let lines = terminal::count(malformed, "line");
        Err(Failure::Usage(format!("{lines} of standard input could not be read as a query")))
    } else if queries == 0 {
        answer_all(theory, &own_queries(theory), style)
    } else {
        Ok(if without_value > 0 { Outcome::FoundFault } else { Outcome::Done })
    }
}

fn answer(theory: &Theory, block: Block, style: Style, memo: &Memo) -> Answered {
    let lines: Vec<_> = block.text.lines().collect();
    let mut known = memo.recall(&lines);
    let mut asker = Asker::new(theory, style);
    asker.printer.reserve(2 * block.text.len());
    let mut answered = Answered::default();
    for (index, line) in lines.into_iter().enumerate() {
        if let Some(reply) = known.reply(index) {
            asker.printer.repeat(reply);
            answered.queries += 1;
            continue;
        }
        let position = asker.printer.position();
        let complaint = match parse_query(line) {
            Ok(None) => continue,
            Ok(Some(query)) => {
                answered.queries += 1;
                if asker.ask(&query) {
                    // Asking a whole node may meet faults, which must be counted each time.
                    if query.path.is_some()
                        && !style.explain
                        && let Some(reply) = asker.printer.reply_since(position)
                    {
                        known.learn(index, line, reply);
                    }
                    continue;
                }
                answered.without_value += 1;
                asker.complaint(&query)
            }
            Err(error) => {
                answered.malformed += 1;
                asker.printer.no_answer("query", line, "is not a query");
                format!("{}, as in `Love:<mor past>`", error.message)
            }
        };
        let _ = writeln!(answered.complaints, "<stdin>:{}: {complaint}", block.first_line + index);
    }
    known.keep();
    Answered { text: asker.take_text(), faults: asker.evaluator.take_faults(), ..answered }
}

fn own_queries(theory: &Theory) -> Vec<Query<'_>> {
    let queries = theory.queries().map(|(node, path)| Query {
        node: theory.node_name(node).into(),
        path: Some(path.iter().map(|&atom| Cow::from(theory.atom_text(atom))).collect()),
    });
    queries.collect()
}
