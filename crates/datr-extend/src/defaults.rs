//! Restating a default for longer paths, so that its own path can take another value.

use compact_str::CompactString;
use datr_eval::Theory;
use datr_syntax::{Descriptor, Equation};
use indexmap::IndexSet;

use crate::notation::{Tags, path, tags};

/// Equations by which `node` still answers the paths `below` as it does, whatever it is made to
/// say at `above`, which begins each of them.
pub(crate) fn spell_out<'a>(
    theory: &Theory,
    node: &str,
    above: &[CompactString],
    below: impl Iterator<Item = &'a Tags>,
) -> Vec<Equation> {
    let lefts: IndexSet<_> = below.map(|path| &path[..=above.len()]).collect();
    let restate = |left: &[CompactString]| {
        let equations = theory.definitions(theory.node(node)?).map(|it| it.to_equation());
        let defaults = equations.filter_map(|it| {
            Some((tags(&it.left).filter(|it| left.starts_with(it))?.len(), it.right))
        });
        let (length, mut right) = defaults.max_by_key(|(length, _)| *length)?;
        for descriptor in &mut right {
            if let Descriptor::Reference(reference) = descriptor
                && let Some(asked) = &mut reference.path
            {
                asked.descriptors.extend(path(&left[length..]).descriptors);
            }
        }
        (length < left.len()).then(|| Equation::new(path(left), right))
    };
    lefts.into_iter().filter_map(restate).collect()
}
