//! A transducer at work on one cell of one lexeme.

use datr_morph::{Alphabet, Unit, Word};
use rustc_hash::FxHashMap;

use super::Transducer;
use super::choices::{Decision, Odds};
use super::edits::{Direction, Edit};
use super::input::{Input, State};
use super::judge::{Judge, Model};
use crate::corpus::Corpus;
use crate::numbers::ln;
use crate::paradigm::Paradigm;
use crate::tags::Tags;

/// An edit less likely than this is not tried.
const SLIGHT: f32 = 0.005;

pub(crate) struct Decoder<'a> {
    transducer: &'a Transducer,
    judge: Box<dyn Judge + 'a>,
    input: Input<'a>,
    /// By path and choice, so that forms that start alike share the work.
    known: FxHashMap<(u64, usize), usize>,
    odds: Vec<Odds>,
    /// The path of the state that the judge last looked at.
    in_view: Option<u64>,
}

/// A form being written.
#[derive(Clone)]
struct Hypothesis {
    probability: f32,
    state: State,
    word: Word,
}

impl<'a> Decoder<'a> {
    /// Sets `model` to work on the cell `tags` of `subject`.
    pub(crate) fn new(
        transducer: &'a Transducer,
        model: Model,
        subject: &'a Paradigm,
        tags: &'a Tags,
        corpus: &'a Corpus,
        alphabet: &'a Alphabet,
    ) -> Self {
        let Transducer { direction, endings, choices, regression, perceptron, .. } = transducer;
        Self {
            transducer,
            judge: match model {
                Model::Regression => Box::new(regression.judge()),
                Model::Perceptron => Box::new(perceptron.judge(choices)),
            },
            input: Input::new(subject, tags, *direction, endings, corpus, alphabet),
            known: FxHashMap::with_capacity_and_hasher(100, Default::default()),
            odds: Vec::with_capacity(100),
            in_view: None,
        }
    }

    /// Likely forms with their probabilities: first the one that always takes the likeliest edit,
    /// then those that leave it by the likeliest side turnings.
    pub(crate) fn propose(&mut self) -> Vec<(Word, f32)> {
        if !self.transducer.has_examples {
            return Vec::new();
        }
        let mut hypotheses =
            vec![Hypothesis { probability: 1.0, state: State::default(), word: Word::new() }];
        let (mut forms, mut floor) = (Vec::new(), 0.0f32);
        for _ in 0..if self.transducer.direction == Direction::Forwards { 5 } else { 3 } {
            let probability = |index: &usize| hypotheses[*index].probability;
            let likeliest =
                (0..hypotheses.len()).max_by(|a, b| probability(a).total_cmp(&probability(b)));
            let Some(hypothesis) = likeliest.map(|index| hypotheses.swap_remove(index)) else {
                break;
            };
            if let Some(Hypothesis { probability, word, .. }) =
                self.finish(hypothesis, floor, &mut hypotheses)
            {
                floor = floor.max(probability * 0.01);
                forms.push((self.transducer.direction.turn(&word), probability));
            }
        }
        forms
    }

    /// The log probability of `form`, and that of its least likely edit.
    pub(crate) fn rate(&mut self, form: &[Unit]) -> [f32; 2] {
        const HOPELESS: f32 = 1e-7;
        let (mut state, mut product, mut worst) = (State::default(), 1.0f32, 1.0f32);
        for edit in self.input.edits(form) {
            let decisions = self.transducer.choices.decisions(edit);
            let odds =
                |Decision { choice, option }| self.odds(&state, choice.into())[usize::from(option)];
            let odds: f32 = decisions.map(odds).product();
            (product, worst) = (product * odds, worst.min(odds));
            if product < HOPELESS {
                break;
            }
            self.input.advance(&mut state, edit);
        }
        [product, worst].map(|odds| ln(odds.max(HOPELESS)))
    }

    fn finish(
        &mut self,
        mut hypothesis: Hypothesis,
        floor: f32,
        turnings: &mut Vec<Hypothesis>,
    ) -> Option<Hypothesis> {
        let mut options = Vec::new();
        while hypothesis.state.position <= self.input.lemma.len() {
            if hypothesis.probability < floor || hypothesis.word.len() > self.input.lemma.len() + 40
            {
                return None;
            }
            self.find_options(&hypothesis, &mut options);
            options.sort_by(|a, b| b.1.total_cmp(&a.1));
            let take = |mut hypothesis: Hypothesis, &(edit, odds): &(Edit, f32)| {
                hypothesis.probability *= odds;
                self.input.advance(&mut hypothesis.state, edit);
                hypothesis.word.extend(edit.written());
                hypothesis
            };
            let (best, others) = options.split_first()?;
            let others =
                others.iter().take(3).filter(|other| other.1 * hypothesis.probability > floor);
            turnings.extend(others.map(|other| take(hypothesis.clone(), other)));
            hypothesis = take(hypothesis, best);
        }
        Some(hypothesis)
    }

    /// The edits worth trying next, with their probabilities.
    fn find_options(&mut self, hypothesis: &Hypothesis, options: &mut Vec<(Edit, f32)>) {
        let kinds = *self.odds(&hypothesis.state, 0);
        let next = self.input.lemma.get(hypothesis.state.position).copied();
        options.clear();
        options.push((Edit::Copy(next), kinds[0]));
        let deletable = next.filter(|unit| self.transducer.deletable.contains(unit));
        options.extend(deletable.map(|_| (Edit::Delete, kinds[1])));
        options.extend(hypothesis.word.last().map(|&unit| (Edit::Double(unit), kinds[2])));
        for choice in (1..4).filter(|choice| kinds[2 + choice] > 4.0 * SLIGHT) {
            let units = self.transducer.choices.units[choice]
                .iter()
                .zip(self.odds(&hypothesis.state, choice));
            options
                .extend(units.map(|(&unit, odds)| (Edit::Insert(unit), kinds[2 + choice] * odds)));
        }
        options
            .retain(|&(edit, odds)| odds > SLIGHT && !self.parts_a_mark(&hypothesis.state, edit));
    }

    /// Whether `edit` would keep a mark of the lemma without the letter that it is on.
    fn parts_a_mark(&self, state: &State, edit: Edit) -> bool {
        let is_mark =
            |at| self.input.lemma.get(at).is_some_and(|&unit| self.input.alphabet.is_mark(unit));
        match (self.transducer.direction, state.has_just_copied(), matches!(edit, Edit::Copy(_))) {
            (Direction::Forwards, false, true) => is_mark(state.position),
            (Direction::Backwards, true, false) => is_mark(state.position - 1),
            _ => false,
        }
    }

    fn odds(&mut self, state: &State, choice: usize) -> &Odds {
        let index = *self.known.entry((state.path, choice)).or_insert(self.odds.len());
        if index == self.odds.len() {
            let odds = self.judge_afresh(state, choice);
            self.odds.push(odds);
        }
        &self.odds[index]
    }

    fn judge_afresh(&mut self, state: &State, choice: usize) -> Odds {
        let Transducer { gate, choices, .. } = self.transducer;
        if choice == 0
            && let Some(chance) = gate.slight_chance(&self.input, state)
        {
            return std::array::from_fn(|kind| if kind == 0 { 1.0 - chance } else { chance / 2.5 });
        }
        if self.in_view.replace(state.path) != Some(state.path) {
            self.judge.look(&self.input, state);
        }
        choices.normalise(choice, self.judge.scores(choice))
    }
}
