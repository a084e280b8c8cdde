//! How much attention a message needs.

/// How much attention a [`Message`](crate::Message) needs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Level {
    /// An account of what was done.
    Summary,
    /// Something is worth a second look.
    Note,
    /// Something is probably wrong.
    Warning,
    /// A part of the work failed.
    Error,
}

impl Level {
    /// The word that a message of this level starts with.
    pub fn heading(self) -> Option<&'static str> {
        match self {
            Self::Summary => None,
            Self::Note => Some("note"),
            Self::Warning => Some("warning"),
            Self::Error => Some("error"),
        }
    }
}
