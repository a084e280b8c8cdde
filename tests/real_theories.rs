//! `datr real_theories`.
