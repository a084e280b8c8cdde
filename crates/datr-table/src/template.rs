//! Writing a table back with its empty forms filled in.

use std::collections::BTreeMap;

use crate::builder::Field;
use crate::dialect::Dialect;
use crate::grid::{Grid, Origin, Position, Row};
use crate::input::Content;
use crate::layout::{Hints, Shape};
use crate::part::Part;
use crate::reader::{parts_of, read_all};
use crate::{
    CellId, Error, Input, Kind, Options, Problem, Remark, Summary, Table, delimited, sheets,
    workbook,
};

/// A table that remembers where its input lacks forms.
///
/// ```
/// # use datr_table::{Filled, Input, Options, Template};
/// let input = Input::text("new.tsv", "cat\t\tN;PL\r\ncat\tcat\tSG;N\r\n");
/// let template = Template::read(&input, &Options::default())?;
/// let filled = template.fill(|lexeme, _| Some(format!("{}s", template.table.lexemes[lexeme].lemma)))?;
/// assert_eq!(filled, Filled::Text("cat\tcats\tN;PL\r\ncat\tcat\tSG;N\r\n".into()));
/// # Ok::<(), datr_table::Error>(())
/// ```
#[derive(Debug)]
pub struct Template<'a> {
    /// What the input says.
    pub table: Table,
    /// How it was read.
    pub summary: Summary,
    input: &'a Input,
    parts: Vec<Part<'a>>,
    /// In the order of the input.
    gaps: Vec<Field>,
    /// The gaps that are marked, by their positions, each with a remark.
    marks: BTreeMap<usize, String>,
}

/// An input with forms where it had none.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Filled {
    /// The text as it was, but for those fields. Rows from memory come back with tabs.
    Text(String),
    /// The bytes of an xlsx file, whichever kind of workbook was read.
    Workbook(Vec<u8>),
}

impl<'a> Template<'a> {
    /// Reads one input, of any kind.
    pub fn read(input: &'a Input, options: &Options) -> Result<Self, Error> {
        Self::with_hints(input, Hints { options, examples: None })
    }

    /// As [`Self::read`], but an empty column under a header that is no known tag is meant for forms
    /// only if `examples` have that cell. Otherwise it could be meant for remarks.
    pub fn read_like(input: &'a Input, options: &Options, examples: &Table) -> Result<Self, Error> {
        Self::with_hints(input, Hints { options, examples: Some(examples) })
    }

    fn with_hints(input: &'a Input, hints: Hints<'_>) -> Result<Self, Error> {
        let mut notices = Vec::new();
        let parts = parts_of(input, hints, &mut notices)?;
        let (built, mut summary) = read_all(&parts, hints, notices)?;
        summary.notices.retain(|notice| !matches!(notice.remark, Remark::NoForms(_)));
        Ok(Self {
            table: built.table,
            summary,
            input,
            parts,
            gaps: built.gaps,
            marks: BTreeMap::new(),
        })
    }

    /// For each empty form in turn, its lexeme's position in the table, and its cell.
    pub fn gaps(&self) -> impl ExactSizeIterator<Item = (usize, CellId)> {
        self.gaps.iter().map(|gap| (gap.lexeme, gap.cell))
    }

    /// Marks the form that will fill the gap at this position of [`Self::gaps`]. In a workbook its
    /// cell is shaded. Text gets `remark` in a row of comment at its end, unless it has only spaces
    /// between its fields. Either way the table reads back as the same forms.
    pub fn mark(&mut self, gap: usize, remark: String) {
        self.marks.extend((gap < self.gaps.len()).then_some((gap, remark)));
    }

