//! A model that spells a form out from its lemma, edit by edit.
//!
//! A rule needs an example of the very cell and the very combination of changes. The speller
//! instead learns which tags and which neighbouring letters call for each single edit, and so can
//! join a stem change seen in one cell to an ending seen in another. It is a logistic regression
//! over hashed circumstances, trained on the user's examples.

use rustc_hash::FxHashMap;

use super::corpus::{Corpus, FormId};
use super::edits::{Edit, Job, State, edits};
use super::numbers::{ln, shuffle, softmax};
use super::tags::Tags;
use crate::align::{Alignment, LONGEST_SEARCHED};
use crate::alphabet::{Alphabet, Unit, Word};
use crate::knob;

/// The most examples that it is trained on.
const EXAMPLES: usize = 30_000;
/// The most units that it can insert. All rarer ones share one last class.
const LETTERS: usize = 63;

#[derive(Debug)]
pub(super) struct Speller {
    backwards: bool,
    letters: Vec<Unit>,
    /// A circumstance's hash picks a row: a weight for each kind of edit, then for each letter.
    /// Rows overlap, which does little harm as most weights stay zero.
    weights: Vec<f32>,
    shift: u32,
}

/// An example, and for each of its edits how many more passes may skip it.
struct Lesson<'a> {
    job: Job<'a>,
    edits: Vec<(Edit, Option<Unit>, u8)>,
}

impl Speller {
    pub(super) fn new(corpus: &Corpus, backwards: bool) -> Self {
        let mut ids: Vec<FormId> = corpus.cells.values().flat_map(|cell| cell.forms.clone()).collect();
        ids.retain(|&id| is_short(&corpus.form(id).word) && is_short(&corpus.paradigm(id).lemma));
        shuffle(&mut ids, backwards.into());
        ids.truncate(EXAMPLES);
        let mut lessons: Vec<Lesson> = ids.iter().map(|&id| Lesson::new(corpus, id, backwards)).collect();

        let mut counts = vec![0usize; corpus.alphabet.len()];
        for (edit, ..) in lessons.iter().flat_map(|lesson| &lesson.edits) {
            if let Edit::Insert(unit) = edit {
                counts[*unit as usize] += 1;
            }
        }
        let mut letters: Vec<Unit> = (0..).zip(&counts).filter(|pair| *pair.1 > 0).map(|pair| pair.0).collect();
        letters.sort_by_key(|&unit| std::cmp::Reverse(counts[unit as usize]));
        letters.truncate(LETTERS);

        let bits = (lessons.len().max(1).ilog2() + 12).min(knob("BITS", 21.0) as u32);
        let weights = vec![0.0; (1 << bits) + Edit::KINDS + LETTERS + 1];
        let mut speller = Self { backwards, letters, weights, shift: 64 - bits };
        let passes = match lessons.len() {
            0..300 => knob("P0", 12.0),
            300..3000 => knob("P1", 6.0),
            _ => knob("P2", 3.0),
        } as u64;
        let mut rows = Vec::new();
        for pass in 0..passes {
            let rate = knob("RATE", 0.08) * (1.0 - knob("DECAY", 0.8) * pass as f32 / passes as f32);
            lessons.iter_mut().for_each(|lesson| speller.study(lesson, rate, &mut rows));
            shuffle(&mut lessons, pass);
        }
        speller
    }

    fn study(&mut self, lesson: &mut Lesson, rate: f32, rows: &mut Vec<usize>) {
        let mut state = State::default();
        for (edit, unit, rest) in &mut lesson.edits {
            if *rest > 0 {
                *rest -= 1;
            } else {
                self.find_rows(&lesson.job, &state, rows);
                let mut sureness = self.correct(rows, 0, &mut self.kinds(rows), edit.kind(), rate);
                if let Edit::Insert(unit) = *edit {
                    let (mut odds, letter) = (self.letters(rows), self.letter(unit));
                    sureness *= self.correct(rows, Edit::KINDS, &mut odds[..=self.letters.len()], letter, rate);
                }
                *rest = if sureness > knob("SURE", 0.99) { 3 } else { 0 };
            }
            state = lesson.job.after(state, *edit, *unit);
        }
    }

    /// Moves the weights towards the `right` choice, and gives the probability that it had.
    fn correct(&mut self, rows: &[usize], offset: usize, odds: &mut [f32], right: usize, rate: f32) -> f32 {
        let sureness = odds[right];
        odds[right] -= 1.0;
        for (choice, error) in odds.iter().enumerate().filter(|(_, error)| error.abs() > 0.02) {
            rows.iter().for_each(|row| self.weights[row + offset + choice] -= rate * error);
        }
        sureness
    }

