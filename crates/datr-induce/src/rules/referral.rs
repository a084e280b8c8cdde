//! The global rule between an object's own paths: `<pl dat> == "<pl nom>" n`.
//!
//! Far too many such sentences happen to hold for the search to weigh them all. This module keeps,
//! for each path, the few that generalise: those that explain different values in different
//! paradigms, and those that hold in parallel for several paths.

use std::cmp::Reverse;

use indexmap::IndexMap;
use rayon::prelude::*;
use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};

use crate::analysis::{Analysis, Fact, Family, Paradigm, PathId, Reach, Symbol};
use crate::search::side::Side;
use crate::search::trie::Trie;

/// How many other paths are tried as the source of a path's value.
const SOURCES: usize = 56;
/// How far from a path, in the order of writing, its sources are sought.
const HORIZON: usize = 400;
/// How many paradigms suggest referrals for a path, and how many they are tried on.
const PROPOSERS: usize = 24;
const JURY: usize = 128;
/// How many referrals are tried for a path, and how many of each sort are kept.
const SHORTLIST: usize = 48;
const KEPT: usize = 5;
/// An identity of two cells is no accident if it holds for this many different values.
const SYSTEMATIC: usize = 4;

/// A value as two pieces, at least one of them the value of another path.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Referral<Text = Vec<Symbol>>([Piece<Text>; 2]);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Piece<Text> {
    Path(PathId),
    Text(Text),
}

impl<Text: AsRef<[Symbol]>> Referral<Text> {
    pub(crate) fn gives(&self, value: &[Symbol], paradigm: &Paradigm, analysis: &Analysis) -> bool {
        let rest = self.0.iter().try_fold(value, |rest, piece| match piece {
            Piece::Path(path) => rest.strip_prefix(analysis.value(paradigm.facts[*path as usize])?),
            Piece::Text(text) => rest.strip_prefix(text.as_ref()),
        });
        rest.is_some_and(<[_]>::is_empty)
    }

    fn is_identity(&self) -> bool {
        matches!(&self.0[1], Piece::Text(text) if text.as_ref().is_empty())
    }

    pub(crate) fn symbols(&self) -> Vec<Symbol> {
        let mut symbols = Vec::new();
        for piece in &self.0 {
            match piece {
                Piece::Path(path) => symbols.push(Symbol::Path(*path)),
                Piece::Text(text) => symbols.extend_from_slice(text.as_ref()),
            }
        }
        symbols
    }
}

/// A referral that the search is to weigh.
#[derive(Clone, Debug)]
pub(crate) struct Proposal {
    pub(crate) referral: Referral,
    /// Two cells are the same in paradigms that have different forms in them. That is worth saying
    /// even where it saves nothing.
    pub(crate) is_syncretism: bool,
}

struct Candidate<'a> {
    referral: Referral<&'a [Symbol]>,
    /// A bit for each paradigm of the jury in which it holds.
    holds: u128,
    /// How many different values it explains.
    values: usize,
    parallel_readings: Vec<Side>,
}

/// The referrals worth weighing for each path. They never form a cycle.
pub(crate) fn propose(analysis: &Analysis) -> Vec<Vec<Proposal>> {
    let trie = &Trie::new(&analysis.paths);
    let sources = acyclic_sources(analysis);
    let candidates: Vec<Vec<Candidate>> = (sources.par_iter().enumerate())
        .map(|(path, sources)| shortlist(analysis, trie, path, sources))
        .collect();

    let mut breadth = FxHashMap::<&Side, (usize, u32)>::default();
    for candidate in candidates.iter().flatten() {
        for reading in &candidate.parallel_readings {
            let (paths, hits) = breadth.entry(reading).or_default();
            *paths += 1;
            *hits += candidate.holds.count_ones();
        }
    }
    let reach = |candidate: &Candidate| {
        let readings = candidate.parallel_readings.iter().map(|reading| breadth[reading]);
        readings.filter(|(paths, _)| *paths > 1).map(|(_, hits)| hits).max().unwrap_or(0)
    };
    let variety = |candidate: &Candidate| if candidate.values > 1 { candidate.values } else { 0 };

    let keep = |candidates: &Vec<Candidate>| {
        let mut kept = best(candidates, variety);
        for index in best(candidates, |candidate| reach(candidate) as usize) {
            if !kept.contains(&index) {
                kept.push(index);
            }
        }
        let own = |piece: Piece<&[Symbol]>| match piece {
            Piece::Path(path) => Piece::Path(path),
            Piece::Text(text) => Piece::Text(text.to_vec()),
        };
        let proposal = |Candidate { referral, values, .. }: &Candidate| Proposal {
            referral: Referral(referral.0.map(own)),
            is_syncretism: referral.is_identity() && *values >= SYSTEMATIC,
        };
        kept.into_iter().map(|index| proposal(&candidates[index])).collect()
    };
    candidates.iter().map(keep).collect()
}

