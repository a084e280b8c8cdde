//! What the affixes of a form say about its tags.
//!
//! Everything else goes from tags to forms. Reading a candidate back shows whether it expresses
//! all that was asked for and nothing more, even if no example has that combination of tags.

use std::cmp::Reverse;

use datr_morph::{Alignment, Unit, spread};
use rustc_hash::FxHashMap;

use crate::corpus::{Corpus, FormId};
use crate::numbers::{add_scaled, ln, logistic, mix, mix_units, shuffle};
use crate::paradigm::class;
use crate::sounds::Vowels;
use crate::tags::Tags;

/// How many of the commonest properties are modelled: one for each bit of a mask.
const PROPERTIES: usize = u64::BITS as usize;

/// About how many forms are studied.
const EXAMPLES: usize = 5000;

/// How much of an affix is looked at.
const LONGEST_AFFIX: usize = 24;

/// For each property, a logistic regression on the pieces of a form's affixes.
#[derive(Debug)]
pub(crate) struct Exponence {
    /// The hashes of the properties modelled.
    properties: Vec<u64>,
    indices: FxHashMap<u64, usize>,
    pieces: Vec<Piece>,
}

/// A string that some examples add or remove.
#[derive(Debug)]
struct Piece {
    weights: [f32; PROPERTIES],
    /// The properties that all of those examples have.
    implied: u64,
    examples: usize,
}

/// How well a form expresses a cell.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Expression {
    /// The log probability of the cell's properties, and that of the least likely.
    pub(crate) present: [f32; 2],
    /// The same for the absence of all other properties.
    pub(crate) absent: [f32; 2],
    /// How many examples of some piece all have a property that the cell lacks.
    pub(crate) contradiction: usize,
    /// How many of the cell's properties no piece implies.
    pub(crate) unexpressed: usize,
    /// How many pieces no example has.
    pub(crate) unattested: usize,
    /// How many examples make the very same changes, in whatever cell.
    pub(crate) precedents: usize,
}

impl Exponence {
    pub(crate) fn new(corpus: &Corpus) -> Self {
        let properties = commonest_properties(corpus);
        let mut model = Self { properties, indices: FxHashMap::default(), pieces: Vec::new() };
        let from_each = (EXAMPLES / corpus.cells.len().max(1)).max(8);
        let cells = corpus.cells.values();
        let ids: Vec<_> = cells.flat_map(|cell| spread(&cell.forms, from_each)).collect();
        let mut examples: Vec<_> =
            spread(&ids, EXAMPLES).map(|id| model.add(corpus, **id)).collect();
        for pass in 0..4 {
            shuffle(&mut examples, pass);
            for (mask, indices) in &examples {
                let mut errors = model.predict(indices);
                (0..).zip(&mut errors).for_each(|(bit, error)| *error -= (mask >> bit & 1) as f32);
                for &index in indices {
                    add_scaled(&mut model.pieces[index].weights, &errors, -0.1 / (1 + pass) as f32);
                }
            }
        }
        model
    }

    /// Reads `form`, which `alignment` aligns with `lemma`, as a form of the cell `tags`.
    pub(crate) fn read(
        &self,
        [lemma, form]: [&[Unit]; 2],
        alignment: &Alignment,
        tags: &Tags,
        vowels: &Vowels,
    ) -> Expression {
        let hashes = pieces(lemma, form, alignment, vowels);
        let indices: Vec<_> =
            hashes.iter().filter_map(|it| self.indices.get(it).copied()).collect();
        let (mask, mut expression) = (self.mask(tags), Expression::default());
        let mut products = [(1.0f32, 1.0f32); 2];
        for (bit, odds) in
            self.predict(&indices).into_iter().enumerate().take(self.properties.len())
        {
            let is_present = mask >> bit & 1 == 1;
            let odds = if is_present { odds } else { 1.0 - odds }.max(1e-3);
            let (product, least) = &mut products[usize::from(is_present)];
            (*product, *least) = ((*product * odds).max(1e-15), least.min(odds));
        }
        [expression.absent, expression.present] = products.map(|(all, least)| [ln(all), ln(least)]);
        let mut expressed = 0;
        for piece in indices.iter().map(|&index| &self.pieces[index]) {
            if piece.implied & !mask != 0 {
                expression.contradiction = expression.contradiction.max(piece.examples);
            } else if piece.examples > 1 {
                expressed |= piece.implied;
            }
        }
        expression.unexpressed = (mask & !expressed).count_ones() as usize;
        expression.unattested = hashes.len() - indices.len();
        let whole = hashes.last().and_then(|whole| self.indices.get(whole));
        expression.precedents = whole.map_or(0, |&index| self.pieces[index].examples);
        expression
    }

