//! Keeping users' text as text in LaTeX, HTML and Markdown.
//!
//! Each language has a `text` function, whose result shows as its argument whatever that holds.
//! LaTeX and HTML also have a function that makes a whole file of a body.
//!
//! ```
//! use datr_render::markup::{html, latex, markdown};
//!
//! assert_eq!(latex::text("50% & up"), r"50\% \& up");
//! assert_eq!(html::text("<sg>"), "&lt;sg&gt;");
//! assert_eq!(markdown::text("*a|b"), r"\*a\|b");
//! ```

pub mod html;
pub mod latex;
pub mod markdown;

/// The characters of `text`, with a space for each line break or other control character.
fn on_one_line(text: &str) -> impl Iterator<Item = char> {
    let breaks = |c: char| c.is_control() || matches!(c, '\u{2028}' | '\u{2029}');
    text.chars().map(move |c| if breaks(c) { ' ' } else { c })
}

/// Whether the first letter of `text` is of a script such as Arabic or Hebrew.
pub(crate) fn is_right_to_left(text: &str) -> bool {
    !text.is_ascii() && unicode_bidi::get_base_direction(text) == unicode_bidi::Direction::Rtl
}
