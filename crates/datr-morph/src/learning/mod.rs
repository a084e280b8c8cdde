//! Learning stem patterns, ordered sound rules and underlying forms from a sample of lexemes.

mod analyser;
mod contexts;
mod descriptions;
mod doubt;
mod evidence;
mod faults;
mod fitting;
mod founding;
mod generalise;
mod growth;
mod lexemes;
mod model;
mod patterns;
mod readings;
mod repair;
mod search;
mod strategies;
mod tidying;

use std::sync::Arc;

pub use self::analyser::{Analyser, Analysis};
use self::founding::Group;
pub use self::lexemes::Lexeme;
use self::lexemes::{Word, telling_cells};
use self::model::Model;
use self::patterns::{Counts, Patterned};
use self::search::Measured;
pub use self::strategies::FEW_WORDS;
use self::strategies::Sample;
use crate::cost::Cost;
use crate::{Inventory, Phonology};

/// Rules are sought in as many cells of each word as keep to about this many forms.
const MOST_FORMS: usize = 1_500;
const LEAST_CELLS: usize = 12;
const MOST_CELLS: usize = 32;

/// Proposes phonologies for a sample of lexemes. Whether they pay is for the caller to judge.
#[derive(Clone)]
pub struct Learner {
    /// With any patterns, but no rules.
    phonology: Phonology,
    /// The words with all their forms.
    whole: Vec<Word>,
    /// The same in the cells that tell most.
    words: Vec<Word>,
    groups: Arc<[Group]>,
    cells: usize,
    counts: Counts,
}

/// A phonology with the classes and roots that go with it.
pub struct Proposal(Model);

impl Analyser {
    /// The classes and roots that `lexemes` have under the sound rules of `other` words, which stay
    /// as they are. Cells are numbered below `cells`.
    pub fn with_rules_of(other: &Phonology, lexemes: &[Lexeme], cells: usize) -> Self {
        let Learner { phonology, whole, words, groups, counts, .. } =
            Learner::with_inventory(other.inventory.clone(), lexemes, cells);
        let phonology = Phonology { rules: other.rules.clone(), ..phonology };
        let mut model = founding::with_classes(&phonology, &words, &groups);
        model.fit_exponents(&whole);
        Self::new(model, &whole, counts)
    }
}

impl Learner {
    /// A learner for `lexemes`, whose cells are numbered below `cells`.
    pub fn new(lexemes: &[Lexeme], cells: usize) -> Self {
        let forms = Vec::from_iter(lexemes.iter().flat_map(|it| &it.forms).map(|(_, form)| *form));
        Self::with_inventory(Arc::new(Inventory::of(&forms)), lexemes, cells)
    }

    fn with_inventory(inventory: Arc<Inventory>, lexemes: &[Lexeme], cells: usize) -> Self {
        let mut whole = Vec::from_iter(lexemes.iter().map(|it| Word::read(&inventory, it)));
        whole.retain(|word| !word.root.is_empty() && !word.forms.is_empty());
        let count = (MOST_FORMS / whole.len().max(1)).clamp(LEAST_CELLS, MOST_CELLS);
        let chosen = telling_cells(&whole, count * 3 / 4);
        let words =
            Vec::from_iter(whole.iter().map(|word| {
                word.within(&chosen, count, word.root.iter().map(|it| it.index()).sum())
            }));
        let phonology = Phonology { inventory, patterns: Arc::new([]), rules: Vec::new() };
        let own = |word: &Word| {
            let mut class = vec![None; cells];
            word.forms
                .iter()
                .for_each(|form| class[form.cell] = Some(phonology.cut(&word.root, form)));
            class
        };
        Self {
            groups: founding::groups(&Vec::from_iter(whole.iter().map(own))).into(),
            cells,
            phonology,
            whole,
            words,
            counts: Counts::default(),
        }
    }

    /// The learner that also has stem patterns, if any recur.
    pub fn with_patterns(&self) -> Option<Self> {
        let Patterned { patterns, counts, words } =
            patterns::find_all(&self.phonology, [&self.words, &self.whole], self.cells)?;
        let mut learner = Self { counts, ..self.clone() };
        learner.phonology.patterns = patterns.into();
        let (roots, own): (Vec<_>, Vec<_>) = words.into_iter().unzip();
        learner.words.iter_mut().zip(roots).for_each(|(word, root)| word.root = root);
        learner.groups = founding::groups(&own).into();
        Some(learner)
    }

    /// The proposal that has no sound rules.
    pub fn without_rules(&self) -> Proposal {
        Proposal(founding::with_classes(&self.phonology, &self.words, &self.groups))
    }

    /// Whether no rule is needed, as one class or a few give every form.
    pub fn is_complete(&self) -> bool {
        self.without_rules().0.faults(&self.words).iter().all(|it| model::count(it) == 0)
    }

    /// Ever better rules, each with the description length below `limit` that `judge` gives it.
    /// The judge hears rivals together, and gives a length for each. Among many words, the search ends
    /// at once unless the caller `confirms` its first rule.
    pub fn rules(
        &self,
        judge: impl Fn(&[Proposal]) -> Vec<Cost>,
        limit: Cost,
        confirms: impl Fn(&Proposal) -> bool,
    ) -> Vec<(Cost, Proposal)> {
        let sample =
            Sample { phonology: &self.phonology, words: &self.words, groups: &self.groups };
        let judge = |rivals: &[Measured]| {
            judge(&Vec::from_iter(rivals.iter().map(|it| Proposal(it.model.clone()))))
        };
        sample
            .search(judge, limit, |model| confirms(&Proposal(model.clone())))
            .into_iter()
            .map(|(cost, model)| (cost, Proposal(model)))
            .collect()
    }

    /// `proposal`, made ready for all cells and for any lexeme.
    pub fn analyser(&self, Proposal(model): &Proposal) -> Analyser {
        let mut model = model.clone();
        model.fit_exponents(&self.whole);
        model.generalise(&self.whole);
        Analyser::new(model, &self.whole, self.counts.clone())
    }
}
