//! Matching the cells that are asked for with those that the examples have.

use std::collections::BTreeSet;
use std::fmt;

use compact_str::CompactString;
use datr_morph::spread;
use datr_syntax::closest_name;
use datr_table::{parse_cell, part_of_speech};

use crate::case::Case;
use crate::corpus::{Cell, Corpus};
use crate::paradigm::Paradigm;
use crate::sounds::{depth, suffix};
use crate::tags::{Key, Tags};

/// A tag that no example has. It displays as a warning.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct UnknownTag {
    /// In lower case, unless its case tells cells apart.
    pub tag: String,
    /// The tag of the examples that is spelt most like it, if any is near.
    pub closest: Option<String>,
}

impl fmt::Display for UnknownTag {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "no example has the tag {}", self.tag.to_uppercase())?;
        self.closest.iter().try_for_each(|tag| write!(f, "; the closest is {}", tag.to_uppercase()))
    }
}

impl Corpus {
    /// The cell that `names` stand for. Where the examples lack it, they may have it with a part
    /// of speech added or left out, as between a spreadsheet and a UniMorph table.
    pub(crate) fn cell(&self, names: &[impl AsRef<str>]) -> Tags {
        let tags = self.contrasts.tags(names);
        if self.cells.contains_key(&tags.key) {
            return tags;
        }
        let names = self.spellings(names);
        if let Some(cell) = self.cell_with_id(&names, tags.key) {
            return Tags::clone(&cell.tags);
        }
        let key = |names: Vec<&str>| self.contrasts.tags(&names).key;
        let others = || names.iter().map(String::as_str);
        let keys: Vec<Key> = match part_of_speech(&names) {
            Some(part) if self.parts_of_speech.is_empty() => {
                vec![key(others().filter(|&name| name != part).collect())]
            }
            Some(_) => Vec::new(),
            None => (self.parts_of_speech.iter())
                .map(|&part| key([part].into_iter().chain(others()).collect()))
                .collect(),
        };
        match keys.iter().filter_map(|key| self.cells.get(key)).collect::<Vec<_>>()[..] {
            [only] => Tags::clone(&only.tags),
            _ => tags,
        }
    }

    /// Notes the cells whose one tag is read back as several, as is the Paralex id `nom_sg`.
    pub(crate) fn index_ids(&mut self) {
        self.ids.clear();
        for cell in self.cells.values() {
            let Some(parts) = parts_of_id(&cell.names) else { continue };
            let entry = (self.spellings(&parts), cell.tags.key);
            self.ids.entry(self.contrasts.tags(&parts).key).or_default().push(entry);
        }
    }

    /// `names` as they are printed. A `;` keeps an id whole whose parts are another's too.
    pub(crate) fn cell_name(&self, names: &[impl AsRef<str>]) -> String {
        let name = self.contrasts.cell_name(names);
        let ids =
            parts_of_id(names).and_then(|parts| self.ids.get(&self.contrasts.tags(&parts).key));
        if ids.is_some_and(|ids| ids.len() > 1) { name + ";" } else { name }
    }

    /// The cell whose id is made of `names`. Their order counts if several are.
    fn cell_with_id(&self, names: &[String], key: Key) -> Option<&Cell> {
        let ids = self.ids.get(&key)?;
        let (_, cell) = ids.iter().find(|(parts, _)| ids.len() == 1 || parts == names)?;
        self.cells.get(cell)
    }

    /// Those of `names` that no example has.
    pub(crate) fn unknown_tags(&self, names: &[impl AsRef<str>]) -> Vec<UnknownTag> {
        if self.cells.contains_key(&self.cell(names).key) {
            return Vec::new();
        }
        let tags = self.spellings(names).into_iter();
        let unknown = |tag: String| {
            let known = || self.tags.iter().map(CompactString::as_str);
            let abbreviates = |known: &&str| {
                known.len() > 1 && (tag.starts_with(known) || known.starts_with(&tag))
            };
            let closest = closest_name(&tag, known()).or_else(|| known().find(abbreviates));
            UnknownTag { closest: closest.map(str::to_owned), tag }
        };
        tags.filter(|tag| !self.tags.contains(tag.as_str())).map(unknown).collect()
    }

    /// The cell of the examples that `names` would be but for a letter too many or too few, as in
    /// `PLUR` for `PL`. A tag with another letter, as `PSS2S` to `PSS1S`, is no slip but a new tag.
    pub(crate) fn cell_despite_slips(&self, names: &[impl AsRef<str>]) -> Option<Tags> {
        let mut names = self.spellings(names);
        let unknown = Some(self.unknown_tags(&names)).filter(|unknown| !unknown.is_empty())?;
        for UnknownTag { tag, closest } in unknown {
            let is_slip =
                |closest: &String| closest.len() != tag.len() && closest.get(..1) == tag.get(..1);
            let closest = closest.filter(is_slip)?;
            names
                .iter_mut()
                .filter(|name| **name == tag)
                .for_each(|name| name.clone_from(&closest));
        }
        Some(self.cell(&names)).filter(|tags| self.cells.contains_key(&tags.key))
    }

    pub(crate) fn spellings(&self, names: &[impl AsRef<str>]) -> Vec<String> {
        names.iter().map(|name| self.contrasts.spelling(name.as_ref())).collect()
    }

    /// The parts of speech of the examples whose lemmas look most like that of `subject`.
    pub(crate) fn likely_parts_of_speech(&self, subject: &Paradigm) -> BTreeSet<&'static str> {
        if self.parts_of_speech.len() < 2 {
            return self.parts_of_speech.clone();
        }
        let is_capitalised =
            |lexeme: &Paradigm| lexeme.written_lemma.starts_with(char::is_uppercase);
        // A word that is merely written in capitals does not show how it starts otherwise.
        let shows_case =
            subject.capitalisation.is_none() || Case::of(&subject.written_lemma) != Case::Upper;
        let mut votes: Vec<(&str, u64)> =
            self.parts_of_speech.iter().map(|&part| (part, 0)).collect();
        // A noun such as *Essen* is no verb for being spelt like one.
        let others = spread(&self.paradigms, 5000).filter(|other| other.lemma != subject.lemma);
        for paradigm in others {
            let part = paradigm.forms.first().and_then(|form| self.cells[&form.key].part_of_speech);
            let same_case =
                usize::from(shows_case && is_capitalised(subject) == is_capitalised(paradigm));
            let likeness =
                depth(suffix(&subject.lemma), suffix(&paradigm.lemma)).min(4) + 3 * same_case;
            votes
                .iter_mut()
                .filter(|vote| Some(vote.0) == part)
                .for_each(|vote| vote.1 += 1 << (3 * likeness));
        }
        let total: u64 = votes.iter().map(|vote| vote.1).sum();
        let best = votes.iter().map(|vote| vote.1).max().unwrap_or(0);
        votes
            .into_iter()
            .filter(|vote| vote.1 == best || 5 * vote.1 >= total)
            .map(|vote| vote.0)
            .collect()
    }

    /// The cells that hold forms, in the order that people expect.
    pub(crate) fn displayed_cells(&self) -> impl Iterator<Item = &Cell> {
        self.display_order
            .iter()
            .filter_map(|key| self.cells.get(key))
            .filter(|cell| !cell.forms.is_empty())
    }
}

/// The tags that a cell's only tag is read back as, if they are several.
fn parts_of_id(names: &[impl AsRef<str>]) -> Option<Vec<CompactString>> {
    let [id] = names else { return None };
    parse_cell(id.as_ref()).ok().filter(|parts| parts.len() > 1)
}
