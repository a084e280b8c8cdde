//! The classes as nodes that inherit from each other, with the fewest sentences that say the same.

mod defaults;
mod design;
mod dia;
mod gaps;
mod hierarchy;
mod node;
mod paths;
mod referrals;
mod requirements;
mod superclasses;

use std::cmp::Reverse;

use rustc_hash::{FxHashMap, FxHashSet};
use smallvec::SmallVec;

pub(crate) use self::design::Design;
use self::dia::{Choice, Demand, Implicit, Stated};
pub(crate) use self::node::{Node, NodeId, Requirement, Right, Sentence};
pub(crate) use self::paths::{PathId, Paths};
pub(crate) use self::requirements::conditional_value;
use crate::classes::MOST_COMPARED;
use crate::corpus::{Cell, Corpus, Gaps, Inventory};
use crate::cost::{self, Cost};
use crate::features::Tag;
use crate::slots::Template;

/// How many nodes beside its parent one node may take paths from.
const MOST_DONORS: usize = 4;

pub(crate) struct Grammar<'a> {
    pub(crate) paths: Paths,
    pub(crate) nodes: Vec<Node<'a>>,
    /// The node of each class, unless it has nothing to say.
    pub(crate) of_class: Vec<Option<NodeId>>,
    /// The nodes that only say which cells there are, by those cells.
    inventories: FxHashMap<Inventory, NodeId>,
    /// The cell whose form is the lemma of most lexemes.
    pub(crate) citation: Option<Cell>,
    /// Of the nodes, and of what they leave for lexemes to state.
    pub(crate) cost: Cost,
    /// The classes that have been given up, and lend nothing.
    retired: FxHashSet<NodeId>,
    design: Design,
    has_slots: bool,
    is_open: bool,
    paradigm_size: usize,
    /// For each node and path, the position among `rights` of what it states or inherits.
    answers: Vec<Vec<u32>>,
    rights: Vec<Right<'a>>,
}

/// The class above all others, if there are slots.
pub(crate) const TOP: NodeId = NodeId::new(0);

/// The nodes beside its parent from which a node may take paths.
#[derive(Clone, Copy, Default)]
pub(crate) struct Donors {
    /// Whether it may take them from any class.
    pub(crate) classes: bool,
    /// The node that has just its cells.
    pub(crate) inventory: Option<NodeId>,
}

/// The first of a grammar's right sides.
const UNDEFINED: u32 = 0;
const TEMPLATE: u32 = 1;

impl<'a> Grammar<'a> {
    fn empty(corpus: &Corpus, template: &Template, design: Design, citation: Option<Cell>) -> Self {
        Self {
            paths: Paths::new(corpus, template),
            nodes: Vec::new(),
            of_class: Vec::new(),
            inventories: FxHashMap::default(),
            citation,
            cost: 0,
            retired: FxHashSet::default(),
            design,
            has_slots: !template.is_empty(),
            is_open: corpus.gaps == Gaps::Open,
            paradigm_size: corpus.paradigm_size(),
            answers: Vec::new(),
            rights: vec![Right::Undefined, Right::Template],
        }
    }

