//! `datr check`.
