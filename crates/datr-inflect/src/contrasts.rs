//! Cells that differ only in the letter case or the order of their tags.

use datr_table::{Table, cased_tags};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::numbers::hash_text;
use crate::tags::{Key, Tags};

/// Where case and order tell the cells of some table apart. Everywhere else they are ignored.
#[derive(Debug, Default)]
pub(crate) struct Contrasts {
    /// In lower case, the tags whose case counts, as Mayan `A1` is not `a1`.
    cased: FxHashSet<String>,
    /// For cells with the same tags, such as `V;1SG;2SG` and `V;2SG;1SG`, those that change places.
    ordered: FxHashMap<Key, FxHashSet<u64>>,
}

impl Contrasts {
    pub(crate) fn new(tables: &[&Table]) -> Self {
        let mut contrasts = Self::default();
        let cells = || tables.iter().flat_map(|table| &table.cells);
        // A table has its tags in lower case unless their case counts.
        contrasts.cased = cased_tags(cells().flat_map(|cell| &cell.tags).map(|tag| tag.as_str()));
        for table in tables {
            let mut first_orders = FxHashMap::<Key, Vec<u64>>::default();
            for cell in &table.cells {
                let order = contrasts.hashes(&cell.tags);
                let key = sum(&order);
                let first = first_orders.entry(key).or_insert_with(|| order.clone());
                for (&tag, _) in order.iter().zip(&*first).filter(|(a, b)| a != b) {
                    contrasts.ordered.entry(key).or_default().insert(tag);
                }
            }
        }
        contrasts
    }

    /// The cell that `names` stand for. A tag that changes places is another tag in each place, so
    /// that a first `1SG` is alike in all such cells, and unlike a second.
    pub(crate) fn tags(&self, names: &[impl AsRef<str>]) -> Tags {
        let names: Vec<String> = names.iter().map(|name| self.spelling(name.as_ref())).collect();
        let hashes: Vec<u64> = names.iter().map(|name| hash_text(name)).collect();
        let (moving, mut places) = (self.ordered.get(&sum(&hashes)), 0..);
        let mut place = |hash| moving.filter(|it| it.contains(hash)).and_then(|_| places.next());
        Tags::new(names.iter().zip(&hashes).map(|(name, hash)| (name.as_str(), place(hash))))
    }

    /// `names` as UniMorph writes them, in capitals wherever those are read back as the same tag.
    pub(crate) fn cell_name(&self, names: &[impl AsRef<str>]) -> String {
        let written = names.iter().map(|name| {
            let (name, capitals) = (name.as_ref(), name.as_ref().to_uppercase());
            if self.spelling(&capitals) == self.spelling(name) { capitals } else { name.to_owned() }
        });
        written.collect::<Vec<_>>().join(";")
    }

    /// `tag` in lower case, unless its case counts.
    pub(crate) fn spelling(&self, tag: &str) -> String {
        let lower = tag.to_lowercase();
        if self.cased.contains(&lower) { tag.to_owned() } else { lower }
    }

    fn hashes(&self, names: &[impl AsRef<str>]) -> Vec<u64> {
        names.iter().map(|name| hash_text(&self.spelling(name.as_ref()))).collect()
    }
}

fn sum(hashes: &[u64]) -> Key {
    hashes.iter().copied().fold(0, u64::wrapping_add)
}
