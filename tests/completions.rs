//! `datr completions`.
