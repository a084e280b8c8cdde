//! Choosing what a picture shows: lexemes are folded into their classes, and small classes into
//! their ancestors.

use std::cmp::Reverse;

use datr_eval::NodeId;
use indexmap::IndexSet;
use petgraph::graph::NodeIndex;
use petgraph::visit::{Dfs, EdgeRef, Reversed, Walker};
use rustc_hash::FxHashMap;
use unicode_width::UnicodeWidthStr;

use crate::hierarchy::Link;
use crate::picture::{Arrow, Tile, TileKind, shorten};
use crate::{Hierarchy, Picture};

/// About as many classes as can be taken in on one page.
pub const MOST_CLASSES: usize = 30;

const MOST_EXAMPLES: usize = 3;
const MOST_EXAMPLE_COLUMNS: usize = 26;
const MOST_PATHS: usize = 3;

/// The classes left out below one that is drawn.
#[derive(Clone, Copy, Default)]
struct Folded {
    classes: usize,
    lexemes: usize,
    helpers: usize,
}

impl Hierarchy<'_> {
    /// The whole hierarchy, or else the `most_classes` classes that have the most lexemes.
    pub fn picture(&self, most_classes: usize) -> Picture {
        let everything = vec![true; self.graph.node_count()];
        let drawn = self.largest(&everything, IndexSet::new(), most_classes);
        let (mut picture, rootless) = self.draw(&everything, &drawn);
        let classless: Vec<usize> =
            (0..self.lexemes.len()).filter(|&i| self.lexemes[i].class.is_none()).collect();
        let mut details = self.describe_members(&classless);
        details.extend(rootless.describe("class", "classes"));
        if rootless.helpers > 0 {
            details.push(format!("+ {}", count(rootless.helpers, "helper", "helpers")));
        }
        if !details.is_empty() {
            let name = if drawn.is_empty() { "(no classes)" } else { "(others)" }.into();
            picture.graph.add_node(Tile { name, details, kind: TileKind::Remainder });
        }
        picture
    }

    /// One class or lexeme, with all its ancestors and the `most_classes` largest of its heirs.
    pub fn picture_around(&self, node: NodeId, most_classes: usize) -> Picture {
        let (class, mut links) = (self.class(node), self.links(node));
        links.retain(|&named, _| !self.graph[named].is_helper());
        let mut search = Dfs::empty(&self.graph);
        search.stack.extend(class.iter().chain(links.keys()));
        let ancestors: IndexSet<NodeIndex> = search.iter(&self.graph).collect();
        let mut is_heir = vec![false; self.graph.node_count()];
        let downward = Reversed(&self.graph);
        for heir in class.into_iter().flat_map(|class| Dfs::new(downward, class).iter(downward)) {
            is_heir[heir.index()] = true;
        }
        let drawn = self.largest(&is_heir, ancestors, most_classes);
        let (mut picture, _) = self.draw(&is_heir, &drawn);

        let tile_of = |class| drawn.get_index_of(&class).map(NodeIndex::new);
        if let Some(tile) = class.and_then(tile_of) {
            picture.graph[tile].kind = TileKind::Focus;
        } else {
            let name = self.theory.node_name(node).into();
            let tile =
                picture.graph.add_node(Tile { name, details: Vec::new(), kind: TileKind::Focus });
            let arrows =
                links.iter().filter_map(|(&to, link)| Some((tile, tile_of(to)?, arrow(link))));
            arrows.for_each(|(from, to, arrow)| _ = picture.graph.add_edge(from, to, arrow));
        }
        picture
    }

    /// Adds up to `room` candidates to `drawn`, the largest first. A class comes only with all the
    /// candidates that it inherits from, so that no arrow is missing from a box that is drawn.
    fn largest(
        &self,
        is_candidate: &[bool],
        mut drawn: IndexSet<NodeIndex>,
        room: usize,
    ) -> IndexSet<NodeIndex> {
        let limit = drawn.len().saturating_add(room);
        let mut by_size = self.top_down.clone();
        by_size.retain(|class| is_candidate[class.index()]);
        by_size.sort_by_key(|&class| {
            let class = &self.graph[class];
            (class.is_helper(), Reverse(class.total + class.borrowers.len()))
        });
        for class in by_size {
            let before = drawn.len();
            drawn.insert(class);
            let mut next = before;
            while next < drawn.len() && drawn.len() <= limit {
                let parents = self.graph.neighbors(drawn[next]);
                drawn.extend(parents.filter(|parent| is_candidate[parent.index()]));
                next += 1;
            }
            if drawn.len() > limit {
                drawn.truncate(before);
            }
        }
        // The order written changes less than sizes do, which keeps diffs of the picture small.
        drawn.sort_unstable();
        drawn
    }

    /// Tiles are numbered as in `drawn`. Also gives what has no drawn ancestor to be folded into.
    fn draw(&self, is_candidate: &[bool], drawn: &IndexSet<NodeIndex>) -> (Picture, Folded) {
        let mut picture = Picture::default();
        let mut nearest_drawn = vec![None; self.graph.node_count()];
        let mut folded: FxHashMap<Option<NodeIndex>, Folded> = FxHashMap::default();
        for &index in &self.top_down {
            let class = &self.graph[index];
            let above = class.main_parent.and_then(|parent| nearest_drawn[parent.index()]);
            nearest_drawn[index.index()] = if drawn.contains(&index) { Some(index) } else { above };
            if is_candidate[index.index()] && !drawn.contains(&index) {
                let folded = folded.entry(above).or_default();
                *(if class.is_helper() { &mut folded.helpers } else { &mut folded.classes }) += 1;
                folded.lexemes += class.members.len();
                picture.classes_left_out += 1;
            }
        }
        for &class in drawn {
            picture
                .graph
                .add_node(self.tile(class, folded.remove(&Some(class)).unwrap_or_default()));
        }
        for edge in self.graph.edge_references() {
            let [heir, parent] = [edge.source(), edge.target()].map(|end| drawn.get_index_of(&end));
            if let (Some(heir), Some(parent)) = (heir, parent) {
                let (heir, parent) = (NodeIndex::new(heir), NodeIndex::new(parent));
                picture.graph.add_edge(heir, parent, arrow(edge.weight()));
            }
        }
        (picture, folded.remove(&None).unwrap_or_default())
    }

    fn tile(&self, index: NodeIndex, folded: Folded) -> Tile {
        let class = &self.graph[index];
        if let Some(users) = &class.users {
            let helped = match users[..] {
                [only] if class.borrowers.is_empty() => format!("helps {}", self.name(only)),
                _ => {
                    format!("helps {}", count(users.len() + class.borrowers.len(), "node", "nodes"))
                }
            };
            let details = vec![shorten(&helped)];
            return Tile { name: self.name(index).into(), details, kind: TileKind::Helper };
        }
        let mut details = self.describe_members(&class.members);
        let kind = if details.is_empty() { TileKind::Abstract } else { TileKind::Populated };
        if class.total == 0 && !class.borrowers.is_empty() {
            details.push(format!("used by {}", count(class.borrowers.len(), "lexeme", "lexemes")));
        }
        details.extend(folded.describe("subclass", "subclasses"));
        Tile { name: self.name(index).into(), details, kind }
    }

    /// Their number, and as many examples as fit on a line.
    fn describe_members(&self, members: &[usize]) -> Vec<String> {
        let mut lemmas = members.iter().map(|&member| self.lexemes[member].lemma.as_str());
        let Some(mut examples) = lemmas.next().map(String::from) else { return Vec::new() };
        let mut listed = 1;
        for lemma in lemmas.take(MOST_EXAMPLES - 1) {
            if examples.width() + lemma.width() + 2 <= MOST_EXAMPLE_COLUMNS {
                examples.extend([", ", lemma]);
                listed += 1;
            }
        }
        if listed < members.len() {
            examples.push_str(", …");
        }
        vec![count(members.len(), "lexeme", "lexemes"), shorten(&examples)]
    }
}

impl Folded {
    fn describe(self, one: &str, many: &str) -> Option<String> {
        let classes = count(self.classes, one, many);
        match (self.classes, self.lexemes) {
            (0, _) => None,
            (_, 0) => Some(format!("+ {classes}")),
            (_, lexemes) => Some(format!("+ {classes} ({})", count(lexemes, "lexeme", "lexemes"))),
        }
    }
}

fn arrow(link: &Link<'_>) -> Arrow {
    let paths = link.paths();
    let listed = if paths.len() > MOST_PATHS { MOST_PATHS - 1 } else { paths.len() };
    let mut label: Vec<String> = paths[..listed].iter().map(|path| shorten(path)).collect();
    if listed < paths.len() {
        label.push(format!("and {} more", paths.len() - listed));
    }
    Arrow { label }
}

fn count(number: usize, one: &str, many: &str) -> String {
    format!("{number} {}", if number == 1 { one } else { many })
}
