//! Telling a lexeme's exceptions from the rest of its entry, such as its root or its gender.

use std::borrow::Cow;

use datr_eval::{Atom, AtomPath, Definition, LEMMA, NodeId, Theory};
use datr_lexicon::{Lexicon, Tags};
use rustc_hash::FxHashSet;

use super::origin::{Role, Share};

/// What is the same for all the lexemes of a theory.
pub(super) struct Customs<'t> {
    theory: &'t Theory,
    /// The left sides that most lexemes state.
    customary: Vec<Tags>,
    /// The tags of the declared paths that hold forms.
    declared_tags: FxHashSet<Atom>,
}

impl<'t> Customs<'t> {
    pub(super) fn of(theory: &'t Theory) -> Self {
        let lexicon = Lexicon::new(theory);
        let contents = lexicon.contents();
        let holds_forms = |path: &&AtomPath| {
            let tags = Vec::from_iter(path.iter().map(|&tag| theory.atom_text(tag)));
            tags != [LEMMA] && !contents.is_attribute(&tags)
        };
        let declared = theory.declared_paths().iter().filter(holds_forms);
        Self {
            theory,
            customary: lexicon.roles().customary.clone(),
            declared_tags: declared.flatten().copied().collect(),
        }
    }

    /// For each equation of `lexeme`, whether it is an exception: one that most lexemes lack, and
    /// that bears on only some cells. `shares` has the origin of each of the lexeme's `cells`.
    pub(super) fn exceptions(
        &self,
        lexeme: NodeId,
        cells: &[AtomPath],
        shares: &[Vec<Share>],
    ) -> Vec<bool> {
        let tags = match self.theory.declared_paths() {
            [] => Cow::Owned(cells.iter().flatten().copied().collect()),
            _ => Cow::Borrowed(&self.declared_tags),
        };
        let is_tag = |atom| tags.contains(&atom);
        // A part of speech tells no cell from another.
        let is_telling = |atom| {
            is_tag(atom) && (cells.len() == 1 || !cells.iter().all(|cell| cell.contains(&atom)))
        };
        let writes_in_some = |equation: Definition| {
            let writes = |it: &Share| it.location == equation.location() && it.role == Role::Writes;
            let is_form = |cell: &AtomPath| cell.iter().any(|&tag| is_tag(tag));
            let forms = || cells.iter().zip(shares).filter(|(cell, _)| is_form(cell));
            let has_part = |(_, shares): (_, &Vec<Share>)| shares.iter().any(writes);
            forms().any(has_part) && !forms().all(has_part)
        };
        let is_exception = |equation: Definition| {
            let is_like = |usual: &Tags| equation.left().take(usual.len()).eq(usual);
            let mut left = equation.left_atoms();
            match self.customary.iter().filter(|usual| is_like(usual)).max_by_key(|it| it.len()) {
                _ if equation.is_default() => false,
                // `<root alt>` is a further stem, but `<root pl>` is an exception.
                Some(usual) => left.skip(usual.len()).flatten().any(is_telling),
                None => left.any(|atom| atom.is_none_or(is_telling)) || writes_in_some(equation),
            }
        };
        self.theory.definitions(lexeme).map(is_exception).collect()
    }
}
