//! Lexemes that differ only in their stem, which the search treats as one with a weight.

use std::cmp::Reverse;

use datr_morph::Fingerprint;
use indexmap::IndexMap;
use rayon::prelude::*;
use rustc_hash::FxBuildHasher;

use super::{Affixes, Alternant, Analysis};
use crate::corpus::{Cell, Corpus, Gaps, Lexeme};
use crate::cost::magnitude;
use crate::notation::without_affixes;

pub(crate) struct Paradigm<'a> {
    /// Positions among the lexemes. The first stands for all.
    pub(crate) members: Vec<usize>,
    /// What the first member's own forms suggest.
    pub(crate) alone: Analysis<'a>,
}

impl<'a> Paradigm<'a> {
    /// The root of each member, cut like that of the first.
    pub(crate) fn roots(&self, corpus: &Corpus<'a>) -> impl Iterator<Item = &'a str> {
        let mut patterns = self.alone.patterns.iter().enumerate();
        let with_root = patterns.find_map(|(form, it)| {
            Some((form, Affixes::of(it).filter(|it| it.1 == Alternant::ROOT)?.0))
        });
        self.members.iter().map(move |&member| {
            let root = with_root.and_then(|(form, it)| {
                without_affixes(
                    corpus.lexemes[member].forms.get(form)?.single()?,
                    it.prefix,
                    it.suffix,
                )
            });
            root.unwrap_or_else(|| Analysis::alone(corpus, &corpus.lexemes[member]).stems.root())
        })
    }
}

/// A lexeme that stands for others.
pub(super) struct Model<'m, 'a> {
    pub(super) lexeme: &'m Lexeme<'a>,
    pub(super) alone: &'m Analysis<'a>,
    pub(super) weight: usize,
    /// The first and the last letter of the root, where all those that it stands for have the same.
    edges: [Option<char>; 2],
}

impl<'m, 'a> Model<'m, 'a> {
    fn new(corpus: &'m Corpus<'a>, paradigm: &'m Paradigm<'a>) -> Self {
        let Paradigm { members, alone } = paradigm;
        let edges = |root: &str| [root.chars().next(), root.chars().next_back()];
        let edges = paradigm.roots(corpus).map(edges).reduce(shared).unwrap_or_default();
        Self { lexeme: &corpus.lexemes[members[0]], alone, weight: members.len(), edges }
    }

    /// Whether `analysis` gives an affix a letter of this root that the other roots lack.
    pub(super) fn is_overfitted(&self, analysis: &Analysis) -> bool {
        let root = self.alone.stems.root();
        let rest =
            root.split_once(analysis.stems.root()).filter(|_| !self.alone.stems.has_others());
        rest.is_some_and(|(before, after)| {
            self.edges[0].is_none() && !before.is_empty()
                || self.edges[1].is_none() && !after.is_empty()
        })
    }
}

fn shared(a: [Option<char>; 2], b: [Option<char>; 2]) -> [Option<char>; 2] {
    [0, 1].map(|edge| a[edge].filter(|_| a[edge] == b[edge]))
}

/// The main classes are made of about this many forms at most.
const MOST_COMMON_FORMS: usize = 16_000;

/// A model for each paradigm.
pub(super) fn all<'m, 'a>(
    corpus: &'m Corpus<'a>,
    paradigms: &'m [Paradigm<'a>],
) -> Vec<Model<'m, 'a>> {
    paradigms.iter().map(|it| Model::new(corpus, it)).collect()
}

