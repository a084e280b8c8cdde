//! The first step of reading: what kind of table a grid is, and what each of its parts holds.
//!
//! Headers may be in any language, so the evidence is mostly in the data: which fields resemble
//! each other as the forms of a word do, which repeat, and which tell rows apart.

mod block_search;
mod blocks;
mod columns;
mod dependence;
mod grids;
mod header;
mod header_search;
mod headless;
mod hints;
mod left_out;
mod long;
mod paralex;
mod partition;
mod role;
mod transposed;
mod verdict;
mod wide;

pub(crate) use blocks::{Block, Blocks, Label};
pub(crate) use columns::Columns;
pub(crate) use grids::corner_is_read;
pub(crate) use header::Header;
pub(crate) use hints::Hints;
pub(crate) use paralex::ParalexColumns;

use self::left_out::leave_out;
use crate::catalogue::Catalogue;
use crate::field::Format;
use crate::grid::{Grid, Row};
use crate::likeness::mostly;
use crate::morphs::Separators;
use crate::{Error, Kind, Notice, Problem, Remark, Spelling};

#[derive(Debug)]
pub(crate) struct Layout {
    pub(crate) kind: Kind,
    pub(crate) shape: Shape,
    /// What the layout leaves out.
    pub(crate) notices: Vec<Notice>,
}

/// There is one reader for each shape.
#[derive(Debug)]
pub(crate) enum Shape {
    /// Each row is a lexeme.
    Wide(Columns),
    /// The rows with one lemma are a lexeme.
    Long(Columns),
    Paralex(ParalexColumns),
    /// Each lexeme is a grid or a column.
    Blocks(Blocks),
    /// The input is in a format of its own, and was not cut into a grid.
    Field(Format),
}

impl Layout {
    /// For a layout in columns, leaves only the rows of data in `grid`, with every label that is
    /// written once for several rows written out.
    pub(crate) fn find(
        grid: &mut Grid,
        catalogue: &Catalogue,
        hints: Hints<'_>,
    ) -> Result<Self, Error> {
        let mut notices = Vec::new();
        leave_out(grid, is_comment, Remark::Comment, &mut notices);
        let Some(top) = grid.rows().next() else { return Err(Problem::Empty.within(&grid.name)) };
        if grid.rows().all(|row| row.fields.len() < 2) {
            return Err(Problem::OneColumn.at(&grid.name, top.line));
        }
        if mostly(grid.head().into_iter().map(is_token_of_corpus)) {
            return Err(Problem::Corpus.at(&grid.name, top.line));
        }
        let (kind, shape) = match block_search::find(grid, hints)? {
            Some((kind, mut blocks)) => {
                notices.append(&mut blocks.notices);
                (kind, Shape::Blocks(blocks))
            }
            None => in_columns(grid, catalogue, hints, &mut notices)?,
        };
        Ok(Self { kind, shape, notices })
    }

    /// The names that an option may refer to.
    pub(crate) fn names(&self) -> Vec<&str> {
        match &self.shape {
            Shape::Wide(columns) | Shape::Long(columns) => {
                columns.header.iter().flat_map(|it| &it.names).map(String::as_str).collect()
            }
            Shape::Paralex(columns) => columns.header.names.iter().map(String::as_str).collect(),
            Shape::Blocks(blocks) => blocks.labels.iter().map(|it| it.name.as_str()).collect(),
            Shape::Field(_) => Vec::new(),
        }
    }
}

fn in_columns(
    grid: &mut Grid,
    catalogue: &Catalogue,
    hints: Hints<'_>,
    notices: &mut Vec<Notice>,
) -> Result<(Kind, Shape), Error> {
    let head = grid.head();
    let first_line = head[0].line;
    let header = match &catalogue.header {
        Some(shared) if !shared.is_repeated_by(head[0]) => Some(shared.above_first_line()),
        Some(_) => Some(Header::of(head[0])),
        None => header_search::find(&head, hints),
    };
    if let Some(header) = &header {
        leave_out(grid, |row| row.line < header.first_line, Remark::Title, notices);
        let lines = grid.remove_rows(|r| r.line <= header.last_line || header.is_repeated_by(r));
        let repeats = &lines[lines.partition_point(|&line| line <= header.last_line)..];
        let remark = Remark::RepeatedHeader(repeats.len());
        notices.extend(repeats.first().map(|&line| remark.at(&grid.name, line)));
        if hints.allow(&[Kind::Paralex])
            && let Some(columns) = ParalexColumns::find(grid, header, catalogue, hints)?
        {
            return Ok((Kind::Paralex, Shape::Paralex(columns)));
        }
    }
    if hints.demand(Kind::Paralex) {
        return Err(Problem::NotParalex.at(&grid.name, first_line));
    }
    let (kind, mut columns) = match header {
        Some(header) => under_header(grid, header, hints)?,
        None => headless::find(grid, hints, notices)?,
    };
    if let Some(header) = columns.header.as_ref().filter(|it| it.is_inferred && kind == Kind::Wide)
    {
        notices.push(Remark::InferredHeader.at(&grid.name, header.first_line));
    }
    if kind != Kind::Wide {
        let separators = Separators { marks: &hints.options.morphs, spelling: Spelling::Letters };
        columns.find_segmentation(grid, separators);
    }
    notices.extend(columns.unread(grid));
    Ok((kind, if kind == Kind::Wide { Shape::Wide(columns) } else { Shape::Long(columns) }))
}

fn under_header(
    grid: &mut Grid,
    header: Header,
    hints: Hints<'_>,
) -> Result<(Kind, Columns), Error> {
    if hints.allow(&[Kind::UniMorph, Kind::FormFirst, Kind::Rows])
        && let Some(found) = long::find(grid, &header, hints)?
    {
        return Ok(found);
    }
    let left = header.names.iter().take_while(|name| name.is_empty()).count();
    match hints.options.kind {
        Some(Kind::Pairs) => Ok((Kind::Pairs, Columns::pairs(Some(header), left))),
        None if header.is_of_pairs() => Ok((Kind::Pairs, Columns::pairs(Some(header), left))),
        Some(kind @ (Kind::UniMorph | Kind::FormFirst)) => {
            let columns = headless::in_order(kind, [left, left + 1], vec![left + 2]);
            Ok((kind, Columns { header: Some(header), ..columns }))
        }
        None | Some(Kind::Wide) => Ok((Kind::Wide, wide::find(grid, header, hints)?)),
        Some(kind) => Err(Problem::NotOfKind(kind).at(&grid.name, header.last_line)),
    }
}

/// Whether a row has CoNLL-U's ten columns, with the numbers of a token and of its head.
fn is_token_of_corpus(row: Row<'_>) -> bool {
    let is_number = |field: &str| field.parse::<u32>().is_ok();
    row.fields.len() == 10
        && is_number(row.field(0))
        && (is_number(row.field(6)) || row.field(6) == "_")
        && row.filled().any(|field| field == "_")
}

fn is_comment(row: Row<'_>) -> bool {
    row.field(0).starts_with("# ")
}
