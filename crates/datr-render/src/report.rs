//! One self-contained page on which to explore a theory.

mod data;
mod origin;

use crate::Hierarchy;
use crate::markup::html;
use crate::picture::shorten;

const PAGE: &str = include_str!("report/page.html");
const STYLE: &str = include_str!("report/page.css");
const SCRIPT: &str = concat!(
    include_str!("report/model.js"),
    include_str!("report/views.js"),
    include_str!("report/page.js"),
);

impl Hierarchy<'_> {
    /// An HTML page with `picture`, every class and lexeme, and a search. It loads nothing else.
    pub fn report(&self, title: &str, picture: &crate::Picture) -> String {
        // Without a `<`, nothing in the data can end its script element or open a comment.
        let data = data::to_json(self, picture).replace('<', "\\u003c");
        let (title, picture) = (html::text(&shorten(title)), picture.to_svg());
        // Only the template is searched for braces, never what is put into it.
        let fill = |(index, piece)| match piece {
            _ if index % 2 == 0 => piece,
            "title" => &title,
            "style" => STYLE,
            "picture" => &picture,
            "data" => &data,
            _ => SCRIPT,
        };
        PAGE.split(['{', '}']).enumerate().map(fill).collect::<Vec<&str>>().concat()
    }
}
