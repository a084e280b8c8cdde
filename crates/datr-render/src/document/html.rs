//! A document as HTML.

use super::text::Style;
use super::{Block, Field, Table, Text};
use crate::markup::html;

const STYLE: &str = include_str!("page.css");

pub(super) fn file(title: &str, body: &str) -> String {
    html::page(title, STYLE, &format!("<h1>{}</h1>\n{body}", html::text(title)))
}

pub(super) fn block(block: &Block) -> String {
    match block {
        Block::Heading(depth, heading) => format!("<h{0}>{1}</h{0}>\n", depth + 1, text(heading)),
        Block::Paragraph(paragraph) => format!("<p>{}</p>\n", text(paragraph)),
        Block::List(items) => {
            let items: String = items.iter().map(|it| format!("<li>{}</li>\n", text(it))).collect();
            format!("<ul>\n{items}</ul>\n")
        }
        Block::Table(it) => table(it),
    }
}

fn text(text: &Text) -> String {
    let span = |(style, text): &(Style, String)| match style {
        Style::Plain => html::text(text),
        Style::Word => html::isolated(text),
        Style::Italic => format!("<i>{}</i>", html::text(text)),
        Style::SmallCapitals => format!("<bdi class=\"tags\">{}</bdi>", html::text(text)),
        Style::Notation => {
            let sign =
                |sign: &str| if sign.is_ascii() { html::text(sign) } else { html::isolated(sign) };
            text.split(' ').map(sign).collect::<Vec<_>>().join(" ")
        }
    };
    text.0.iter().map(span).collect()
}

fn table(table: &Table) -> String {
    let row =
        |fields: String| if fields.is_empty() { fields } else { format!("<tr>{fields}</tr>\n") };
    let spanner = |(heading, span): &(Text, usize)| match heading.is_empty() {
        true => format!("<td colspan=\"{span}\"></td>"),
        false => format!("<th class=\"spanner\" colspan=\"{span}\">{}</th>", text(heading)),
    };
    let heading = |heading| format!("<th scope=\"col\">{}</th>", text(heading));
    let head = row(table.spanners.iter().map(spanner).collect())
        + &row(table.header.iter().map(heading).collect());
    let field = |(column, field): (usize, &Field)| {
        let content = text(&field.text);
        match field.shade {
            _ if column < table.labels => format!("<th scope=\"row\">{content}</th>"),
            Some(it) => format!("<td style=\"background:#{:06x}\">{content}</td>", it.colour()),
            None => format!("<td>{content}</td>"),
        }
    };
    let body: String =
        table.rows.iter().map(|it| row(it.iter().enumerate().map(field).collect())).collect();
    let head = if head.is_empty() { head } else { format!("<thead>\n{head}</thead>\n") };
    format!("<div class=\"table\"><table>\n{head}<tbody>\n{body}</tbody>\n</table></div>\n")
}
