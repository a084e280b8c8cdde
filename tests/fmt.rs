//! `datr fmt`.
