//! Giving any lexeme of the language its underlying forms.

use rustc_hash::FxHashMap;

use super::lexemes::{Form, Lexeme, Word};
use super::model::{Class, Entry, Exponent, count};
use super::patterns::{Counts, likeliest};
use crate::segments::{self, Morphs, Part};
use crate::sound_set::Morph;
use crate::{Phonology, Sound, Underlying};

/// One repair may undo a rule's context, and so call for another.
const MOST_REPAIRS: usize = 3;

/// A phonology, with the affixes that it was learnt from.
#[derive(Debug)]
pub struct Analyser {
    pub(super) phonology: Phonology,
    pub(super) classes: Vec<Class>,
    pub(super) counts: Counts,
    /// For what the forms of a word of the sample share, the root that the search found.
    pub(super) roots: FxHashMap<Morph, Vec<Morph>>,
}

/// A lexeme before any pattern or rule has applied.
#[derive(Clone, Debug)]
pub struct Analysis {
    /// Its underlying root.
    pub root: String,
    /// Whether that serves all its forms, with affixes close to those of a known class.
    pub is_regular: bool,
    /// One for each of its forms, unless the rules could not have given that from anything like it.
    pub forms: Vec<Option<Underlying<String>>>,
}

/// How a lexeme's root was found, for others of its paradigm to follow.
struct Precedent {
    class: usize,
    /// How many sounds came off the end of what its forms share, and those put there.
    ending: (usize, Morph),
    faults: usize,
}

impl Analyser {
    /// The patterns and rules.
    pub fn phonology(&self) -> &Phonology {
        &self.phonology
    }

    /// The analyses of `lexemes`. It is quickest if they inflect alike.
    pub fn analyse(&self, lexemes: &[Lexeme]) -> Vec<Analysis> {
        let mut precedent = None;
        let analyse = |lexeme: &Lexeme| {
            let word = Word::read(&self.phonology.inventory, lexeme);
            let entry = precedent.as_ref().and_then(|it| self.follow(it, &word)).unwrap_or_else(|| {
                let (entry, faults) = self.fit(&word);
                let kept = word.root.iter().zip(&entry.root).take_while(|(a, b)| a == b).count();
                let ending = (word.root.len() - kept, entry.root[kept..].into());
                if precedent.as_ref().is_none_or(|it: &Precedent| faults <= it.faults) {
                    precedent = Some(Precedent { class: entry.class, ending, faults });
                }
                entry
            });
            self.analysis(lexeme, &entry)
        };
        lexemes.iter().map(analyse).collect()
    }

    fn fit(&self, word: &Word) -> (Entry, usize) {
        let mut roots = self.roots.get(&word.root).cloned().unwrap_or_default();
        match self.phonology.patterns.is_empty() {
            true => roots.push(word.root.clone()),
            false => roots.extend(word.roots(&self.phonology.inventory)),
        }
        self.phonology.fit(&self.classes, word, &roots)
    }

    fn follow(&self, Precedent { class, ending, faults }: &Precedent, word: &Word) -> Option<Entry> {
        let kept = word.root.len().checked_sub(ending.0).filter(|&it| it > 0)?;
        let root = Morph::from_iter(word.root[..kept].iter().chain(&ending.1).copied());
        (count(&self.phonology.word_faults(&self.classes[*class], &root, word)) <= *faults)
            .then_some(Entry { class: *class, root })
    }

    fn analysis(&self, lexeme: &Lexeme, Entry { class, root }: &Entry) -> Analysis {
        let (inventory, stems) = (&self.phonology.inventory, self.phonology.stems(root));
        let (mut departures, mut has_other_stems) = (0, false);
        let underlying = |&(cell, text): &(usize, &str)| {
            let form = Form::read(inventory, cell, text)?;
            let expected = self.classes[*class][cell].clone().unwrap_or_else(|| self.phonology.cut(root, &form));
            let (exponent, stem) = self.repair(&expected, &stems, &form)?;
            departures += usize::from(exponent != expected);
            has_other_stems |= stem != *root;
            let [prefix, stem, suffix] = [&exponent.prefix, &stem, &exponent.suffix].map(|it| inventory.write(it));
            Some(Underlying { prefix, pattern: exponent.pattern, stem, suffix })
        };
        let forms: Vec<_> = lexeme.forms.iter().map(underlying).collect();
        Analysis { root: inventory.write(root), is_regular: !has_other_stems && 2 * departures <= forms.len(), forms }
    }

    /// The exponent and the stem nearest to those `expected` that give `form`.
    fn repair(&self, expected: &Exponent, stems: &[(Option<usize>, Morph)], form: &Form) -> Option<(Exponent, Morph)> {
        let (phonology, root) = (&self.phonology, &stems[0].1);
        let is_applicable = stems.iter().any(|(pattern, _)| *pattern == expected.pattern);
        let mut faults = phonology.faults(expected, root, form);
        if faults.is_empty() && is_applicable {
            return Some((expected.clone(), root.clone()));
        }
        let mut morphs = phonology.mended(expected, root, &faults, false);
        for _ in 0..MOST_REPAIRS {
            faults = self.faults(&morphs, form);
            morphs = super::faults::mend(morphs.each_ref().map(|it| &it[..]), &faults, false);
            if faults.is_empty() {
                break;
            }
        }
        let mut morphs = faults.is_empty().then_some(morphs)?;

        let whole = phonology.inventory.composed(&morphs.concat());
        let is_right = |it: &Exponent| phonology.faults(it, root, form).is_empty();
        let exponents = phonology.exponents(stems, &whole).filter(is_right);
        let pattern = likeliest(&self.counts, form.cell, exponents).map(|it| {
            morphs = [it.prefix, phonology.stem(it.pattern, root), it.suffix];
            it.pattern
        });
        self.undo_harmony(&mut morphs, form);
        let [prefix, stem, suffix] = morphs;
        let stem = if pattern.is_some() { root.clone() } else { stem };
        Some((Exponent { prefix, pattern: pattern.flatten(), suffix }, stem)).filter(|it| !it.1.is_empty())
    }

    /// Puts in the affixes the sounds from which harmony would give theirs, so that twins agree.
    fn undo_harmony(&self, morphs: &mut Morphs, form: &Form) {
        for part in [Part::Prefix, Part::Suffix].map(|it| it as usize) {
            for at in 0..morphs[part].len() {
                let surface: Sound = morphs[part][at];
                morphs[part][at] = self.phonology.before_harmony(surface);
                if morphs[part][at] != surface && !self.faults(morphs, form).is_empty() {
                    morphs[part][at] = surface;
                }
            }
        }
    }

    fn faults(&self, [prefix, stem, suffix]: &Morphs, form: &Form) -> super::faults::Faults {
        let mut word = segments::join([prefix, stem, suffix]);
        self.phonology.apply(&mut word, ..);
        super::faults::find(&self.phonology.inventory, &word, &form.sounds)
    }
}
