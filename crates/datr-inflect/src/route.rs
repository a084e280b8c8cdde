//! A set of examples that all go the same way, such as from the lemma to one cell, and their vote
//! on what a new word should become.

use datr_morph::{Rule, Unit, spread};
use indexmap::IndexSet;
use rustc_hash::{FxBuildHasher, FxHashMap};
use smallvec::SmallVec;

use crate::corpus::{Corpus, FormId};
use crate::pool::{Candidate, Pool};
use crate::sounds::{Contexts, DEPTH, depth};

/// A route with more examples than this consults only the nearest.
const CONSULTED: usize = 200;

/// The number of ways in which examples are ranked by their likeness to a word.
pub(crate) const VIEWS: usize = 8;
/// The number of orders in which examples are sorted.
pub(crate) const ORDERS: usize = 4;

/// The views that go by the end of the word, and by its start.
pub(crate) const SUFFIX: usize = 0;
pub(crate) const PREFIX: usize = 2;
/// The view that takes everything into account.
pub(crate) const BLEND: usize = 7;
/// For each view, how many examples a context needs to count for as much as all shorter ones.
const CAUTION: [f32; VIEWS] = [1.0, 6.0, 2.0, 2.0, 2.0, 3.0, 1.5, 2.5];
/// One more than the greatest likeness in any view.
const LEVELS: usize = 3 * DEPTH;

/// Two forms of one lexeme.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Link {
    /// The position of the source in its paradigm, if it is not the lemma.
    pub(crate) from: Option<u32>,
    pub(crate) to: FormId,
}

#[derive(Debug)]
pub(crate) struct Example {
    pub(crate) link: Link,
    contexts: Contexts,
    pub(crate) rules: SmallVec<[u32; 4]>,
}

#[derive(Debug, Default)]
pub(crate) struct Route {
    pub(crate) rules: Vec<Rule>,
    pub(crate) examples: Vec<Example>,
    /// The examples sorted by suffix, by prefix, by vowels and by sounds.
    orders: [Vec<(u64, u32)>; ORDERS],
    /// For each order, how often an example shares a rule with the next.
    pub(crate) regularity: [f32; ORDERS],
}

/// What the examples of a route say for one candidate.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Support {
    /// Its probability in each view.
    pub(crate) shares: [f32; VIEWS],
    pub(crate) examples: usize,
    /// The longest suffix that the word shares with one of them.
    pub(crate) depth: usize,
}

/// An example whose rule matches the word.
pub(crate) struct Neighbour {
    pub(crate) example: u32,
    pub(crate) likeness: [u8; VIEWS],
    pub(crate) candidates: SmallVec<[Candidate; 4]>,
}

impl Link {
    pub(crate) fn source(self, corpus: &Corpus) -> &[Unit] {
        let paradigm = corpus.paradigm(self.to);
        self.from.map_or(&paradigm.lemma, |from| &paradigm.forms[from as usize].word)
    }

    /// Both ends, as the examples write them.
    pub(crate) fn written(self, corpus: &Corpus) -> (&str, &str) {
        let paradigm = corpus.paradigm(self.to);
        let source = self.from.map(|from| &paradigm.forms[from as usize].written);
        (source.unwrap_or(&paradigm.written_lemma), &corpus.form(self.to).written)
    }
}

impl Route {
    pub(crate) fn new(links: impl IntoIterator<Item = Link>, corpus: &Corpus) -> Self {
        let mut rules = IndexSet::<Rule, FxBuildHasher>::default();
        let example = |link: Link| {
            let source = link.source(corpus);
            let own = Rule::explaining(source, &corpus.form(link.to).word, &corpus.alphabet);
            Example {
                link,
                contexts: corpus.vowels.contexts(source, &corpus.alphabet),
                rules: own.into_iter().map(|rule| rules.insert_full(rule).0 as u32).collect(),
            }
        };
        let examples: Vec<Example> = links.into_iter().map(example).collect();
        let mut orders = std::array::from_fn(|order| {
            let keys = examples.iter().map(|example| sort_keys(example.contexts)[order]);
            let mut sorted: Vec<(u64, u32)> = keys.zip(0..).collect();
            sorted.sort_unstable();
            sorted
        });
        let regularity = orders.each_ref().map(|sorted| {
            let rules = |entry: (u64, u32)| &examples[entry.1 as usize].rules;
            let agree =
                |pair: &&[_]| rules(pair[0]).iter().any(|rule| rules(pair[1]).contains(rule));
            (sorted.windows(2).filter(agree).count() as f32 + 0.5) / (sorted.len() as f32 + 1.0)
        });
        if examples.len() <= CONSULTED {
            orders = Default::default();
        }
        Self { rules: rules.into_iter().collect(), examples, orders, regularity }
    }

