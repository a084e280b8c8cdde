//! Which cells a lexeme lacks, stated apart from how it inflects.
//!
//! The top class has every cell. A set of cells that many lexemes have gets a node, an *inventory*,
//! which any class or lexeme may name. So a gap makes no class.

use std::collections::BTreeMap;

use smallvec::smallvec;

use super::paths::PathRange;
use super::{Donors, Grammar, Node, NodeId, PathId, Requirement, Right, Sentence, TOP};
use crate::corpus::{Cell, Corpus, Gaps, Inventory, Lexeme};
use crate::cost::{self, Cost};
use crate::tally::commonest;

/// A lexeme with fewer than one cell in this many is listed by what it has, not by what it lacks.
const SPARSE: usize = 4;

impl<'a> Grammar<'a> {
    /// Adds the inventories that pay, and gives each class the gaps that most of its members have.
    /// `members` are lexemes that stand for a number of others, with their class.
    pub(crate) fn add_gaps(&mut self, corpus: &Corpus, members: &[(&Lexeme, usize, NodeId)]) {
        let mut counts = BTreeMap::<Inventory, Vec<(NodeId, usize)>>::new();
        for &(lexeme, weight, class) in members {
            counts.entry(corpus.inventory(lexeme)).or_default().push((class, weight));
        }
        let weight = |users: &[(NodeId, usize)]| users.iter().map(|it| it.1).sum::<usize>();
        // In a large table a few words will have the same gaps by chance.
        let least = (corpus.lexemes.len().isqrt() / 4).max(2);
        // A word of which little is known is nearest to having no cells at all.
        let rare: Vec<_> = counts.extract_if(.., |_, users| weight(users) < least).collect();
        let sparse = rare.into_iter().filter(|(cells, _)| SPARSE * cells.len() < corpus.inflected);
        counts.entry(Inventory::new()).or_default().extend(sparse.flat_map(|(_, users)| users));
        let usual = self.usual_inventories(corpus, &counts);

        let (old_nodes, old_answers) = (self.nodes.split_off(1), self.answers.split_off(1));
        let pays = |(cells, users): (&Inventory, &Vec<(NodeId, usize)>)| {
            let (node, cost) = self.derive(
                &self.restricted(corpus, cells, TOP, &self.answers[TOP]),
                Some(TOP),
                Donors::default(),
            );
            let mut classes: Vec<NodeId> =
                users.iter().map(|it| it.0).filter(|&it| usual[it] == Some(cells)).collect();
            classes.sort_unstable();
            classes.dedup();
            let lexemes: usize =
                users.iter().filter(|it| usual[it.0] != Some(cells)).map(|it| it.1).sum();
            let saving = (node.sentences.len() as Cost - 1) * (cost::SENTENCE + cost::NODE);
            ((classes.len() + lexemes) as Cost * saving > cost + cost::NODE)
                .then(|| (cells.clone(), node))
        };
        for (cells, node) in Vec::from_iter(counts.iter().filter_map(pays)) {
            let node = self.push(node, None);
            self.inventories.insert(cells, node);
        }

        let shift = self.inventories.len();
        let moved =
            |node: NodeId| if node == TOP { TOP } else { NodeId::new(node.index() + shift) };
        self.of_class.iter_mut().flatten().for_each(|node| *node = moved(*node));
        let all = Vec::from_iter(corpus.inflected_cells());
        for ((mut node, answers), usual) in old_nodes.into_iter().zip(old_answers).zip(&usual[1..])
        {
            node.renumber(moved);
            if let Some(parent) = node.parent {
                let cells = usual.unwrap_or(&all);
                let donors =
                    Donors { classes: false, inventory: self.inventories.get(cells).copied() };
                let forms = self
                    .derive(&self.restricted(corpus, cells, parent, &answers), node.parent, donors)
                    .0;
                node.sentences.retain(|it| self.paths.tier(&it.left).is_some());
                node.sentences.splice(..0, forms.sentences);
            }
            self.push(node, None);
        }
    }

