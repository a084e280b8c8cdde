//! Checking a theory against a table of forms.

use compact_str::CompactString;
use datr_table::{Cell, Entry, Lexeme, Table, Value, part_of_speech};
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use crate::code::Term;
use crate::{Atom, AtomPath, Atoms, Evaluator, Mismatch, NodeId, Theory, Verdict};

type NodesByName = FxHashMap<CompactString, SmallVec<[NodeId; 1]>>;

impl Theory {
    /// Checks each cell for which `table` gives forms, or says that there are none.
    ///
    /// A lexeme's node is the one with its lemma, or else its name in any letter case; of several,
    /// the one that fits best. A cell's path is the shown one with its tags in any order, with or
    /// without the part of speech. The forms must be just the variants of the value.
    pub fn check_table(&self, table: &Table) -> Verdict {
        let by_lemma = self.nodes_by_lemma();
        let by_name = std::sync::LazyLock::new(|| {
            group(
                self.defined.iter().map(|&node| (self.node_name(node).to_lowercase().into(), node)),
            )
        });
        let paths = self.paths_of_cells(&table.cells);
        let batches = self.in_batches(&table.lexemes, |evaluator, lexemes| {
            let mut comparison =
                Comparison { evaluator, table, paths: &paths, form: String::new() };
            let mut verdict = Verdict::default();
            for lexeme in lexemes {
                let nodes = by_lemma
                    .get(&lexeme.lemma)
                    .or_else(|| by_name.get(&lexeme.lemma.to_lowercase()));
                verdict.facts += known_cells(lexeme).count();
                verdict
                    .mismatches
                    .extend(comparison.best_of(lexeme, nodes.map_or(&[], |nodes| nodes)));
            }
            verdict
        });
        let mut verdict = Verdict::default();
        for batch in batches {
            verdict.facts += batch.facts;
            verdict.mismatches.extend(batch.mismatches);
        }
        verdict.mismatches.sort_by(|a, b| (&a.file, a.line).cmp(&(&b.file, b.line)));
        verdict
    }

    fn nodes_by_lemma(&self) -> NodesByName {
        let mut evaluator = self.evaluator();
        group(self.shown_nodes().into_iter().map(|node| (evaluator.lemma(node).into(), node)))
    }

    /// For each cell, the path at which the theory gives its forms, if there is one.
    pub fn paths_of_cells(&self, cells: &[Cell]) -> Vec<Option<AtomPath>> {
        let is_declared = !self.declared_paths().is_empty();
        let left_sides: Vec<AtomPath> = if is_declared {
            Vec::new()
        } else {
            let literal = |&rule| self.program.left(rule).iter().copied().map(Term::atom).collect();
            self.rules_by_node.iter().filter_map(literal).collect()
        };
        let lower_case = |&atom: &Atom| CompactString::from(self.atom_text(atom).to_lowercase());
        let mut by_tags = FxHashMap::default();
        let mut earliest = FxHashMap::<CompactString, (usize, Atom)>::default();
        for path in self.declared_paths().iter().chain(&left_sides) {
            by_tags.entry(sorted(path.iter().map(lower_case))).or_insert(path);
            for (position, atom) in path.iter().enumerate() {
                let known = earliest.entry(lower_case(atom)).or_insert((position, *atom));
                *known = (*known).min((position, *atom));
            }
        }
        let path_of = |Cell { tags, .. }: &Cell| {
            let others = tags.iter().filter(|&tag| Some(tag.as_str()) != part_of_speech(tags));
            let found = by_tags
                .get(&sorted(tags.iter().cloned()))
                .or_else(|| by_tags.get(&sorted(others.cloned())));
            // With nothing shown, a default may still answer: the tags go where left sides have them.
            let guess = || {
                let mut known: Vec<_> = tags.iter().filter_map(|tag| earliest.get(tag)).collect();
                known.sort_by_key(|(position, _)| position);
                (!is_declared).then(|| known.iter().map(|(_, atom)| *atom).collect())
            };
            found.map(|&path| path.clone()).or_else(guess)
        };
        cells.iter().map(path_of).collect()
    }
}

