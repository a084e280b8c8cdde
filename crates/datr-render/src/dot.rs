//! A picture in the DOT language of Graphviz.

use std::fmt;

use petgraph::visit::EdgeRef;

use crate::Picture;
use crate::picture::{LINE_COLOUR, PATH_COLOUR};

impl Picture {
    /// The picture for Graphviz.
    pub fn to_dot(&self) -> String {
        fmt::from_fn(|f| write_dot(self, f)).to_string()
    }
}

fn write_dot(picture: &Picture, f: &mut fmt::Formatter<'_>) -> fmt::Result {
    let graph = &picture.graph;
    writeln!(f, "digraph hierarchy {{")?;
    writeln!(f, "    rankdir={}", if picture.runs_downward() { "BT" } else { "RL" })?;
    writeln!(f, "    node [shape=box style=\"rounded,filled\" fontname=Helvetica fontsize=11]")?;
    writeln!(f, "    edge [color=\"{LINE_COLOUR}\" fontname=Helvetica fontsize=10]")?;
    for tile in graph.node_weights() {
        let lines = [&[tile.heading()], &tile.details[..]].concat();
        let (id, fill) = (quote(&tile.name), tile.kind.fill());
        writeln!(f, "    {id} [label={} fillcolor=\"{fill}\"]", label(&lines))?;
    }
    for edge in graph.edge_references() {
        let (heir, parent) = (&graph[edge.source()].name, &graph[edge.target()].name);
        write!(f, "    {} -> {}", quote(heir), quote(parent))?;
        if let lines @ [_, ..] = &edge.weight().label[..] {
            write!(f, " [label={} style=dashed color=\"{PATH_COLOUR}\"]", label(lines))?;
        }
        writeln!(f)?;
    }
    writeln!(f, "}}")
}

fn escape(text: &str) -> String {
    text.replace('\\', "\\\\").replace('"', "\\\"").replace('\n', "\\n").replace('\0', "\\0")
}

fn quote(name: &str) -> String {
    format!("\"{}\"", escape(name))
}

fn label(lines: &[String]) -> String {
    // Graphviz reads `&lt;` and the like even in a plain label.
    let lines: Vec<String> = lines.iter().map(|line| escape(line).replace('&', "&amp;")).collect();
    format!("\"{}\"", lines.join("\\n"))
}
