//! `datr tables`.
