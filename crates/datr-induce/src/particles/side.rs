//! The side of the form on which each cell has its particle.

use compact_str::CompactString;

use crate::Notation;

/// Where the particles of a corpus go.
#[derive(Clone)]
pub(crate) struct Particles {
    /// The path at which a lexeme states its own.
    pub(crate) atom: CompactString,
    /// For each inflected cell. Cells with the same features have the same.
    pub(crate) sides: Vec<Side>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Side {
    /// Joined to the front of the form.
    Before,
    /// After the form and a space.
    Apart,
}

impl Side {
    pub(super) const BOTH: [Self; 2] = [Self::Apart, Self::Before];

    pub(super) fn strip<'a>(
        self,
        notation: Notation,
        form: &'a str,
        particle: &str,
    ) -> Option<&'a str> {
        let bare = match self {
            Self::Before => notation.between(form, particle, ""),
            Self::Apart => notation.between(form, "", particle)?.strip_suffix(' '),
        };
        bare.filter(|bare| !bare.is_empty() && !particle.is_empty())
    }
}
