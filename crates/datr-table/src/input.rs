//! What the caller hands to the reader.

use std::sync::Arc;

use crate::catalogue::Catalogue;

/// A file's content, with the name that messages give it.
#[derive(Clone, Debug)]
pub struct Input {
    pub(crate) name: String,
    pub(crate) content: Content,
    pub(crate) catalogue: Arc<Catalogue>,
}

#[derive(Clone, Debug)]
pub(crate) enum Content {
    Text(String),
    Workbook(Vec<u8>),
    Rows(Vec<Vec<String>>),
}

impl Input {
    /// What messages call the input.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Lines of fields with tabs, commas, semicolons or bars between them.
    pub fn text(name: impl Into<String>, text: impl Into<String>) -> Self {
        Self::new(name.into(), Content::Text(text.into()))
    }

    /// The bytes of an xlsx, xls or ods file.
    pub fn workbook(name: impl Into<String>, bytes: Vec<u8>) -> Self {
        Self::new(name.into(), Content::Workbook(bytes))
    }

    /// Rows that are already cut into fields, the header among them if there is one.
    pub fn rows(name: impl Into<String>, rows: Vec<Vec<String>>) -> Self {
        Self::new(name.into(), Content::Rows(rows))
    }

    fn new(name: String, content: Content) -> Self {
        Self { name, content, catalogue: Arc::default() }
    }
}
