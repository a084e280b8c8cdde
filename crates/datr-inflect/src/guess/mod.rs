//! The lemma, class and cell of a form never seen.
