//! How a lexeme shares its cells out among its stems, whatever those sound like.

use std::cell::LazyCell;
use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use rayon::prelude::*;

use crate::allomorphy::{Allomorphs, changing_part};
use crate::classes::{Affixes, Alternant, Analysis, Classes, Paradigm};
use crate::corpus::{Cell, Corpus};

/// A lexeme's stem, by number. Its root is the first, and the others follow as its cells have them.
pub(super) type Stem = u8;

/// For each cell that has slots, the stem there, unless the form is unknown or stated whole.
pub(super) type Stems = Vec<Option<Stem>>;

/// The lexemes whose stems stand in the same cells.
pub(super) struct Distribution {
    pub(super) stems: Stems,
    /// The lexemes of each class that has any.
    pub(super) users: BTreeMap<usize, Users>,
    pub(super) all: Users,
}

#[derive(Clone, Copy, Default)]
pub(super) struct Users {
    pub(super) lexemes: usize,
    /// Lexemes whose stems differ in the same letters will share a node, and so count as one here.
    pub(super) alternations: usize,
}

impl Distribution {
    /// Those of the lexemes that have several stems in `cells`, the commonest first.
    pub(super) fn all<'a>(corpus: &Corpus<'a>, classes: &Classes<'a>, cells: &[Cell]) -> Vec<Self> {
        let paradigms = classes.paradigms.par_iter().zip(&classes.of_paradigm);
        let found = paradigms.filter_map(|(paradigm, &class)| {
            let (stems, allomorphs) = of_paradigm((corpus, classes), paradigm, class, cells)?;
            Some((
                stems,
                (class, changing_part(corpus.notation, &allomorphs), paradigm.members.len()),
            ))
        });
        let mut holders = BTreeMap::<Stems, Vec<_>>::new();
        for (stems, holder) in found.collect::<Vec<_>>() {
            holders.entry(stems).or_default().push(holder);
        }
        let distribution = |(stems, mut holders): (Stems, Vec<_>)| {
            holders.sort_unstable();
            let by_class = holders.chunk_by(|a: &(usize, _, _), b| a.0 == b.0);
            let users = by_class.map(|it| (it[0].0, Users::of(it))).collect();
            Self { stems, users, all: Users::of(&holders) }
        };
        let mut all = Vec::from_iter(holders.into_iter().map(distribution));
        all.sort_by_key(|it| Reverse(it.all.lexemes));
        all
    }
}

impl Users {
    fn of(holders: &[(usize, Allomorphs, usize)]) -> Self {
        Self {
            lexemes: holders.iter().map(|it| it.2).sum(),
            alternations: BTreeSet::from_iter(holders.iter().map(|it| &it.1)).len(),
        }
    }
}

/// The stem in each of `cells`, and the text of each stem, if there are several.
fn of_paradigm<'a>(
    (corpus, classes): (&Corpus<'a>, &Classes<'a>),
    paradigm: &Paradigm<'a>,
    class: usize,
    cells: &[Cell],
) -> Option<(Stems, Allomorphs<'a>)> {
    let (lexeme, class) = (&corpus.lexemes[paradigm.members[0]], &classes.all[class]);
    let analysis =
        Analysis::under((corpus, &classes.conditions), lexeme, class, || &paradigm.alone);
    if !analysis.stems.has_others() {
        return None;
    }
    let in_use = LazyCell::new(|| {
        BTreeSet::from_iter(analysis.patterns.iter().flatten().filter_map(|it| it.alternant))
    });
    // A gap is filled as the class would have it, so that it makes no distribution of its own.
    let alternant = |cell: Cell| match lexeme.position(cell) {
        Some(form) => Some(Affixes::of(&analysis.patterns[form])?.1),
        None => Some(Affixes::of(&class.cells[cell].as_ref()?.pattern)?.1)
            .filter(|it| in_use.contains(it)),
    };
    let mut texts = vec![analysis.stems.root()];
    let mut number = |text| {
        texts.extend((!texts.contains(&text)).then_some(text));
        texts.iter().position(|&it| it == text).map(|it| it as Stem)
    };
    let stems = cells.iter().map(|&cell| number(analysis.stems.get(alternant(cell)?))).collect();
    (texts.len() > 1).then(|| (stems, (0..).map(Alternant::new).zip(texts).collect()))
}
