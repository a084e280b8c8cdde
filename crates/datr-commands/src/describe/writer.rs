//! The chapter being written, and the phrases that its sections share.

use datr_describe::{CellId, LexemeId, PartOfSpeech};
use datr_eval::{NodeId, Theory};
use datr_render::document::{Block, Table, Text};

/// How many words illustrate a class or a property.
const EXAMPLES: usize = 3;

/// Collects the blocks for one part of speech.
pub(super) struct Writer<'a> {
    pub(super) theory: &'a Theory,
    pub(super) part: &'a PartOfSpeech,
    pub(super) blocks: Vec<Block>,
    pub(super) is_abridged: bool,
    gives_all: bool,
    /// The depth of a section's heading.
    depth: usize,
}

impl<'a> Writer<'a> {
    pub(super) fn new(theory: &'a Theory, part: &'a PartOfSpeech, gives_all: bool) -> Self {
        Self { theory, part, blocks: Vec::new(), is_abridged: false, gives_all, depth: 1 }
    }

    /// Puts the sections under the name of the part of speech, or else of a word that it has.
    pub(super) fn start_chapter(&mut self) {
        let name = match self.part.words.part_of_speech.as_deref() {
            Some("n" | "noun") => "Nouns".into(),
            Some("v" | "verb") => "Verbs".into(),
            Some("adj" | "adjective") => "Adjectives".into(),
            Some(other) => Text::from("Part of speech: ").word(other),
            None => Text::from("Words like ").then(self.lemma(self.part.classes[0].members[0])),
        };
        self.section(name);
        self.depth += 1;
    }

    pub(super) fn section(&mut self, heading: impl Into<Text>) {
        self.blocks.push(Block::Heading(self.depth, heading.into()));
    }

    pub(super) fn subsection(&mut self, heading: impl Into<Text>) {
        self.blocks.push(Block::Heading(self.depth + 1, heading.into()));
    }

    pub(super) fn paragraph(&mut self, text: impl Into<Text>) {
        self.blocks.push(Block::Paragraph(text.into()));
    }

    pub(super) fn table(&mut self, header: &[&str], rows: Vec<Vec<Text>>) {
        self.blocks.push(Block::Table(Table::new(header, rows)));
    }

    /// The first `most` of `items`, unless all were asked for.
    pub(super) fn first<'i, T>(&mut self, items: &'i [T], most: usize) -> &'i [T] {
        let shown = if self.gives_all { items } else { &items[..items.len().min(most)] };
        self.is_abridged |= shown.len() < items.len();
        shown
    }

    /// The [first](Self::first) of `items`, and how many more there are.
    pub(super) fn some_of(&mut self, items: &[Text], most: usize, separator: &str) -> Text {
        let shown = self.first(items, most);
        let text = Text::default().each(shown.iter().cloned(), separator);
        match items.len() - shown.len() {
            0 => text,
            more => text.plain(format!(" and {more} more")),
        }
    }

    pub(super) fn node(&self, node: Option<NodeId>) -> Text {
        Text::default().word(node.map_or("—", |node| self.theory.node_name(node)))
    }

    pub(super) fn cell(&self, cell: CellId) -> Text {
        Text::default().tags(self.part.words[cell].name())
    }

    pub(super) fn cells(&self, cells: &[CellId]) -> Vec<Text> {
        cells.iter().map(|&cell| self.cell(cell)).collect()
    }

    pub(super) fn lemma(&self, lexeme: LexemeId) -> Text {
        Text::default().form(&self.part.words[lexeme].lemma)
    }

    pub(super) fn examples(&self, lexemes: &[LexemeId]) -> Text {
        Text::default().each(lexemes.iter().take(EXAMPLES).map(|&it| self.lemma(it)), ", ")
    }

    /// A form, cited with its variants.
    pub(super) fn form(&self, lexeme: LexemeId, cell: CellId) -> Text {
        let variants = self.part.words[lexeme].variants(cell);
        Text::default().each(variants.iter().map(|it| Text::default().form(it.as_str())), " / ")
    }
}

/// A sentence, after a space, that says how much of a list is shown, unless all is.
pub(super) fn shown_of<T>(shown: &[T], all: &[T], which: &str) -> String {
    match shown.len() < all.len() {
        true => format!(" These are the {} {which} of {}.", shown.len(), all.len()),
        false => String::new(),
    }
}
