//! How entries state their stems: an alternation that several lexemes share is a node inside their
//! roots.

mod sharing;
mod sites;

use rustc_hash::FxHashMap;

pub(crate) use self::sharing::Part;
use self::sharing::Statement;
pub(crate) use self::sites::{Allomorphs, changing_part, trim};
use crate::Notation;
use crate::entries::Entry;
use crate::stem_space::Fallbacks;

pub(crate) struct Allomorphy<'a> {
    /// What the node of each alternation states.
    pub(crate) alternations: Vec<Allomorphs<'a>>,
    /// For each lexeme that has several stems.
    pub(crate) statements: FxHashMap<usize, Statement<'a>>,
}

impl<'a> Allomorphy<'a> {
    pub(crate) fn find(notation: Notation, fallbacks: &Fallbacks, entries: &[Entry<'a>]) -> Self {
        let alternating = entries.iter().enumerate().filter(|(_, it)| it.stems.len() > 1);
        let (lexemes, needs): (Vec<usize>, Vec<Allomorphs>) =
            alternating.map(|(lexeme, it)| (lexeme, it.stems.clone())).unzip();
        let (alternations, statements) = sharing::share(notation, fallbacks, &needs);
        Self { alternations, statements: lexemes.into_iter().zip(statements).collect() }
    }
}
