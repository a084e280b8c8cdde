//! `datr learn`.
