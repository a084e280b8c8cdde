//! Sorting a table's lexemes into parts of speech, each of which gets a hierarchy of its own.

use std::collections::BTreeMap;
use std::sync::Arc;

use compact_str::CompactString;
use datr_eval::LEMMA;
use datr_table::{CellId, Role, Spelling, Table};
use petgraph::unionfind::UnionFind;

use crate::analysis::{Fact, Reach, Symbol};
use crate::segment::{Inventory, Lexeme, Slot};
use crate::units::{Unit, Units};

/// The lexemes of one part of speech.
pub(super) struct Part<'t> {
    pub(super) subject: Option<&'t str>,
    /// The table's cell for each of the inventory's.
    pub(super) cells: Vec<CellId>,
    pub(super) inventory: Inventory,
}

pub(super) fn parts<'t>(table: &'t Table, units: &mut Units) -> Vec<Part<'t>> {
    let mut taken: Vec<CompactString> = table.cells.iter().flat_map(|c| c.tags.clone()).collect();
    taken.sort_unstable();
    taken.dedup();
    let taken: Arc<[CompactString]> = taken.into();
    let groups = groups(table);
    let reach = if groups.len() == 1 { Reach::FormsAtRoot } else { Reach::Closed };
    groups.iter().map(|lexemes| part(table, lexemes, taken.clone(), reach, units)).collect()
}

pub(super) fn by_part_of_speech(table: &Table) -> Vec<Vec<usize>> {
    let mut subjects = BTreeMap::<Option<&str>, Vec<usize>>::new();
    for (index, lexeme) in table.lexemes.iter().enumerate() {
        subjects.entry(lexeme.part_of_speech.as_deref()).or_default().push(index);
    }
    subjects.into_values().collect()
}

/// Lexemes by part of speech. Those whose paths could start alike stay together, since a hierarchy
/// keeps the cells of the others out by their first tag alone.
fn groups(table: &Table) -> Vec<Vec<usize>> {
    let subjects = by_part_of_speech(table);
    let headings: Vec<_> =
        table.cells.iter().map(|c| datr_table::part_of_speech(&c.tags)).collect();
    let mut joined = UnionFind::<usize>::new(subjects.len());
    let mut owners = BTreeMap::new();
    for (subject, lexemes) in subjects.iter().enumerate() {
        for cell in filled_cells(table, lexemes, Role::Form) {
            joined.union(subject, *owners.entry(headings[cell as usize]).or_insert(subject));
        }
    }
    let mut groups = BTreeMap::<usize, Vec<usize>>::new();
    for (subject, lexemes) in subjects.into_iter().enumerate() {
        groups.entry(joined.find(subject)).or_default().extend(lexemes);
    }
    groups.into_values().collect()
}

/// The cells that any of `lexemes` has a form in, in the order of display.
pub(super) fn filled_cells(table: &Table, lexemes: &[usize], role: Role) -> Vec<CellId> {
    let mut filled = vec![false; table.cells.len()];
    for entry in lexemes.iter().flat_map(|&index| &table.lexemes[index].entries) {
        filled[entry.cell as usize] |= entry.value.form().is_some();
    }
    let wanted = |cell: &CellId| filled[*cell as usize] && table.cells[*cell as usize].role == role;
    table.display_order.iter().copied().filter(wanted).collect()
}

fn part<'t>(
    table: &'t Table,
    members: &[usize],
    taken: Arc<[CompactString]>,
    reach: Reach,
    units: &mut Units,
) -> Part<'t> {
    let cells = filled_cells(table, members, Role::Form);
    let attributes = filled_cells(table, members, Role::Attribute);
    let mut slots = vec![0; table.cells.len()];
    for list in [&cells, &attributes] {
        (0..).zip(list).for_each(|(slot, &cell): (Slot, _)| slots[cell as usize] = slot);
    }
    let lexemes = members.iter().map(|&index| lexeme(table, index, &slots, units)).collect();

    let paths: Vec<Vec<CompactString>> = cells.iter().map(|&cell| path(table, cell)).collect();
    let heading = paths.first().and_then(|first| datr_table::part_of_speech(first));
    let mut inventory = Inventory {
        heading: usize::from(heading.is_some_and(|it| paths[0][0] == it)),
        cells: paths,
        attributes: attributes
            .iter()
            .map(|&cell| table.cells[cell as usize].tags.clone())
            .collect(),
        lemma: Some(LEMMA.into()),
        tags_may_move: true,
        unfilled: Fact::Undefined,
        reach,
        taken,
        lexemes,
    };
    // A user's column takes the name, and `<lemma>` then answers with that column.
    inventory.lemma.take_if(|_| table.find_cell(&[LEMMA]).is_some());
    Part { subject: table.lexemes[members[0]].part_of_speech.as_deref(), cells, inventory }
}

/// A cell's tags with the part of speech in front.
fn path(table: &Table, cell: CellId) -> Vec<CompactString> {
    let mut tags = table.cells[cell as usize].tags.clone();
    // A cell may have the tags of two parts of speech, as in `ADJ;N`, and only one is its own.
    let own = datr_table::part_of_speech(&tags);
    tags.sort_by_key(|tag| {
        let is_own = own.is_some() && datr_table::part_of_speech(&[tag]) == own;
        if is_own { tag.len() } else { usize::MAX }
    });
    tags
}

fn lexeme(table: &Table, index: usize, slots: &[Slot], units: &mut Units) -> Lexeme {
    let source = &table.lexemes[index];
    let mut lexeme = Lexeme::new(index as u32, split(&source.lemma, table.spelling, units));
    let mut entries: Vec<(Slot, Role, &str)> = (source.entries.iter())
        .filter_map(|entry| {
            let cell = entry.cell as usize;
            Some((slots[cell], table.cells[cell].role, entry.value.form()?))
        })
        .collect();
    entries.sort_by_key(|(slot, ..)| *slot);
    for (slot, role, text) in entries {
        match (role, lexeme.attributes.last_mut()) {
            (Role::Form, _) => lexeme.add_form(slot, split(text, table.spelling, units)),
            (Role::Attribute, Some((last, value))) if *last == slot as usize => {
                value.extend([Symbol::Bar, Symbol::Unit(units.intern(text))]);
            }
            (Role::Attribute, _) => {
                lexeme.attributes.push((slot as usize, vec![Symbol::Unit(units.intern(text))]));
            }
        }
    }
    lexeme
}

/// The units of a form. One with a `|` in it stays whole, or a cut could leave the atom that
/// separates variants.
fn split(form: &str, spelling: Spelling, units: &mut Units) -> impl Iterator<Item = Unit> {
    let whole = form.contains('|').then_some(form);
    let pieces = spelling.units(if whole.is_some() { "" } else { form });
    whole.into_iter().chain(pieces).map(|piece| units.intern(piece))
}
