//! Learning stem patterns, ordered sound rules and underlying forms from a sample of lexemes.

mod analyser;
mod contexts;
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
mod repair;
mod search;

use std::sync::Arc;

use rayon::prelude::*;

pub use self::analyser::{Analyser, Analysis};
pub use self::lexemes::Lexeme;
use self::lexemes::{Word, telling_cells};
use self::founding::Group;
use self::model::Model;
use self::patterns::{Counts, Patterned};
use self::search::{Breadth, Measured, Search};
use crate::{Inventory, Phonology};

/// Rules are sought in this many cells, or in as many more as keep to [`FEW_FORMS`].
const LEAST_CELLS: usize = 14;

/// Up to this many forms, the search is wide and starts several times.
const FEW_FORMS: usize = 600;

const MOST_STEPS: usize = 24;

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

impl Learner {
    /// A learner for `lexemes`, whose cells are numbered below `cells`.
    pub fn new(lexemes: &[Lexeme], cells: usize) -> Self {
        let forms = Vec::from_iter(lexemes.iter().flat_map(|it| &it.forms).map(|(_, form)| *form));
        let inventory = Arc::new(Inventory::of(&forms));
        let mut whole = Vec::from_iter(lexemes.iter().map(|it| Word::read(&inventory, it)));
        whole.retain(|word| !word.root.is_empty() && !word.forms.is_empty());
        let count = LEAST_CELLS.max(FEW_FORMS / whole.len().max(1));
        let chosen = telling_cells(&whole, count * 3 / 4);
        let words = Vec::from_iter(whole.iter().map(|word| word.within(&chosen, count, word.root.iter().map(|it| it.index()).sum())));
        let phonology = Phonology { inventory, patterns: Arc::new([]), rules: Vec::new() };
        let own = |word: &Word| {
            let mut class = vec![None; cells];
            word.forms.iter().for_each(|form| class[form.cell] = Some(phonology.cut(&word.root, form)));
            class
        };
        Self { groups: founding::groups(&Vec::from_iter(whole.iter().map(own))).into(), cells, phonology, whole, words, counts: Counts::default() }
    }

    /// The learner that also has stem patterns, if any recur.
    pub fn with_patterns(&self) -> Option<Self> {
        let Patterned { patterns, counts, words } = patterns::find_all(&self.phonology, [&self.words, &self.whole], self.cells)?;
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

    /// Whether the sample is so small that it is searched widely, and quickly judged.
    pub fn is_small(&self) -> bool {
        self.words.iter().map(|word| word.forms.len()).sum::<usize>() <= FEW_FORMS
    }

    /// Ways to rules, each a series of proposals that are better than the one before.
    pub fn rules(&self) -> Vec<Vec<Proposal>> {
        let forms: usize = self.words.iter().map(|word| word.forms.len()).sum();
        let (starts, breadth) = match forms <= FEW_FORMS {
            true => ((2 * FEW_FORMS / forms.max(1)).min(6), Breadth { readings: 3, changes: 12, trials: 48, finalists: 6, tires: false }),
            false => (0, Breadth { readings: 2, changes: 24, trials: 16, finalists: 2, tires: true }),
        };
        let mut starts = if starts > 0 { founding::with_one_class(&self.phonology, &self.words, &self.groups, starts) } else { Vec::new() };
        let with_classes = founding::with_classes(&self.phonology, &self.words, &self.groups);
        let several = (starts.is_empty() || with_classes.classes.len() > 1).then(|| self.path(with_classes, breadth));
        let paths: Vec<_> = starts.par_drain(..).map(|start| self.path(start, breadth)).collect();
        let best = paths.into_iter().min_by_key(|path| path.last().map(|it| it.cost));
        let proposals = |path: Vec<Measured>| path.into_iter().map(|it| it.model).filter(|it| !it.phonology.rules.is_empty()).map(Proposal).collect();
        best.into_iter().chain(several).inspect(|it| self.trace(it)).map(proposals).collect()
    }

    fn path(&self, start: Model, breadth: Breadth) -> Vec<Measured> {
        let mut search = Search::new(&self.words, breadth);
        let mut path = vec![search.measure(start)];
        while let Some(mut next) = path.last().filter(|_| path.len() <= MOST_STEPS).and_then(|it| search.step(it)) {
            // A rule may have made twins of classes that were too far apart.
            if next.model.classes.len() > 1 {
                let model = founding::with_classes(&next.model.phonology, &self.words, &self.groups);
                if model.classes.len() < next.model.classes.len() {
                    next = search.measure(model);
                }
            }
            path.push(next);
        }
        path
    }

    fn trace(&self, best: &[Measured]) {
        if std::env::var("TRIAL").is_ok() && let Some(m) = best.last() {
            let (inventory, m) = (&self.phonology.inventory, &m.model);
            eprintln!("costs {:?}", best.iter().map(|it| (it.model.phonology.rules.len(), it.cost / 10)).collect::<Vec<_>>());
            for (i, c) in m.classes.iter().enumerate() {
                eprintln!("  class {} {}", m.entries.iter().filter(|e| e.class == i).count(), c.iter().flatten().take(14).map(|e| format!("{}-{}{}", inventory.write(&e.prefix), e.pattern.map_or(String::new(), |p| format!("{p}-")), inventory.write(&e.suffix))).collect::<Vec<_>>().join(" "));
            }
            m.phonology.rules().for_each(|r| eprintln!("  {}", r.notation(inventory)));
            let f = m.faults(&self.words);
            let bad: Vec<_> = (0..f.len()).filter(|&i| model::count(&f[i]) > 0).map(|i| inventory.write(&m.entries[i].root)).collect();
            eprintln!("  PLAIN {}/{} {}", f.len() - bad.len(), f.len(), bad[..bad.len().min(14)].join(" "));
        }
    }

    /// `proposal`, made ready for all cells and for any lexeme.
    pub fn analyser(&self, Proposal(model): &Proposal) -> Analyser {
        let mut model = model.clone();
        model.fit_exponents(&self.whole);
        model.generalise(&self.words);
        Analyser::new(model, &self.whole, self.counts.clone())
    }
}

impl Proposal {
    /// Its patterns and rules.
    pub fn phonology(&self) -> &Phonology {
        &self.0.phonology
    }
}
