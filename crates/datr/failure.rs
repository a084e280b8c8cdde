//! Why a command could not do its work.

/// Bad usage or unreadable input: the command ends with status 2.
#[derive(Debug, thiserror::Error)]
pub enum Failure {
    /// The arguments or the input make no sense, for the reason given.
    #[error("{0}")]
    Usage(String),
    /// Standard output could not be written.
    #[error("cannot write the output: {0}")]
    Output(#[from] std::io::Error),
}
