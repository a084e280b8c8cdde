//! Lining up a lexeme's stems, to find the sites at which they differ.

use std::cmp::Reverse;

use smallvec::SmallVec;

use crate::Notation;
use crate::classes::Alternant;

/// A stem, or one part of it, in the root and in some other alternants, in their order.
pub(crate) type Allomorphs<'a> = SmallVec<[(Alternant, &'a str); 3]>;

/// A changing part of more letters than this is no alternation, and is not looked into.
const LONGEST_DIVIDED: usize = 32;

/// What is left of `stems` without the start and the end that they all share.
pub(crate) fn changing_part<'a>(notation: Notation, stems: &Allomorphs<'a>) -> Allomorphs<'a> {
    trim(notation, stems).1
}

/// `stems` as their common start, their changing part, and their common end.
pub(super) fn coarse<'a>(notation: Notation, stems: &Allomorphs<'a>) -> Vec<Allomorphs<'a>> {
    let (before, middle, after) = trim(notation, stems);
    vec![constant(stems, before), middle, constant(stems, after)]
}

/// The like, with the changing part divided wherever all have the same letters in it.
pub(super) fn fine<'a>(notation: Notation, stems: &Allomorphs<'a>) -> Vec<Allomorphs<'a>> {
    let (before, middle, after) = trim(notation, stems);
    let mut columns = vec![constant(stems, before)];
    match anchor(notation, &middle) {
        Some((anchor, starts)) => {
            let sides = middle.iter().zip(starts).map(|(&(alternant, text), start)| {
                ((alternant, &text[..start]), (alternant, &text[start + anchor.len()..]))
            });
            let (left, right) = sides.unzip();
            columns.extend(fine(notation, &left));
            columns.push(constant(stems, anchor));
            columns.extend(fine(notation, &right));
        }
        None => columns.push(middle),
    }
    columns.push(constant(stems, after));
    columns
}

fn constant<'a>(stems: &Allomorphs, text: &'a str) -> Allomorphs<'a> {
    stems.iter().map(|it| (it.0, text)).collect()
}

/// The start that all `stems` share, what is then left of each, and the end that they share.
pub(crate) fn trim<'a>(
    notation: Notation,
    stems: &Allomorphs<'a>,
) -> (&'a str, Allomorphs<'a>, &'a str) {
    let root = stems[0].1;
    let between = |before: &str, after: &str| -> Option<Allomorphs<'a>> {
        stems.iter().map(|it| Some((it.0, notation.between(it.1, before, after)?))).collect()
    };
    let cuts = notation.cuts(root);
    let start = cuts.iter().copied().rfind(|&at| between(&root[..at], "").is_some()).unwrap_or(0);
    let with_end = |end: usize| Some((between(&root[..start], &root[end..])?, &root[end..]));
    let found = cuts.into_iter().filter(|&at| at >= start).find_map(with_end);
    found.map_or_else(|| ("", stems.clone(), ""), |(middle, after)| (&root[..start], middle, after))
}

/// The longest stretch that all of `parts` have, and where it starts in each. Of equals, it is the
/// one that moves least.
fn anchor<'a>(notation: Notation, parts: &Allomorphs<'a>) -> Option<(&'a str, Vec<usize>)> {
    let root = parts[0].1;
    let cuts = Some(notation.cuts(root)).filter(|it| it.len() <= LONGEST_DIVIDED)?;
    let locate = |(first, last): (usize, usize)| {
        let (start, stretch) = (cuts[first], &root[cuts[first]..cuts[last]]);
        let nearest = |&(_, text): &(_, &str)| {
            let is_whole = |&at: &usize| {
                notation.can_cut(text, at) && notation.can_cut(text, at + stretch.len())
            };
            let starts = text.match_indices(stretch).map(|it| it.0).filter(is_whole);
            starts.min_by_key(|at| at.abs_diff(start))
        };
        let starts = parts.iter().map(nearest).collect::<Option<Vec<_>>>()?;
        let shift: usize = starts.iter().map(|at| at.abs_diff(start)).sum();
        Some(((Reverse(last - first), shift), (stretch, starts)))
    };
    let stretches = (0..cuts.len()).flat_map(|last| (0..last).map(move |first| (first, last)));
    stretches.filter_map(locate).min_by_key(|it| it.0).map(|it| it.1)
}
