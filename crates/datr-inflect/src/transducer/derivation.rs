//! An example as the edits that make it.

use datr_morph::Unit;

use super::edits::{Direction, Edit};
use super::endings::CitationEndings;
use super::input::{Input, State};
use crate::corpus::{Corpus, FormId};

pub(super) struct Derivation<'a> {
    pub(super) input: Input<'a>,
    pub(super) edits: Vec<Edit>,
}

impl<'a> Derivation<'a> {
    /// A suppletive form, which keeps nothing of its lemma, has nothing to teach other words.
    pub(super) fn new(
        corpus: &'a Corpus,
        id: FormId,
        direction: Direction,
        endings: &CitationEndings,
    ) -> Option<Self> {
        let (paradigm, form) = (corpus.paradigm(id), corpus.form(id));
        let input = Input::new(paradigm, &form.tags, direction, endings, corpus, &corpus.alphabet);
        let edits = input.edits(&form.word);
        let keeps_a_unit = edits.iter().any(|edit| matches!(edit, Edit::Copy(Some(_))));
        keeps_a_unit.then_some(Self { input, edits })
    }

    /// Each edit, with the state that it is made in.
    pub(super) fn steps(&self) -> impl Iterator<Item = (State, Edit)> {
        self.edits.iter().scan(State::default(), |state, &edit| {
            let before = *state;
            self.input.advance(state, edit);
            Some((before, edit))
        })
    }

    /// The units of the lemma that the form lacks.
    pub(super) fn deleted(&self) -> impl Iterator<Item = Unit> {
        let reading = self.edits.iter().filter(|edit| matches!(edit, Edit::Copy(_) | Edit::Delete));
        reading
            .zip(&self.input.lemma)
            .filter(|(edit, _)| **edit == Edit::Delete)
            .map(|(_, &unit)| unit)
    }
}
