//! What is known of one lexeme.

use std::borrow::Cow;
use std::sync::Arc;

use compact_str::CompactString;

use super::case::Case;
use super::casing::{Casing, Dress};
use super::numbers::mix_units;
use super::tags::{Key, Tags};
use datr_morph::Alignment;
use datr_morph::{Alphabet, Unit, Word};

/// A lexeme as text, in NFC.
#[derive(Debug, Default)]
pub(super) struct Written<'a> {
    pub(super) lemma: &'a str,
    pub(super) part_of_speech: Option<CompactString>,
    pub(super) forms: Vec<(Arc<Tags>, Cow<'a, str>)>,
    /// Each attribute's cell, and a hash of its value.
    pub(super) attributes: Vec<(Key, u64)>,
}

/// A lexeme with its words as units, in lower case if it has a [`Dress`].
#[derive(Clone, Debug)]
pub(super) struct Paradigm {
    pub(super) lemma: Word,
    pub(super) written_lemma: CompactString,
    pub(super) dress: Option<Dress>,
    pub(super) part_of_speech: Option<CompactString>,
    /// Sorted by key.
    pub(super) forms: Vec<Form>,
    pub(super) attributes: Vec<(Key, u64)>,
}

#[derive(Clone, Debug)]
pub(super) struct Form {
    pub(super) key: Key,
    pub(super) tags: Arc<Tags>,
    pub(super) word: Word,
    pub(super) written: CompactString,
    /// A hash of how the form differs from its lemma, which lexemes of one class share.
    pub(super) class: u64,
}

impl Written<'_> {
    /// The lemma and the forms.
    pub(super) fn words(&self) -> impl Iterator<Item = &str> {
        [self.lemma].into_iter().chain(self.forms.iter().map(|(_, form)| &**form))
    }

    pub(super) fn has_only_lower_forms(&self) -> bool {
        !self.forms.is_empty() && self.forms.iter().all(|(_, form)| Case::of(form) == Case::Lower)
    }
}

impl Paradigm {
    pub(super) fn new(written: Written, casing: &Casing, alphabet: &mut Cow<Alphabet>) -> Self {
        let dress = casing.dress(&written);
        let read = |alphabet: &mut Cow<Alphabet>, text: &str| match dress {
            Some(dress) => Alphabet::read_shared(alphabet, &dress.pairing.lower(text)),
            None => Alphabet::read_shared(alphabet, text),
        };
        let lemma = read(alphabet, written.lemma);
        let form = |(tags, text): (Arc<Tags>, Cow<str>)| {
            let word = read(alphabet, &text);
            let class = class(&lemma, &word, alphabet);
            Form { key: tags.key, tags, word, written: text.into(), class }
        };
        let mut forms: Vec<Form> = written.forms.into_iter().map(form).collect();
        forms.sort_by(|a, b| (a.key, &a.word, &a.written).cmp(&(b.key, &b.word, &b.written)));
        forms.dedup_by(|a, b| a.key == b.key && a.written == b.written);
        let Written { part_of_speech, mut attributes, .. } = written;
        attributes.sort_unstable();
        attributes.dedup();
        let written_lemma = written.lemma.into();
        Self { lemma, written_lemma, dress, part_of_speech, forms, attributes }
    }

    /// `word` as this lexeme would have it in the cell `key`, in NFC.
    pub(super) fn write(
        &self,
        word: &[Unit],
        key: Key,
        casing: &Casing,
        alphabet: &Alphabet,
    ) -> String {
        let text = alphabet.write(word);
        match self.dress {
            Some(dress) => casing.put_on(dress, &text, key, &self.written_lemma),
            None => text,
        }
    }

    /// The position of the first form in the cell `key`.
    pub(super) fn position(&self, key: Key) -> Option<usize> {
        let at = self.forms.partition_point(|form| form.key < key);
        (self.forms.get(at)?.key == key).then_some(at)
    }

    pub(super) fn variants(&self, key: Key) -> impl Iterator<Item = &Form> + Clone {
        let forms = self.position(key).map_or(&[][..], |at| &self.forms[at..]);
        forms.iter().take_while(move |form| form.key == key)
    }

    /// Whether some cell that both fill has nothing in common, so that they are two lexemes.
    pub(super) fn contradicts(&self, other: &Self) -> bool {
        let same = |a: &Form, b: &Form| a.word == b.word || a.written == b.written;
        let forms = self.forms.chunk_by(|a, b| a.key == b.key).any(|ours| {
            let mut theirs = other.variants(ours[0].key).peekable();
            theirs.peek().is_some() && !theirs.any(|a| ours.iter().any(|b| same(a, b)))
        });
        let differs = |ours: &(Key, u64)| {
            other.attributes.iter().any(|theirs| theirs.0 == ours.0)
                && !other.attributes.contains(ours)
        };
        forms || self.attributes.iter().any(differs)
    }

    /// Takes in what `other` knows of the same lexeme, whose lemma it may have in another case.
    pub(super) fn absorb(&mut self, other: &Self, casing: &Casing, alphabet: &mut Cow<Alphabet>) {
        let is_recased = other.written_lemma != self.written_lemma;
        let is_new = |form: &&Form| {
            let is_same = |ours: &Form| ours.written == form.written || is_recased;
            !self.variants(form.key).any(is_same)
        };
        let theirs = other.forms.iter().filter(is_new).map(|form| {
            let text = match is_recased {
                true => self.write(&form.word, form.key, casing, alphabet).into(),
                false => form.written.as_str().into(),
            };
            (form.tags.clone(), text)
        });
        let mut forms: Vec<_> = theirs.collect();
        let attributes = [&self.attributes[..], &other.attributes].concat();
        if forms.is_empty() && other.attributes.iter().all(|it| self.attributes.contains(it)) {
            return;
        }
        // The new forms may show that the capitals belong to the spelling, so all are read again.
        forms.extend(
            self.forms.iter().map(|form| (form.tags.clone(), form.written.as_str().into())),
        );
        let (lemma, part_of_speech) = (&self.written_lemma, self.part_of_speech.clone());
        *self = Self::new(Written { lemma, part_of_speech, forms, attributes }, casing, alphabet);
    }
}

/// A hash of the changes that turn `word` into `form`, wherever they fall.
fn class(word: &[Unit], form: &[Unit], alphabet: &Alphabet) -> u64 {
    let alignment = Alignment::new(word, form, alphabet);
    (0..=alignment.kept.len()).fold(0, |hash, index| {
        let (from, to) = alignment.replaced(index);
        mix_units(mix_units(hash, &word[from]), &form[to])
    })
}
