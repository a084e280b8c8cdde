//! Stating two stems as one root with a node in it, as other lexemes of the theory do.

use datr_morph::{common_prefix, common_suffix};
use datr_syntax::{Descriptor, Equation, Path};
use indexmap::IndexMap;

use super::catalogue::Catalogue;
use super::repair::with;
use crate::notation::Notation;

/// A node may stand for this many letters more than those that change, on either side.
const MOST_CONTEXT: usize = 1;

/// Each draft that has a node of another root where the root of `draft` differs from its stem at
/// `left`, and lacks that stem. Only the theory can tell which of them give the same forms.
pub(super) fn in_root(
    catalogue: &Catalogue,
    draft: &[Equation],
    left: &Path,
    notation: Notation,
) -> impl Iterator<Item = Vec<Equation>> + use<> {
    let text = |left: &Path| {
        let right = draft.iter().filter(|it| it.left == *left).flat_map(|it| &it.right);
        notation.text(right.filter_map(Descriptor::as_atom))
    };
    let (root, stem) = (text(&catalogue.root), text(left));
    let shared = common_prefix(root.as_bytes(), stem.as_bytes());
    let end = root.len() - common_suffix(&root.as_bytes()[shared..], &stem.as_bytes()[shared..]);
    let is_cut = |&at: &usize| root.is_char_boundary(at) && notation.can_cut(&root, at);
    let roots =
        catalogue.models().flat_map(|it| &it.equations).filter(|it| it.left == catalogue.root);
    let nodes = roots.flat_map(|it| &it.right).filter(|it| it.as_atom().is_none());
    let nodes = IndexMap::<_, _>::from_iter(nodes.map(|it| (it.to_string(), it)));
    let atoms = |text: &str| Vec::from_iter(notation.atoms(text));
    let mut drafts = Vec::new();
    for start in (0..=shared).rev().filter(is_cut).take(1 + MOST_CONTEXT) {
        for end in (end..=root.len()).filter(is_cut).take(1 + MOST_CONTEXT) {
            for &node in nodes.values() {
                let right =
                    [atoms(&root[..start]), vec![node.clone()], atoms(&root[end..])].concat();
                let mut shorter = with(draft, Equation::new(catalogue.root.clone(), right));
                shorter.retain(|it| it.left != *left);
                drafts.push(shorter);
            }
        }
    }
    drafts.into_iter()
}
