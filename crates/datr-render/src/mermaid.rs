//! A picture as a Mermaid flowchart, which GitHub and GitLab draw inside Markdown.

use std::fmt;

use petgraph::visit::EdgeRef;

use crate::Picture;
use crate::picture::TileKind;

impl Picture {
    /// The picture for Mermaid.
    pub fn to_mermaid(&self) -> String {
        fmt::from_fn(|f| write_mermaid(self, f)).to_string()
    }
}

fn write_mermaid(picture: &Picture, f: &mut fmt::Formatter<'_>) -> fmt::Result {
    let graph = &picture.graph;
    writeln!(f, "flowchart {}", if picture.runs_downward() { "BT" } else { "RL" })?;
    for (index, tile) in graph.node_weights().enumerate() {
        write!(f, "    n{index}(\"<b>{}</b>", escape(&tile.heading()))?;
        for line in &tile.details {
            write!(f, "<br>{}", escape(line))?;
        }
        writeln!(f, "\")")?;
        if tile.kind == TileKind::Focus {
            writeln!(f, "    style n{index} stroke-width:3px")?;
        }
    }
    for edge in graph.edge_references() {
        let (heir, parent) = (edge.source().index(), edge.target().index());
        let lines: Vec<String> = edge.weight().label.iter().map(|line| escape(line)).collect();
        if lines.is_empty() {
            writeln!(f, "    n{heir} --> n{parent}")?;
        } else {
            writeln!(f, "    n{heir} -.->|\"{}\"| n{parent}", lines.join("<br>"))?;
        }
    }
    Ok(())
}

/// A label is read as HTML, Markdown and mathematics, so nearly all punctuation becomes a code.
fn escape(text: &str) -> String {
    let is_inside_word = |i: usize| {
        text[..i].ends_with(char::is_alphanumeric)
            && text[i + 1..].starts_with(char::is_alphanumeric)
    };
    let escape_one = |(i, c): (usize, char)| match c {
        '<' => "#lt;".to_owned(),
        '>' => "#gt;".to_owned(),
        '_' if is_inside_word(i) => c.to_string(),
        _ if c.is_ascii_punctuation() && c != ',' => format!("#{};", u32::from(c)),
        _ => c.to_string(),
    };
    text.char_indices().map(escape_one).collect()
}
