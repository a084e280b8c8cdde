//! A lexeme as it is given, before its words are read as units.

use std::borrow::Cow;
use std::sync::Arc;

use compact_str::CompactString;

use crate::case::Case;
use crate::tags::{Key, Tags};

/// A lexeme as text, in NFC.
#[derive(Debug, Default)]
pub(crate) struct Written<'a> {
    pub(crate) lemma: &'a str,
    pub(crate) part_of_speech: Option<CompactString>,
    pub(crate) forms: Vec<(Arc<Tags>, Cow<'a, str>)>,
    /// Each attribute's cell, and a hash of its value.
    pub(crate) attributes: Vec<(Key, u64)>,
}

impl Written<'_> {
    /// The lemma and the forms.
    pub(crate) fn words(&self) -> impl Iterator<Item = &str> {
        [self.lemma].into_iter().chain(self.forms.iter().map(|(_, form)| &**form))
    }

    pub(crate) fn has_only_lower_forms(&self) -> bool {
        !self.forms.is_empty() && self.forms.iter().all(|(_, form)| Case::of(form) == Case::Lower)
    }
}
