//! `datr describe`.