/// The candidates of highest merit. Each but the first two must hold where no better one does.
fn best(candidates: &[Candidate], merit: impl Fn(&Candidate) -> usize) -> Vec<usize> {
    let mut ranked: Vec<_> = candidates.iter().map(&merit).enumerate().collect();
    ranked.retain(|(_, merit)| *merit > 0);
    ranked.sort_by_key(|&(i, merit)| Reverse((merit, candidates[i].holds.count_ones())));
    let mut covered = 0;
    let mut kept = Vec::new();
    for (index, _) in ranked {
        if kept.len() < 2 || (kept.len() < KEPT && candidates[index].holds & !covered != 0) {
            covered |= candidates[index].holds;
            kept.push(index);
        }
    }
    kept
}

fn shortlist<'a>(
    analysis: &'a Analysis,
    trie: &Trie,
    path: usize,
    sources: &[PathId],
) -> Vec<Candidate<'a>> {
    if sources.is_empty() {
        return Vec::new();
    }
    let jury = varied_paradigms(analysis, path);
    let mut suggested = IndexMap::<Referral<&[Symbol]>, u32, FxBuildHasher>::default();
    for &(paradigm, value) in jury.iter().take(PROPOSERS) {
        let whole_only = analysis.paths[path].family == Some(Family::Forms)
            && !analysis.paths[path].parts.is_empty();
        suggest(analysis, paradigm, value, sources, |referral| {
            if !whole_only || referral.is_identity() {
                *suggested.entry(referral).or_default() += 1;
            }
        });
    }
    suggested.sort_by(|_, a, _, b| b.cmp(a));

    let try_out = |referral: Referral<&'a [Symbol]>| {
        let mut holds = 0;
        let mut values = FxHashSet::default();
        for (seat, &(paradigm, value)) in jury.iter().enumerate() {
            if referral.gives(value, paradigm, analysis) {
                holds |= 1 << seat;
                values.insert(paradigm.facts[path]);
            }
        }
        let readings = Side::readings(&referral.symbols(), path as PathId, trie);
        let parallel_readings = readings.into_iter().skip(1).collect();
        Candidate { referral, holds, values: values.len(), parallel_readings }
    };
    suggested.into_keys().take(SHORTLIST).map(try_out).collect()
}

/// Paradigms with a value for `path`: one for each value first, then a second, and so on.
fn varied_paradigms(analysis: &Analysis, path: usize) -> Vec<(&Paradigm, &[Symbol])> {
    let mut seen = FxHashMap::<Fact, u32>::default();
    let mut ranked = Vec::new();
    for paradigm in analysis.paradigms.keys().take(8 * JURY) {
        if let Some(value) = analysis.value(paradigm.facts[path]) {
            let repeats = seen.entry(paradigm.facts[path]).or_default();
            ranked.push((*repeats, paradigm, value));
            *repeats += 1;
        }
    }
    ranked.sort_by_key(|(repeats, ..)| *repeats);
    ranked.into_iter().take(JURY).map(|(_, paradigm, value)| (paradigm, value)).collect()
}

