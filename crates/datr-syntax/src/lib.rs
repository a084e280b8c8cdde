//! Parser, pretty-printer and diagnostics for the DATR lexicon language.
