//! What a compiled theory no longer knows about its text.

use compact_str::CompactString;
use datr_eval::Theory;
use datr_syntax::{Directive, EquationKind, FileId, Item, ItemKind, Parser, Path, Span};
use rustc_hash::FxHashMap;

use crate::Error;

/// Where things stand in a theory's main file, and the directives of all its files.
#[derive(Default)]
pub(crate) struct Outline<'t> {
    pub(crate) name: &'t str,
    pub(super) text: &'t str,
    /// The end of the last sentence or `#load`, or else of the text.
    pub(super) end_of_sentences: usize,
    /// The last `#show` and `#hide` that no `#reset` can follow.
    pub(super) show: Option<Span>,
    pub(super) hide: Option<Span>,
    /// The end of each node's last sentence, unless a later `#load` could replace the node.
    node_ends: FxHashMap<CompactString, usize>,
    /// Each `#vars` and `#uses`: the directives that bear on answers.
    pub(crate) preamble: Vec<Directive>,
    /// The paths that `#showif` asks.
    pub(crate) conditions: Vec<Path>,
}

impl<'t> Outline<'t> {
    pub(crate) fn of(theory: &'t Theory) -> Result<Self, Error> {
        let main = &theory.sources()[FileId::default()];
        let (name, text) = (main.name(), main.text());
        let mut outline = Self { name, text, end_of_sentences: text.len(), ..Self::default() };
        let mut has_definitions = false;
        for (file, source) in theory.sources().iter() {
            let mut parser = Parser::new(file, source.text());
            *parser.declarations() = theory.declarations().clone();
            for item in parser {
                if file == FileId::default() {
                    outline.note_place(&item);
                }
                match item.kind {
                    ItemKind::Sentence(sentence) => {
                        let mut kinds = sentence.equations.iter().map(|it| it.kind);
                        has_definitions |= kinds.any(|kind| kind == EquationKind::Definition);
                    }
                    ItemKind::Directive(it @ (Directive::Vars(..) | Directive::Uses(_))) => {
                        outline.preamble.push(it);
                    }
                    ItemKind::Directive(Directive::ShowIf { path, .. }) => {
                        outline.conditions.push(path);
                    }
                    ItemKind::Directive(_) | ItemKind::Query(..) => {}
                }
            }
        }
        match has_definitions || theory.nodes().is_empty() {
            true => Ok(outline),
            false => Err(Error::OnlyFacts { file: name.to_owned() }),
        }
    }

    /// The nodes that `#uses` names.
    pub(crate) fn library(&self) -> impl Iterator<Item = &str> {
        let used = self
            .preamble
            .iter()
            .filter_map(|it| if let Directive::Uses(names) = it { Some(names) } else { None });
        used.flatten().map(|name| name.text.as_str())
    }

    pub(super) fn end_of_node(&self, node: &str) -> Option<usize> {
        self.node_ends.get(node).copied()
    }

    fn note_place(&mut self, item: &Item) {
        let end = item.span.range().end;
        match &item.kind {
            ItemKind::Sentence(sentence) => {
                self.node_ends.insert(sentence.node.text.clone(), end);
                self.end_of_sentences = end;
            }
            ItemKind::Directive(Directive::Load(_) | Directive::Include(_)) => {
                self.node_ends.clear();
                (self.show, self.hide, self.end_of_sentences) = (None, None, end);
            }
            ItemKind::Directive(Directive::Reset) => (self.show, self.hide) = (None, None),
            ItemKind::Directive(Directive::Show(_)) => self.show = Some(item.span),
            ItemKind::Directive(Directive::Hide(_)) => self.hide = Some(item.span),
            ItemKind::Directive(_) | ItemKind::Query(..) => {}
        }
    }
}
