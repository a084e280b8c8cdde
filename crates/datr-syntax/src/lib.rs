//! Parser, pretty-printer and diagnostics for the DATR lexicon language.
//!
//! [`parse`] turns text into a [`Document`], which prints in the one standard layout. A broken
//! theory still parses: the tree comes back together with a [`Diagnostic`] for each bad sentence.
//!
//! ```
//! use datr_syntax::{Descriptor, Document, Equation, FileId, Item, Path, Sentence};
//!
//! let parsed = datr_syntax::parse(FileId::default(), "Love: <>==VERB <root>==love.");
//! assert!(parsed.diagnostics.is_empty());
//! assert_eq!(parsed.document.to_string(), "Love:\n    <> == VERB\n    <root> == love.\n");
//!
//! // The same tree, built by hand.
//! let love = Sentence::new("Love", vec![
//!     Equation::new(Path::default(), vec![Descriptor::node("VERB")]),
//!     Equation::new(Path::of_atoms(["root"]), vec![Descriptor::atom("love")]),
//! ]);
//! assert_eq!(Document::new(vec![Item::from(love)]), parsed.document);
//! ```

mod ast;
mod attacher;
mod build;
mod comments;
mod declarations;
mod diagnostic;
mod flat;
mod lexer;
mod names;
mod parser;
mod printer;
mod source;
mod spelling;
mod wording;

pub use ast::{
    Descriptor, Directive, Document, Equation, EquationKind, Item, ItemKind, Name, Path, Range,
    Reference, Scope, Sentence, Spelling,
};
pub use comments::{Comment, Comments, Line};
pub use declarations::Declarations;
pub use diagnostic::{Diagnostic, Label, Severity, closest_name};
pub use flat::{FlatEquation, FlatEquations, Part, Word};
pub use lexer::{Token, TokenKind, tokens};
pub use names::NameRole;
pub use parser::{FlatItem, MAX_NESTING, Parsed, Parser, Query, parse, parse_query, split_query};
pub use printer::format;
pub use source::{FileId, Location, Position, Source, Sources, Span};
pub use spelling::{Quoting, nfc, write_answer_atom, write_node};
pub use wording::some_of;
