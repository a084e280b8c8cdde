//! One lexeme being inflected.

use std::borrow::Cow;
use std::collections::BTreeSet;
use std::sync::Arc;

use compact_str::CompactString;
use datr_morph::{Alphabet, Kind, Unit};
use datr_table::Role;
use unicode_normalization::UnicodeNormalization;

use crate::Inflector;
use crate::evidence::Evidence;
use crate::explanation::Explanation;
use crate::features::Features;
use crate::network::FITTED;
use crate::numbers::hash_text;
use crate::paradigm::{Form, Paradigm, Written};
use crate::pool::{Candidate, Pool};
use crate::tags::Tags;

/// The tags of a cell, and a form or attribute that is known to be in it.
pub type Known<'a> = (&'a [CompactString], &'a str);

/// A lexeme whose forms can be asked for.
#[derive(Debug)]
pub struct Subject<'a> {
    pub(crate) inflector: &'a Inflector,
    pub(crate) alphabet: Cow<'a, Alphabet>,
    pub(crate) paradigm: Paradigm,
    /// What it would be without each particle that it may have, and how likely that is.
    bases: Vec<(Paradigm, f32)>,
}

/// A form that a cell may hold.
#[derive(Clone, Debug, PartialEq)]
pub struct Guess {
    /// In NFC.
    pub form: String,
    /// The probability that the form is right: 1 if it is known, else less.
    pub confidence: f32,
}

impl Guess {
    /// A guess with a lower confidence than this, in per cent, is unsure.
    pub const SURE_PER_CENT: u8 = 90;

    /// Whether it should be checked before it is used.
    pub fn is_unsure(&self) -> bool {
        self.confidence * 100.0 < f32::from(Self::SURE_PER_CENT)
    }

    /// Whether the form was given, and so is no guess at all.
    pub fn is_known(&self) -> bool {
        self.confidence >= 1.0
    }
}

impl<'a> Subject<'a> {
    pub(crate) fn new(inflector: &'a Inflector, lemma: &str, known: &[Known]) -> Self {
        let corpus = &inflector.corpus;
        let lemma: String = lemma.nfc().collect();
        let mut written = Written { lemma: &lemma, ..Written::default() };
        for (tags, text) in known.iter().filter(|(_, text)| !text.is_empty()) {
            let tags = corpus.cell(tags);
            if corpus.cells.get(&tags.key).is_some_and(|cell| cell.role == Role::Attribute) {
                written.attributes.push((tags.key, hash_text(text)));
            } else {
                written.forms.push((Arc::new(tags), text.nfc().collect()));
            }
        }
        let mut alphabet = Cow::Borrowed(&corpus.alphabet);
        let mut paradigm = Paradigm::new(written, &corpus.casing, &mut alphabet);
        for namesake in corpus.namesakes(&paradigm) {
            if !paradigm.contradicts(namesake) {
                paradigm.absorb(namesake, &corpus.casing, &mut alphabet);
            }
        }
        let bases = corpus.separation.bases(&paradigm, &corpus.vowels, &alphabet);
        Self { inflector, alphabet, paradigm, bases }
    }

    /// The lemma, in NFC.
    pub fn lemma(&self) -> String {
        self.paradigm.written_lemma.to_string()
    }

    /// The cell with `tags`, as [`Inflector::cell_name`] writes it.
    pub fn cell_name(&self, tags: &[impl AsRef<str>]) -> String {
        self.inflector.cell_name(tags)
    }

    /// The forms that the cell with `tags` may hold, the likeliest first. Tags may come in any
    /// order and letter case, except where that tells cells of the examples apart.
    /// A cell of attributes gets no guess.
    pub fn inflect(&self, tags: &[impl AsRef<str>]) -> Vec<Guess> {
        self.answer(tags, |guesses| guesses, |_, _, guesses| guesses)
    }

    /// The same guesses, with the reasons for the first.
    pub fn explain(&self, tags: &[impl AsRef<str>]) -> Explanation {
        self.answer(tags, Explanation::known, Explanation::new)
    }