/// Reports each way of building `value` from the paradigm's values for `sources`.
fn suggest<'a>(
    analysis: &'a Analysis,
    paradigm: &Paradigm,
    value: &'a [Symbol],
    sources: &[PathId],
    mut report: impl FnMut(Referral<&'a [Symbol]>),
) {
    let shareable = |text: &[Symbol]| !text.iter().any(|symbol| matches!(symbol, Symbol::Own(_)));
    let (mut heads, mut tails) = (Vec::new(), Vec::new());
    for &source in sources {
        let Some(part) = analysis.value(paradigm.facts[source as usize]) else { continue };
        if let Some(rest) = value.strip_prefix(part).filter(|rest| shareable(rest)) {
            report(Referral([Piece::Path(source), Piece::Text(rest)]));
            heads.push((source, part.len()));
        }
        let rest = value.strip_suffix(part).filter(|rest| !rest.is_empty() && shareable(rest));
        if let Some(rest) = rest {
            report(Referral([Piece::Text(rest), Piece::Path(source)]));
            tails.push((source, part.len()));
        }
    }
    for &(head, length) in heads.iter().filter(|(_, length)| (1..value.len()).contains(length)) {
        for &(tail, _) in tails.iter().filter(|tail| length + tail.1 == value.len()).take(3) {
            report(Referral([Piece::Path(head), Piece::Path(tail)]));
        }
    }
}

/// For each path, the related paths that it may refer to.
///
/// Paths are ranked in the order of writing, except that one whose value is often part of
/// another's comes before that other. A path refers only to those of lower rank.
fn acyclic_sources(analysis: &Analysis) -> Vec<Vec<PathId>> {
    let count = analysis.paths.len();
    let mut related: Vec<Vec<PathId>> =
        (0..count).into_par_iter().map(|path| related_paths(analysis, path)).collect();
    let parts_of = |path: usize| {
        let related = related[path].iter().map(|&other| other as usize);
        related.filter(|&other| is_part_of(analysis, other, path)).rev().collect::<Vec<_>>()
    };
    let mut parts: Vec<Vec<usize>> = (0..count).into_par_iter().map(parts_of).collect();

    let mut ranks = vec![usize::MAX; count];
    let mut entered = vec![false; count];
    let mut next_rank = 0;
    for start in 0..count {
        let mut stack = vec![start];
        while let Some(&path) = stack.last() {
            entered[path] = true;
            match parts[path].pop() {
                Some(part) if !entered[part] => stack.push(part),
                Some(_) => {}
                None => {
                    ranks[path] = ranks[path].min(next_rank);
                    next_rank += 1;
                    stack.pop();
                }
            }
        }
    }
    for (path, sources) in related.iter_mut().enumerate() {
        sources.retain(|&source| ranks[source as usize] < ranks[path]);
    }
    related
}

/// The paths of the same family, those that differ in fewest atoms first.
fn related_paths(analysis: &Analysis, path: usize) -> Vec<PathId> {
    let this = &analysis.paths[path];
    if this.family.is_none() {
        return Vec::new();
    }
    let nearby = path.saturating_sub(HORIZON)..analysis.paths.len().min(path + HORIZON);
    let mut related: Vec<usize> =
        nearby.filter(|&i| i != path && analysis.paths[i].family == this.family).collect();
    related.sort_by_cached_key(|&other| {
        let other = &analysis.paths[other].atoms;
        let shared = this.atoms.iter().rev().take(16).filter(|atom| other.contains(atom)).count();
        this.atoms.len().max(other.len()).saturating_sub(shared)
    });
    related.into_iter().take(SOURCES).map(|other| other as PathId).collect()
}

fn is_part_of(analysis: &Analysis, part: usize, whole: usize) -> bool {
    let inside = |part: &[Symbol], whole: &[Symbol]| {
        let telling = !part.is_empty() || analysis.reach != Reach::Maximal;
        telling && part.len() < whole.len() && (whole.starts_with(part) || whole.ends_with(part))
    };
    let (mut compared, mut forwards, mut backwards) = (0, 0, 0);
    for paradigm in analysis.paradigms.keys().take(PROPOSERS) {
        let values = [part, whole].map(|path| analysis.value(paradigm.facts[path]));
        if let [Some(part), Some(whole)] = values {
            compared += 1;
            forwards += usize::from(inside(part, whole));
            backwards += usize::from(inside(whole, part));
        }
    }
    forwards > 2 * backwards && 5 * forwards >= compared
}
