//! The parts of a wiktextract entry that bear on inflection. The rest is skipped, not built.

use std::borrow::Cow;

use serde::Deserialize;

/// A string, which is borrowed from its line unless it has escapes.
#[derive(Clone, Debug, Default, Deserialize)]
pub(super) struct Text<'t>(#[serde(borrow)] Cow<'t, str>);

impl std::ops::Deref for Text<'_> {
    type Target = str;

    fn deref(&self) -> &str {
        &self.0
    }
}

/// A word in one part of speech, with one etymology. A redirect has no `word`.
#[derive(Debug, Default, Deserialize)]
#[serde(default, bound(deserialize = "'de: 't"), expecting = "an object")]
pub(super) struct Entry<'t> {
    pub(super) word: Text<'t>,
    pub(super) pos: Text<'t>,
    pub(super) lang: Text<'t>,
    pub(super) lang_code: Text<'t>,
    pub(super) tags: Vec<Text<'t>>,
    pub(super) forms: Vec<Form<'t>>,
    pub(super) senses: Vec<Sense<'t>>,
}

#[derive(Debug, Default, Deserialize)]
#[serde(default, bound(deserialize = "'de: 't"))]
pub(super) struct Form<'t> {
    pub(super) form: Text<'t>,
    pub(super) tags: Vec<Text<'t>>,
    /// The table that it is from. A form from the line of the headword has none.
    pub(super) source: Option<Text<'t>>,
}

#[derive(Debug, Default, Deserialize)]
#[serde(default, bound(deserialize = "'de: 't"))]
pub(super) struct Sense<'t> {
    pub(super) tags: Vec<Text<'t>>,
    pub(super) form_of: Vec<Link<'t>>,
}

#[derive(Debug, Default, Deserialize)]
#[serde(default, bound(deserialize = "'de: 't"))]
pub(super) struct Link<'t> {
    pub(super) word: Text<'t>,
}

impl Entry<'_> {
    /// Whether all its senses only say which form of another word it is.
    pub(super) fn is_form_of_another(&self) -> bool {
        let points = |sense: &Sense| !sense.form_of.is_empty() || has(&sense.tags, "form-of");
        !self.senses.is_empty() && self.senses.iter().all(points)
    }

    pub(super) fn is_misspelling(&self) -> bool {
        !self.senses.is_empty() && self.senses.iter().all(|sense| has(&sense.tags, "misspelling"))
    }

    /// The headword as its forms are spelt, with any marks of length or stress.
    pub(super) fn canonical(&self) -> Option<&Form<'_>> {
        self.forms.iter().find(|form| has(&form.tags, "canonical"))
    }
}

pub(super) fn has(tags: &[Text<'_>], wanted: &str) -> bool {
    tags.iter().any(|tag| &**tag == wanted)
}

impl<'t> From<&'t str> for Text<'t> {
    fn from(text: &'t str) -> Self {
        Self(text.into())
    }
}
