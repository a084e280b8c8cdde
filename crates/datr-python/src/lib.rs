//! `datr._native`, the compiled part of the Python package.
//!
//! It only carries values between Python and `datr-commands`. The API that users see, with its
//! types and documentation, is in `python/datr`. The crate `datr` is linked in for `run` alone, so
//! that a wheel also installs the command.

#![cfg(feature = "extension")]

mod audit;
mod describe;
mod disk;
mod errors;
mod induce;
mod inflect;
mod inputs;
mod interrupt;
mod learn;
mod query;
mod theory;
mod words;

#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

#[pyo3::pymodule]
mod _native {
    use std::ffi::OsString;

    use pyo3::prelude::*;

    #[pymodule_export]
    use crate::{
        audit::{audit_table, audit_theory},
        describe::{entropies, principal_parts, sketch, tables},
        induce::induce,
        inflect::Inflector,
        learn::Rules,
        theory::Theory,
        words::Analyser,
    };

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");

    /// Runs the `datr` command, and gives its exit status.
    #[pyfunction]
    fn run(py: Python, arguments: Vec<OsString>) -> u8 {
        py.detach(|| datr::run(arguments))
    }
}
