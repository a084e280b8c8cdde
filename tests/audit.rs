//! `datr audit`.
