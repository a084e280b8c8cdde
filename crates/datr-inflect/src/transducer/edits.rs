//! Writing a form one edit at a time.

use datr_morph::{Alignment, LONGEST_SEARCHED, Unit, Word};

/// One step from a lemma to a form, with the unit that it writes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Edit {
    /// Copies the next unit of the lemma, or stops if there is none.
    Copy(Option<Unit>),
    Delete,
    /// Writes the last unit again.
    Double(Unit),
    Insert(Unit),
}

impl Edit {
    pub(super) fn written(self) -> Option<Unit> {
        match self {
            Self::Copy(unit) => unit,
            Self::Delete => None,
            Self::Double(unit) | Self::Insert(unit) => Some(unit),
        }
    }

    /// A number for the edit. Only that of an insertion depends on the unit.
    pub(super) fn code(self) -> u64 {
        match self {
            Self::Copy(_) => 0,
            Self::Delete => 1,
            Self::Double(_) => 2,
            Self::Insert(unit) => 3 + u64::from(unit),
        }
    }
}

/// The order in which words are read and written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Direction {
    Forwards,
    Backwards,
}

impl Direction {
    /// Turns a word into this order, or back.
    pub(super) fn turn(self, word: &[Unit]) -> Word {
        match self {
            Self::Forwards => word.to_vec(),
            Self::Backwards => word.iter().rev().copied().collect(),
        }
    }

    /// The edits that write `form`, down to the one that stops. Deletions precede insertions.
    pub(super) fn edits(self, form: &[Unit], alignment: &Alignment) -> Vec<Edit> {
        let mut units = self.turn(form).into_iter();
        let mut edits: Vec<Edit> = Vec::with_capacity(form.len() + 6);
        let (last, mut previous) = (alignment.kept.len(), None);
        for step in 0..=last {
            let (gap, next) = match self {
                Self::Forwards => (step, step),
                Self::Backwards => (last - step, (last - step).wrapping_sub(1)),
            };
            let (deleted, inserted) = alignment.replaced(gap);
            edits.extend(deleted.map(|_| Edit::Delete));
            for unit in units.by_ref().take(inserted.len()) {
                let is_double = previous.replace(unit) == Some(unit);
                edits.push(if is_double { Edit::Double(unit) } else { Edit::Insert(unit) });
            }
            for _ in 0..alignment.kept.get(next).map_or(1, |kept| kept.len) {
                previous = units.next();
                edits.push(Edit::Copy(previous));
            }
        }
        edits
    }
}

/// Whether a transducer can afford `word`.
pub(crate) fn is_short(word: &[Unit]) -> bool {
    word.len() <= LONGEST_SEARCHED
}
