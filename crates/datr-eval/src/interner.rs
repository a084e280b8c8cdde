//! Many short texts, kept compactly and known by number.

use std::borrow::Cow;
use std::hash::BuildHasher;

use datr_syntax::nfc;
use hashbrown::HashTable;
use rustc_hash::FxBuildHasher;

/// Texts end to end in one string, numbered in the order added.
#[derive(Clone, Debug, Default)]
pub(crate) struct Texts {
    all: String,
    ends: Vec<usize>,
}

impl Texts {
    #[inline]
    pub(crate) fn push(&mut self, text: &str) -> u32 {
        self.all.push_str(text);
        self.ends.push(self.all.len());
        self.len() - 1
    }

    #[inline]
    pub(crate) fn get(&self, number: u32) -> &str {
        &self.all[self.start(number)..self.ends[number as usize]]
    }

    #[inline]
    pub(crate) fn len(&self) -> u32 {
        self.ends.len() as u32
    }

    pub(crate) fn append(&mut self, other: &Self) {
        self.ends.extend(other.ends.iter().map(|end| self.all.len() + end));
        self.all.push_str(&other.all);
    }

    #[inline]
    fn start(&self, number: u32) -> usize {
        number.checked_sub(1).map_or(0, |before| self.ends[before as usize])
    }

    #[inline]
    fn has(&self, number: u32, text: &str) -> bool {
        self.all.as_bytes()[self.start(number)..self.ends[number as usize]] == *text.as_bytes()
    }
}

/// [`Texts`] without repeats.
#[derive(Clone, Debug, Default)]
pub(crate) struct Interner {
    pub(crate) texts: Texts,
    numbers: HashTable<u32>,
}

impl Interner {
    #[inline]
    pub(crate) fn intern(&mut self, text: &str) -> u32 {
        let Self { texts, numbers } = self;
        let entry = numbers.entry(hash(text), |&it| texts.has(it, text), |&it| hash(texts.get(it)));
        *entry.or_insert_with(|| texts.push(text)).get()
    }

    /// The number of `text`, which need not be in NFC.
    #[inline]
    pub(crate) fn find(&self, text: &str) -> Option<u32> {
        self.find_as_is(text).or_else(|| match nfc(text) {
            Cow::Borrowed(_) => None,
            Cow::Owned(composed) => self.find_as_is(&composed),
        })
    }

    #[inline]
    pub(crate) fn find_as_is(&self, text: &str) -> Option<u32> {
        self.numbers.find(hash(text), |&number| self.texts.has(number, text)).copied()
    }

    /// For each text, what is nearly always its number if it has one. No kept text is read.
    pub(crate) fn likely(&self, texts: &[&str]) -> Vec<Option<u32>> {
        let hashes = Vec::from_iter(texts.iter().map(|text| hash(text)));
        hashes.into_iter().map(|hash| self.numbers.find(hash, |_| true).copied()).collect()
    }

    #[inline]
    pub(crate) fn text(&self, number: u32) -> &str {
        self.texts.get(number)
    }

    #[inline]
    pub(crate) fn len(&self) -> u32 {
        self.texts.len()
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = &str> {
        (0..self.len()).map(|number| self.text(number))
    }

    /// Makes room for `count` more texts of usual length.
    pub(crate) fn reserve(&mut self, count: usize) {
        const USUAL_LENGTH: usize = 16;
        let Self { texts, numbers } = self;
        numbers.reserve(count, |&number| hash(texts.get(number)));
        texts.ends.reserve(count);
        texts.all.reserve(USUAL_LENGTH * count);
    }

    /// Keeps the first `len` texts, in time proportional to the others.
    #[inline]
    pub(crate) fn truncate(&mut self, len: u32) {
        for number in len..self.len() {
            let found = self.numbers.find_entry(hash(self.texts.get(number)), |&it| it == number);
            found.map(|entry| entry.remove()).ok();
        }
        self.texts.all.truncate(self.texts.start(len));
        self.texts.ends.truncate(len as usize);
    }
}

#[inline]
fn hash(text: &str) -> u64 {
    FxBuildHasher.hash_one(text)
}
