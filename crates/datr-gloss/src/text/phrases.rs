//! The forms of a theory that a text does not set apart as one word.

use compact_str::CompactString;
use datr_table::Spelling;
use rustc_hash::{FxHashMap, FxHashSet};
use unicode_segmentation::UnicodeSegmentation;

use super::spellings::folded;
use crate::forms::Forms;

/// No longer form is sought, in words or in parts of a word.
const LONGEST: usize = 16;

/// All the words here are [`folded`].
#[derive(Debug, Default)]
pub(crate) struct Phrases {
    /// The words that Unicode's rules would cut up, such as *e-mail* and *'tis*.
    compounds: FxHashSet<CompactString>,
    /// For the first part of each of those, the most parts that any has.
    compound_starts: FxHashMap<CompactString, usize>,
    /// For the first word of each form of several, the most words that any has.
    starts: FxHashMap<CompactString, usize>,
    /// The last words of forms of two words.
    seconds: FxHashSet<CompactString>,
}

impl Phrases {
    pub(crate) fn new(forms: &Forms, spelling: Spelling) -> Self {
        let mut phrases = Self::default();
        let note = |starts: &mut FxHashMap<_, usize>, first: &str, length: usize| {
            let most = starts.entry(CompactString::from(folded(first))).or_default();
            *most = length.min(LONGEST).max(*most);
        };
        let is_plain = |form: &str| form.chars().all(|it| it.is_lowercase() || it.is_uppercase());
        let forms = forms.iter().map(|(form, ..)| form).filter(|it| !is_plain(it));
        for form in forms.filter(|_| spelling == Spelling::Letters) {
            let words = Vec::from_iter(form.split(' '));
            if let [first, .., last] = words[..] {
                note(&mut phrases.starts, first, words.len());
                phrases.seconds.extend((words.len() == 2).then(|| folded(last).into()));
            }
            for word in words {
                let word = folded(word);
                let parts = Vec::from_iter(word.split_word_bounds());
                if parts.len() > 1 {
                    note(&mut phrases.compound_starts, parts[0], parts.len());
                    phrases.compounds.insert((*word).into());
                }
            }
        }
        phrases
    }

    /// The most words that a form starting with `word` may have.
    pub(super) fn longest_phrase(&self, word: &str) -> usize {
        most(&self.starts, word)
    }

    /// Whether `word`, which is folded, ends some form of two words.
    pub(super) fn is_second(&self, word: &str) -> bool {
        self.seconds.contains(word)
    }

    /// The most parts that a word starting with `part` may have.
    pub(super) fn longest_compound(&self, part: &str) -> usize {
        most(&self.compound_starts, part)
    }

    pub(super) fn is_compound(&self, word: &str) -> bool {
        self.compounds.contains(&*folded(word))
    }
}

fn most(starts: &FxHashMap<CompactString, usize>, first: &str) -> usize {
    if starts.is_empty() { 1 } else { starts.get(&*folded(first)).copied().unwrap_or(1) }
}
