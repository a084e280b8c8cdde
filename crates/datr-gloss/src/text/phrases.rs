//! The forms of a theory that a text does not set apart as one word.

use compact_str::CompactString;
use datr_table::Spelling;
use rustc_hash::{FxHashMap, FxHashSet};
use unicode_segmentation::UnicodeSegmentation;

use super::spellings::{folded, to_look_up};
use super::{Spelt, is_word};
use crate::Analyser;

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
    pub(crate) fn new(analyser: &Analyser) -> Self {
        let mut phrases = Self::default();
        let note = |starts: &mut FxHashMap<_, usize>, first: &str, length: usize| {
            let most = starts.entry(CompactString::from(folded(first))).or_default();
            *most = length.min(LONGEST).max(*most);
        };
        let is_plain = |form: &str| form.chars().all(|it| it.is_lowercase() || it.is_uppercase());
        let forms = analyser.index().forms().filter(|it| !is_plain(it) && analyser.has_form(it));
        for form in forms.filter(|_| analyser.cells.spelling == Spelling::Letters) {
            let words = Vec::from_iter(form.split(' '));
            if let [first, .., last] = words[..] {
                note(&mut phrases.starts, first, words.len());
                phrases.seconds.extend((words.len() == 2).then(|| folded(last).into()));
            }
            for word in words {
                let parts = Vec::from_iter(word.split_word_bounds());
                if parts.len() > 1 {
                    note(&mut phrases.compound_starts, parts[0], parts.len());
                    phrases.compounds.insert(folded(word).into());
                }
            }
        }
        phrases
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

impl Analyser<'_> {
    /// The forms of a sentence, each with the positions of its tokens. The longest form wins.
    pub(crate) fn forms_in<'a>(&self, tokens: &[&'a str]) -> Vec<(Spelt<'a>, Positions)> {
        let (mut forms, mut opening) =
            (Vec::with_capacity(tokens.len()), super::Opening::default());
        let mut is_taken = vec![false; tokens.len()];
        let mut clause_end = 0;
        for (start, &token) in tokens.iter().enumerate() {
            let is_opening = opening.pass(token) && token.contains(char::is_uppercase);
            if is_taken[start] {
                continue;
            }
            let longest = most(&self.for_text().phrases.starts, token);
            let mut found = None;
            if longest > 1 {
                if clause_end <= start {
                    clause_end =
                        start + tokens[start..].iter().take_while(|it| is_word(it)).count();
                }
                let free = is_taken[start..].iter().take(longest).take_while(|&&it| !it).count();
                let adjacent = (2..=free).rev().map(|length| (start..start + length).collect());
                let last = Some(clause_end.saturating_sub(1))
                    .filter(|&it| it > start + 1 && !is_taken[it]);
                let parted = last.filter(|&last| self.is_particle(token, tokens[last]));
                found = adjacent.chain(parted.map(|last| [start, last][..].into())).find_map(
                    |at: Positions| {
                        let text = Vec::from_iter(at.iter().map(|&it| tokens[it])).join(" ");
                        let spelt = Spelt { text: text.into(), words: at.len(), is_opening };
                        self.knows(&spelt).then_some((spelt, at))
                    },
                );
            }
            let alone = || (Spelt { text: token.into(), words: 1, is_opening }, [start][..].into());
            let (spelt, positions) = found.unwrap_or_else(alone);
            positions.iter().for_each(|&position| is_taken[position] = true);
            forms.push((spelt, positions));
        }
        forms
    }

    pub(super) fn knows(&self, spelt: &Spelt) -> bool {
        !to_look_up(spelt, self.for_text().pairing, |form| self.has_form(form)).is_empty()
    }

    /// Whether the two are a form of a lexeme whose lemma starts with `last`, as *holt* and *ab* are.
    /// Such a particle may stand at the end of its clause.
    fn is_particle(&self, first: &str, last: &str) -> bool {
        let (first, last) = (folded(first), folded(last));
        let has_it = |(node, _)| self.lemmas.of(node).starts_with(&*last);
        self.for_text().phrases.seconds.contains(&*last)
            && self.find(&format!("{first} {last}")).any(has_it)
    }
}

/// Where the words of one form stand in a sentence.
pub(crate) type Positions = smallvec::SmallVec<[usize; 2]>;
