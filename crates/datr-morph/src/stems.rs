//! Finding a lexeme's stems from its own forms alone.

use std::ops::Range;

/// Where text may be cut without breaking a letter, a phoneme or an atom.
pub trait Cuts: Copy {
    /// The byte offsets at which `text` may be cut, from its start to its end.
    fn cuts(self, text: &str) -> Vec<usize>;

    /// Whether it may be cut at `offset`, which may also be just after a space that starts a phoneme.
    fn can_cut(self, text: &str, offset: usize) -> bool;
}

/// Only this many letters of a form are searched for a stem.
const MOST_LETTERS: usize = 120;

/// One letter that differs, as in *Hand* and *Händ*, is worth bridging for one more that matches;
/// two are not.
const MATCH: i32 = 3;
const DIFFERENCE: i32 = 2;

/// The part of `reference` that nearly all the related `forms` have, if any form is related.
pub fn shared_root<'a>(notation: impl Cuts, reference: &'a str, forms: &[&str]) -> Option<&'a str> {
    let cuts = cuts(notation, reference);
    let (mut counts, mut related) = (vec![0; cuts.len() - 1], 0);
    for form in forms {
        let form_cuts = self::cuts(notation, form);
        let pairs = align(&letters(reference, &cuts), &letters(form, &form_cuts));
        if !pairs.is_empty() && 5 * pairs.len() >= 2 * counts.len().min(form_cuts.len() - 1) {
            related += 1;
            pairs.iter().for_each(|&(position, _)| counts[position] += 1);
        }
    }
    let most = counts.iter().copied().max().filter(|_| related > 0)?;
    let is_shared = |&count: &usize| count >= most.min(related - related / 10);
    let (mut first, mut last) =
        (counts.iter().position(is_shared)?, counts.iter().rposition(is_shared)?);
    // Where a letter is doubled, forms may have been aligned with either, and so have shared neither.
    let is_in_all = |first: usize, last: usize| {
        forms.iter().all(|form| form.contains(&reference[cuts[first]..cuts[last + 1]]))
    };
    last += (last + 1..counts.len()).take_while(|&next| is_in_all(first, next)).count();
    first -= (0..first).rev().take_while(|&next| is_in_all(next, last)).count();
    Some(trimmed(notation, reference, cuts[first]..cuts[last + 1])).map(|range| &reference[range])
}

/// The bytes of `form` that answer to `root`, if it has at least half of the root's letters.
pub fn stem_within(notation: impl Cuts, root: &str, form: &str) -> Option<Range<usize>> {
    let (root_cuts, form_cuts) = (cuts(notation, root), cuts(notation, form));
    let pairs = align(&letters(root, &root_cuts), &letters(form, &form_cuts));
    let (first, last) = (pairs.last()?.1, pairs.first()?.1);
    let range = trimmed(notation, form, form_cuts[first]..form_cuts[last + 1]);
    (2 * pairs.len() >= root_cuts.len() - 1 && !range.is_empty()).then_some(range)
}

fn cuts(notation: impl Cuts, text: &str) -> Vec<usize> {
    let mut cuts = notation.cuts(text);
    cuts.truncate(MOST_LETTERS + 1);
    cuts
}

/// A phoneme brings the space before it, which the first of a form lacks.
fn letters<'a>(text: &'a str, cuts: &[usize]) -> Vec<&'a str> {
    cuts.windows(2).map(|ends| text[ends[0]..ends[1]].trim_ascii_start()).collect()
}

fn trimmed(notation: impl Cuts, text: &str, range: Range<usize>) -> Range<usize> {
    let start = range.end - text[range.clone()].trim_ascii_start().len();
    if start < range.end && notation.can_cut(text, start) { start..range.end } else { range }
}

/// The positions of the letters that match in the best local alignment (Smith and Waterman), from
/// the last to the first.
fn align(a: &[&str], b: &[&str]) -> Vec<(usize, usize)> {
    let width = b.len() + 1;
    let mut scores = vec![0; (a.len() + 1) * width];
    let (mut best, mut at) = (0, 0);
    for (i, x) in a.iter().enumerate() {
        for (j, y) in b.iter().enumerate() {
            let here = (i + 1) * width + j + 1;
            let diagonal = scores[here - width - 1] + if x == y { MATCH } else { -DIFFERENCE };
            scores[here] =
                diagonal.max(scores[here - width].max(scores[here - 1]) - DIFFERENCE).max(0);
            if scores[here] > best {
                (best, at) = (scores[here], here);
            }
        }
    }
    let mut pairs = Vec::new();
    while scores[at] > 0 {
        let (i, j) = (at / width - 1, at % width - 1);
        if a[i] == b[j] && scores[at] == scores[at - width - 1] + MATCH {
            pairs.push((i, j));
            at -= width + 1;
        } else {
            let steps = [width + 1, width, 1].into_iter();
            at -= steps.min_by_key(|step| -scores[at - step]).unwrap_or(1);
        }
    }
    pairs
}
