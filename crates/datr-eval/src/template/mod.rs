//! The fast way to answer the shown paths of a lexicon.
//!
//! The members of a class differ in little but their roots. So a class and a cell are evaluated
//! once, to a template with holes for what a lexeme states itself. Sound rules in it become a
//! cascade, which is a table.
//!
//! The machine stays the definition of DATR. Templates and tables are made by running it, and it
//! answers whatever they cannot, and every query that must say why it has no value.

mod cascade;
mod classes;
mod deferred;
mod drafter;
mod filler;
mod hole;
mod left_sides;
mod paradigm;
mod placeholder;
mod sound_rule;
mod store;
mod tape;
#[cfg(test)]
mod tests;
mod transducer;

pub(crate) use self::filler::Filler;
pub(crate) use self::paradigm::Outcome;
pub(crate) use self::store::Templates;
