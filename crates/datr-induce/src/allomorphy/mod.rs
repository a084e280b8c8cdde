//! How entries state their stems: one stem stands for another that is left unsaid, and an alternation
//! that several lexemes share is a node inside their roots.

mod fallbacks;
mod sharing;
mod sites;

use rayon::prelude::*;
use rustc_hash::FxHashMap;

use self::fallbacks::Fallbacks;
pub(crate) use self::sharing::Part;
use self::sharing::Statement;
pub(crate) use self::sites::Allomorphs;
use crate::Notation;
use crate::classes::Alternant;
use crate::entries::Entry;
use crate::grammar::{Grammar, Node, Right, Sentence};
use crate::slots::{Position, Template};

pub(crate) struct Allomorphy<'a> {
    pub(crate) fallbacks: Fallbacks,
    /// What the node of each alternation states.
    pub(crate) alternations: Vec<Allomorphs<'a>>,
    /// For each lexeme that has several stems.
    pub(crate) statements: FxHashMap<usize, Statement<'a>>,
}

impl<'a> Allomorphy<'a> {
    pub(crate) fn find(
        notation: Notation,
        (grammar, template): (&Grammar<'a>, &Template),
        entries: &[Entry<'a>],
    ) -> Self {
        let mut of_classes = Vec::with_capacity(grammar.nodes.len());
        for node in &grammar.nodes {
            of_classes.push(asked((grammar, template), node, &of_classes));
        }
        let needs = |(lexeme, entry): (usize, &Entry<'a>)| {
            let stems = entry.stems.as_ref().filter(|it| it.others().next().is_some())?;
            let asked = asked((grammar, template), &entry.node, &of_classes);
            Some((lexeme, asked.into_iter().map(|it| (it, stems.get(it))).collect()))
        };
        let (lexemes, needs): (Vec<usize>, Vec<Allomorphs>) =
            entries.par_iter().enumerate().filter_map(needs).unzip();
        let fallbacks = Fallbacks::choose(notation, &needs);
        let (alternations, statements) = sharing::share(notation, &fallbacks, &needs);
        Self { fallbacks, alternations, statements: lexemes.into_iter().zip(statements).collect() }
    }
}

/// The alternants for which `node` may ask, given those of the classes before it.
fn asked(
    (grammar, template): (&Grammar, &Template),
    node: &Node,
    of_classes: &[Vec<Alternant>],
) -> Vec<Alternant> {
    let may_ask = |it: &&Sentence| {
        grammar.paths.tier(&it.left).is_none_or(|it| template.slots[it].position == Position::Stem)
    };
    let mut asked = node.parent.map_or(vec![Alternant::ROOT], |it| of_classes[it].clone());
    for Sentence { right, .. } in node.sentences.iter().filter(may_ask) {
        if let Right::Stem(alternant) = right {
            asked.push(*alternant);
        } else if let Right::Forms(pattern) = right {
            asked.extend(pattern.iter().filter_map(|it| it.alternant));
        }
        asked.extend(right.node().into_iter().flat_map(|donor| &of_classes[donor]));
    }
    asked.sort_unstable();
    asked.dedup();
    asked
}
