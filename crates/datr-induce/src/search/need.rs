//! The set of right sides that would be correct for one path of one node.

use super::side::SideId;

const ANY: SideId = SideId::MAX;
const NO_SIDE: SideId = SideId::MAX - 1;

/// One right side that spells the value out, and any of the path's common alternatives.
///
/// Two words instead of a real set, because the search spends its time intersecting these.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) struct Need {
    literal: SideId,
    /// A bit for each of the path's alternatives.
    pub(crate) alternatives: u32,
}

/// The right side that a node gives for one path, once inheritance is followed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Offer {
    pub(crate) side: SideId,
    /// Its bit among the path's alternatives, or 0.
    pub(crate) alternative: u32,
}

impl Offer {
    /// An offer that only [`Need::FREE`] accepts.
    pub(crate) const NOTHING: Self = Self { side: NO_SIDE - 1, alternative: 0 };
}

impl From<Offer> for Need {
    fn from(offer: Offer) -> Self {
        Self::new(offer.side, offer.alternative)
    }
}

impl Need {
    /// Anything will do.
    pub(crate) const FREE: Self = Self { literal: ANY, alternatives: u32::MAX };

    pub(crate) fn new(literal: SideId, alternatives: u32) -> Self {
        Self { literal, alternatives }
    }

    pub(crate) fn literal(self) -> Option<SideId> {
        (self.literal < NO_SIDE).then_some(self.literal)
    }

    pub(crate) fn without_literal(self) -> Self {
        Self { literal: NO_SIDE, ..self }
    }

    pub(crate) fn only_literal(self) -> Self {
        Self { alternatives: 0, ..self }
    }

    pub(crate) fn is_free(self) -> bool {
        self.literal == ANY
    }

    /// Whether nothing will do.
    pub(crate) fn is_empty(self) -> bool {
        self.literal == NO_SIDE && self.alternatives == 0
    }

    pub(crate) fn accepts(self, offer: Offer) -> bool {
        self.is_free() | (self.literal == offer.side) | (self.alternatives & offer.alternative != 0)
    }

    /// What satisfies both.
    pub(crate) fn meet(self, other: Self) -> Self {
        let literal = if self.is_free() || self.literal == other.literal {
            other.literal
        } else if other.is_free() {
            self.literal
        } else {
            NO_SIDE
        };
        Self { literal, alternatives: self.alternatives & other.alternatives }
    }

    /// Whether both spell out the same value.
    pub(crate) fn equals_literally(self, other: Self) -> bool {
        (self.literal == other.literal) & (self.literal < NO_SIDE)
    }

    /// Whether both ask for something, and one right side would serve them.
    pub(crate) fn overlaps(self, other: Self) -> bool {
        let shared = self.equals_literally(other) | (self.alternatives & other.alternatives != 0);
        shared & !self.is_free() & !other.is_free()
    }
}
