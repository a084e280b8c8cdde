//! A sound rule as a template applies it.

use compact_str::CompactString;

use crate::{Atom, AtomPath, NodeId};

/// A rule, with the atoms that the theory puts round the letters that it is given.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct Stage {
    pub(super) rule: SoundRule,
    pub(super) before: AtomPath,
    pub(super) after: AtomPath,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) enum SoundRule {
    Identity,
    /// The library's `Reverse`, with which a rule reads the word from its end.
    Reversal,
    /// The library's `Sed`, where it replaces a single atom.
    Substitution {
        old: Atom,
        new: AtomPath,
    },
    /// A node that consumes its path from the left, and the global node that it does so under.
    Transducer {
        node: NodeId,
        global: NodeId,
    },
}

/// A rule part of the way through a word.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct Progress {
    pub(super) rule: SoundRule,
    /// What it has yet to consume. As text, since a letter that the theory never mentions as an
    /// atom has no lasting number.
    pub(super) pending: Vec<CompactString>,
}

impl SoundRule {
    /// The rule that the path of `Sed` starts with, and the atoms that follow it.
    pub(super) fn substitution(path: &[Atom]) -> Option<(Self, &[Atom])> {
        let (separator, rest) = path.split_first()?;
        let mut parts = rest.splitn(3, |atom| atom == separator);
        let (&[old], new, input) = (parts.next()?, parts.next()?, parts.next()?) else {
            return None;
        };
        Some((Self::Substitution { old, new: new.into() }, input))
    }
}
