//! HTML, and the XML of SVG.

use super::on_one_line;

/// `text` for the content of an element, or for an attribute in double quotes.
pub fn text(text: &str) -> String {
    let mut escaped = String::with_capacity(text.len());
    for c in on_one_line(text) {
        match c {
            '&' => escaped.push_str("&amp;"),
            '<' => escaped.push_str("&lt;"),
            '>' => escaped.push_str("&gt;"),
            '"' => escaped.push_str("&quot;"),
            _ => escaped.push(c),
        }
    }
    escaped
}

/// Like [`text`], in an element of its own, so that a right-to-left word neither moves its
/// neighbours nor is moved by them.
pub fn isolated(word: &str) -> String {
    format!("<bdi>{}</bdi>", text(word))
}

/// A whole page, which runs and loads nothing. `title` is text, `style` is CSS and `body` is HTML.
pub fn page(title: &str, style: &str, body: &str) -> String {
    let title = text(title);
    format!(
        r#"<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>{title}</title>
<style>
{style}</style>
</head>
<body>
{body}</body>
</html>
"#
    )
}
