//! Interlinear glosses of running text, from a DATR theory.
