//! The global rule for a node's own values: `fels _n` becomes `"<root>" _n`.
//!
//! This is what makes the sentences of two nodes equal, and so all that follows possible.

use rustc_hash::{FxHashMap, FxHashSet};

use super::Block;
use crate::analysis::{Analysis, Fact, Family, Member, Paradigm, Path, PathId, Reach, Symbol};
use crate::units::Unit;

/// How many of a node's own values are looked for in its others.
const MAX_SOURCES: usize = 16;

pub(super) fn quote_own_values(block: &Block) -> Analysis {
    let path = |atoms: &&[_]| Path {
        atoms: atoms.to_vec(),
        is_given: true,
        family: Some(Family::Forms),
        parts: Vec::new(),
    };
    let mut analysis = Analysis::new(block.paths.iter().map(path).collect(), Reach::Maximal);

    let mut users = FxHashMap::<&[Unit], usize>::default();
    let mut columns = vec![Vec::new(); block.paths.len()];
    for (_, facts) in &block.nodes {
        let values: FxHashSet<&[Unit]> = facts.iter().map(|(_, value)| *value).collect();
        values.into_iter().for_each(|value| *users.entry(value).or_default() += 1);
        facts.iter().for_each(|(path, value)| columns[*path as usize].push(*value));
    }
    // A path such as `<root>` is each node's own even where two nodes happen to agree.
    let is_lexical: Vec<bool> = (columns.iter())
        .map(|values| {
            4 * values.iter().collect::<FxHashSet<_>>().len() > 3 * values.len() && values.len() > 1
        })
        .collect();
    let mean_lengths: Vec<usize> = (columns.iter())
        .map(|values| 100 * values.iter().map(|value| value.len()).sum::<usize>() / values.len())
        .collect();

    for (object, facts) in &block.nodes {
        let mut shortest_first = facts.clone();
        shortest_first.sort_by_key(|&(path, value)| {
            (value.len(), mean_lengths[path as usize], block.paths[path as usize].len())
        });
        let mut paradigm = Paradigm { facts: vec![Fact::Unstated; block.paths.len()], grades: 0 };
        let mut member = Member { object: *object, ..Member::default() };
        let mut sources = Vec::new();
        for (path, value) in shortest_first {
            let mut symbols = quote(value, &sources);
            let is_own = users[value] == 1 || is_lexical[path as usize];
            if is_own && !value.is_empty() && symbols.iter().all(|it| it.unit().is_some()) {
                symbols = vec![member.keep(symbols)];
                sources.extend((sources.len() < MAX_SOURCES).then_some((path, value)));
            }
            paradigm.facts[path as usize] = Fact::Stated(analysis.intern(&symbols));
        }
        analysis.paradigms.entry(paradigm).or_default().push(member);
    }
    analysis.sort();
    analysis
}

/// `value` with a reference in place of each run that is a source, the longest first.
fn quote(mut value: &[Unit], sources: &[(PathId, &[Unit])]) -> Vec<Symbol> {
    let mut symbols = Vec::new();
    while let Some(&first) = value.first() {
        let source = sources.iter().rev().find(|(_, source)| value.starts_with(source));
        symbols.push(source.map_or(Symbol::Unit(first), |(path, _)| Symbol::Path(*path)));
        value = &value[source.map_or(1, |(_, source)| source.len())..];
    }
    symbols
}
