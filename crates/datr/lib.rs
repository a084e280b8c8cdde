//! The `datr` command, and the reading of files that it shares with the Python package.
//!
//! This is the only crate that touches files, the terminal or exit codes.

#![allow(clippy::disallowed_methods, reason = "this crate owns all input and output")]

mod answers;
mod commands;
mod data_files;
mod failure;
mod input;
mod lines;
mod memo;
mod output;
mod table_files;
mod terminal;
mod theory_files;

pub use commands::run;
pub use failure::Failure;
pub use input::{Encoding, read_source};
pub use table_files::{Contents, load_table, read_contents, table_inputs};
pub use theory_files::{load_theory, load_theory_leniently, resolver};
