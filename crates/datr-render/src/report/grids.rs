//! Where each cell of a paradigm goes on the page.

use compact_str::CompactString;
use datr_eval::{AtomPath, Theory};
use datr_table::Paradigm;
use serde::Serialize;

use crate::document::{Section, sections};

/// A small table of cells.
#[derive(Serialize)]
pub(super) struct Grid {
    title: Option<String>,
    header: Vec<String>,
    /// Each row's label, and the position of each of its cells in the paradigm.
    rows: Vec<(String, Vec<Option<usize>>)>,
}

/// The grids of a paradigm that has `cells`, laid out as for print.
pub(super) fn grids(theory: &Theory, cells: &[AtomPath]) -> Vec<Grid> {
    // Each cell has its position for a form, so that the layout serves every lexeme with these cells.
    let mut paradigm = Paradigm::default();
    for (position, cell) in cells.iter().enumerate() {
        let tags = cell.iter().map(|&tag| CompactString::new(theory.atom_text(tag)));
        paradigm.add(tags.collect(), &[position.to_string()]);
    }
    let positions = |forms: &[String]| forms.iter().map(|form| form.parse().ok()).collect();
    let grid = |Section { title, header, rows }| Grid {
        title,
        header: header.into_iter().map(String::from).collect(),
        rows: rows.into_iter().map(|(label, forms)| (label, positions(forms))).collect(),
    };
    paradigm.grids().iter().flat_map(sections).map(grid).collect()
}
