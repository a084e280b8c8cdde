//! From source files to a [`Theory`].

mod directive;
mod equation;
mod link;
mod listing;
mod overlay;

use std::fmt;
use std::mem::swap;
use std::sync::Arc;

use datr_syntax::{
    Declarations, Diagnostic, Directive, FileId, FlatItem, ItemKind, Location, Name, Parser,
    Source, Sources,
};

use self::listing::Listing;
pub use self::overlay::Overlay;
use crate::code::{Address, Program, RuleId};
use crate::interner::Interner;
use crate::variables::Variables;
use crate::{Atom, NodeId, Theory};

/// How deep files may load one another.
const MAX_LOAD_DEPTH: usize = 100;

/// How many files one theory may read, counting repeats.
const MAX_FILES: usize = 10_000;

/// Finds the files that `#load` and `#include` name, since this crate reads none itself.
///
/// It is given the file that holds the directive and the name as written there. It must always
/// give one file the same [`Source::name`], which is how cycles are found. An error is shown to the
/// user after "cannot load `name`: ".
pub type Resolver<'a> = dyn FnMut(&Source, &str) -> Result<Source, String> + 'a;

/// Diagnostics together with the files that they point into. It displays them all.
#[derive(Clone, Debug)]
pub struct Report {
    /// The files.
    pub sources: Sources,
    /// What is wrong.
    pub diagnostics: Vec<Diagnostic>,
}

impl fmt::Display for Report {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let rendered: Vec<_> = self.diagnostics.iter().map(|d| d.render(&self.sources)).collect();
        formatter.write_str(&rendered.join("\n\n"))
    }
}

impl std::error::Error for Report {}

impl Theory {
    /// Compiles a theory that loads no other files.
    pub fn from_text(text: impl Into<String>) -> Result<Self, Report> {
        let mut no_files = |_: &Source, _: &str| Err("this theory was not read from a file".into());
        Self::load(Source::new("theory", text), &mut no_files)
    }

    /// Compiles `source` and the files that it loads. Fails if any cannot be found or parsed;
    /// faults such as contradictions only fail the queries that reach them.
    pub fn load(source: Source, resolver: &mut Resolver) -> Result<Self, Report> {
        let theory = Self::load_leniently(source, resolver);
        theory.require_no_errors().map(|()| theory)
    }

    /// Fails as [`Theory::load`] would have, for a theory that was loaded leniently.
    pub fn require_no_errors(&self) -> Result<(), Report> {
        let diagnostics =
            Vec::from_iter(self.diagnostics.iter().filter(|it| it.is_error()).cloned());
        if diagnostics.is_empty() {
            Ok(())
        } else {
            Err(Report { sources: self.sources.clone(), diagnostics })
        }
    }

    /// Compiles whatever can be read, and leaves the errors in [`Theory::diagnostics`].
    pub fn load_leniently(source: Source, resolver: &mut Resolver) -> Self {
        let mut compiler = Compiler::default();
        compiler.read(source, RuleId::default(), resolver);
        compiler.link()
    }
}

/// What has been read so far.
#[derive(Default)]
struct Compiler {
    sources: Sources,
    diagnostics: Vec<Diagnostic>,
    declarations: Declarations,
    /// The files being read, outermost first.
    open_files: Vec<FileId>,
    files_read: usize,
    atoms: Interner,
    node_names: Interner,
    nodes: Vec<PendingNode>,
    variables: Variables,
    program: Program,
    facts: Vec<RuleId>,
    /// Atoms such as `Äpfel`, which stand for nodes if the theory turns out to define them.
    possible_nodes: Vec<(Address, Atom)>,
    library_nodes: Vec<(NodeId, Location)>,
    listing: Listing,
}

#[derive(Clone, Copy, Default)]
struct PendingNode {
    /// Earlier equations were replaced by a `#load`.
    first_rule_in_force: RuleId,
    first_definition: Option<Location>,
    first_fact: Option<Location>,
}

