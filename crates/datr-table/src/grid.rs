//! Rows of fields, whether they come from text or from a sheet.

use std::borrow::Cow;
use std::cmp::Reverse;
use std::ops::ControlFlow;

use crate::text::trim;
use crate::{Error, Problem, vocabulary};

/// How many rows are looked at to tell the separator and the kind of table.
pub(crate) const HEAD_ROWS: usize = 200;

/// One file or sheet.
#[derive(Clone, Debug)]
pub(crate) struct Grid<'a> {
    pub(crate) name: String,
    pub(crate) source: Source<'a>,
    /// The cells of a sheet that a spreadsheet program has made into something other than text.
    pub(crate) non_text: Vec<NonText>,
    /// The merged cells of a sheet.
    pub(crate) merged: Vec<calamine::Dimensions>,
}

#[derive(Clone, Debug)]
pub(crate) enum Source<'a> {
    /// Text in which `"` is a letter.
    Plain(&'a str, u8),
    /// Text that is quoted as CSV is.
    Quoted(&'a str, u8),
    Fields(Cow<'a, [Vec<String>]>),
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct NonText {
    pub(crate) line: u32,
    pub(crate) column: usize,
    pub(crate) what: &'static str,
}

/// A row that is not blank, its fields trimmed.
#[derive(Clone, Debug)]
pub(crate) struct Row {
    pub(crate) line: u32,
    pub(crate) fields: Vec<String>,
}

impl Row {
    pub(crate) fn field(&self, column: usize) -> &str {
        self.fields.get(column).map_or("", String::as_str)
    }

    pub(crate) fn filled(&self) -> impl Iterator<Item = &str> {
        self.fields.iter().map(String::as_str).filter(|field| !field.is_empty())
    }

    /// The number of fields up to the last that is not empty.
    pub(crate) fn width(&self) -> usize {
        self.fields.iter().rposition(|field| !field.is_empty()).map_or(0, |last| last + 1)
    }
}

impl<'a> Grid<'a> {
    pub(crate) fn new(name: &str, source: Source<'a>) -> Self {
        Self { name: name.into(), source, non_text: Vec::new(), merged: Vec::new() }
    }

    /// Finds the separator. Tab-separated text starts out plain, unless it is quoted throughout.
    pub(crate) fn of_text(name: &str, text: &'a str) -> Self {
        let text = text.trim_start_matches('\u{feff}');
        let lines: Vec<&str> =
            text.lines().filter(|line| !trim(line).is_empty()).take(HEAD_ROWS).collect();
        let is_quoted = |field: &str| field.len() > 2 && field.starts_with('"');
        let all_quoted = |line: &&str| line.split('\t').all(|f| f.is_empty() || is_quoted(f));
        let source = match separator(&lines) {
            b'\t' if lines.first().is_some_and(all_quoted) => Source::Quoted(text, b'\t'),
            separator @ (b'\t' | b' ') => Source::Plain(text, separator),
            separator => Source::Quoted(text, separator),
        };
        Self::new(name, source)
    }

    /// Reads tab-separated text as spreadsheet programs write it, unless a field such as `"a" b`
    /// shows that none did.
    pub(crate) fn allow_quotes(&mut self) {
        let quotes_a_part = |field: &str| {
            field.starts_with('"')
                && !trim(field).ends_with('"')
                && field.matches('"').count().is_multiple_of(2)
        };
        if let Source::Plain(text, b'\t') = self.source
            && !text.split(['\t', '\n']).any(quotes_a_part)
        {
            self.source = Source::Quoted(text, b'\t');
        }
    }

    /// The first rows.
    pub(crate) fn head(&self) -> Result<Vec<Row>, Error> {
        self.first_rows(HEAD_ROWS)
    }

    pub(crate) fn rows(&self) -> Result<Vec<Row>, Error> {
        self.first_rows(usize::MAX)
    }

    fn first_rows(&self, limit: usize) -> Result<Vec<Row>, Error> {
        let mut rows = Vec::new();
        let flow = self.visit(&mut |line, fields| {
            rows.push(Row { line, fields: fields.iter().map(|&field| field.into()).collect() });
            if rows.len() < limit { ControlFlow::Continue(()) } else { ControlFlow::Break(None) }
        });
        flow.break_value().flatten().map_or(Ok(rows), Err)
    }

    /// Hands `read` the line and the trimmed fields of each row that is not blank.
    pub(crate) fn for_each_row(
        &self,
        mut read: impl FnMut(u32, &[&str]) -> Result<(), Problem>,
    ) -> Result<(), Error> {
        let flow = self.visit(&mut |line, fields| match read(line, fields) {
            Ok(()) => ControlFlow::Continue(()),
            Err(problem) => ControlFlow::Break(Some(problem.at(&self.name, line))),
        });
        flow.break_value().flatten().map_or(Ok(()), Err)
    }

    /// Fails on the first cell below the header, in a column of words, that is not text.
    pub(crate) fn require_text(
        &self,
        header_line: u32,
        holds_words: impl Fn(usize) -> bool,
    ) -> Result<(), Error> {
        let at_fault = |cell: &&NonText| cell.line > header_line && holds_words(cell.column);
        self.non_text.iter().find(at_fault).map_or(Ok(()), |cell| {
            let problem = Problem::NotText { column: cell.column + 1, what: cell.what };
            Err(problem.at(&self.name, cell.line))
        })
    }

    fn visit(&self, visitor: &mut impl FnMut(u32, &[&str]) -> Flow) -> Flow {
        let mut visit = |line, fields: &[&str]| {
            let is_blank = fields.iter().all(|field| field.is_empty());
            if is_blank { ControlFlow::Continue(()) } else { visitor(line, fields) }
        };
        match &self.source {
            Source::Plain(text, separator) => {
                let mut fields = Vec::new();
                (1..).zip(text.split('\n')).try_for_each(|(line, row)| {
                    fields.clear();
                    match separator {
                        b' ' => fields.extend(row.split_whitespace()),
                        _ => fields.extend(row.split('\t').map(trim)),
                    }
                    visit(line, &fields)
                })
            }
            Source::Quoted(text, separator) => self.visit_quoted(text, *separator, visit),
            Source::Fields(rows) => (1..).zip(rows.iter()).try_for_each(|(line, row)| {
                visit(line, &row.iter().map(|field| trim(field)).collect::<Vec<_>>())
            }),
        }
    }

    fn visit_quoted(
        &self,
        text: &str,
        separator: u8,
        mut visit: impl FnMut(u32, &[&str]) -> Flow,
    ) -> Flow {
        let mut reader = csv::ReaderBuilder::new()
            .delimiter(separator)
            .has_headers(false)
            .flexible(true)
            .from_reader(text.as_bytes());
        let mut record = csv::StringRecord::new();
        let count = |text: &str, wanted: u8| text.bytes().filter(|&byte| byte == wanted).count();
        let (mut start, mut next_line) = (0, 1);
        // Reading cannot fail: the text is in memory and valid, and rows may have any length.
        while reader.read_record(&mut record).unwrap_or(false) {
            // The reader's own line numbers leave out the blank lines before a record.
            let end = reader.position().byte() as usize;
            let raw = &text[start..end];
            let row = raw.trim_start_matches(['\r', '\n']);
            let line = next_line + count(&raw[..raw.len() - row.len()], b'\n') as u32;
            (start, next_line) = (end, line + count(row, b'\n') as u32);
            if record.as_slice().contains('\n') && count(row, b'"') % 2 == 1 {
                return ControlFlow::Break(Some(Problem::UnclosedQuote.at(&self.name, line)));
            }
            visit(line, &record.iter().map(unpad).collect::<Vec<_>>())?;
        }
        ControlFlow::Continue(())
    }
}

/// The CSV reader takes quotation marks for letters where a space stands before them.
fn unpad(field: &str) -> &str {
    let quoted = trim(field).strip_prefix('"').and_then(|rest| rest.strip_suffix('"'));
    trim(quoted.filter(|_| field.starts_with(' ')).unwrap_or(field))
}

/// A visit stops early with an error, or with `None` once it has seen enough.
type Flow = ControlFlow<Option<Error>>;

/// The separator that most lines have. Tabs and spaces go first, as UniMorph tags hold semicolons.
fn separator(lines: &[&str]) -> u8 {
    let lines_with = |c: u8| lines.iter().filter(|line| line.as_bytes().contains(&c)).count();
    let is_spaced_unimorph = |line: &&&str| {
        let words: Vec<&str> = line.split_whitespace().collect();
        matches!(words[..], [lemma, form, tags] if vocabulary::names_cell(tags)
            && ![lemma, form].iter().any(|word| word.contains([',', ';', '|'])))
    };
    if 2 * lines_with(b'\t') >= lines.len() {
        return b'\t';
    }
    if 2 * lines.iter().filter(is_spaced_unimorph).count() > lines.len() {
        return b' ';
    }
    let commonest = b"\t,;|".iter().copied().min_by_key(|&c| Reverse(lines_with(c)));
    commonest.filter(|&c| lines_with(c) > 0).unwrap_or(b' ')
}
