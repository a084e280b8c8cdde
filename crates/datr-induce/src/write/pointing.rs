//! The node that gives patterns and sound rules each vowel sign after the marks of its consonant.

use datr_morph::Pointing;
use datr_syntax::Descriptor;

use super::cascade::Dots;
use super::helpers::Helper;
use super::transducers::{copying, equation, go_on};
use super::variables::Variables;

const COMMENT: &str =
    "Puts a shadda, a dagesh or the dot of a shin next to its letter. Unicode has the vowel first.";

/// The node, with its comment.
pub(super) fn node(
    Dots { name, scripts }: Dots,
    variables: &mut Variables,
) -> (Helper, Option<String>) {
    let mut any_of = |wish, marks: &str| {
        let marks = Vec::from_iter(marks.split_inclusive(|_| true));
        match marks[..] {
            [only] => Descriptor::atom(only),
            _ => variables.named(wish, &marks, false, &[]),
        }
    };
    let mut equations = copying(go_on(Vec::new()));
    for Pointing { vowels, dots } in scripts {
        let (vowel, dot) = (any_of("sign", vowels), any_of("dot", dots));
        equations.push(equation(vec![vowel.clone(), dot.clone()], vec![dot, go_on(vec![vowel])]));
    }
    (Helper { name, equations }, Some(COMMENT.into()))
}
