//! Comments, as the tree holds them.

use crate::Span;

/// The comments of one item or equation.
#[derive(Clone, Debug, Default)]
pub struct Comments {
    /// The lines above it.
    pub before: Vec<Line>,
    /// Those among its tokens, which the printer places by their spans.
    pub within: Vec<Comment>,
    /// The one at the end of its line.
    pub after: Option<Comment>,
}

/// A line that holds no code.
#[derive(Clone, Debug)]
pub enum Line {
    /// One or more empty lines.
    Blank,
    /// A comment.
    Comment(Comment),
}

/// From a `%` to the end of its line.
#[derive(Clone, Debug)]
pub struct Comment {
    /// The text, with its `%` and without trailing white space.
    pub text: String,
    /// Where it stands.
    pub span: Span,
    /// Whether only white space comes before it on its line.
    pub on_own_line: bool,
}
