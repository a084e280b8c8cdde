//! Feeds the parser, the printer and the renderer arbitrary text.

#![no_main]

#[path = "../../tests/syntax/invariants.rs"]
mod invariants;

libfuzzer_sys::fuzz_target!(|text: &str| invariants::assert_hold(text));
