//! Answers as values in the inducer's notation, and values as right sides.

use compact_str::CompactString;
use datr_eval::{Atoms, NoValue, VARIANT_SEPARATOR};
pub(crate) use datr_induce::{END_OF_ATOM, Notation};
pub(crate) use datr_lexicon::Tags;
use datr_syntax::{Descriptor, Path};
use smallvec::{SmallVec, smallvec};

/// The sorted variants of a form, or the one text of a fact.
pub(crate) type Value = SmallVec<[CompactString; 1]>;

/// What a query gives.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Outcome {
    Value(Value),
    Nothing,
    /// A loop or the like, which `datr check` would report.
    Fault,
}

impl Outcome {
    pub(crate) fn value(&self) -> Option<&Value> {
        if let Self::Value(value) = self { Some(value) } else { None }
    }
}

/// Reading and writing values in a [`Notation`].
pub(crate) trait Values: Copy {
    fn read(self, answer: Result<Atoms, NoValue>) -> Outcome;

    /// The right side that gives `value` by atoms alone, or that gives no value.
    fn literal(self, value: Option<&Value>) -> Vec<Descriptor>;
}

impl Values for Notation {
    fn read(self, answer: Result<Atoms, NoValue>) -> Outcome {
        match (answer, self) {
            (Err(reason), _) if reason.is_fault() => Outcome::Fault,
            (Err(_), _) => Outcome::Nothing,
            (Ok(atoms), Self::Atoms | Self::Morphs) => {
                Outcome::Value(smallvec![self.text(atoms.iter())])
            }
            (Ok(atoms), Self::Words(_)) => {
                let mut forms: Value =
                    atoms.variants().map(|it| self.text([it.joined()])).collect();
                forms.sort_unstable();
                Outcome::Value(forms)
            }
        }
    }

    fn literal(self, value: Option<&Value>) -> Vec<Descriptor> {
        let variants = |value: &Value| {
            let texts: Vec<&str> = value.iter().map(CompactString::as_str).collect();
            right_side(&texts, |text| self.atoms(text))
        };
        value.map_or_else(undefined, variants)
    }
}

/// The right side that gives `value`, with each variant as `write` has it.
pub(crate) fn right_side<I: Iterator<Item = Descriptor>, T>(
    value: &[T],
    write: impl Fn(&T) -> I,
) -> Vec<Descriptor> {
    let variants: Vec<Vec<Descriptor>> = value.iter().map(|it| write(it).collect()).collect();
    variants.join(&Descriptor::atom(VARIANT_SEPARATOR))
}

/// The right side that gives no value.
pub(crate) fn undefined() -> Vec<Descriptor> {
    vec![Descriptor::node(datr_lexicon::UNDEFINED_NODE)]
}

pub(crate) fn path(tags: &[impl AsRef<str>]) -> Path {
    Path::of_atoms(tags.iter().map(AsRef::as_ref))
}

/// The atoms of `path`, if it holds nothing else.
pub(crate) fn tags(path: &Path) -> Option<Tags> {
    path.descriptors.iter().map(|it| it.as_atom().map(CompactString::from)).collect()
}

/// `Node:<path>`, for messages.
pub(crate) fn pair(node: &str, path: &Path) -> String {
    Descriptor::node_path(node, path.clone()).to_string()
}

/// A value, for messages.
pub(crate) fn display(value: &Value) -> String {
    let spaced =
        |text: &CompactString| text.trim_end_matches(END_OF_ATOM).replace(END_OF_ATOM, " ");
    value.iter().map(spaced).collect::<Vec<_>>().join(" | ")
}
