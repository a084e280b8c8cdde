//! Learning stem patterns, ordered sound rules and underlying forms from a sample of lexemes.

mod analyser;
mod descriptions;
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
mod search;

use std::sync::Arc;

use rayon::prelude::*;

pub use self::analyser::{Analyser, Analysis};
pub use self::lexemes::Lexeme;
use self::lexemes::{Word, telling_cells};
use self::model::{Class, Model};
use self::patterns::{Counts, Patterned};
use self::search::{Breadth, Search};
use crate::{Inventory, Phonology};

/// Rules are sought in this many cells, or in as many more as keep to [`FEW_FORMS`].
const LEAST_CELLS: usize = 12;

/// Up to this many forms, the search is wide and starts several times.
const FEW_FORMS: usize = 600;

/// Proposes phonologies for a sample of lexemes. Whether they pay is for the caller to judge.
#[derive(Clone)]
pub struct Learner {
    /// With any patterns, but no rules.
    phonology: Phonology,
    /// The words with all their forms.
    whole: Vec<Word>,
    /// The same in the cells that tell most.
    words: Vec<Word>,
    /// The exponents that each word's own forms suggest.
    own: Vec<Class>,
    counts: Counts,
}

/// A phonology with the classes and roots that go with it.
pub struct Proposal(Model);

impl Learner {
    /// A learner for `lexemes`, whose cells are numbered below `cells`.
    pub fn new(lexemes: &[Lexeme], cells: usize) -> Self {
        let forms = Vec::from_iter(lexemes.iter().flat_map(|it| &it.forms).map(|(_, form)| *form));
        let inventory = Arc::new(Inventory::of(&forms));
        let mut whole = Vec::from_iter(lexemes.iter().map(|it| Word::read(&inventory, it)));
        whole.retain(|word| !word.root.is_empty() && !word.forms.is_empty());
        let chosen = telling_cells(&whole, LEAST_CELLS.max(FEW_FORMS / whole.len().max(1)));
        let words = Vec::from_iter(whole.iter().map(|word| word.within(&chosen)));
        let phonology = Phonology { inventory, patterns: Arc::new([]), rules: Vec::new() };
        let own = |word: &Word| {
            let mut class = vec![None; cells];
            word.forms.iter().for_each(|form| class[form.cell] = Some(phonology.cut(&word.root, form)));
            class
        };
        Self { own: words.iter().map(own).collect(), phonology, whole, words, counts: Counts::default() }
    }

    /// The learner that also has stem patterns, if any recur.
    pub fn with_patterns(&self) -> Option<Self> {
        let Patterned { patterns, counts, words } = patterns::find_all(&self.phonology, &self.words, self.own.first()?.len())?;
        let mut learner = Self { counts, ..self.clone() };
        learner.phonology.patterns = patterns.into();
        for (index, (root, class)) in words.into_iter().enumerate() {
            (learner.words[index].root, learner.own[index]) = (root, class);
        }
        Some(learner)
    }

    /// The proposal that has no sound rules.
    pub fn without_rules(&self) -> Option<Proposal> {
        founding::models(&self.phonology, &self.words, self.own.clone(), 1).pop().map(Proposal)
    }

    /// The proposals by which the best rules were reached, each better than the one before.
    pub fn rules(&self) -> Vec<Proposal> {
        let forms: usize = self.words.iter().map(|word| word.forms.len()).sum();
        let (starts, breadth) = match forms <= FEW_FORMS {
            true => ((2 * FEW_FORMS / forms.max(1)).min(6), Breadth { readings: 3, changes: 8, trials: 48, finalists: 6 }),
            false => (1, Breadth { readings: 2, changes: 6, trials: 16, finalists: 2 }),
        };
        let search = Search { words: &self.words, breadth };
        let starts = founding::models(&self.phonology, &self.words, self.own.clone(), starts);
        let paths: Vec<_> = starts.into_par_iter().map(|start| search.run(start)).collect();
        let best = paths.into_iter().min_by_key(|path| path.last().map(|it| it.cost)).unwrap_or_default();
        if std::env::var("TRIAL").is_ok() && let Some(m) = best.last() {
            let (inventory, m) = (&self.phonology.inventory, &m.model);
            eprintln!("costs {:?}", best.iter().map(|it| (it.model.phonology.rules.len(), it.cost / 10)).collect::<Vec<_>>());
            for (i, c) in m.classes.iter().enumerate() {
                eprintln!("  class {} {}", m.entries.iter().filter(|e| e.class == i).count(), c.iter().flatten().map(|e| format!("{}-{}{}", inventory.write(&e.prefix), e.pattern.map_or(String::new(), |p| format!("{p}-")), inventory.write(&e.suffix))).collect::<Vec<_>>().join(" "));
            }
            m.phonology.rules().for_each(|r| eprintln!("  {}", r.notation(inventory)));
            let f = m.faults(&self.words);
            let bad: Vec<_> = (0..f.len()).filter(|&i| model::count(&f[i]) > 0).map(|i| inventory.write(&m.entries[i].root)).collect();
            eprintln!("  PLAIN {}/{} {}", f.len() - bad.len(), f.len(), bad[..bad.len().min(14)].join(" "));
        }
        best.into_iter().map(|it| it.model).filter(|it| !it.phonology.rules.is_empty()).map(Proposal).collect()
    }

    /// `proposal`, made ready for all cells and for any lexeme.
    pub fn analyser(&self, Proposal(model): &Proposal) -> Analyser {
        let mut model = model.clone();
        let mut counts = self.counts.clone();
        if !model.phonology.patterns.is_empty() {
            model.phonology.count_exponents(&model.entries, &self.whole, &mut counts, &mut model.classes);
        }
        model.fit_exponents(&self.whole);
        model.generalise(&self.words);
        let mut roots = rustc_hash::FxHashMap::<_, Vec<_>>::default();
        for (word, entry) in self.whole.iter().zip(model.entries) {
            roots.entry(word.root.clone()).or_default().push(entry.root);
        }
        Analyser { phonology: model.phonology, classes: model.classes, counts, roots }
    }
}

impl Proposal {
    /// Its patterns and rules.
    pub fn phonology(&self) -> &Phonology {
        &self.0.phonology
    }
}
