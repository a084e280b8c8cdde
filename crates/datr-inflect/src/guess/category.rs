//! What the examples of one part of speech show.

use datr_morph::{Alphabet, Unit, Word};
use indexmap::IndexMap;
use rayon::prelude::*;
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::rhymes::{Rhymes, rhyme};
use super::rule::{FormAccents, Rule};
use super::shapes::Shapes;
use crate::numbers::mix_units;
use crate::rank::Rank;

/// A rule that one lexeme alone has may be that word's own, so each is taken to have this many
/// lexemes fewer than it has.
const DISCOUNT: f32 = 0.6;

/// A lexeme whose forms are examples.
pub(super) struct Model {
    /// Its position among all the paradigms.
    pub(super) paradigm: usize,
    pub(super) lemma: Word,
    pub(super) forms: Vec<(usize, Word)>,
}

#[derive(Debug)]
pub(super) struct Category {
    pub(super) rhymes: Rhymes,
    /// The paradigm at each rank.
    pub(super) paradigms: Vec<usize>,
    /// The share of the lemmas that start with a capital.
    pub(super) capitals: f32,
    by_ending: FxHashMap<u64, Vec<Use>>,
}

/// A rule, and where it is found.
#[derive(Debug)]
pub(super) struct Use {
    pub(super) rule: Rule,
    /// What one example of it counts for.
    pub(super) weight: f32,
    /// Cells, with the lexemes that have the rule in all of them.
    pub(super) cells: Vec<(Vec<usize>, Vec<Rank>)>,
}

impl Category {
    pub(super) fn new(
        mut models: Vec<Model>,
        shapes: &Shapes,
        alphabet: &Alphabet,
        accents: &FormAccents,
    ) -> Self {
        let rhyme = |model: &Model| rhyme(shapes.rhyme(&model.lemma, alphabet));
        models.sort_by_cached_key(rhyme);
        let rules_of = |model: &Model| {
            let of_form = |(cell, form): &(usize, Word)| {
                Rule::between(form, &model.lemma, alphabet, accents).zip(std::iter::repeat(*cell))
            };
            Vec::from_iter(model.forms.iter().flat_map(of_form))
        };
        let mut users = IndexMap::<Rule, IndexMap<usize, Vec<Rank>>, FxBuildHasher>::default();
        for (rules, rank) in models
            .par_iter()
            .map(rules_of)
            .collect::<Vec<_>>()
            .into_iter()
            .zip((0..).map(Rank::new))
        {
            for (rule, cell) in rules {
                users.entry(rule).or_default().entry(cell).or_default().push(rank);
            }
        }
        let mut by_ending = FxHashMap::<_, Vec<_>>::default();
        for (rule, users) in users {
            let key = mix_units(rule.has_particle.into(), rule.ending());
            by_ending.entry(key).or_default().push(Use::new(rule, users));
        }
        let capitals = models.iter().filter(|it| has_capital(&it.lemma, alphabet)).count();
        Self {
            rhymes: Rhymes::new(models.iter().map(|it| (rhyme(it), it.forms.len()))),
            paradigms: models.iter().map(|it| it.paradigm).collect(),
            capitals: (capitals as f32 + 0.5) / (models.len() as f32 + 1.0),
            by_ending,
        }
    }

    /// The rules for forms with this ending, before a particle or before none.
    pub(super) fn uses(&self, ending: &[Unit], has_particle: bool) -> &[Use] {
        self.by_ending.get(&mix_units(has_particle.into(), ending)).map_or(&[], Vec::as_slice)
    }
}

impl Use {
    fn new(rule: Rule, by_cell: IndexMap<usize, Vec<Rank>>) -> Self {
        let mut lexemes = Vec::from_iter(by_cell.values().flatten());
        lexemes.sort_unstable();
        lexemes.dedup();
        let weight = rule.part() * (1.0 - DISCOUNT / lexemes.len() as f32);
        let mut by_users = IndexMap::<Vec<Rank>, Vec<usize>>::new();
        by_cell.into_iter().for_each(|(cell, users)| by_users.entry(users).or_default().push(cell));
        Self { rule, weight, cells: by_users.into_iter().map(|(a, b)| (b, a)).collect() }
    }
}

pub(super) fn has_capital(lemma: &[Unit], alphabet: &Alphabet) -> bool {
    lemma.first().is_some_and(|&first| alphabet.text(first).starts_with(char::is_uppercase))
}
