//! The ways in which one look-up leads to the next.

use std::fmt;

use datr_syntax::Scope;

/// What leads to a [`Step`](crate::Step).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Inheritance {
    /// The query itself.
    Query,
    /// `N:<p>` or `"N:<p>"`.
    NodeAndPath(Scope),
    /// `N` or `"N"`.
    Node(Scope),
    /// `<p>` or `"<p>"`.
    Path(Scope),
    /// A library node such as `Global`.
    Library,
}

impl fmt::Display for Inheritance {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (scope, what) = match *self {
            Self::Query => return formatter.write_str("query"),
            Self::Library => return formatter.write_str("library node"),
            Self::NodeAndPath(scope) => (scope, "node and path"),
            Self::Node(scope) => (scope, "node"),
            Self::Path(scope) => (scope, "path"),
        };
        write!(formatter, "{} {what}", if scope == Scope::Local { "local" } else { "global" })
    }
}
