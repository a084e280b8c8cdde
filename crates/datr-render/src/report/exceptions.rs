//! Telling a lexeme's exceptions from the rest of its entry, such as its root or its gender.

use std::borrow::Cow;
use std::cell::LazyCell;

use datr_eval::{Atom, AtomPath, Definition, LEMMA, NodeId, Theory};
use datr_lexicon::{Customary, Lexicon};
use datr_syntax::Location;
use rustc_hash::{FxHashMap, FxHashSet};

use super::origin::{Role, Share};

/// What is the same for all the lexemes of a theory.
pub(super) struct Customs<'t> {
    theory: &'t Theory,
    /// The left sides that most lexemes state.
    customary: Customary,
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
        let first = cells.first().filter(|_| cells.len() > 1).into_iter().flatten();
        let in_all = Vec::from_iter(first.filter(|tag| cells.iter().all(|it| it.contains(tag))));
        let is_telling = |atom| is_tag(atom) && !cells.is_empty() && !in_all.contains(&&atom);
        // Most entries have only customary equations, and never need this.
        let in_some = LazyCell::new(|| {
            let forms = cells.iter().zip(shares).filter(|it| it.0.iter().any(|&tag| is_tag(tag)));
            writing_in_some(forms.map(|(_, shares)| shares))
        });
        let writes_in_some = |equation: Definition| in_some.contains(&equation.location());
        let is_exception = |equation: Definition| {
            let mut left = equation.left_atoms();
            match self.customary.longest_start(equation) {
                _ if equation.is_default() => false,
                // `<root alt>` is a further stem, but `<root pl>` is an exception.
                Some(length) => left.skip(length).flatten().any(is_telling),
                None => left.any(|atom| atom.is_none_or(is_telling)) || writes_in_some(equation),
            }
        };
        self.theory.definitions(lexeme).map(is_exception).collect()
    }
}

/// The equations that write a part of some of `forms`, but not of all.
fn writing_in_some<'s>(forms: impl Iterator<Item = &'s Vec<Share>>) -> FxHashSet<Location> {
    let (mut counts, mut all) = (FxHashMap::<Location, usize>::default(), 0);
    for shares in forms {
        let writers = shares.iter().filter(|it| it.role == Role::Writes).map(|it| it.location);
        FxHashSet::from_iter(writers)
            .into_iter()
            .for_each(|it| *counts.entry(it).or_default() += 1);
        all += 1;
    }
    counts.into_iter().filter(|&(_, count)| count < all).map(|(writer, _)| writer).collect()
}
