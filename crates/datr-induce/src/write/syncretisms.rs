//! Choosing the sets of tags that get a variable, such as the cases that have one ending in class
//! after class.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use datr_syntax::Descriptor;
use rayon::prelude::*;

use super::generalise::Line;
use super::nodes::{NodeWriter, TagRange};
use super::variables::Variables;
use crate::features::Key;
use crate::grammar::Node;

/// A set must save more equations than the one line that declares it.
const LEAST_SAVED: usize = 2;

/// In a feature with more tags than this, many sets say the same by chance, and none would be read.
const MOST_TAGS: usize = 32;

/// Each trial writes the nodes again, so their number must not grow with the grammar.
const MOST_TRIALS: usize = 256;

/// A node, as it is written with the ranges so far.
struct Draft {
    lines: Vec<Line>,
    size: usize,
    /// The sets of tags for which it says the same.
    syncretisms: Vec<Key>,
    /// The like for those that it says with variables, but still in several lines, each with how many.
    divided: Vec<(Key, usize)>,
}

impl<'a> NodeWriter<'_, 'a> {
    /// Adds a range for each set of tags that pays, the most promising first.
    pub(super) fn name_syncretisms(&mut self, variables: &mut Variables) {
        let description = self.description;
        let classes = description.used_nodes().map(|it| &description.grammar.nodes[it]);
        let nodes = classes.chain(description.entries.iter().map(|it| &it.node));
        let nodes = Vec::from_iter(nodes.filter(|it| it.sentences.len() > 1));
        let draft = |node: &Node<'a>| self.draft(self.lines(node, node.sentences.iter()));
        let mut drafts: Vec<Draft> = nodes
            .into_par_iter()
            .map(draft)
            .filter(|it| !it.syncretisms.is_empty() || !it.divided.is_empty())
            .collect();
        let mut tried = BTreeSet::from_iter(self.ranges.iter().map(|it| it.tags.clone()));
        for _ in 0..MOST_TRIALS {
            let Some(tags) = most_promising(&drafts, &tried) else { break };
            tried.insert(tags.clone());
            self.ranges.push(TagRange { tags: tags.clone(), variable: Descriptor::atom("") });
            let is_affected = |it: &Key| it.iter().filter(|tag| tags.contains(tag)).count() > 1;
            let redrafted: Vec<(usize, Draft)> = drafts
                .par_iter()
                .enumerate()
                .filter(|(_, it)| {
                    it.syncretisms.iter().any(is_affected)
                        || it.divided.iter().any(|it| it.0 == tags)
                })
                .map(|(index, it)| (index, self.draft(it.lines.clone())))
                .collect();
            let before: usize = redrafted.iter().map(|it| drafts[it.0].size).sum();
            let after: usize = redrafted.iter().map(|it| it.1.size).sum();
            self.ranges.pop();
            if after + LEAST_SAVED <= before {
                let texts = Vec::from_iter(tags.iter().map(|&tag| self.atom(tag)));
                self.ranges.push(TagRange { variable: variables.listing(&texts), tags });
                redrafted.into_iter().for_each(|(index, draft)| drafts[index] = draft);
            }
        }
    }

    fn draft(&self, lines: Vec<Line>) -> Draft {
        let general = self.generalise(lines.clone());
        let features = &self.description.corpus.features;
        let sets = |lines: &[Line]| {
            let mut sets = self.syncretisms(lines);
            sets.retain(|tags| features.tags_of(features.of_tag(tags[0])).count() <= MOST_TAGS);
            sets
        };
        let syncretisms = sets(&general);
        let divided = if general.len() < lines.len() { sets(&lines) } else { Vec::new() };
        let divided = divided.into_iter().filter(|it| !syncretisms.contains(it));
        let divided = divided.map(|it| (self.fewest_lines(&it), it)).filter(|it| it.0 > 1);
        Draft {
            divided: divided.map(|(lines, it)| (it, lines)).collect(),
            lines,
            size: general.len(),
            syncretisms,
        }
    }

    /// About how many lines it takes to say the same for `tags`, with the variables so far.
    fn fewest_lines(&self, tags: &Key) -> usize {
        let (mut rest, mut variables) = (tags.clone(), 0);
        let ranges = self.ranges.iter().map(|it| &it.tags);
        while let Some(range) = (ranges.clone())
            .filter(|range| range.iter().all(|it| rest.contains(it)))
            .max_by_key(|it| it.len())
        {
            rest.retain(|it| !range.contains(it));
            variables += 1;
        }
        variables + rest.len()
    }
}

/// The set not yet `tried` that looks as if it would save most.
fn most_promising(drafts: &[Draft], tried: &BTreeSet<Key>) -> Option<Key> {
    let mut all = Vec::from_iter(drafts.iter().flat_map(|it| &it.syncretisms));
    all.sort_unstable();
    let counted = Vec::from_iter(all.chunk_by(|a, b| a == b).map(|it| (it[0], it.len())));
    let mut joined = BTreeMap::from_iter(counted.iter().map(|it| (it.0, 0)));
    for (tags, lines) in drafts.iter().flat_map(|it| &it.divided) {
        *joined.entry(tags).or_default() += lines - 1;
    }
    let promise = |tags: &Key| {
        let wider = counted.iter().filter(|(other, _)| tags.iter().all(|it| other.contains(it)));
        (tags.len() - 1) * wider.map(|(_, count)| count).sum::<usize>()
    };
    let open = joined.into_iter().filter(|it| !tried.contains(it.0));
    let (promise, Reverse(tags)) =
        open.map(|(it, joined)| (promise(it) + joined, Reverse(it))).max()?;
    (promise >= LEAST_SAVED).then(|| tags.clone())
}
