//! Stem patterns and sound rules: the moves that change the forms which all other moves see.
//!
//! A corpus is *respelt* with each lexeme's underlying forms, and searched as any other. A pattern
//! stands in those as a letter of its own before the stem, so classes share it as they do a prefix.

mod choice;
mod judge;
mod lengths;
mod markers;
mod phonology;
mod respelling;
mod sample;

use std::borrow::Cow;

use datr_morph::Underlying;

pub(crate) use self::markers::{pattern_of, split_prefix};
pub(crate) use self::phonology::Sounds;
pub(crate) use self::respelling::Respelling;
use crate::classes::{Affixes, Stems};
use crate::corpus::{Corpus, Lexeme};
use crate::cost::{self, Cost};

/// A table is sparse if it fills no more than one cell in this many.
const SPARSE: usize = 4;

impl Corpus<'_> {
    /// Whether patterns and sound rules are worth seeking. They show in the differences among words
    /// in one cell and among the cells of one word, and a sparse table has few of those.
    pub(crate) fn may_have_sounds(&self) -> bool {
        let forms: usize = self.lexemes.iter().map(|lexeme| lexeme.forms.len()).sum();
        self.notation.has_words()
            && self.inflected > 0
            && self.lexemes.len() > 1
            && SPARSE * forms > self.lexemes.len() * self.paradigm_size()
    }

    /// Whether `pattern` gives just `variants` with these stems of `lexeme`, after any patterns and sound rules.
    #[inline]
    pub(crate) fn gives(
        &self,
        lexeme: &Lexeme,
        stems: &Stems,
        pattern: &[Affixes],
        variants: &[&str],
    ) -> bool {
        let Some(sounds) = self.sounds else { return stems.give(pattern, variants) };
        let phonology =
            lexeme.exemption().map_or(sounds.phonology, |rule| &sounds.for_exceptions[rule]);
        let gives = |affixes: &Affixes, form: &str| {
            let Some(alternant) = affixes.alternant else { return affixes.prefix == form };
            let (prefix, marker) = split_prefix(affixes.prefix);
            let pattern = marker.chars().next().and_then(pattern_of);
            phonology.gives(
                Underlying { prefix, pattern, stem: stems.get(alternant), suffix: affixes.suffix },
                form,
            )
        };
        pattern.len() == variants.len()
            && variants.iter().all(|form| pattern.iter().any(|it| gives(it, form)))
    }

    /// Whether `pattern` gives the form of `lexeme` at `position`. Rules see where the boundaries are,
    /// and may make one form of several underlying ones.
    #[inline]
    pub(crate) fn gives_form(
        &self,
        lexeme: &Lexeme,
        position: usize,
        stems: &Stems,
        pattern: &[Affixes],
    ) -> bool {
        let is_same = stems.give(pattern, &lexeme.forms[position].variants);
        let Some(respelt) = &lexeme.respelt else { return is_same };
        let cut =
            Affixes::of(pattern).map(|(it, _)| (it.prefix.len() as u16, it.suffix.len() as u16));
        is_same && cut.is_some() && cut == respelt.cuts[position]
            || self.gives(lexeme, stems, pattern, &respelt.surface[position].variants)
    }

    /// `affix` with the name of its pattern in place of any marker.
    pub(crate) fn named<'t>(&self, affix: &'t str) -> Cow<'t, str> {
        let (letters, marker) = split_prefix(affix);
        let name = marker.chars().next().and_then(|it| self.sounds?.names.get(pattern_of(it)?));
        name.map_or(affix.into(), |name| [letters, name].concat().into())
    }

    /// What it costs to state the form at `position` whole, if it would come out wrong with this cut.
    #[inline]
    pub(crate) fn miscut(
        &self,
        lexeme: &Lexeme,
        position: usize,
        stems: &Stems,
        pattern: &[Affixes],
    ) -> Cost {
        let is_wrong = self.sounds.is_some() && !self.gives_form(lexeme, position, stems, pattern);
        Cost::from(is_wrong) * (cost::SENTENCE + cost::letters(stems.root()))
    }
}
