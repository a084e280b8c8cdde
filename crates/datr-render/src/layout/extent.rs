//! Measures along the direction of inheritance and across it.

/// A size or a position.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Extent {
    pub(crate) along: f64,
    pub(crate) across: f64,
}
