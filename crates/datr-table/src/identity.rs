//! Which ways of writing a cell are one cell.
//!
//! `N;PL` and `pl;n` are, but `1SG;2SG` and `2SG;1SG` may be "I love you" and "you love me". The
//! forms decide: order and letter case count where lexemes regularly have different forms for them.

use std::collections::BTreeMap;

use compact_str::CompactString;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::tags::{self, Tags};
use crate::{Cell, CellId, Dimension, Lexeme, Role, schema};

/// The cells, sorted, and which of them each spelling is. The entries of `lexemes` refer to
/// `spellings`, and each of `lists` names every cell once, as a header does. What tells the
/// cells of `examples` apart counts too, as a table without forms cannot show it.
pub(crate) fn identify(
    spellings: &[Cell],
    lexemes: &[Lexeme],
    lists: &[FxHashSet<CellId>],
    examples: &[Cell],
) -> (Vec<Cell>, Vec<CellId>) {
    let tags_of = |id: CellId| &spellings[id.index()].tags;
    let mut by_bag: BTreeMap<Tags, Vec<CellId>> = BTreeMap::new();
    for (id, spelling) in (0..).map(CellId::new).zip(spellings) {
        by_bag.entry(tags::bag(&spelling.tags)).or_default().push(id);
    }
    let mut groups: Vec<Vec<CellId>> = by_bag.into_values().collect();
    groups.iter_mut().for_each(|group| group.sort_by_cached_key(|&id| rank(tags_of(id))));
    let evidence = Evidence::gather(spellings, &groups, lexemes);
    let precedent = Precedent::of(examples);
    let differ = |a: CellId, b: CellId| {
        lists.iter().any(|list| list.contains(&a) && list.contains(&b))
            || evidence.parts(a, b)
            || precedent.parts(tags_of(a), tags_of(b))
    };

    let (mut cells, mut cell_of) = (Vec::<Cell>::new(), vec![CellId::default(); spellings.len()]);
    let mut cased = precedent.cased.clone();
    for group in groups {
        let first = cells.len();
        for same in cluster(&group, differ) {
            same.iter().for_each(|&id| cell_of[id.index()] = CellId::new(cells.len()));
            let holds_forms = same.iter().any(|&id| spellings[id.index()].role == Role::Form);
            let role = if holds_forms { Role::Form } else { Role::Attribute };
            let tags = tags_of(same[0]).clone();
            cased.extend(cells[first..].iter().flat_map(|it| told_by_case(&it.tags, &tags)));
            cells.push(Cell { tags, role });
        }
    }
    cells.iter_mut().for_each(|cell| cell.tags = lower_except(&cased, &cell.tags));
    (cells, cell_of)
}

fn lower_except(cased: &FxHashSet<CompactString>, tags: &Tags) -> Tags {
    let lower = |tag: &CompactString| Some(tag.to_lowercase()).filter(|it| !cased.contains(it));
    tags.iter().map(|tag| lower(tag).unwrap_or_else(|| tag.clone())).collect()
}

/// Whether two spellings of the same tags could well be two cells: they order the tags of one
/// dimension differently, or differ in the case of a tag that is not the schema's.
pub(crate) fn may_contrast(first: &[CompactString], second: &[CompactString]) -> bool {
    by_dimension(first) != by_dimension(second)
}

fn by_dimension(tags: &[CompactString]) -> Vec<(Option<Dimension>, CompactString)> {
    let classify = |(written, folded): (&CompactString, _)| match schema::dimension(written) {
        Some(dimension) => (Some(dimension), folded),
        None => (None, written.clone()),
    };
    let mut classified: Vec<_> = tags.iter().zip(tags::folded(tags)).map(classify).collect();
    classified.sort_by_key(|&(dimension, _)| dimension);
    classified
}

/// The spelling to keep starts with the part of speech, whichever input came first.
fn rank(tags: &Tags) -> (bool, Tags, Tags) {
    let folded = tags::folded(tags);
    (schema::part_of_speech(&folded[..tags.len().min(1)]).is_none(), folded, tags.clone())
}

fn cluster(group: &[CellId], differ: impl Fn(CellId, CellId) -> bool) -> Vec<Vec<CellId>> {
    let mut clusters: Vec<Vec<CellId>> = Vec::new();
    for &id in group {
        match clusters.iter_mut().find(|same| !differ(same[0], id)) {
            Some(same) => same.push(id),
            None => clusters.push(vec![id]),
        }
    }
    clusters
}

