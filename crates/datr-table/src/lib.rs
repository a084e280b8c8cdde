//! Reader of inflection tables: UniMorph, Paralex, spreadsheets and pairs.

mod table;

pub use table::{Cell, CellId, Entry, Lexeme, Place, Role, Spelling, Table, Value};
