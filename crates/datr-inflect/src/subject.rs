//! One lexeme being inflected.

use std::borrow::Cow;
use std::collections::BTreeSet;
use std::sync::{Arc, OnceLock};

use compact_str::CompactString;
use datr_morph::{Alphabet, Kind, Unit};
use datr_table::{CellId, Role, Table};
use rayon::prelude::*;
use unicode_normalization::UnicodeNormalization;

use crate::Inflector;
use crate::confidence::Guess;
use crate::evidence::Evidence;
use crate::explanation::Explanation;
use crate::features;
use crate::network::FITTED;
use crate::numbers::hash_text;
use crate::paradigm::{Form, Paradigm};
use crate::pool::{Candidate, Pool};
use crate::tags::Tags;
use crate::written::Written;

/// How many forms of a principal part are followed up, unless their chance is slight.
const MOST_SUPPOSED: usize = 3;
const SLIGHT: f32 = 0.05;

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
    /// For each principal part.
    suppositions: OnceLock<Vec<OnceLock<Suppositions<'a>>>>,
}

/// A lexeme with each form that it may well have in a principal part, and the chance of that.
type Suppositions<'a> = Vec<(Subject<'a>, f32)>;

/// The candidates under one analysis, which share its probability.
type Ranking<'a> = (Evidence<'a>, Vec<(Candidate, f32)>);

impl Inflector {
    /// Takes up the lexeme `lemma`, of which the forms and attributes `known` are given. Whatever
    /// the examples hold for that lemma counts as known too, unless it contradicts them.
    pub fn subject<'a>(&'a self, lemma: &str, known: &[Known]) -> Subject<'a> {
        Subject::new(self, lemma, known)
    }

    /// Calls `ask` for each of `gaps`, on all cores. A gap is a lexeme's position in `table` and
    /// one of its cells; all else that the table says of the lexeme is known.
    pub fn for_gaps<T: Send>(
        &self,
        table: &Table,
        gaps: &[(usize, CellId)],
        ask: impl Fn(&Subject, &[CompactString]) -> T + Sync,
    ) -> Vec<T> {
        let tags = |cell: CellId| &table.cells[cell.index()].tags[..];
        let mut order: Vec<usize> = (0..gaps.len()).collect();
        order.sort_by_key(|&index| gaps[index].0);
        let by_lexeme =
            order.par_chunk_by(|&a, &b| gaps[a].0 == gaps[b].0).flat_map_iter(|indices| {
                let lexeme = &table.lexemes[gaps[indices[0]].0];
                let entries = lexeme.entries.iter();
                let known: Vec<Known> = entries
                    .filter_map(|entry| Some((tags(entry.cell), entry.value.form()?)))
                    .collect();
                let (subject, ask) = (self.subject(&lexeme.lemma, &known), &ask);
                indices.iter().map(move |&index| (index, ask(&subject, tags(gaps[index].1))))
            });
        let mut answers: Vec<(usize, T)> = by_lexeme.collect();
        answers.sort_by_key(|answer| answer.0);
        answers.into_iter().map(|answer| answer.1).collect()
    }
}

impl<'a> Subject<'a> {
    fn new(inflector: &'a Inflector, lemma: &str, known: &[Known]) -> Self {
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
        Self::of(inflector, written)
    }

    fn of(inflector: &'a Inflector, written: Written) -> Self {
        let corpus = &inflector.corpus;
        let mut alphabet = Cow::Borrowed(&corpus.alphabet);
        let mut paradigm = Paradigm::new(written, &corpus.casing, &mut alphabet);
        for namesake in corpus.namesakes(&paradigm) {
            if !paradigm.contradicts(namesake) {
                paradigm.absorb(namesake, &corpus.casing, &mut alphabet);
            }
        }
        let bases = corpus.separation.bases(&paradigm, &corpus.vowels, &alphabet);
        Self { inflector, alphabet, paradigm, bases, suppositions: OnceLock::new() }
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
        let (rankings, mut guesses) = self.guess(&tags);
        if guesses[0].is_unsure() {
            self.follow_principal_part(&tags, &mut guesses);
        }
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

    /// The forms for `tags` by what is known alone, the likeliest first, and how they were ranked.
    fn guess<'b>(&'b self, tags: &'b Tags) -> (Vec<Ranking<'b>>, Vec<Guess>) {
        let rankings: Vec<_> = self.analyses(tags).map(|it| self.rank(it, tags)).collect();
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
        sort_by_confidence(&mut guesses);
        (rankings, guesses)
    }

    /// Weighs `guesses` again under each likely form of the principal part.
    fn follow_principal_part(&self, tags: &Tags, guesses: &mut [Guess]) {
        let suppositions = self.suppositions(tags);
        let otherwise = 1.0 - suppositions.iter().map(|it| it.1).sum::<f32>();
        guesses.iter_mut().for_each(|it| it.confidence *= otherwise);
        for (supposed, odds) in suppositions {
            for Guess { form, confidence } in supposed.guess(tags).1 {
                let same = guesses.iter_mut().filter(|it| it.form == form);
                same.for_each(|it| it.confidence += odds * confidence);
            }
        }
        sort_by_confidence(guesses);
    }

    /// There are none if the principal part for `tags` is known, or is that very cell.
    fn suppositions(&self, tags: &Tags) -> &[(Self, f32)] {
        let (corpus, parts) = (&self.inflector.corpus, self.inflector.principal_parts());
        let part = corpus.cells.get(&tags.key).and_then(|cell| parts.of(cell));
        let is_open = |key| key != tags.key && self.paradigm.position(key).is_none();
        let Some((position, key)) = part.filter(|it| is_open(it.1)) else { return &[] };
        let all = self
            .suppositions
            .get_or_init(|| Vec::from_iter((0..parts.len()).map(|_| OnceLock::new())));
        all[position].get_or_init(|| {
            let tags = &corpus.cells[&key].tags;
            let suppose = |Guess { form, confidence }| {
                let mut written = self.paradigm.written();
                written.forms.push((tags.clone(), form.into()));
                (Self::of(self.inflector, written), confidence)
            };
            let likely = self.guess(tags).1.into_iter().take(MOST_SUPPOSED);
            likely.filter(|it| it.confidence > SLIGHT && !it.form.is_empty()).map(suppose).collect()
        })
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

    fn rank<'b>(&'b self, (paradigm, prior): (&'b Paradigm, f32), tags: &'b Tags) -> Ranking<'b> {
        let mut evidence = Evidence::gather(self.inflector, &self.alphabet, paradigm, tags);
        let mut ranked = evidence.shortlist();
        let inputs = features::describe(&mut evidence, &ranked).into_inputs();
        ranked.iter_mut().zip(FITTED.probabilities(&inputs)).for_each(|(it, odds)| it.1 = odds);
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

fn sort_by_confidence(guesses: &mut [Guess]) {
    guesses.sort_by(|a, b| b.confidence.total_cmp(&a.confidence));
}

/// The name of each input of the network: first the shared ones, and then those of a row.
#[cfg(any(test, feature = "fit"))]
pub(crate) fn feature_names() -> Vec<String> {
    // Every question has the same features, so the emptiest will do.
    let inflector = Inflector::from_tables(&[]);
    let (subject, tags) = (inflector.subject("a", &[]), Tags::new([]));
    let mut evidence = Evidence::gather(&inflector, &subject.alphabet, &subject.paradigm, &tags);
    let shortlist = evidence.shortlist();
    features::describe(&mut evidence, &shortlist).names()
}
