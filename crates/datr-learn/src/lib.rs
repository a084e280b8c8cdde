//! Learning morphological rules that people can read.
//!
//! A [`Learner`] is Whitehill's (1980): from pairs such as *church, churches* it makes a short list
//! of rules, and undoes its own over-generalisations.

mod whitehill;

pub use whitehill::{Learner, Response, RuleList};
