//! Taking a table's own cuts as given.
//!
//! Each form is respelt with a mark after every morph, and another mark after those of its stem.
//! The search then cannot cut elsewhere, and whatever it states has an atom for each morph.

mod analogy;
mod paradigm;
mod positions;
mod stems;

use std::collections::BTreeMap;

use datr_table::{Lexeme, Table};

use self::paradigm::Paradigm;
pub(crate) use self::positions::Positions;
use crate::notation::ENDS;

/// `table` with its lemmas and forms marked, in each part of speech that has any cuts.
pub(crate) fn marked(table: &Table) -> Table {
    let mut parts = BTreeMap::<_, Vec<usize>>::new();
    for (index, lexeme) in table.lexemes.iter().enumerate() {
        parts.entry(&lexeme.part_of_speech).or_default().push(index);
    }
    let mut marked = table.clone();
    for members in parts.into_values() {
        let mut paradigms: Vec<_> =
            members.iter().map(|&it| Paradigm::of(table, &table.lexemes[it])).collect();
        if paradigms.iter().any(Paradigm::is_cut) {
            stems::find(&mut paradigms);
            analogy::cut_the_rest(&mut paradigms);
            for (member, paradigm) in members.into_iter().zip(paradigms) {
                paradigm.write_into(&mut marked.lexemes[member]);
            }
        }
    }
    marked
}

/// Whether a lexeme comes from [`marked`], and its part of speech has cuts.
pub(crate) fn is_marked(lexeme: &Lexeme) -> bool {
    lexeme.lemma.ends_with(ENDS)
}
