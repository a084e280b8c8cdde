//! The routes that lead to a cell, built when first needed.

use std::hash::Hash;
use std::sync::{Arc, Mutex, PoisonError};

use datr_morph::{common_prefix, common_suffix};
use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};

use crate::analogy::{Proportion, proportions};
use crate::corpus::{Corpus, FormId};
use crate::letters::Trigrams;
use crate::numbers::{mix_units, spread};
use crate::route::{Link, Route};
use crate::sounds::{self, DEPTH};
use crate::tags::{Key, Tags};

/// A cell with this many examples has no need of analogies with other cells.
const PLENTY: usize = 10;

#[derive(Debug, Default)]
pub(crate) struct Routes {
    from_lemma: Cache<Key, Route>,
    between: Cache<(Key, Key), Route>,
    by_difference: Cache<Key, Route>,
    targets: Cache<Key, Target>,
    remoteness: Cache<Key, FxHashMap<Key, f32>>,
}

/// What is worth knowing about a cell whose forms are asked for.
#[derive(Debug)]
pub(crate) struct Target {
    /// From the lemma to other cells that may well have the same forms.
    pub(crate) nearby: Arc<Route>,
    /// How alike each of those cells is, from 0 to [`DEPTH`].
    pub(crate) likeness: FxHashMap<Key, usize>,
    pub(crate) proportions: Vec<Proportion>,
    /// The suffix and the prefix of some of the cell's forms.
    pub(crate) edges: Vec<[u64; 2]>,
    pub(crate) trigrams: Trigrams,
    /// How much longer than its lemma a form is, on average.
    pub(crate) growth: f32,
    /// In how many tags it differs from the nearest other cell.
    pub(crate) isolation: usize,
}

impl Routes {
    pub(crate) fn lemma_to(&self, corpus: &Corpus, cell: Key) -> Arc<Route> {
        self.from_lemma.get(cell, corpus.forms_in(cell).len(), || {
            Route::new(corpus.forms_in(cell).iter().map(|&to| Link { from: None, to }), corpus)
        })
    }

    /// From one cell to another, in the lexemes that have both.
    pub(crate) fn between(&self, corpus: &Corpus, from: Key, to: Key) -> Arc<Route> {
        const LIMIT: usize = 4000;
        self.between.get((from, to), corpus.forms_in(to).len().min(LIMIT), || {
            let links = links(corpus.forms_in(from), corpus.forms_in(to));
            Route::new(spread(&links, LIMIT).copied(), corpus)
        })
    }

    /// Between any two cells whose tags differ as those of `from` and `to` do.
    pub(crate) fn like(&self, corpus: &Corpus, from: Key, to: Key) -> Arc<Route> {
        const LIMIT: usize = 64;
        let difference = to.wrapping_sub(from);
        self.by_difference.get(difference, LIMIT, || {
            let cells = corpus.cells.iter().filter_map(|(key, cell)| {
                Some((&cell.forms, &corpus.cells.get(&key.wrapping_add(difference))?.forms))
            });
            let cells: Vec<_> = cells.collect();
            let links: Vec<Link> =
                spread(&cells, LIMIT).flat_map(|(from, to)| links(from, to)).collect();
            Route::new(spread(&links, LIMIT).copied(), corpus)
        })
    }

    pub(crate) fn target(&self, corpus: &Corpus, tags: &Tags) -> Arc<Target> {
        self.targets.get(tags.key, 100, || Target::new(corpus, tags))
    }

    /// For the cells that some lexeme has along with `cell`, how poor a guide to it each is.
    pub(crate) fn remoteness(&self, corpus: &Corpus, cell: Key) -> Arc<FxHashMap<Key, f32>> {
        self.remoteness.get(cell, corpus.cells.len() / 4, || remoteness(corpus, cell))
    }
}