/// A model for each set of affixes that several lexemes have, whatever their stems do, with a rounded
/// weight. Where most lexemes share theirs with none, as in a sparse table, the fullest paradigms
/// stand in; and `None` if that is all of them.
pub(super) fn common<'m, 'a>(
    corpus: &'m Corpus<'a>,
    paradigms: &'m [Paradigm<'a>],
    attributes: &[Cell],
    seeks_conditions: bool,
) -> Option<Vec<Model<'m, 'a>>> {
    let mut kinds = IndexMap::<_, Model, FxBuildHasher>::default();
    for model in all(corpus, paradigms) {
        let values: Vec<_> = attributes.iter().map(|&cell| model.lexeme.attribute(cell)).collect();
        let kind = kinds.entry((&model.alone.patterns, corpus.inventory(model.lexeme), values));
        let kind = kind.or_insert(Model { weight: 0, ..model });
        (kind.weight, kind.edges) = (kind.weight + model.weight, shared(kind.edges, model.edges));
    }
    kinds
        .sort_by(|a, x, b, y| magnitude(y.weight).cmp(&magnitude(x.weight)).then_with(|| a.cmp(b)));
    let share =
        |least: usize| kinds.values().map(|it| it.weight).filter(|&it| it >= least).sum::<usize>();
    let is_enough =
        |&least: &usize| corpus.gaps != Gaps::Open && 2 * share(least) >= corpus.lexemes.len();
    // A condition shows in the twin classes that it merges, and the rarer twin may be small.
    let least = [4, 2].into_iter().skip(usize::from(seeks_conditions)).find(is_enough);
    let mut models: Vec<Model> =
        kinds.into_values().filter(|it| it.weight >= least.unwrap_or(1)).collect();
    models.iter_mut().for_each(|it| it.weight = magnitude(it.weight));
    if least.is_none() {
        models.sort_by_key(|it| Reverse(it.weight * it.lexeme.forms.len()));
    }
    let (count, mut forms) = (models.len(), 0);
    models.retain(|it| {
        forms += it.lexeme.forms.len();
        forms - it.lexeme.forms.len() < MOST_COMMON_FORMS
    });
    (least.is_some() || models.len() < count).then_some(models)
}

/// The different paradigms, the commonest first, and otherwise by their content. Lexemes that differ
/// in one of `attributes` are kept apart.
pub(crate) fn paradigms<'a>(corpus: &Corpus<'a>, attributes: &[Cell]) -> Vec<Paradigm<'a>> {
    let shapes: Vec<u64> =
        corpus.lexemes.par_iter().map(|it| shape(corpus, it, attributes)).collect();
    let mut members = IndexMap::<u64, Vec<usize>, FxBuildHasher>::default();
    shapes
        .into_iter()
        .enumerate()
        .for_each(|(lexeme, shape)| members.entry(shape).or_default().push(lexeme));
    let paradigm = |members: Vec<usize>| Paradigm {
        alone: Analysis::alone(corpus, &corpus.lexemes[members[0]]),
        members,
    };
    let mut paradigms: Vec<_> =
        members.into_values().collect::<Vec<_>>().into_par_iter().map(paradigm).collect();
    paradigms.par_sort_by(|a, b| {
        let by_weight = magnitude(b.members.len()).cmp(&magnitude(a.members.len()));
        by_weight.then_with(|| a.alone.patterns.cmp(&b.alone.patterns))
    });
    paradigms
}

/// A hash of what is left of the forms without the longest start of one that they all hold. Two
/// lexemes that wrongly share it lose nothing but a better class: each is placed by its own forms.
fn shape(corpus: &Corpus, lexeme: &Lexeme, attributes: &[Cell]) -> u64 {
    let forms =
        || lexeme.forms.iter().flat_map(|form| form.variants.iter().map(|&it| (form.cell, it)));
    let mut core =
        lexeme.root.or_else(|| forms().map(|it| it.1).min_by_key(|it| it.len())).unwrap_or("");
    for (_, form) in forms().filter(|_| lexeme.root.is_none()) {
        while !form.starts_with(core) && !form.contains(core) {
            core = &core[..core.floor_char_boundary(core.len() - 1 - core.len() / 64)];
        }
    }
    let mut fingerprint = Fingerprint::default();
    for (cell, form) in forms() {
        let around =
            form.strip_prefix(core).map(|rest| ("", rest)).or_else(|| form.split_once(core));
        fingerprint.add((cell, around.ok_or(form)));
    }
    // With cells missing, the end of what the forms share may belong to their endings.
    if lexeme.forms.len() < corpus.paradigm_size() && lexeme.root.is_none() {
        fingerprint.add(core.chars().next_back());
    }
    attributes.iter().for_each(|&cell| fingerprint.add(lexeme.attribute(cell)));
    fingerprint.finish()
}
