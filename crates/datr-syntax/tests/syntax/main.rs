//! Tests of the parser and the printer, written as DATR text.

mod diagnostics;
mod invariants;
mod layout;
mod properties;
mod reading;