struct Comparison<'a, 't> {
    evaluator: &'a mut Evaluator<'t>,
    table: &'a Table,
    paths: &'a [Option<AtomPath>],
    /// Room for one form at a time.
    form: String,
}

impl Comparison<'_, '_> {
    /// The mismatches of whichever node has the fewest. Homonyms share a lemma.
    fn best_of(&mut self, lexeme: &Lexeme, nodes: &[NodeId]) -> Vec<Mismatch> {
        let mut best = (usize::MAX, None);
        for &node in nodes {
            let wrong = known_cells(lexeme).filter(|entries| !self.holds(Some(node), entries));
            match wrong.take(best.0).count() {
                0 => return Vec::new(),
                wrong if wrong < best.0 => best = (wrong, Some(node)),
                _ => {}
            }
        }
        let mismatch = |entries| {
            (!self.holds(best.1, entries)).then(|| self.mismatch(lexeme, best.1, entries))
        };
        known_cells(lexeme).filter_map(mismatch).collect()
    }

    fn holds(&mut self, node: Option<NodeId>, entries: &[Entry]) -> bool {
        let forms = || entries.iter().filter_map(|entry| entry.value.form());
        let query = node.zip(self.paths[entries[0].cell as usize].as_ref());
        let Some(value) = query.and_then(|(node, path)| self.evaluator.evaluate(node, path).ok())
        else {
            return forms().next().is_none();
        };
        let mut is_given = SmallVec::<[bool; 8]>::from_elem(false, entries.len());
        let is_expected = |variant: Atoms| {
            self.form.clear();
            variant.write_joined(&mut self.form);
            let found = entries.binary_search_by(|entry| entry.value.form().cmp(&Some(&self.form)));
            found.map(|index| is_given[index] = true).is_ok()
        };
        value.variants().all(is_expected) && is_given.iter().all(|&given| given)
    }

    /// Describes the cell for which [`holds`](Self::holds) has just failed.
    fn mismatch(&self, lexeme: &Lexeme, node: Option<NodeId>, entries: &[Entry]) -> Mismatch {
        let Entry { cell, place, .. } = entries[0];
        let unasked = |reason: &str| {
            (
                format!("{}:<{}>", lexeme.lemma, self.table.cells[cell as usize].tags.join(" ")),
                Err(reason.to_owned()),
            )
        };
        let (query, actual) = match (node, &self.paths[cell as usize]) {
            (None, _) => unasked("no node has this lemma or name"),
            (_, None) => unasked("no shown path has these tags"),
            _ => {
                let forms = self.evaluator.answer().value.map(|value| value.forms().join(" | "));
                (
                    self.evaluator.describe_query(),
                    forms.map_err(|_| self.evaluator.reason().unwrap_or_default()),
                )
            }
        };
        let forms: Vec<_> = entries.iter().filter_map(|entry| entry.value.form()).collect();
        Mismatch {
            file: self.table.inputs.get(place.input as usize).cloned().unwrap_or_default(),
            line: place.line as usize,
            query,
            expected: (!forms.is_empty()).then(|| forms.join(" | ")),
            actual,
        }
    }
}

/// The entries of each cell of which something is known.
fn known_cells(lexeme: &Lexeme) -> impl Iterator<Item = &[Entry]> {
    lexeme
        .entries
        .chunk_by(|a, b| a.cell == b.cell)
        .filter(|entries| entries[0].value != Value::Unknown)
}

fn group(nodes: impl Iterator<Item = (CompactString, NodeId)>) -> NodesByName {
    let mut groups = NodesByName::default();
    nodes.for_each(|(name, node)| groups.entry(name).or_default().push(node));
    groups
}

fn sorted(tags: impl Iterator<Item = CompactString>) -> Vec<CompactString> {
    let mut tags: Vec<_> = tags.collect();
    tags.sort_unstable();
    tags
}
