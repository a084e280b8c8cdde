//! Interned atoms, and the convention by which a value is read as word forms.

use std::borrow::Cow;
use std::fmt;

use datr_syntax::nfc;

use crate::Theory;
use crate::atom::Atom;
use crate::interner::{Interner, Texts};

/// The theory's atoms, and after them those that only the current query knows.
#[derive(Debug)]
pub(crate) struct Vocabulary<'t> {
    pub(crate) theory: &'t Theory,
    passing: Interner,
}

impl<'t> Vocabulary<'t> {
    pub(crate) fn new(theory: &'t Theory) -> Self {
        Self { theory, passing: Interner::default() }
    }

    #[inline]
    pub(crate) fn atom(&mut self, text: &str) -> Atom {
        let (own, text) = (&self.theory.atoms, nfc(text));
        Atom(own.find_as_is(&text).unwrap_or_else(|| own.len() + self.passing.intern(&text)))
    }

    #[inline]
    pub(crate) fn text(&self, atom: Atom) -> &str {
        self.view(&[]).text(atom)
    }

    /// The number of atoms that the theory does not know.
    pub(crate) fn passing_count(&self) -> usize {
        self.passing.len() as usize
    }

    #[inline]
    pub(crate) fn forget_passing(&mut self) {
        if self.passing.len() > 0 {
            self.passing.truncate(0);
        }
    }

    #[inline]
    pub(crate) fn view<'a>(&'a self, ids: &'a [Atom]) -> Atoms<'a> {
        Atoms::new(ids, self.theory, &self.passing.texts)
    }
}

/// A value or a path. It displays as DATR: `love _ed`, quoted only where needed to read back.
#[derive(Clone, Copy)]
pub struct Atoms<'a> {
    ids: &'a [Atom],
    theory: &'a Theory,
    /// The texts of the atoms that are numbered after the theory's.
    passing: &'a Texts,
}

impl<'a> Atoms<'a> {
    #[inline]
    pub(crate) fn new(ids: &'a [Atom], theory: &'a Theory, passing: &'a Texts) -> Self {
        Self { ids, theory, passing }
    }

    #[inline(always)]
    fn text(self, atom: Atom) -> &'a str {
        let own = &self.theory.atoms.texts;
        let (texts, number) =
            atom.0.checked_sub(own.len()).map_or((own, atom.0), |it| (self.passing, it));
        texts.get(number)
    }

    /// The atoms by number. One that the theory never mentions has a number for this query only.
    pub fn ids(self) -> &'a [Atom] {
        self.ids
    }

    /// The text of each atom.
    #[inline]
    pub fn iter(self) -> impl ExactSizeIterator<Item = &'a str> + Clone {
        self.ids.iter().map(move |&atom| self.text(atom))
    }

    /// The text of each atom, owned.
    pub fn to_vec(self) -> Vec<String> {
        self.iter().map(str::to_owned).collect()
    }

    /// Appends the atoms as they display.
    #[inline]
    pub fn write(self, out: &mut String) {
        let theory = self.theory;
        for (index, &atom) in self.ids.iter().enumerate() {
            if index > 0 {
                out.push(' ');
            }
            let (text, known) = (self.text(atom), theory.quotings.get(atom.0 as usize).copied());
            known.unwrap_or_else(|| theory.declarations.quoting(text)).write(out, text);
        }
    }

    /// Appends the atoms with nothing between them, in NFC: an accent may be an atom of its own.
    #[inline]
    pub fn write_joined(self, out: &mut String) {
        let start = out.len();
        out.extend(self.iter());
        if self.ids.len() > 1
            && let Cow::Owned(composed) = nfc(&out[start..])
        {
            out.replace_range(start.., &composed);
        }
    }

    /// The atoms with nothing between them, in NFC.
    pub fn joined(self) -> String {
        let mut joined = String::new();
        self.write_joined(&mut joined);
        joined
    }

    /// Whether the atoms' texts, end to end, are those of `form`.
    #[inline]
    pub(crate) fn spells_as_is(self, form: &str) -> bool {
        let mut rest = form.as_bytes();
        self.iter().all(|text| rest.strip_prefix(text.as_bytes()).map(|it| rest = it).is_some())
            && rest.is_empty()
    }

    /// Whether the atoms or one of their variants, joined, are `form`, which need not be in NFC.
    pub(crate) fn has_form(self, form: &str) -> bool {
        self.variants().any(|variant| variant.spells_as_is(form)) || {
            let form = nfc(form);
            self.variants().chain([self]).any(|atoms| atoms.joined() == form)
        }
    }

    /// The parts between each [`VARIANT_SEPARATOR`](crate::VARIANT_SEPARATOR). Joined, each is one word form.
    #[inline]
    pub fn variants(self) -> impl Iterator<Item = Self> {
        let separator = self.theory.variant_separator;
        self.ids.split(move |&atom| atom == separator).map(move |ids| Self { ids, ..self })
    }

    /// The word forms that the value stands for.
    pub fn forms(self) -> Vec<String> {
        self.variants().map(Self::joined).collect()
    }

    /// As it displays, but cut short if it is too long for a message.
    pub(crate) fn abridged(self) -> String {
        const LONGEST: usize = 200;
        let mut text = String::new();
        Self { ids: &self.ids[..self.ids.len().min(LONGEST)], ..self }.write(&mut text);
        if text.len() > LONGEST {
            text.truncate(text.floor_char_boundary(LONGEST));
            text.push('…');
        }
        text
    }
}

impl fmt::Display for Atoms<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut text = String::new();
        self.write(&mut text);
        formatter.pad(&text)
    }
}

impl fmt::Debug for Atoms<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_list().entries(self.iter()).finish()
    }
}
