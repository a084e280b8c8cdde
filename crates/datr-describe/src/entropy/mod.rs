//! Implicative entropy (Bonami and Beniamine): how unsure one form leaves a speaker of another.
//!
//! Each lexeme has an alternation pattern between cells A and B. The shape of its form in A allows
//! some of the patterns. H(A → B) is the entropy of the pattern, given the set of those allowed.

mod pattern;

use datr_morph::{Alphabet, Unit, Units, Word, spread};
use indexmap::IndexMap;
use rayon::prelude::*;
use rustc_hash::FxBuildHasher;

use self::pattern::Patterns;
use crate::{CellId, Lexeme, Words};

/// The entropy between each two of some cells.
#[derive(Clone, Debug, Default)]
pub struct Entropies {
    /// The cells compared, in order.
    pub cells: Vec<CellId>,
    /// How many lexemes were used.
    pub lexemes: usize,
    /// A row for each known cell, with a column for each cell to predict. There is no value from a
    /// cell to itself, or where no lexeme fills both.
    pub matrix: Vec<Vec<Option<Entropy>>>,
}

/// The entropy from one cell to another.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Entropy {
    /// Zero if the one form always tells the other.
    pub bits: f64,
    /// How many lexemes fill both cells.
    pub lexemes: usize,
}

impl Entropies {
    pub(crate) fn of(words: &Words, cells: Vec<CellId>, most_lexemes: usize) -> Self {
        let mut lexemes: Vec<&Lexeme> = words.lexemes.iter().collect();
        lexemes.sort_by_key(|lexeme| &lexeme.lemma);
        let lexemes: Vec<&Lexeme> = spread(&lexemes, most_lexemes).copied().collect();
        let mut alphabet = Alphabet::new(Units::Graphemes);
        let mut column = |&cell: &CellId| -> Vec<Option<Word>> {
            lexemes.iter().map(|lexeme| Some(letters(&mut alphabet, lexeme.form(cell)?))).collect()
        };
        let columns: Vec<_> = cells.iter().map(&mut column).collect();
        let pairs: Vec<_> = (0..cells.len()).flat_map(|b| (0..b).map(move |a| (a, b))).collect();
        let entropies = pairs.par_iter().map(|&(a, b)| {
            let both = columns[a].iter().zip(&columns[b]);
            let forms = both.filter_map(|(a, b)| Some([a.as_deref()?, b.as_deref()?]));
            both_ways(&forms.collect::<Vec<_>>(), &alphabet)
        });
        let mut matrix = vec![vec![None; cells.len()]; cells.len()];
        for (&(a, b), [there, back]) in pairs.iter().zip(entropies.collect::<Vec<_>>()) {
            (matrix[a][b], matrix[b][a]) = (there, back);
        }
        Self { cells, lexemes: lexemes.len(), matrix }
    }
}

/// A vowel sign is read as a letter, since it alternates by itself, but *ā* stays one.
fn letters(alphabet: &mut Alphabet, form: &str) -> Word {
    form.split_inclusive(|_| true).flat_map(|letter| alphabet.read(letter)).collect()
}

fn both_ways(forms: &[[&[Unit]; 2]], alphabet: &Alphabet) -> [Option<Entropy>; 2] {
    let (patterns, own) = Patterns::learn(forms, alphabet);
    [0, 1].map(|known| {
        let allowed = forms.iter().map(|pair| patterns.allowed(known, pair[known]));
        let lexemes = forms.len();
        (lexemes > 0)
            .then(|| Entropy { bits: conditional(own.iter().copied().zip(allowed)), lexemes })
    })
}

/// The entropy in bits of the first of each of `outcomes`, given the second.
fn conditional(outcomes: impl ExactSizeIterator<Item = (usize, Vec<usize>)>) -> f64 {
    let total = outcomes.len() as f64;
    let mut counts = IndexMap::<_, IndexMap<_, f64, FxBuildHasher>, FxBuildHasher>::default();
    outcomes
        .for_each(|(it, given)| *counts.entry(given).or_default().entry(it).or_default() += 1.0);
    let surprisal = |counts: &IndexMap<_, f64, _>| {
        let given: f64 = counts.values().sum();
        counts.values().map(|count| count * (given / count).log2()).sum::<f64>()
    };
    counts.values().map(surprisal).sum::<f64>() / total
}

