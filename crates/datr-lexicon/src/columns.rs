//! The path that each cell of a table has, or would have, in a lexicon.

use std::cell::LazyCell;

use compact_str::CompactString;
use datr_eval::LEMMA;
use datr_table::{Cell, Table, part_of_speech};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::Lexicon;
use crate::cells::{CellPath, Tags, key};
use crate::parts_of_speech::parts_of_speech;

/// Cells of two parts of speech that match one path, in a theory that does not say whose it is.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SharedPath {
    /// The path.
    pub tags: Tags,
    /// The parts of speech, as UniMorph tags in lower case.
    pub parts_of_speech: [&'static str; 2],
}

/// The paths of a table's cells.
pub(crate) struct Columns {
    pub(crate) paths: Vec<CellPath>,
    /// The table's parts of speech whose tag stays in their paths.
    pub(crate) headings: FxHashSet<&'static str>,
    pub(crate) shared: Option<SharedPath>,
}

impl Columns {
    pub(crate) fn of(lexicon: &Lexicon, table: &Table) -> Self {
        let (theory, index) = (lexicon.theory(), lexicon.paths());
        let rivals = rivals(table);
        let find = |(cell, rivals): (&Cell, &Vec<_>)| index.find(&cell.tags, rivals).cloned();
        let found: Vec<_> = table.cells.iter().zip(&rivals).map(find).collect();
        let (headings, shared) = kept_in_paths(lexicon, table, &found);
        let shows_all = theory.declared_paths().is_empty();
        let path = |((cell, found), rivals): ((&Cell, Option<Tags>), Vec<&Tags>)| {
            let heading = part_of_speech(&cell.tags).filter(|it| headings.contains(it));
            let has_heading =
                |path: &Tags| heading.is_none_or(|it| lacks(&cell.tags, it) || !lacks(path, it));
            match found.filter(has_heading) {
                Some(path) => CellPath::new(theory, path, true),
                None => {
                    let path = index.invent(theory, &cell.tags, heading.is_some(), &rivals);
                    let is_shown = shows_all || path == [LEMMA];
                    CellPath::new(theory, path, is_shown)
                }
            }
        };
        let paths = table.cells.iter().zip(found).zip(rivals).map(path).collect();
        Self { paths, headings, shared }
    }
}

/// For each cell, the others that differ from it only in the order or the case of their tags.
fn rivals(table: &Table) -> Vec<Vec<&Tags>> {
    let mut groups = FxHashMap::<Tags, Vec<&Tags>>::default();
    table.cells.iter().for_each(|cell| groups.entry(key(&cell.tags)).or_default().push(&cell.tags));
    let others = |cell: &Cell| {
        groups[&key(&cell.tags)].iter().copied().filter(|&tags| *tags != cell.tags).collect()
    };
    table.cells.iter().map(others).collect()
}

/// The parts of speech of `table` whose tag must stay in paths. The others are those that the
/// theory's plain paths are about, as `<pl>` may be about nouns. `found` has each cell's old path.
fn kept_in_paths(
    lexicon: &Lexicon,
    table: &Table,
    found: &[Option<Tags>],
) -> (FxHashSet<&'static str>, Option<SharedPath>) {
    let old = LazyCell::new(|| parts_of_speech(lexicon));
    let mut kept: FxHashSet<_> =
        table.cells.iter().filter_map(|cell| part_of_speech(&cell.tags)).collect();
    let mut plain = kept.clone();
    plain.retain(|tag| !lexicon.paths().has_tag(tag));
    if lexicon.paths().has_plain_path() {
        kept.retain(|tag| !plain.contains(tag) || !old.contains(&Some(*tag)));
    }

    // Where the theory does not say what its lexemes are, a path in common is taken as the sign.
    let (mut claims, mut shared) = (FxHashMap::default(), None);
    for (cell, found) in table.cells.iter().zip(found) {
        let Some(found) = found else { continue };
        let is_left_out = |tag: &&str| plain.contains(tag) && !lacks(&cell.tags, tag);
        let Some(tag) = part_of_speech(&cell.tags).filter(is_left_out) else { continue };
        let is_known = |tag| old.contains(&Some(tag));
        if !is_known(tag) && !old.is_empty() && !old.contains(&None) {
            continue;
        }
        kept.remove(tag);
        let rival = claims.insert(found, tag).filter(|&rival| rival != tag);
        if let Some(rival) = rival.filter(|&rival| !is_known(rival) || !is_known(tag)) {
            shared.get_or_insert(SharedPath { tags: found.clone(), parts_of_speech: [rival, tag] });
        }
    }
    (kept, shared)
}

/// Whether `tag`, which is in lower case, is not among `tags`.
fn lacks(tags: &[CompactString], tag: &str) -> bool {
    !tags.iter().any(|it| it.eq_ignore_ascii_case(tag))
}
