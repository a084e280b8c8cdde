//! Where the form in a cell comes from, as seen from one class.

use datr_eval::{Definition, Inheritance, NodeId, Step};
use datr_syntax::Scope;
use serde::Serialize;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum Status {
    /// The class, which has no default parent, gives the cell.
    Stated,
    /// The class gives the cell, in place of what its default parent would.
    Overridden,
    /// The cell's sentence is inherited, but asks for something that the class gives.
    Affected,
    Inherited,
    /// The cell is settled before the class is asked.
    Elsewhere,
}

/// The status of the cell that `steps` derive, and the sentence that builds its form.
pub(super) fn origin<'t>(
    steps: &[Step<'t>],
    class: NodeId,
    has_parent: bool,
) -> Option<(Status, Definition<'t>)> {
    // The query is handed on unchanged from node to node, until some sentence does more.
    let hands_on = |[step, next]: &&[Step<'t>; 2]| {
        step.definition.is_some_and(|definition| definition.parent().is_some())
            && next.rule == Inheritance::Node(Scope::Local)
            && next.definition.is_some()
    };
    let handed_on = steps.array_windows().take_while(hands_on).count();
    let (chain, rest) = steps.split_at_checked(handed_on + 1)?;
    let builder = chain.last()?.definition?;

    let is_own = |step: &Step<'t>| {
        let is_parent = |own: Definition<'t>| own.is_default() && own.parent().is_some();
        step.node == class && step.definition.is_some_and(|own| !is_parent(own))
    };
    let status = if chain.iter().any(is_own) {
        if has_parent { Status::Overridden } else { Status::Stated }
    } else if rest.iter().any(is_own) {
        Status::Affected
    } else if chain.iter().any(|step| step.node == class) {
        Status::Inherited
    } else {
        Status::Elsewhere
    };
    Some((status, builder))
}
