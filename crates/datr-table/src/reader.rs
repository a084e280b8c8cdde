//! From inputs to one table.

use crate::builder::Built;
use crate::field::Format;
use crate::grid::{Grid, Origin};
use crate::layout::{Hints, Layout, Shape};
use crate::part::{self, Part};
use crate::readers::read_parts;
use crate::{
    Error, Input, Kind, Notice, Options, Problem, Remark, Summary, Table, sheets, vocabulary,
};

/// Reads `inputs`, which may be of different kinds, as one table.
pub fn read(inputs: &[Input], options: &Options) -> Result<(Table, Summary), Error> {
    read_with(inputs, Hints { options, examples: None })
}

/// As [`read`], but cells that `examples` tell apart by the order or case of their tags stay apart.
pub fn read_like(
    inputs: &[Input],
    options: &Options,
    examples: &Table,
) -> Result<(Table, Summary), Error> {
    read_with(inputs, Hints { options, examples: Some(examples) })
}

fn read_with(inputs: &[Input], hints: Hints<'_>) -> Result<(Table, Summary), Error> {
    let (mut parts, mut notices) = (Vec::new(), Vec::new());
    for input in inputs {
        parts.extend(parts_of(input, hints, &mut notices)?);
    }
    let (built, summary) = read_all(&parts, hints, notices)?;
    Ok((built.table, summary))
}

impl Table {
    /// Reads one text of any kind with the default options.
    pub fn parse(text: &str) -> Result<Self, Error> {
        Ok(read(&[Input::text("table", text)], &Options::default())?.0)
    }
}

/// The parts of an input that hold paradigms. Each sheet that is left out gets a notice.
pub(crate) fn parts_of<'a>(
    input: &'a Input,
    hints: Hints<'_>,
    notices: &mut Vec<Notice>,
) -> Result<Vec<Part<'a>>, Error> {
    if let Some(format) = Format::of(input, hints.options) {
        let grid = Grid::of_rows(&input.name, Origin::Memory, &[]);
        let (kind, shape) = (format.kind(), Shape::Field(format));
        return Ok(vec![Part { grid, layout: Layout { kind, shape, notices: Vec::new() }, input }]);
    }
    match <[Grid; 1]>::try_from(part::grids(input, hints.options, notices)?) {
        Ok([grid]) => Ok(vec![Part::of(grid, input, hints)?]),
        Err(grids) => sheets::with_paradigms(grids, input, hints, notices),
    }
}

/// Reads all the parts that there are, and sums them up.
pub(crate) fn read_all(
    parts: &[Part<'_>],
    hints: Hints<'_>,
    mut notices: Vec<Notice>,
) -> Result<(Built, Summary), Error> {
    check_named_columns(parts, hints.options)?;
    check_separators(parts, hints.options)?;
    let mut built = read_parts(parts, hints)?;
    if let Some(part) = parts.first().filter(|_| hints.examples.is_none()) {
        let idle = idle_options(parts, hints.options, &built.table);
        notices.extend(idle.map(|remark| remark.within(&part.grid.name)));
    }
    notices.append(&mut built.notices);
    let summary = Summary::of(&built.table, parts.iter().map(|part| part.layout.kind), notices);
    Ok((built, summary))
}

/// Options that changed nothing. They are no error, as a command may read another table with them.
fn idle_options(
    parts: &[Part<'_>],
    options: &Options,
    table: &Table,
) -> impl Iterator<Item = Remark> {
    let has_languages =
        parts.iter().any(|it| matches!(it.layout.kind, Kind::Wiktionary | Kind::Cldf));
    let cuts = (!options.morphs.is_empty() && table.cuts.is_empty()).then_some(Remark::NoCuts);
    let language = (options.language.is_some() && !has_languages).then_some(Remark::NoLanguages);
    cuts.into_iter().chain(language)
}

fn check_separators(parts: &[Part<'_>], options: &Options) -> Result<(), Error> {
    let is_unfit = |mark: &String| mark.is_empty() || options.variant_separator() == Some(mark);
    match parts.first() {
        Some(part) if options.morphs.iter().any(is_unfit) => {
            Err(Problem::MorphSeparator.within(&part.grid.name))
        }
        _ => Ok(()),
    }
}

/// An option that names a column must apply to some input, or a slip would pass unnoticed.
fn check_named_columns(parts: &[Part<'_>], options: &Options) -> Result<(), Error> {
    let Some(first) = parts.first() else { return Ok(()) };
    let has = |kind| parts.iter().any(|part| part.layout.kind == kind);
    if options.column.is_some() && !has(Kind::Paralex) && !has(Kind::Cldf) {
        return Err(Problem::ColumnOfOtherKind(first.layout.kind).within(&first.grid.name));
    }
    let columns = || parts.iter().flat_map(|part| part.layout.names());
    // A wordlist's reader has its columns, and checks those for tags itself.
    let tags = options.tags.iter().filter(|_| !has(Kind::Cldf));
    let has_lemma_column =
        |part: &Part<'_>| !matches!(part.layout.shape, Shape::Blocks(_) | Shape::Field(_));
    if options.lemmas.is_some() && !parts.iter().any(has_lemma_column) {
        return Err(Problem::NoLemmaColumn(first.layout.kind).within(&first.grid.name));
    }
    for name in options.attributes.iter().chain(&options.forms).chain(&options.lemmas).chain(tags) {
        if !columns().any(|column| vocabulary::key(column) == vocabulary::key(name)) {
            let columns = columns().map(String::from).collect();
            let problem = Problem::NoSuchColumn { name: name.clone(), columns };
            return Err(problem.within(&first.grid.name));
        }
    }
    Ok(())
}
