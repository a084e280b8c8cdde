//! Where the form in a cell comes from.
//!
//! A form is seldom one sentence's work. Where `<> == "<stem>" "<ending>"` joins the parts, a
//! reader wants to be shown `<ending gen pl> == um`: the sentence that says most about the cell.

use std::cmp::Reverse;

use datr_eval::{Definition, Inheritance, NodeId, Step};
use datr_syntax::{Descriptor, Scope};
use serde::Serialize;

/// A cell, as seen from one class.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum Status {
    /// The class, which has no default parent, speaks of the cell.
    Stated,
    /// The class speaks of the cell, in place of its default parent.
    Overridden,
    /// The cell is inherited, but builds on another that the class speaks of.
    Affected,
    Inherited,
    /// The cell is settled before the class is asked.
    Elsewhere,
}

/// A path handed unchanged from node to node, until a sentence does more with it.
pub(super) struct Lookup<'a, 't> {
    steps: &'a [Step<'t>],
    sentence: Definition<'t>,
    /// Whether the path still holds all the cell's atoms, as `<ending gen pl>` does for `<gen pl>`.
    is_about_cell: bool,
}

/// The status of the `cell` that `lookups` derive, and the sentence to show for it.
pub(super) fn origin<'t>(
    lookups: &[Lookup<'_, 't>],
    cell: &[&str],
    class: NodeId,
    parent: Option<NodeId>,
) -> Option<(Status, Definition<'t>)> {
    let is_own = |step: &Step<'t>| {
        step.node == class && step.definition.is_some_and(|own| !only_inherits(own, parent))
    };
    let uses_class = |lookup: &&Lookup<'_, 't>| lookup.steps.iter().any(is_own);
    let about_cell = || lookups.iter().filter(|lookup| lookup.is_about_cell);
    let vagueness = |lookup: &&Lookup<'_, 't>| Reverse(atoms_named(lookup.sentence, cell));

    if let Some(own) = about_cell().filter(uses_class).min_by_key(vagueness) {
        let status = if parent.is_some() { Status::Overridden } else { Status::Stated };
        return Some((status, own.sentence));
    }
    let chief = about_cell().min_by_key(vagueness)?;
    let status = if !chief.steps.iter().any(|step| step.node == class) {
        Status::Elsewhere
    } else if lookups.iter().any(|lookup| uses_class(&lookup)) {
        Status::Affected
    } else {
        Status::Inherited
    };
    Some((status, chief.sentence))
}

/// Whether the `cell` that `steps` derive uses a sentence of the lexeme's that names part of it.
pub(super) fn is_exception(steps: &[Step<'_>], cell: &[&str], lexeme: NodeId) -> bool {
    let lookups = lookups(steps, cell);
    let steps = lookups.iter().filter(|lookup| lookup.is_about_cell).flat_map(|l| l.steps);
    let mut own = steps.filter(|step| step.node == lexeme).filter_map(|step| step.definition);
    own.any(|sentence| atoms_named(sentence, cell) > 0)
}

pub(super) fn atoms_named(sentence: Definition<'_>, cell: &[&str]) -> usize {
    sentence.left().filter(|atom| cell.contains(atom)).count()
}

pub(super) fn lookups<'a, 't>(steps: &'a [Step<'t>], cell: &[&str]) -> Vec<Lookup<'a, 't>> {
    let hands_on = |step: &Step<'t>, next: &Step<'t>| {
        step.definition.is_some_and(|sentence| sentence.parent().is_some())
            && next.depth > step.depth
            && next.rule == Inheritance::Node(Scope::Local)
            && next.definition.is_some()
    };
    let lookup = |steps: &'a [Step<'t>]| {
        let (_, path) = steps[0].local.split_once(":<")?;
        let is_asked = |atom: &&str| path.split([' ', '\'', '>']).any(|asked| asked == *atom);
        let is_about_cell = steps[0].depth == 0 || cell.iter().all(is_asked);
        Some(Lookup { steps, sentence: steps.last()?.definition?, is_about_cell })
    };
    steps.chunk_by(hands_on).filter_map(lookup).collect()
}

/// Whether a sentence does no more than pass its path to the default parent.
fn only_inherits(sentence: Definition<'_>, parent: Option<NodeId>) -> bool {
    let names_no_path = || match &sentence.to_equation().right[..] {
        [Descriptor::Reference(reference)] => reference.path.is_none(),
        _ => false,
    };
    parent.is_some() && sentence.parent() == parent && (sentence.is_default() || names_no_path())
}
