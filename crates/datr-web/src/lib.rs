//! The toolchain as WebAssembly, for the workbench in `site/`.
//!
//! It only carries values between the page and `datr-commands`. A [`Workbench`] is given files and
//! the text of a theory, and answers requests written in JSON. `site/engine/protocol.ts` has their
//! types.

mod compiled;
mod disagreements;
mod editing;
mod files;
mod layouts;
mod reply;
mod request;
mod tables;
mod words;
mod workbench;

pub use reply::Reply;
pub use workbench::Workbench;
