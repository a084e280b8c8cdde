//! What is known of one lexeme.

use std::borrow::Cow;
use std::sync::Arc;

use compact_str::CompactString;
use datr_morph::{Alignment, Alphabet, Unit, Word};

use crate::casing::{Capitalisation, Casing};
use crate::numbers::mix_units;
use crate::separation::{Particle, Placement};
use crate::tags::{Key, Tags};
use crate::written::Written;

/// A form that one of so many before it repeats is not analysed again.
const NEARBY: usize = 8;

/// A lexeme with its words as units, in lower case if it has a [`Capitalisation`].
#[derive(Clone, Debug)]
pub(crate) struct Paradigm {
    /// Like the forms, it is without the particle.
    pub(crate) lemma: Word,
    pub(crate) particle: Option<Particle>,
    pub(crate) written_lemma: CompactString,
    pub(crate) capitalisation: Option<Capitalisation>,
    pub(crate) part_of_speech: Option<CompactString>,
    /// Sorted by key.
    pub(crate) forms: Vec<Form>,
    pub(crate) attributes: Vec<(Key, u64)>,
}

#[derive(Clone, Debug)]
pub(crate) struct Form {
    pub(crate) key: Key,
    pub(crate) tags: Arc<Tags>,
    pub(crate) word: Word,
    pub(crate) written: CompactString,
    /// A hash of how the form differs from its lemma, which lexemes of one class share.
    pub(crate) class: u64,
    /// Where it has the particle, if its lexeme has one.
    pub(crate) placement: Option<Placement>,
}

impl Paradigm {
    pub(crate) fn new(written: Written, casing: &Casing, alphabet: &mut Cow<Alphabet>) -> Self {
        let capitalisation = casing.capitalisation(&written);
        let read = |alphabet: &mut Cow<Alphabet>, text: &str| match capitalisation {
            Some(capitalisation) => {
                Alphabet::read_shared(alphabet, &capitalisation.pairing.lower(text))
            }
            None => Alphabet::read_shared(alphabet, text),
        };
        let lemma = read(alphabet, written.lemma);
        let mut forms = Vec::<Form>::with_capacity(written.forms.len());
        for (tags, text) in written.forms {
            let syncretic = forms.iter().rev().take(NEARBY).find(|other| other.written == text);
            let (word, class) =
                syncretic.map(|it| (it.word.clone(), it.class)).unwrap_or_else(|| {
                    let word = read(alphabet, &text);
                    let class = class(&lemma, &word, &Alignment::new(&lemma, &word, alphabet));
                    (word, class)
                });
            let (key, written) = (tags.key, text.into());
            forms.push(Form { key, tags, word, written, class, placement: None });
        }
        forms.sort_by(|a, b| (a.key, &a.word, &a.written).cmp(&(b.key, &b.word, &b.written)));
        forms.dedup_by(|a, b| a.key == b.key && a.written == b.written);
        let Written { part_of_speech, mut attributes, .. } = written;
        attributes.sort_unstable();
        attributes.dedup();
        let written_lemma = written.lemma.into();
        Self {
            lemma,
            particle: None,
            written_lemma,
            capitalisation,
            part_of_speech,
            forms,
            attributes,
        }
    }

    /// The lexeme as it is written.
    pub(crate) fn written(&self) -> Written<'_> {
        Written {
            lemma: &self.written_lemma,
            part_of_speech: self.part_of_speech.clone(),
            forms: self
                .forms
                .iter()
                .map(|it| (it.tags.clone(), it.written.as_str().into()))
                .collect(),
            attributes: self.attributes.clone(),
        }
    }

    /// This lexeme with `particle` taken out of its lemma and its forms, if they all have it.
    pub(crate) fn without(&self, particle: Particle, alphabet: &Alphabet) -> Option<Self> {
        let mut base = self.clone();
        base.lemma.drain(..particle.length());
        for form in &mut base.forms {
            let (placement, word) = particle.take_from(&form.word)?;
            form.class = class(&base.lemma, &word, &Alignment::new(&base.lemma, &word, alphabet));
            (form.word, form.placement) = (word, Some(placement));
        }
        base.particle = Some(particle);
        Some(base)
    }

    /// `word` with this lexeme's particle, if it has one.
    pub(crate) fn whole<'a>(
        &self,
        word: &'a [Unit],
        placement: Option<Placement>,
    ) -> Cow<'a, [Unit]> {
        let placement = placement.unwrap_or(Placement::Prefixed);
        self.particle.as_ref().map_or(word.into(), |it| it.put_in(word, placement).into())
    }

    /// The whole `word` as this lexeme would have it in the cell `key`, in NFC.
    pub(crate) fn write(
        &self,
        word: &[Unit],
        key: Key,
        casing: &Casing,
        alphabet: &Alphabet,
    ) -> String {
        let text = alphabet.write(word);
        match self.capitalisation {
            Some(capitalisation) => casing.put_on(capitalisation, &text, key, &self.written_lemma),
            None => text,
        }
    }

    /// The position of the first form in the cell `key`.
    pub(crate) fn position(&self, key: Key) -> Option<usize> {
        let at = self.forms.partition_point(|form| form.key < key);
        (self.forms.get(at)?.key == key).then_some(at)
    }

    pub(crate) fn variants(&self, key: Key) -> impl Iterator<Item = &Form> + Clone {
        let forms = self.position(key).map_or(&[][..], |at| &self.forms[at..]);
        forms.iter().take_while(move |form| form.key == key)
    }

    /// Whether some cell that both fill has nothing in common, so that they are two lexemes.
    pub(crate) fn contradicts(&self, other: &Self) -> bool {
        let same = |theirs: &Form, ours: &Form| {
            theirs.written == ours.written
                || other.whole(&theirs.word, theirs.placement)
                    == self.whole(&ours.word, ours.placement)
        };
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
    pub(crate) fn absorb(&mut self, other: &Self, casing: &Casing, alphabet: &mut Cow<Alphabet>) {
        let is_recased = other.written_lemma != self.written_lemma;
        let is_new = |form: &&Form| {
            let is_same = |ours: &Form| ours.written == form.written || is_recased;
            !self.variants(form.key).any(is_same)
        };
        let theirs = other.forms.iter().filter(is_new).map(|form| {
            let text = match is_recased {
                true => {
                    let word = other.whole(&form.word, form.placement);
                    self.write(&word, form.key, casing, alphabet).into()
                }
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
        let mut written = self.written();
        forms.append(&mut written.forms);
        *self = Self::new(Written { forms, attributes, ..written }, casing, alphabet);
    }
}

/// A hash of the changes that turn `word` into `form`, wherever they fall.
pub(crate) fn class(word: &[Unit], form: &[Unit], alignment: &Alignment) -> u64 {
    (0..=alignment.kept.len()).fold(0, |hash, index| {
        let (from, to) = alignment.replaced(index);
        mix_units(mix_units(hash, &word[from]), &form[to])
    })
}
