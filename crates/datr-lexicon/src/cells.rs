//! Which path of a theory is a cell of a table.

use compact_str::CompactString;
use datr_eval::{Atom, AtomPath, Atoms, Evaluator, NoValue, NodeId, Theory};
use datr_table::{part_of_speech, split_tags};
use indexmap::{IndexMap, IndexSet};
use rustc_hash::{FxBuildHasher, FxHashMap};

/// How many paths a hint names at most.
const MOST_HINTS: usize = 4;

/// The Jaro-Winkler similarity from which a tag passes for a slip or a longer name of another.
const LEAST_SIMILARITY: f64 = 0.8;

/// The atoms of a path.
pub type Tags = Vec<CompactString>;

/// Where a theory has, or would have, a cell of a table.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct CellPath {
    /// The path.
    pub tags: Tags,
    /// Whether the theory can be asked for the cell: it shows the path, or has no `#show`.
    pub is_shown: bool,
    /// The same by number, which is faster to ask, if the theory mentions every tag.
    atoms: Option<AtomPath>,
}

/// The paths that a theory shows or, if it has no `#show`, its left sides.
#[derive(Debug)]
pub(crate) struct PathIndex {
    /// By their tags, whatever their order and letter case.
    by_tags: IndexMap<Tags, Vec<Tags>, FxBuildHasher>,
    /// Each tag's first position in any path, and its spelling there.
    positions: FxHashMap<CompactString, (usize, CompactString)>,
}

impl CellPath {
    pub(crate) fn new(theory: &Theory, tags: Tags, is_shown: bool) -> Self {
        Self { atoms: tags.iter().map(|tag| theory.atom(tag)).collect(), tags, is_shown }
    }

    /// The value of `node` in this cell.
    #[inline]
    pub(crate) fn ask<'e>(
        &self,
        evaluator: &'e mut Evaluator,
        node: NodeId,
    ) -> Result<Atoms<'e>, NoValue> {
        match &self.atoms {
            _ if !self.is_shown => Err(NoValue::NoMatch),
            Some(atoms) => evaluator.evaluate(node, atoms),
            None => evaluator.query(evaluator.theory().node_name(node), &self.tags),
        }
    }
}

impl PathIndex {
    pub(crate) fn of(theory: &Theory) -> Self {
        let mut paths: IndexSet<Tags, FxBuildHasher> =
            theory.declared_paths().iter().map(|path| spell(theory, path)).collect();
        if paths.is_empty() {
            let definitions = theory.nodes().iter().flat_map(|&node| theory.definitions(node));
            let left_sides = definitions.map(|it| it.left().map(CompactString::from).collect());
            paths.extend(
                left_sides.filter(|left: &Tags| left.iter().all(|it| theory.atom(it).is_some())),
            );
        }
        let mut index = Self { by_tags: IndexMap::default(), positions: FxHashMap::default() };
        for path in paths {
            for (position, tag) in path.iter().enumerate() {
                let known = index.positions.entry(plain(tag)).or_insert((position, tag.clone()));
                known.0 = known.0.min(position);
            }
            index.by_tags.entry(key(&path)).or_default().push(path);
        }
        index
    }

    /// Whether any path has `tag`.
    pub(crate) fn has_tag(&self, tag: &str) -> bool {
        self.positions.contains_key(tag)
    }

    /// Whether any path names no part of speech.
    pub(crate) fn has_plain_path(&self) -> bool {
        self.by_tags.keys().any(|tags| part_of_speech(tags).is_none())
    }

    /// The path for `tags`. `rivals` are the table's other cells with those tags in another order
    /// or case. Order and case count only where they tell such cells, or two paths, apart.
    pub(crate) fn find(&self, tags: &[CompactString], rivals: &[&Tags]) -> Option<&Tags> {
        let paths = (self.by_tags.get(&key(tags)))
            .or_else(|| self.by_tags.get(&key(&without_heading(tags))))?;
        if let ([path], []) = (&paths[..], rivals) {
            return Some(path);
        }
        let cased = |tags: &[CompactString]| sorted(without_heading(tags));
        let case_counts = rivals.iter().any(|rival| cased(rival) != cased(tags))
            || paths.iter().any(|path| cased(path) != cased(&paths[0]));
        let is_alike = |other: &&Tags| !case_counts || cased(other) == cased(tags);
        let alike: Vec<&Tags> = paths.iter().filter(is_alike).collect();
        if alike.len() == 1 && !rivals.iter().any(is_alike) {
            return Some(alike[0]);
        }
        let ordered = |tags: &[CompactString]| -> Tags {
            without_heading(tags).iter().map(|it| plain(it)).collect()
        };
        alike.into_iter().find(|path| ordered(path) == ordered(tags))
    }

