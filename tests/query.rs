//! `datr query`.