    /// Applies the rules of the examples nearest to `word`. `kinship` rates an example from 0 to
    /// [`DEPTH`] on what its spelling does not show.
    pub(crate) fn neighbours(
        &self,
        word: &[Unit],
        corpus: &Corpus,
        pool: &mut Pool,
        mut kinship: impl FnMut(Link) -> usize,
    ) -> Vec<Neighbour> {
        let contexts = corpus.vowels.contexts(word, pool.alphabet);
        let consulted = self.nearest(contexts);
        let mut results = FxHashMap::default();
        results.reserve(self.rules.len().min(CONSULTED));
        let mut neighbours = Vec::with_capacity(consulted.len());
        for index in consulted {
            let example = &self.examples[index as usize];
            let mut candidates = SmallVec::new();
            for &rule in &example.rules {
                let apply = || pool.apply(&self.rules[rule as usize], word);
                let result = *results.entry(rule).or_insert_with(apply);
                candidates.extend(result.filter(|result| !candidates.contains(result)));
            }
            if !candidates.is_empty() {
                let likeness = likeness(contexts, example.contexts, kinship(example.link));
                neighbours.push(Neighbour { example: index, likeness, candidates });
            }
        }
        neighbours
    }

    /// Whether `example` can be read as a reduplication.
    pub(crate) fn reduplicates(&self, example: u32) -> bool {
        self.examples[example as usize]
            .rules
            .iter()
            .any(|&it| self.rules[it as usize].reduplicates())
    }

    fn nearest(&self, contexts: Contexts) -> Vec<u32> {
        if self.examples.len() <= CONSULTED {
            return (0..self.examples.len() as u32).collect();
        }
        let mut nearest: Vec<u32> = spread(&self.orders[0], 40).map(|entry| entry.1).collect();
        for ((order, key), width) in
            self.orders.iter().zip(sort_keys(contexts)).zip([100, 30, 30, 10])
        {
            let middle = order.partition_point(|entry| entry.0 < key);
            let start = middle.saturating_sub(width / 2).min(order.len() - width);
            nearest.extend(order[start..start + width].iter().map(|entry| entry.1));
        }
        nearest.sort_unstable();
        nearest.dedup();
        nearest
    }
}

/// Counts the votes in ever longer contexts, each backing off to the next shorter.
pub(crate) fn tally(neighbours: &[Neighbour]) -> FxHashMap<Candidate, Support> {
    let mut weights = [[0.0f32; LEVELS]; VIEWS];
    for neighbour in neighbours {
        for (counts, &level) in weights.iter_mut().zip(&neighbour.likeness) {
            counts[usize::from(level)] += 1.0;
        }
    }
    weights.iter_mut().zip(CAUTION).for_each(|(levels, caution)| back_off(levels, caution));
    let mut supports = FxHashMap::<Candidate, Support>::default();
    for neighbour in neighbours {
        for &candidate in &neighbour.candidates {
            let support = supports.entry(candidate).or_default();
            for view in 0..VIEWS {
                support.shares[view] += weights[view][usize::from(neighbour.likeness[view])];
            }
            support.examples += 1;
            support.depth = support.depth.max(neighbour.likeness[SUFFIX].into());
        }
    }
    supports
}

/// Turns the number of examples at each level of likeness into the weight of one of them.
/// `caution` is how many examples a context needs to count for as much as all shorter ones.
pub(crate) fn back_off(levels: &mut [f32], caution: f32) {
    let used = levels.iter().rposition(|&count| count > 0.0).map_or(0, |last| last + 1);
    let (mut within, mut unspent) = (0.0, 1.0);
    for level in levels[..used].iter_mut().rev() {
        within += *level;
        *level = unspent / (within + caution);
        unspent = *level * caution;
    }
    // An example counts in its own context and in every shorter one.
    (1..used).for_each(|level| levels[level] += levels[level - 1]);
}

fn sort_keys(contexts: Contexts) -> [u64; ORDERS] {
    [contexts.suffix, contexts.prefix, contexts.vowels, contexts.sounds]
}

fn likeness(a: Contexts, b: Contexts, kinship: usize) -> [u8; VIEWS] {
    let (suffix, prefix) = (depth(a.suffix, b.suffix), depth(a.prefix, b.prefix));
    let (vowels, shape) = (depth(a.vowels, b.vowels), depth(a.shape, b.shape));
    let sounds = depth(a.sounds, b.sounds);
    let blend = suffix + kinship + vowels.min(2) + prefix.min(2) + shape.min(4) / 2;
    [suffix, suffix, prefix, vowels, sounds, shape, kinship, blend].map(|level| level as u8)
}
