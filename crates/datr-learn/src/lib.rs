//! Learners of morphological rules that inflect unseen words.
