//! Markdown, as CommonMark, GitHub and Pandoc read it.

use super::on_one_line;

/// `text` for a paragraph, a heading or a table. Only what could be taken for markup is escaped,
/// since Markdown is also read as it stands.
pub fn text(text: &str) -> String {
    let chars: Vec<char> = on_one_line(text).collect();
    let digits = chars.iter().take_while(|c| c.is_ascii_digit()).count();
    let mut escaped = String::with_capacity(text.len());
    for (at, &c) in chars.iter().enumerate() {
        let (before, after) = (chars[..at].last().copied(), chars.get(at + 1).copied());
        let [follows_word, precedes_word] =
            [before, after].map(|c| c.is_some_and(char::is_alphanumeric));
        let is_markup = match c {
            '\\' | '`' | '*' | '[' | ']' | '<' | '>' | '|' | '&' | '~' | '#' | '$' | '^' | '@' => {
                true
            }
            '_' => !(follows_word && precedes_word),
            '-' | '+' | '=' => at == 0 && !precedes_word || before == Some(c),
            '.' | ')' => at > 0 && at == digits && !precedes_word,
            _ => false,
        };
        match c {
            // At the start of a line, spaces could open a block of code.
            ' ' if at == 0 && after == Some(' ') => escaped.push_str("&#32;"),
            _ if is_markup => escaped.extend(['\\', c]),
            _ => escaped.push(c),
        }
    }
    escaped
}
