//! Invented languages. The shared tasks have few that reduplicate, mutate or use templates, and few
//! tables as small and as regular as those of a textbook.

use crate::dice::Dice;

const VOICELESS: &str = "ptksfh";
const VOICED: &str = "bdgzvmnlrj";

/// Vowels in the same place of the two rows agree but for backness.
const VOWELS: [&str; 2] = ["aoui", "eöüi"];

pub(crate) struct Language {
    has_harmony: bool,
    /// Whether a suffix's first stop is voiceless after a voiceless sound.
    assimilates: bool,
    /// Whether its roots are three consonants, with vowels by class.
    has_templates: bool,
    /// How many syllables in four are closed.
    codas: usize,
    choice: Choice,
    /// An exponent for each cell.
    classes: Vec<Vec<Exponent>>,
}

/// What settles a word's class.
#[derive(Clone, Copy)]
enum Choice {
    Chance,
    KindOfLastSound,
    KindOfFirstSound,
    LastLetter,
}

#[derive(Clone)]
struct Exponent {
    prefix: String,
    process: Process,
    infix: String,
    suffix: String,
}

#[derive(Clone)]
enum Process {
    None,
    /// Repeats the syllable at this place, counted from the start or, if negative, from the end.
    Repeat(isize),
    RepeatClosed,
    RepeatAll,
    /// Each letter of the first string becomes that of the second, at the start or at the end.
    Mutate {
        at_start: bool,
        from: String,
        to: String,
    },
    /// Puts these in the places of the vowels.
    Vowels([String; 2]),
}

impl Language {
    pub(crate) fn new(dice: &mut Dice) -> Self {
        let has_templates = dice.one_in(6);
        let (has_prefixes, has_infixes) = (dice.one_in(3), dice.one_in(8));
        let processes = [(); 2].map(|()| Process::new(dice, has_templates));
        let exponent = |dice: &mut Dice| Exponent {
            prefix: if has_prefixes && dice.one_in(2) {
                syllable(dice, 1, 0)
            } else {
                String::new()
            },
            process: match dice.one_in(3) && !has_templates {
                true => Process::None,
                false => dice.pick(&processes).clone(),
            },
            infix: if has_infixes && dice.one_in(2) { "um".into() } else { String::new() },
            suffix: if dice.one_in(4) { String::new() } else { suffix(dice) },
        };
        let first = Vec::from_iter((0..=dice.below(6)).map(|_| exponent(dice)));
        let mut classes = vec![first.clone()];
        for _ in 0..dice.below(3) {
            let vary = |it: &Exponent| if dice.one_in(2) { exponent(dice) } else { it.clone() };
            classes.push(first.iter().map(vary).collect());
        }
        let choices =
            [Choice::Chance, Choice::KindOfLastSound, Choice::KindOfFirstSound, Choice::LastLetter];
        Self {
            has_harmony: dice.one_in(3),
            assimilates: dice.one_in(3),
            has_templates,
            codas: dice.below(4),
            choice: *dice.pick(&choices),
            classes,
        }
    }

    /// The rows of a new lexeme: its lemma, a form and the form's cell.
    pub(crate) fn lexeme(&self, dice: &mut Dice) -> Vec<String> {
        let syllables = self.syllables(dice);
        let lemma = syllables.concat();
        let kind = |letter: char| {
            usize::from(is_vowel(letter)) + 2 * usize::from(VOICELESS.contains(letter))
        };
        let class = match self.choice {
            _ if dice.one_in(25) => dice.below(self.classes.len()),
            Choice::Chance => dice.below(3).min(dice.below(3)),
            Choice::KindOfLastSound => lemma.chars().last().map_or(0, kind),
            Choice::KindOfFirstSound => lemma.chars().next().map_or(0, kind),
            Choice::LastLetter => lemma.chars().last().map_or(0, |it| it as usize),
        };
        let exponents = self.classes[class % self.classes.len()].iter().enumerate();
        exponents
            .map(|(cell, it)| format!("{lemma}\t{}\tN;LGSPEC{cell}", self.form(&syllables, it)))
            .collect()
    }

    fn syllables(&self, dice: &mut Dice) -> Vec<String> {
        let backness = dice.below(2);
        if self.has_templates {
            return Vec::from_iter((0..3).map(|_| format!("{}a", consonant(dice))));
        }
        let mut syllable = |_| {
            let backness = if self.has_harmony { backness } else { dice.below(2) };
            syllable(dice, self.codas, backness)
        };
        let mut syllables = Vec::from_iter((0..3).map(&mut syllable));
        syllables.truncate(*dice.pick(&[1, 2, 2, 2, 3]));
        if dice.one_in(6) {
            syllables[0].remove(0);
        }
        syllables
    }

