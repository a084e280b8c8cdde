//! The nodes that take a form's marks off to make its lemma.

use datr_lexicon::Names;
use datr_syntax::{Descriptor, Equation, Path};

use super::helpers::Helper;
use super::transducers::{call, copying};
use crate::headwords::Headwords;

/// The node that `<lemma>` asks, and the transducer behind it, with their comments.
pub(super) fn nodes(headwords: &Headwords, names: &mut Names) -> [(Helper, Option<String>); 2] {
    let [headword, transducer] = ["HEADWORD", "UNMARKED"].map(|it| names.claim([it.into()]));
    let go_on = || Descriptor::path(Path::default());
    let change = |(letter, plain): (&char, &String)| {
        let plain = plain.chars().map(|it| Descriptor::atom(it.to_string()));
        Equation::new(Path::of_atoms([letter.to_string()]), plain.chain([go_on()]).collect())
    };
    let equations = copying(go_on()).into_iter().chain(headwords.0.iter().map(change)).collect();
    let letters = Descriptor::node_path("Explode", Path::default());
    let right = vec![call("Implode", vec![call(&transducer, vec![letters])])];
    let comment = "A form as a lemma, which is written without some of its marks.";
    let headword =
        Helper { name: headword, equations: vec![Equation::new(Path::default(), right)] };
    [(headword, Some(comment.into())), (Helper { name: transducer, equations }, None)]
}
