//! Hashes that stand for their content.

use std::hash::Hash;

use rustc_stable_hash::{FromStableHash, SipHasher128Hash, StableSipHasher128};

/// A hash of all that is added to it, for where the hash itself decides a result.
///
/// The hasher of a hash map will not do there. On WebAssembly it gives other numbers, and of only 32
/// bits, which the paradigms of a large table would share by chance.
#[derive(Clone, Debug, Default)]
pub struct Fingerprint(StableSipHasher128);

struct Low(u64);

impl FromStableHash for Low {
    type Hash = SipHasher128Hash;

    fn from(SipHasher128Hash([low, _]): SipHasher128Hash) -> Self {
        Self(low)
    }
}

impl Fingerprint {
    /// The fingerprint of one value.
    pub fn of(value: impl Hash) -> u64 {
        let mut fingerprint = Self::default();
        fingerprint.add(value);
        fingerprint.finish()
    }

    /// Adds a value.
    pub fn add(&mut self, value: impl Hash) {
        value.hash(&mut self.0);
    }

    /// The number for all that was added.
    pub fn finish(self) -> u64 {
        self.0.finish::<Low>().0
    }
}

#[cfg(test)]
mod tests {
    use super::Fingerprint;

    /// Another number here would change the samples, and so the theories, of large tables.
    #[test]
    fn it_is_the_same_on_every_platform() {
        assert_eq!(
            Fingerprint::of((1_usize, ["rosa", "rosae"].as_slice())),
            5_763_417_642_802_462_239
        );
    }
}
