//! The runs of units that all of a lexeme's forms share, in order: `B` and `ch` in *Bach, Bäche*.

use std::ops::Range;

use smallvec::SmallVec;

use crate::units::{Unit, find};

/// Only this many first units of a form are searched, which keeps the work linear.
pub(super) const MAX_SEARCHED: usize = 120;
const MAX_ANCHORS: usize = 4;
/// A gap between anchors that is filled in more ways than this holds an affix, not an alternation.
const MAX_FILLERS: usize = 6;

/// Where each anchor stands in one form.
pub(super) type Anchors = SmallVec<[Range<usize>; 2]>;

/// The anchors of each of `forms`. All have the same number, which may be none.
pub(super) fn anchors(forms: &[&[Unit]]) -> Vec<Anchors> {
    let mut found = vec![Anchors::new(); forms.len()];
    if let [only] = forms {
        found[0].extend((!only.is_empty()).then_some(0..only.len()));
        return found;
    }
    // The longest common substring comes first, and then those in the gaps that it leaves.
    let mut gap = 0;
    while found.first().is_some_and(|first| gap <= first.len() && first.len() < MAX_ANCHORS) {
        let gaps: SmallVec<[Range<usize>; 8]> = (forms.iter().zip(&found))
            .map(|(form, anchors)| gap_before(anchors, gap, form.len().min(MAX_SEARCHED)))
            .collect();
        match anchor_within(forms, &gaps, &found, gap) {
            Some(new) => found.iter_mut().zip(new).for_each(|(all, new)| all.insert(gap, new)),
            None => gap += 1,
        }
    }
    found
}

/// What stands before anchor number `gap`, or after the last.
pub(super) fn gap_before(anchors: &Anchors, gap: usize, length: usize) -> Range<usize> {
    let start = gap.checked_sub(1).map_or(0, |previous| anchors[previous].end);
    start..anchors.get(gap).map_or(length, |next| next.start)
}

fn anchor_within(
    forms: &[&[Unit]],
    gaps: &[Range<usize>],
    found: &[Anchors],
    gap: usize,
) -> Option<SmallVec<[Range<usize>; 8]>> {
    let texts: SmallVec<[&[Unit]; 8]> =
        forms.iter().zip(gaps).map(|(form, gap)| &form[gap.clone()]).collect();
    let shared = longest_common(&texts)?;
    // Next to another anchor, the nearest occurrence is the one that belongs to the stem.
    let has_right_neighbour = gap < found[0].len();
    let mut fillers = SmallVec::<[&[Unit]; 8]>::new();
    let mut places = SmallVec::new();
    for (text, range) in texts.iter().zip(gaps) {
        let (at, filler) = if has_right_neighbour {
            let at = text.windows(shared.len()).rposition(|window| window == shared)?;
            (at, &text[at + shared.len()..])
        } else {
            let at = find(text, shared)?;
            (at, &text[..at])
        };
        if !found[0].is_empty() && !fillers.contains(&filler) {
            fillers.push(filler);
            if fillers.len() > MAX_FILLERS {
                return None;
            }
        }
        places.push(range.start + at..range.start + at + shared.len());
    }
    Some(places)
}

fn longest_common<'a>(texts: &[&'a [Unit]]) -> Option<&'a [Unit]> {
    let shortest = *texts.iter().min_by_key(|text| text.len())?;
    let agree = |text: &&[Unit]| text.iter().zip(shortest).take_while(|(a, b)| a == b).count();
    let mut best = &shortest[..texts.iter().map(agree).min()?];
    for start in 0..shortest.len() {
        while let Some(longer) = shortest.get(start..=start + best.len())
            && texts.iter().all(|text| find(text, longer).is_some())
        {
            best = longer;
        }
    }
    (!best.is_empty()).then_some(best)
}
