//! `datr extend`.
