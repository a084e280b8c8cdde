//! Which shown paths are cells of a paradigm, and how a gloss writes their tags.

use compact_str::CompactString;
use datr_eval::{Atom, AtomPath, LEMMA, Theory};
use datr_lexicon::{Contents, Lexicon};
use datr_table::{AttributeKind, Dimension, Spelling, part_of_speech};
use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;

/// Some of a cell's tags, one bit for each position. Later tags than the 64th are not glossed.
pub(crate) type TagSet = u64;

/// The paths that some lexeme answers, numbered in the order shown.
#[derive(Debug)]
pub(crate) struct Cells<'t> {
    cells: IndexMap<AtomPath, Cell<'t>, FxBuildHasher>,
    pub(crate) spelling: Spelling,
}

#[derive(Debug)]
pub(crate) struct Cell<'t> {
    pub(crate) tags: Vec<&'t str>,
    pub(crate) holds: Content,
    pub(crate) part_of_speech: Option<&'static str>,
    /// How many forms the theory has in it.
    pub(crate) forms: usize,
    /// The position and the label of each tag that a gloss shows, in the order shown.
    labels: Vec<(usize, CompactString)>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Content {
    Forms,
    Meaning,
    OtherAttribute,
}

impl<'t> Cells<'t> {
    /// `counts` says how many forms the lexemes have at each path.
    pub(crate) fn new<'p>(
        lexicon: &Lexicon<'t>,
        counts: impl Iterator<Item = (&'p AtomPath, usize)>,
    ) -> Self {
        let theory = lexicon.theory();
        let counts =
            counts.filter(|&(_, forms)| forms > 0).map(|(path, forms)| (path.clone(), forms));

        let contents = lexicon.contents();
        let cell = |(path, forms): (AtomPath, usize)| {
            let cell = Cell::new(theory, &path, forms, &contents);
            (path, cell)
        };
        let mut cells: IndexMap<_, _, _> = counts.map(cell).collect();

        // A tag that every cell has, such as `mor`, says nothing.
        let of_forms = || cells.values().filter(|cell| cell.holds == Content::Forms);
        let mut constant = of_forms().nth(1).map_or_else(Vec::new, |cell| cell.tags.clone());
        constant
            .retain(|tag| dimension(tag).is_none() && of_forms().all(|it| it.tags.contains(tag)));
        for Cell { tags, labels, .. } in cells.values_mut() {
            labels.retain(|&(position, _)| !constant.contains(&tags[position]));
        }
        Self { cells, spelling: contents.spelling() }
    }

    pub(crate) fn number(&self, path: &[Atom]) -> Option<usize> {
        self.cells.get_index_of(path)
    }

    pub(crate) fn path(&self, number: usize) -> &[Atom] {
        self.cells.get_index(number).map_or(&[], |(path, _)| path)
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = (&AtomPath, &Cell<'t>)> {
        self.cells.iter()
    }
}

impl<'t> std::ops::Index<usize> for Cells<'t> {
    type Output = Cell<'t>;

    fn index(&self, number: usize) -> &Cell<'t> {
        &self.cells[number]
    }
}

impl<'t> Cell<'t> {
    fn new(theory: &'t Theory, path: &[Atom], forms: usize, contents: &Contents) -> Self {
        let tags = Vec::from_iter(path.iter().map(|&atom| theory.atom_text(atom)));
        let holds = match AttributeKind::of(&tags.join(" ")) {
            _ if tags != [LEMMA] && !contents.is_attribute(&tags) => Content::Forms,
            Some(AttributeKind::Meaning) => Content::Meaning,
            _ => Content::OtherAttribute,
        };
        let small = Vec::from_iter(tags.iter().map(|it| CompactString::from_str_to_lowercase(it)));
        let part_of_speech = part_of_speech(&small);
        let mut labels: Vec<_> = (small.iter().enumerate().take(TagSet::BITS as usize))
            .filter(|(_, tag)| Some(tag.as_str()) != part_of_speech)
            .map(|(position, tag)| (position, tag.strip_prefix("v.").unwrap_or(tag).into()))
            .collect();
        labels.sort_by_key(|(_, tag): &(usize, CompactString)| place_in_gloss(tag));
        labels.iter_mut().for_each(|(_, tag)| *tag = tag.to_uppercase().replace('-', "_").into());
        Self { tags, holds, part_of_speech, forms, labels }
    }

    /// The tags that a gloss shows.
    pub(crate) fn glossed(&self) -> TagSet {
        self.labels.iter().fold(0, |set, (position, _)| set | 1 << position)
    }

    /// `GEN.PL` or `PRS.3SG`.
    pub(crate) fn label(&self, tags: TagSet) -> CompactString {
        let (mut label, mut previous) = (CompactString::default(), "");
        for (_, tag) in self.labels.iter().filter(|(position, _)| tags >> position & 1 == 1) {
            let is_joined =
                matches!(previous, "1" | "2" | "3") && dimension(tag) == Some(Dimension::Number);
            label.extend([if label.is_empty() || is_joined { "" } else { "." }, tag]);
            previous = tag;
        }
        label
    }
}

fn dimension(tag: &str) -> Option<Dimension> {
    Dimension::of(&tag.to_lowercase())
}

/// Glosses put case and person before number, where tables nest them the other way round.
fn place_in_gloss(tag: &str) -> impl Ord + use<> {
    const LAST: [Dimension; 5] = [
        Dimension::Case,
        Dimension::Person,
        Dimension::Number,
        Dimension::Gender,
        Dimension::Animacy,
    ];
    let is_person = tag.starts_with(|it: char| it.is_ascii_digit());
    let dimension = dimension(tag).or(is_person.then_some(Dimension::Person));
    LAST.iter().position(|&it| Some(it) == dimension)
}
