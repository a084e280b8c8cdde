//! The answers that differ between two theories.

use std::io;
use std::io::Write;

use datr_eval::Theory;
use datr_lexicon::{Change, Diff, Move, NodeDiff, Presence};

pub use crate::remarks::diff::Summary;
use crate::shown::fault_warnings;
use crate::wording::count;
use crate::{Error, Message, WithMessages};

/// Compares the shown answers of two theories.
pub fn run(old: &Theory, new: &Theory) -> Result<WithMessages<Diff>, Error> {
    let mut messages = match [old, new].map(|theory| theory.declared_paths().is_empty()) {
        [true, true] => vec![Message::DefaultPaths],
        [false, false] => Vec::new(),
        _ => vec![Message::OneTheoryShows],
    };
    let diff = datr_lexicon::diff(old, new);
    messages.extend(fault_warnings(old, &diff.faults[0])?);
    messages.extend(fault_warnings(new, &diff.faults[1])?);
    if diff.compared == 0 {
        return Err(Error::NothingToCompare);
    }
    messages.push(Message::Compared(Summary::of(&diff)));
    Ok(WithMessages { value: diff, messages })
}

/// Writes the answers that went and came, and then the nodes concerned.
pub fn write(diff: &Diff, out: &mut dyn Write) -> io::Result<()> {
    for Change { old, new } in diff.nodes.iter().flat_map(|node| &node.changes) {
        old.iter().try_for_each(|fact| writeln!(out, "- {fact}"))?;
        new.iter().try_for_each(|fact| writeln!(out, "+ {fact}"))?;
    }
    if !diff.nodes.is_empty() {
        writeln!(out)?;
    }
    for NodeDiff { node, presence, changes } in &diff.nodes {
        let verb = match presence {
            Presence::Removed => "removed",
            Presence::Added => "added",
            Presence::Kept => "changed",
        };
        writeln!(out, "{verb} {node}: {}", count(changes.len(), "answer"))?;
    }
    diff.moves
        .iter()
        .try_for_each(|Move { node, from, to }| writeln!(out, "moved {node}: from {from} to {to}"))
}