    pub(crate) fn find_typed(&self, theory: &Theory, tags: &[impl AsRef<str>]) -> Option<AtomPath> {
        let tags: Tags = tags.iter().map(|tag| datr_syntax::nfc(tag.as_ref()).into()).collect();
        // Whoever types a cell of the only part of speech will leave that out.
        let with_heading = || {
            let headings = self.positions.keys().filter(|tag| part_of_speech(&[tag]).is_some());
            let mut found = headings
                .filter_map(|it| self.find(&[std::slice::from_ref(it), &tags].concat(), &[]));
            found.next().filter(|_| found.next().is_none())
        };
        let path = self.find(&tags, &[]).or_else(with_heading)?;
        path.iter().map(|tag| theory.atom(tag)).collect()
    }

    pub(crate) fn closest(&self, theory: &Theory, tags: &[impl AsRef<str>]) -> Vec<AtomPath> {
        let tags: Tags = tags.iter().map(|tag| plain(tag.as_ref())).collect();
        let likeness = |tag: &CompactString, path: &Tags| {
            let similarities = path.iter().map(|it| strsim::jaro_winkler(tag, it));
            similarities.filter(|&it| it >= LEAST_SIMILARITY).fold(0.0, f64::max)
        };
        // The paths that account for the most tags, and of those the shortest.
        let score = |key: &Tags| {
            let likeness: f64 = tags.iter().map(|tag| likeness(tag, key)).sum();
            ((likeness * 100.0) as u32, std::cmp::Reverse(key.len().abs_diff(tags.len())))
        };
        let Some(best) = self.by_tags.keys().map(score).max().filter(|best| best.0 > 0) else {
            return Vec::new();
        };
        let paths = self.by_tags.iter().filter(|(key, _)| score(key) == best).flat_map(|it| it.1);
        let atoms = |path: &Tags| path.iter().map(|tag| theory.atom(tag)).collect();
        paths.filter_map(atoms).take(MOST_HINTS).collect()
    }

    /// A path for a cell that the theory lacks, with each tag about where other paths have it.
    pub(crate) fn invent(
        &self,
        theory: &Theory,
        tags: &Tags,
        is_headed: bool,
        rivals: &[&Tags],
    ) -> Tags {
        let mut path = if is_headed { tags.clone() } else { without_heading(tags) };
        let heading = part_of_speech(tags);
        let is_heading =
            |tag: &CompactString| heading.is_some() && part_of_speech(&[tag]) == heading;
        // The cell must not be taken for another with the same tags.
        if !rivals.is_empty() || self.by_tags.contains_key(&key(&path)) {
            path.sort_by_key(|tag| !is_heading(tag));
            return path;
        }
        let position = |tag: &CompactString| self.positions.get(&plain(tag));
        path.sort_by_cached_key(|tag| {
            (!is_heading(tag), position(tag).map_or(usize::MAX, |it| it.0))
        });
        for tag in &mut path {
            if let Some((_, spelling)) = position(tag).filter(|_| plain(tag) == *tag) {
                tag.clone_from(spelling);
            }
        }
        // What is said of a path is also the default for every path that extends it.
        let mut shown = theory.declared_paths().iter().map(|it| spell(theory, it));
        if path.len() > 1 && shown.any(|other| other.starts_with(&path)) {
            path.rotate_left(1);
        }
        path
    }
}

pub(crate) fn spell(theory: &Theory, path: &[Atom]) -> Tags {
    path.iter().map(|&atom| theory.atom_text(atom).into()).collect()
}

/// `tags` without the part of speech, unless there is nothing else.
fn without_heading(tags: &[CompactString]) -> Tags {
    let heading = part_of_speech(&tags.iter().map(|tag| plain(tag)).collect::<Tags>());
    let is_heading = |tag: &&CompactString| heading.is_some_and(|it| tag.eq_ignore_ascii_case(it));
    let rest: Tags = tags.iter().filter(|tag| !is_heading(tag)).cloned().collect();
    if rest.is_empty() { tags.to_vec() } else { rest }
}

/// What is the same however `tags` are ordered and spelt.
pub(crate) fn key(tags: &[CompactString]) -> Tags {
    sorted(tags.iter().map(|tag| plain(tag)).collect())
}

/// A tag as a table would have it: in lower case, and with any nested tags in their one order.
fn plain(tag: &str) -> CompactString {
    let nested = tag.contains('(').then(|| split_tags(tag).ok()).flatten();
    match nested.as_deref() {
        Some([tag]) => tag.to_lowercase(),
        _ => CompactString::from_str_to_lowercase(tag),
    }
}

fn sorted(mut tags: Tags) -> Tags {
    tags.sort_unstable();
    tags
}
