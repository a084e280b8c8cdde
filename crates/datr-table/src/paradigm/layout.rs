//! Choosing the columns of a paradigm.
//!
//! The columns are tags that exclude one another, such as `sg` and `pl`. A cell with one of them
//! goes in the row named by its other tags. Number heads the columns where it can, as in grammars.

use compact_str::CompactString;
use indexmap::{IndexMap, IndexSet};
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::grid::Grid;
use crate::Dimension;
use crate::layout::corner_is_read;

const MOST_COLUMNS: usize = 6;

/// How far from either end of a path the tags for the columns are looked for.
const MOST_POSITIONS: usize = 6;

type Tags<'a> = IndexSet<&'a str, FxBuildHasher>;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Cell {
    pub(super) tags: Vec<CompactString>,
    pub(super) forms: String,
}

/// The cells, sorted into rows by one choice of columns.
struct Layout<'a> {
    columns: Tags<'a>,
    rows: IndexMap<Vec<&'a str>, [Option<&'a str>; MOST_COLUMNS], FxBuildHasher>,
    placed: usize,
    others: Vec<&'a Cell>,
}

/// `name` gives the text for some tags.
pub(super) fn arrange(cells: &[Cell], mut name: impl FnMut(&[&str]) -> String) -> Vec<Grid> {
    let (cells, listed) = &part_by_order(cells);
    let all_tags = cells.iter().flat_map(|cell| &cell.tags).map(|tag| tag.as_str());
    let numbers = all_tags.filter(|tag| Dimension::of(tag) == Some(Dimension::Number));
    let layout = Layout::new(cells, numbers.collect()).or_else(|| {
        let long_paths = || cells.iter().map(|cell| &cell.tags).filter(|tags| tags.len() > 1);
        let at = |position: usize| {
            long_paths().filter_map(|tags| Some(tags.get(position)?.as_str())).collect()
        };
        let from_end = |position| {
            long_paths().filter_map(|tags| Some(tags.iter().nth_back(position)?.as_str())).collect()
        };
        let choices = (0..MOST_POSITIONS).flat_map(|position| [at(position), from_end(position)]);
        let layouts = choices.filter_map(|columns| Layout::new(cells, columns));
        layouts.min_by_key(|layout| (layout.others.len() + layout.gaps(), layout.columns.len()))
    });
    let others = [layout.as_ref().map_or(cells, |layout| &layout.others), &listed[..]].concat();
    let list = others.iter().map(|cell| vec![name(&cell.labels()), cell.forms.clone()]).collect();
    let list = (!others.is_empty()).then_some(Grid { header: Vec::new(), labels: 1, rows: list });
    list.into_iter()
        .chain(layout.map(|layout| layout.with_slow_labels_first().into_grid(&mut name)))
        .collect()
}

/// The cells that a grid can hold, and those that only the order of their tags tells apart.
fn part_by_order(cells: &[Cell]) -> (Vec<&Cell>, Vec<&Cell>) {
    fn sorted(cell: &Cell) -> Vec<&str> {
        let mut tags = cell.labels();
        tags.sort_unstable();
        tags
    }
    let mut orders: FxHashMap<_, usize> = FxHashMap::default();
    cells.iter().for_each(|cell| *orders.entry(sorted(cell)).or_default() += 1);
    cells.iter().partition(|cell| orders.len() == cells.len() || orders[&sorted(cell)] == 1)
}

impl Cell {
    fn labels(&self) -> Vec<&str> {
        self.tags.iter().map(|tag| tag.as_str()).collect()
    }
}

impl<'a> Layout<'a> {
    /// `None` if these columns would leave the grid too empty to be worth it.
    fn new(cells: &[&'a Cell], columns: Tags<'a>) -> Option<Self> {
        if !(2..=MOST_COLUMNS).contains(&columns.len()) {
            return None;
        }
        let mut layout = Self { columns, rows: IndexMap::default(), placed: 0, others: Vec::new() };
        for &cell in cells {
            let mut labels = cell.labels();
            let column = |(at, tag)| Some((at, layout.columns.get_index_of(tag)?));
            let found = labels.iter().copied().enumerate().find_map(column);
            let slot = found.map(|(at, column)| {
                labels.remove(at);
                &mut layout.rows.entry(labels).or_default()[column]
            });
            match slot {
                Some(slot @ None) => {
                    *slot = Some(&cell.forms);
                    layout.placed += 1;
                }
                Some(Some(_)) | None => layout.others.push(cell),
            }
        }
        (layout.rows.len() > 1 && 2 * layout.gaps() <= layout.placed).then_some(layout)
    }

    fn gaps(&self) -> usize {
        self.rows.len() * self.columns.len() - self.placed
    }

    /// Puts the label that changes least often from row to row on the left, where it heads a block.
    fn with_slow_labels_first(mut self) -> Self {
        let length = self.rows.keys().map(Vec::len).max().unwrap_or(0);
        if self.rows.keys().all(|labels| labels.len() == length) {
            let neighbours = || self.rows.keys().zip(self.rows.keys().skip(1));
            let mut order: Vec<_> = (0..length).collect();
            order.sort_by_cached_key(|&at| {
                neighbours().filter(|(above, below)| above[at] != below[at]).count()
            });
            let reorder = |(labels, forms): (Vec<_>, _)| {
                (order.iter().map(|&at| labels[at]).collect(), forms)
            };
            self.rows = self.rows.into_iter().map(reorder).collect();
        }
        self
    }

    /// The known tags that all rows start with, such as the part of speech, go in the top left corner.
    fn into_grid(self, name: &mut impl FnMut(&[&str]) -> String) -> Grid {
        let first = self.rows.keys().next().map_or(&[][..], Vec::as_slice);
        let is_shared = |&at: &usize| {
            self.rows.keys().all(|labels| labels.len() > at + 1 && labels[at] == first[at])
                && corner_is_read(first[at])
        };
        let shared = (0..first.len()).take_while(is_shared).count();
        let labels = self.rows.keys().map(|labels| labels.len() - shared).max().unwrap_or(0);
        let mut header = vec![String::new(); labels];
        header.iter_mut().take(1).for_each(|corner| *corner = name(&first[..shared]));
        header.extend(self.columns.iter().map(|&tag| name(&[tag])));
        let mut above: &[&str] = &[];
        let mut row = |(tags, forms): (&'_ Vec<&'a str>, &[Option<&str>; MOST_COLUMNS]),
                       above: &[&str]| {
            let tags = &tags[shared..];
            let repeated = tags
                .iter()
                .zip(above)
                .take_while(|(a, b)| a == b)
                .count()
                .min(tags.len().saturating_sub(1));
            let label = |at| {
                tags.get(at..=at).filter(|_| at >= repeated).map_or_else(String::new, &mut *name)
            };
            let forms = forms[..self.columns.len()].iter().map(|form| form.unwrap_or(Grid::DASH));
            (0..labels).map(label).chain(forms.map(str::to_owned)).collect()
        };
        let rows = self
            .rows
            .iter()
            .map(|entry| row(entry, std::mem::replace(&mut above, &entry.0[shared..])));
        Grid { header, labels, rows: rows.collect() }
    }
}
