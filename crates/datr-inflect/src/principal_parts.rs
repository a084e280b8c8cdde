//! The cell of each part of speech that says most about a lexeme's other forms.
//!
//! Cells that are guessed one by one may each follow another model, and give a paradigm that no
//! word could have. So doubtful cells follow the guesses for this one.

use std::collections::BTreeMap;

use datr_morph::spread;

use crate::corpus::{Cell, Corpus};
use crate::paradigm::Paradigm;
use crate::tags::Key;

/// How many lexemes are compared with each other, and in how many cells.
const LEXEMES: usize = 48;
const CELLS: usize = 64;

#[derive(Debug)]
pub(crate) struct PrincipalParts(Vec<(Option<&'static str>, Key)>);

impl PrincipalParts {
    pub(crate) fn new(corpus: &Corpus) -> Self {
        let mut parts = BTreeMap::<_, Vec<&Cell>>::new();
        for cell in corpus.cells.values().filter(|it| !it.forms.is_empty()) {
            parts.entry(cell.part_of_speech).or_default().push(cell);
        }
        let principal = |(part, mut cells): (_, Vec<&Cell>)| {
            cells.sort_unstable_by_key(|it| it.tags.key);
            Some((part, most_telling(corpus, &cells)?))
        };
        Self(parts.into_iter().filter_map(principal).collect())
    }

    pub(crate) fn len(&self) -> usize {
        self.0.len()
    }

    /// The principal part for `cell`, with its position among them all.
    pub(crate) fn of(&self, cell: &Cell) -> Option<(usize, Key)> {
        let position = self.0.iter().position(|it| it.0 == cell.part_of_speech)?;
        Some((position, self.0[position].1))
    }
}

/// The one of `cells` in which agreeing goes best with agreeing in the rest, if they are well filled.
fn most_telling(corpus: &Corpus, cells: &[&Cell]) -> Option<Key> {
    let fullest = cells.iter().max_by_key(|it| it.forms.len())?;
    let lexemes = Vec::from_iter(spread(&fullest.forms, LEXEMES).map(|&id| corpus.paradigm(id)));
    let class = |lexeme: &Paradigm, key| lexeme.variants(key).next().map(|form| form.class);
    let agreements = |cell: &&Cell| {
        let classes = Vec::from_iter(lexemes.iter().map(|it| class(it, cell.tags.key)));
        let pairs = (0..classes.len()).flat_map(|b| (0..b).map(move |a| (a, b)));
        let agree = pairs.map(|(a, b)| f32::from(classes[a].is_some() && classes[a] == classes[b]));
        let is_filled = 4 * classes.iter().flatten().count() >= 3 * classes.len();
        is_filled.then(|| (cell.tags.key, Vec::from_iter(agree)))
    };
    let filled = Vec::from_iter(spread(cells, CELLS).filter_map(agreements));
    let pairs = filled.get(1)?.1.len();
    let in_all = Vec::from_iter((0..pairs).map(|pair| filled.iter().map(|it| it.1[pair]).sum()));
    let rated = filled.iter().filter_map(|(key, agree)| Some((correlation(agree, &in_all)?, *key)));
    rated.max_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, key)| key)
}

/// Pearson's, unless one of the two never varies.
fn correlation(a: &[f32], b: &[f32]) -> Option<f32> {
    let covariance = |a: &[f32], b: &[f32]| {
        let [mean_a, mean_b] = [a, b].map(|it| it.iter().sum::<f32>() / it.len() as f32);
        a.iter().zip(b).map(|(a, b)| (a - mean_a) * (b - mean_b)).sum::<f32>()
    };
    Some(covariance(a, b) / (covariance(a, a) * covariance(b, b)).sqrt())
        .filter(|it| it.is_finite())
}
