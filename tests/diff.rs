//! `datr diff`.
