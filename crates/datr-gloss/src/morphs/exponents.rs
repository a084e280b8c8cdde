//! What each atom of the classes' equations stands for.

use datr_eval::{Atom, NodeId, Operation, Theory};
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

/// For each atom, the atoms that the left sides of all the classes' equations for it share. They
/// tell apart the morphs of one equation, such as `<pl loc> == ler de`.
#[derive(Debug)]
pub(crate) struct Exponents(pub(super) FxHashMap<Atom, SmallVec<[Atom; 4]>>);

impl Exponents {
    pub(crate) fn new(theory: &Theory, is_lexeme: impl Fn(NodeId) -> bool) -> Self {
        let mut shared = FxHashMap::<Atom, SmallVec<_>>::default();
        let classes = theory.nodes().iter().filter(|&&node| !is_lexeme(node));
        for definition in classes.flat_map(|&node| theory.definitions(node)) {
            for operation in definition.operations() {
                if let Operation::Atom(atom) = operation {
                    let left = || definition.left_atoms().flatten();
                    let atoms = shared.entry(atom).or_insert_with(|| left().collect());
                    atoms.retain(|atom| left().any(|it| it == *atom));
                }
            }
        }
        Self(shared)
    }
}
