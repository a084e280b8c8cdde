//! Where the reader of one input puts its forms, and counts what it leaves out.

use std::collections::BTreeMap;

use crate::builder::{Builder, Field, Name};
use crate::grid::Position;
use crate::tags::Tags;
use crate::{CellId, Error, Notice, Omission, Place, Problem, Remark, Role, Value};

/// What a theory puts between variants, and so cannot have as a word.
pub(super) const BAR: &str = "|";

/// The tag of a form of which nothing else is said.
const UNTAGGED: &str = "word";

pub(super) struct Sink<'b, 'o> {
    builder: &'b mut Builder<'o>,
    input: u32,
    has_forms: bool,
    /// The first line and the count of each.
    omissions: BTreeMap<Omission, (u32, usize)>,
}

impl<'b, 'o> Sink<'b, 'o> {
    pub(super) fn new(builder: &'b mut Builder<'o>, input: u32) -> Self {
        Self { builder, input, has_forms: false, omissions: BTreeMap::new() }
    }

    pub(super) fn cell(&mut self, tags: Tags) -> CellId {
        self.builder.cell(if tags.is_empty() { vec![UNTAGGED.into()] } else { tags }, Role::Form)
    }

    /// A lexeme of its own, unless another turns out to have the same name and forms.
    pub(super) fn homonym(&mut self, name: Name) -> usize {
        self.builder.new_lexeme(name)
    }

    /// The lexeme of all lines with this name.
    pub(super) fn lexeme(&mut self, name: Name) -> usize {
        self.builder.shared_lexeme(name)
    }

    /// Adds one form, even if a spreadsheet would mean a gap by it.
    pub(super) fn add_form(
        &mut self,
        lexeme: usize,
        cell: CellId,
        form: &str,
        line: u32,
    ) -> Result<(), Problem> {
        if form == BAR {
            return Ok(());
        }
        self.has_forms = true;
        self.builder.add_literal(self.field(lexeme, cell, line), form)
    }

    /// Adds what a field of a spreadsheet would give: variants, a gap or a form.
    pub(super) fn add_field(
        &mut self,
        lexeme: usize,
        cell: CellId,
        text: &str,
        line: u32,
    ) -> Result<(), Problem> {
        self.has_forms = true;
        self.builder.add_forms(self.field(lexeme, cell, line), text)
    }

    /// Says that a lexeme has no form in a cell.
    pub(super) fn add_defect(&mut self, lexeme: usize, cell: CellId, line: u32) {
        self.builder.add(self.field(lexeme, cell, line), Value::Defective);
    }

    pub(super) fn add_attribute(
        &mut self,
        lexeme: usize,
        name: &str,
        value: &str,
        line: u32,
    ) -> Result<(), Problem> {
        let cell = self.builder.cell(vec![name.into()], Role::Attribute);
        self.builder.add_attribute(self.field(lexeme, cell, line), value)
    }

    fn field(&self, lexeme: usize, cell: CellId, line: u32) -> Field {
        Field { input: self.input, position: Position { line, column: 0 }, lexeme, cell }
    }

    pub(super) fn count_token(&mut self, lexeme: usize, line: u32) {
        self.builder.count_token(lexeme, Place { input: self.input, line });
    }

    pub(super) fn notice(&mut self, notice: Notice) {
        self.builder.notice(notice);
    }

    pub(super) fn omit(&mut self, omission: Omission, line: u32) {
        self.omissions.entry(omission).or_insert((line, 0)).1 += 1;
    }

    /// Fails if all was left out, for the commonest reason.
    pub(super) fn finish(self, name: &str) -> Result<(), Error> {
        let commonest = self.omissions.iter().max_by_key(|(_, (_, count))| count);
        if let (false, Some((&omission, &(line, _)))) = (self.has_forms, commonest) {
            return Err(Problem::AllOmitted(omission).at(name, line));
        }
        let mut omissions = Vec::from_iter(self.omissions);
        omissions.sort_by_key(|&(_, (line, _))| line);
        for (omission, (line, count)) in omissions {
            self.builder.notice(Remark::Omitted(omission, count).at(name, line));
        }
        Ok(())
    }
}