    /// Counts the pieces of an example, and gives its properties and its pieces.
    fn add(&mut self, corpus: &Corpus, id: FormId) -> (u64, Vec<usize>) {
        let (lemma, form) = (&corpus.paradigm(id).lemma, corpus.form(id));
        let alignment = Alignment::new(lemma, &form.word, &corpus.alphabet);
        let mask = self.mask(&form.tags);
        let count = |hash| {
            let index = *self.indices.entry(hash).or_insert(self.pieces.len());
            if index == self.pieces.len() {
                self.pieces.push(Piece { weights: [0.0; PROPERTIES], implied: mask, examples: 0 });
            }
            self.pieces[index].implied &= mask;
            self.pieces[index].examples += 1;
            index
        };
        (
            mask,
            pieces(lemma, &form.word, &alignment, &corpus.vowels).into_iter().map(count).collect(),
        )
    }

    fn mask(&self, tags: &Tags) -> u64 {
        let bits =
            tags.hashes().filter_map(|hash| self.properties.iter().position(|&it| it == hash));
        bits.fold(0, |mask, bit| mask | 1 << bit)
    }

    fn predict(&self, indices: &[usize]) -> [f32; PROPERTIES] {
        let mut sums = [-1.0; PROPERTIES];
        indices.iter().for_each(|&index| add_scaled(&mut sums, &self.pieces[index].weights, 1.0));
        sums.map(logistic)
    }
}

fn commonest_properties(corpus: &Corpus) -> Vec<u64> {
    let mut counts = FxHashMap::<u64, usize>::default();
    for cell in corpus.cells.values() {
        cell.tags.hashes().for_each(|hash| *counts.entry(hash).or_default() += cell.forms.len());
    }
    let mut hashes: Vec<u64> = counts.keys().copied().collect();
    hashes.sort_unstable_by_key(|hash| (Reverse(counts[hash]), *hash));
    hashes.truncate(PROPERTIES);
    hashes
}

/// Hashes of the short strings in what `form` adds to `lemma`, of what it removes, and of its
/// ending. The last stands for all its changes together.
fn pieces(lemma: &[Unit], form: &[Unit], alignment: &Alignment, vowels: &Vowels) -> Vec<u64> {
    const EDGE: Unit = Unit::MAX;
    const VOWEL: Unit = Unit::MAX - 1;
    let (mut hashes, mut affix) = (Vec::with_capacity(64), Vec::new());
    hashes.extend((0..=form.len().min(4)).map(|length| mix_units(0, &form[form.len() - length..])));
    for gap in 0..=alignment.kept.len() {
        let side = 1 + u64::from(gap > 0) + u64::from(gap == alignment.kept.len());
        let (removed, added) = alignment.replaced(gap);
        hashes.push(mix_units(side << 8, &lemma[removed]));
        affix.clear();
        affix.push(EDGE);
        affix.extend(form[added].iter().take(LONGEST_AFFIX));
        affix.push(EDGE);
        hashes.extend(affix[1..affix.len() - 1].iter().map(|&unit| mix(side << 12, unit.into())));
        hashes.extend((2..=4).flat_map(|n| affix.windows(n)).map(|it| mix_units(side << 16, it)));
        // Harmony changes the vowels of an affix, but not what it means.
        affix.iter_mut().filter(|unit| vowels.has(**unit)).for_each(|unit| *unit = VOWEL);
        hashes.extend(affix.windows(4).map(|it| mix_units(side << 20, it)));
    }
    hashes.sort_unstable();
    hashes.dedup();
    hashes.push(class(lemma, form, alignment));
    hashes
}
