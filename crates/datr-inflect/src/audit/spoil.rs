//! Tables with mistakes put in on purpose, to fit and to measure the audit.

use datr_table::{CellId, Entry, Role, Table, Value};
use rustc_hash::FxHashMap;

use super::Suspect;
use super::index::Index;
use crate::numbers::{mix, shuffle};

/// One form in this many is spoilt.
const RARITY: usize = 100;

/// A way to spoil a form.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Damage {
    /// A letter is left out.
    Drop,
    /// A letter is replaced by another of the table.
    Change,
    /// One letter is replaced, and then one is left out.
    ChangeAndDrop,
    /// A letter of the table is put in.
    Add,
    /// Two letters change places.
    Transpose,
    /// The form of another cell takes its place.
    OtherCell,
    /// The form of another lexeme takes its place.
    OtherLexeme,
}

/// A table in which one form in a hundred is spoilt.
#[derive(Debug)]
pub struct Spoilt {
    /// The table with its mistakes.
    pub table: Table,
    /// By lexeme, cell and spoilt form, the form that was there.
    pub originals: FxHashMap<(usize, CellId, String), String>,
}

impl Spoilt {
    /// Spoils forms that `seed` picks, each in one of the ways `damages`.
    pub fn new(clean: &Table, damages: &[Damage], seed: u64) -> Self {
        let index = Index::new(clean);
        let words: Vec<_> = index.ranks().flat_map(|it| index.forms(it)).collect();
        let is_form = |entry: &Entry| {
            entry.value.form().is_some() && clean.cells[entry.cell.index()].role == Role::Form
        };
        let mut places = Vec::new();
        for (at, lexeme) in clean.lexemes.iter().enumerate() {
            let forms = lexeme.entries.iter().enumerate().filter(|(_, it)| is_form(it));
            places.extend(forms.map(|(entry, _)| (at, entry)));
        }
        shuffle(&mut places, seed);
        let mut state = seed;
        let mut below = |limit: usize| {
            state = mix(mix(state, seed), 0);
            (state % limit as u64) as usize
        };
        let mut spoilt = Self { table: clean.clone(), originals: FxHashMap::default() };
        // Rounding by lot gives small tables their share too.
        let wanted = (words.len() + below(RARITY)) / RARITY;
        for (at, position) in places {
            if spoilt.originals.len() >= wanted {
                break;
            }
            let (lexeme, entry) = (&clean.lexemes[at], &clean.lexemes[at].entries[position]);
            let original = entry.value.form().unwrap_or_default();
            let mut letters: Vec<char> = original.chars().collect();
            let donor: Vec<char> = words[below(words.len())].1.chars().collect();
            let (place, letter) = (below(letters.len()), donor[below(donor.len())]);
            let any = |forms: Vec<&str>, pick: usize| {
                forms.get(pick % forms.len().max(1)).map_or(Vec::new(), |it| it.chars().collect())
            };
            match damages[below(damages.len())] {
                Damage::Drop => drop(letters.remove(place)),
                Damage::Change => letters[place] = letter,
                Damage::ChangeAndDrop => {
                    letters[place] = letter;
                    letters.remove(below(letters.len()));
                }
                Damage::Add => letters.insert(below(letters.len() + 1), letter),
                Damage::Transpose => letters.swap(place, place.saturating_sub(1)),
                Damage::OtherCell => {
                    let forms = lexeme
                        .entries
                        .iter()
                        .filter(|it| is_form(it))
                        .filter_map(|it| it.value.form());
                    letters = any(forms.filter(|it| *it != original).collect(), below(words.len()));
                }
                Damage::OtherLexeme => {
                    let forms = words.iter().filter(|(it, _)| it.cell == entry.cell);
                    letters = any(forms.map(|it| it.1).collect(), below(words.len()));
                }
            }
            let form = datr_syntax::nfc(String::from_iter(letters).trim()).to_string();
            if !form.is_empty() && lexeme.forms(entry.cell).all(|it| it != form) {
                spoilt.table.lexemes[at].entries[position].value =
                    Value::Form(form.as_str().into());
                spoilt.originals.insert((at, entry.cell, form), original.to_owned());
            }
        }
        spoilt
    }

    /// What the table had where it now has `suspect`, if that is spoilt.
    pub fn original(&self, suspect: &Suspect) -> Option<&str> {
        let key = (suspect.lexeme, suspect.cell?, suspect.form.clone());
        self.originals.get(&key).map(String::as_str)
    }
}
