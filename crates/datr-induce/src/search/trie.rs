//! The trie of all paths, whose branches are the possible left sides.

use compact_str::CompactString;
use rustc_hash::FxHashMap;

use crate::analysis::{Path, PathId};

/// A prefix of some path. Branches are numbered in preorder, so a subtree is a range.
pub(crate) type BranchId = u32;

/// The empty path.
pub(crate) const ROOT: BranchId = 0;

#[derive(Debug, Default)]
pub(crate) struct Branch {
    pub(crate) atom: CompactString,
    pub(crate) parent: BranchId,
    pub(crate) depth: u32,
    /// One past its last descendant.
    pub(crate) end: BranchId,
    /// Whether it has several children.
    pub(crate) forks: bool,
    /// The path that ends here.
    pub(crate) path: Option<PathId>,
}

#[derive(Debug)]
pub(crate) struct Trie {
    pub(crate) branches: Vec<Branch>,
    branch_of_path: Vec<BranchId>,
}

impl Trie {
    /// Siblings keep the order in which `paths` first has them.
    pub(crate) fn new(paths: &[Path]) -> Self {
        let mut known = FxHashMap::<(usize, &str), usize>::default();
        let mut children = vec![Vec::new()];
        let mut labels = vec![("", None)];
        for (id, path) in paths.iter().enumerate() {
            let mut at = 0;
            for atom in &path.atoms {
                at = *known.entry((at, atom)).or_insert_with(|| {
                    children[at].push(labels.len());
                    children.push(Vec::new());
                    labels.push((atom, None));
                    labels.len() - 1
                });
            }
            labels[at].1 = Some(id as PathId);
        }

        let mut trie = Self { branches: Vec::new(), branch_of_path: vec![ROOT; paths.len()] };
        let mut pending = vec![(0, ROOT, 0)];
        while let Some((at, parent, depth)) = pending.pop() {
            let id = trie.branches.len() as BranchId;
            let (atom, path) = labels[at];
            trie.branches.push(Branch {
                atom: atom.into(),
                parent,
                depth,
                end: id + 1,
                forks: children[at].len() > 1,
                path,
            });
            if let Some(path) = path {
                trie.branch_of_path[path as usize] = id;
            }
            pending.extend(children[at].iter().rev().map(|&child| (child, id, depth + 1)));
        }
        for id in (1..trie.branches.len()).rev() {
            let Branch { parent, end, .. } = trie.branches[id];
            let parent = &mut trie.branches[parent as usize];
            parent.end = parent.end.max(end);
        }
        trie
    }

    pub(crate) fn branch_of(&self, path: PathId) -> BranchId {
        self.branch_of_path[path as usize]
    }

    pub(crate) fn path_count(&self) -> usize {
        self.branch_of_path.len()
    }

    /// Whether no path goes further, so that no extension can change what it finds.
    pub(crate) fn is_leaf(&self, branch: BranchId) -> bool {
        self[branch].end == branch + 1
    }

    pub(crate) fn children(&self, branch: BranchId) -> impl Iterator<Item = BranchId> {
        let within = move |child: BranchId| (child < self[branch].end).then_some(child);
        std::iter::successors(within(branch + 1), move |&child| within(self[child].end))
    }

    /// The branch and its prefixes, longest first.
    pub(crate) fn prefixes(&self, branch: BranchId) -> impl Iterator<Item = BranchId> {
        std::iter::successors(Some(branch), |&at| (at != ROOT).then(|| self[at].parent))
    }

    /// The branch without its last `count` atoms.
    pub(crate) fn shorten(&self, branch: BranchId, count: usize) -> BranchId {
        self.prefixes(branch).nth(count).unwrap_or(ROOT)
    }

    /// How many last atoms two branches share.
    pub(crate) fn common_suffix(&self, a: BranchId, b: BranchId) -> usize {
        let pairs = self.prefixes(a).zip(self.prefixes(b));
        pairs.take_while(|&(a, b)| a != ROOT && b != ROOT && self[a].atom == self[b].atom).count()
    }

    /// The path that stands to `to` as `path` stands to its prefix `from`, if there is one.
    pub(crate) fn transpose(&self, path: PathId, from: BranchId, to: BranchId) -> Option<PathId> {
        let atoms = self.atoms(self.branch_of(path));
        let step = |at, atom: &&str| self.children(at).find(|&child| self[child].atom == *atom);
        self[atoms.get(self[from].depth as usize..)?.iter().try_fold(to, step)?].path
    }

    pub(crate) fn atoms(&self, branch: BranchId) -> Vec<&str> {
        let named = self.prefixes(branch).filter(|&at| at != ROOT);
        let mut atoms: Vec<&str> = named.map(|at| self[at].atom.as_str()).collect();
        atoms.reverse();
        atoms
    }
}

impl std::ops::Index<BranchId> for Trie {
    type Output = Branch;

    fn index(&self, branch: BranchId) -> &Branch {
        &self.branches[branch as usize]
    }
}
