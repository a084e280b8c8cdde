//! The cuts that a table makes in its own forms, as in `ev-ler-de`.

use std::borrow::Cow;
use std::cmp::Reverse;

use compact_str::CompactString;
use rustc_hash::FxHashMap;

use crate::{CellId, Lexeme, Spelling, text};

/// How people write a morph that has no sound. All but the first may also be letters of a word.
const ZEROS: [&str; 4] = ["∅", "Ø", "ø", "0"];

/// The byte offsets at which a form's second and later morphs start.
pub(crate) type Offsets = Box<[usize]>;

/// Where the forms of a table were cut. The forms themselves are without the separators.
///
/// A form is found by its lemma and cell, so the cuts hold in any copy with fewer lexemes or forms.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Cuts(FxHashMap<(CompactString, CellId, CompactString), Offsets>);

impl Cuts {
    /// Whether no form is cut.
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// The morphs of a lexeme's `form` in `cell`. A form that is not cut is one.
    ///
    /// ```
    /// # use datr_table::{Input, Options, read};
    /// let options = Options { morphs: vec!["-".into()], ..Options::default() };
    /// let (table, _) = read(&[Input::text("t", "ev\tev-ler-de\tN;PL;LOC\n")], &options)?;
    /// let cell = datr_table::CellId::new(0);
    /// assert!(table.lexemes[0].forms(cell).eq(["evlerde"]));
    /// assert_eq!(table.cuts.morphs(&table.lexemes[0], cell, "evlerde"), ["ev", "ler", "de"]);
    /// # Ok::<(), datr_table::Error>(())
    /// ```
    pub fn morphs<'f>(&self, lexeme: &Lexeme, cell: CellId, form: &'f str) -> Vec<&'f str> {
        let cuts = self.0.get(&(lexeme.lemma.clone(), cell, form.into())).map_or(&[][..], |it| it);
        let bounds = [&[0], cuts, &[form.len()]].concat();
        bounds.array_windows().map(|&[start, end]| &form[start..end]).collect()
    }

    /// Of rows that cut one form differently, the one with more morphs holds, whichever came first.
    pub(crate) fn insert(&mut self, key: (CompactString, CellId, CompactString), cuts: Offsets) {
        let known = self.0.entry(key).or_default();
        if (Reverse(cuts.len()), &cuts) < (Reverse(known.len()), known) {
            *known = cuts;
        }
    }

    pub(crate) fn renumbered(self, new_cell: &[CellId]) -> Self {
        let mut new = Self::default();
        for ((lemma, cell, form), cuts) in self.0 {
            new.insert((lemma, new_cell[cell.index()], form), cuts);
        }
        new
    }
}

/// What stands between morphs.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Separators<'a> {
    pub(crate) marks: &'a [String],
    pub(crate) spelling: Spelling,
}

impl Separators<'_> {
    pub(crate) fn are_in(self, text: &str) -> bool {
        self.marks.iter().any(|mark| text.contains(mark.as_str()))
    }

    /// `written` without its separators and zero morphs, and where they were. If nothing would be
    /// left, it stays as it is.
    pub(crate) fn remove(self, written: &str, lemma: &str) -> (CompactString, Offsets) {
        let Some((first, others)) = self.marks.split_first().filter(|_| self.are_in(written))
        else {
            return (written.into(), Offsets::default());
        };
        let alike =
            others.iter().fold(Cow::from(written), |it, mark| it.replace(mark, first).into());
        let is_spaced = self.spelling == Spelling::Phonemes;
        let morphs = alike.split(first.as_str()).map(|it| if is_spaced { it.trim() } else { it });
        let morphs: Vec<&str> = morphs.filter(|morph| !morph.is_empty()).collect();
        let (mut form, mut cuts) = (CompactString::default(), Vec::new());
        for index in (0..morphs.len()).filter(|&index| !is_zero(&morphs, index, lemma)) {
            let (start, last) = (form.len(), form.chars().next_back());
            let space = if is_spaced && start > 0 { " " } else { "" };
            form.extend([space, morphs[index]]);
            // A tone mark that is a morph may make one character with the letter before it.
            let seam = &form[start - last.map_or(0, char::len_utf8)..];
            if text::nfc(seam) != seam {
                form = text::nfc(&form);
            } else if start > 0 {
                cuts.push(start);
            }
        }
        cuts.retain(|&cut| cut < form.len() && form.is_char_boundary(cut));
        if form.is_empty() { (written.into(), Offsets::default()) } else { (form, cuts.into()) }
    }
}

/// The `ø` of Danish `halv-ø-er` is no zero, as the lemma shows.
fn is_zero(morphs: &[&str], index: usize, lemma: &str) -> bool {
    let mut with_neighbour = morphs[index.saturating_sub(1)..].windows(2).take(1 + index.min(1));
    let morph = morphs[index];
    ZEROS.contains(&morph)
        && (morph == ZEROS[0]
            || lemma != morph && !with_neighbour.any(|pair| lemma.contains(&pair.concat())))
}
