//! What capitals mean in a table of examples.
//!
//! Mostly they only dress a word: *Fābula* and *FĀBULA* go like *fābula*. Such a lexeme is learnt
//! and inflected in lower case, and its forms are dressed afterwards. Where the examples show that
//! capitals belong to the spelling, as in *CDs* or in a transliteration, it is left as written.

use std::borrow::Cow;

use rustc_hash::{FxHashMap, FxHashSet};

use crate::case::{Case, Pairing, has_inner_capital};
use crate::tags::Key;
use crate::written::Written;

/// The examples' habits with capitals.
#[derive(Debug, Default)]
pub(crate) struct Casing {
    pairing: Pairing,
    /// Whether capitals are other letters than the small ones.
    is_transliteration: bool,
    /// Whether an initial capital may stay on its letter behind a prefix, as in *hÉireann*.
    keeps_initials: bool,
    acronyms: Option<Acronyms>,
    /// For a cell, or for all, and the case of a lemma: how many forms are in each case.
    votes: FxHashMap<(Option<Key>, Case), [usize; 4]>,
}

/// What tells an acronym, whose affixes are in small letters, from a word in capitals.
#[derive(Debug)]
struct Acronyms {
    median_length: usize,
    /// The other lemmas in lower case, and the last three letters of each.
    ordinary_lemmas: FxHashSet<String>,
    ordinary_endings: FxHashSet<String>,
}

/// How to put back the capitals of a lexeme that is inflected in lower case.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Capitalisation {
    pub(crate) pairing: Pairing,
    lemma: Case,
    /// The case of its known forms, if that is not the usual one.
    own: Option<Case>,
}

impl Casing {
    pub(crate) fn new(lexemes: &[Written]) -> Self {
        let count = |test: &dyn Fn(&Written) -> bool| lexemes.iter().filter(|it| test(it)).count();
        let count_with = |test: fn(&str) -> bool| count(&|lexeme| lexeme.words().any(test));
        // A few foreign names or brands must not decide for a whole table.
        let is_common = |count: usize| count > 0 && 5 * count >= lexemes.len();
        let is_turkic = is_common(count_with(|word| Pairing::of(word) == Pairing::Turkic));
        let with_inner_capitals = count_with(has_inner_capital);
        let cited_in = |case| count(&|it| Case::of(it.lemma) == case && it.has_only_lower_forms());
        let mut casing = Self {
            pairing: if is_turkic { Pairing::Turkic } else { Pairing::Common },
            is_transliteration: with_inner_capitals > 1 && is_common(with_inner_capitals),
            keeps_initials: count(&gains_inner_capital) > cited_in(Case::Title),
            ..Self::default()
        };
        if count(&is_acronym) > cited_in(Case::Upper) {
            casing.acronyms = Some(Acronyms::new(lexemes, casing.pairing));
        }
        for lexeme in lexemes {
            let lemma = Case::of(lexeme.lemma);
            for (tags, form) in &lexeme.forms {
                let form = Case::of(form) as usize;
                for cell in [Some(tags.key), None] {
                    casing.votes.entry((cell, lemma)).or_default()[form] += 1;
                }
            }
        }
        casing
    }

    /// For phonemes, which have no case, although X-SAMPA writes some with capitals.
    pub(crate) fn of_phonemes() -> Self {
        Self { is_transliteration: true, ..Self::default() }
    }

    /// What `lemma` has in common with the same word in any other case.
    pub(crate) fn fold(&self, lemma: &str) -> String {
        self.pairing_for(lemma).lower(lemma).into_owned()
    }

    /// Whether `lemma` may be a lemma of the examples in another case. Where they have lemmas in
    /// both, as German has *Essen* and *essen*, those are different words.
    pub(crate) fn may_be_recased(&self, lemma: &str) -> bool {
        let case = Case::of(lemma);
        case == Case::Upper || !self.votes.contains_key(&(None, case))
    }

