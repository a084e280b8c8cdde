//! Words as strings of numbered units.

use std::borrow::Cow;

use compact_str::CompactString;
use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;
use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;
use unicode_segmentation::UnicodeSegmentation;

use crate::Articulation;

/// A letter, a mark or a phoneme, by its position in an [`Alphabet`].
pub type Unit = u32;

/// A word as units.
pub type Word = Vec<Unit>;

/// What the units of a word are.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Units {
    /// Letters with their marks.
    Graphemes,
    /// Letters and marks apart, so that one rule can put an umlaut or a vowel sign on any letter.
    LettersAndMarks,
    /// Whatever stands between spaces.
    Phonemes,
}

/// The part that a unit plays in a word.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// A letter, or a phoneme.
    Letter,
    /// A diacritic shared by alphabetic scripts, which only modifies its letter.
    Accent,
    /// Any other mark, such as an Indic or Arabic vowel sign.
    Sign,
    /// A space or a hyphen.
    Gap,
}

/// The units met so far.
#[derive(Clone, Debug)]
pub struct Alphabet {
    units: Units,
    texts: IndexSet<CompactString, FxBuildHasher>,
    kinds: Vec<Kind>,
    articulations: Vec<Articulation>,
}

impl Alphabet {
    /// An alphabet of ASCII alone.
    pub fn new(units: Units) -> Self {
        let mut alphabet = Self {
            units,
            texts: IndexSet::default(),
            kinds: Vec::new(),
            articulations: Vec::new(),
        };
        // With ASCII numbered as itself, most words need no look-up at all.
        for code in 0..128u8 {
            alphabet.unit(char::from(code).encode_utf8(&mut [0; 1]));
        }
        alphabet
    }

    /// An empty alphabet for the same kind of text, whose marks stay with their letters.
    pub fn with_whole_letters(&self) -> Self {
        Self::new(if self.units == Units::Phonemes { Units::Phonemes } else { Units::Graphemes })
    }

    /// The number of units.
    #[expect(clippy::len_without_is_empty, reason = "it always holds ASCII")]
    #[inline]
    pub fn len(&self) -> usize {
        self.kinds.len()
    }

    /// The units of `text`, numbering any that are new.
    pub fn read(&mut self, text: &str) -> Word {
        let mut word = Word::with_capacity(text.len());
        split(self.units, text, |piece| word.push(self.unit(piece)));
        word
    }

    /// Like [`Self::read`], but copies a borrowed alphabet only if a unit is new to it.
    pub fn read_shared(alphabet: &mut Cow<'_, Self>, text: &str) -> Word {
        let mut word = Word::with_capacity(text.len());
        split(alphabet.units, text, |piece| {
            word.push(alphabet.find(piece).unwrap_or_else(|| alphabet.to_mut().unit(piece)));
        });
        word
    }

    /// The text of `word`, in NFC.
    pub fn write(&self, word: &[Unit]) -> String {
        let pieces: Vec<&str> = word.iter().map(|&unit| self.text(unit)).collect();
        let text = pieces.join(self.separator());
        if text.is_ascii() { text } else { text.nfc().collect() }
    }

    /// What is written between two units.
    pub fn separator(&self) -> &'static str {
        if self.units == Units::Phonemes { " " } else { "" }
    }

    /// How `unit` is written.
    pub fn text(&self, unit: Unit) -> &str {
        &self.texts[unit as usize]
    }

    /// The part that `unit` plays.
    #[inline]
    pub fn kind(&self, unit: Unit) -> Kind {
        self.kinds[unit as usize]
    }

    /// Whether `unit` belongs to the letter before it, and so may not be parted from it.
    #[inline]
    pub fn is_mark(&self, unit: Unit) -> bool {
        matches!(self.kind(unit), Kind::Accent | Kind::Sign)
    }

    /// How `unit` sounds in most languages that have it.
    #[inline]
    pub fn articulation(&self, unit: Unit) -> Articulation {
        self.articulations[unit as usize]
    }

    /// Each mark of `word`, after the unit that it follows.
    pub fn marked(&self, word: &[Unit]) -> impl Iterator<Item = (Unit, Unit)> {
        word.windows(2).map(|pair| (pair[0], pair[1])).filter(|pair| self.is_mark(pair.1))
    }

    fn find(&self, piece: &str) -> Option<Unit> {
        match piece.as_bytes() {
            &[code] if usize::from(code) < self.len() => Some(code.into()),
            _ => self.texts.get_index_of(piece).map(|index| index as Unit),
        }
    }

    fn unit(&mut self, piece: &str) -> Unit {
        self.find(piece).unwrap_or_else(|| {
            self.kinds.push(match piece.chars().next() {
                Some(' ' | '-') => Kind::Gap,
                _ if self.units != Units::LettersAndMarks => Kind::Letter,
                Some('\u{300}'..='\u{36f}') => Kind::Accent,
                Some(first) if is_combining_mark(first) => Kind::Sign,
                _ => Kind::Letter,
            });
            self.articulations.push(piece.chars().next().map(Articulation::of).unwrap_or_default());
            self.texts.insert_full(piece.into()).0 as Unit
        })
    }
}

fn split(units: Units, text: &str, mut each: impl FnMut(&str)) {
    match units {
        Units::Phonemes => text.nfc().collect::<String>().split_whitespace().for_each(each),
        _ if text.is_ascii() => (0..text.len()).for_each(|at| each(&text[at..=at])),
        Units::Graphemes => text.nfc().collect::<String>().graphemes(true).for_each(each),
        Units::LettersAndMarks => {
            let text: String = text.nfd().collect();
            for grapheme in text.graphemes(true) {
                if grapheme.starts_with(char::is_alphabetic) {
                    grapheme.split_inclusive(|_| true).for_each(&mut each);
                } else {
                    each(grapheme);
                }
            }
        }
    }
}

/// How many units two words share at the front.
#[inline]
pub fn common_prefix<T: PartialEq>(a: &[T], b: &[T]) -> usize {
    a.iter().zip(b).take_while(|(a, b)| a == b).count()
}

/// How many units two words share at the back.
#[inline]
pub fn common_suffix<T: PartialEq>(a: &[T], b: &[T]) -> usize {
    a.iter().rev().zip(b.iter().rev()).take_while(|(a, b)| a == b).count()
}
