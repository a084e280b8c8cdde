//! Running text, in the styles that grammars use.

use unicode_width::UnicodeWidthStr;

/// Some words of a document. Each method adds to the end.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Text(pub(super) Vec<(Style, String)>);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Style {
    Plain,
    /// Upright, and apart from the direction of its neighbours.
    Word,
    Italic,
    SmallCapitals,
    /// Upright, and from left to right whatever its letters are.
    Notation,
}

impl Text {
    /// Adds English prose or punctuation.
    #[must_use]
    pub fn plain(self, text: impl Into<String>) -> Self {
        self.with(Style::Plain, text.into())
    }

    /// Adds a form or a name as it stands in a table.
    #[must_use]
    pub fn word(self, word: impl Into<String>) -> Self {
        self.with(Style::Word, word.into())
    }

    /// Adds a form that is cited. It is in italics if its script has them.
    #[must_use]
    pub fn form(self, form: impl Into<String>) -> Self {
        let form = form.into();
        let has_italics = |c| matches!(c, ..'\u{530}' | '\u{1e00}'..='\u{2026}');
        self.with(if form.chars().all(has_italics) { Style::Italic } else { Style::Word }, form)
    }

    /// Adds grammatical tags, in small capitals.
    #[must_use]
    pub fn tags(self, tags: impl Into<String>) -> Self {
        self.with(Style::SmallCapitals, tags.into())
    }

    /// Adds a rule or a formula, whose signs keep their order in any script.
    #[must_use]
    pub fn notation(self, notation: impl Into<String>) -> Self {
        self.with(Style::Notation, notation.into())
    }

    /// Adds `more`.
    #[must_use]
    pub fn then(mut self, more: Self) -> Self {
        self.0.extend(more.0);
        self
    }

    /// Adds `items`, with `separator` between them.
    #[must_use]
    pub fn each(self, items: impl IntoIterator<Item = Self>, separator: &str) -> Self {
        let add = |text: Self, (index, item)| match index {
            0 => text.then(item),
            _ => text.plain(separator).then(item),
        };
        items.into_iter().enumerate().fold(self, add)
    }

    /// Whether it has no words.
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// About how many letters wide it is on one line.
    pub(super) fn width(&self) -> usize {
        self.0.iter().map(|(style, text)| style.width(text)).sum()
    }

    /// The width below which it cannot be wrapped.
    pub(super) fn least_width(&self) -> usize {
        let words =
            self.0.iter().flat_map(|(style, text)| text.split(' ').map(|word| style.width(word)));
        words.max().unwrap_or(0)
    }

    fn with(mut self, style: Style, text: String) -> Self {
        self.0.extend((!text.is_empty()).then_some((style, text)));
        self
    }
}

impl Style {
    fn width(self, text: &str) -> usize {
        let is_wide = |c: &char| c.is_uppercase() || self == Self::SmallCapitals;
        text.width() + text.chars().filter(is_wide).count().div_ceil(3)
    }
}

impl<T: Into<String>> From<T> for Text {
    fn from(prose: T) -> Self {
        Self::default().plain(prose)
    }
}