    /// For each node, the inventory that is its default, unless that is the full one.
    fn usual_inventories<'i>(
        &self,
        corpus: &Corpus,
        counts: &'i BTreeMap<Inventory, Vec<(NodeId, usize)>>,
    ) -> Vec<Option<&'i Inventory>> {
        let mut votes = vec![Vec::new(); self.nodes.len()];
        for (cells, users) in counts {
            let cells = (cells.len() < corpus.inflected).then_some(cells);
            users.iter().for_each(|&(class, weight)| votes[class].push((cells, weight)));
        }
        // A class would need a sentence to depart from its parent, just as a lexeme would.
        for (id, node) in NodeId::enumerate(&self.nodes).rev() {
            if let Some((parent, (cells, _))) =
                node.parent.zip(commonest(votes[id].iter().copied()))
            {
                votes[parent].push((cells, 1));
            }
        }
        let mut usual = vec![None; self.nodes.len()];
        for (id, node) in NodeId::enumerate(&self.nodes).skip(1) {
            let inherited = node.parent.and_then(|parent| usual[parent]);
            usual[id] = commonest([(inherited, 1)].into_iter().chain(votes[id].iter().copied()))
                .and_then(|it| it.0);
        }
        usual
    }

    /// The requirements that a node under `parent` have `answers` in `cells`, and no other forms.
    fn restricted(
        &self,
        corpus: &Corpus,
        cells: &[Cell],
        parent: NodeId,
        answers: &[u32],
    ) -> Vec<Requirement<'a>> {
        let mut known: Vec<PathId> =
            cells.iter().chain(&corpus.lemma).map(|&cell| self.paths.of_form(cell)).collect();
        known.sort_unstable();
        let keep = |&path: &PathId| {
            self.strictly(path, smallvec![self.rights[answers[path] as usize].clone()])
        };
        let mut requirements: Vec<_> =
            known.iter().map(keep).chain(self.no_others(Some(parent), &known)).collect();
        requirements.sort_unstable_by_key(|it| (it.path, it.depth));
        requirements
    }

    /// The requirements that `lexeme` have no value where it should have none.
    pub(crate) fn gaps(
        &self,
        corpus: &Corpus,
        lexeme: &Lexeme,
        class: Option<NodeId>,
    ) -> Vec<Requirement<'a>> {
        let mut known: Vec<PathId> = lexeme
            .forms
            .iter()
            .chain(&lexeme.attributes)
            .map(|it| self.paths.of_form(it.cell))
            .collect();
        known.sort_unstable();
        match corpus.gaps {
            Gaps::Open => Vec::new(),
            Gaps::Empty => self.no_others(class, &known),
            Gaps::Predicted => {
                let absent = lexeme.defective.iter().copied().chain(corpus.other_cells());
                let absent = absent
                    .map(|cell| self.paths.of_form(cell))
                    .filter(|path| known.binary_search(path).is_err());
                absent.map(|path| self.strictly(path, smallvec![Right::Undefined])).collect()
            }
        }
    }

    /// The requirements that a node under `parent` have a form only at the sorted paths `known`.
    /// A branch without any takes one requirement, so the work follows the forms and not the cells.
    fn no_others(&self, parent: Option<NodeId>, known: &[PathId]) -> Vec<Requirement<'a>> {
        let none =
            |path, depth| Requirement { depth, ..self.strictly(path, smallvec![Right::Undefined]) };
        let (mut found, mut pending): (_, Vec<(PathRange, usize)>) =
            (Vec::new(), vec![(self.paths.forms(), 0)]);
        while let Some((range, depth)) = pending.pop() {
            let within = &known[known.partition_point(|&it| it < range.start)
                ..known.partition_point(|&it| it < range.end)];
            if within.is_empty() && depth > 0 {
                let answered =
                    range.iter().find(|&path| *self.answer(parent, path) != Right::Undefined);
                found.push(none(answered.unwrap_or(range.start), depth));
            } else if within.len() < range.len() {
                let is_cell = self.paths.key(range.start).len() == depth;
                found.extend(
                    (is_cell && within.first() != Some(&range.start))
                        .then(|| none(range.start, depth)),
                );
                pending.extend(self.paths.branches(range, depth).map(|branch| (branch, depth + 1)));
            }
        }
        found
    }

    /// The node that has just `cells`, if there is one.
    pub(crate) fn inventory(&self, cells: &Inventory) -> Option<NodeId> {
        self.inventories.get(cells).copied()
    }

    /// The inventories follow the top class.
    #[inline]
    pub(crate) fn is_inventory(&self, node: NodeId) -> bool {
        (1..=self.inventories.len()).contains(&node.index())
    }

    /// Whether `sentence` only takes cells away, gives some back, or says which is then the lemma.
    pub(crate) fn is_about_gaps(&self, sentence: &Sentence) -> bool {
        self.has_slots
            && self.paths.tier(&sentence.left).is_none()
            && matches!(
                sentence.right,
                Right::Undefined | Right::Parent | Right::Node(_) | Right::Referral(_)
            )
    }
}

impl Node<'_> {
    fn renumber(&mut self, moved: impl Fn(NodeId) -> NodeId) {
        self.parent = self.parent.map(&moved);
        for sentence in &mut self.sentences {
            if let Right::Node(donor) = &mut sentence.right {
                *donor = moved(*donor);
            }
        }
    }
}
