//! Sound rules and stem patterns.
//!
//! DATR has no construct for either. A comment with an arrow above a node states that node's rule,
//! and one above an equation states a pattern. A transducer without one is given by its equations.

use std::collections::BTreeSet;

use datr_eval::{Definition, LEMMA, NodeId, Step, Theory};
use datr_morph::spread;
use datr_syntax::{Descriptor, Equation, Location};
use indexmap::IndexSet;

use crate::printed::joined;
use crate::{CellId, Class, LexemeId, Words};

const ARROW: char = '→';

/// Examples are sought in so many derivations.
const MOST_DERIVATIONS: usize = 1_500;

/// What respells the forms of one part of speech, in the order written.
#[derive(Clone, Debug, Default)]
pub struct Rules {
    /// The rules for whole words.
    pub sounds: Vec<SoundRule>,
    /// What makes stems of roots.
    pub patterns: Vec<StemPattern>,
}

/// A node that rewrites letters.
#[derive(Clone, Debug)]
pub struct SoundRule {
    /// The node.
    pub node: NodeId,
    /// What it does, such as `i → ∅ / V + _`.
    pub statements: Vec<String>,
    /// A form that it helps to shape, with what it was given.
    pub example: Option<(LexemeId, CellId, String)>,
}

/// A way to make a stem of a root.
#[derive(Clone, Debug)]
pub struct StemPattern {
    /// The atom by which classes ask for it.
    pub name: String,
    /// What it does, such as `C₁ … → C₁ um …`.
    pub statement: String,
}

impl Rules {
    pub(crate) fn of(theory: &Theory, words: &Words, classes: &[Class]) -> Self {
        let mut nodes = Vec::from_iter(reachable(theory, classes.iter().filter_map(|it| it.node)));
        nodes.sort_by_key(|&node| theory.node_location(node));
        // The comment above a class may well have an arrow, as between a singular and a plural.
        let is_class: BTreeSet<_> =
            classes.iter().flat_map(|it| [it.node, it.parent]).flatten().collect();
        nodes.retain(|node| !is_class.contains(node));
        let mut rules = Self::default();
        for node in nodes {
            let mut statements =
                theory.node_location(node).map(|it| stated_above(theory, it)).unwrap_or_default();
            if statements.is_empty() && is_transducer(theory, node) {
                statements
                    .extend(theory.definitions(node).filter_map(|it| rewriting(&it.to_equation())));
            }
            if statements.is_empty() {
                rules
                    .patterns
                    .extend(theory.definitions(node).filter_map(|it| pattern(theory, it)));
            } else {
                rules.sounds.push(SoundRule { node, statements, example: None });
            }
        }
        find_examples(theory, words, &mut rules.sounds);
        rules
    }
}

/// `starts`, and every node that they lead to for anything but a lemma.
pub(crate) fn reachable(
    theory: &Theory,
    starts: impl IntoIterator<Item = NodeId>,
) -> IndexSet<NodeId> {
    let (mut nodes, mut next) = (IndexSet::from_iter(starts), 0);
    while let Some(&node) = nodes.get_index(next) {
        let definitions = theory.definitions(node).filter(|it| it.left().ne([LEMMA]));
        nodes.extend(definitions.flat_map(Definition::named_nodes));
        next += 1;
    }
    nodes
}

/// Whether `node` copies letters from its path to its value, as by `<$letter> == $letter <>`.
pub(crate) fn is_transducer(theory: &Theory, node: NodeId) -> bool {
    theory.definitions(node).map(Definition::to_equation).any(|equation| {
        matches!(equation.left.descriptors[..], [Descriptor::Variable(_)])
            && output(&equation).is_some_and(|output| output == equation.left.descriptors)
    })
}

/// What `equation` writes and what it puts back, if it then goes on with the rest of its path.
fn output(equation: &Equation) -> Option<Vec<Descriptor>> {
    let (Descriptor::Reference(last), written) = equation.right.split_last()? else { return None };
    let put_back = last.path.as_ref().filter(|_| last.node.is_none())?;
    Some([written, &put_back.descriptors].concat())
}

fn rewriting(equation: &Equation) -> Option<String> {
    let side = |parts: &[Descriptor]| match parts {
        [] => "∅".to_owned(),
        _ => parts.iter().map(ToString::to_string).collect::<Vec<_>>().join(" "),
    };
    let (input, output) = (&equation.left.descriptors, output(equation)?);
    (*input != output).then(|| format!("{} {ARROW} {}", side(input), side(&output)))
}

fn pattern(theory: &Theory, definition: Definition) -> Option<StemPattern> {
    let statement = stated_above(theory, definition.location()).pop()?;
    Some(StemPattern { name: definition.left().next()?.to_owned(), statement })
}

/// The comments with an arrow in the lines just above `location`, if that starts its own line.
fn stated_above(theory: &Theory, location: Location) -> Vec<String> {
    let before = &theory.sources()[location.file].text()[..location.span.start as usize];
    let before = before.trim_end_matches([' ', '\t']).strip_suffix('\n').unwrap_or_default();
    let comments = before.rsplit('\n').map_while(|line| line.trim().strip_prefix('%'));
    let mut statements: Vec<String> =
        comments.filter(|it| it.contains(ARROW)).map(|it| it.trim().to_owned()).collect();
    statements.reverse();
    statements
}

fn find_examples(theory: &Theory, words: &Words, rules: &mut [SoundRule]) {
    let mut evaluator = theory.evaluator();
    let ids = Vec::from_iter(words.lexeme_ids());
    let lexemes = Vec::from_iter(spread(&ids, MOST_DERIVATIONS / 4).copied());
    // Each round asks each lexeme for another cell, so that all cells soon have their turn.
    let turns = (0..words.cells.len()).flat_map(|round| lexemes.iter().zip(round..));
    for (&id, turn) in turns.take(MOST_DERIVATIONS) {
        if rules.iter().all(|rule| rule.example.is_some()) {
            return;
        }
        let lexeme = &words[id];
        let cell = lexeme.forms[turn % lexeme.forms.len()].cell;
        _ = evaluator.evaluate(lexeme.node, &words[cell].path);
        let steps = evaluator.explain().steps;
        for rule in rules.iter_mut().filter(|rule| rule.example.is_none()) {
            let step = steps.iter().find(|step| step.node == rule.node);
            rule.example = step.and_then(changed_input).map(|input| (id, cell, input));
        }
    }
}

/// The word that `step` was given, if it changed a letter. Only its inner boundaries are kept.
fn changed_input(step: &Step) -> Option<String> {
    let letters = |text: &str| text.replace(['#', '^', '+'], "");
    let (input, output) = (step.path.concat(), joined(step.value.as_deref()?));
    (letters(&input) != letters(&output)).then(|| input.trim_matches(['#', '^', '+']).to_owned())
}
