//! Markdown, as CommonMark, GitHub and Pandoc read it.

use super::on_one_line;

/// `text` for a paragraph, a heading or a table. Only what could be taken for markup is escaped,
/// since Markdown is also read as it stands.
pub fn text(text: &str) -> String {
    let chars: Vec<char> = on_one_line(text).collect();
    let indent = chars.iter().take_while(|&&c| c == ' ').count();
    let digits = chars[indent..].iter().take_while(|c| c.is_ascii_digit()).count();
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
            '-' | '+' | '=' => at == indent && !precedes_word || before == Some(c),
            '.' | ')' => digits > 0 && at == indent + digits && !precedes_word,
            _ => false,
        };
        match c {
            // At the start of a line, more spaces could open a block of code.
            ' ' if at == 0 && indent > 1 => escaped.push_str("&#32;"),
            _ if is_markup => escaped.extend(['\\', c]),
            _ => escaped.push(c),
        }
    }
    escaped
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;
    use pulldown_cmark::{Event, Options, Parser, Tag};

    proptest! {
        #![proptest_config(ProptestConfig {
            cases: 5_000, rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default()
        })]

        #[test]
        fn a_parser_finds_the_text_and_no_markup(text in "([ -~]|[a1é _.=-]){1,8}") {
            let escaped = super::text(&text);
            for source in [escaped.clone(), format!("| {escaped} |\n|---|")] {
                let mut read = String::new();
                let options = Options::ENABLE_TABLES | Options::ENABLE_STRIKETHROUGH | Options::ENABLE_MATH;
                for event in Parser::new_ext(&source, options) {
                    if let Event::Text(part) = &event {
                        read += part;
                    }
                    prop_assert!(matches!(event, Event::Text(_) | Event::End(_) | Event::Start(
                        Tag::Paragraph | Tag::Table(_) | Tag::TableHead | Tag::TableCell
                    )), "{source}");
                }
                prop_assert_eq!(read.trim(), text.trim());
            }
        }
    }
}
