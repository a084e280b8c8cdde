//! Finding the header among a table's first rows.

use std::cmp::Reverse;

use rustc_hash::FxHashSet;

use super::Hints;
use super::header::{Header, join_tiers};
use super::verdict::{Verdict, is_known, verdict};
use crate::Kind;
use crate::grid::{Row, margin, usual_width};
use crate::vocabulary::Heading;

const MOST_TITLES: usize = 20;

/// The widest and then the clearest of the rows above the data that look like a header.
pub(super) fn find(head: &[Row<'_>], hints: Hints<'_>) -> Option<Header> {
    let usual = usual_width(head);
    let is_pairs = usual <= margin(head) + 2;
    let judge = |i: usize| verdict(head[i], &head[i + 1..], is_pairs);
    let (mut candidates, mut is_below_full_row) = (Vec::new(), false);
    for (i, row) in head.iter().enumerate().take(MOST_TITLES).filter(|(_, row)| !row.is_lone()) {
        let (verdict, is_full) = (judge(i), row.width() >= usual);
        // Rows such as `Author:, me` can be as wide as the table, but so can data.
        let is_credible = match verdict {
            Verdict::Data if is_full => break,
            Verdict::Data | Verdict::Unclear => false,
            Verdict::Odd => is_full && !is_below_full_row,
            Verdict::Worded => !is_below_full_row || is_unmistakable(*row),
        };
        if is_credible {
            candidates.push((row.width().min(usual), verdict, Reverse(i)));
            if is_full && verdict == Verdict::Worded {
                break;
            }
        }
        is_below_full_row |= is_full;
    }
    let demanded = || {
        let first_full = head.iter().position(|row| row.width() >= usual && !row.is_lone());
        first_full.or(Some(0)).filter(|_| hints.demand(Kind::Wide) || hints.demand(Kind::Rows))
    };
    let found = candidates.into_iter().max().map(|(.., Reverse(i))| i).or_else(demanded)?;

    let is_tier = |i: usize| i + 1 < head.len() && heads_groups(head[i], head[i + 1], judge(i + 1));
    let top = (0..found).rev().take_while(|&i| is_tier(i)).last().unwrap_or(found);
    let lacks_names = |bottom: usize| {
        let names = join_tiers(&head[top..=bottom]);
        let mut seen = FxHashSet::default();
        !names.iter().skip(head[top].indent()).all(|name| !name.is_empty() && seen.insert(name))
    };
    let goes_on = |&i: &usize| is_tier(i) && (i == top || lacks_names(i));
    let bottom = found + (found..).take_while(goes_on).count();
    let is_inferred = hints.options.kind.is_none() && !head[found].filled().any(is_known);
    let names = join_tiers(&head[top..=bottom]);
    Some(Header { first_line: head[top].line, last_line: head[bottom].line, names, is_inferred })
}

/// Whether `upper` groups the headings of `lower`, which would not name the columns alone.
fn heads_groups(upper: Row<'_>, lower: Row<'_>, of_lower: Verdict) -> bool {
    let lemma = (0..upper.width()).find(|&column| Heading::of(upper.field(column)).is_lemma());
    let leaves_lemma = lemma.is_some_and(|it| ["", upper.field(it)].contains(&lower.field(it)));
    let contradicts_lemma =
        lemma.is_some_and(|it| !leaves_lemma && !Heading::of(lower.field(it)).is_lemma());
    let spans = upper.has_repeats() || upper.filled().count() < lower.width() - upper.indent();
    of_lower >= Verdict::Odd
        && !upper.is_lone()
        && !upper.fields.iter().eq(lower.fields)
        && !contradicts_lemma
        && (lower.has_repeats() && spans || leaves_lemma && (spans || of_lower == Verdict::Worded))
}

fn is_unmistakable(row: Row<'_>) -> bool {
    let headings: Vec<Heading> = row.filled().map(Heading::of).collect();
    !headings.contains(&Heading::Unknown) && headings.iter().any(|heading| heading.is_lemma())
}
