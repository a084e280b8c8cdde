//! Whether a column, or a row of a paradigm, holds forms or attributes.

use rustc_hash::FxHashMap;

use super::Hints;
use crate::likeness::{Share, mostly};
use crate::vocabulary::{Heading, Told, is_tag};
use crate::{Dimension, Role, schema, tags};

/// One of the fields under a name.
pub(super) struct Sample<'a> {
    pub(super) value: &'a str,
    pub(super) lemma: &'a str,
    /// Whether it resembles the lemma or one of its forms.
    pub(super) is_alike: bool,
}

/// The name decides where it can, so that suppletive forms stay forms and cognate glosses stay
/// glosses. `None` is for what is empty and not known to be meant for forms.
///
/// `has_known_cells` says whether other names of the table are tags that we know.
pub(super) fn role(
    name: &str,
    samples: &[Sample<'_>],
    has_known_cells: bool,
    hints: Hints<'_>,
) -> Option<Role> {
    let words = tags::of_header(name);
    let in_examples = hints.examples.map(|examples| {
        examples.find_cell(&words).map(|cell| examples.cells[cell.index()].role == Role::Form)
    });
    let are_alike = Share::of(samples.iter().map(|it| it.is_alike)).is_half_or_more();
    let look_like_forms = are_alike && !are_shared(samples);
    let holds_forms = match (Told::of(name, hints.options), Heading::of(name), in_examples) {
        (Some(told), ..) => told == Told::Forms,
        (None, _, Some(Some(holds_forms))) => holds_forms,
        // Under `reflexive` or `strong`, values that lexemes share are answers such as yes and no.
        (None, Heading::Cell, _) => are_alike || !(may_be_lexical(&words) && are_shared(samples)),
        (None, Heading::Form, _) => true,
        // `class` says how a word inflects, but `class 7` may be the cell of a Bantu adjective.
        (None, Heading::Class, _) if samples.is_empty() => name.contains(char::is_numeric),
        (None, Heading::Class, _) => {
            let name_models =
                words.len() == 1 && mostly(samples.iter().map(|it| it.value == it.lemma));
            look_like_forms && !name_models
        }
        (None, heading, _) if heading.describes() => false,
        (None, _, None) if samples.is_empty() => !has_known_cells,
        (None, ..) => look_like_forms,
    };
    if holds_forms { Some(Role::Form) } else { (!samples.is_empty()).then_some(Role::Attribute) }
}

/// Whether most values occur with several lemmas, as the forms of a word do not.
fn are_shared(samples: &[Sample<'_>]) -> bool {
    let mut only_lemma = FxHashMap::default();
    for &Sample { value, lemma, .. } in samples {
        only_lemma.entry(value).or_insert(Some(lemma)).take_if(|only| *only != lemma);
    }
    mostly(samples.iter().map(|sample| only_lemma[sample.value].is_none()))
}

/// Whether a name is one tag that could describe a whole lexeme, as a case or tense cannot.
fn may_be_lexical(words: &[impl AsRef<str>]) -> bool {
    matches!(words, [tag] if !is_inflectional(tag.as_ref()))
}

/// Whether a field is known tags, one of which is inflectional.
pub(super) fn names_inflection(field: &str) -> bool {
    is_tag(field) && tags::of_header(field).iter().any(|tag| is_inflectional(tag))
}

/// Whether a tag is of a dimension that no lexeme has one value of.
pub(super) fn is_inflectional(tag: &str) -> bool {
    use Dimension::{Case, Mood, Number, Person, Tense};
    matches!(schema::dimension(tag), Some(Case | Mood | Number | Person | Tense))
}
