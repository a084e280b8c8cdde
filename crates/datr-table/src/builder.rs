//! Gathers the fields of all inputs, then sorts away every trace of their order.

use std::cmp::Ordering;

use compact_str::CompactString;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::tags::{self, Tags};
use crate::{Cell, CellId, Entry, Error, Lexeme, Notice, Place, Problem, Remark, Role};
use crate::{Spelling, Table, Value, schema, text};

/// Until [`Builder::finish`], cells and lexemes are numbered as they were met.
#[derive(Default)]
pub(crate) struct Builder {
    pub(crate) notices: Vec<Notice>,
    table: Table,
    cell_by_tags: FxHashMap<Tags, CellId>,
    lexeme_by_name: FxHashMap<(CompactString, Option<&'static str>), usize>,
    /// The rows of a lexeme usually stand together, which spares most look-ups.
    latest_lexeme: Option<(usize, Option<&'static str>)>,
    preferred_orders: Vec<Vec<Tags>>,
    gaps: Vec<Field>,
}

/// A field of the current input, and what it speaks of.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Field {
    pub(crate) line: u32,
    pub(crate) column: usize,
    pub(crate) lexeme: usize,
    pub(crate) cell: CellId,
}

impl Builder {
    pub(crate) fn start_input(&mut self, name: &str) {
        self.table.inputs.push(name.into());
    }

    pub(crate) fn remark(&mut self, line: u32, remark: Remark) {
        let input = self.table.inputs.last().cloned().unwrap_or_default();
        self.notices.push(Notice { input, line: Some(line), remark });
    }

    pub(crate) fn cell(&mut self, tags: Tags, role: Role) -> CellId {
        let cells = &mut self.table.cells;
        let id = *self.cell_by_tags.entry(tags::multiset(&tags)).or_insert_with(|| {
            cells.push(Cell { tags: tags.clone(), role });
            (cells.len() - 1) as CellId
        });
        // Where inputs disagree, the choice must not depend on which came first.
        let cell = &mut cells[id as usize];
        if written_rank(&tags) < written_rank(&cell.tags) {
            cell.tags = tags;
        }
        if role == Role::Form {
            cell.role = role;
        }
        id
    }

    pub(crate) fn prefer_order(&mut self, cells: impl Iterator<Item = Tags>) {
        self.preferred_orders.push(cells.map(|tags| tags::multiset(&tags)).collect());
    }

    /// A lexeme that no other row can add to.
    pub(crate) fn new_lexeme(
        &mut self,
        lemma: CompactString,
        part_of_speech: Option<CompactString>,
    ) -> usize {
        self.table.lexemes.push(Lexeme { lemma, part_of_speech, entries: Vec::new() });
        self.table.lexemes.len() - 1
    }

    /// The lexeme of all rows with this lemma and part of speech.
    pub(crate) fn shared_lexeme(
        &mut self,
        lemma: CompactString,
        part_of_speech: Option<&'static str>,
    ) -> usize {
        if let Some((latest, its_part_of_speech)) = self.latest_lexeme
            && its_part_of_speech == part_of_speech
            && self.table.lexemes[latest].lemma == lemma
        {
            return latest;
        }
        let next = self.table.lexemes.len();
        let index = *self.lexeme_by_name.entry((lemma.clone(), part_of_speech)).or_insert(next);
        if index == next {
            self.new_lexeme(lemma, part_of_speech.map(CompactString::from));
        }
        self.latest_lexeme = Some((index, part_of_speech));
        index
    }

    /// The lexeme of all rows with this id, whatever part of speech each gives.
    pub(crate) fn paralex_lexeme(
        &mut self,
        id: CompactString,
        part_of_speech: Option<CompactString>,
    ) -> usize {
        let index = self.shared_lexeme(id, None);
        let known = &mut self.table.lexemes[index].part_of_speech;
        *known = known.take().max(part_of_speech);
        index
    }

    pub(crate) fn add_forms(
        &mut self,
        field: Field,
        text: &str,
        separator: Option<&str>,
    ) -> Result<(), Problem> {
        if text::marker(text) == Some(Value::Unknown) {
            self.gaps.push(field);
        }
        text::for_each_value(text, separator, |value| self.add(field, value))
    }

    pub(crate) fn add_attribute(&mut self, field: Field, text: &str) -> Result<(), Problem> {
        let one_line = text.replace("\r\n", " ").replace(['\n', '\r', '\t'], " ");
        text::for_each_value(&one_line, None, |value| self.add(field, value))
    }

    fn add(&mut self, field: Field, value: Value) {
        let place = Place { input: self.table.inputs.len() as u32 - 1, line: field.line };
        self.table.lexemes[field.lexeme].entries.push(Entry { cell: field.cell, value, place });
    }