impl Target {
    fn new(corpus: &Corpus, tags: &Tags) -> Self {
        let own = corpus.forms_in(tags.key);
        let sample: Vec<FormId> = spread(own, 64).copied().collect();
        let words = || sample.iter().map(|&id| &corpus.form(id).word[..]);
        let growth =
            |&id| corpus.form(id).word.len() as f32 - corpus.paradigm(id).lemma.len() as f32;

        let mut cells: Vec<_> =
            corpus.cells.values().filter(|cell| !cell.forms.is_empty()).collect();
        cells.retain(|cell| cell.tags.key != tags.key);
        cells.sort_by_cached_key(|cell| (cell.tags.distance(tags), usize::MAX - cell.forms.len()));
        cells.truncate(150);
        let proportions = match own.len() < PLENTY {
            true => {
                proportions(tags, &cells.iter().map(|cell| &*cell.tags).collect::<Vec<_>>(), 24)
            }
            false => Vec::new(),
        };

        // A cell is like this one if it has nearly the same tags, or makes the same changes.
        let classes: FxHashSet<u64> = sample.iter().map(|&id| corpus.form(id).class).collect();
        let mut rated: Vec<_> = (cells.iter().take(60))
            .map(|cell| {
                let by_tags = 0.75 / (1.0 + cell.tags.distance(tags) as f32 / 2.0);
                let forms = spread(&cell.forms, 24);
                let shared = forms.filter(|&&id| classes.contains(&corpus.form(id).class)).count();
                let compared = cell.forms.len().min(24) as f32;
                let trust = sample.len().min(cell.forms.len()) as f32;
                let likeness = (by_tags + trust * shared as f32 / compared) / (1.0 + trust);
                (likeness, cell)
            })
            .collect();
        rated.sort_by(|a, b| b.0.total_cmp(&a.0));
        rated.truncate(12);
        let links = rated.iter().flat_map(|(_, cell)| spread(&cell.forms, 24));
        let level = |likeness: f32| ((likeness * 12.0) as usize).min(DEPTH);
        Self {
            nearby: Arc::new(Route::new(links.take(72).map(|&to| Link { from: None, to }), corpus)),
            likeness: rated.iter().map(|&(rating, cell)| (cell.tags.key, level(rating))).collect(),
            proportions,
            isolation: cells.first().map_or(0, |cell| cell.tags.distance(tags)),
            edges: words().map(|word| [sounds::suffix(word), sounds::prefix(word)]).collect(),
            trigrams: Trigrams::of(words()),
            growth: sample.iter().map(growth).sum::<f32>() / sample.len().max(1) as f32,
        }
    }
}

/// Pairs each form in `to` with the first that its lexeme has in `from`.
fn links(mut from: &[FormId], to: &[FormId]) -> Vec<Link> {
    let link = |&to: &FormId| {
        from = &from[from.iter().take_while(|id| id.paradigm < to.paradigm).count()..];
        let source = from.first().filter(|id| id.paradigm == to.paradigm)?;
        Some(Link { from: Some(source.form), to })
    };
    to.iter().filter_map(link).collect()
}

/// A good guide differs from the cell in few ways, and by few letters.
fn remoteness(corpus: &Corpus, cell: Key) -> FxHashMap<Key, f32> {
    // Each lexeme compared costs as much as its paradigm is large, so vast ones get a smaller sample.
    let forms: usize = corpus.cells.values().map(|cell| cell.forms.len()).sum();
    let size = (forms / corpus.paradigms.len().max(1)).max(1);
    let sample = (40 * 400 * 400 / size / size).clamp(6, 40).min(corpus.forms_in(cell).len());
    let mut changes = FxHashSet::with_capacity_and_hasher(size * sample, FxBuildHasher);
    let mut sums = FxHashMap::<Key, [f32; 2]>::default();
    for &id in spread(corpus.forms_in(cell), sample) {
        let target = &corpus.form(id).word;
        for form in &corpus.paradigm(id).forms {
            let front = common_prefix(&form.word, target);
            let (from, to) = (&form.word[front..], &target[front..]);
            let back = common_suffix(from, to);
            let (from, to) = (&from[..from.len() - back], &to[..to.len() - back]);
            let is_new = changes.insert(mix_units(mix_units(form.key, from), to));
            let [cost, count] = sums.entry(form.key).or_default();
            *cost += f32::from(is_new) + 0.02 * (from.len() + to.len()) as f32;
            *count += 1.0;
        }
    }
    sums.into_iter().map(|(key, [cost, count])| (key, cost / count)).collect()
}

/// Values that are costly to make. It forgets them all when they hold too many examples.
#[derive(Debug)]
struct Cache<K, V>(Mutex<(FxHashMap<K, Arc<V>>, usize)>);

impl<K, V> Default for Cache<K, V> {
    fn default() -> Self {
        Self(Mutex::default())
    }
}

impl<K: Hash + Eq, V> Cache<K, V> {
    const CAPACITY: usize = 3_000_000;

    fn get(&self, key: K, size: usize, make: impl FnOnce() -> V) -> Arc<V> {
        let lock = || self.0.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(value) = lock().0.get(&key) {
            return value.clone();
        }
        let value = Arc::new(make());
        let (values, held) = &mut *lock();
        if *held > Self::CAPACITY {
            (*values, *held) = Default::default();
        }
        *held += size;
        values.entry(key).or_insert(value).clone()
    }
}
