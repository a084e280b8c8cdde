//! The nodes that take a form's marks off to make its lemma.

use datr_lexicon::Names;
use datr_syntax::{Descriptor, Path};

use super::helpers::Helper;
use super::transducers::{call, copying, equation, go_on};
use crate::headwords::Headwords;

/// The node that `<lemma>` asks, and the transducer behind it, with their comments.
pub(super) fn nodes(headwords: &Headwords, names: &mut Names) -> [(Helper, Option<String>); 2] {
    let [headword, transducer] = ["HEADWORD", "UNMARKED"].map(|it| names.claim([it.into()]));
    let change = |(letter, plain): (&char, &String)| {
        let plain = plain.chars().map(|it| Descriptor::atom(it.to_string()));
        equation(
            vec![Descriptor::atom(letter.to_string())],
            plain.chain([go_on(Vec::new())]).collect(),
        )
    };
    let equations =
        copying(go_on(Vec::new())).into_iter().chain(headwords.0.iter().map(change)).collect();
    let letters = Descriptor::node_path("Explode", Path::default());
    let right = vec![call("Implode", vec![call(&transducer, vec![letters])])];
    let comment = "A form as a lemma, which is written without some of its marks.";
    let headword = Helper { name: headword, equations: vec![equation(Vec::new(), right)] };
    [(headword, Some(comment.into())), (Helper { name: transducer, equations }, None)]
}