    /// The table, and the fields that lack a form, numbered as in that table.
    pub(crate) fn finish(self, spelling: Spelling) -> Result<(Table, Vec<Field>), Error> {
        let Self { mut table, mut cell_by_tags, preferred_orders, mut gaps, .. } = self;
        let new_cell = sort_cells(&mut table.cells);
        cell_by_tags.values_mut().for_each(|id| *id = new_cell[*id as usize]);
        for lexeme in &mut table.lexemes {
            lexeme.entries.iter_mut().for_each(|entry| entry.cell = new_cell[entry.cell as usize]);
            settle_entries(lexeme, &table.cells, &table.inputs)?;
        }
        let new_lexeme = sort_lexemes(&mut table.lexemes);
        for gap in &mut gaps {
            (gap.lexeme, gap.cell) = (new_lexeme[gap.lexeme], new_cell[gap.cell as usize]);
        }
        table.display_order = display_order(&table.cells, preferred_orders, &cell_by_tags);
        table.spelling = spelling;
        Ok((table, gaps))
    }
}

/// Among the orders in which a cell's tags are written, one that starts with the part of speech.
fn written_rank(tags: &Tags) -> impl Ord {
    (schema::part_of_speech(&tags[..tags.len().min(1)]).is_none(), tags.clone())
}

/// Gives each cell's new number.
fn sort_cells(cells: &mut Vec<Cell>) -> Vec<CellId> {
    let mut numbered: Vec<(usize, Cell)> = cells.drain(..).enumerate().collect();
    numbered.sort_by_cached_key(|(_, cell)| tags::multiset(&cell.tags));
    let mut new_number = vec![0; numbered.len()];
    for (old, cell) in numbered {
        new_number[old] = cells.len() as CellId;
        cells.push(cell);
    }
    new_number
}

/// Sorts the entries, and drops repeats and each unknown that another row answers.
fn settle_entries(lexeme: &mut Lexeme, cells: &[Cell], inputs: &[String]) -> Result<(), Error> {
    let entries = &mut lexeme.entries;
    entries.sort_unstable_by(|a, b| (a.cell, &a.value, a.place).cmp(&(b.cell, &b.value, b.place)));
    entries.dedup_by(|later, kept| {
        later.cell == kept.cell && (later.value == kept.value || later.value == Value::Unknown)
    });
    entries.shrink_to_fit();
    for [form, mark] in entries.array_windows() {
        if form.cell == mark.cell && mark.value == Value::Defective {
            let problem = Problem::DefectiveWithForm {
                lemma: lexeme.lemma.to_string(),
                cell: cells[mark.cell as usize].tags.join(" "),
                other: format!("{}:{}", inputs[form.place.input as usize], form.place.line),
            };
            return Err(problem.at(&inputs[mark.place.input as usize], mark.place.line));
        }
    }
    Ok(())
}

/// Also merges repeated wide rows. Gives each lexeme's new number.
fn sort_lexemes(lexemes: &mut Vec<Lexeme>) -> Vec<usize> {
    let mut numbered: Vec<(usize, Lexeme)> =
        std::mem::take(lexemes).into_iter().enumerate().collect();
    numbered.sort_by(|(_, a), (_, b)| compare(a, b));
    let mut new_number = vec![0; numbered.len()];
    lexemes.reserve_exact(numbered.len());
    for (old, lexeme) in numbered {
        if lexemes.last().is_none_or(|last| compare(last, &lexeme).is_ne()) {
            lexemes.push(lexeme);
        }
        new_number[old] = lexemes.len() - 1;
    }
    new_number
}

fn compare(a: &Lexeme, b: &Lexeme) -> Ordering {
    fn content(lexeme: &Lexeme) -> impl Iterator<Item = (CellId, &Value)> {
        lexeme.entries.iter().map(|entry| (entry.cell, &entry.value))
    }
    let by_name = (&a.lemma, &a.part_of_speech).cmp(&(&b.lemma, &b.part_of_speech));
    by_name.then_with(|| content(a).cmp(content(b)))
}

/// The cells that the inputs put in order, the longest list first, and then the rest.
fn display_order(
    cells: &[Cell],
    mut preferred: Vec<Vec<Tags>>,
    cell_by_tags: &FxHashMap<Tags, CellId>,
) -> Vec<CellId> {
    preferred.sort_by(|a, b| b.len().cmp(&a.len()).then_with(|| a.cmp(b)));
    let mut customary: Vec<CellId> = (0..cells.len() as CellId).collect();
    customary.sort_by_cached_key(|&id| schema::customary_order(&cells[id as usize].tags));
    let listed = preferred.iter().flatten().filter_map(|tags| cell_by_tags.get(tags).copied());
    let mut seen = FxHashSet::default();
    listed.chain(customary).filter(|&id| seen.insert(id)).collect()
}
