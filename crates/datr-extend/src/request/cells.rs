//! The paths at which lexemes are compared.

use std::cell::LazyCell;

use compact_str::CompactString;
use datr_eval::{AtomPath, LEMMA, Theory};
use datr_syntax::Descriptor;
use datr_table::{CellId, Role, Table};
use indexmap::IndexSet;
use rustc_hash::{FxBuildHasher, FxHashSet};

use super::cell::Cell;
use crate::Error;
use crate::notation::{self, Tags};
use datr_lexicon::{CellPath, Lexicon};

/// The paths that the theory shows, and those that the new facts speak of.
#[derive(Default)]
pub(crate) struct Cells {
    pub(crate) paths: IndexSet<Tags, FxBuildHasher>,
    /// How many of the first the theory names with `#show` or `#showif`.
    pub(crate) declared: usize,
    /// Those that the new facts speak of.
    pub(crate) mentioned: FxHashSet<Cell>,
    /// Those that the new table has as attributes.
    pub(crate) attributes: Vec<Cell>,
    /// Those that `#showif` asks.
    pub(crate) conditions: Vec<Cell>,
    /// Those to add to `#show`.
    pub(crate) fresh: Vec<Cell>,
}

impl Cells {
    pub(super) fn of(lexicon: &Lexicon) -> Self {
        let theory = lexicon.theory();
        let mut paths: IndexSet<Tags, _> =
            theory.declared_paths().iter().map(|path| spell(theory, path)).collect();
        let declared = paths.len();
        if declared == 0 {
            let mut classes = FxHashSet::default();
            let examples =
                lexicon.roles().lexemes.iter().filter(|&&it| classes.insert(theory.class_of(it)));
            let left_sides = examples.flat_map(|&example| theory.left_sides(example));
            paths.extend(left_sides.filter(|it| !it.is_empty()).map(|it| spell(theory, &it)));
        }
        paths.extend(lexicon.theory().has_lemmas().then(|| vec![LEMMA.into()]));
        Self { paths, declared, ..Self::default() }
    }

    pub(super) fn mention(&mut self, path: Tags) -> Cell {
        let cell = Cell::new(self.paths.insert_full(path).0);
        self.mentioned.insert(cell);
        cell
    }

    /// The cell for each of the table's, which are at `paths`.
    pub(super) fn mention_columns(
        &mut self,
        theory: &Theory,
        table: &Table,
        paths: &[CellPath],
    ) -> Result<Vec<Cell>, Error> {
        let internal = LazyCell::new(|| internal_paths(theory));
        let mut columns = vec![Cell::new(0); table.cells.len()];
        for column in table.display_order.iter().map(|&column| column.index()) {
            let (cell, CellPath { tags, is_shown, .. }) = (&table.cells[column], &paths[column]);
            let is_filled =
                || table.lexemes.iter().any(|it| it.forms(CellId::new(column)).next().is_some());
            if !is_shown && internal.iter().any(|it| tags.starts_with(it)) && is_filled() {
                let path = notation::path(tags).to_string();
                return Err(Error::InternalPath { column: cell.tags.join(" "), path });
            }
            columns[column] = self.mention(tags.clone());
            self.attributes.extend((cell.role == Role::Attribute).then_some(columns[column]));
        }
        Ok(columns)
    }

    /// The declared paths for which an equation at `cell` would be a default.
    pub(crate) fn declared_below(&self, cell: Cell) -> impl Iterator<Item = &Tags> {
        let above = &self.paths[cell];
        let declared = self.paths.iter().take(self.declared);
        declared.filter(move |path| path.len() > above.len() && path.starts_with(above))
    }

    pub(crate) fn find(&self, theory: &Theory, path: &AtomPath) -> Option<Cell> {
        self.paths.get_index_of(&spell(theory, path)).map(Cell::new)
    }

    pub(crate) fn lemma(&self) -> Option<Cell> {
        self.paths.get_index_of(&[CompactString::from(LEMMA)][..]).map(Cell::new)
    }
}

/// The paths that any right side asks for, also from within another path.
pub(crate) fn consulted_paths(theory: &Theory) -> FxHashSet<Tags> {
    let definitions = theory.nodes().iter().flat_map(|&node| theory.definitions(node));
    let mut pending: Vec<Descriptor> = definitions.flat_map(|it| it.to_equation().right).collect();
    let mut paths = FxHashSet::default();
    while let Some(descriptor) = pending.pop() {
        if let Descriptor::Reference(reference) = descriptor
            && let Some(path) = reference.path
        {
            paths.extend(notation::tags(&path));
            pending.extend(path.descriptors);
        }
    }
    paths
}

/// The likes of `<root>` and `<ending>`: paths whose values go into forms, and that are not shown.
fn internal_paths(theory: &Theory) -> FxHashSet<Tags> {
    let shown = theory.declared_paths().iter().filter_map(|path| path.first());
    let shown: FxHashSet<&str> = shown.map(|&atom| theory.atom_text(atom)).chain([LEMMA]).collect();
    let definitions = theory.nodes().iter().flat_map(|&node| theory.definitions(node));
    let asked = definitions.flat_map(|it| it.to_equation().right).filter_map(|it| match it {
        Descriptor::Reference(reference) => {
            let atoms = reference.path.as_ref()?.descriptors.iter().map_while(Descriptor::as_atom);
            Some(atoms.map(CompactString::from).collect::<Tags>())
        }
        Descriptor::Atom(_) | Descriptor::Variable(_) => None,
    });
    asked.filter(|path| path.first().is_some_and(|it| !shown.contains(it.as_str()))).collect()
}

fn spell(theory: &Theory, path: &AtomPath) -> Tags {
    path.iter().map(|&atom| theory.atom_text(atom).into()).collect()
}
