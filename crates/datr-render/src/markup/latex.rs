//! LaTeX, for XeLaTeX or LuaLaTeX.

use super::{is_right_to_left, on_one_line};

const PREAMBLE: &str = include_str!("preamble.tex");

/// `text` for a paragraph, a table or a command's argument. It needs no package.
pub fn text(text: &str) -> String {
    let mut escaped = String::with_capacity(text.len());
    let mut previous = None;
    for c in on_one_line(text) {
        match c {
            '#' | '$' | '%' | '&' | '_' | '{' | '}' => escaped.extend(['\\', c]),
            '\\' => escaped.push_str(r"\textbackslash{}"),
            '^' => escaped.push_str(r"\textasciicircum{}"),
            '~' => escaped.push_str(r"\textasciitilde{}"),
            // TeX's ligatures would make quotation marks of these.
            '\'' => escaped.push_str(r"\textquotesingle{}"),
            '`' => escaped.push_str(r"\textasciigrave{}"),
            '"' => escaped.push_str(r"\textquotedbl{}"),
            '<' => escaped.push_str(r"\textless{}"),
            '>' => escaped.push_str(r"\textgreater{}"),
            // After `\\` or `\item`, these would be read as a part of the command.
            '[' | ']' | '*' => escaped.extend(['{', c, '}']),
            // Doubled, these are a dash, a low quotation mark and the end of a line in expex.
            '-' | ',' | '/' if previous == Some(c) => escaped.extend(['\\', '/', c]),
            _ => escaped.push(c),
        }
        previous = Some(c);
    }
    escaped
}

/// Like [`text`], for a [`document`]. Right-to-left words are set in their order, and apart from
/// the punctuation next to them.
pub fn isolated(words: &str) -> String {
    match is_right_to_left(words) {
        true => format!(r"\mbox{{\beginR {}\endR}}", text(words)),
        false => text(words),
    }
}

/// A whole document around `body`, with the lines of `preamble` after its own. Both are LaTeX.
///
/// Its font has the letters of the IPA, Greek, Cyrillic and many other scripts, and `\textsc`
/// works. A letter that the font lacks stops the run with an error that names it.
pub fn document(preamble: &[&str], body: &str) -> String {
    let preamble: String = preamble.iter().flat_map(|line| [line, "\n"]).collect();
    format!("{PREAMBLE}{preamble}\n\\begin{{document}}\n\n{body}\n\\end{{document}}\n")
}
