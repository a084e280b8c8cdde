//! The forms of a theory that a text does not set apart as one word.

use compact_str::CompactString;
use datr_table::Spelling;
use rustc_hash::{FxHashMap, FxHashSet};
use smallvec::{SmallVec, smallvec};
use unicode_segmentation::UnicodeSegmentation;

use super::spellings::{folded, to_look_up};
use super::{Apart, Opening, Spelt, is_word};
use crate::Analyser;

/// No longer form is sought, in words or in parts of a word.
const LONGEST: usize = 16;

/// How many words after its verb a particle is sought.
const LONGEST_CLAUSE: usize = 40;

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
        let forms = analyser.forms.iter().map(|(form, ..)| form).filter(|it| !is_plain(it));
        for form in forms.filter(|_| analyser.cells.spelling == Spelling::Letters) {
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
        let (mut forms, mut opening) = (Vec::with_capacity(tokens.len()), Opening::default());
        let mut is_taken = vec![false; tokens.len()];
        for (start, &token) in tokens.iter().enumerate() {
            let is_opening = opening.pass(token) && token.contains(char::is_uppercase);
            if !is_taken[start] {
                let word = Spelt { is_opening, ..Spelt::word(token) };
                let phrase = self.phrase(&word, &tokens[start..], &is_taken[start..]);
                let (spelt, mut positions) = phrase.unwrap_or((word, smallvec![0]));
                positions.iter_mut().for_each(|position| *position += start);
                positions.iter().for_each(|&position| is_taken[position] = true);
                forms.push((spelt, positions));
            }
        }
        forms
    }

    /// A form of several words that starts with `first`, which is the first of `tokens`.
    fn phrase<'a>(
        &self,
        first: &Spelt,
        tokens: &[&str],
        is_taken: &[bool],
    ) -> Option<(Spelt<'a>, Positions)> {
        let longest =
            Some(most(&self.for_text().phrases.starts, tokens[0])).filter(|&it| it > 1)?;
        let clause = tokens.iter().take(LONGEST_CLAUSE).take_while(|it| is_word(it)).count();
        let is_particle = |&at: &usize| !is_taken[at] && self.is_particle(tokens[0], tokens[at]);
        // Far from its verb, a particle is more likely a preposition, unless it ends the clause.
        let is_near = |&at: &usize| at == 1 || at + 1 == clause || !self.knows(first);
        let particles = (1..clause).rev().filter(is_particle).filter(is_near);

        let free = is_taken.iter().take(longest).take_while(|&&it| !it).count();
        let adjacent = |length: usize| Positions::from_iter(0..length);
        let parted = particles.map(|at| smallvec![0, at]);
        let longer = (3..=free).rev().map(adjacent);
        longer.chain(parted).chain((free > 1).then(|| adjacent(2))).find_map(|at: Positions| {
            let apart = match at[..] {
                [_, last] if !is_particle(&last) => Apart::Never,
                [_, last] if last + 1 == clause => Apart::Perhaps,
                [_, _] => Apart::Probably,
                _ => Apart::Never,
            };
            let text = Vec::from_iter(at.iter().map(|&it| tokens[it])).join(" ").into();
            let spelt = Spelt { text, words: at.len(), is_opening: first.is_opening, apart };
            self.knows(&spelt).then_some((spelt, at))
        })
    }

    pub(super) fn knows(&self, spelt: &Spelt) -> bool {
        !to_look_up(spelt, &self.for_text().orthography, |form| self.has_form(form)).is_empty()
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
pub(crate) type Positions = SmallVec<[usize; 2]>;
