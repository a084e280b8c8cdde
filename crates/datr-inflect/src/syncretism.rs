//! Which differences between cells leave the form as it is.
//!
//! A cell without examples often has the form of another: gender may count for nothing in the
//! plural, or adjectives decline as nouns do. A logistic regression learns this from pairs of cells
//! that do have examples. It says as much about the forms that a cell cannot have.

use datr_morph::spread;

use crate::corpus::{Cell, Corpus, FormId};
use crate::numbers::{logistic, mix, shuffle};
use crate::sounds::{DEPTH, depth, suffix};
use crate::tags::Tags;

/// How many cells are studied, and how many of the nearest each is compared with.
const CELLS: usize = 300;
const COMPARED: usize = 20;

/// There are two to this power weights.
const BITS: u32 = 16;

#[derive(Debug)]
pub(crate) struct Syncretism {
    weights: Vec<f32>,
}

/// A form of one cell beside the most comparable form of another.
struct Comparison<'a> {
    cells: [&'a Tags; 2],
    /// How long an ending their lemmas share. Unlike lemmas often differ by class alone.
    rhyme: usize,
    is_same: bool,
}

impl Syncretism {
    pub(crate) fn new(corpus: &Corpus) -> Self {
        let cells: Vec<&Cell> = corpus.cells.values().filter(|it| !it.forms.is_empty()).collect();
        let mut comparisons = Vec::new();
        for cell in spread(&cells, CELLS) {
            for other in corpus.cells_near(&cell.tags, COMPARED) {
                let compare = |&form| Comparison::new(corpus, form, other);
                comparisons.extend(spread(&cell.forms, 3).filter_map(compare));
            }
        }
        let mut model = Self { weights: vec![0.0; 1 << BITS] };
        let (mut squares, mut indices) = (vec![1.0f32; 1 << BITS], Vec::new());
        for pass in 0..3 {
            shuffle(&mut comparisons, pass);
            for comparison in &comparisons {
                find_features(comparison.cells, comparison.rhyme, &mut indices);
                let error = model.predict(&indices) - f32::from(comparison.is_same);
                for &index in &indices {
                    squares[index] += error * error;
                    model.weights[index] -= 0.25 * error / squares[index].sqrt();
                }
            }
        }
        model
    }

    /// The probability that a lexeme has the same form in both cells.
    pub(crate) fn between(&self, a: &Tags, b: &Tags) -> f32 {
        let mut indices = Vec::with_capacity(64);
        find_features([a, b], DEPTH, &mut indices);
        self.predict(&indices)
    }

    fn predict(&self, indices: &[usize]) -> f32 {
        logistic(indices.iter().map(|&index| self.weights[index]).sum::<f32>() - 1.0)
    }
}

impl<'a> Comparison<'a> {
    fn new(corpus: &'a Corpus, id: FormId, cell: &Cell) -> Option<Self> {
        let (paradigm, form) = (corpus.paradigm(id), corpus.form(id));
        let ending = suffix(&paradigm.lemma);
        let rhyming = || {
            let rate = |&id| (depth(ending, suffix(&corpus.paradigm(id).lemma)), corpus.form(id));
            spread(&cell.forms, 32).map(rate).max_by_key(|rated| rated.0)
        };
        let own = paradigm.variants(cell.tags.key).next().map(|other| (DEPTH, other));
        let (rhyme, other) = own.or_else(rhyming)?;
        Some(Self { cells: [&form.tags, &other.tags], rhyme, is_same: form.class == other.class })
    }
}

/// Replaces the content of `indices` with the weights that bear on a pair of cells.
fn find_features([a, b]: [&Tags; 2], rhyme: usize, indices: &mut Vec<usize>) {
    indices.clear();
    let mut add =
        |kind: u64, value| indices.push((mix(mix(kind << 8, value), 0) >> (64 - BITS)) as usize);
    let differences = a.differences(b).take(10);
    let whole = differences.clone().fold(0, |whole, property| whole ^ property.hash);
    (0..=rhyme.min(3)).for_each(|length| add(0, length as u64));
    add(1, whole);
    for (index, property) in differences.clone().enumerate() {
        add(2, 0);
        add(3, property.hash);
        add(4, property.dimension.map_or(0, |dimension| dimension as u64 + 1));
        differences.clone().take(index).for_each(|other| add(5, property.hash ^ other.hash));
    }
    for shared in a.hashes().filter(|&hash| b.hashes().any(|other| other == hash)) {
        add(6, shared);
        add(7, mix(whole, shared));
        differences.clone().for_each(|property| add(8, mix(property.hash, shared)));
    }
}