    /// The input with what `form` gives for each of [`Self::gaps`] in turn, and nothing else changed
    /// but for [marks](Self::mark).
    pub fn fill(
        &self,
        mut form: impl FnMut(usize, CellId) -> Option<String>,
    ) -> Result<Filled, Error> {
        let mut changes: Vec<Vec<_>> =
            self.parts.iter().map(|it| new_header(it).into_iter().collect()).collect();
        for gap in &self.gaps {
            changes[gap.input as usize]
                .extend(form(gap.lexeme, gap.cell).map(|it| (gap.position, it)));
        }
        let name = &self.input.name;
        match (&self.input.content, &self.parts[0].grid.origin) {
            (Content::Workbook(bytes), _) => {
                let sheets = self.parts.iter().zip(changes);
                let sheets = sheets.filter_map(|(part, changes)| Some((sheet_of(part)?, changes)));
                let shaded = self.marks.keys().filter_map(|&gap| {
                    let Field { input, position, .. } = self.gaps[gap];
                    Some((sheet_of(&self.parts[input as usize])?, position))
                });
                let filled = workbook::change(bytes, &sheets.collect(), &shaded.collect());
                filled.map(Filled::Workbook).map_err(|problem| problem.within(name))
            }
            (Content::Text(text), origin) => {
                let dialect = if let Origin::Text(dialect) = origin {
                    *dialect
                } else {
                    delimited::dialect_of(text)
                };
                let is_cut = |(_, form): &&(Position, String)| {
                    dialect.separator == ' ' && form.contains(' ')
                };
                match changes[0].iter().find(is_cut) {
                    Some((at, form)) => Err(Problem::SpaceInField(form.clone()).at(name, at.line)),
                    None => Ok(Filled::Text(
                        self.remarked(delimited::splice(dialect, text, &changes[0]), dialect),
                    )),
                }
            }
            (Content::Rows(rows), _) => {
                let mut rows = rows.clone();
                for (Position { line, column }, form) in changes.swap_remove(0) {
                    let row = &mut rows[line as usize - 1];
                    row.resize(row.len().max(column + 1), String::new());
                    row[column] = form;
                }
                let text = rows.iter().map(|row| self.tabs().line(row)).collect();
                Ok(Filled::Text(self.remarked(text, self.tabs())))
            }
        }
    }

    /// As [`Self::fill`], but of a workbook, which must have one sheet of forms, it gives the rows
    /// of that sheet with tabs between their fields.
    pub fn fill_as_text(
        &self,
        form: impl FnMut(usize, CellId) -> Option<String>,
    ) -> Result<String, Error> {
        let bytes = match self.fill(form)? {
            Filled::Text(text) => return Ok(text),
            Filled::Workbook(bytes) => bytes,
        };
        let (Origin::Sheet(sheet), 1) = (&self.parts[0].grid.origin, self.parts.len()) else {
            return Err(sheets::choose_one(self.input, &self.parts));
        };
        let grids = workbook::sheets(&self.input.name, &bytes, Some(sheet), &mut Vec::new())?;
        let line = |row: Row<'_>| {
            self.tabs().line(&row.fields.iter().map(ToString::to_string).collect::<Vec<_>>())
        };
        Ok(self.remarked(grids.iter().flat_map(Grid::rows).map(line).collect(), self.tabs()))
    }

    /// What stands between the fields, if the input is text.
    pub fn separator(&self) -> Option<char> {
        match self.parts[0].grid.origin {
            Origin::Text(dialect) => Some(dialect.separator),
            Origin::Sheet(_) | Origin::Memory => None,
        }
    }

    /// `text` with a row of comment for each mark, and its own line ends.
    fn remarked(&self, mut text: String, dialect: Dialect) -> String {
        let end = ["\r\n", "\r"].into_iter().find(|end| text.contains(end)).unwrap_or("\n");
        for remark in self.marks.values().filter(|_| dialect.separator != ' ') {
            if !text.ends_with(['\r', '\n']) {
                text += end;
            }
            // The empty field keeps the separator evident, however many such rows there are.
            text += &dialect.line(&[format!("# {remark}"), String::new()]).replace('\n', end);
        }
        text
    }

    /// How rows that were never text are written.
    fn tabs(&self) -> Dialect {
        Dialect { separator: '\t', quotes: self.parts[0].layout.kind != Kind::UniMorph }
    }
}

fn sheet_of<'p>(part: &'p Part<'_>) -> Option<&'p str> {
    if let Origin::Sheet(sheet) = &part.grid.origin { Some(sheet) } else { None }
}

/// The header for a column of forms that the input lacks.
fn new_header(part: &Part<'_>) -> Option<(Position, String)> {
    let Shape::Long(columns) = &part.layout.shape else { return None };
    let (header, &column) = (columns.header.as_ref()?, columns.forms.first()?);
    (column == header.names.len())
        .then(|| (Position { line: header.last_line, column }, "form".into()))
}