    fn find_rows(&self, job: &Job, state: &State, rows: &mut Vec<usize>) {
        rows.clear();
        job.circumstances(state, |hash| {
            rows.push((hash.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> self.shift) as usize & !3);
        });
    }

    fn sum<const N: usize>(&self, rows: &[usize], offset: usize) -> [f32; N] {
        let mut sums = [0.0; N];
        for row in rows {
            let weights = &self.weights[row + offset..][..N];
            sums.iter_mut().zip(weights).for_each(|(sum, weight)| *sum += weight);
        }
        sums
    }

    fn kinds(&self, rows: &[usize]) -> [f32; Edit::KINDS] {
        let mut odds = self.sum(rows, 0);
        softmax(&mut odds);
        odds
    }

    fn letters(&self, rows: &[usize]) -> [f32; LETTERS + 1] {
        let mut odds = [0.0; LETTERS + 1];
        for start in (0..=self.letters.len()).step_by(16) {
            odds[start..][..16].copy_from_slice(&self.sum::<16>(rows, Edit::KINDS + start));
        }
        softmax(&mut odds[..=self.letters.len()]);
        odds
    }

    fn letter(&self, unit: Unit) -> usize {
        self.letters.iter().position(|&letter| letter == unit).unwrap_or(self.letters.len())
    }
}

impl<'a> Lesson<'a> {
    fn new(corpus: &'a Corpus, id: FormId, backwards: bool) -> Self {
        let (lemma, form) = (&corpus.paradigm(id).lemma, corpus.form(id));
        let alignment = Alignment::new(lemma, &form.word, &corpus.alphabet);
        let steps = steps(lemma, &form.word, &alignment, backwards);
        Self {
            job: Job::new(oriented(lemma, backwards), &form.tags, &corpus.vowels, &corpus.alphabet),
            edits: steps.map(|(edit, unit)| (edit, unit, 0)).collect(),
        }
    }
}

pub(super) fn is_short(word: &[Unit]) -> bool {
    word.len() <= LONGEST_SEARCHED
}

fn oriented(word: &[Unit], backwards: bool) -> Word {
    if backwards { word.iter().rev().copied().collect() } else { word.to_vec() }
}

/// Each edit from `lemma` to `form`, with the unit that it writes.
fn steps(
    lemma: &[Unit],
    form: &[Unit],
    alignment: &Alignment,
    backwards: bool,
) -> impl Iterator<Item = (Edit, Option<Unit>)> + use<> {
    let mut units = oriented(form, backwards).into_iter();
    let edits = edits(lemma, form, alignment, backwards).into_iter();
    edits.map(move |edit| (edit, if edit == Edit::Delete { None } else { units.next() }))
}

/// The speller at work on one cell of one lemma. Forms that start alike share their steps.
pub(super) struct Spelling<'a> {
    speller: &'a Speller,
    alphabet: &'a Alphabet,
    job: Job<'a>,
    kinds: FxHashMap<u64, [f32; Edit::KINDS]>,
    letters: FxHashMap<u64, [f32; LETTERS + 1]>,
    /// The rows of the state whose path this is.
    rows: (Option<u64>, Vec<usize>),
}

/// A form being written.
#[derive(Clone)]
struct Draft {
    probability: f32,
    state: State,
    word: Word,
}

impl<'a> Spelling<'a> {
    pub(super) fn new(
        speller: &'a Speller,
        lemma: &[Unit],
        tags: &'a Tags,
        corpus: &'a Corpus,
        alphabet: &'a Alphabet,
    ) -> Self {
        let job = Job::new(oriented(lemma, speller.backwards), tags, &corpus.vowels, alphabet);
        let (kinds, letters, rows) = Default::default();
        Self { speller, alphabet, job, kinds, letters, rows }
    }

    /// Likely forms with their probabilities: first the one that always takes the likeliest edit,
    /// then those that leave it by the likeliest side turnings.
    pub(super) fn propose(&mut self) -> Vec<(Word, f32)> {
        let mut drafts = vec![Draft { probability: 1.0, state: State::default(), word: Word::new() }];
        let (mut forms, mut floor) = (Vec::new(), 0.0f32);
        for _ in 0..knob("BEAM", 5.0) as usize {
            let likeliest = |a: &usize, b: &usize| drafts[*a].probability.total_cmp(&drafts[*b].probability);
            let Some(index) = (0..drafts.len()).max_by(likeliest) else { break };
            let draft = drafts.swap_remove(index);
            if let Some(Draft { probability, word, .. }) = self.finish(draft, floor, &mut drafts) {
                floor = floor.max(probability * 0.005);
                forms.push((oriented(&word, self.speller.backwards), probability));
            }
        }
        forms
    }

