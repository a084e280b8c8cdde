//! The parts that a document is made of.

use super::{Table, Text};

/// One part of a document.
#[derive(Clone, Debug, PartialEq)]
pub enum Block {
    /// A heading at a depth from 1 to 3 below the title.
    Heading(usize, Text),
    /// Running text.
    Paragraph(Text),
    /// Items with bullets.
    List(Vec<Text>),
    /// Rows and columns.
    Table(Table),
}
