//! End-to-end tests of the real binary, one module for each feature.

#![allow(clippy::disallowed_methods, clippy::unwrap_used, reason = "tests set up files")]

mod audit;
mod check;
mod completions;
mod describe;
mod diff;
mod dump;
mod extend;
mod field_data;
mod files;
mod fmt;
mod gloss;
mod grammars;
mod graph;
mod imports;
mod induce;
mod inflect;
mod learn;
mod lookup;
mod lsp;
mod manual;
mod matching;
mod processes;
mod query;
mod real_theories;
mod released;
mod sounds;
mod support;
mod sussex;
mod tables;
