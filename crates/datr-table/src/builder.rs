//! Gathers the fields of all inputs, then sorts away every trace of their order.

use std::cmp::Ordering;

use compact_str::{CompactString, ToCompactString};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::grid::Position;
use crate::morphs::Separators;
use crate::tags::Tags;
use crate::{Cell, CellId, Entry, Error, Lexeme, Notice, Options, Place, Problem, Remark, Role};
use crate::{FREQUENCY, Spelling, Table, Value, identity, schema, text};

/// Until [`Builder::finish`], each spelling of a cell is a cell, and cells and lexemes are numbered
/// as they were met.
#[derive(Default)]
pub(crate) struct Builder<'a> {
    table: Table,
    notices: Vec<Notice>,
    cell_by_tags: FxHashMap<Tags, CellId>,
    lexeme_by_name: FxHashMap<Name, usize>,
    /// What tells each lexeme from its homonyms.
    ids: Vec<CompactString>,
    /// The rows of a lexeme usually stand together, which spares most look-ups.
    latest: Option<(Name, usize)>,
    preferred_orders: Vec<Vec<CellId>>,
    distinct_cells: Vec<FxHashSet<CellId>>,
    gaps: Vec<Field>,
    placeholders: Vec<(Field, CompactString)>,
    /// For the lexemes of running text, where each first stands and how many tokens it has.
    tokens: FxHashMap<usize, (Place, usize)>,
    /// What separates the variants within a field.
    variants: Option<&'a str>,
    separators: Separators<'a>,
}

/// What the rows of one lexeme have in common.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Name {
    pub(crate) lemma: CompactString,
    pub(crate) part_of_speech: Option<CompactString>,
    /// What tells it from its homonyms, such as a gloss or a Paralex id.
    pub(crate) id: CompactString,
}

/// A field of an input, and what it speaks of.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Field {
    pub(crate) input: u32,
    pub(crate) position: Position,
    pub(crate) lexeme: usize,
    pub(crate) cell: CellId,
}

/// What the inputs came to.
pub(crate) struct Built {
    pub(crate) table: Table,
    pub(crate) notices: Vec<Notice>,
    /// The fields that lack a form, in the order of the inputs.
    pub(crate) gaps: Vec<Field>,
}

impl<'a> Builder<'a> {
    pub(crate) fn new(inputs: Vec<String>, spelling: Spelling, options: &'a Options) -> Self {
        Self {
            table: Table { inputs, spelling, ..Table::default() },
            variants: options.variant_separator(),
            separators: Separators { marks: &options.morphs, spelling },
            ..Self::default()
        }
    }

