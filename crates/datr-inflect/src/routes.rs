//! The routes that lead to a cell, built when first needed.

use std::hash::Hash;
use std::sync::{Arc, Mutex, PoisonError};

use datr_morph::{common_prefix, common_suffix, spread};
use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};

use crate::corpus::{Corpus, FormId};
use crate::numbers::mix_units;
use crate::route::{Link, Route};
use crate::tags::{Key, Tags};
use crate::target::Target;

#[derive(Debug, Default)]
pub(crate) struct Routes {
    from_lemma: Cache<Key, Route>,
    between: Cache<(Key, Key), Route>,
    by_difference: Cache<Key, Route>,
    targets: Cache<Key, Target>,
    remoteness: Cache<Key, FxHashMap<Key, f32>>,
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
    // A lexeme costs as much as its paradigm is large, so vast ones get a smaller sample.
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
