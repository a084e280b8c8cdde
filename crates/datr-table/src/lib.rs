//! Inflection tables in the layouts that people keep them in: read, filled in and written.
//!
//! [`read`] turns any number of [`Input`]s into one [`Table`] of lexemes by cells, whatever their
//! kind and in whatever order their rows come. It first finds each input's layout, and then hands
//! it to the reader for that layout. [`read_pairs`] keeps the order of a list of pairs, a
//! [`Template`] writes a table back with its empty forms filled in, and [`write_wide`] and
//! [`workbook()`] write new ones.
//!
//! ```
//! use datr_table::{Input, Options, read};
//!
//! let nouns = Input::text("nouns.csv", "lemma,gender,Nom Sg,Gen Sg\nrosa,f,rosa,rosae\n");
//! let (table, summary) = read(&[nouns], &Options::default())?;
//!
//! let genitive = table.find_cell(&["sg", "gen"]).unwrap();
//! assert!(table.lexemes[0].forms(genitive).eq(["rosae"]));
//! assert_eq!(summary.attributes, ["gender"]);
//! # Ok::<(), datr_table::Error>(())
//! ```

mod builder;
mod catalogue;
mod cell;
pub mod conllu;
mod delimited;
mod dialect;
mod dimension_names;
mod error;
mod field;
mod grid;
mod identity;
mod input;
mod kind;
mod layout;
mod lexeme;
mod likeness;
mod morphs;
mod options;
mod package;
mod pairs;
mod paradigm;
mod part;
mod reader;
mod readers;
mod reading;
mod schema;
mod sheets;
mod spelling;
mod summary;
mod table;
mod tags;
mod template;
mod text;
mod text_cell;
mod universal;
mod vocabulary;
mod wide_text;
mod workbook;

pub use cell::{Cell, CellId, Role};
pub use error::{Error, Problem};
pub use field::{Omission, is_field_data};
pub use input::Input;
pub use kind::Kind;
pub use lexeme::{Entry, Lexeme, Place, Value};
pub use morphs::Cuts;
pub use options::Options;
pub use package::read_package;
pub use pairs::{Pair, read_pairs};
pub use paradigm::{Grid, Paradigm, WorkbookError, workbook};
pub use reader::{read, read_like};
pub use reading::{Column, Holding, Reading, readings};
pub use schema::{Dimension, part_of_speech};
pub use spelling::Spelling;
pub use summary::{Notice, Remark, Summary};
pub use table::{FREQUENCY, Table};
pub use tags::{cased_tags, parse_cell, split_tags};
pub use template::{Filled, Template};
pub use universal::Universal;
pub use vocabulary::{AttributeKind, names_part_of_speech};
pub use wide_text::write_wide;
