//! The share of an index that some of the nodes give.

use std::ops::Range;

use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;

use super::signature::Signature;
use crate::code::slice;
use crate::interner::Texts;
use crate::shown::ShownPath;
use crate::template::Outcome;
use crate::{Atom, AtomPath, Evaluator, NodeId, Theory, VARIANT_SEPARATOR};

#[derive(Debug, Default)]
pub(super) struct Batch {
    /// In the order of the dump.
    pub(super) entries: Vec<Entry>,
    /// The value of each entry in turn.
    pub(super) values: Vec<Atom>,
    /// The texts of those atoms that the theory never mentions.
    pub(super) words: Texts,
    /// The paths that nodes show, if the theory declares none.
    pub(super) left_sides: LeftSides,
    pub(super) answer_count: usize,
}

impl Batch {
    /// `signatures` has that of each of the theory's atoms.
    pub(super) fn new(
        evaluator: &mut Evaluator,
        nodes: &[NodeId],
        signatures: &[Signature],
    ) -> Self {
        let (theory, mut batch) = (evaluator.theory(), Self::default());
        let mut keys = Keys { signatures, separator: theory.variant_separator, keys: Vec::new() };
        for &node in nodes {
            if theory.shown.is_uniform() {
                for cell in evaluator.filler.cells(&mut evaluator.machine, node) {
                    let start = batch.values.len();
                    if batch.fill(evaluator, node, cell) {
                        batch.add(node, cell.index(), start, &mut keys);
                    }
                }
                continue;
            }
            for path in evaluator.shown_paths(node).iter() {
                let start = batch.values.len();
                if batch.evaluate(evaluator, node, path) {
                    let declared = theory.shown.find(path).map(ShownPath::index);
                    let place =
                        declared.unwrap_or_else(|| batch.left_sides.insert_full(path.clone()).0);
                    batch.add(node, place, start, &mut keys);
                }
            }
        }
        batch
    }

    /// Adds the batch that comes after this one.
    pub(super) fn append(&mut self, theory: &Theory, later: Self) {
        let places =
            later.left_sides.into_iter().map(|it| self.left_sides.insert_full(it).0 as u32);
        let (places, offset) = (Vec::from_iter(places), self.values.len() as u32);
        self.entries.extend(later.entries.iter().map(|entry| Entry {
            path: places.get(entry.path as usize).copied().unwrap_or(entry.path),
            value: entry.value.start + offset..entry.value.end + offset,
            ..*entry
        }));
        let (own, words) = (theory.atoms.len(), self.words.len());
        self.values
            .extend(later.values.iter().map(|it| Atom(it.0 + if it.0 < own { 0 } else { words })));
        self.words.append(&later.words);
        self.answer_count += later.answer_count;
    }

    /// Appends the value of `cell` at `node`, and says whether there is one.
    #[inline]
    fn fill(&mut self, evaluator: &mut Evaluator, node: NodeId, cell: ShownPath) -> bool {
        let (theory, start) = (evaluator.theory(), self.values.len());
        let Evaluator { filler, machine, .. } = evaluator;
        let word = |_: &mut _, text: &str| keep_word(&mut self.words, theory, text);
        match filler.fill(machine, (node, cell), &mut self.values, word) {
            Outcome::Value => true,
            Outcome::NoValue => false,
            Outcome::Unknown => {
                self.values.truncate(start);
                self.evaluate(evaluator, node, &theory.declared_paths()[cell.index()])
            }
        }
    }

    /// Like [`fill`](Self::fill), by the machine.
    fn evaluate(&mut self, evaluator: &mut Evaluator, node: NodeId, path: &[Atom]) -> bool {
        let theory = evaluator.theory();
        evaluator.prepare(node, path);
        let Some(value) = evaluator.survey_by_machine() else { return false };
        for (&atom, text) in value.ids().iter().zip(value.iter()) {
            let is_own = theory.owns(&[atom]);
            self.values.push(if is_own { atom } else { keep_word(&mut self.words, theory, text) });
        }
        true
    }

    /// Enters the value that was appended at `start` under each of its keys.
    #[inline]
    fn add(&mut self, node: NodeId, path: usize, start: usize, keys: &mut Keys) {
        self.answer_count += 1;
        let (path, value) = (path as u32, start as u32..self.values.len() as u32);
        let entry_count = self.entries.len();
        for &key in keys.of(&self.values[start..], &self.words) {
            let entry = Entry { key, node, path, places: 1, value: value.clone(), next: NONE };
            if self.join_syncretic(&entry).is_none() {
                self.entries.push(entry);
            }
        }
        if self.entries.len() == entry_count {
            self.values.truncate(start);
        }
    }

    /// Adds the place of `new` to a recent entry, if that keeps the order of the dump.
    #[inline]
    fn join_syncretic(&mut self, new: &Entry) -> Option<()> {
        const RECENT: usize = 6;
        let last = self.entries.iter_mut().rev().take(RECENT).find(|it| it.key == new.key)?;
        let place = 1_u32.checked_shl(new.path.checked_sub(last.path)?)?;
        let is_syncretic = last.node == new.node
            && place > last.places
            && slice(&self.values, &last.value).iter().eq(slice(&self.values, &new.value))
            && self.left_sides.is_empty();
        is_syncretic.then(|| last.places |= place)
    }
}

#[inline]
fn keep_word(words: &mut Texts, theory: &Theory, text: &str) -> Atom {
    if text == VARIANT_SEPARATOR {
        return theory.variant_separator;
    }
    Atom(theory.atoms.len() + words.push(&datr_syntax::nfc(text)))
}

/// Finds the keys of a value: that of the whole and, if there are several, that of each variant.
struct Keys<'a> {
    signatures: &'a [Signature],
    separator: Atom,
    keys: Vec<u32>,
}

impl Keys<'_> {
    #[inline]
    fn of(&mut self, value: &[Atom], words: &Texts) -> &[u32] {
        let signature = |atom: &Atom| match self.signatures.get(atom.0 as usize) {
            Some(&own) => own,
            None => Signature::of(words.get(atom.0 - self.signatures.len() as u32)),
        };
        let key = |atoms: &[Atom]| {
            atoms.iter().map(signature).fold(Signature::EMPTY, Signature::then).key()
        };
        self.keys.clear();
        self.keys.push(key(value));
        if value.contains(&self.separator) {
            self.keys.extend(value.split(|&atom| atom == self.separator).map(key));
            self.keys.sort_unstable();
            self.keys.dedup();
        }
        &self.keys
    }
}

pub(super) type LeftSides = IndexSet<AtomPath, FxBuildHasher>;

#[derive(Clone, Debug)]
pub(super) struct Entry {
    pub(super) key: u32,
    pub(super) node: NodeId,
    /// A place among the declared paths, or else among the left sides.
    pub(super) path: u32,
    /// A bit for that place and each later one that has the same value, as syncretic cells do.
    pub(super) places: u32,
    pub(super) value: Range<u32>,
    /// The next entry with the same head.
    pub(super) next: u32,
}

/// Ends a list of entries.
pub(super) const NONE: u32 = u32::MAX;
