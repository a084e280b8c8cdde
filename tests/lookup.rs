//! `datr lookup`.
