//! What is worth knowing about a cell whose forms are asked for, whatever the lexeme.

use std::sync::{Arc, OnceLock};

use datr_morph::spread;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::analogy::{Proportion, proportions};
use crate::corpus::{Cell, Corpus, FormId};
use crate::letters::Trigrams;
use crate::numbers::largest;
use crate::route::{Link, Route};
use crate::sounds::{self, DEPTH};
use crate::tags::{Key, Tags};

/// A cell with this many examples has little need of other cells.
const PLENTY: usize = 10;

/// How many of the nearest cells are considered.
const NEAR: usize = 150;

#[derive(Debug)]
pub(crate) struct Target {
    /// From the lemma to other cells that may well have the same forms.
    pub(crate) nearby: Arc<Route>,
    /// How alike each of those cells is, from 0 to [`DEPTH`].
    pub(crate) likeness: FxHashMap<Key, usize>,
    pub(crate) proportions: Vec<Proportion>,
    /// Pairs of cells whose affixes may make up this one's, the inner first.
    pub(crate) stackings: Vec<[Key; 2]>,
    /// The suffix and the prefix of some of the cell's forms.
    pub(crate) edges: Vec<[u64; 2]>,
    pub(crate) trigrams: Trigrams,
    /// How much longer than its lemma a form is, on average, or is expected to be.
    pub(crate) growth: f32,
    /// In how many properties it differs from the nearest other cell.
    pub(crate) isolation: usize,
    /// How many of its properties no example has.
    pub(crate) unseen_properties: usize,
    /// The greatest share of lemmas among the forms of another cell of its part of speech.
    pub(crate) lemma_elsewhere: f32,
    syncretic: OnceLock<Vec<(Key, f32)>>,
}

impl Target {
    pub(crate) fn new(corpus: &Corpus, tags: &Tags) -> Self {
        let own = corpus.forms_in(tags.key);
        let sample: Vec<FormId> = spread(own, 64).copied().collect();
        let words = || sample.iter().map(|&id| &corpus.form(id).word[..]);
        let cells = corpus.cells_near(tags, NEAR);
        let sources = if own.len() < PLENTY { &cells[..] } else { &[] };
        let source_tags: Vec<&Tags> = sources.iter().map(|cell| &*cell.tags).collect();
        let proportions = proportions(tags, &source_tags, 24);
        let alike = alike(corpus, tags, &sample, &cells);
        let links = alike.iter().flat_map(|(_, cell)| spread(&cell.forms, 24));
        let level = |likeness: f32| ((likeness * 12.0) as usize).min(DEPTH);
        let is_seen = |hash| corpus.cells.values().any(|it| it.tags.hashes().any(|it| it == hash));
        let others = cells.iter().filter(|it| it.tags.shares_part_of_speech(tags));
        Self {
            nearby: Arc::new(Route::new(links.take(72).map(|&to| Link { from: None, to }), corpus)),
            likeness: alike.iter().map(|&(rating, cell)| (cell.tags.key, level(rating))).collect(),
            stackings: stackings(corpus, tags, sources),
            growth: expected_growth(corpus, own, &proportions, &cells),
            proportions,
            isolation: cells.first().map_or(0, |cell| cell.tags.distance(tags)),
            unseen_properties: tags.hashes().filter(|&hash| !is_seen(hash)).count(),
            lemma_elsewhere: largest(
                others.map(|it| share_of_lemmas(corpus, &it.forms)).chain([0.0]),
            ),
            edges: words().map(|word| [sounds::suffix(word), sounds::prefix(word)]).collect(),
            trigrams: Trigrams::of(words()),
            syncretic: OnceLock::new(),
        }
    }

    /// The cells likeliest to have the same form as this one, which is `tags`, with their `odds`.
    /// A rare cell also gets the very nearest, however unlikely, as their forms are then blocked.
    pub(crate) fn syncretic(
        &self,
        corpus: &Corpus,
        tags: &Tags,
        odds: impl Fn(&Tags) -> f32,
    ) -> &[(Key, f32)] {
        self.syncretic.get_or_init(|| {
            let rate = |it: &&Cell| (it.tags.key, odds(&it.tags));
            let by_tags: Vec<_> = corpus.cells_near(tags, NEAR).iter().map(rate).collect();
            let mut cells = by_tags.clone();
            cells.sort_by(|a, b| b.1.total_cmp(&a.1));
            if self.edges.len() >= PLENTY {
                cells.retain(|cell| cell.1 > 0.3);
                cells.truncate(3);
            } else {
                cells.truncate(10);
                let nearest: Vec<_> =
                    by_tags.iter().take(10).filter(|it| !cells.contains(it)).collect();
                cells.extend(nearest);
            }
            cells
        })
    }
}

