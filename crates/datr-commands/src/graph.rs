//! A picture of a theory's hierarchy, or a page on which to explore it.

use std::path::Path;

use datr_eval::Theory;
use datr_render::{Hierarchy, MOST_CLASSES};

use crate::files::{named_format, refuse_format, title};
use crate::{Error, Finder, Message, WithMessages};

/// What is drawn, and how.
#[derive(Clone, Debug)]
pub struct Options {
    /// The language of the result.
    pub format: Format,
    /// The only class or lexeme to draw, with its ancestors and heirs.
    pub node: Option<String>,
    /// Smaller classes than the largest so many are only counted in their ancestors' boxes.
    pub most_classes: usize,
}

/// The language of a picture.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Format {
    /// For Graphviz.
    #[default]
    Dot,
    /// For Markdown.
    Mermaid,
    /// A finished picture.
    Svg,
    /// A page with the picture, the classes and the paradigms.
    Html,
}

/// Draws `theory`.
pub fn run(theory: &Theory, options: &Options) -> Result<WithMessages<String>, Error> {
    let hierarchy = Hierarchy::of(theory);
    let picture = match &options.node {
        Some(word) => {
            hierarchy.picture_around(Finder::new(theory).only_node(word)?, options.most_classes)
        }
        None => hierarchy.picture(options.most_classes),
    };
    let value = match options.format {
        Format::Dot => picture.to_dot(),
        Format::Mermaid => picture.to_mermaid(),
        Format::Svg => picture.to_svg(),
        Format::Html => hierarchy.report(title(theory), &picture),
    };
    let left_out = Some(picture.classes_left_out()).filter(|&classes| classes > 0);
    Ok(WithMessages { value, messages: Vec::from_iter(left_out.map(Message::ClassesLeftOut)) })
}

/// What the page shows, for a front end that has its viewer already: the data and the picture.
pub fn for_viewer(theory: &Theory, most_classes: usize) -> (String, String) {
    let hierarchy = Hierarchy::of(theory);
    let picture = hierarchy.picture(most_classes);
    (hierarchy.viewer_data(&picture), picture.to_svg())
}

impl Default for Options {
    fn default() -> Self {
        Self { format: Format::default(), node: None, most_classes: MOST_CLASSES }
    }
}

impl Format {
    /// The format for the file `output`, given the one that the user `asked` for.
    pub fn for_output(output: Option<&Path>, asked: Option<Self>) -> Result<Self, Error> {
        match (named_format(output), asked) {
            (None, _) => Ok(asked.unwrap_or_default()),
            (Some("dot"), None | Some(Self::Dot)) => Ok(Self::Dot),
            (Some("mmd"), None | Some(Self::Mermaid)) => Ok(Self::Mermaid),
            (Some("svg"), None | Some(Self::Svg)) => Ok(Self::Svg),
            (Some("html"), None | Some(Self::Html)) => Ok(Self::Html),
            (Some(other), _) => Err(refuse_format(other, &["dot", "mmd", "svg", "html"])),
        }
    }
}
