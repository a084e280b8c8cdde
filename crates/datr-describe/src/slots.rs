//! The slots that forms are put together from, read off the derivations of one lexeme.
//!
//! A template is an equation whose right side strings several references together. It may hand them
//! to a node that respells them, which is known by its use of library nodes such as `Explode`.

use compact_str::CompactString;
use datr_eval::{Derivation, NodeId, Step, Theory, VARIANT_SEPARATOR};
use datr_syntax::{Descriptor, Reference};
use indexmap::IndexMap;

use crate::printed::joined;
use crate::sound_rules::{is_transducer, reachable};
use crate::{Cell, CellId, Lexeme, Words};

/// Derivations are slow, and a paradigm larger than this only repeats its exponents.
const MOST_CELLS: usize = 2_000;

/// A position in the word.
#[derive(Clone, Debug)]
pub struct Slot {
    /// The node or the first atom of the path that fills it.
    pub name: String,
    /// What stands in it before any sound rule applies, other than nothing.
    pub exponents: Vec<Exponent>,
}

/// One filling of a slot.
#[derive(Clone, Debug)]
pub struct Exponent {
    /// The affix or stem.
    pub text: String,
    /// It stands in the cells that meet any of these.
    pub conditions: Vec<Condition>,
}

/// Some cells, by their tags.
#[derive(Clone, Debug)]
pub struct Condition {
    /// The tags that they all have.
    pub tags: Vec<CompactString>,
    /// Whether cells that have further tags are left out.
    pub is_exact: bool,
}

/// The slots of `model`, or none unless templates give most of its forms.
pub(crate) fn of(theory: &Theory, words: &Words, model: &Lexeme) -> Vec<Slot> {
    let (mut evaluator, mut cells) = (theory.evaluator(), Vec::new());
    let mut slots = IndexMap::<String, IndexMap<String, Vec<CellId>>>::new();
    for form in model.forms.iter().take(MOST_CELLS) {
        _ = evaluator.evaluate(model.node, &words[form.cell].path);
        let Some(fillings) = fillings(theory, &evaluator.explain()) else { continue };
        cells.push(form.cell);
        let mut next = 0;
        for (name, text) in fillings {
            // A slot that only this template has goes after the one before it here.
            let index = slots.get_index_of(&name).unwrap_or_else(|| {
                slots.shift_insert(next, name, IndexMap::new());
                next
            });
            if !text.is_empty() {
                slots[index].entry(text).or_default().push(form.cell);
            }
            next = index + 1;
        }
    }
    slots.retain(|_, exponents| !exponents.is_empty());
    if slots.len() < 2 || 2 * cells.len() <= model.forms.len().min(MOST_CELLS) {
        return Vec::new();
    }
    let exponent =
        |(text, own): (_, Vec<_>)| Exponent { text, conditions: conditions(words, &own, &cells) };
    let slot = |(name, exponents): (_, IndexMap<_, _>)| Slot {
        name,
        exponents: exponents.into_iter().map(exponent).collect(),
    };
    slots.into_iter().map(slot).collect()
}

/// The name and the value of each slot of the first template in `derivation`.
fn fillings(theory: &Theory, derivation: &Derivation) -> Option<Vec<(String, String)>> {
    derivation.steps.iter().enumerate().find_map(|(index, step)| {
        let later = derivation.steps[index + 1..].iter().take_while(|it| it.depth > step.depth);
        let mut children = later.filter(|it| it.depth == step.depth + 1);
        let (right, mut fillings) = (step.definition?.to_equation().right, Vec::new());
        let ends_variant =
            |it: &Descriptor| matches!(it, Descriptor::Atom(it) if it.text == VARIANT_SEPARATOR);
        gather(theory, right.split(ends_variant).next()?, &mut children, &mut fillings)?;
        (fillings.len() > 1).then_some(fillings)
    })
}

/// Pairs the references among `parts` with `steps`, in which a path's references come before its own.
fn gather<'s>(
    theory: &Theory,
    parts: &[Descriptor],
    steps: &mut impl Iterator<Item = &'s Step<'s>>,
    fillings: &mut Vec<(String, String)>,
) -> Option<()> {
    for part in parts {
        let Descriptor::Reference(reference) = part else { continue };
        let mut inner = Vec::new();
        if let Some(path) = &reference.path {
            gather(theory, &path.descriptors, steps, &mut inner)?;
        }
        let step = steps.next()?;
        if reference.node.is_some() && !inner.is_empty() && respells(theory, step.node) {
            fillings.append(&mut inner);
        } else {
            fillings.push((name(reference, step), joined(step.value.as_deref()?)));
        }
    }
    Some(())
}

fn respells(theory: &Theory, node: NodeId) -> bool {
    let is_library = |&it: &NodeId| theory.is_defined(it) && theory.definitions(it).len() == 0;
    reachable(theory, [node]).iter().any(is_library) || is_transducer(theory, node)
}

fn name(reference: &Reference, step: &Step) -> String {
    let name = reference.node.as_ref().map(|node| &node.text).or(step.path.first());
    name.map(|name| name.to_lowercase().to_string()).unwrap_or_default()
}

/// Few conditions that pick out just the cells `own` from `all`. Both are in order.
fn conditions(words: &Words, own: &[CellId], all: &[CellId]) -> Vec<Condition> {
    let others = all.iter().filter(|it| own.binary_search(it).is_err()).map(|&it| &words[it]);
    let is_too_wide =
        |condition: &Condition| others.clone().any(|other| condition.is_met_by(other));
    let mut conditions: Vec<Condition> = Vec::new();
    for cell in own.iter().map(|&cell| &words[cell]) {
        if conditions.iter().any(|condition| condition.is_met_by(cell)) {
            continue;
        }
        let mut condition = Condition { tags: cell.tags.clone(), is_exact: false };
        for index in (0..condition.tags.len()).rev() {
            let tag = condition.tags.remove(index);
            if is_too_wide(&condition) {
                condition.tags.insert(index, tag);
            }
        }
        conditions.push(Condition { is_exact: is_too_wide(&condition), ..condition });
    }
    conditions
}

impl Condition {
    fn is_met_by(&self, cell: &Cell) -> bool {
        match self.is_exact {
            true => self.tags == cell.tags,
            false => self.tags.iter().all(|tag| cell.tags.contains(tag)),
        }
    }
}
