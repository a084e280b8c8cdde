//! Grouping the tokens of a sentence into forms.

use smallvec::{SmallVec, smallvec};

use super::spellings::{folded, to_look_up};
use super::{Apart, Opening, Spelt, is_word};
use crate::Analyser;

/// How many words after its verb a particle is sought.
const LONGEST_CLAUSE: usize = 40;

/// Where the words of one form stand in a sentence.
pub(crate) type Positions = SmallVec<[usize; 2]>;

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
            Some(self.for_text().phrases.longest_phrase(tokens[0])).filter(|&it| it > 1)?;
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
        self.for_text().phrases.is_second(&last)
            && self.find(&format!("{first} {last}")).any(has_it)
    }
}
