//! Why a theory could not be extended.

use datr_eval::Report;

/// Why a theory could not be extended.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// One definition beside its facts would turn them all into goals.
    #[error("{file} holds facts, not a theory; give it as an input, without --extend")]
    OnlyFacts {
        /// The theory's file.
        file: String,
    },
    /// An equation would have to change, and stands in a file that the theory loads.
    #[error("{pair} would have to change, but it is stated at {place}; edit it there")]
    InLoadedFile {
        /// The equation's node and left side.
        pair: String,
        /// Its file and line.
        place: String,
    },
    /// Not even an equation of its own makes a node give a value.
    #[error("{pair} cannot be given the value asked for")]
    Inexact {
        /// The node and path.
        pair: String,
    },
    /// The new text does not compile.
    #[error("the extended theory cannot be read back:\n{0}")]
    Unreadable(Report),
}
