//! Text with separators between its fields: cutting it into a grid, and changing single fields.

use std::borrow::Cow;
use std::cmp::Reverse;
use std::ops::Range;

use crate::dialect::Dialect;
use crate::grid::{Grid, Origin, Position, SAMPLE};
use crate::text::{line_spans, trim};
use crate::{Error, Problem, vocabulary};

/// Text with tabs starts out without quoting, unless it is quoted throughout.
pub(crate) fn dialect_of(text: &str) -> Dialect {
    let lines = line_spans(text).map(|line| &text[line]).filter(|line| !trim(line).is_empty());
    let lines: Vec<&str> = lines.take(SAMPLE).collect();
    let is_quoted = |field: &str| field.len() > 2 && field.starts_with('"');
    let all_quoted = |line: &&str| line.split('\t').all(|f| f.is_empty() || is_quoted(f));
    let separator = separator(&lines);
    let quotes = match separator {
        '\t' => lines.iter().find(|line| line.contains('\t')).is_some_and(all_quoted),
        other => other != ' ',
    };
    Dialect { separator, quotes }
}

pub(crate) fn cut(dialect: Dialect, name: &str, text: &str) -> Result<Grid, Error> {
    let mut grid = Grid::new(name, Origin::Text(dialect));
    if dialect.quotes {
        cut_quoted(dialect, text.trim_start_matches('\u{feff}'), &mut grid)?;
        return Ok(grid);
    }
    for (line, span) in (1..).zip(line_spans(text)) {
        match dialect.separator {
            ' ' => grid.push(line, text[span].split_whitespace()),
            separator => grid.push(line, text[span].split(separator)),
        }
    }
    Ok(grid)
}

fn cut_quoted(dialect: Dialect, text: &str, grid: &mut Grid) -> Result<(), Error> {
    let mut reader = csv::ReaderBuilder::new()
        .delimiter(dialect.separator as u8)
        .has_headers(false)
        .flexible(true)
        .from_reader(text.as_bytes());
    let mut record = csv::StringRecord::new();
    // The reader's own line numbers leave out the blank lines before a record.
    let mut lines = (1..).zip(line_spans(text));
    let mut start = 0;
    // Reading cannot fail: the text is in memory and valid, and rows may have any length.
    while reader.read_record(&mut record).unwrap_or(false) {
        let end = reader.position().byte() as usize;
        let row = text[start..end].trim_start_matches(['\r', '\n']);
        let line = lines.find(|(_, span)| span.end > end - row.len()).map_or(1, |(n, _)| n);
        if record.as_slice().contains('\n') && row.matches('"').count() % 2 == 1 {
            return Err(Problem::UnclosedQuote.at(&grid.name, line));
        }
        grid.push(line, record.iter().map(unpad));
        start = end;
    }
    Ok(())
}

/// `text` with new contents in some fields, given in order. A row that is too short grows.
pub(crate) fn splice(dialect: Dialect, text: &str, changes: &[(Position, String)]) -> String {
    let mut spliced = String::with_capacity(text.len());
    let (mut lines, mut copied) = ((1..).zip(line_spans(text)), 0);
    for row in changes.chunk_by(|a, b| a.0.line == b.0.line) {
        let Some((_, line)) = lines.find(|(line, _)| *line == row[0].0.line) else { break };
        let fields = field_spans(dialect, text, line);
        let (mut width, end) = (fields.len(), fields.last().map_or(copied, |last| last.end));
        for (position, content) in row {
            let span = fields.get(position.column).cloned().unwrap_or(end..end);
            spliced.push_str(&text[copied..span.start]);
            spliced.extend((width..=position.column).map(|_| dialect.separator));
            width = width.max(position.column + 1);
            let was_quoted = dialect.quotes && text[span.clone()].starts_with('"');
            match dialect.quote(content) {
                Cow::Borrowed(bare) if was_quoted => spliced.extend(["\"", bare, "\""]),
                written @ (Cow::Borrowed(_) | Cow::Owned(_)) => spliced.push_str(&written),
            }
            copied = span.end;
        }
    }
    spliced + &text[copied..]
}

/// The fields of the row that starts on `line`, with their quotation marks and padding.
fn field_spans(dialect: Dialect, text: &str, line: Range<usize>) -> Vec<Range<usize>> {
    let (mut spans, mut start, mut in_quotes) = (Vec::new(), line.start, false);
    let letters = text[line.start..].char_indices().map(|(at, c)| (line.start + at, c));
    for (at, letter) in letters.chain([(text.len(), '\n')]) {
        let ends_row = matches!(letter, '\n' | '\r');
        if letter == '"' && dialect.quotes && text[start..].starts_with('"') {
            in_quotes = !in_quotes;
        } else if at == text.len() || !in_quotes && (ends_row || dialect.separates(letter)) {
            spans.extend(Some(start..at).filter(|_| dialect.separator != ' ' || start < at));
            start = at + letter.len_utf8();
            if ends_row {
                break;
            }
        }
    }
    spans
}

/// Whether text with tabs has quotation marks, and none that only a typist would put, as in `"a"b`.
pub(crate) fn may_be_quoted(text: &str) -> bool {
    let quotes_a_part = |field: &str| {
        field.starts_with('"')
            && !trim(field).ends_with('"')
            && field.matches('"').count().is_multiple_of(2)
    };
    text.contains('"') && !text.split(['\t', '\n', '\r']).any(quotes_a_part)
}

/// The CSV reader takes quotation marks for letters where a space stands before them.
fn unpad(field: &str) -> &str {
    let quoted = trim(field).strip_prefix('"').and_then(|rest| rest.strip_suffix('"'));
    quoted.filter(|_| field.starts_with(' ')).unwrap_or(field)
}

/// The separator that most lines have outside quotes. Tabs and spaces go first, as tags hold
/// semicolons, bars and commas.
fn separator(lines: &[&str]) -> char {
    let lines_with = |separator: char| {
        let cuts = |part: &str| {
            let mut pieces = part.split(separator);
            let is_within_tags = pieces.clone().filter(|piece| piece.contains('=')).count() > 1;
            pieces.nth(1).is_some() && (separator == '\t' || !is_within_tags)
        };
        let step = if separator == '\t' { 1 } else { 2 };
        lines.iter().filter(|line| line.split('"').step_by(step).any(cuts)).count()
    };
    let is_spaced_unimorph = |line: &&&str| {
        let words: Vec<&str> = line.split_whitespace().collect();
        let is_word = |word: &&str| !word.contains([',', ';', '|']);
        words.len() == 3
            && is_word(&words[0])
            && words[1..].iter().any(is_word)
            && words[1..].iter().any(|word| vocabulary::names_cell(word))
            && words[1..].iter().all(|word| is_word(word) || vocabulary::names_cell(word))
    };
    if 2 * lines_with('\t') >= lines.len() {
        return '\t';
    }
    if 2 * lines.iter().filter(is_spaced_unimorph).count() > lines.len() {
        return ' ';
    }
    let commonest = "\t,;|".chars().min_by_key(|&separator| Reverse(lines_with(separator)));
    commonest.filter(|&separator| lines_with(separator) > 0).unwrap_or(' ')
}
