//! Pictures of DATR hierarchies, and paradigms and [documents](document) for print.
//!
//! A [`Hierarchy`] sorts a theory's nodes into classes and lexemes. It gives a [`Picture`] of all
//! of them or of one node's relatives, and a page on which to explore the theory.
//!
//! ```
//! use datr_eval::Theory;
//! use datr_render::{Hierarchy, MOST_CLASSES};
//!
//! let theory = Theory::from_text(
//!     r#"VERB: <past> == "<root>" ed.
//!        EN_VERB: <> == VERB <participle> == "<root>" en.
//!        Eat: <> == EN_VERB <root> == eat."#,
//! )?;
//! let picture = Hierarchy::of(&theory).picture(MOST_CLASSES);
//! assert!(picture.to_dot().contains(r#""EN_VERB" -> "VERB""#));
//! assert!(picture.to_svg().starts_with("<svg"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

pub mod document;
pub mod markup;

mod dot;
mod hierarchy;
mod layout;
mod mermaid;
mod picture;
mod report;
mod selection;
mod svg;

pub use hierarchy::Hierarchy;
pub use picture::Picture;
pub use selection::MOST_CLASSES;