/// Those of `cells` that are most like `tags`, in their tags or in making the changes of `sample`.
fn alike<'a>(
    corpus: &Corpus,
    tags: &Tags,
    sample: &[FormId],
    cells: &[&'a Cell],
) -> Vec<(f32, &'a Cell)> {
    let classes: FxHashSet<u64> = sample.iter().map(|&id| corpus.form(id).class).collect();
    let rate = |&cell: &&'a Cell| {
        let by_tags = 0.75 / (1.0 + cell.tags.distance(tags) as f32 / 2.0);
        let forms = spread(&cell.forms, 24);
        let shared = forms.filter(|&&id| classes.contains(&corpus.form(id).class)).count();
        let compared = cell.forms.len().min(24) as f32;
        let trust = sample.len().min(cell.forms.len()) as f32;
        ((by_tags + trust * shared as f32 / compared) / (1.0 + trust), cell)
    };
    let mut rated: Vec<_> = cells.iter().take(60).map(rate).collect();
    rated.sort_by(|a, b| b.0.total_cmp(&a.0));
    rated.truncate(12);
    rated
}

/// Pairs of `cells` that have all of `tags` between them, in both orders. Those with the shortest
/// affixes are the likeliest to express nothing else.
fn stackings(corpus: &Corpus, tags: &Tags, cells: &[&Cell]) -> Vec<[Key; 2]> {
    let cells = &cells[..cells.len().min(60)];
    let cost = |cell: &&Cell| {
        let marked = cell.tags.without(tags).filter(|property| !property.is_cited).count();
        growth(corpus, &cell.forms) + 2.0 * marked as f32
    };
    let costs: Vec<f32> = cells.iter().map(cost).collect();
    let lacks: Vec<Vec<_>> = cells.iter().map(|cell| tags.without(&cell.tags).collect()).collect();
    let mut pairs: Vec<_> = (0..cells.len()).flat_map(|a| (0..a).map(move |b| (a, b))).collect();
    pairs.retain(|&(a, b)| {
        let (a, b) = (&lacks[a], &lacks[b]);
        !a.is_empty() && !b.is_empty() && a.iter().all(|property| !b.contains(property))
    });
    pairs.sort_by(|x, y| (costs[x.0] + costs[x.1]).total_cmp(&(costs[y.0] + costs[y.1])));
    let keys = pairs.iter().take(2).map(|&(a, b)| [a, b].map(|index| cells[index].tags.key));
    keys.flat_map(|[a, b]| [[a, b], [b, a]]).collect()
}

/// The growth of the cell's `own` forms, or else what proportions or the nearest cells suggest.
fn expected_growth(
    corpus: &Corpus,
    own: &[FormId],
    proportions: &[Proportion],
    cells: &[&Cell],
) -> f32 {
    if !own.is_empty() {
        return growth(corpus, own);
    }
    let solve = |proportion: &Proportion| {
        let [a, b, c] = proportion.cells.map(|key| growth(corpus, corpus.forms_in(key)));
        c + b - a
    };
    let nearest = cells.iter().take(3).map(|cell| growth(corpus, &cell.forms));
    let mut estimates: Vec<f32> = proportions.iter().map(solve).chain(nearest).collect();
    estimates.sort_by(f32::total_cmp);
    estimates.get(estimates.len() / 2).copied().unwrap_or(0.0)
}

/// How many of `forms` are their lemmas, with doubt where they are few.
fn share_of_lemmas(corpus: &Corpus, forms: &[FormId]) -> f32 {
    let lemmas = spread(forms, 8).filter(|&&id| corpus.form(id).word == corpus.paradigm(id).lemma);
    lemmas.count() as f32 / (forms.len().min(8) + 1) as f32
}

/// How much longer than their lemmas `forms` are, on average.
fn growth(corpus: &Corpus, forms: &[FormId]) -> f32 {
    let of = |&id| corpus.form(id).word.len() as f32 - corpus.paradigm(id).lemma.len() as f32;
    spread(forms, 64).map(of).sum::<f32>() / forms.len().clamp(1, 64) as f32
}
