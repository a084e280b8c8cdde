//! Markdown, as CommonMark, GitHub and Pandoc read it.

use super::on_one_line;

/// `text` for a paragraph, a heading or a table. Only what could be taken for markup is escaped,
/// since Markdown is also read as it stands.
pub fn text(text: &str) -> String {
    let mut escaped = within_line(text);
    let indent = escaped.len() - escaped.trim_start_matches(' ').len();
    let rest = escaped[indent..].trim_start_matches(|c: char| c.is_ascii_digit());
    let at = escaped.len() - rest.len();
    let markers: &[char] = if at > indent { &['.', ')'] } else { &['-', '+', '='] };
    // At the start of a line, these could open a list or a block of code.
    if rest.strip_prefix(markers).is_some_and(|after| !after.starts_with(char::is_alphanumeric)) {
        escaped.insert(at, '\\');
    }
    if indent > 1 {
        escaped.replace_range(..1, "&#32;");
    }
    escaped
}

/// Like [`text`], for where something else has begun the line.
pub(crate) fn within_line(text: &str) -> String {
    let (mut escaped, mut previous) = (String::with_capacity(text.len()), ' ');
    let mut chars = on_one_line(text).peekable();
    while let Some(c) = chars.next() {
        let is_markup = match c {
            '_' => {
                !(previous.is_alphanumeric() && chars.peek().is_some_and(|it| it.is_alphanumeric()))
            }
            '-' => previous == '-',
            _ => "\\`*[]<>|&~#$^@".contains(c),
        };
        escaped.extend(is_markup.then_some('\\'));
        escaped.push(c);
        previous = c;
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
