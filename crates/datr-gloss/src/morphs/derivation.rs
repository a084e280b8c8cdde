//! Following the derivation of a form to the equations that spell it.

use datr_eval::{Atom, Definition, Lookup, Operation, VARIANT_SEPARATOR};
use datr_morph::Alphabet;
use smallvec::SmallVec;

use super::exponents::Exponents;
use super::pieces::{Choice, Entry, Piece};
use super::respelling::{Input, respell, sort_out};
use crate::Analyser;
use crate::cells::TagSet;

/// A derivation is followed this deep. What lies deeper is one piece.
const DEEPEST: usize = 64;

struct Walk<'w> {
    analyser: &'w Analyser<'w>,
    cell: &'w [Atom],
    alphabet: &'w mut Alphabet,
    pieces: Vec<Piece>,
    lookups: usize,
}

/// The pieces of the value of `query`, in order.
pub(super) fn pieces(query: Lookup, analyser: &Analyser, alphabet: &mut Alphabet) -> Vec<Piece> {
    let cell = query.path().ids();
    let mut walk = Walk { analyser, cell, alphabet, pieces: Vec::new(), lookups: 0 };
    walk.follow(query, 0, None, 0);
    walk.pieces
}

impl Walk<'_> {
    fn follow(&mut self, lookup: Lookup, referred: TagSet, entry: Option<Entry>, depth: usize) {
        self.lookups += 1;
        let (source, definition) = (self.lookups, lookup.definition());
        let named = definition.map_or(0, |it| self.tags(it.left_atoms().flatten()));
        let entry = definition.and_then(|it| self.entry(it, source)).or(entry);
        let asked = lookup.path().ids().iter().filter_map(|&atom| self.position(atom));
        let choice = Choice { named, referred, asked: asked.collect() };
        let forms_stem = definition.is_some_and(is_for_stem);
        let blank = Piece { source, choice, entry, forms_stem, ..Piece::default() };
        let piece = |(&atom, text): (&Atom, &str)| Piece {
            text: text.into(),
            atom: Some(atom),
            ..blank.clone()
        };
        let (mut children, value) = (lookup.children(), lookup.value());
        let Some(definition) = definition.filter(|_| depth < DEEPEST) else {
            match children.next().filter(|_| depth < DEEPEST) {
                Some(child) => self.follow(child, referred, entry, depth + 1),
                None => self.pieces.extend(value.ids().iter().zip(value.iter()).map(piece)),
            }
            return;
        };

        let handed_on = if is_one_reference(definition) { referred | named } else { 0 };
        let (start, mut open_paths) = (self.pieces.len(), SmallVec::<[usize; 4]>::new());
        for operation in definition.operations() {
            match operation {
                Operation::Atom(atom) => {
                    self.pieces.push(piece((&atom, self.analyser.theory().atom_text(atom))));
                }
                Operation::Variable(position) => {
                    let mut path = lookup.path().ids().iter().zip(lookup.path().iter());
                    self.pieces.push(path.nth(position).map_or_else(|| blank.clone(), piece));
                }
                Operation::OpenPath => open_paths.push(self.pieces.len()),
                Operation::Reference(atoms) => {
                    let Some(child) = children.next() else { return };
                    self.pieces.truncate(self.pieces.len().saturating_sub(atoms));
                    self.follow(child, handed_on, entry, depth + 1);
                }
                Operation::ClosePath => {
                    let Some((child, path)) = children.next().zip(open_paths.pop()) else { return };
                    let mut input = self.pieces.split_off(path);
                    let kind = sort_out(&mut input, child);
                    if kind == Input::Word {
                        respell(&mut input, &child.value().joined(), self.alphabet);
                        self.pieces.extend(input);
                    } else {
                        self.follow(child, handed_on, entry, depth + 1);
                        if kind == Input::Affixes {
                            self.restore(path, input);
                        }
                    }
                }
            }
        }
        if definition.operations().next().is_none() {
            self.pieces.push(blank);
        } else if entry.is_none_or(|it| !it.is_root) {
            self.part_morphs(start, source);
        }
    }

    /// Puts `affixes` in the place of what a transducer made of them: the pieces from `start` on,
    /// but for any stem at one end of those.
    fn restore(&mut self, start: usize, mut affixes: Vec<Piece>) {
        let made = &self.pieces[start..];
        let is_stem = |piece: &&Piece| {
            piece.entry.is_some() && piece.entry != affixes.first().and_then(|it| it.entry)
        };
        let first = start + made.iter().take_while(is_stem).count();
        let end = self.pieces.len() - self.pieces[first..].iter().rev().take_while(is_stem).count();
        let made = &self.pieces[first..end];
        if !made.iter().any(|it| is_stem(&it)) {
            respell(
                &mut affixes,
                &String::from_iter(made.iter().map(|it| &*it.text)),
                self.alphabet,
            );
            self.pieces.splice(first..end, affixes);
        }
    }

    /// Gives each of several atoms from one equation its own tags, if the theory shows them.
    fn part_morphs(&mut self, start: usize, source: usize) {
        let Exponents(exponents) = &self.analyser.for_text().exponents;
        let own = |piece: &Piece| piece.source == source && piece.text != VARIANT_SEPARATOR;
        let tags = |piece: &Piece| {
            let shared = piece.atom.and_then(|atom| exponents.get(&atom));
            shared.map_or(0, |atoms| self.tags(atoms.iter().copied()))
        };
        let mine = || self.pieces[start..].iter().filter(|it| own(it));
        // A theory may spell each affix letter by letter, with archiphonemes such as `_a`.
        if mine().count() < 2
            || mine().all(|it| it.text.chars().count() < 2 || it.text.starts_with('_'))
        {
            return;
        }
        let sets: SmallVec<[TagSet; 4]> = mine().map(tags).collect();
        if sets.windows(2).all(|pair| pair[0] == pair[1]) {
            return;
        }
        for (piece, set) in self.pieces[start..].iter_mut().filter(|it| own(it)).zip(sets) {
            self.lookups += 1;
            piece.choice.referred |= std::mem::replace(&mut piece.choice.named, set);
            piece.source = self.lookups;
        }
    }

    fn entry(&self, definition: Definition, source: usize) -> Option<Entry> {
        let customary = &self.analyser.lexicon.roles().customary;
        (self.analyser.is_lexeme(definition.node()) && !definition.is_default()).then(|| Entry {
            source,
            is_root: is_for_stem(definition),
            is_customary: customary.has_left_of(definition),
        })
    }

    fn position(&self, atom: Atom) -> Option<u8> {
        self.cell.iter().take(TagSet::BITS as usize).position(|&it| it == atom).map(|it| it as u8)
    }

    fn tags(&self, atoms: impl Iterator<Item = Atom>) -> TagSet {
        atoms.filter_map(|atom| self.position(atom)).fold(0, |set, position| set | 1 << position)
    }
}

fn is_for_stem(definition: Definition) -> bool {
    definition.left().any(|word| matches!(word, "root" | "stem"))
}

/// Whether the right side only hands the question on.
fn is_one_reference(definition: Definition) -> bool {
    let (mut items, mut depth) = (0_usize, 0);
    for operation in definition.operations() {
        match operation {
            Operation::OpenPath => depth += 1,
            Operation::ClosePath => (items, depth) = (items + usize::from(depth == 1), depth - 1),
            Operation::Atom(_) | Operation::Variable(_) if depth == 0 => items += 1,
            Operation::Reference(atoms) if depth == 0 => items = items + 1 - atoms,
            Operation::Atom(_) | Operation::Variable(_) | Operation::Reference(_) => {}
        }
    }
    items == 1
}
