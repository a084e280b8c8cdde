//! The node in which stem patterns take a root apart.

use std::collections::BTreeSet;

use compact_str::CompactString;
use datr_lexicon::{Names, UNDEFINED_NODE};
use datr_morph::{Piece, Side, SoundSet, StemPattern};
use datr_syntax::{Descriptor, Equation, Path};

use super::helpers::Helper;
use super::letters::Letters;
use super::transducers::call;
use super::variables::Variables;
use crate::description::Description;
use crate::sounds::Sounds;

const COMMENT: &str = "Makes a stem of the letters of a root, by the pattern that is named before them.\n\
    A C is any cluster of consonants, or none; a V is one vowel; and 1, 2 and so on are radicals.";
const FROM_END_COMMENT: &str =
    "The patterns that start from the end of the root, which is given backwards.";

/// The node called `name`, and any that serves it.
pub(super) fn nodes(
    description: &Description,
    sounds: Sounds,
    name: CompactString,
    (names, variables): (&mut Names, &mut Variables),
) -> Vec<(Helper, Option<String>)> {
    let mut letters = Letters::new(sounds.phonology.inventory(), variables);
    let used = description.patterns();
    let uses = used.iter().map(|(&index, roots)| Use {
        pattern: &sounds.phonology.patterns()[index],
        name: &sounds.names[index],
        roots,
    });
    let (forwards, backwards): (Vec<_>, Vec<_>) =
        uses.partition(|it| it.pattern.side == Side::Left);

    let mut equations = vec![Equation::new(Path::default(), vec![Descriptor::node("Idem")])];
    // A root that is too short for its pattern has no stem.
    let demanding =
        Vec::from_iter(forwards.iter().filter(|it| it.pattern.width > 1).map(|it| it.name));
    if let Some(which) = letters.any_name("pattern", &demanding) {
        equations
            .push(Equation::new(Path::new(vec![which]), vec![Descriptor::node(UNDEFINED_NODE)]));
    }
    let from_end = letters
        .any_name("from_end", &Vec::from_iter(backwards.iter().map(|it| it.name)))
        .map(|which| {
            let helper = Helper {
                name: names.claim([name.clone() + "_FROM_END"]),
                equations: of_side(&backwards, &mut letters),
            };
            let stem = call(
                &helper.name,
                vec![which.clone(), Descriptor::node_path("Reverse", Path::default())],
            );
            equations
                .push(Equation::new(Path::new(vec![which]), vec![call("Reverse", vec![stem])]));
            (helper, Some(FROM_END_COMMENT.into()))
        });
    equations.extend(of_side(&forwards, &mut letters));
    [(Helper { name, equations }, Some(COMMENT.into()))].into_iter().chain(from_end).collect()
}

/// A pattern with the roots that it is given.
struct Use<'u> {
    pattern: &'u StemPattern,
    name: &'u str,
    roots: &'u BTreeSet<&'u str>,
}

fn of_side(uses: &[Use], letters: &mut Letters) -> Vec<Equation> {
    let passing = Vec::from_iter(uses.iter().filter(|it| it.passes_onset()).map(|it| it.name));
    let onset = letters.any_name("pattern", &passing).map(|which| {
        let consonant = letters.any_of(letters.inventory.nonvowels(), &[]);
        let right = vec![consonant.clone(), Descriptor::path(Path::new(vec![which.clone()]))];
        Equation::new(Path::new(vec![which, consonant]), right)
    });
    onset.into_iter().chain(uses.iter().flat_map(|it| it.equations(letters))).collect()
}

impl Use<'_> {
    /// Whether the first consonants only stay where they are, so that there may be any number.
    fn passes_onset(&self) -> bool {
        !self.pattern.takes_radicals
            && self.pattern.pieces.iter().rposition(|&it| it == Piece::Chunk(0)) == Some(0)
    }

    /// An equation for each shape that the roots have: the lengths of the chunks that are taken.
    fn equations(&self, letters: &mut Letters) -> Vec<Equation> {
        let (Self { pattern, name, roots }, inventory) = (self, letters.inventory);
        let with_onset = |mut shape: Vec<usize>| {
            shape.iter_mut().take(usize::from(self.passes_onset())).for_each(|onset| *onset = 0);
            shape
        };
        let shapes = BTreeSet::from_iter(
            roots.iter().filter_map(|root| pattern.shape(inventory, root)).map(with_onset),
        );
        let equation = |(index, shape): (usize, Vec<usize>)| {
            let (mut left, mut chunks) = (vec![Descriptor::atom(*name)], Vec::new());
            for (chunk, length) in shape.into_iter().enumerate() {
                let consonants =
                    if pattern.takes_radicals { SoundSet::ALL } else { inventory.nonvowels() };
                let (set, start) =
                    (if chunk % 2 == 0 { consonants } else { inventory.vowels() }, left.len());
                (0..length).for_each(|_| left.push(letters.any_of(set, &left)));
                chunks.push(start..left.len());
            }
            let piece = |piece: &Piece| match *piece {
                Piece::Chunk(chunk) => left[chunks[chunk].clone()].to_vec(),
                Piece::Sound(sound) => vec![letters.atom(sound)],
                Piece::Rest => vec![Descriptor::node_path("Idem", Path::default())],
            };
            let equation = Equation::new(
                Path::new(left.clone()),
                pattern.pieces.iter().flat_map(piece).collect(),
            );
            if index == 0 { equation.with_comment(&pattern.notation(inventory)) } else { equation }
        };
        shapes.into_iter().enumerate().map(equation).collect()
    }
}
