//! What `check` says of its work.

use std::fmt;

use crate::wording::count;

/// How much was checked, and how much of it failed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Summary {
    pub(crate) errors: usize,
    pub(crate) warnings: usize,
    pub(crate) goals_met: usize,
    /// Unset if no facts were given.
    pub(crate) facts: Option<usize>,
    pub(crate) inconsistent: usize,
    pub(crate) incomplete: usize,
}

impl fmt::Display for Summary {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { errors, warnings, goals_met, facts, inconsistent, incomplete } = *self;
        let failures = match inconsistent + incomplete {
            0 => "none fails".to_owned(),
            _ => format!("{inconsistent} inconsistent, {incomplete} incomplete"),
        };
        let parts = [
            (errors > 0).then(|| count(errors, "error")),
            (warnings > 0).then(|| count(warnings, "warning")),
            (goals_met > 0).then(|| format!("{} met", count(goals_met, "goal"))),
            facts.map(|facts| format!("{} checked: {failures}", count(facts, "fact"))),
        ];
        f.write_str(&parts.into_iter().flatten().collect::<Vec<_>>().join(", "))
    }
}
