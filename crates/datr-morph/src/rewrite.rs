//! Rules that rewrite a word, such as `*ch -> *ches` and `*a* -> *ä*e`.
//!
//! Whitehill's rules have one star, and so change only the two ends. The inflector's may also
//! make changes inside the word, with a star on either side of each.

use smallvec::SmallVec;

use crate::reduplication::Reduplicant;
use crate::{Alignment, Alphabet, Kind, LONGEST_SEARCHED, Replaced, Unit, Word, common_prefix};

/// One string in place of another.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Change {
    /// What the word has.
    pub from: SmallVec<[Unit; 4]>,
    /// What the form has instead.
    pub to: SmallVec<[Unit; 4]>,
}

impl Change {
    /// `to` in place of `from`.
    pub fn new(from: &[Unit], to: &[Unit]) -> Self {
        Self { from: SmallVec::from_slice(from), to: SmallVec::from_slice(to) }
    }
}

/// Changes to a word, from front to back. What lies between them is kept.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Rule {
    /// The change at the start of the word.
    pub front: Change,
    /// The change at its end.
    pub back: Change,
    inner: Vec<Inner>,
    /// What is written twice before anything is changed.
    reduplicant: Option<Reduplicant>,
    /// After how many units the change at the end has the whole stem again, as in *buku-buku*.
    echo: Option<usize>,
}

/// A change inside the word, at the `nth` place from one edge that has its string and its cue.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
struct Inner {
    change: Change,
    from_back: bool,
    cue: Cue,
    nth: usize,
}

/// Which places are counted.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
enum Cue {
    /// All, even those without the string, which makes the count an offset.
    Offset,
    /// Those with the string.
    String,
    /// Those with the string just after this unit.
    After(Unit),
    /// Those with the string just before this unit.
    Before(Unit),
}

impl Rule {
    /// A rule with one star.
    pub fn new(front: Change, back: Change) -> Self {
        Self { front, back, inner: Vec::new(), reduplicant: None, echo: None }
    }

    /// The most general rules that turn `word` into `form`. One example cannot tell whether an
    /// inner change is found by its offset or by its letters, nor from which edge, so each
    /// reading is a rule. So is each way of taking a repeated part for reduplication.
    pub fn explaining(word: &[Unit], form: &[Unit], alphabet: &Alphabet) -> SmallVec<[Self; 1]> {
        let mut rules = Self::changing(word, form, alphabet);
        for reduplicant in Reduplicant::all(word, form, alphabet) {
            let stem = reduplicant.double(word, alphabet).into_iter();
            let others = stem.flat_map(|stem| Self::changing(&stem, form, alphabet));
            rules.extend(others.map(|it| Self { reduplicant: Some(reduplicant), ..it }));
        }
        rules
    }

    fn changing(word: &[Unit], form: &[Unit], alphabet: &Alphabet) -> SmallVec<[Self; 1]> {
        let alignment = Alignment::new(word, form, alphabet);
        let kept = &alignment.kept;
        let change = |(from, to): Replaced| Change::new(&word[from], &form[to]);
        let (longest, stem) = (alignment.longest(), alignment.stem());
        let mut rules = SmallVec::from_buf([Self::new(
            change((0..stem.word, 0..stem.form)),
            change((stem.word + stem.len..word.len(), stem.form + stem.len..form.len())),
        )]);
        rules.extend(rules[0].echoing(&word[stem.word..][..stem.len]));
        if kept.len() == 1 {
            return rules;
        }
        let last = kept.len() - 1;
        let between = (0 < longest && longest < last).then_some(longest);
        for open in [0, last].into_iter().chain(between) {
            for by_offset in [false, true] {
                let inner = (1..=last).map(|index| {
                    let replaced = alignment.replaced(index);
                    let at = replaced.0.start;
                    let change = change(replaced);
                    let cue = match by_offset {
                        true => Cue::Offset,
                        false => Cue::around(word, at, at + change.from.len(), alphabet),
                    };
                    let mut inner = Inner { change, from_back: index > open, cue, nth: 0 };
                    let nth = inner.places(word).position(|place| place == at).unwrap_or(0);
                    inner.nth = nth;
                    inner
                });
                rules.push(Self {
                    front: change(alignment.replaced(0)),
                    back: change(alignment.replaced(kept.len())),
                    inner: inner.collect(),
                    reduplicant: None,
                    echo: None,
                });
            }
        }
        rules
    }