#[cfg(test)]
mod tests {
    use proptest::collection::vec;
    use proptest::prelude::*;
    use proptest::sample::select;
    use proptest::test_runner::RngSeed;

    use super::*;

    fn bits(rows: &[Vec<impl AsRef<str>>]) -> [f64; 2] {
        let matrix =
            Entropies::of(&Words::of_rows(rows), vec![CellId(0), CellId(1)], usize::MAX).matrix;
        [matrix[0][1], matrix[1][0]].map(|entropy| entropy.unwrap().bits)
    }

    #[test]
    fn only_an_ending_that_two_classes_share_leaves_doubt() {
        let rows =
            [["portus", "portūs"], ["hortus", "hortī"], ["porta", "portae"], ["rota", "rotae"]];
        let rows =
            [&rows[..], &[["ventus", "ventī"], ["cantus", "cantūs"], ["lacks", ""]]].concat();
        // Four of the six that have both forms end in -us, and those are evenly split.
        assert_eq!(bits(&Vec::from_iter(rows.into_iter().map(Vec::from))), [4.0 / 6.0, 0.0]);
    }

    #[test]
    fn changes_at_the_front_and_inside_a_word_count_too() {
        let rows = [["kitab", "vitab"], ["kisok", "visok"], ["pand", "pänd"], ["land", "länd"]];
        assert_eq!(bits(&rows.map(Vec::from)), [0.0, 0.0]);
        let rows = [["pand", "pänd"], ["land", "länd"], ["pand", "pandes"], ["land", "landes"]];
        assert_eq!(bits(&rows.map(Vec::from)), [1.0, 0.0]);
    }

    /// The manual's definition, spelt out for stems with suffixes, as H(X, Y) − H(Y).
    fn directly(words: &[(String, [&str; 2])], known: usize) -> f64 {
        let allows = |form: &str, suffixes: [&str; 2]| {
            let stems: Vec<&str> =
                words.iter().filter(|it| it.1 == suffixes).map(|it| &*it.0).collect();
            let last = |stem: &str, count| stem.chars().rev().take(count).collect::<String>();
            let shared = (1..9)
                .take_while(|&it| stems.iter().all(|stem| last(stem, it) == last(stems[0], it)));
            let context = shared.count() + 1;
            let stem = form.strip_suffix(suffixes[known]).filter(|stem| !stem.is_empty());
            stem.is_some_and(|stem| stems.iter().any(|it| last(it, context) == last(stem, context)))
        };
        let class = |(stem, suffixes): &(String, [&str; 2])| {
            Vec::from_iter(
                words.iter().map(|it| allows(&format!("{stem}{}", suffixes[known]), it.1)),
            )
        };
        let entropy = |values: Vec<String>| {
            let share = |value| {
                values.iter().filter(|&it| it == value).count() as f64 / values.len() as f64
            };
            -values.iter().map(|value| share(value).log2()).sum::<f64>() / values.len() as f64
        };
        entropy(words.iter().map(|it| format!("{:?}", (it.1, class(it)))).collect())
            - entropy(words.iter().map(|it| format!("{:?}", class(it))).collect())
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]

        #[test]
        fn entropies_agree_with_a_direct_computation(
            words in vec(("[pt][ao][ptk][ao][ptk]", select(&["", "us", "s"][..]), select(&["i", "em"][..])), 1..40),
        ) {
            let words: Vec<_> = words.into_iter().map(|(stem, a, b)| (stem, [a, b])).collect();
            let rows = words.iter().map(|(stem, it)| Vec::from(it.map(|it| format!("{stem}{it}"))));
            for (known, bits) in bits(&Vec::from_iter(rows)).into_iter().enumerate() {
                prop_assert!((bits - directly(&words, known)).abs() < 1e-9);
            }
        }
    }
}
