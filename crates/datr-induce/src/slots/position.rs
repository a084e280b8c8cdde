//! Where a slot stands in a form.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Position {
    Prefix,
    /// Names the pattern that reshapes the stem.
    Pattern,
    Stem,
    Suffix,
}

impl Position {
    pub(crate) const ALL: [Self; 4] = [Self::Prefix, Self::Pattern, Self::Stem, Self::Suffix];
}
