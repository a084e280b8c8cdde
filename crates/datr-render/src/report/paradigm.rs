//! One lexeme's forms, each with its origin, in a shape that lexemes which inflect alike share.

use std::cmp::Reverse;

use compact_str::CompactString;
use datr_eval::{AtomPath, Definition, Evaluator, NodeId};
use datr_syntax::Location;
use indexmap::IndexSet;
use rustc_hash::FxHashMap;
use serde::Serialize;

use super::exceptions::Customs;
use super::origin::{Role, Share, shares};
use crate::Hierarchy;

/// `endings` and `origins` have an item for each of `cells`.
#[derive(Default)]
pub(super) struct Paradigm {
    pub(super) cells: Vec<AtomPath>,
    /// What all the forms start with.
    pub(super) stem: String,
    /// The rest of each variant.
    pub(super) endings: Vec<Vec<String>>,
    pub(super) origins: Vec<Origin>,
    /// What the lexeme's own equations write, to which the origins refer by number.
    pub(super) own_texts: IndexSet<CompactString>,
    /// Whether the lexeme makes any exception, if only to lack a form.
    pub(super) is_irregular: bool,
}

/// How a cell gets its form. It is empty if the derivation is too long to follow.
#[derive(Default, PartialEq, Eq, Hash, Serialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Origin {
    /// Whether the lexeme makes an exception here.
    is_override: bool,
    /// The nodes to name for the form.
    givers: Vec<Giver>,
    /// Each equation used, by its node and its position there.
    steps: Vec<(Giver, usize, Role, Text)>,
}

/// A class by its number, or else the lexeme itself.
type Giver = Option<usize>;

#[derive(PartialEq, Eq, Hash, Serialize)]
#[serde(untagged)]
enum Text {
    Written(CompactString),
    Own(usize),
}

/// Finds paradigms. Threads share it.
pub(super) struct Tracer<'h> {
    hierarchy: &'h Hierarchy<'h>,
    customs: Customs<'h>,
    /// Where each equation of a class comes among those of its node.
    positions: FxHashMap<(NodeId, Location), usize>,
}

impl<'h> Tracer<'h> {
    pub(super) fn new(hierarchy: &'h Hierarchy<'h>) -> Self {
        let theory = hierarchy.theory;
        let numbered = |node| theory.definitions(node).enumerate();
        let equations = hierarchy.graph.node_weights().flat_map(|class| numbered(class.node));
        Self {
            hierarchy,
            customs: Customs::of(theory),
            positions: equations.map(|(at, it)| ((it.node(), it.location()), at)).collect(),
        }
    }

    pub(super) fn paradigm(&self, evaluator: &mut Evaluator, lexeme: NodeId) -> Paradigm {
        let theory = self.hierarchy.theory;
        let mut paradigm = Paradigm::default();
        evaluator.for_each_answer(lexeme, |answer| {
            let is_undeclared = answer.path.ids().is_empty() && theory.declared_paths().is_empty();
            if let Some(value) = answer.value.ok().filter(|_| !answer.is_lemma() && !is_undeclared)
            {
                paradigm.cells.push(answer.path.ids().into());
                paradigm.endings.push(value.forms());
            }
        });
        let stem = paradigm.endings.iter().flatten().map(String::as_str).reduce(common_start);
        paradigm.stem = stem.unwrap_or_default().to_owned();
        for form in paradigm.endings.iter_mut().flatten() {
            form.replace_range(..paradigm.stem.len(), "");
        }

        let trace = |cell: &AtomPath| evaluator.trace(lexeme, cell).map(|it| shares(theory, it));
        let shares =
            Vec::from_iter(paradigm.cells.iter().map(trace).map(Option::unwrap_or_default));
        let exceptions = self.customs.exceptions(lexeme, &paradigm.cells, &shares);
        let places = theory.definitions(lexeme).map(Definition::location);
        let own: FxHashMap<_, _> = places.zip(exceptions.into_iter().enumerate()).collect();
        paradigm.is_irregular = own.values().any(|&(_, is_exception)| is_exception);
        for shares in shares {
            let origin = self.origin(shares, lexeme, &own, &mut paradigm.own_texts);
            paradigm.origins.push(origin);
        }
        paradigm
    }

    /// `own` has the position of each equation of `lexeme`, and whether it is an exception.
    fn origin(
        &self,
        mut shares: Vec<Share>,
        lexeme: NodeId,
        own: &FxHashMap<Location, (usize, bool)>,
        own_texts: &mut IndexSet<CompactString>,
    ) -> Origin {
        // `Global` can reach a node that no equation names, and that so has no number.
        shares.retain(|it| it.node == lexeme || self.hierarchy.class(it.node).is_some());
        let is_override = |share: &Share| share.node == lexeme && own[&share.location].1;
        let giver = |share: &Share| {
            let class = self.hierarchy.class(share.node).filter(|_| share.node != lexeme);
            class.map(|class| class.index())
        };
        let is_in_root = |it: &Share| it.entry.is_some_and(|entry| !own[&entry].1);
        let gives_affix = |it: &Share| {
            let writes = it.role == Role::Writes && !it.text.is_empty();
            let picks_pattern = it.role == Role::Chooses && it.tags_named > 0;
            (writes || picks_pattern) && it.node != lexeme && !is_in_root(it) || is_override(it)
        };
        let mut givers: IndexSet<_> =
            shares.iter().filter(|it| gives_affix(it)).map(giver).collect();
        if givers.is_empty() {
            // A bare stem is the work of the equation that says most about the cell.
            let rank =
                |it: &&Share| Reverse((it.tags_named, it.node != lexeme, it.role == Role::Writes));
            givers.extend(shares.iter().min_by_key(rank).map(giver));
        }
        let step = |share: &Share| {
            let (position, text) = match share.node == lexeme {
                true => {
                    (own[&share.location].0, Text::Own(own_texts.insert_full(share.text.clone()).0))
                }
                false => (
                    self.positions[&(share.node, share.location)],
                    Text::Written(share.text.clone()),
                ),
            };
            (giver(share), position, share.role, text)
        };
        Origin {
            is_override: shares.iter().any(is_override),
            givers: givers.into_iter().collect(),
            steps: shares.iter().map(step).collect(),
        }
    }
}

fn common_start<'a>(a: &'a str, b: &str) -> &'a str {
    let length = a.bytes().zip(b.bytes()).take_while(|(a, b)| a == b).count();
    &a[..a.floor_char_boundary(length)]
}
