//! `datr dump`.