    /// This one-star rule with an echo, if it writes `stem` again.
    fn echoing(&self, stem: &[Unit]) -> Option<Self> {
        let is_searched = stem.len() > 1 && self.back.to.len() <= LONGEST_SEARCHED;
        let at =
            is_searched.then(|| self.back.to.windows(stem.len()).position(|it| it == stem))??;
        let mut rule = Self { echo: Some(at), ..self.clone() };
        rule.back.to.drain(at..at + stem.len());
        Some(rule)
    }

    /// Whether the rule writes part of the stem twice.
    pub fn reduplicates(&self) -> bool {
        self.reduplicant.is_some() || self.echo.is_some()
    }

    /// Whether `word` has both ends of the left side.
    pub fn fits_ends(&self, word: &[Unit]) -> bool {
        let (front, back) = (&self.front.from, &self.back.from);
        word.len() >= front.len() + back.len()
            && back.iter().rev().zip(word.iter().rev()).all(|(a, b)| a == b)
            && front.iter().zip(word).all(|(a, b)| a == b)
    }

    /// Puts the rewritten `word` in `form`, if the rule matches and parts no mark from its letter.
    pub fn apply(&self, word: &[Unit], alphabet: &Alphabet, form: &mut Word) -> Option<()> {
        match self.reduplicant {
            Some(reduplicant) => self.change(&reduplicant.double(word, alphabet)?, alphabet, form),
            None => self.change(word, alphabet, form),
        }
    }

    fn change(&self, word: &[Unit], alphabet: &Alphabet, form: &mut Word) -> Option<()> {
        if !self.fits_ends(word) {
            return None;
        }
        let end = word.len() - self.back.from.len();
        let keep = |from: usize, to: usize| {
            let kept = word[..end].get(from..to)?;
            (from == 0 || !kept.first().is_some_and(|&unit| alphabet.is_mark(unit))).then_some(kept)
        };
        form.clear();
        form.extend_from_slice(&self.front.to);
        let mut done = self.front.from.len();
        for inner in &self.inner {
            let at = inner.places(word).nth(inner.nth)?;
            if common_prefix(&word[at..], &inner.change.from) < inner.change.from.len() {
                return None;
            }
            form.extend_from_slice(keep(done, at)?);
            form.extend_from_slice(&inner.change.to);
            done = at + inner.change.from.len();
        }
        let (stem, ending) = (keep(done, end)?, self.back.to.split_at(self.echo.unwrap_or(0)));
        form.extend_from_slice(stem);
        form.extend_from_slice(ending.0);
        form.extend_from_slice(self.echo.map_or(&[], |_| stem));
        form.extend_from_slice(ending.1);
        Some(())
    }

    /// The rule as people read it.
    pub fn show(&self, alphabet: &Alphabet) -> String {
        let side = |string: fn(&Change) -> &[Unit]| {
            let mut parts = vec![string(&self.front).to_vec()];
            parts.extend(self.inner.iter().map(|inner| match inner.cue {
                Cue::Offset | Cue::String => string(&inner.change).to_vec(),
                Cue::After(unit) => [&[unit], string(&inner.change)].concat(),
                Cue::Before(unit) => [string(&inner.change), &[unit]].concat(),
            }));
            parts.push(string(&self.back).to_vec());
            let parts: Vec<String> = parts.iter().map(|part| literal(part, alphabet)).collect();
            let separator = alphabet.separator();
            let text = parts.join(&format!("{separator}*{separator}"));
            if separator.is_empty() { text } else { text.trim().to_owned() }
        };
        let repeated =
            self.echo.map(|_| "the stem".into()).or(self.reduplicant.map(Reduplicant::name));
        let echo = repeated.map(|it| format!(" with {it} repeated")).unwrap_or_default();
        format!("{} -> {}{echo}", side(|change| &change.from), side(|change| &change.to))
    }
}