impl Compiler {
    /// A node that `source` defines loses its equations from before the rule `replaces_before`.
    fn read(&mut self, source: Source, replaces_before: RuleId, resolver: &mut Resolver) {
        let source = Arc::new(source);
        let file = self.sources.add(Arc::clone(&source));
        self.open_files.push(file);
        self.files_read += 1;
        self.reserve(source.text().len());
        let mut parser = Parser::new(file, source.text());
        swap(&mut self.declarations, parser.declarations());
        while let Some((item, _, declarations)) = parser.next_flat() {
            match item {
                FlatItem::Sentence(node, equations) => {
                    self.sentence(node, equations, (file, declarations), replaces_before);
                }
                FlatItem::Other(item) => {
                    swap(&mut self.declarations, parser.declarations());
                    self.other_item(*item, file, replaces_before, resolver);
                    swap(&mut self.declarations, parser.declarations());
                }
            }
        }
        swap(&mut self.declarations, parser.declarations());
        self.diagnostics.extend(parser.finish());
        self.open_files.pop();
    }

    fn other_item(
        &mut self,
        item: ItemKind,
        file: FileId,
        replaces_before: RuleId,
        resolver: &mut Resolver,
    ) {
        match item {
            ItemKind::Sentence(_) => {}
            ItemKind::Query(node, path) => self.query(node, path, file),
            ItemKind::Directive(Directive::Load(names)) => {
                for name in names {
                    self.follow(&name, file, self.program.next_rule(), resolver);
                }
            }
            ItemKind::Directive(Directive::Include(names)) => {
                for name in names {
                    self.follow(&name, file, replaces_before, resolver);
                }
            }
            ItemKind::Directive(directive) => self.directive(directive, file),
        }
    }

    /// Makes room for what a lexicon of this many bytes holds, which spares copying it later.
    fn reserve(&mut self, bytes: usize) {
        const BYTES_PER_LEXEME: usize = 60;
        let lexemes = bytes / BYTES_PER_LEXEME;
        self.program.reserve(3 * lexemes);
        self.nodes.reserve(lexemes);
        self.node_names.reserve(lexemes);
        self.atoms.reserve(lexemes);
    }

    fn follow(
        &mut self,
        name: &Name,
        from: FileId,
        replaces_before: RuleId,
        resolver: &mut Resolver,
    ) {
        if self.files_read > MAX_FILES {
            return;
        }
        match self.find(&name.text, from, resolver) {
            Ok(source) => self.read(source, replaces_before, resolver),
            Err(reason) => {
                let error =
                    Diagnostic::error("load", format!("cannot load `{}`: {reason}", name.text));
                self.diagnostics.push(error.label(from.at(name.span), ""));
            }
        }
    }

    fn find(
        &mut self,
        name: &str,
        from: FileId,
        resolver: &mut Resolver,
    ) -> Result<Source, String> {
        if self.files_read == MAX_FILES || self.open_files.len() == MAX_LOAD_DEPTH {
            // One message is enough: no further file is tried.
            self.files_read = MAX_FILES + 1;
            return Err(format!("a theory may read {MAX_FILES} files, {MAX_LOAD_DEPTH} deep"));
        }
        let source = resolver(&self.sources[from], name)?;
        let open = self.open_files.iter().map(|&file| self.sources[file].name());
        let cycle: Vec<_> = open.skip_while(|&open| open != source.name()).collect();
        if cycle.is_empty() {
            Ok(source)
        } else {
            Err(format!("the files form a cycle: {} -> {}", cycle.join(" -> "), source.name()))
        }
    }

    fn node(&mut self, name: &str) -> NodeId {
        let index = self.node_names.intern(name);
        if index as usize == self.nodes.len() {
            self.nodes.push(PendingNode::default());
        }
        NodeId::new(index)
    }

    fn atom(&mut self, text: &str) -> Atom {
        Atom(self.atoms.intern(text))
    }
}
