//! `datr inflect`.
