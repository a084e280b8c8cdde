//! The paths that segmentation makes up: `<prefix …>`, `<stem …>`, `<ending …>` and `<root …>`.

use compact_str::{CompactString, format_compact};
use rustc_hash::{FxHashMap, FxHashSet};

use super::fit::Cuts;
use super::grades::{Stems, Zone};
use super::shapes::Shape;
use super::{Inventory, Slot};
use crate::analysis::{Family, Path, PathId, Reach, Symbol};
use crate::units::Unit;

/// Which tiers there are, and where each one's paths stand: first the forms, then the tiers in
/// turn, the attributes and the lemma.
pub(super) struct Tiers {
    families: Vec<Family>,
    cells: u32,
    /// Whether each tier also has a path for its bare name.
    pub(super) has_defaults: bool,
}

impl Tiers {
    /// A tier costs a few sentences, so the odd prefix or second stem is stated with its form.
    pub(super) fn new(
        inventory: &Inventory,
        shapes: &[Shape],
        cuts: &[Cuts],
        stems: &[Stems],
    ) -> Self {
        let alternating = shapes.iter().zip(stems).filter(|(_, stems)| stems.len() > 1);
        let alternating: usize = alternating.map(|(shape, _)| shape.members.len()).sum();
        let families = [
            (Family::Prefixes, has_prefixes(shapes, cuts, inventory.cells.len())),
            (Family::Stems, alternating >= 2),
            (Family::Endings, true),
        ];
        let families = families.into_iter().filter(|tier| tier.1).map(|tier| tier.0).collect();
        // With the parts joined at `<>`, a tier that had no default would lead back there for ever.
        let has_defaults = inventory.heading == 0
            && inventory.reach != Reach::Closed
            && inventory.cells.iter().all(|cell| !cell.is_empty());
        Self { families, cells: inventory.cells.len() as u32, has_defaults }
    }

    pub(super) fn families(&self) -> &[Family] {
        &self.families
    }

    /// The path of a cell in a tier, if there is such a tier.
    pub(super) fn path(&self, family: Family, slot: Slot) -> Option<PathId> {
        let tier = self.families.iter().position(|&other| other == family)?;
        Some(self.tier_start(tier) + slot)
    }

    pub(super) fn default_path(&self, family: Family) -> Option<PathId> {
        self.path(family, self.cells).filter(|_| self.has_defaults)
    }

    pub(super) fn attribute_path(&self, attribute: usize) -> PathId {
        self.tier_start(self.families.len()) + attribute as PathId
    }

    fn tier_start(&self, tier: usize) -> PathId {
        self.cells + tier as u32 * (self.cells + u32::from(self.has_defaults))
    }

    /// All paths, if the forms have the paths `cells`.
    pub(super) fn paths(&self, inventory: &Inventory, cells: &[Vec<CompactString>]) -> Vec<Path> {
        let mut paths = Vec::new();
        for (slot, cell) in (0..).zip(cells) {
            let part = |family| self.path(family, slot).map(Symbol::Path);
            let stem = part(Family::Stems).or(Some(Symbol::Root(0)));
            let parts = [part(Family::Prefixes), stem, part(Family::Endings)];
            let parts = parts.into_iter().flatten().collect();
            paths.push(Path {
                atoms: cell.clone(),
                is_given: true,
                family: Some(Family::Forms),
                parts,
            });
        }
        let tails = tails(cells, inventory.heading);
        for &family in &self.families {
            let name = match family {
                Family::Prefixes => free_name(inventory, "prefix"),
                Family::Stems => free_name(inventory, "stem"),
                Family::Endings | Family::Forms => free_name(inventory, "ending"),
            };
            for tail in &tails {
                let atoms = std::iter::once(&name).chain(*tail).cloned().collect();
                paths.push(Path { atoms, family: Some(family), ..Path::default() });
            }
            paths.extend(self.has_defaults.then(|| Path { atoms: vec![name], ..Path::default() }));
        }
        let attributes = inventory.attributes.iter().cloned();
        paths.extend(attributes.map(|atoms| Path { atoms, is_given: true, ..Path::default() }));
        let lemma = inventory.lemma.iter().map(|lemma| vec![lemma.clone()]);
        paths.extend(lemma.map(|atoms| Path { atoms, ..Path::default() }));
        paths
    }
}

/// Whether prefixes are part of the language, and not just of a few odd words.
fn has_prefixes(shapes: &[Shape], cuts: &[Cuts], cells: usize) -> bool {
    let mut users = FxHashMap::<(Slot, &[Unit]), usize>::default();
    for (shape, cuts) in shapes.iter().zip(cuts) {
        for (form, cut) in shape.forms.iter().zip(cuts) {
            let Some(cut) = cut.as_ref().filter(|cut| cut.start > 0) else { continue };
            for &slot in &form.slots {
                *users.entry((slot, &form.units[..cut.start])).or_default() += 1;
            }
        }
    }
    let least = (shapes.len() / 16).max(2);
    let recur = users.values().filter(|&&shapes| shapes >= least).sum::<usize>() >= 6;
    let fill_a_large_paradigm = cells > 20 && 4 * users.len() > 3 * cells;
    recur || fill_a_large_paradigm
}

/// Each cell's path without the heading, unless that would make two alike.
fn tails(cells: &[Vec<CompactString>], heading: usize) -> Vec<&[CompactString]> {
    let heading = cells.first().and_then(|first| first.get(..heading)).unwrap_or(&[]);
    let tails: Vec<&[CompactString]> =
        cells.iter().map(|cell| cell.strip_prefix(heading).unwrap_or(cell)).collect();
    let distinct = tails.iter().collect::<FxHashSet<_>>().len() == tails.len();
    if distinct { tails } else { cells.iter().map(Vec::as_slice).collect() }
}

/// The path of each grade, named for the cells that use it: `<root>`, `<root alt_pl>`.
pub(super) fn root_paths(inventory: &Inventory, zones: &[Zone]) -> Vec<Vec<CompactString>> {
    let root = free_name(inventory, "root");
    let tails = tails(&inventory.cells, inventory.heading);
    let mut paths = vec![vec![root.clone()]];
    for zone in &zones[1..] {
        let cells: Vec<&[CompactString]> = zone.slots.iter().map(|&s| tails[s as usize]).collect();
        let first = cells.first().copied().unwrap_or_default();
        let shared = first.iter().filter(|tag| cells.iter().all(|cell| cell.contains(tag)));
        let name = |tags: &[&CompactString]| {
            let name = tags.iter().fold(CompactString::from("alt"), |name, tag| name + "_" + tag);
            vec![root.clone(), free_name(inventory, &name)]
        };
        let shared: Vec<&CompactString> = shared.collect();
        let mut names = std::iter::once(name(&shared))
            .chain(cells.iter().map(|cell| name(&cell.iter().collect::<Vec<_>>())))
            .chain((2..).map(|number| name(&[&format_compact!("{number}")])));
        let unused = names.find(|name| !paths.contains(name));
        paths.extend(unused);
    }
    paths
}

/// `name`, with as many underscores after it as it takes to differ from the input's atoms.
fn free_name(inventory: &Inventory, name: &str) -> CompactString {
    let mut name = CompactString::from(name);
    while inventory.taken.binary_search(&name).is_ok() {
        name.push('_');
    }
    name
}
