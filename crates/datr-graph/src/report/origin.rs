//! Where the form in a cell comes from, as seen from one class.

use datr_eval::{Definition, Inheritance, NodeId, Step};
use datr_syntax::{Descriptor, Scope};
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
    parent: Option<NodeId>,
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
        let only_inherits = |own: Definition<'t>| {
            let names_no_path = || matches!(&own.to_equation().right[..], [Descriptor::Reference(to)] if to.path.is_none());
            parent.is_some() && own.parent() == parent && (own.is_default() || names_no_path())
        };
        step.node == class && step.definition.is_some_and(|own| !only_inherits(own))
    };
    let status = if chain.iter().any(is_own) {
        if parent.is_some() { Status::Overridden } else { Status::Stated }
    } else if rest.iter().any(is_own) {
        Status::Affected
    } else if chain.iter().any(|step| step.node == class) {
        Status::Inherited
    } else {
        Status::Elsewhere
    };
    Some((status, builder))
}
