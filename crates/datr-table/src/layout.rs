//! Telling what kind of table a grid is, and what its columns hold.

use crate::grid::{Grid, Row};
use crate::header::Header;
use crate::text::resemble;
use crate::vocabulary::{self, names_attribute, names_cell, names_dimension, names_form};
use crate::{Error, Kind, Options, Problem, Spelling};

#[derive(Clone, Debug)]
pub(crate) enum Layout {
    Long(Long),
    Wide(Header),
}

/// The columns of a table with a row for each form: UniMorph, Paralex or pairs.
#[derive(Clone, Debug)]
pub(crate) struct Long {
    pub(crate) kind: Kind,
    pub(crate) header: Option<Header>,
    pub(crate) lemma: usize,
    pub(crate) form: usize,
    /// The columns that together name the cell. Pairs have none.
    pub(crate) tags: Vec<usize>,
    pub(crate) part_of_speech: Option<usize>,
    pub(crate) spelling: Spelling,
}

impl Layout {
    /// Also settles whether the grid's quotation marks are letters.
    pub(crate) fn of(grid: &mut Grid<'_>, options: &Options) -> Result<Self, Error> {
        let mut layout = detect(grid, options)?;
        if matches!(layout.kind(), Kind::Wide | Kind::Paralex) {
            grid.allow_quotes();
            layout = detect(grid, options)?;
        }
        Ok(layout)
    }

    pub(crate) fn kind(&self) -> Kind {
        match self {
            Self::Long(long) => long.kind,
            Self::Wide(_) => Kind::Wide,
        }
    }

    pub(crate) fn header(&self) -> Option<&Header> {
        match self {
            Self::Long(long) => long.header.as_ref(),
            Self::Wide(header) => Some(header),
        }
    }
}

impl Long {
    pub(crate) fn pairs(header: Option<Header>, left: usize) -> Self {
        Self::new(Kind::Pairs, header, left, left + 1, &[])
    }

    fn new(kind: Kind, header: Option<Header>, lemma: usize, form: usize, tags: &[usize]) -> Self {
        let (tags, spelling) = (tags.to_vec(), Spelling::Letters);
        Self { kind, header, lemma, form, tags, part_of_speech: None, spelling }
    }
}

fn detect(grid: &Grid<'_>, options: &Options) -> Result<Layout, Error> {
    let head = grid.head()?;
    let Some(top) = head.first() else { return Err(Problem::Empty.within(&grid.name)) };
    let Some(first) = first_full_row(&head) else {
        return Err(Problem::OneColumn.at(&grid.name, top.line));
    };
    let fail = |problem: Problem| Err(problem.at(&grid.name, first.line));
    let allows = |kind| options.kind.is_none_or(|given| given == kind);

    // Spreadsheets often leave a margin of empty columns.
    let indent = |row: &Row| row.fields.iter().take_while(|field| field.is_empty()).count();
    let left = head.iter().map(indent).min().unwrap_or(0);
    let width =
        first.fields.len().min(head.iter().map(Row::width).max().unwrap_or(0).max(left + 2));
    let width = width - left;
    let unimorph = |header, tags| {
        let form = if tags == left + 1 { left + 2 } else { left + 1 };
        Ok(Layout::Long(Long::new(Kind::UniMorph, header, left, form, &[tags])))
    };
    let pairs = |header| Ok(Layout::Long(Long::pairs(header, left)));

    // Some shared tasks put the tags before the form.
    let tags =
        [left + 2, left + 1].into_iter().find(|&column| width >= 3 && holds_tags(&head, column));
    let starts_with_data = tags.is_some_and(|column| is_unimorph_row(first, column));
    let header = Header::recognise(&head).filter(|_| !starts_with_data || width > 3);

    if let Some(header) = &header {
        if allows(Kind::Paralex)
            && let Some(long) = paralex(grid, header, options)?
        {
            return Ok(Layout::Long(long));
        }
        if allows(Kind::UniMorph)
            && let Some(long) = headed_unimorph(header)
        {
            return Ok(Layout::Long(long));
        }
    }
    match (options.kind, header) {
        (Some(Kind::Paralex), _) => fail(Problem::NotParalex),
        (Some(Kind::UniMorph), header) => {
            let header = tags.and_then(|tags| {
                header.filter(|it| !it.names.get(tags).is_some_and(|name| names_cell(name)))
            });
            unimorph(header, tags.unwrap_or(left + 2))
        }
        (Some(Kind::Pairs), header) => pairs(header),
        (Some(Kind::Wide), header) => Ok(Layout::Wide(header.unwrap_or_else(|| Header::of(first)))),
        (None, Some(header)) => {
            let holds_tag_lists = |&column: &usize| {
                mostly(&head, |row| row.field(column).contains(';'))
                    && !header.names.get(column).is_some_and(|name| names_attribute(name))
            };
            match (header.names.len().saturating_sub(left), tags.filter(holds_tag_lists)) {
                (2, _) if names_form(&header.names[left + 1]) => pairs(Some(header)),
                (3, Some(tags)) => unimorph(Some(header), tags),
                _ => Ok(Layout::Wide(header)),
            }
        }
        (None, None) => match tags {
            Some(tags) if starts_with_data || is_paradigm(first) => unimorph(None, tags),
            None if width == 2 && is_capitalised_header(first, &head) => {
                fail(Problem::AmbiguousPair)
            }
            // Lemmas and tags alone are UniMorph that has lost a column, and the error will say so.
            None if width == 2 && mostly(&head, |row| is_tag_list(row.field(left + 1))) => {
                unimorph(None, left + 2)
            }
            None if width == 2 => pairs(None),
            None if width == 3 && head.iter().all(|row| has_own_tags(row, left + 2)) => {
                unimorph(None, left + 2)
            }
            None if is_unknown_header(first, &head) => Ok(Layout::Wide(Header::of(first))),
            _ => fail(Problem::AmbiguousKind),
        },
    }
}

