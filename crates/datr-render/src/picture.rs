//! What a drawing shows, whichever format it is written in.

use petgraph::graph::DiGraph;
use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

use crate::layout::{is_linked, ranks};

/// Boxes for classes, with an arrow from each to what it inherits from.
#[derive(Clone, Debug, Default)]
pub struct Picture {
    pub(crate) graph: DiGraph<Tile, Arrow>,
    pub(crate) classes_left_out: usize,
}

/// A box.
#[derive(Clone, Debug)]
pub(crate) struct Tile {
    pub(crate) name: String,
    /// Lines in small type: how many lexemes there are, and a few of them.
    pub(crate) details: Vec<String>,
    pub(crate) kind: TileKind,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum TileKind {
    /// A class that only other classes inherit from.
    Abstract,
    /// A class that has lexemes.
    Populated,
    /// A node that others only ask for parts of their values.
    Helper,
    /// The node that was asked for.
    Focus,
    /// The lexemes that have no class.
    Remainder,
}

/// From an heir to its parent.
#[derive(Clone, Debug)]
pub(crate) struct Arrow {
    /// A line for each path inherited. It is empty for `<>`.
    pub(crate) label: Vec<String>,
}

impl Picture {
    /// How many classes are counted in an ancestor's box instead of having their own.
    pub fn classes_left_out(&self) -> usize {
        self.classes_left_out
    }

    /// Whether parents stand above their heirs, as they do unless that would be too wide to read.
    /// Otherwise they stand to the left.
    pub(crate) fn runs_downward(&self) -> bool {
        const FIT_SIDE_BY_SIDE: usize = 7;
        let ranks = ranks(&self.graph);
        let mut breadths = vec![0; ranks.iter().max().map_or(0, |deepest| deepest + 1)];
        for tile in self.graph.node_indices().filter(|&tile| is_linked(&self.graph, tile)) {
            breadths[ranks[tile.index()]] += 1;
        }
        breadths.iter().all(|&breadth| breadth <= FIT_SIDE_BY_SIDE.max(breadths.len() * 3 / 2))
    }
}

impl Tile {
    /// The name, short enough for a box.
    pub(crate) fn heading(&self) -> String {
        shorten(&self.name)
    }
}

impl TileKind {
    pub(crate) fn fill(self) -> &'static str {
        match self {
            Self::Abstract | Self::Remainder => "#f6f5f1",
            Self::Helper => "#ffffff",
            Self::Populated => "#e4eefa",
            Self::Focus => "#fdf0c8",
        }
    }
}

pub(crate) const LINE_COLOUR: &str = "#66707d";
pub(crate) const PATH_COLOUR: &str = "#a8480f";

/// One line of printable text, cut to a width that keeps boxes in proportion.
pub(crate) fn shorten(text: &str) -> String {
    const MOST_COLUMNS: usize = 40;
    let is_printable = |c: char| !c.is_control() && !matches!(c, '\u{fffe}' | '\u{ffff}');
    let letters = text.chars().map(|c| if is_printable(c) { c } else { '\u{fffd}' });
    if text.width() <= MOST_COLUMNS {
        return letters.collect();
    }
    let mut columns = 0;
    let fits = |c: &char| {
        columns += c.width().unwrap_or(1);
        columns < MOST_COLUMNS
    };
    letters.take_while(fits).chain(['…']).collect()
}
