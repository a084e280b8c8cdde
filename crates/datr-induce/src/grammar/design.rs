//! What a hierarchy may make use of.

/// The transformation rules that have been applied to the classes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Design {
    /// One class stands above all, with what most have. Slots need one anyway.
    pub(crate) has_top: bool,
    /// Classes that share sentences have a superclass for them.
    pub(crate) has_superclasses: bool,
    /// A class may inherit from a larger one.
    pub(crate) nests: bool,
    /// A class may take some paths from a node other than its parent.
    pub(crate) borrows: bool,
    /// A path may refer to another.
    pub(crate) refers: bool,
    /// As in Barg's paper, a reference to a node beats any value spelt out, a class stays though it
    /// adds nothing, and a superclass has only the forms that all its heirs have.
    pub(crate) prefers_nodes: bool,
}