    /// The parts of speech that the lexeme has in the examples, or else those that its lemma
    /// suggests. There are none if the examples name none.
    pub fn parts_of_speech(&self) -> BTreeSet<&'static str> {
        let corpus = &self.inflector.corpus;
        let cells = self.paradigm.forms.iter().filter_map(|form| corpus.cells.get(&form.key));
        let known: BTreeSet<_> = cells.filter_map(|cell| cell.part_of_speech).collect();
        if known.is_empty() { corpus.likely_parts_of_speech(&self.paradigm) } else { known }
    }

    fn answer<T>(
        &self,
        names: &[impl AsRef<str>],
        known: impl FnOnce(Vec<Guess>) -> T,
        guessed: impl FnOnce(&Evidence, Candidate, Vec<Guess>) -> T,
    ) -> T {
        let corpus = &self.inflector.corpus;
        let (tags, sureness) = corpus
            .cell_despite_slips(names)
            .map_or_else(|| (corpus.cell(names), 1.0), |tags| (tags, 0.5));
        if corpus.cells.get(&tags.key).is_some_and(|cell| cell.role == Role::Attribute) {
            return known(Vec::new());
        }

        if self.paradigm.position(tags.key).is_some() {
            let variants = self.paradigm.variants(tags.key);
            let guess =
                |form: &Form| Guess { form: form.written.to_string(), confidence: sureness };
            return known(variants.map(guess).collect());
        }
        let rankings: Vec<_> = self.analyses(&tags).map(|it| self.rank(it, &tags)).collect();
        let mut guesses: Vec<Guess> = Vec::new();
        for (evidence, ranked) in &rankings {
            for &(candidate, odds) in ranked {
                let form = evidence.write(candidate);
                match guesses.iter_mut().find(|guess| guess.form == form) {
                    Some(same) => same.confidence += odds,
                    None => guesses.push(Guess { form, confidence: odds }),
                }
            }
        }
        guesses.sort_by(|a, b| b.confidence.total_cmp(&a.confidence));
        guesses.iter_mut().for_each(|it| it.confidence = it.confidence.min(0.999) * sureness);
        let origin = rankings.iter().find_map(|(evidence, ranked)| {
            let best = ranked.iter().find(|it| evidence.write(it.0) == guesses[0].form)?;
            Some((evidence, best.0))
        });
        match origin {
            Some((evidence, best)) => guessed(evidence, best, guesses),
            None => known(guesses),
        }
    }

    /// The lexeme without each particle that it may have, and whole, each with its probability.
    pub(crate) fn analyses(&self, tags: &Tags) -> impl Iterator<Item = (&Paradigm, f32)> {
        let has_particles =
            !self.bases.is_empty() && self.inflector.corpus.separation.placement(tags).is_some();
        let bases = if has_particles { &self.bases[..] } else { &[] };
        let whole = 1.0 - bases.iter().map(|base| base.1).sum::<f32>();
        let bases = bases.iter().map(|(base, odds)| (base, *odds));
        bases.chain((whole > 0.02).then_some((&self.paradigm, whole)))
    }

    /// The candidates under one analysis, which share its probability.
    fn rank<'b>(
        &'b self,
        (paradigm, prior): (&'b Paradigm, f32),
        tags: &'b Tags,
    ) -> (Evidence<'b>, Vec<(Candidate, f32)>) {
        let mut evidence = Evidence::gather(self.inflector, &self.alphabet, paradigm, tags);
        let mut ranked = evidence.shortlist();
        let inputs = Features::new(&mut evidence, &ranked).into_inputs();
        ranked.iter_mut().zip(FITTED.probabilities(&inputs)).for_each(|(it, odds)| it.1 = odds);
        evidence.favour_reduplication(&mut ranked);
        ranked.retain(|&(candidate, _)| self.is_writable(evidence.pool.word(candidate)));
        if ranked.is_empty() {
            ranked.push((Pool::LEMMA, 0.0));
        }
        ranked.iter_mut().for_each(|(_, odds)| *odds *= prior);
        (evidence, ranked)
    }

    /// Whether `word` is free of stray accents: those on a consonant that is never seen with them.
    fn is_writable(&self, word: &[Unit]) -> bool {
        let (alphabet, Paradigm { lemma, forms, .. }) = (&self.alphabet, &self.paradigm);
        alphabet.marked(word).all(|(unit, mark)| {
            let mut own_words = forms.iter().map(|form| &form.word).chain([lemma]);
            alphabet.kind(mark) != Kind::Accent
                || self.inflector.corpus.vowels.has(unit)
                || self.inflector.marked.contains(&(unit, mark))
                || own_words.any(|word| alphabet.marked(word).any(|pair| pair == (unit, mark)))
        })
    }
}
