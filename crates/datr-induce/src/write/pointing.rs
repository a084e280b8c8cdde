//! The node that gives patterns and sound rules each vowel sign after the marks of its consonant.

use compact_str::CompactString;
use datr_lexicon::Names;
use datr_morph::Pointing;
use datr_syntax::Descriptor;

use super::helpers::Helper;
use super::transducers::{copying, equation, go_on};
use super::variables::Variables;

const COMMENT: &str =
    "Puts a shadda, a dagesh or the dot of a shin next to its letter. Unicode has the vowel first.";

/// The one such node, which all parts of speech share.
pub(super) struct Dots {
    name: CompactString,
    scripts: Vec<Pointing>,
}

impl Dots {
    pub(super) fn new(names: &mut Names) -> Self {
        Self { name: names.claim(["DOTS".into()]), scripts: Vec::new() }
    }

    /// Its name, for words in these `scripts`, which it will then serve too.
    pub(super) fn name_for(&mut self, scripts: &[Pointing]) -> CompactString {
        for script in scripts {
            self.scripts.extend(Some(script).filter(|it| !self.scripts.contains(it)));
        }
        self.name.clone()
    }

    /// The node, with its comment.
    pub(super) fn node(self, variables: &mut Variables) -> (Helper, Option<String>) {
        let Self { name, scripts } = self;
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
            equations
                .push(equation(vec![vowel.clone(), dot.clone()], vec![dot, go_on(vec![vowel])]));
        }
        (Helper { name, equations }, Some(COMMENT.into()))
    }
}
