//! `datr induce`.
