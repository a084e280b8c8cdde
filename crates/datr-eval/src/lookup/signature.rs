//! A hash of a word form that can be put together from the hashes of its morphs.

use std::sync::LazyLock;

use unicode_normalization::char::{canonical_combining_class, decompose_canonical};

/// A polynomial in the letters of a text's canonical decomposition. A mark takes no place of its
/// own, so texts that are the same in NFC have the same signature, however they are cut up.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Signature {
    sum: u32,
    /// What an earlier text's sum is multiplied by to make way for this one.
    shift: u32,
}

/// The signatures of the characters of one or two bytes, which take in most alphabets.
static COMMON: LazyLock<[Signature; 0x800]> = LazyLock::new(|| {
    std::array::from_fn(|code| Signature::of_character(char::from_u32(code as u32).unwrap_or('\0')))
});

impl Signature {
    pub(super) const EMPTY: Self = Self { sum: 0, shift: 1 };

    #[inline]
    pub(super) fn of(text: &str) -> Self {
        let common = &*COMMON;
        text.chars().fold(Self::EMPTY, |signature, character| {
            let known = common.get(character as usize).copied();
            signature.then(known.unwrap_or_else(|| Self::of_character(character)))
        })
    }

    /// The signature of this text followed by the other.
    #[inline]
    pub(super) fn then(self, later: Self) -> Self {
        Self {
            sum: self.sum.wrapping_mul(later.shift).wrapping_add(later.sum),
            shift: self.shift.wrapping_mul(later.shift),
        }
    }

    /// A key whose high bits depend on the whole text.
    #[inline]
    pub(super) fn key(self) -> u32 {
        self.sum.wrapping_mul(BASE)
    }

    fn of_character(character: char) -> Self {
        let mut signature = Self::EMPTY;
        decompose_canonical(character, |part| {
            let shift = if canonical_combining_class(part) == 0 { BASE } else { 1 };
            // Scrambled, so that no two marks add up to two others.
            let sum = (u32::from(part) + 1).wrapping_mul(BASE).rotate_left(15).wrapping_mul(BASE);
            signature = signature.then(Self { sum: sum ^ sum >> 16, shift });
        });
        signature
    }
}

/// An odd number near 2³² over the golden ratio, which spreads keys evenly.
const BASE: u32 = 0x9e37_79b5;
