//! Cutting a form into morphs, and giving each its part of the gloss.
//!
//! `derivation` follows the trace to the equations that spell the form, and `respelling` carries
//! their bounds through sound rules. `stem` finds the stem among them, and `exponence` deals the
//! cell's tags out.

mod cut;
mod derivation;
mod exponence;
mod exponents;
mod pieces;
mod respelling;
mod stem;

use compact_str::CompactString;
use datr_eval::{Evaluator, NodeId};
use datr_morph::{Alphabet, Units};
use datr_syntax::nfc;

use self::cut::{Cut, Kind};
pub(crate) use self::exponents::Exponents;
use crate::Analyser;
use crate::cells::Cell;

/// A part of a word, with its part of the gloss.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Morph {
    /// How it is spelt.
    pub form: CompactString,
    /// For a stem, its meaning, or else itself or the lemma that lacks it. A particle stands for itself.
    pub meaning: CompactString,
    /// The labels of what it expresses, such as `GEN.PL`.
    pub features: CompactString,
    /// The labels of what nothing expresses at this point of the word.
    pub covert: CompactString,
}

/// One thread's means of cutting forms.
pub(crate) struct Cutter<'a> {
    analyser: &'a Analyser<'a>,
    alphabet: Alphabet,
}

impl<'a> Cutter<'a> {
    pub(crate) fn new(analyser: &'a Analyser) -> Self {
        Self { analyser, alphabet: Alphabet::new(Units::Graphemes) }
    }

    /// The morphs of each variant of `node` in `cell`.
    pub(crate) fn cut(
        &mut self,
        evaluator: &mut Evaluator,
        node: NodeId,
        cell: usize,
    ) -> Vec<Vec<Cut>> {
        let (path, tags) = (self.analyser.cells.path(cell), self.analyser.cells[cell].glossed());
        let Some(query) = evaluator.trace(node, path) else { return Vec::new() };
        let lemma = self.analyser.lemmas.of(node);
        let pieces = derivation::pieces(query, self.analyser, &mut self.alphabet);
        let variants = pieces.split(|piece| piece.text == datr_eval::VARIANT_SEPARATOR);
        let cut = |pieces| exponence::deal(stem::gather(pieces, lemma, &mut self.alphabet), tags);
        variants.map(cut).collect()
    }
}

/// The variant that is `form`, or else the first cut after the same pattern: `form` has the affixes
/// that it shares with that at either end, and the rest is its stem.
pub(crate) fn fit(mut variants: Vec<Vec<Cut>>, form: &str, cell: &Cell) -> Vec<Cut> {
    let spells = |cuts: &Vec<Cut>| nfc(&String::from_iter(cuts.iter().map(|it| &*it.text))) == form;
    if let Some(position) = variants.iter().position(spells) {
        return variants.swap_remove(position);
    }
    let by_analogy = |model: &Vec<Cut>| {
        let (mut rest, mut cuts) = (form, &model[..]);
        let (mut before, mut after) = (Vec::new(), Vec::new());
        while let [first, others @ ..] = cuts
            && first.kind == Kind::Affix
            && let Some(shorter) = rest.strip_prefix(&*first.text).filter(|it| !it.is_empty())
        {
            (rest, cuts) = (shorter, others);
            before.push(first.clone());
        }
        while let [others @ .., last] = cuts
            && last.kind == Kind::Affix
            && let Some(shorter) = rest.strip_suffix(&*last.text).filter(|it| !it.is_empty())
        {
            (rest, cuts) = (shorter, others);
            after.insert(0, last.clone());
        }
        let features = cuts.iter().fold(0, |all, cut| all | cut.features);
        let covert = cuts.iter().fold(0, |all, cut| all | cut.covert);
        before.push(Cut { text: rest.into(), kind: Kind::Stem, features, covert });
        before.append(&mut after);
        before
    };
    let whole = Cut { text: form.into(), kind: Kind::Stem, features: cell.glossed(), covert: 0 };
    variants.iter().map(by_analogy).min_by_key(|it| usize::MAX - it.len()).unwrap_or(vec![whole])
}

/// The morphs of each word of a form, and the position of the word that has the stem. A morph that
/// spans words is glossed in each.
pub(crate) fn label(
    cuts: &[Cut],
    (lemma, meaning): (&str, Option<&str>),
    cell: &Cell,
) -> (Vec<Vec<Morph>>, usize) {
    let (mut words, mut head) = (vec![Vec::with_capacity(cuts.len())], 0);
    for cut in cuts {
        for (index, part) in cut.text.split(' ').enumerate() {
            if index > 0 && words.last().is_some_and(|word| !word.is_empty()) {
                words.push(Vec::new());
            }
            let last = words.len() - 1;
            let form = Some(part.trim_matches('-')).filter(|it| !it.is_empty()).unwrap_or(part);
            let form = CompactString::from(nfc(form));
            // In *passers by*, the last word comes with the ending but is the lemma's.
            let is_lexical = cut.kind == Kind::Affix
                && lemma.split(' ').skip(1).any(|it| it == form)
                && index > 0;
            let cut = if is_lexical { &Cut::PARTICLE } else { cut };
            let meaning = match (cut.kind, meaning) {
                _ if form.is_empty() => continue,
                (Kind::Affix, _) => CompactString::default(),
                (Kind::Stem, Some(meaning)) => as_gloss(meaning),
                // *went* is `go.PST`.
                (Kind::Stem, None) if !lemma.contains(&*form) => as_gloss(lemma),
                (Kind::Stem | Kind::Particle, _) => form.clone(),
            };
            head = if cut.kind == Kind::Stem { last } else { head };
            let (features, covert) = (cell.label(cut.features), cell.label(cut.covert));
            words[last].push(Morph { form, meaning, features, covert });
        }
    }
    (words, head)
}

/// The first sense of `meaning`, without remarks in brackets. A hyphen or a space would start the
/// gloss of another morph.
pub(crate) fn as_gloss(meaning: &str) -> CompactString {
    let mut pieces = meaning.split(['(', ')']).step_by(2).flat_map(|it| it.split([',', ';']));
    let sense = pieces.find(|it| !it.trim().is_empty()).unwrap_or(meaning);
    Vec::from_iter(sense.split_whitespace()).join(".").replace('-', "_").into()
}

impl Morph {
    /// Its gloss, with `write` applied to the meaning and `write_labels` to the rest.
    pub(crate) fn gloss_with(
        &self,
        write: impl Fn(&str) -> String,
        write_labels: impl Fn(&str) -> String,
    ) -> String {
        let mut labels = String::new();
        if !self.features.is_empty() {
            labels.extend([if self.meaning.is_empty() { "" } else { "." }, &self.features]);
        }
        if !self.covert.is_empty() {
            labels.extend(["[", &self.covert, "]"]);
        }
        let meaning = (!self.meaning.is_empty()).then(|| write(&self.meaning));
        meaning.into_iter().chain((!labels.is_empty()).then(|| write_labels(&labels))).collect()
    }

    /// Its gloss, such as `house`, `GEN.PL`, `go.PST` or `boy[NOM.SG]`.
    pub fn gloss(&self) -> String {
        self.gloss_with(str::to_owned, str::to_owned)
    }
}
