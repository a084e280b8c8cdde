//! Cells whose form an attribute chooses, as animacy chooses between nominative and genitive.

use std::collections::{BTreeMap, BTreeSet};

use crate::corpus::{Cell, Lexeme};

/// The condition on each cell that has one.
pub(crate) type Conditions<'a> = BTreeMap<Cell, Condition<'a>>;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Condition<'a> {
    pub(crate) attribute: Cell,
    /// For each value of the attribute.
    pub(crate) outcomes: BTreeMap<&'a str, Outcome<'a>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Outcome<'a> {
    /// The form is that of another cell: a rule of referral.
    Cell(Cell),
    /// The form has this ending.
    Ending(&'a str),
}

impl<'a> Condition<'a> {
    pub(crate) fn outcome(&self, lexeme: &Lexeme) -> Option<Outcome<'a>> {
        self.outcomes.get(lexeme.attribute(self.attribute)?).copied()
    }
}

/// The attributes that `conditions` ask.
pub(crate) fn attributes(conditions: &Conditions) -> Vec<Cell> {
    Vec::from_iter(conditions.values().map(|it| it.attribute).collect::<BTreeSet<_>>())
}