    /// What `node` states or inherits for `path`. It is never a reference to a node.
    #[inline]
    pub(crate) fn answer(&self, node: Option<NodeId>, path: PathId) -> &Right<'a> {
        &self.rights[node.map_or(UNDEFINED, |node| self.answers[node][path]) as usize]
    }

    /// The sentence of `node` that answers `path`, unless that is left to its parent.
    pub(crate) fn governor<'n>(
        &self,
        node: &'n Node<'a>,
        path: PathId,
    ) -> Option<&'n Sentence<'a>> {
        let key = self.paths.key(path);
        let find =
            |length| node.sentences.binary_search_by(|it| it.left[..].cmp(&key[..length])).ok();
        (0..=key.len()).rev().find_map(find).map(|found| &node.sentences[found])
    }

    /// Like [`answer`](Self::answer), for a node that is not one of the grammar's.
    pub(crate) fn in_force<'n>(&'n self, node: &'n Node<'a>, path: PathId) -> &'n Right<'a> {
        let governor = self.governor(node, path);
        if governor.is_some_and(|it| it.is_closed && it.left.len() < self.paths.key(path).len()) {
            return &Right::Undefined;
        }
        match governor.map(|sentence| &sentence.right) {
            None | Some(Right::Parent) => self.answer(node.parent, path),
            Some(right) => right.node().map_or(right, |donor| self.answer(Some(donor), path)),
        }
    }

    /// Whether a class stays though it does not pay.
    pub(crate) fn keeps_classes(&self) -> bool {
        self.design.prefers_nodes
    }

    /// Whether any class has a right side with a stem in it.
    pub(crate) fn asks_for_root(&self) -> bool {
        self.has_slots || self.rights.iter().any(|it| matches!(it, Right::Forms(pattern) if pattern.iter().any(|it| it.alternant.is_some())))
    }

    /// Whether `left` is the path of an attribute, of which no class speaks.
    pub(crate) fn is_attribute(&self, left: &[Tag]) -> bool {
        let path = self.paths.under(left).start;
        matches!(self.paths.place(path), (None, cell) if cell.index() >= self.paradigm_size)
    }

    /// Whether `sentence` of an entry is about how it inflects.
    pub(crate) fn is_exception(&self, sentence: &Sentence) -> bool {
        !self.is_about_gaps(sentence) && !self.is_attribute(&sentence.left)
    }

    pub(crate) fn is_retired(&self, class: NodeId) -> bool {
        self.retired.contains(&class)
    }

    pub(crate) fn set_retired(&mut self, class: NodeId, is_retired: bool) {
        _ = if is_retired { self.retired.insert(class) } else { self.retired.remove(&class) };
    }

    /// Adds a class under the others.
    pub(crate) fn add(&mut self, node: Node<'a>) -> NodeId {
        self.push(node, None)
    }

    /// The requirement that `path` have one of `rights`, whatever that costs.
    pub(crate) fn strictly(
        &self,
        path: PathId,
        rights: SmallVec<[Right<'a>; 1]>,
    ) -> Requirement<'a> {
        Requirement {
            path,
            depth: self.paths.key(path).len(),
            rights,
            penalty: Requirement::STRICT,
        }
    }

    /// The cheapest node under `parent` that meets `requirements`, which are sorted by path, with
    /// its cost and that of any left unmet.
    pub(crate) fn derive(
        &self,
        requirements: &[Requirement<'a>],
        parent: Option<NodeId>,
        allowed: Donors,
    ) -> (Node<'a>, Cost) {
        let inherited = |it: &Requirement<'a>| it.rights.contains(self.answer(parent, it.path));
        let unmet: Vec<&Requirement> = requirements.iter().filter(|it| !inherited(it)).collect();
        let link = parent.map_or(0, |_| cost::SENTENCE + cost::NODE);
        if unmet.is_empty() {
            return (Node { parent, sentences: Vec::new() }, link);
        }
        let classes = if allowed.classes { self.donors(&unmet) } else { Vec::new() };
        // Templates and conditions are stated once, in the top class.
        let needs_top = unmet
            .iter()
            .flat_map(|it| &it.rights)
            .any(|it| matches!(it, Right::Template | Right::Conditional(_)));
        let top = (needs_top && self.has_slots && parent.is_some()).then_some(TOP);
        let top = top.filter(|top| !classes.contains(top));
        let donors: Vec<Right> =
            classes.into_iter().chain(top).chain(allowed.inventory).map(Right::Node).collect();
        // A right side that no unmet requirement has would never be worth stating.
        let mut rights: Vec<&Right> = unmet
            .iter()
            .flat_map(|it| &it.rights)
            .chain(&donors)
            .chain([&Right::Parent, &Right::Undefined])
            .collect();
        rights.sort_unstable();
        rights.dedup();
        let choice =
            |right: &Right<'a>| rights.binary_search(&right).ok().map(|it| Choice(it as u32));
        let (mut choices, mut ends) = (Vec::new(), Vec::new());
        for requirement in requirements {
            let serves =
                |donor: &&Right| donor.node().is_some_and(|donor| self.lends(donor, requirement));
            let correct = requirement.rights.iter().chain(donors.iter().filter(serves));
            choices.extend(
                correct.chain(inherited(requirement).then_some(&Right::Parent)).filter_map(choice),
            );
            ends.push(choices.len());
        }
        let starts = [0].into_iter().chain(ends.iter().copied());
        let demand = |(it, (start, &end)): (&Requirement, (usize, &usize))| Demand {
            path: &self.paths.key(it.path)[..it.depth],
            choices: &choices[start..end],
            penalty: it.penalty,
            may_close: it.penalty == Requirement::STRICT && self.paths.place(it.path).0.is_none(),
        };
        let demands: Vec<Demand> = requirements.iter().zip(starts.zip(&ends)).map(demand).collect();
        let costs: Vec<Cost> = rights.iter().map(|right| self.price(right)).collect();
        // The first two of all right sides.
        let implicit = Implicit {
            given: Choice(0),
            nothing: (!self.is_open && self.has_slots).then_some((Choice(1), cost::NODE)),
        };
        let (sentences, cost) = dia::reduce(&demands, implicit, |left, is_whole, choice| {
            // Facts are generalised as far as they allow, and a table only where that saves.
            let length = if self.is_open { left.len() as Cost } else { 0 };
            self.allows(left, is_whole, rights[choice.index()], parent)
                .then(|| costs[choice.index()] + length)
        });
        let sentence = |it: Stated| Sentence {
            is_closed: it.is_closed,
            ..Sentence::new(it.left, rights[it.choice.index()].clone())
        };
        (Node { parent, sentences: sentences.into_iter().map(sentence).collect() }, link + cost)
    }

    fn price(&self, right: &Right) -> Cost {
        let is_preferred = self.design.prefers_nodes && right.node().is_some();
        cost::SENTENCE + if is_preferred { 0 } else { right.cost() }
    }

    /// Whether `right` may stand at `left`. A reference must lead to an earlier path than any that
    /// the sentence covers, so that no query can loop, not even for a path that is none of ours.
    fn allows(&self, left: &[Tag], is_whole: bool, right: &Right, parent: Option<NodeId>) -> bool {
        match right {
            // A default for whole forms would also answer a partial or mistyped cell.
            Right::Forms(_) if self.has_slots && !is_whole => false,
            Right::Forms(_) => !left.is_empty() || parent.is_none(),
            _ if left.is_empty() => false,
            Right::Parent => parent.is_some(),
            Right::Undefined | Right::Text(_) | Right::Stem(_) | Right::Node(_) => true,
            Right::Referral(target) => self.paths.key(*target) < left,
            Right::Parallel { depth, source, .. } => {
                left.starts_with(&self.paths.key(*source)[..*depth])
            }
            Right::Conditional(_) => is_whole && parent.is_none(),
            Right::Template | Right::Local(..) => false,
        }
    }

    /// Whether `donor` meets `requirement`. Where there are slots, a class lends only those.
    fn lends(&self, donor: NodeId, requirement: &Requirement<'a>) -> bool {
        let answer = self.answer(Some(donor), requirement.path);
        let is_whole = self.paths.place(requirement.path).0.is_none();
        let is_lent = || match self.is_inventory(donor) {
            true => is_whole,
            false if *answer == Right::Template => donor == TOP,
            false => *answer != Right::Undefined && !(self.has_slots && is_whole),
        };
        requirement.rights.contains(answer) && is_lent()
    }

    /// The few classes that between them meet most of `unmet`, the earliest of equals first.
    fn donors(&self, unmet: &[&Requirement<'a>]) -> Vec<NodeId> {
        let (mut open, mut donors) = (unmet.to_vec(), Vec::new());
        open.retain(|it| !self.has_slots || self.paths.place(it.path).0.is_some());
        let least = if self.design.prefers_nodes { 1 } else { 2 };
        while donors.len() < MOST_DONORS && open.len() >= least {
            let count = |node| open.iter().filter(|it| self.lends(node, it)).count();
            let classes = NodeId::below(self.nodes.len().min(MOST_COMPARED))
                .filter(|&it| !self.is_inventory(it) && !self.is_retired(it));
            let best = classes.map(|node| (count(node), Reverse(node))).max();
            let Some((_, Reverse(donor))) = best.filter(|(count, _)| *count >= least) else {
                break;
            };
            open.retain(|it| !self.lends(donor, it));
            donors.push(donor);
        }
        donors
    }

    /// Adds a node. One that `joins` the slots gives the cells of `template` from them.
    fn push(&mut self, node: Node<'a>, joins: Option<&Template>) -> NodeId {
        let inherited = |node: Option<NodeId>| {
            node.map_or(vec![UNDEFINED; self.paths.len()], |it| self.answers[it].clone())
        };
        let mut answers = inherited(node.parent);
        for Sentence { left, right, is_closed } in &node.sentences {
            let mut covered = self.paths.under(left).indices();
            if *is_closed {
                answers[covered.clone()].fill(UNDEFINED);
                covered.end = covered.start + 1;
            }
            match if *right == Right::Parent { node.parent } else { right.node() } {
                Some(donor) => {
                    answers[covered.clone()].copy_from_slice(&self.answers[donor][covered])
                }
                None => {
                    answers[covered].fill(self.rights.len() as u32);
                    self.rights.push(right.clone());
                }
            }
        }
        for &cell in joins.into_iter().flat_map(|template| &template.cells) {
            answers[self.paths.of_form(cell)] = TEMPLATE;
        }
        self.answers.push(answers);
        self.nodes.push(node);
        NodeId::new(self.nodes.len() - 1)
    }

    pub(crate) fn depth(&self, node: Option<NodeId>) -> Cost {
        std::iter::successors(node, |&node| self.nodes[node].parent).count() as Cost
    }
}
