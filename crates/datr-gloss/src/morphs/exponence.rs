//! Which morph expresses which tag.

use std::cmp::Reverse;

use super::cut::{Cut, Kind};
use super::pieces::{Choice, Piece};
use crate::cells::TagSet;

/// How strongly a morph is tied to a tag, the weakest first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Claim {
    /// It is an affix of a form that has the tag.
    Present,
    /// Its equation was asked the tag, after this many others.
    Asked(Reverse<usize>),
    /// An equation that names the tag handed on to it.
    Referred,
    /// Its equation names the tag, among this many. The fewer, the more surely it expresses that.
    Named(Reverse<u32>),
}

/// Gives each of `tags` to the morph with the best claim to it, and leaves only morphs that show.
pub(super) fn deal(morphs: Vec<(Kind, Piece)>, tags: TagSet) -> Vec<Cut> {
    let Some(stem) = morphs.iter().position(|it| it.0 == Kind::Stem) else { return Vec::new() };
    let shows = |piece: &Piece| !piece.text.trim().is_empty();
    let mut shares: Vec<TagSet> = vec![0; morphs.len()];
    for tag in (0..TagSet::BITS as u8).filter(|tag| tags >> tag & 1 == 1) {
        let claims = morphs.iter().enumerate().filter_map(|(index, (kind, piece))| {
            let claim = match (kind, claim(&piece.choice, tag)) {
                (Kind::Affix, Claim::Present) if !shows(piece) => return None,
                (Kind::Affix, claim) => claim,
                (Kind::Stem, Claim::Named(_) | Claim::Referred) if piece.is_altered => {
                    Claim::Referred
                }
                (Kind::Stem | Kind::Particle, _) => return None,
            };
            let is_named = claim >= Claim::Referred;
            Some((
                is_named && shows(piece),
                claim,
                shows(piece),
                *kind == Kind::Affix,
                Reverse(index),
            ))
        });
        shares[claims.max().map_or(stem, |it| it.4.0)] |= 1 << tag;
    }

    // An affix that shows has a better right to a tag than one that does not.
    for (index, (kind, piece)) in morphs.iter().enumerate() {
        if *kind == Kind::Affix && shows(piece) && shares[index] == 0 {
            let asked = piece.choice.asked.iter().fold(0, |set, tag| set | 1 << tag);
            for other in (0..morphs.len()).filter(|&it| !shows(&morphs[it].1) && !piece.forms_stem)
            {
                shares[index] |= shares[other] & asked;
                shares[other] &= !asked;
            }
            // A tag may be expressed twice, as by a circumfix.
            if shares[index] == 0 {
                let Choice { named, referred, .. } = piece.choice;
                // A filler between other morphs expresses nothing, but a default at the edge does.
                let outside = if index < stem { &morphs[..index] } else { &morphs[index + 1..] };
                let is_filler = piece.forms_stem || outside.iter().any(|it| shows(&it.1));
                let sets = [named, referred, asked].into_iter().take(if is_filler { 1 } else { 3 });
                shares[index] = sets.map(|set| set & tags).find(|&set| set != 0).unwrap_or(0);
            }
        }
    }
    close_up(morphs, shares, stem)
}

fn claim(choice: &Choice, tag: u8) -> Claim {
    match choice.asked.iter().position(|&it| it == tag) {
        _ if choice.named >> tag & 1 == 1 => Claim::Named(Reverse(choice.named.count_ones())),
        _ if choice.referred >> tag & 1 == 1 => Claim::Referred,
        Some(position) => Claim::Asked(Reverse(position)),
        None => Claim::Present,
    }
}

/// Joins each morph that is empty or expresses nothing, such as a theme vowel, to its neighbour on
/// the side of the stem.
fn close_up(mut morphs: Vec<(Kind, Piece)>, shares: Vec<TagSet>, stem: usize) -> Vec<Cut> {
    // A filler that is no part of the stem's own equation is the start of the suffix.
    if let [(Kind::Affix, filler), (Kind::Affix, suffix), ..] = &mut morphs[stem + 1..]
        && shares[stem + 1] == 0
        && !filler.forms_stem
        && !suffix.text.is_empty()
    {
        suffix.text.insert_str(0, &std::mem::take(&mut filler.text));
    }
    let cut = |((kind, piece), tags): ((Kind, Piece), TagSet)| {
        let is_overt = piece.is_altered || kind == Kind::Affix && !piece.text.trim().is_empty();
        let (features, covert) = if is_overt { (tags, 0) } else { (0, tags) };
        Cut { text: piece.text, kind, features, covert }
    };
    let mut cuts = Vec::from_iter(morphs.into_iter().zip(shares).map(cut));
    let stands_alone = |outer: &Cut, inner: &Cut, is_apart: bool| match outer.kind {
        _ if outer.text.trim().is_empty() => false,
        Kind::Particle => is_apart || inner.kind != Kind::Stem,
        Kind::Stem | Kind::Affix => outer.features != 0,
    };
    let join = |cuts: &mut Vec<Cut>, inner: usize, outer: usize| {
        let (left, right) = (&cuts[inner.min(outer)].text, &cuts[inner.max(outer)].text);
        let is_apart = left.ends_with(' ') || right.starts_with(' ');
        if stands_alone(&cuts[outer], &cuts[inner], is_apart) {
            return false;
        }
        let (text, outer_cut) = (left.clone() + right, cuts.remove(outer));
        let host = &mut cuts[inner.min(outer)];
        host.text = text;
        host.features |= outer_cut.features;
        host.covert |= outer_cut.covert;
        true
    };
    let mut inner = stem;
    while inner + 1 < cuts.len() {
        inner += usize::from(!join(&mut cuts, inner, inner + 1));
    }
    for inner in (1..=stem).rev() {
        join(&mut cuts, inner, inner - 1);
    }
    cuts
}
