//! Placing new lexemes under the classes that need the fewest extra sentences.
//!
//! The theory's lexemes become the [`model`]s of a [`catalogue`]. A new lexeme has a [`goal`], which
//! some models [`fit`]; the best few are put right by [`repair`], and the [`choice`] is the shortest. At the end
//! lexemes [`share`] their extras in new classes.

mod alternations;
mod catalogue;
mod choice;
mod derivation;
mod fit;
mod goal;
mod model;
mod pattern;
mod repair;
mod repertoire;
mod roots;
mod share;
mod workbench;

use compact_str::CompactString;
use datr_induce::list_predicted;
use datr_morph::Inventory;
use indexmap::IndexMap;
use rayon::prelude::*;

use self::catalogue::Catalogue;
use self::goal::{Constraint, Expectations, Goal};
use self::model::Model;
use self::repair::Draft;
use self::repertoire::Repertoire;
use self::workbench::Workbench;
use crate::notation::path;
use crate::request::{Cell, Entry, Gaps, Request};
use crate::text::{NewNode, Outline};
use datr_lexicon::Lexicon;

/// How many lexemes are placed before they first serve as models for the next.
const FIRST_WAVE: usize = 4;

/// The new classes and lexemes.
#[derive(Default)]
pub(crate) struct Additions {
    pub(crate) nodes: IndexMap<CompactString, NewNode>,
    /// What each lexeme must answer, its gaps and predictions included.
    pub(crate) demands: Vec<Entry>,
    pub(crate) predicted: usize,
    pub(crate) unfilled: usize,
}

pub(crate) fn place_all(lexicon: &Lexicon, outline: &Outline, request: &Request) -> Additions {
    let bases = Vec::from_iter(request.newcomers.iter().map(|it| derivation::base(lexicon, it)));
    let bench = Workbench::new(lexicon, outline, request, &bases);
    let mut catalogue = Catalogue::new(&bench, lexicon, outline);
    let repertoire = Repertoire::new(lexicon, &catalogue);
    let mut goals = goals(lexicon, request, &catalogue);
    goals.iter_mut().zip(bases).for_each(|(goal, base)| goal.base = base);
    let forms = request.newcomers.iter().flat_map(Entry::values).flat_map(|(_, value)| value);
    let inventory = Inventory::of(&Vec::from_iter(forms.map(CompactString::as_str)));

    // Lexemes that follow one another's example come out alike, and can then share a class.
    let mut drafts = Vec::<Draft>::new();
    while drafts.len() < goals.len() {
        let wave = &goals[drafts.len()..goals.len().min(2 * drafts.len() + FIRST_WAVE)];
        let placed: Vec<_> = wave
            .par_iter()
            .map(|goal| choice::choose(&bench, &catalogue, (&repertoire, &inventory), goal))
            .collect();
        let novel = placed.par_iter().filter(|draft| draft.is_novel);
        let models = novel.map(|it| Model::of(&bench, &it.equations, &catalogue.conditions));
        catalogue.add(models.collect::<Vec<_>>());
        drafts.extend(placed);
    }

    let mut names = lexicon.names();
    request.newcomers.iter().for_each(|entry| _ = names.reserve(&entry.node));
    let classes = share::share(&mut drafts, request, &mut names).into_iter();
    let class = |(name, equations)| (name, NewNode { equations, comment: None, is_class: true });
    let mut additions = Additions { nodes: classes.map(class).collect(), ..Additions::default() };
    for ((entry, goal), draft) in request.newcomers.iter().zip(goals).zip(drafts) {
        additions.push(request, entry, goal, draft);
    }
    additions
}

fn goals(lexicon: &Lexicon, request: &Request, catalogue: &Catalogue) -> Vec<Goal> {
    let expectations = Expectations::new(lexicon, request, catalogue);
    let mut goals: Vec<Goal> =
        request.newcomers.par_iter().map(|it| expectations.goal(it)).collect();
    // The inflector takes a while to learn. Cells that stay empty are worth that only if the forms
    // given are too few to tell the class.
    let is_unsure = |goal: &Goal, entry: &Entry| {
        goal.usual.len() > if request.gaps == Gaps::Empty { entry.values().count() } else { 0 }
    };
    if goals.iter().zip(&request.newcomers).any(|(goal, entry)| is_unsure(goal, entry)) {
        let inflector = expectations.inflector(lexicon);
        let unsure = goals
            .par_iter_mut()
            .zip(&request.newcomers)
            .filter(|(goal, entry)| is_unsure(goal, entry));
        unsure.for_each(|(goal, entry)| expectations.guess(&inflector, entry, goal));
    }
    goals
}

impl Additions {
    fn push(&mut self, request: &Request, entry: &Entry, goal: Goal, draft: Draft) {
        self.unfilled += goal
            .usual
            .iter()
            .filter(|&&cell| goal.constraints[cell] == Constraint::Nothing)
            .count();
        let (mut facts, mut predicted) = (Vec::new(), Vec::new());
        for (cell, constraint) in Cell::below(goal.constraints.len()).zip(goal.constraints) {
            match constraint {
                Constraint::Value(value) => facts.push((cell, Some(value))),
                Constraint::Nothing => facts.push((cell, None)),
                Constraint::Something(_) | Constraint::NoFault
                    if draft.outcomes[cell].value().is_some() =>
                {
                    predicted.push(cell)
                }
                Constraint::Something(_) | Constraint::NoFault | Constraint::Anything => {}
            }
        }
        predicted.retain(|_| request.gaps == Gaps::Predicted);
        self.predicted += predicted.len();
        let comment =
            list_predicted(predicted.iter().map(|&cell| path(&request.cells.paths[cell])));
        let node = entry.node.clone();
        self.nodes
            .insert(node.clone(), NewNode { equations: draft.equations, comment, is_class: false });
        let lemma = entry.lemma.clone();
        self.demands.push(Entry { node, lemma, part_of_speech: None, facts, unknown: Vec::new() });
    }
}
