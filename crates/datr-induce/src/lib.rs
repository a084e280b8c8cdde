//! Induction of small, exact DATR theories from facts and inflection tables.
