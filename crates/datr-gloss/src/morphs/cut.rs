//! A stem, an affix or a particle, with the tags that it expresses.

use compact_str::CompactString;

use crate::cells::TagSet;

/// A morph before it has labels.
#[derive(Clone, Debug)]
pub(crate) struct Cut {
    pub(super) text: CompactString,
    pub(super) kind: Kind,
    pub(super) features: TagSet,
    pub(super) covert: TagSet,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    Stem,
    Affix,
    /// A further part of the lexeme, such as a separable particle.
    Particle,
}

impl Cut {
    pub(super) const PARTICLE: Self =
        Self { text: CompactString::const_new(""), kind: Kind::Particle, features: 0, covert: 0 };
}
