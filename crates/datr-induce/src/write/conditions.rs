//! The equations that state conditions, and those that ask them.

use std::collections::BTreeMap;

use datr_syntax::{Descriptor, Equation, Path};

use super::helpers::Helper;
use super::nodes::NodeWriter;
use crate::corpus::Cell;
use crate::description::Description;
use crate::grammar::{Node, PathId, Sentence, conditional_value};

impl NodeWriter<'_, '_> {
    pub(super) fn condition_nodes(&self) -> impl Iterator<Item = Helper> {
        let Description { classes, template, grammar, .. } = self.description;
        let paths = &grammar.paths;
        self.conditions.values().map(move |node| {
            let mut by_value = BTreeMap::<&str, Vec<Sentence>>::new();
            for &path in &node.asking {
                let (slot, cell) = paths.place(path);
                for (&value, &outcome) in &classes.conditions[&cell].outcomes {
                    let right =
                        slot.and_then(|slot| conditional_value(template, paths, slot, outcome));
                    by_value
                        .entry(node.blank.as_deref().filter(|_| value.is_empty()).unwrap_or(value))
                        .or_default()
                        .extend(right.map(|right| Sentence::new(paths.key(path), right)));
                }
            }
            let mut equations = Vec::new();
            for (value, sentences) in by_value {
                for mut equation in self.equations(self.lines(&Node::default(), sentences.iter())) {
                    equation
                        .left
                        .descriptors
                        .splice(..node.untold(paths), [Descriptor::atom(value)]);
                    equations.push(equation);
                }
            }
            Helper { name: node.name.clone(), equations }
        })
    }

    /// The evaluable path by which `path` asks its condition.
    pub(super) fn ask_condition(&self, path: PathId) -> Descriptor {
        let Description { classes, grammar, .. } = self.description;
        let attribute = classes.conditions[&grammar.paths.place(path).1].attribute;
        let (node, mut asked) = (&self.conditions[&attribute], self.path(grammar.paths.key(path)));
        let value = Descriptor::path(self.value_path(attribute)).global();
        asked.descriptors.splice(..node.untold(&grammar.paths), [value]);
        Descriptor::node_path(node.name.clone(), asked)
    }

    /// The defaults for the words that leave an attribute blank.
    pub(super) fn blank_values(&self) -> impl Iterator<Item = Equation> {
        self.conditions.iter().filter_map(|(&attribute, node)| {
            let blank = Descriptor::atom(node.blank.clone()?);
            Some(Equation::new(self.value_path(attribute), vec![blank]))
        })
    }

    /// Where a condition asks for `attribute`. If that may be blank, a longer path has the default,
    /// so that the attribute itself still has no value.
    fn value_path(&self, attribute: Cell) -> Path {
        let corpus = &self.description.corpus;
        let mut path = self.path(&corpus.cells[attribute]);
        let may_be_blank = self.conditions[&attribute].blank.is_some();
        path.descriptors.extend(may_be_blank.then(|| Descriptor::atom(corpus.free_atom("value"))));
        path
    }
}
