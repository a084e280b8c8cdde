//! The `datr` command: arguments, files, the terminal and exit codes, around `datr-commands`.

#![allow(clippy::disallowed_methods, reason = "this crate owns all input and output")]

mod arguments;
mod commands;
mod disk;
mod failure;
mod lines;
mod outcome;
mod output;
mod terminal;

pub use commands::run;
