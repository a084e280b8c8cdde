//! The lexemes in which patterns and rules are sought.

use std::hash::BuildHasher;

use rustc_hash::FxBuildHasher;

use crate::classes::{Paradigm, paradigms};
use crate::corpus::{Corpus, Lexeme};
use crate::cost::magnitude;

/// A sample has up to this many lexemes, and stops at about this many forms.
const MOST_LEXEMES: usize = 256;
const MOST_FORMS: usize = 15_000;

/// The lexemes of one paradigm, each with what its forms share.
pub(super) type Relatives<'a> = Vec<(usize, &'a str)>;

pub(super) fn relatives<'a>(corpus: &Corpus<'a>) -> Vec<Relatives<'a>> {
    let relatives = |paradigm: &Paradigm<'a>| paradigm.members.iter().copied().zip(paradigm.roots(corpus)).collect();
    paradigms(corpus, &[]).iter().map(relatives).collect()
}

/// A sample in which a paradigm has about the square root of its members, since a rule shows in the
/// differences among paradigms. Who is in it goes by content, so one more word changes one at most.
pub(super) fn draw<'a>(corpus: &Corpus<'a>, paradigms: &[Relatives<'a>]) -> Corpus<'a> {
    let mut lots = Vec::new();
    for relatives in paradigms {
        for &(index, _) in relatives {
            let forms = &corpus.lexemes[index].forms;
            let lot = FxBuildHasher.hash_one(forms.last().map(|it| &it.variants)).wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 32;
            // A paradigm that no other word has may be a mistake, and one with gaps says less.
            let odds = if relatives.len() == 1 { 4 } else { magnitude(relatives.len()).isqrt() };
            lots.push((lot * (odds * corpus.paradigm_size()) as u64 / forms.len().max(1) as u64, index));
        }
    }
    lots.sort_unstable();
    let drawn = lots.into_iter().take(MOST_LEXEMES).map(|(_, index)| &corpus.lexemes[index]);
    let mut total = 0;
    let lexemes = drawn.take_while(|lexeme| {
        total += lexeme.forms.len();
        total - lexeme.forms.len() < MOST_FORMS
    });
    corpus.with(lexemes.map(Lexeme::copied).collect(), None)
}

/// A lexeme as the learner takes it.
pub(super) fn lexeme<'a>(corpus: &Corpus<'a>, index: usize, root: &'a str) -> datr_morph::Lexeme<'a> {
    let forms = corpus.lexemes[index].forms.iter().flat_map(|form| form.variants.iter().map(|&it| (form.cell, it)));
    datr_morph::Lexeme { root, forms: forms.collect() }
}