    /// How `lexeme` is dressed, unless its capitals belong to its spelling.
    pub(crate) fn capitalisation(&self, lexeme: &Written) -> Option<Capitalisation> {
        let (lemma, pairing) = (Case::of(lexeme.lemma), self.pairing_for(lexeme.lemma));
        let is_as_written = match lemma {
            Case::Lower | Case::Title => self.keeps_initials,
            Case::Upper => self.acronyms.as_ref().is_some_and(|it| it.include(lexeme, pairing)),
            Case::Mixed => !lexeme.has_only_lower_forms(),
        };
        let is_mixed = |(_, form): &(_, Cow<str>)| Case::of(form) == Case::Mixed;
        if self.is_transliteration || is_as_written || lexeme.forms.iter().any(is_mixed) {
            return None;
        }
        let own = lexeme.forms.iter().find_map(|(tags, form)| {
            (!self.usual_case(tags.key, lemma).fits(form)).then(|| Case::of(form))
        });
        // A capital that only some words get, such as *T* for *t* but not *M* for *m*, is a letter.
        let gains_capitals = lemma == Case::Lower && own.is_some_and(|own| own != Case::Lower);
        (!gains_capitals).then_some(Capitalisation { pairing, lemma, own })
    }

    /// `form`, which is in lower case, as the lexeme `lemma` has it in `cell`.
    pub(crate) fn put_on(
        &self,
        capitalisation: Capitalisation,
        form: &str,
        cell: Key,
        lemma: &str,
    ) -> String {
        let case =
            capitalisation.own.unwrap_or_else(|| self.usual_case(cell, capitalisation.lemma));
        capitalisation.pairing.raise(form, case, lemma)
    }

    /// The case of the forms in `cell` of a lemma in the case `lemma`. Most examples must agree
    /// for a form to lose its lemma's capitals, and all for it to gain some.
    fn usual_case(&self, cell: Key, lemma: Case) -> Case {
        let votes = [Some(cell), None].into_iter().find_map(|cell| self.votes.get(&(cell, lemma)));
        let Some(votes) = votes else { return lemma };
        let all: usize = votes.iter().sum();
        let needed = if lemma == Case::Lower { all } else { all / 2 + 1 };
        let cases = [Case::Lower, Case::Title, Case::Upper];
        cases.into_iter().find(|&case| votes[case as usize] >= needed).unwrap_or(lemma)
    }

    fn pairing_for(&self, lemma: &str) -> Pairing {
        if self.pairing == Pairing::Turkic { self.pairing } else { Pairing::of(lemma) }
    }
}

impl Acronyms {
    fn new(lexemes: &[Written], pairing: Pairing) -> Self {
        let acronyms = lexemes.iter().filter(|lexeme| is_acronym(lexeme));
        let ordinary = lexemes.iter().filter(|lexeme| Case::of(lexeme.lemma) != Case::Upper);
        let ordinary_lemmas: FxHashSet<_> =
            ordinary.map(|it| pairing.lower(it.lemma).into_owned()).collect();
        let mut lengths: Vec<_> = acronyms.map(|lexeme| lexeme.lemma.chars().count()).collect();
        lengths.sort_unstable();
        Self {
            median_length: lengths.get(lengths.len() / 2).copied().unwrap_or(0),
            ordinary_endings: ordinary_lemmas.iter().map(|lemma| ending(lemma)).collect(),
            ordinary_lemmas,
        }
    }

    /// Whether a lexeme with its lemma in capitals may be an acronym. It is none if it has an affix
    /// in capitals, is an ordinary lemma, or is longer than most acronyms and ends as a word does.
    fn include(&self, lexeme: &Written, pairing: Pairing) -> bool {
        let lemma = pairing.lower(lexeme.lemma);
        let is_long = lemma.chars().count() > self.median_length;
        let is_ordinary = self.ordinary_lemmas.contains(&*lemma)
            || is_long && self.ordinary_endings.contains(&ending(&lemma));
        !is_ordinary && lexeme.words().all(|word| word == lexeme.lemma)
    }
}

fn gains_inner_capital(lexeme: &Written) -> bool {
    !has_inner_capital(lexeme.lemma) && lexeme.words().any(has_inner_capital)
}

fn is_acronym(lexeme: &Written) -> bool {
    Case::of(lexeme.lemma) == Case::Upper
        && lexeme.words().any(|word| Case::of(word) == Case::Mixed)
}

fn ending(lemma: &str) -> String {
    lemma.chars().rev().take(3).collect()
}