    pub(crate) fn separators(&self) -> Separators<'a> {
        self.separators
    }

    /// A lemma is cut as forms are, since it is often one of them.
    fn uncut(&self, mut name: Name) -> Name {
        if self.separators.are_in(&name.lemma) {
            name.lemma = self.separators.remove(&name.lemma, "").0;
        }
        name
    }

    pub(crate) fn variants(&self) -> Option<&'a str> {
        self.variants
    }

    pub(crate) fn notice(&mut self, notice: Notice) {
        self.notices.push(notice);
    }

    pub(crate) fn cell(&mut self, tags: Tags, role: Role) -> CellId {
        let cells = &mut self.table.cells;
        let id = *self.cell_by_tags.entry(tags).or_insert_with_key(|tags| {
            cells.push(Cell { tags: tags.clone(), role });
            CellId::new(cells.len() - 1)
        });
        if role == Role::Form {
            cells[id.index()].role = role;
        }
        id
    }

    pub(crate) fn prefer_order(&mut self, cells: Vec<CellId>) {
        self.preferred_orders.push(cells);
    }

    /// Keeps these cells apart, even if they differ only in the order or case of their tags.
    pub(crate) fn keep_apart(&mut self, cells: impl IntoIterator<Item = CellId>) {
        self.distinct_cells.push(cells.into_iter().collect());
    }

    /// A lexeme that no other row can add to.
    pub(crate) fn new_lexeme(&mut self, name: Name) -> usize {
        let Name { lemma, part_of_speech, id } = self.uncut(name);
        self.table.lexemes.push(Lexeme { lemma, part_of_speech, entries: Vec::new() });
        self.ids.push(id);
        self.ids.len() - 1
    }

    /// The lexeme of all rows with this name.
    pub(crate) fn shared_lexeme(&mut self, name: Name) -> usize {
        let name = self.uncut(name);
        if let Some((_, index)) = self.latest.as_ref().filter(|(latest, _)| *latest == name) {
            return *index;
        }
        let next = self.table.lexemes.len();
        let index = *self.lexeme_by_name.entry(name.clone()).or_insert(next);
        if index == next {
            self.new_lexeme(name.clone());
        }
        self.latest = Some((name, index));
        index
    }

    /// Notes a part of speech that some of a lexeme's rows may leave out.
    pub(crate) fn add_part_of_speech(&mut self, lexeme: usize, given: Option<CompactString>) {
        let known = &mut self.table.lexemes[lexeme].part_of_speech;
        *known = known.take().max(given);
    }

    pub(crate) fn add_forms(&mut self, field: Field, text: &str) -> Result<(), Problem> {
        self.add_variants(field, text, self.variants)
    }

    pub(crate) fn add_variants(
        &mut self,
        field: Field,
        text: &str,
        separator: Option<&str>,
    ) -> Result<(), Problem> {
        if text::marker(text) == Some(Value::Unknown) {
            if text == self.table.lexemes[field.lexeme].lemma {
                // A treebank lists punctuation as words.
                self.add(field, Value::Form(text.into()));
                return Ok(());
            }
            self.gaps.push(field);
            self.placeholders.extend(text::is_placeholder(text).then(|| (field, text.into())));
        }
        text::for_each_value(text, separator, |value| self.add_cut(field, value))
    }

    /// Adds a form that is never a placeholder or a list of variants.
    pub(crate) fn add_literal(&mut self, field: Field, form: &str) -> Result<(), Problem> {
        self.add_cut(field, Value::Form(text::word(form)?));
        Ok(())
    }

    pub(crate) fn count_token(&mut self, lexeme: usize, place: Place) {
        self.tokens.entry(lexeme).or_insert((place, 0)).1 += 1;
    }

    fn add_frequencies(&mut self) {
        self.table.is_from_text = !self.tokens.is_empty();
        for (lexeme, (place, count)) in std::mem::take(&mut self.tokens) {
            let cell = self.cell(vec![FREQUENCY.into()], Role::Attribute);
            let value = Value::Form(count.to_compact_string());
            self.table.lexemes[lexeme].entries.push(Entry { cell, value, place });
        }
    }

    pub(crate) fn add_attribute(&mut self, field: Field, text: &str) -> Result<(), Problem> {
        let one_line = text.replace("\r\n", " ").replace(['\n', '\r', '\t'], " ");
        text::for_each_value(&one_line, None, |value| self.add(field, value))
    }

    /// Adds a value whose form may be cut into morphs.
    fn add_cut(&mut self, field: Field, mut value: Value) {
        if let Some(written) = value.form().filter(|form| self.separators.are_in(form)) {
            let lemma = &self.table.lexemes[field.lexeme].lemma;
            let (form, cuts) = self.separators.remove(written, lemma);
            if !cuts.is_empty() {
                self.table.cuts.insert((lemma.clone(), field.cell, form.clone()), cuts);
            }
            value = Value::Form(form);
        }
        self.add(field, value);
    }

    pub(crate) fn add(&mut self, field: Field, value: Value) {
        let place = Place { input: field.input, line: field.position.line };
        self.table.lexemes[field.lexeme].entries.push(Entry { cell: field.cell, value, place });
    }

    pub(crate) fn finish(mut self, examples: &[Cell]) -> Result<Built, Error> {
        self.add_frequencies();
        let Self { mut table, mut notices, mut preferred_orders, mut gaps, .. } = self;
        let new_cell;
        (table.cells, new_cell) =
            identity::identify(&table.cells, &table.lexemes, &self.distinct_cells, examples);
        table.cuts = table.cuts.renumbered(&new_cell);
        let renumber = |cell: &mut CellId| *cell = new_cell[cell.index()];
        for lexeme in &mut table.lexemes {
            lexeme.entries.iter_mut().for_each(|entry| renumber(&mut entry.cell));
            settle_entries(lexeme, &table.cells, &table.inputs)?;
        }
        let new_lexeme = sort_lexemes(&mut table.lexemes, &self.ids);
        for gap in &mut gaps {
            gap.lexeme = new_lexeme[gap.lexeme];
            renumber(&mut gap.cell);
        }
        gaps.sort_by_key(|gap| (gap.input, gap.position));
        preferred_orders.iter_mut().flatten().for_each(renumber);
        table.display_order = display_order(&table.cells, preferred_orders);
        for marks in self.placeholders.chunk_by(|a, b| a.0.input == b.0.input) {
            let (first, text) = &marks[0];
            let remark = Remark::Placeholders { field: text.to_string(), fields: marks.len() };
            notices.push(remark.at(&table.inputs[first.input as usize], first.position.line));
        }
        Ok(Built { table, notices, gaps })
    }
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
                cell: cells[mark.cell.index()].tags.join(" "),
                other: format!("{}:{}", inputs[form.place.input as usize], form.place.line),
            };
            return Err(problem.at(&inputs[mark.place.input as usize], mark.place.line));
        }
    }
    Ok(())
}

/// Also merges repeated wide rows. Gives each lexeme's new number.
fn sort_lexemes(lexemes: &mut Vec<Lexeme>, ids: &[CompactString]) -> Vec<usize> {
    let mut numbered: Vec<(usize, Lexeme)> =
        std::mem::take(lexemes).into_iter().enumerate().collect();
    numbered.sort_by(|(i, a), (j, b)| compare(a, b).then_with(|| ids[*i].cmp(&ids[*j])));
    let (mut new_number, mut last_id) = (vec![0; numbered.len()], "");
    lexemes.reserve_exact(numbered.len());
    for (old, lexeme) in numbered {
        if ids[old] != last_id || lexemes.last().is_none_or(|last| compare(last, &lexeme).is_ne()) {
            lexemes.push(lexeme);
        }
        (new_number[old], last_id) = (lexemes.len() - 1, &ids[old]);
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
fn display_order(cells: &[Cell], mut preferred: Vec<Vec<CellId>>) -> Vec<CellId> {
    preferred.sort_by(|a, b| b.len().cmp(&a.len()).then_with(|| a.cmp(b)));
    let mut customary: Vec<CellId> = CellId::below(cells.len()).collect();
    customary.sort_by_cached_key(|&id| schema::customary_order(&cells[id.index()].tags));
    let mut seen = FxHashSet::default();
    preferred.into_iter().flatten().chain(customary).filter(|&id| seen.insert(id)).collect()
}
