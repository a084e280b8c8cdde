//! Proposing rules of referral: the paths whose value is, in class after class, that of another.

use std::cmp::Reverse;

use rustc_hash::{FxHashMap, FxHashSet};

use super::paths::PathRange;
use super::{PathId, Paths, Right};

/// How many referrals of each kind are kept for one path.
const MOST_REFERRALS: usize = 2;

/// How many earlier paths with the same value are tried in each class.
const MOST_TARGETS: usize = 4;

/// Sibling branches are compared with this many before them.
const MOST_SIBLINGS: usize = 12;

/// What one class has at each path.
pub(super) type Values<'a> = Vec<Option<Right<'a>>>;

/// For each path, the referrals that are worth trying. Agreement in one value alone is no evidence:
/// a default says that as well. Only paths that are `eligible` are referred to.
pub(super) fn propose<'a>(
    paths: &Paths,
    classes: &[Values<'a>],
    eligible: &[bool],
) -> Vec<Vec<Right<'a>>> {
    let mut found = fixed(paths, classes, eligible);
    let mut parallels = vec![Vec::new(); paths.len()];
    parallel(paths, classes, eligible, paths.all(), 0, &mut parallels);
    for (found, mut parallels) in found.iter_mut().zip(parallels) {
        parallels.sort_unstable();
        found.extend(parallels.into_iter().take(MOST_REFERRALS).map(|(_, right)| right));
    }
    found
}

fn fixed<'a>(paths: &Paths, classes: &[Values<'a>], eligible: &[bool]) -> Vec<Vec<Right<'a>>> {
    let mut targets = vec![Vec::new(); paths.len()];
    for values in classes.iter().filter(|_| classes.len() > 1) {
        let mut holders = FxHashMap::<_, Vec<PathId>>::default();
        for (path, value) in
            PathId::enumerate(values).filter_map(|(path, it)| Some((path, it.as_ref()?)))
        {
            let holders = holders.entry((paths.place(path).0, value)).or_default();
            targets[path]
                .extend(holders.iter().take(1).chain(holders.iter().rev().take(MOST_TARGETS - 1)));
            holders.extend((eligible[path] && paths.is_leaf(path)).then_some(path));
        }
    }
    let best = |(path, mut targets): (PathId, Vec<PathId>)| {
        targets.sort_unstable();
        targets.dedup();
        let evidence = |target| Some((Reverse(agreement(classes, [(path, target)])?), target));
        let mut ranked: Vec<_> = targets.into_iter().filter_map(evidence).collect();
        ranked.sort_unstable();
        ranked.into_iter().take(MOST_REFERRALS).map(|(_, target)| Right::Referral(target)).collect()
    };
    paths.all().iter().zip(targets).map(best).collect()
}

fn parallel<'a>(
    paths: &Paths,
    classes: &[Values<'a>],
    eligible: &[bool],
    range: PathRange,
    depth: usize,
    found: &mut [Vec<(Reverse<usize>, Right<'a>)>],
) {
    let branches: Vec<_> = paths.branches(range, depth).filter(|branch| branch.len() > 1).collect();
    for (index, source) in branches.iter().enumerate() {
        let earlier = branches[..index].iter().take(MOST_SIBLINGS);
        let is_like =
            |target: &&PathRange| paths.place(target.start).0 == paths.place(source.start).0;
        for target in
            earlier.filter(is_like).filter(|it| eligible[it.indices()].iter().all(|&it| it))
        {
            let pairs = source
                .iter()
                .filter_map(|path| Some((path, paths.transposed(path, depth + 1, target.start)?)));
            let Some(agreement) = agreement(classes, pairs) else { continue };
            let right =
                Right::Parallel { depth: depth + 1, source: source.start, target: target.start };
            found[source.indices()]
                .iter_mut()
                .for_each(|found| found.push((Reverse(agreement), right.clone())));
        }
        parallel(paths, classes, eligible, *source, depth + 1, found);
    }
}

/// How often the paths of `pairs` have the same value, if they do so in two or more different
/// values, and in most of those that some class has for them.
fn agreement(
    classes: &[Values],
    pairs: impl IntoIterator<Item = (PathId, PathId)>,
) -> Option<usize> {
    let (mut values, mut counts) = (FxHashSet::default(), vec![(0, 0); classes.len()]);
    for (path, target) in pairs {
        for (class, (same, all)) in classes.iter().zip(&mut counts) {
            let (Some(value), Some(other)) = (&class[path], &class[target]) else { continue };
            values.extend((value == other).then_some(value));
            (*same, *all) = (*same + usize::from(value == other), *all + 1);
        }
    }
    let agreeing = counts.iter().filter(|(same, all)| 2 * same > *all);
    Some(agreeing.map(|(same, _)| same).sum()).filter(|&same| same > 1 && values.len() > 1)
}
