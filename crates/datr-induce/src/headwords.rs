//! Lemmas that are written without the marks of their forms, as dictionaries of Latin leave out the
//! macrons: *navis* for *nāvis*.
//!
//! The search sees such a lemma with its marks, so that it needs no stem of its own.

use std::collections::{BTreeMap, BTreeSet};

use datr_morph::{marks_of, without_marks};
use datr_table::{Entry, Lexeme, Role, Table};

/// How many equations it takes to drop marks, beside one for each letter.
const EQUATIONS: usize = 3;

/// What a lemma has for each letter with a mark that no lemma has. For a lone mark, that is nothing.
#[derive(Clone)]
pub(crate) struct Headwords(pub(crate) BTreeMap<char, String>);

impl Headwords {
    /// Those of `table`, if more lemmas follow from them than they take equations.
    pub(crate) fn of<'t>(table: &'t Table) -> Option<Self> {
        let forms = |lexeme: &'t Lexeme| {
            let is_form = |it: &&Entry| table.cells[it.cell.index()].role == Role::Form;
            lexeme.entries.iter().filter(is_form).filter_map(|entry| entry.value.form())
        };
        let uncited = table.lexemes.iter().filter(|it| forms(it).all(|form| form != it.lemma));
        let uncited = Vec::from_iter(uncited);
        let letters = marked_letters(uncited.iter().flat_map(|it| forms(it)));
        if letters.is_empty() {
            return None;
        }
        let lemmas = table.lexemes.iter().map(|it| it.lemma.as_str());
        let kept = BTreeSet::from_iter(marked_letters(lemmas).into_iter().flat_map(marks_of));
        let plain = |letter: char| (letter, without_marks(letter, |mark| !kept.contains(&mark)));
        let changed = letters.into_iter().map(plain).filter(|(it, plain)| plain.chars().ne([*it]));
        let headwords = Self(changed.collect());
        let follow =
            uncited.iter().filter(|it| forms(it).any(|form| headwords.gives(form, &it.lemma)));
        (follow.count() > headwords.0.len() + EQUATIONS).then_some(headwords)
    }

    /// `form` as a lemma.
    pub(crate) fn unmarked(&self, form: &str) -> String {
        self.letters(form).collect()
    }

    /// The least marked of the `forms` that give `lemma`.
    pub(crate) fn source<'f>(
        &self,
        lemma: &str,
        forms: impl Iterator<Item = &'f str>,
    ) -> Option<&'f str> {
        let marks = |form: &&str| form.chars().filter(|it| self.0.contains_key(it)).count();
        forms.filter(|form| self.gives(form, lemma)).min_by_key(marks)
    }

    fn gives(&self, form: &str, lemma: &str) -> bool {
        self.letters(form).eq(lemma.chars())
    }

    fn letters(&self, form: &str) -> impl Iterator<Item = char> {
        form.chars().flat_map(|letter| {
            let plain = self.0.get(&letter);
            plain.into_iter().flat_map(|it| it.chars()).chain(plain.is_none().then_some(letter))
        })
    }
}

fn marked_letters<'w>(words: impl Iterator<Item = &'w str>) -> BTreeSet<char> {
    let mut letters = BTreeSet::new();
    letters.extend(words.flat_map(str::chars).filter(|it| !it.is_ascii()));
    letters.retain(|&it| marks_of(it).next().is_some());
    letters
}