    fn finish(&mut self, mut draft: Draft, floor: f32, turnings: &mut Vec<Draft>) -> Option<Draft> {
        let mut choices = Vec::new();
        while draft.state.position <= self.job.lemma.len() {
            if draft.probability < floor || draft.word.len() > self.job.lemma.len() + 40 {
                return None;
            }
            self.choices(&draft, &mut choices);
            choices.sort_by(|a, b| b.2.total_cmp(&a.2));
            let take = |mut draft: Draft, &(edit, unit, odds): &(Edit, Option<Unit>, f32)| {
                draft.probability *= odds;
                draft.state = self.job.after(draft.state, edit, unit);
                draft.word.extend(unit);
                draft
            };
            let (best, others) = choices.split_first()?;
            let others = others.iter().take(3).filter(|other| other.2 * draft.probability > floor);
            turnings.extend(others.map(|other| take(draft.clone(), other)));
            draft = take(draft, best);
        }
        Some(draft)
    }

    /// The edits worth trying next, with what they write and their probabilities.
    fn choices(&mut self, draft: &Draft, choices: &mut Vec<(Edit, Option<Unit>, f32)>) {
        const SLIGHT: f32 = 0.004;
        let [copy, delete, double, insert] = self.kinds(&draft.state);
        let (next, last) = (self.job.lemma.get(draft.state.position).copied(), draft.word.last());
        choices.clear();
        choices.push((Edit::Copy, next, copy));
        choices.extend(next.map(|_| (Edit::Delete, None, delete)));
        choices.extend(last.map(|&unit| (Edit::Double, Some(unit), double)));
        if insert > SLIGHT {
            let letters = self.speller.letters.iter().zip(self.letters(&draft.state));
            choices.extend(letters.map(|(&unit, odds)| (Edit::Insert(unit), Some(unit), insert * odds)));
        }
        choices.retain(|&(edit, _, odds)| odds > SLIGHT && !self.parts_a_mark(&draft.state, edit));
    }

    /// Whether `edit` would keep a mark of the lemma without the letter that it is on.
    fn parts_a_mark(&self, state: &State, edit: Edit) -> bool {
        let at = if self.speller.backwards { state.position.wrapping_sub(1) } else { state.position };
        let is_mark = self.job.lemma.get(at).is_some_and(|&unit| self.alphabet.is_mark(unit));
        let (copied, copies) = (state.has_just_copied(), edit == Edit::Copy);
        is_mark && if self.speller.backwards { copied && !copies } else { copies && !copied }
    }

    /// The log probability of `form`, and that of its least likely edit.
    pub(super) fn rate(&mut self, lemma: &[Unit], form: &[Unit], alignment: &Alignment) -> [f32; 2] {
        let (mut state, mut product, mut worst) = (State::default(), 1.0f32, 1.0f32);
        for (edit, unit) in steps(lemma, form, alignment, self.speller.backwards) {
            let mut odds = self.kinds(&state)[edit.kind()];
            if let Edit::Insert(unit) = edit {
                let letter = self.speller.letter(unit);
                odds *= self.letters(&state)[letter];
            }
            (product, worst) = (product * odds, worst.min(odds));
            if product < 1e-9 {
                break;
            }
            state = self.job.after(state, edit, unit);
        }
        [product, worst].map(|odds| ln(odds.max(1e-9)))
    }

    fn kinds(&mut self, state: &State) -> [f32; Edit::KINDS] {
        let Self { speller, job, kinds, rows, .. } = self;
        *kinds.entry(state.path).or_insert_with(|| speller.kinds(rows_of(speller, job, state, rows)))
    }

    fn letters(&mut self, state: &State) -> &[f32; LETTERS + 1] {
        let Self { speller, job, letters, rows, .. } = self;
        letters.entry(state.path).or_insert_with(|| speller.letters(rows_of(speller, job, state, rows)))
    }
}

fn rows_of<'a>(
    speller: &Speller,
    job: &Job,
    state: &State,
    (path, rows): &'a mut (Option<u64>, Vec<usize>),
) -> &'a [usize] {
    if path.replace(state.path) != Some(state.path) {
        speller.find_rows(job, state, rows);
    }
    rows
}
