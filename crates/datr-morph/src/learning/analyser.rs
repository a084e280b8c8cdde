//! Giving any lexeme of the language its underlying forms.

use rustc_hash::FxHashMap;

use super::lexemes::{Form, Lexeme, Word};
use super::model::{Class, Entry, Model, count};
use super::patterns::Counts;
use crate::sound_set::Morph;
use crate::{Phonology, Underlying, common_prefix};

/// A phonology, with the affixes that it was learnt from.
#[derive(Debug)]
pub struct Analyser {
    phonology: Phonology,
    /// The phonology without each of its rules.
    for_exceptions: Vec<Phonology>,
    classes: Vec<Class>,
    counts: Counts,
    /// For what the forms of a word of the sample share, the root that the search found.
    roots: FxHashMap<Morph, Vec<Morph>>,
}

/// A lexeme before any pattern or rule has applied.
#[derive(Clone, Debug)]
pub struct Analysis {
    /// Its underlying root.
    pub root: String,
    /// Whether that serves all its forms, with affixes close to those of a known class.
    pub is_regular: bool,
    /// The position of a rule to which it is an exception.
    pub exemption: Option<usize>,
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
    /// The analyser for `model`, which is that of `words`.
    pub(super) fn new(
        Model { phonology, classes, entries }: Model,
        words: &[Word],
        counts: Counts,
    ) -> Self {
        let mut roots = FxHashMap::<_, Vec<_>>::default();
        for (word, entry) in words.iter().zip(entries) {
            roots.entry(word.root.clone()).or_default().push(entry.root);
        }
        let for_exceptions =
            (0..phonology.rules.len()).map(|rule| phonology.without(rule)).collect();
        Self { phonology, for_exceptions, classes, counts, roots }
    }

    /// The patterns and rules.
    pub fn phonology(&self) -> &Phonology {
        &self.phonology
    }

    /// For each rule, the phonology of the lexemes that are exceptions to it.
    pub fn for_exceptions(&self) -> &[Phonology] {
        &self.for_exceptions
    }

    /// The analyses of `lexemes`. It is quickest if they inflect alike.
    pub fn analyse(&self, lexemes: &[Lexeme]) -> Vec<Analysis> {
        let mut precedent = None;
        let analyse = |lexeme: &Lexeme| {
            let word = Word::read(&self.phonology.inventory, lexeme);
            let entry =
                precedent.as_ref().and_then(|it| self.follow(it, &word)).unwrap_or_else(|| {
                    let (entry, faults) =
                        self.phonology.fit(&self.classes, &word, &self.roots(&word));
                    let kept = common_prefix(&word.root, &entry.root);
                    let ending = (word.root.len() - kept, entry.root[kept..].into());
                    if precedent.as_ref().is_none_or(|it: &Precedent| faults <= it.faults) {
                        precedent = Some(Precedent { class: entry.class, ending, faults });
                    }
                    entry
                });
            let usual = self.analysis(&self.phonology, lexeme, &entry);
            self.exceptional(lexeme, &word, entry, usual.statements()).unwrap_or(usual)
        };
        lexemes.iter().map(analyse).collect()
    }

    fn roots(&self, word: &Word) -> Vec<Morph> {
        let mut roots = self.roots.get(&word.root).cloned().unwrap_or_default();
        match self.phonology.patterns.is_empty() {
            true => roots.push(word.root.clone()),
            false => roots.extend(word.roots(&self.phonology.inventory)),
        }
        roots
    }

    fn follow(
        &self,
        Precedent { class, ending, faults }: &Precedent,
        word: &Word,
    ) -> Option<Entry> {
        let kept = word.root.len().checked_sub(ending.0).filter(|&it| it > 0)?;
        let root = Morph::from_iter(word.root[..kept].iter().chain(&ending.1).copied());
        (count(&self.phonology.word_faults(&self.classes[*class], &root, word)) <= *faults)
            .then_some(Entry { class: *class, root })
    }

    /// The best analysis as an exception to one rule, if that takes fewer than so many `statements`.
    fn exceptional(
        &self,
        lexeme: &Lexeme,
        word: &Word,
        entry: Entry,
        statements: usize,
    ) -> Option<Analysis> {
        let faults = |phonology: &Phonology| {
            count(&phonology.word_faults(&self.classes[entry.class], &entry.root, word))
        };
        let usual = (statements > 1).then(|| faults(&self.phonology))?;
        let helpful = self.for_exceptions.iter().enumerate().filter(|(_, it)| faults(it) != usual);
        let analyses = helpful.map(|(rule, phonology)| {
            let entry = phonology.fit(&self.classes, word, &self.roots(word)).0;
            Analysis { exemption: Some(rule), ..self.analysis(phonology, lexeme, &entry) }
        });
        analyses.min_by_key(Analysis::statements).filter(|it| it.statements() < statements)
    }

    fn analysis(
        &self,
        phonology: &Phonology,
        lexeme: &Lexeme,
        Entry { class, root }: &Entry,
    ) -> Analysis {
        let (inventory, stems) = (&phonology.inventory, phonology.stems(root));
        let (mut departures, mut has_other_stems) = (0, false);
        let underlying = |&(cell, text): &(usize, &str)| {
            let form = Form::read(inventory, cell, text)?;
            let expected =
                self.classes[*class][cell].clone().unwrap_or_else(|| phonology.cut(root, &form));
            let (exponent, stem) = phonology.repair(&expected, &stems, &form, &self.counts)?;
            departures += usize::from(exponent != expected);
            has_other_stems |= stem != *root;
            let [prefix, stem, suffix] =
                [&exponent.prefix, &stem, &exponent.suffix].map(|it| inventory.write(it));
            Some(Underlying { prefix, pattern: exponent.pattern, stem, suffix })
        };
        let forms: Vec<_> = lexeme.forms.iter().map(underlying).collect();
        let is_regular = !has_other_stems && 2 * departures <= forms.len();
        Analysis { root: inventory.write(root), is_regular, exemption: None, forms }
    }
}

impl Analysis {
    /// How many things must be said of the lexeme beside its stems and its affixes.
    fn statements(&self) -> usize {
        self.forms.iter().filter(|it| it.is_none()).count() + usize::from(self.exemption.is_some())
    }
}
