//! From inputs to one table.

use crate::builder::{Builder, Field};
use crate::grid::{Grid, Source};
use crate::input::Content;
use crate::layout::Layout;
use crate::{Error, Input, Kind, Notice, Options, Problem, Remark, Spelling, Summary, Table};
use crate::{long, vocabulary, wide, workbook};

/// Reads `inputs`, which may be of different kinds, as one table.
pub fn read(inputs: &[Input], options: &Options) -> Result<(Table, Summary), Error> {
    let mut notices = Vec::new();
    let mut parts = Vec::new();
    for input in inputs {
        parts.extend(Part::all_of(input, options, &mut notices)?);
    }
    let (table, summary, _) = read_parts(&parts, options, notices)?;
    Ok((table, summary))
}

impl Table {
    /// Reads one text of any kind with the default options.
    pub fn parse(text: &str) -> Result<Self, Error> {
        Ok(read(&[Input::text("table", text)], &Options::default())?.0)
    }
}

/// A file or sheet whose layout is known.
#[derive(Debug)]
pub(crate) struct Part<'a> {
    pub(crate) grid: Grid<'a>,
    pub(crate) layout: Layout,
    input: &'a Input,
}

impl<'a> Part<'a> {
    /// The one part of an input that must not have more.
    pub(crate) fn only(
        input: &'a Input,
        options: &Options,
        notices: &mut Vec<Notice>,
    ) -> Result<Self, Error> {
        match <[Self; 1]>::try_from(Self::all_of(input, options, notices)?) {
            Ok([part]) => Ok(part),
            Err(parts) => Err(several_sheets(input, &parts)),
        }
    }

    fn all_of(
        input: &'a Input,
        options: &Options,
        notices: &mut Vec<Notice>,
    ) -> Result<Vec<Self>, Error> {
        let grids = grids(input, options, notices)?;
        let is_one_of_several = grids.len() > 1;
        let mut parts = Vec::new();
        for mut grid in grids {
            let layout = Layout::of(&mut grid, options).map_err(|mut error| {
                if is_one_of_several {
                    error.problem = Problem::InOneSheet(error.problem.into());
                }
                error
            })?;
            workbook::spread_merged_cells(&mut grid, layout.header().map_or(0, |h| h.last_line));
            parts.push(Self { grid, layout, input });
        }
        // Any sheet of notes in two columns passes for pairs.
        let is_pairs = |part: &Self| part.layout.kind() == Kind::Pairs;
        if is_one_of_several && options.kind.is_none() && parts.iter().any(is_pairs) {
            return Err(several_sheets(input, &parts));
        }
        Ok(parts)
    }

    fn spelling(&self) -> Spelling {
        match &self.layout {
            Layout::Long(long) => long.spelling,
            Layout::Wide(_) => Spelling::Letters,
        }
    }

    fn read(&self, options: &Options, builder: &mut Builder) -> Result<(), Error> {
        builder.start_input(&self.grid.name);
        if let Some(header) = self.layout.header() {
            for title in self.grid.head()?.iter().take_while(|row| row.line < header.first_line) {
                let text = title.filled().collect::<Vec<_>>().join(" ");
                builder.remark(title.line, Remark::Title(text));
            }
        }
        match &self.layout {
            Layout::Long(layout) => {
                long::read(&self.grid, layout, &self.input.catalogue, options, builder)
            }
            Layout::Wide(header) => wide::read(&self.grid, header, options, builder),
        }
    }
}

pub(crate) fn grids<'a>(
    input: &'a Input,
    options: &Options,
    notices: &mut Vec<Notice>,
) -> Result<Vec<Grid<'a>>, Error> {
    let name = &input.name;
    match &input.content {
        Content::Text(text) => Ok(vec![Grid::of_text(name, text)]),
        Content::Rows(rows) => Ok(vec![Grid::new(name, Source::Fields(rows.into()))]),
        Content::Workbook(bytes) => {
            workbook::sheets(name, bytes, options.sheet.as_deref(), notices)
        }
    }
}

fn several_sheets(input: &Input, parts: &[Part<'_>]) -> Error {
    let sheet = |part: &Part<'_>| part.grid.name[input.name.len()..].to_owned();
    Problem::SeveralSheets(parts.iter().map(sheet).collect()).within(&input.name)
}

/// Also gives the fields that lack a form.
pub(crate) fn read_parts(
    parts: &[Part<'_>],
    options: &Options,
    mut notices: Vec<Notice>,
) -> Result<(Table, Summary, Vec<Field>), Error> {
    check_named_columns(parts, options)?;
    let spelled = |spelling| parts.iter().find(|part| part.spelling() == spelling);
    let spelling = match (spelled(Spelling::Phonemes), spelled(Spelling::Letters)) {
        (Some(phonemes), Some(letters)) => {
            let problem = Problem::MixedSpelling(letters.grid.name.clone());
            return Err(problem.within(&phonemes.grid.name));
        }
        (Some(_), None) => Spelling::Phonemes,
        (None, _) => Spelling::Letters,
    };
    let mut builder = Builder::default();
    for part in parts {
        part.read(options, &mut builder)?;
    }
    notices.append(&mut builder.notices);
    let (table, gaps) = builder.finish(spelling)?;
    if let (Some(part), []) = (parts.first(), &table.lexemes[..]) {
        return Err(Problem::Empty.within(&part.grid.name));
    }
    let summary = Summary::of(&table, parts.iter().map(|part| part.layout.kind()), notices);
    Ok((table, summary, gaps))
}

/// An option that names a column must apply to some input, or a slip would pass unnoticed.
fn check_named_columns(parts: &[Part<'_>], options: &Options) -> Result<(), Error> {
    let Some(first) = parts.first() else { return Ok(()) };
    if options.column.is_some() && parts.iter().all(|part| part.layout.kind() != Kind::Paralex) {
        return Err(Problem::ColumnOfOtherKind(first.layout.kind()).within(&first.grid.name));
    }
    let columns = || parts.iter().filter_map(|part| part.layout.header()).flat_map(|h| &h.names);
    for name in options.attributes.iter().chain(&options.forms) {
        if !columns().any(|column| vocabulary::key(column) == vocabulary::key(name)) {
            let columns = columns().cloned().collect();
            let problem = Problem::NoSuchColumn { name: name.clone(), columns };
            return Err(problem.within(&first.grid.name));
        }
    }
    Ok(())
}
