//! `datr graph`.