    fn form(&self, syllables: &[String], exponent: &Exponent) -> String {
        let mut stem = exponent.process.apply(syllables);
        stem.insert_str(stem.find(is_vowel).unwrap_or(0), &exponent.infix);
        let mut suffix = exponent.suffix.clone();
        let last_vowel = stem.chars().rfind(|&it| is_vowel(it) && it != 'i');
        if self.has_harmony && last_vowel.is_none_or(|it| VOWELS[1].contains(it)) {
            suffix = suffix.chars().map(|it| swap(it, VOWELS[0], VOWELS[1])).collect();
        }
        if self.assimilates && stem.ends_with(|it| VOICELESS.contains(it)) && !suffix.is_empty() {
            let first = swap(suffix.remove(0), &VOICED[..5], VOICELESS);
            suffix.insert(0, first);
        }
        format!("{}{stem}{suffix}", exponent.prefix)
    }
}

impl Process {
    fn new(dice: &mut Dice, has_templates: bool) -> Self {
        let mut vowel = || (*dice.pick(&["", "a", "i", "u", "aa", "uu"])).to_owned();
        if has_templates {
            return Self::Vowels([vowel(), vowel() + "i"].map(|it| it.chars().take(2).collect()));
        }
        match dice.below(12) {
            0 => Self::Repeat(*dice.pick(&[0, 0, -1, -2])),
            1 => dice.pick(&[Self::RepeatClosed, Self::RepeatAll, Self::Repeat(0)]).clone(),
            2..6 => {
                let from = String::from_iter((0..3 + dice.below(8)).map(|_| consonant(dice)));
                let to = from.chars().map(|_| consonant(dice)).collect();
                Self::Mutate { at_start: dice.one_in(2), from, to }
            }
            _ => Self::None,
        }
    }

    fn apply(&self, syllables: &[String]) -> String {
        let mut word = syllables.concat();
        match self {
            Self::None => word,
            Self::Repeat(place) => {
                let at = place.rem_euclid(syllables.len() as isize) as usize;
                let copy = if *place == -1 {
                    &syllables[at]
                } else {
                    syllables[at].trim_end_matches(|it| !is_vowel(it))
                };
                [&syllables[..at].concat(), copy, &syllables[at..].concat()].concat()
            }
            Self::RepeatClosed => {
                let onset = word.chars().take_while(|&it| !is_vowel(it)).count();
                word.chars().take(onset + 2).chain(word.chars()).collect()
            }
            Self::RepeatAll => word.repeat(2),
            Self::Mutate { at_start, from, to } => {
                let last = word.char_indices().next_back().map_or(0, |it| it.0);
                let at = if *at_start { 0 } else { last };
                let new = swap(word.remove(at), from, to);
                word.insert(at, new);
                word
            }
            Self::Vowels([first, second]) => {
                let radicals = Vec::from_iter(word.chars().step_by(2));
                format!("{}{first}{}{second}{}", radicals[0], radicals[1], radicals[2])
            }
        }
    }
}

fn is_vowel(letter: char) -> bool {
    VOWELS.iter().any(|it| it.contains(letter))
}

/// What stands in `to` where `letter` is in `from`, or else `letter` itself.
fn swap(letter: char, from: &str, to: &str) -> char {
    from.chars().zip(to.chars()).find(|it| it.0 == letter).map_or(letter, |it| it.1)
}

fn consonant(dice: &mut Dice) -> char {
    *dice.pick(&Vec::from_iter(VOICELESS.chars().chain(VOICED.chars())))
}

/// One that is closed `codas` times in four, with a vowel from that row of [`VOWELS`].
fn syllable(dice: &mut Dice, codas: usize, backness: usize) -> String {
    let (onset, vowel) = (consonant(dice), *dice.pick(&Vec::from_iter(VOWELS[backness].chars())));
    [onset, vowel].into_iter().chain((dice.below(4) < codas).then(|| consonant(dice))).collect()
}

fn suffix(dice: &mut Dice) -> String {
    let syllable = syllable(dice, 2, 0);
    syllable.chars().skip(dice.below(2)).collect()
}
