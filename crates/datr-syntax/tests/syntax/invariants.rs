//! What holds for any text at all. The fuzzer checks the same.

use datr_syntax::{FileId, Item, Source, Sources, TokenKind, parse, parse_query, tokens};

/// Parsing comes back, its diagnostics can be shown, and formatting keeps the tree and the comments
/// and has nothing to do the second time.
pub(crate) fn assert_hold(text: &str) {
    let file = FileId::default();
    let parsed = parse(file, text);
    let sources = Sources::from(Source::new("test.dtr", text));
    for diagnostic in parsed.diagnostics.iter().take(2).chain(parse_query(text).err().as_ref()) {
        assert!(diagnostic.render(&sources).contains("test.dtr"));
        assert!(diagnostic.to_json(&sources).is_object());
    }
    for (_, name) in parsed.document.items.iter().flat_map(Item::names) {
        assert!(text.get(name.span.range()).is_some());
    }
    if parsed.has_errors() {
        return;
    }
    let formatted = parsed.document.to_string();
    let again = parse(file, &formatted);
    assert!(!again.has_errors(), "{text:?} became {formatted:?}");
    assert_eq!(again.document, parsed.document, "{text:?} became {formatted:?}");
    assert_eq!(again.document.to_string(), formatted, "from {text:?}");
    // After an opening parenthesis, only the parser can tell whether a quote hides a `%`.
    if !text.contains('(') {
        assert_eq!(comments(&formatted), comments(text), "{text:?} became {formatted:?}");
    }
}

fn comments(text: &str) -> Vec<&str> {
    let comments = tokens(text).filter(|token| token.kind == TokenKind::Comment);
    comments.map(|token| text[token.span.range()].trim_end()).collect()
}
