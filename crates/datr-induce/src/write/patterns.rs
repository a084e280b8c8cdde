//! The node in which stem patterns take a root apart.

use std::collections::BTreeSet;

use compact_str::CompactString;
use datr_lexicon::{Names, UNDEFINED_NODE};
use datr_morph::{Piece, StemPattern};
use datr_syntax::{Descriptor, Equation, Path};

use super::helpers::Helper;
use super::letters::Letters;
use super::variables::Variables;
use crate::description::Description;
use crate::sounds::Sounds;

const COMMENT: &str = "Makes a stem of the letters of a root, by the pattern that is named before them.\n\
    A C is any cluster of consonants, or none, and a V is one vowel.";
const FROM_END_COMMENT: &str = "The patterns that start from the end of the root, which is given backwards.";

/// The node called `name`, and any that serves it.
pub(super) fn nodes(description: &Description, sounds: Sounds, name: CompactString, (names, variables): (&mut Names, &mut Variables)) -> Vec<(Helper, Option<String>)> {
    let inventory = sounds.phonology.inventory();
    let mut sides = [vec![Equation::new(Path::default(), vec![Descriptor::node("Idem")])], Vec::new()];
    let mut atoms = [Vec::new(), Vec::new()];
    for (index, roots) in description.patterns() {
        let (pattern, atom) = (&sounds.phonology.patterns()[index], sounds.names[index].as_str());
        let shapes = BTreeSet::from_iter(roots.iter().filter_map(|root| pattern.shape(inventory, root)));
        let mut equations = equations(pattern, atom, shapes, &mut Letters::new(inventory, variables));
        if let Some(first) = equations.first_mut() {
            *first = first.clone().with_comment(&pattern.notation(inventory));
        }
        sides[pattern.side as usize].extend(equations);
        atoms[pattern.side as usize].push(atom);
    }
    let [from_start, from_end] = atoms;
    let [mut equations, backwards] = sides;
    let mut any_of = |wish, atoms: &[&str]| {
        if let [only] = atoms { Descriptor::atom(*only) } else { variables.named(wish, atoms, false, &[]) }
    };
    let backwards = (!from_end.is_empty()).then(|| Helper { name: names.claim([name.clone() + "_FROM_END"]), equations: backwards });
    if let Some(backwards) = &backwards {
        let which = any_of("from_end", &from_end);
        let call = |node: &str, path: Vec<Descriptor>| Descriptor::node_path(node, Path::new(path).with_cut());
        let reversed = Descriptor::node_path("Reverse", Path::default());
        let right = call("Reverse", vec![call(&backwards.name, vec![which.clone(), reversed])]);
        equations.insert(1, Equation::new(Path::new(vec![which]), vec![right]));
    }
    // A root that is too short for its pattern has no stem.
    if !from_start.is_empty() && equations.iter().all(|it| it.left.descriptors[..] != [any_of("pattern", &from_start)]) {
        let left = Path::new(vec![any_of("pattern", &from_start)]);
        equations.insert(1, Equation::new(left, vec![Descriptor::node(UNDEFINED_NODE)]));
    }
    let main = (Helper { name, equations }, Some(COMMENT.into()));
    [main].into_iter().chain(backwards.map(|it| (it, Some(FROM_END_COMMENT.into())))).collect()
}

/// An equation for each of the `shapes` that roots have: the lengths of the chunks that are taken.
fn equations(pattern: &StemPattern, name: &str, mut shapes: BTreeSet<Vec<usize>>, letters: &mut Letters) -> Vec<Equation> {
    let (inventory, name) = (letters.inventory, Descriptor::atom(name));
    let mut equations = Vec::new();
    // Where the first consonants only stay where they are, there may be any number of them.
    let passes_onset = pattern.pieces[0] == Piece::Chunk(0) && !pattern.pieces[1..].contains(&Piece::Chunk(0)) && pattern.width > 1;
    if passes_onset {
        let consonant = letters.any_of(inventory.nonvowels(), &[]);
        let right = vec![consonant.clone(), Descriptor::path(Path::new(vec![name.clone()]))];
        equations.push(Equation::new(Path::new(vec![name.clone(), consonant]), right));
        shapes = shapes.into_iter().map(|shape| [&[0], &shape[1..]].concat()).collect();
    }
    for shape in shapes {
        let (mut left, mut chunks) = (vec![name.clone()], Vec::new());
        for (chunk, &length) in shape.iter().enumerate() {
            let (set, start) = (if chunk % 2 == 0 { inventory.nonvowels() } else { inventory.vowels() }, left.len());
            (0..length).for_each(|_| left.push(letters.any_of(set, &left)));
            chunks.push(start..left.len());
        }
        let piece = |piece: &Piece| match *piece {
            Piece::Chunk(chunk) => left[chunks[chunk].clone()].to_vec(),
            Piece::Sound(sound) => vec![letters.atom(sound)],
            Piece::Rest => vec![Descriptor::node_path("Idem", Path::default())],
        };
        let right = pattern.pieces.iter().flat_map(piece).collect();
        equations.push(Equation::new(Path::new(left), right));
    }
    equations
}
