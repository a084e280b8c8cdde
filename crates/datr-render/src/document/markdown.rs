//! A document as Markdown.

use unicode_width::UnicodeWidthStr;

use super::text::Style;
use super::{Block, Field, Shade, Table, Text};
use crate::markup::{is_right_to_left, markdown};

/// One long field should not stretch every line of a table's source.
const MOST_PADDING: usize = 40;

pub(super) fn file(title: &str, body: &str) -> String {
    format!("# {}\n\n{}\n", markdown::text(title), body.trim_end())
}

pub(super) fn block(block: &Block) -> String {
    let lines = match block {
        Block::Heading(depth, heading) => format!("#{} {}\n", "#".repeat(*depth), text(heading)),
        Block::Paragraph(paragraph) => text(paragraph) + "\n",
        Block::List(items) => items.iter().map(|item| format!("- {}\n", text(item))).collect(),
        Block::Table(it) => table(it),
    };
    lines + "\n"
}

fn text(text: &Text) -> String {
    // Without a left-to-right mark, a list of Arabic words would be shown last word first.
    let marked = |word: &str| word.to_owned() + if is_right_to_left(word) { "&lrm;" } else { "" };
    let span = |(index, (style, span)): (usize, &(Style, String))| {
        let escaped = if index == 0 { markdown::text(span) } else { markdown::within_line(span) };
        match style {
            Style::Word if text.0.len() > 1 => marked(&escaped),
            Style::Notation => escaped.split(' ').map(marked).collect::<Vec<_>>().join(" "),
            // Emphasis may neither start nor end with a space.
            Style::Italic if span.trim() == span => format!("*{escaped}*"),
            Style::Plain | Style::Word | Style::Italic | Style::SmallCapitals => escaped,
        }
    };
    text.0.iter().enumerate().map(span).collect()
}

fn table(table: &Table) -> String {
    let mut rows = vec![header(table)];
    rows.extend(table.rows.iter().map(|row| row.iter().map(field).collect()));
    let widest = |column: usize| {
        let widths = rows.iter().filter_map(|row| row.get(column)).map(|field| field.width());
        widths.max().unwrap_or(0).clamp(3, MOST_PADDING)
    };
    let widths: Vec<usize> = (0..rows[0].len()).map(widest).collect();
    rows.insert(1, widths.iter().map(|&width| "-".repeat(width)).collect());
    let padded = |(field, width): (&String, &usize)| {
        format!("| {field}{} ", " ".repeat(width.saturating_sub(field.width())))
    };
    rows.iter().map(|row| row.iter().zip(&widths).map(padded).collect::<String>() + "|\n").collect()
}

/// Markdown has exactly one row of headings, so each repeats the spanner above it.
fn header(table: &Table) -> Vec<String> {
    let mut above = table.spanners.iter().flat_map(|(it, span)| std::iter::repeat_n(it, *span));
    let heading = |column| {
        let parts = above.next().into_iter().chain(table.header.get(column));
        parts.filter(|part| !part.is_empty()).map(text).collect::<Vec<_>>().join(" ")
    };
    (0..table.widths(Text::width).len()).map(heading).collect()
}

fn field(field: &Field) -> String {
    let text = text(&field.text);
    match field.shade {
        Some(Shade::Group(_)) if !text.trim().is_empty() => format!("**{}**", text.trim()),
        Some(Shade::Group(_) | Shade::Depth(_)) | None => text,
    }
}
