//! What `diff` says of its work.

use std::fmt;

use datr_lexicon::Diff;

use crate::wording::count;

/// How many answers were compared, and how they fared.
#[derive(Clone, Copy, Debug)]
pub struct Summary {
    pub(crate) compared: usize,
    pub(crate) changed: usize,
    pub(crate) appeared: usize,
    pub(crate) went: usize,
    pub(crate) respelt: usize,
}

impl Summary {
    pub(crate) fn of(diff: &Diff) -> Self {
        let changes = || diff.nodes.iter().flat_map(|node| &node.changes);
        let appeared = changes().filter(|change| change.old.is_none()).count();
        let went = changes().filter(|change| change.new.is_none()).count();
        let changed = changes().count() - appeared - went;
        Self { compared: diff.compared, changed, appeared, went, respelt: diff.respelt }
    }
}

impl fmt::Display for Summary {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { compared, changed, appeared, went, respelt } = *self;
        write!(f, "{} compared: ", count(compared, "answer"))?;
        match changed + appeared + went {
            0 => f.write_str("none differs")?,
            _ => write!(f, "{changed} changed, {appeared} appeared, {went} went")?,
        }
        if respelt > 0 {
            write!(f, "; {respelt} kept their forms but not their atoms")?;
        }
        Ok(())
    }
}
