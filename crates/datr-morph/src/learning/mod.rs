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

use rustc_hash::FxHashSet;

pub use self::analyser::{Analyser, Analysis};
pub use self::lexemes::Lexeme;
use self::lexemes::{Word, telling_cells};
use self::founding::Group;
use self::model::Model;
use self::patterns::{Counts, Patterned};
use self::search::{Breadth, Measured, Search};
use crate::{Inventory, Phonology};

/// Rules are sought in as many cells of each word as keep to about this many forms.
const MOST_FORMS: usize = 1_500;
const LEAST_CELLS: usize = 12;
const MOST_CELLS: usize = 32;

/// Up to this many forms, the search is wide and starts several times.
const FEW_FORMS: usize = 600;

/// After steps over this many forms in all, one way alone is followed, and not for long.
const EFFORT: usize = 12_000;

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
        let count = (MOST_FORMS / whole.len().max(1)).clamp(LEAST_CELLS, MOST_CELLS);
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
        self.forms() <= FEW_FORMS
    }

    /// Whether `proposal` leaves nothing for a rule to explain.
    pub fn is_complete(&self, Proposal(model): &Proposal) -> bool {
        model.faults(&self.words).iter().all(|it| model::count(it) == 0)
    }

    fn forms(&self) -> usize {
        self.words.iter().map(|word| word.forms.len()).sum()
    }

    /// Ways to rules, each a series of proposals that are better than the one before.
    pub fn rules(&self) -> Vec<Vec<Proposal>> {
        let (forms, cells) = (self.forms().max(1), self.words.iter().map(|it| it.forms.len()).max().unwrap_or(0));
        let g = |n: &str, d: usize| std::env::var(n).map_or(d, |it| it.parse().unwrap());
        let is_wide = forms <= MOST_FORMS && self.words.len() <= 64 && self.words.len() * 2 >= cells;
        let support = if cells <= 6 { g("SUP", 1) } else { 2 + usize::from(!is_wide) };
        let (width, breadth) = match is_wide {
            true => ((g("W", 4) * FEW_FORMS / forms).clamp(1, g("MW", 8)), Breadth { readings: g("R", 4), changes: 12, trials: g("T", 48), finalists: g("F", 6), support, tires: false }),
            false => (1, Breadth { readings: 3, changes: 24, trials: 16, finalists: 2, support, tires: true }),
        };
        let with_one = if is_wide { founding::with_one_class(&self.phonology, &self.words, &self.groups, width) } else { Vec::new() };
        let several = Some(founding::with_classes(&self.phonology, &self.words, &self.groups));
        let several = Vec::from_iter(several.filter(|it| with_one.is_empty() || it.classes.len() > 1));
        let paths = [(with_one, width), (several, 1)].into_iter().flat_map(|(starts, width)| self.beam(starts, width, breadth));
        let proposals = |path: Vec<Measured>| path.into_iter().map(|it| it.model).filter(|it| !it.phonology.rules.is_empty()).map(Proposal).collect();
        paths.inspect(|it| self.trace(it)).map(proposals).collect()
    }

    /// The best way on from any of `starts`, with `width` ways followed at a time.
    fn beam(&self, starts: Vec<Model>, width: usize, breadth: Breadth) -> Option<Vec<Measured>> {
        let mut search = Search::new(&self.words, breadth);
        let mut open = Vec::from_iter(starts.into_iter().map(|start| vec![search.measure(start)]));
        let (mut best, mut seen) = (None::<Vec<Measured>>, FxHashSet::default());
        let cost = |path: &Vec<Measured>| path.last().map(|it| it.cost);
        let (mut effort, is_beam) = (0, width > 1);
        while !open.is_empty() {
            effort += open.len() * self.forms();
            let width = if effort > EFFORT { 1 } else { width };
            let mut longer = Vec::new();
            for path in open {
                let steps = path.last().filter(|_| path.len() <= MOST_STEPS).map(|it| search.step(it, breadth.tires || effort <= 3 * EFFORT / 2)).unwrap_or_default();
                longer.extend(steps.into_iter().take(width).map(|next| [&path[..], &[self.refounded(&search, next)]].concat()));
                best = best.into_iter().chain([path]).min_by_key(|it| if is_beam { cost(it) } else { Some(-(it.len() as i64)) });
            }
            longer.sort_by_key(cost);
            // Models that cost the same are nearly always the same but for an idle order.
            open = longer.into_iter().filter(|it| seen.insert(cost(it))).take(width).collect();
        }
        best
    }

    /// A rule may have made twins of classes that were too far apart.
    fn refounded(&self, search: &Search, old: Measured) -> Measured {
        let new = (old.model.classes.len() > 1).then(|| founding::with_classes(&old.model.phonology, &self.words, &self.groups));
        new.filter(|it| it.classes.len() < old.model.classes.len()).map_or(old, |it| search.measure(it))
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
        let _t = crate::timer::t("analyser");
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
