//! Evaluator and checker for DATR theories.
