//! The classes, slots and hierarchy among which lexemes are placed.

use crate::classes::Classes;
use crate::corpus::Corpus;
use crate::grammar::Grammar;
use crate::slots::Template;

pub(super) struct Placer<'p, 'a> {
    pub(super) corpus: &'p Corpus<'a>,
    pub(super) classes: &'p Classes<'a>,
    pub(super) template: &'p Template<'a>,
    pub(super) grammar: &'p Grammar<'a>,
}

/// What a placer has that stays the same while the grammar changes.
#[derive(Clone, Copy)]
pub(super) struct Setting<'p, 'a> {
    pub(super) corpus: &'p Corpus<'a>,
    pub(super) classes: &'p Classes<'a>,
    pub(super) template: &'p Template<'a>,
}

impl<'p, 'a> Setting<'p, 'a> {
    pub(super) fn placer(self, grammar: &'p Grammar<'a>) -> Placer<'p, 'a> {
        let Self { corpus, classes, template } = self;
        Placer { corpus, classes, template, grammar }
    }
}
