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
