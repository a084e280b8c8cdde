//! Why a command could not do its work.

use std::io;

use datr_eval::Report;

/// Bad usage or unreadable input: the command ends with status 2.
#[derive(Debug, thiserror::Error)]
pub enum Failure {
    /// The arguments or the input make no sense, for the reason given.
    #[error("{0}")]
    Usage(String),
    /// A file could not be read.
    #[error("cannot read {file}: {error}")]
    Read {
        /// The file's name.
        file: String,
        /// What the system said.
        error: io::Error,
    },
    /// A file's bytes are not text in the encoding expected.
    #[error(
        "{file}:{line} is not {encoding} text; save it as UTF-8, or name its encoding, \
         as in `--encoding latin1`"
    )]
    Encoding {
        /// The file's name.
        file: String,
        /// The first line that is not.
        line: usize,
        /// The encoding expected.
        encoding: &'static str,
    },
    /// A file could not be written, and is as it was.
    #[error("cannot write {file}: {error}")]
    Write {
        /// The file's name.
        file: String,
        /// What the system said.
        error: io::Error,
    },
    /// Standard output could not be written.
    #[error("cannot write the output: {0}")]
    Output(#[from] io::Error),
    /// DATR text has errors.
    #[error("{0}")]
    Diagnostics(#[from] Report),
    /// A library refused its input, and its error says why.
    #[error("{0}")]
    Library(Box<dyn std::error::Error + Send + Sync>),
}

impl Failure {
    /// Wraps a library's error: `.map_err(Failure::library)`.
    pub fn library(error: impl std::error::Error + Send + Sync + 'static) -> Self {
        Self::Library(Box::new(error))
    }
}
