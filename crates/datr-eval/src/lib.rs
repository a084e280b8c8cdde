//! Evaluator and checker for DATR theories.
//!
//! A [`Theory`] is compiled once and shared between threads; each thread asks it questions through
//! an [`Evaluator`] of its own.
//!
//! ```
//! use datr_eval::Theory;
//!
//! let theory = Theory::from_text(
//!     r#"VERB: <past> == "<root>" ed.
//!        Walk: <> == VERB <root> == walk."#,
//! )?;
//! let mut evaluator = theory.evaluator();
//! let value = evaluator.query("Walk", ["past"])?;
//! assert_eq!(value.to_string(), "walk ed");
//! assert_eq!(value.joined(), "walked");
//! assert!(evaluator.query("Walk", ["future"]).is_err());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod atom;
mod atoms;
mod builtin;
mod check;
mod code;
mod compile;
mod definition;
mod diagnosis;
mod evaluator;
mod explain;
mod faults;
mod inheritance;
mod interner;
mod left_sides;
mod lookup;
mod machine;
mod no_value;
mod node;
mod patterns;
mod prefetch;
mod showing;
mod shown;
mod survey;
mod template;
mod theory;
mod trace;
mod tracer;
mod trie;
mod variables;

pub use atom::{Atom, AtomPath, VARIANT_SEPARATOR};
pub use atoms::Atoms;
pub use check::{Mismatch, Verdict};
pub use compile::{Overlay, Report, Resolver};
pub use definition::{Definition, Operation};
pub use evaluator::{Answer, Evaluator, LEMMA};
pub use explain::{Derivation, Step};
pub use faults::Faults;
pub use inheritance::Inheritance;
pub use lookup::{Analyses, ReverseIndex};
pub use machine::NodeNaming;
pub use no_value::{Limit, NoValue};
pub use node::NodeId;
pub use shown::ShownPath;
pub use theory::Theory;
pub use trace::Lookup;
