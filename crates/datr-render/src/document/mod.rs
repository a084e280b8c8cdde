//! A document for reading or printing, written once and set in any of three languages.
//!
//! A [`Block`] holds nothing but text and its meaning, so no user's word can become markup.
//!
//! ```
//! use datr_render::document::{Block, Language, Text};
//!
//! let sentence = Text::from("The plural is ").form("*oxen").plain(".");
//! let blocks = [Block::Paragraph(sentence)];
//! assert_eq!(Language::Markdown.body(&blocks), "The plural is *\\*oxen*.\n\n");
//! assert!(Language::Latex.body(&blocks).contains(r"\textit{{*}oxen}"));
//! ```

mod block;
mod html;
mod latex;
mod markdown;
mod paradigm;
mod table;
mod text;

pub use self::block::Block;
pub(crate) use self::paradigm::{Section, sections};
pub use self::paradigm::{paradigm_tables, side_by_side};
pub use self::table::{Field, Shade, Table};
pub use self::text::Text;

/// What a document is set in.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Language {
    /// With GitHub's tables.
    #[default]
    Markdown,
    /// One page that loads nothing else.
    Html,
    /// For XeLaTeX.
    Latex,
}

impl Language {
    /// `blocks` in this language. Bodies may be joined.
    pub fn body(self, blocks: &[Block]) -> String {
        let write = match self {
            Self::Markdown => markdown::block,
            Self::Html => html::block,
            Self::Latex => latex::block,
        };
        blocks.iter().map(write).collect()
    }

    /// A whole file: `title`, which is text, above a [`body`](Self::body).
    pub fn file(self, title: &str, body: &str) -> String {
        match self {
            Self::Markdown => markdown::file(title, body),
            Self::Html => html::file(title, body),
            Self::Latex => latex::file(title, body),
        }
    }
}
