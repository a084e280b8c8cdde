//! A cell of an xlsx sheet that holds text, as XML.

use std::fmt::Write;

/// Appends the element for a cell whose text is in the cell itself, and so is never a formula.
/// `prefix` is that of the sheet's namespace, with its colon.
pub(crate) fn write_text_cell(
    xml: &mut String,
    prefix: &str,
    address: &str,
    style: Option<usize>,
    text: &str,
) {
    xml.extend(["<", prefix, "c r=\"", address]);
    if let Some(style) = style {
        let _ = write!(xml, "\" s=\"{style}");
    }
    if text.is_empty() {
        return xml.push_str("\"/>");
    }
    let space = if text.trim() == text { "" } else { r#" xml:space="preserve""# };
    xml.extend([r#"" t="inlineStr"><"#, prefix, "is><", prefix, "t", space, ">"]);
    for (at, character) in text.char_indices() {
        match character {
            '&' => xml.push_str("&amp;"),
            '<' => xml.push_str("&lt;"),
            '>' => xml.push_str("&gt;"),
            '_' if is_escape(&text.as_bytes()[at..]) => xml.push_str("_x005F_"),
            '\0'..='\x08' | '\x0b'..='\x1f' | '\u{fffe}' | '\u{ffff}' => {
                let _ = write!(xml, "_x{:04X}_", u32::from(character));
            }
            _ => xml.push(character),
        }
    }
    xml.extend(["</", prefix, "t></", prefix, "is></", prefix, "c>"]);
}

/// Whether `text` starts like `_x000D_`, which is how a workbook spells what XML cannot hold.
fn is_escape(text: &[u8]) -> bool {
    matches!(text.get(..7), Some([b'_', b'x', digits @ .., b'_']) if digits.iter().all(u8::is_ascii_hexdigit))
}