/// The tags, in lower case, that alone tell two cells apart by their case.
fn told_by_case(first: &Tags, second: &Tags) -> Tags {
    if tags::folded(first) != tags::folded(second) {
        return Tags::new();
    }
    let differing = first.iter().zip(second).filter(|(a, b)| a != b).map(|(a, _)| a.to_lowercase());
    let (own, known): (Tags, Tags) = differing.partition(|tag| schema::dimension(tag).is_none());
    if own.is_empty() { known } else { own }
}

/// How another table tells its cells apart.
struct Precedent<'a> {
    cells: FxHashSet<&'a Tags>,
    /// In lower case, the tags whose case counts.
    cased: FxHashSet<CompactString>,
    is_contrastive: bool,
}

impl<'a> Precedent<'a> {
    fn of(cells: &'a [Cell]) -> Self {
        let bags: FxHashSet<Tags> = cells.iter().map(|cell| tags::bag(&cell.tags)).collect();
        let tags = cells.iter().flat_map(|cell| &cell.tags);
        let cased = tags.filter_map(|tag| Some(tag.to_lowercase()).filter(|lower| lower != tag));
        Self {
            cells: cells.iter().map(|cell| &cell.tags).collect(),
            cased: cased.collect(),
            is_contrastive: bags.len() < cells.len(),
        }
    }

    fn parts(&self, first: &Tags, second: &Tags) -> bool {
        let [a, b] = [first, second].map(|tags| self.cells.get(&lower_except(&self.cased, tags)));
        self.is_contrastive && a.zip(b).map_or_else(|| may_contrast(first, second), |(a, b)| a != b)
    }
}

/// Of the lexemes that have forms under both of two spellings, how many have other forms.
#[derive(Clone, Copy, Default)]
struct Tally {
    different: usize,
    same: usize,
}

impl Tally {
    fn is_regular(self) -> bool {
        self.different > self.same.max(1)
    }
}

struct Evidence<'a> {
    spellings: &'a [Cell],
    by_pair: FxHashMap<[CellId; 2], Tally>,
    /// Whether the table as a whole uses order or case, which a sparse one shows only in places.
    is_contrastive: bool,
}

impl<'a> Evidence<'a> {
    fn gather(spellings: &'a [Cell], groups: &[Vec<CellId>], lexemes: &[Lexeme]) -> Self {
        let mut group_of = vec![None; spellings.len()];
        for group in groups.iter().filter(|group| group.len() > 1) {
            group.iter().for_each(|&id| group_of[id.index()] = Some(group[0]));
        }
        let mut by_pair: FxHashMap<[CellId; 2], Tally> = FxHashMap::default();
        for lexeme in lexemes {
            let forms = lexeme.entries.iter().filter_map(|entry| {
                Some((group_of[entry.cell.index()]?, entry.cell, entry.value.form()?))
            });
            let mut forms: Vec<_> = forms.collect();
            forms.sort_unstable();
            forms.dedup();
            for group in forms.chunk_by(|a, b| a.0 == b.0) {
                let cells: Vec<_> = group.chunk_by(|a, b| a.1 == b.1).collect();
                for (i, a) in cells.iter().enumerate() {
                    for b in &cells[i + 1..] {
                        let tally = by_pair.entry([a[0].1, b[0].1]).or_default();
                        let is_same = a.iter().map(|it| it.2).eq(b.iter().map(|it| it.2));
                        *(if is_same { &mut tally.same } else { &mut tally.different }) += 1;
                    }
                }
            }
        }
        let mut evidence = Self { spellings, by_pair, is_contrastive: false };
        let mut all = Tally::default();
        for (_, tally) in evidence.by_pair.iter().filter(|(pair, _)| evidence.may_contrast(**pair))
        {
            all = Tally { different: all.different + tally.different, same: all.same + tally.same };
        }
        evidence.is_contrastive =
            all.is_regular() || lexemes.len() == 1 && all.different > all.same;
        evidence
    }

    fn parts(&self, a: CellId, b: CellId) -> bool {
        let pair = [a.min(b), a.max(b)];
        let tally = self.by_pair.get(&pair).copied().unwrap_or_default();
        tally.is_regular() || self.is_contrastive && self.may_contrast(pair)
    }

    fn may_contrast(&self, pair: [CellId; 2]) -> bool {
        let [first, second] = pair.map(|id| &self.spellings[id.index()].tags);
        may_contrast(first, second)
    }
}
