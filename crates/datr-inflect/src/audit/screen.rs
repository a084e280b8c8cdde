//! A quick pass over a whole table for the lexemes that are worth auditing.

use std::cmp::Reverse;

use datr_morph::{Fingerprint, common_prefix, spread};
use datr_table::CellId;
use rustc_hash::{FxHashMap, FxHashSet};

use super::index::{Index, ending};
use crate::numbers::{ln, mix};
use crate::rank::Rank;

/// This many lexemes that end alike and inflect alike in every cell bear each other out.
const CLASS: u32 = 8;

/// But not if this many times as many differ from them in just one form: a large table has some
/// slips several times over.
const OUTNUMBERED: u32 = 20;

/// The lexemes that no class bears out. Those that are one form short of a large class come first.
pub(super) fn unusual_lexemes(index: &Index) -> Vec<Rank> {
    let patterns = |lexeme: Rank| {
        let lemma = &index.lexeme(lexeme).lemma;
        index.forms(lexeme).map(move |(entry, form)| {
            (entry.cell, mix(pattern(lemma, form), entry.cell.index() as u64))
        })
    };
    let signature = |lexeme| patterns(lexeme).fold(0, |sum, (_, it)| it.wrapping_add(sum));
    let signatures: Vec<u64> = index.ranks().map(signature).collect();
    let rhyme = |lexeme: Rank| (signatures[lexeme.index()], ending(&index.lexeme(lexeme).lemma));
    let (mut classes, mut rhymes) = (FxHashMap::default(), FxHashMap::default());
    for (lexeme, &signature) in index.ranks().zip(&signatures) {
        classes.entry(signature).or_insert((lexeme, 0)).1 += 1;
        *rhymes.entry(rhyme(lexeme)).or_insert(0) += 1;
    }

    // Two classes differ in one form if their signatures are the same without it.
    let without_each = |signature: u64, member: Rank| {
        let rest = move |(cell, pattern): (CellId, _)| {
            mix(signature.wrapping_sub(pattern), cell.index() as u64)
        };
        patterns(member).map(rest)
    };
    let mut largest = FxHashMap::<u64, u32>::default();
    for (&signature, &(member, size)) in classes.iter().filter(|(_, class)| class.1 > 1) {
        for rest in without_each(signature, member) {
            largest.entry(rest).and_modify(|most| *most = size.max(*most)).or_insert(size);
        }
    }
    let odds = |(&signature, &(member, size)): (&u64, &(Rank, u32))| {
        let rivals = without_each(signature, member).filter_map(|rest| largest.get(&rest));
        (signature, (rivals.max().map_or(0, |rival| rival / size), size))
    };
    let odds: FxHashMap<_, _> = classes.iter().map(odds).collect();
    let unusual = index.ranks().zip(&signatures).filter_map(|(lexeme, signature)| {
        let ((odds, size), alike) = (odds[signature], rhymes[&rhyme(lexeme)]);
        (alike < CLASS || odds >= OUTNUMBERED).then_some((Reverse(odds), size, lexeme))
    });
    let mut unusual: Vec<_> = unusual.collect();
    unusual.sort_unstable();
    unusual.into_iter().map(|(.., lexeme)| lexeme).collect()
}

/// The unusual lexemes, with the likeliest to have a slip and the likeliest to have forms out of
/// place taking turns.
pub(super) fn promising_lexemes(index: &Index) -> impl Iterator<Item = Rank> + use<> {
    /// So many lexemes show well enough which cells a pattern is usual in.
    const SAMPLE: usize = 2000;
    let patterns = |lexeme: Rank| {
        let lemma = &index.lexeme(lexeme).lemma;
        index.forms(lexeme).map(move |(entry, form)| (entry.cell, pattern(lemma, form)))
    };
    let (mut here, mut most) = (FxHashMap::<(CellId, u64), u32>::default(), FxHashMap::default());
    for key in spread(&Vec::from_iter(index.ranks()), SAMPLE).flat_map(|&it| patterns(it)) {
        let count = *here.entry(key).and_modify(|count| *count += 1).or_insert(1);
        most.entry(key.1).and_modify(|most: &mut u32| *most = count.max(*most)).or_insert(count);
    }
    let misplacement = |key: (CellId, u64)| match here.get(&key) {
        Some(2..) => 0.0,
        Some(_) | None => ln(most.get(&key.1).map_or(1.0, |&most| most as f32)),
    };
    let by_slip = unusual_lexemes(index);
    let mut by_place = by_slip.clone();
    by_place.sort_by_cached_key(|&it| Reverse(patterns(it).map(misplacement).sum::<f32>() as u32));
    let mut seen = FxHashSet::default();
    by_slip.into_iter().zip(by_place).flat_map(<[_; 2]>::from).filter(move |&it| seen.insert(it))
}

/// A hash of what `form` has before and after the start of `lemma`, and of what it lacks of it.
fn pattern(lemma: &str, form: &str) -> u64 {
    let start = &lemma[..lemma.ceil_char_boundary(3)];
    let prefix = if form.starts_with(start) { 0 } else { form.find(start).unwrap_or(0) };
    let (lemma, (prefix, rest)) = (lemma.as_bytes(), form.as_bytes().split_at(prefix));
    let stem = common_prefix(lemma, rest);
    Fingerprint::of((prefix, &lemma[stem..], &rest[stem..]))
}
