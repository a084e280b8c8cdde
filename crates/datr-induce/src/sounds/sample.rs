//! The lexemes in which patterns and rules are sought.

use std::collections::BTreeSet;

use datr_morph::Fingerprint;

use crate::classes::{Paradigm, paradigms};
use crate::corpus::Corpus;
use crate::cost::magnitude;

/// How many lexemes patterns and rules are sought in, and about how many forms.
const SOUGHT: (usize, usize) = (256, 15_000);

/// The like for trying them on other words.
const TRIED: (usize, usize) = (4_096, 40_000);

/// The lexemes of one paradigm, each with what its forms share.
pub(super) type Relatives<'a> = Vec<(usize, &'a str)>;

pub(super) fn relatives<'a>(corpus: &Corpus<'a>) -> Vec<Relatives<'a>> {
    let relatives = |paradigm: &Paradigm<'a>| {
        paradigm.members.iter().copied().zip(paradigm.roots(corpus)).collect()
    };
    paradigms(corpus, &[]).iter().map(relatives).collect()
}

/// A sample in which a paradigm has about the square root of its members, since a rule shows in the
/// differences among paradigms. One that no other word has may be a mistake, and counts for less.
pub(super) fn varied<'a>(corpus: &Corpus<'a>, paradigms: &[Relatives<'a>]) -> Corpus<'a> {
    let odds = |relatives: &Relatives| {
        if relatives.len() == 1 { 4 } else { magnitude(relatives.len()).isqrt() }
    };
    draw(
        corpus,
        paradigms.iter().flat_map(|all| all.iter().map(move |it| (it.0, odds(all)))),
        SOUGHT,
    )
}

/// A larger sample, in which all lexemes have the same chance.
pub(super) fn fair<'a>(corpus: &Corpus<'a>) -> Corpus<'a> {
    draw(corpus, (0..corpus.lexemes.len()).map(|lexeme| (lexeme, 1)), TRIED)
}

/// Each lexeme comes with the odds against it. Who is drawn goes by content, so one more word in the
/// corpus changes one at most.
fn draw<'a>(
    corpus: &Corpus<'a>,
    odds: impl Iterator<Item = (usize, usize)>,
    (lexemes, forms): (usize, usize),
) -> Corpus<'a> {
    let lot = |(index, odds): (usize, usize)| {
        let hash = Fingerprint::of(corpus.lexemes[index].forms.last().map(|it| &it.variants));
        ((hash >> 32) * odds as u64, index)
    };
    let mut lots = Vec::from_iter(odds.map(lot));
    lots.sort_unstable();
    let totals = lots.into_iter().take(lexemes).scan(0, |total, (_, index)| {
        Some((std::mem::replace(total, *total + corpus.lexemes[index].forms.len()), index))
    });
    let drawn = BTreeSet::from_iter(totals.take_while(|it| it.0 < forms).map(|it| it.1));
    corpus.with(drawn.into_iter().map(|index| corpus.lexemes[index].copied()).collect(), None)
}

/// A lexeme as the learner takes it.
pub(super) fn lexeme<'a>(
    corpus: &Corpus<'a>,
    index: usize,
    root: &'a str,
) -> datr_morph::Lexeme<'a> {
    let forms = corpus.lexemes[index]
        .forms
        .iter()
        .flat_map(|form| form.variants.iter().map(|&it| (form.cell.index(), it)));
    datr_morph::Lexeme { root, forms: forms.collect() }
}
