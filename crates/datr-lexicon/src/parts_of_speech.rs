//! The part of speech of a theory's lexemes.

use datr_eval::{Evaluator, NodeId};
use datr_table::{names_part_of_speech, part_of_speech};
use rustc_hash::FxHashSet;

use crate::Lexicon;

/// How a lexeme of the theory compares with one of the table in its part of speech.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Agreement {
    Same,
    Unknown,
    Different,
}

/// What a theory tells of one lexeme.
pub(crate) struct Evidence {
    /// The value of `<pos>` or the like, in lower case.
    stated: Option<String>,
    /// The UniMorph tags that it may have.
    tags: Vec<&'static str>,
    pub(crate) has_forms: bool,
}

impl Evidence {
    /// From an attribute, or else the shown paths, or else the name of a class above.
    pub(crate) fn of(evaluator: &mut Evaluator, node: NodeId) -> Self {
        let theory = evaluator.theory();
        let (mut stated, mut tags, mut has_forms) = (None, Vec::new(), false);
        evaluator.for_each_answer(node, |answer| {
            let path = answer.path.to_vec();
            has_forms |= !answer.is_lemma();
            tags.extend(part_of_speech(&path));
            if is_attribute(&path) {
                stated = answer.value.ok().map(|it| it.joined().to_lowercase());
            }
        });
        if let Some(tag) = stated.as_deref().and_then(tag_of) {
            tags = vec![tag];
        }
        if tags.is_empty() {
            let mut seen = FxHashSet::default();
            let above = std::iter::successors(theory.class_of(node), |&it| theory.class_of(it));
            let names = above.take_while(|&it| seen.insert(it)).map(|it| theory.node_name(it));
            // A class called `N` or `V` is as likely to hold stems that end so.
            let mut names = names.filter(|name| name.len() > 1);
            tags.extend(names.find_map(|name| tag_of(&name.to_lowercase())));
        }
        Self { stated, tags, has_forms }
    }

    /// `is_column` says that the table has `given` in a column, whose words are the theory's too.
    pub(crate) fn compare(&self, given: &str, is_column: bool) -> Agreement {
        let is_same = match (self.stated.as_deref(), tag_of(given)) {
            (Some(stated), tag) if is_column => {
                stated == given || tag.is_some() && tag == tag_of(stated)
            }
            (_, Some(tag)) if !self.tags.is_empty() => self.tags.contains(&tag),
            _ => return Agreement::Unknown,
        };
        if is_same { Agreement::Same } else { Agreement::Different }
    }
}

pub(crate) fn is_attribute(path: &[impl AsRef<str>]) -> bool {
    names_part_of_speech(&path.iter().map(AsRef::as_ref).collect::<Vec<_>>().join(" "))
}

/// The UniMorph tag for a part of speech in lower case.
pub(crate) fn tag_of(name: &str) -> Option<&'static str> {
    part_of_speech(&[match name {
        "noun" => "n",
        "verb" => "v",
        "adjective" => "adj",
        "adverb" => "adv",
        "pronoun" | "pron" => "pro",
        other => other,
    }])
}

/// `None` stands for lexemes with forms of which the theory does not tell.
pub(crate) fn parts_of_speech(lexicon: &Lexicon) -> FxHashSet<Option<&'static str>> {
    let batches = lexicon.theory().in_batches(&lexicon.roles().lexemes, |evaluator, nodes| {
        let mut all = FxHashSet::default();
        for &node in nodes {
            let Evidence { tags, has_forms, .. } = Evidence::of(evaluator, node);
            all.extend((has_forms && tags.is_empty()).then_some(None));
            all.extend(tags.into_iter().map(Some));
        }
        all
    });
    batches.flatten().collect()
}
