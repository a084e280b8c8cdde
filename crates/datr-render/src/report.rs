//! One self-contained page on which to explore a theory.

mod data;
mod exceptions;
mod grids;
mod origin;
mod paradigm;

use crate::markup::html;
use crate::picture::shorten;
use crate::{Hierarchy, Picture};

const PAGE: &str = include_str!("report/page.html");

// Both are built from `crates/datr-web/viewer`, and kept here so that cargo needs no Node.js.
const STYLE: &str = include_str!("report/built/viewer.css");
const SCRIPT: &str = include_str!("report/built/viewer.js");

impl Hierarchy<'_> {
    /// An HTML page with `picture`, every class and lexeme, and a search. It loads nothing else.
    pub fn report(&self, title: &str, picture: &Picture) -> String {
        // Without a `<`, nothing in the data can end its script element or open a comment.
        let data = self.viewer_data(picture).replace('<', "\\u003c");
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

    /// Every class, lexeme, form and origin, as the JSON that the page's viewer reads.
    pub fn viewer_data(&self, picture: &Picture) -> String {
        data::to_json(self, picture)
    }
}
