//! Paradigms as a grammar prints them: syncretic cells shaded alike, and long grids in parts.

use datr_table::{Grid, Paradigm};
use indexmap::IndexMap;

use super::table::PAGE_WIDTH;
use super::{Field, Shade, Table, Text};

/// A grid with more rows is split by its outer labels.
const MOST_ROWS: usize = 8;

/// The labels of a row, and its forms.
type Row<'g> = (Vec<&'g str>, &'g [String]);

/// The tables of one paradigm, each no wider than a page if its words allow.
pub fn paradigm_tables(paradigm: &Paradigm) -> Vec<Table> {
    let grids = paradigm.grids();
    let forms = grids.iter().flat_map(|grid| grid.rows.iter().flat_map(|row| &row[grid.labels..]));
    let shades = Shades::of(forms.map(String::as_str));
    grids.iter().flat_map(|grid| split(grid, &shades)).collect()
}

/// Sets tables that follow one another and have the same row labels next to each other, as far
/// as the page allows. Each needs spanners, of which the first is over its labels.
pub fn side_by_side(tables: impl IntoIterator<Item = Table>) -> Vec<Table> {
    let mut joined: Vec<Table> = Vec::new();
    for table in tables {
        match joined.last_mut().and_then(|last| Some((join(last, &table)?, last))) {
            Some((both, last)) => *last = both,
            None => joined.push(table),
        }
    }
    joined
}

impl Table {
    /// A paradigm as a column of `forms`, each after its cell's name, under `heading`.
    pub fn of_forms(heading: [Text; 2], forms: &[(String, String)]) -> Self {
        let shades = Shades::of(forms.iter().map(|(_, form)| form.as_str()));
        let row = |(cell, form): &(String, String)| vec![label(cell), shades.field(form)];
        let [above, below] = heading;
        Self {
            spanners: vec![(Text::default(), 1), (above, 1)],
            header: vec![Text::default(), below],
            labels: 1,
            rows: forms.iter().map(row).collect(),
        }
    }
}

fn join(left: &Table, right: &Table) -> Option<Table> {
    let labels = left.labels;
    let fits = labels == right.labels
        && !(left.spanners.is_empty() || right.spanners.is_empty())
        && left.rows.len() == right.rows.len()
        && left.rows.iter().zip(&right.rows).all(|(a, b)| a[..labels] == b[..labels]);
    let mut both = fits.then(|| left.clone())?;
    both.spanners.extend(right.spanners.iter().skip(1).cloned());
    both.header.extend(right.header.iter().skip(labels).cloned());
    both.rows.iter_mut().zip(&right.rows).for_each(|(a, b)| a.extend_from_slice(&b[labels..]));
    (both.width() <= PAGE_WIDTH).then_some(both)
}

/// Some rows of a grid, as for one tense and mood of a verb.
pub(crate) struct Section<'g> {
    /// The labels that its rows share, if the grid was split.
    pub(crate) title: Option<String>,
    /// The corner and the heading of each column, or nothing for a plain list.
    pub(crate) header: Vec<&'g str>,
    /// The other labels of each row, and its forms.
    pub(crate) rows: Vec<(String, &'g [String])>,
}

/// `grid` in parts that are short enough to take in.
pub(crate) fn sections(grid: &Grid) -> Vec<Section<'_>> {
    let rows = labelled_rows(grid);
    let corner = grid.header.first().map(|it| if grid.labels > 0 { it.as_str() } else { "" });
    let header = corner.into_iter().chain(grid.header.iter().skip(grid.labels).map(String::as_str));
    let sections = blocks(&rows).into_iter().map(|(depth, rows)| Section {
        title: (depth > 0).then(|| rows[0].0[..depth].join(" ")),
        header: header.clone().collect(),
        rows: rows.into_iter().map(|(labels, forms)| (labels[depth..].join(" "), *forms)).collect(),
    });
    sections.collect()
}

fn split(grid: &Grid, shades: &Shades) -> Vec<Table> {
    let table = |Section { title, header, rows }| {
        let spanners =
            |title: String| vec![(Text::default(), 1), (label(&title).text, rows[0].1.len())];
        let row = |(labels, forms): &(String, &[String])| {
            [label(labels)].into_iter().chain(forms.iter().map(|form| shades.field(form))).collect()
        };
        Table {
            spanners: title.map(spanners).unwrap_or_default(),
            header: header.into_iter().map(|heading| label(heading).text).collect(),
            labels: 1,
            rows: rows.iter().map(row).collect(),
        }
    };
    side_by_side(sections(grid).into_iter().map(table))
}

/// Splits `rows` by one label after another until each block is short, or has only one label left.
/// A block comes with the number of labels that it was split by.
fn blocks<'r, 'g>(rows: &'r [Row<'g>]) -> Vec<(usize, Vec<&'r Row<'g>>)> {
    let (mut done, mut waiting) = (Vec::new(), vec![(0, Vec::from_iter(rows))]);
    while let Some((depth, mut rows)) = waiting.pop() {
        if rows.len() > MOST_ROWS {
            let outer = |row: &'r Row| row.0.split_last()?.1.get(depth);
            let mut parts = IndexMap::<_, Vec<&Row>>::new();
            rows.iter().for_each(|row| parts.entry(outer(row)).or_default().push(row));
            parts.retain(|label, rows| label.is_some() && rows.len() > 1);
            rows.retain(|row| !parts.contains_key(&outer(row)));
            waiting.extend(parts.into_values().rev().map(|rows| (depth + 1, rows)));
        }
        done.extend((!rows.is_empty()).then_some((depth, rows)));
    }
    done
}

/// The rows with all their labels, of which a grid leaves out those that repeat the row above.
fn labelled_rows(grid: &Grid) -> Vec<Row<'_>> {
    let mut rows: Vec<Row> = Vec::new();
    for row in &grid.rows {
        let (own, forms) = row.split_at(grid.labels);
        let repeated = own.iter().position(|label| !label.is_empty()).unwrap_or(0);
        let above = rows.last().into_iter().flat_map(|(labels, _)| labels).take(repeated).copied();
        let own = own.iter().map(String::as_str).filter(|label| !label.is_empty());
        rows.push((above.chain(own).collect(), forms));
    }
    rows
}

fn label(tags: &str) -> Field {
    Field::new(Text::default().tags(tags))
}

/// The forms that fill several cells, with how many they fill.
struct Shades<'p>(IndexMap<&'p str, usize>);

impl<'p> Shades<'p> {
    fn of(forms: impl Iterator<Item = &'p str>) -> Self {
        let mut counts = IndexMap::new();
        forms.for_each(|form| *counts.entry(form).or_default() += 1);
        counts.retain(|form, count| *count > 1 && !["", Grid::DASH].contains(form));
        Self(counts)
    }

    fn field(&self, form: &str) -> Field {
        Field {
            text: Text::default().word(form),
            shade: self.0.get_index_of(form).map(Shade::Group),
        }
    }
}
