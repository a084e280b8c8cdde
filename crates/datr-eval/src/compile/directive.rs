//! Compiling the directives that read no files.

use datr_syntax::{Descriptor, Diagnostic, Directive, FileId, Location, Name, Path, Range};

use super::Compiler;
use super::listing::{Listing, Pattern, PendingGroup};
use crate::shown::{Condition, Group, Shown};
use crate::variables::{Declaration, Term};
use crate::{AtomPath, NodeId};

/// How many paths the variables of one shown path may stand for.
const MAX_EXPANSION: usize = 100_000;

impl Compiler {
    pub(super) fn directive(&mut self, directive: Directive, file: FileId) {
        match directive {
            Directive::Vars(variables, range) => {
                let declaration = range.map(|range| self.declaration(range)).unwrap_or_default();
                for name in variables {
                    let variable = self.variables.intern(&name.text);
                    self.variables.declare(variable, declaration.clone());
                }
            }
            Directive::Show(paths) => self.show(None, paths, file),
            Directive::ShowIf { path, value, shown } => {
                let value = self.terms(value).into_iter().filter_map(Term::atom).collect();
                let condition = (self.pattern(path, file), value);
                self.show(Some(condition), shown, file);
            }
            Directive::Hide(names) => {
                let nodes = self.located_nodes(names, file);
                self.listing.hidden.extend(nodes);
            }
            Directive::Reset => {
                self.listing.groups.clear();
                self.listing.hidden.clear();
            }
            Directive::Uses(names) => {
                let nodes = self.located_nodes(names, file);
                self.library_nodes.extend(nodes);
            }
            Directive::Query(queries) => {
                queries.into_iter().for_each(|(node, path)| self.query(node, path, file));
            }
            // The parser has applied the first two, and the caller reads the files.
            Directive::Atom(_)
            | Directive::Node(_)
            | Directive::Load(_)
            | Directive::Include(_)
            | Directive::Ignored { .. } => {}
        }
    }

    pub(super) fn query(&mut self, node: Name, path: Path, file: FileId) {
        let query = (self.node(&node.text), self.pattern(path, file));
        self.listing.queries.push(query);
    }

    fn declaration(&mut self, Range { included, excluded }: Range) -> Declaration {
        let only_excludes = included.is_empty() && !excluded.is_empty();
        Declaration {
            included: (!only_excludes).then(|| self.terms(included)),
            excluded: self.terms(excluded),
        }
    }

    fn show(&mut self, condition: Option<(Pattern, AtomPath)>, paths: Vec<Path>, file: FileId) {
        let patterns = paths.into_iter().map(|path| self.pattern(path, file)).collect();
        self.listing.groups.push(PendingGroup { condition, patterns });
    }

    fn located_nodes(&mut self, names: Vec<Name>, file: FileId) -> Vec<(NodeId, Location)> {
        names.into_iter().map(|name| (self.node(&name.text), file.at(name.span))).collect()
    }

    fn pattern(&mut self, path: Path, file: FileId) -> Pattern {
        (self.terms(path.descriptors), file.at(path.span))
    }

    fn terms(&mut self, descriptors: Vec<Descriptor>) -> Vec<Term> {
        let term = |descriptor| match descriptor {
            Descriptor::Atom(name) => Some(Term::Atom(self.atom(&name.text))),
            Descriptor::Variable(name) => Some(Term::Variable(self.variables.intern(&name.text))),
            Descriptor::Reference(_) => None,
        };
        descriptors.into_iter().filter_map(term).collect()
    }

    /// Expands the listing, once the ranges of the variables are known.
    pub(super) fn shown(&mut self) -> Shown {
        let Listing { groups, hidden, queries } = std::mem::take(&mut self.listing);
        let groups = groups.into_iter().map(|PendingGroup { condition, patterns }| Group {
            condition: condition
                .map(|(pattern, value)| Condition { paths: self.expand(&pattern), value }),
            paths: patterns.iter().flat_map(|pattern| self.expand(pattern)).collect(),
        });
        let groups = groups.collect();
        let queries = queries.iter().flat_map(|(node, pattern)| {
            self.expand(pattern).into_iter().map(|path| (*node, path, pattern.1))
        });
        let queries = queries.collect();
        Shown::new(groups, hidden, queries, self.nodes.len())
    }

    fn expand(&mut self, (terms, location): &Pattern) -> Vec<AtomPath> {
        self.variables.expand(terms, MAX_EXPANSION).unwrap_or_else(|| {
            let message =
                format!("this is left out, as it stands for more than {MAX_EXPANSION} paths");
            let warning = Diagnostic::warning("limit", message).label(*location, "");
            self.diagnostics.push(warning.hint("give each of its variables a range with `#vars`"));
            Vec::new()
        })
    }
}