/// The first row that is as wide as the table, and so no title.
fn first_full_row(head: &[Row]) -> Option<&Row> {
    let mut widths: Vec<usize> = head.iter().map(Row::width).collect();
    widths.sort_unstable();
    let usual = widths[widths.len() / 2];
    head.iter().find(|row| row.fields.len() >= 2 && row.width() >= usual)
}

/// The first row, which may be a header, only counts if no other reaches the column.
fn holds_tags(head: &[Row], column: usize) -> bool {
    let fields: Vec<&String> = head.iter().filter_map(|row| row.fields.get(column)).collect();
    let body = &fields[usize::from(fields.len() > 1)..];
    2 * body.iter().filter(|field| names_cell(field)).count() >= body.len().max(1)
}

/// Whether a row has tags in `column`, and is no header such as `lemma, sg, pl`.
fn is_unimorph_row(row: &Row, column: usize) -> bool {
    let tag_lists = row.filled().filter(|field| field.contains(';')).count();
    let repeats_lemma = row.filled().next() == row.filled().nth(1);
    let could_be_header =
        row.filled().all(vocabulary::is_known) && tag_lists != 1 && !repeats_lemma;
    names_cell(row.field(column)) && !could_be_header
}

fn is_tag_list(field: &str) -> bool {
    field.contains(';') && names_cell(field)
}

/// Whether `column` holds tags that we do not know, rather than variants or a gloss.
fn has_own_tags(row: &Row, column: usize) -> bool {
    let field = row.field(column);
    let starts_with_part_of_speech =
        crate::part_of_speech(&[field.split(';').next().unwrap_or(field).to_lowercase()]).is_some();
    field.contains(';')
        && !field.contains(' ')
        && (starts_with_part_of_speech || !resemble(field, row.field(column - 1)))
}

fn mostly(rows: &[Row], holds: impl Fn(&Row) -> bool) -> bool {
    2 * rows.iter().filter(|row| holds(row)).count() >= rows.len()
}

/// How many of a row's fields resemble the one before.
fn resemblances(row: &Row) -> usize {
    row.filled().zip(row.filled().skip(1)).filter(|(a, b)| resemble(a, b)).count()
}

fn is_paradigm(row: &Row) -> bool {
    2 * resemblances(row) + 1 >= row.filled().count()
}

/// A header in words that we do not know stands out by not being a paradigm, as the rest are.
fn is_unknown_header(first: &Row, head: &[Row]) -> bool {
    !is_paradigm(first) && mostly(head, |row| resemblances(row) >= 2)
}

/// Whether only the first of many pairs is two unrelated, capitalised words.
fn is_capitalised_header(first: &Row, head: &[Row]) -> bool {
    let is_capitalised = |row: &Row| row.filled().all(|f| f.starts_with(char::is_uppercase));
    let initials: Vec<char> = first.filled().filter_map(|field| field.chars().next()).collect();
    matches!(initials[..], [word, form] if word != form)
        && is_capitalised(first)
        && head.len() > 2
        && head.iter().filter(|row| is_capitalised(row)).count() == 1
}

fn paralex(grid: &Grid<'_>, header: &Header, options: &Options) -> Result<Option<Long>, Error> {
    let (Some(lemma), Some(cell)) =
        (vocabulary::lemma_column(&header.names), header.column("cell"))
    else {
        return Ok(None);
    };
    let form = match (&options.column, header.column("orth_form"), header.column("phon_form")) {
        (Some(name), ..) => header.column(name).ok_or_else(|| {
            let columns = header.names.clone();
            Problem::NoSuchColumn { name: name.clone(), columns }.at(&grid.name, header.last_line)
        })?,
        (None, Some(orth), Some(phon)) if is_unused(grid, header, orth)? => phon,
        (None, orth, phon) => match orth.or(phon).or_else(|| header.find(names_form)) {
            Some(form) => form,
            None => return Err(Problem::NotParalex.at(&grid.name, header.last_line)),
        },
    };
    let is_phonemic = header.names[form].to_lowercase().contains("phon");
    Ok(Some(Long {
        part_of_speech: header.find(vocabulary::names_part_of_speech),
        spelling: if is_phonemic { Spelling::Phonemes } else { Spelling::Letters },
        ..Long::new(Kind::Paralex, Some(header.clone()), lemma, form, &[cell])
    }))
}

fn is_unused(grid: &Grid<'_>, header: &Header, column: usize) -> Result<bool, Error> {
    let is_empty = |row: &Row| row.line <= header.last_line || row.field(column).is_empty();
    Ok(grid.head()?.iter().all(is_empty) && grid.rows()?.iter().all(is_empty))
}

/// `lemma, form, tags` in any order, or with the tags in columns such as `case` and `number`.
fn headed_unimorph(header: &Header) -> Option<Long> {
    let lemma = vocabulary::lemma_column(&header.names)?;
    let other_word = || header.column("word").filter(|&column| column != lemma);
    let form = header.find(names_form).or_else(other_word)?;
    let tags: Vec<usize> = match header.find(vocabulary::names_tags) {
        Some(tags) => vec![tags],
        None => {
            header.find(names_dimension)?;
            let gives_tag = |name: &str| {
                names_dimension(name)
                    || vocabulary::names_part_of_speech(name)
                    || name.eq_ignore_ascii_case("gender")
            };
            (0..header.names.len()).filter(|&column| gives_tag(&header.names[column])).collect()
        }
    };
    Some(Long::new(Kind::UniMorph, Some(header.clone()), lemma, form, &tags))
}