/// Units as they stand in a rule: a star that is a letter is escaped, and a mark has a seat.
pub fn literal(units: &[Unit], alphabet: &Alphabet) -> String {
    let seat = if units.first().is_some_and(|&unit| alphabet.is_mark(unit)) { "◌" } else { "" };
    format!("{seat}{}", alphabet.write(units).replace('\\', "\\\\").replace('*', "\\*"))
}

impl Cue {
    /// The best cue for the change of `word[start..end]`, which has a unit on either side.
    fn around(word: &[Unit], start: usize, end: usize, alphabet: &Alphabet) -> Self {
        let (before, after) = (word[start - 1], word[end]);
        if alphabet.kind(after) == Kind::Gap {
            Self::Before(after)
        } else if alphabet.kind(before) == Kind::Gap || start == end {
            Self::After(before)
        } else {
            Self::String
        }
    }
}

impl Inner {
    /// The places of `word` that are counted, starting at this change's edge.
    fn places(&self, word: &[Unit]) -> impl Iterator<Item = usize> {
        let from = &self.change.from[..];
        let count = (word.len() + 1).saturating_sub(from.len());
        let has_string = move |at: usize| from.iter().zip(&word[at..]).all(|(a, b)| a == b);
        (0..count).map(move |step| if self.from_back { count - 1 - step } else { step }).filter(
            move |&at| match self.cue {
                Cue::Offset => true,
                Cue::String => has_string(at),
                Cue::After(unit) => at > 0 && word[at - 1] == unit && has_string(at),
                Cue::Before(unit) => word.get(at + from.len()) == Some(&unit) && has_string(at),
            },
        )
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Units;

    /// What the rules that explain one example make of another word.
    fn readings(example: (&str, &str), other: &str) -> Vec<String> {
        let mut alphabet = Alphabet::new(Units::LettersAndMarks);
        let [word, form, other] = [example.0, example.1, other].map(|text| alphabet.read(text));
        let mut result = Word::new();
        let rules = Rule::explaining(&word, &form, &alphabet);
        let apply = |rule: &Rule| {
            rule.apply(&other, &alphabet, &mut result).map(|()| alphabet.write(&result))
        };
        let results: std::collections::BTreeSet<String> = rules.iter().filter_map(apply).collect();
        results.into_iter().collect()
    }

    #[test]
    fn an_inner_change_is_read_by_offset_and_by_letter_from_either_edge() {
        assert_eq!(readings(("Gast", "Gäste"), "Palast"), ["Paläste", "Pälaste"]);
        assert_eq!(readings(("Gast", "Gäste"), "Sohn"), ["Söhne"]);
    }

    #[test]
    fn a_letter_before_an_infix_is_kept() {
        assert!(readings(("sulat", "sumulat"), "lakad").contains(&"lumakad".to_owned()));
    }

    #[test]
    fn a_repeated_part_is_also_read_as_reduplication() {
        for (example, other, expected) in [
            (("sulat", "susulat"), "inom", "iinom"),
            (("sulat", "sumusulat"), "kain", "kumakain"),
            (("bato", "batbato"), "plato", "platplato"),
            (("talup", "talupup"), "fidor", "fidoror"),
            (("savali", "savavali"), "maliu", "maliliu"),
            (("buku", "buku-buku"), "rumah", "rumah-rumah"),
            (("ሰበረ", "ሰበሰበረ"), "ቀመለ", "ቀመቀመለ"),
        ] {
            assert!(readings(example, other).contains(&expected.to_owned()), "{expected}");
        }
    }

    #[test]
    fn a_template_keeps_the_consonants() {
        assert!(readings(("šariba", "tašrabu"), "ʕalima").contains(&"taʕlamu".to_owned()));
        assert!(readings(("حَكَمَ", "مَحْكُوم"), "بَلَغَ").contains(&"مَبْلُوغ".to_owned()));
    }

    #[test]
    fn an_accent_is_not_kept_without_its_letter() {
        assert_eq!(readings(("alto", "olto"), "arco"), ["orco"]);
        assert_eq!(readings(("alto", "olto"), "árbol"), [""; 0]);
    }
}
