//! LaTeX, for XeLaTeX or LuaLaTeX.

use indexmap::IndexSet;
use unicode_script::{Script, UnicodeScript};

use super::{is_right_to_left, on_one_line};

const PREAMBLE: &str = include_str!("preamble.tex");

/// The scripts whose letters change shape, and that fontspec calls by their names in Unicode.
const SHAPED: [&str; 14] = [
    "Arabic",
    "Bengali",
    "Devanagari",
    "Gujarati",
    "Gurmukhi",
    "Hebrew",
    "Kannada",
    "Malayalam",
    "Oriya",
    "Sinhala",
    "Syriac",
    "Tamil",
    "Telugu",
    "Thai",
];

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

/// Like [`text`], for a [`document`], in the font that that has for the script.
pub fn typeset(words: &str) -> String {
    match scripts(words).next() {
        Some(script) => format!(r"{{\font{} {}}}", script.short_name(), text(words)),
        None => text(words),
    }
}

/// Like [`typeset`]. Right-to-left words are set in their order, and apart from the punctuation
/// next to them.
pub fn isolated(words: &str) -> String {
    match is_right_to_left(words) {
        true => format!(r"\mbox{{\beginR {}\endR}}", typeset(words)),
        false => typeset(words),
    }
}

/// Like [`isolated`], for a sentence that may take several lines.
pub fn sentence(words: &str) -> String {
    let typeset = Vec::from_iter(words.split_whitespace().map(typeset)).join(" ");
    match is_right_to_left(words) {
        true => format!(r"\leavevmode\beginR {typeset}\endR"),
        false => typeset,
    }
}

/// The script of each letter that needs a font of its own: bold and italic lack most such scripts,
/// and many must be named for their letters to join.
fn scripts(text: &str) -> impl Iterator<Item = Script> {
    use Script::{Common, Cyrillic, Greek, Inherited, Latin, Unknown};
    let scripts = text.chars().filter(|it| !it.is_ascii()).map(|it| it.script());
    scripts.filter(|it| ![Common, Inherited, Unknown, Latin, Greek, Cyrillic].contains(it))
}

/// A whole document around `body`, with the lines of `preamble` after its own. Both are LaTeX.
///
/// Its font has the letters of the IPA, Greek, Cyrillic and many other scripts, and `\textsc`
/// works. A letter that the font lacks stops the run with an error that names it.
pub fn document(preamble: &[&str], body: &str) -> String {
    let font = |script: Script| {
        let name =
            if SHAPED.contains(&script.full_name()) { script.full_name() } else { "Default" };
        format!("\\fontforscript{{\\font{}}}{{{name}}}\n", script.short_name())
    };
    let scripts = IndexSet::<Script>::from_iter(scripts(body));
    let mut lines = String::from_iter(scripts.into_iter().map(font));
    lines.extend(preamble.iter().flat_map(|line| [line, "\n"]));
    format!("{PREAMBLE}{lines}\n\\begin{{document}}\n\n{body}\n\\end{{document}}\n")
}
