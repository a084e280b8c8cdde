//! The endings that lemmas are cited with, such as that of an infinitive.
//!
//! Some forms happen to begin their own ending as the lemma does: *hablamos* keeps the *a* of
//! *hablar*, and *hablemos* does not. With the lemma's ending always taken off, each ending is
//! written whole after the same stem, and what is learnt of one cell holds in the next.

use datr_morph::{Alignment, Alphabet, Unit};
use rustc_hash::FxHashMap;

use crate::corpus::{Corpus, FormId};
use crate::numbers::mix_units;
use crate::tags::Tags;

/// The most units that an ending has.
const LONGEST: usize = 6;

/// The end of a lemma is an ending if this share of the forms lose it.
const SHARE: f32 = 0.3;

/// So many forms are supposed to keep it beforehand, lest one irregular word make an ending.
const PRIOR: f32 = 6.0;

/// How the forms treat the ends of their lemmas, by part of speech and end.
#[derive(Debug, Default)]
pub(super) struct CitationEndings(FxHashMap<u64, Forms>);

#[derive(Debug, Default)]
struct Forms {
    losing: f32,
    all: f32,
}

impl CitationEndings {
    pub(super) fn new(corpus: &Corpus, ids: &[FormId]) -> Self {
        let mut counts = FxHashMap::<u64, Forms>::default();
        for &id in ids {
            let (lemma, form) = (&corpus.paradigm(id).lemma, corpus.form(id));
            let alignment = Alignment::new(lemma, &form.word, &corpus.alphabet);
            let (lost, _) = alignment.replaced(alignment.kept.len());
            for (start, key) in ends(lemma, &form.tags) {
                let forms = counts.entry(key).or_default();
                forms.losing += f32::from(lost.contains(&start));
                forms.all += 1.0;
            }
        }
        Self(counts)
    }

    /// How many units of `lemma` precede its longest ending. A mark stays with its letter.
    pub(super) fn stem_length(&self, lemma: &[Unit], tags: &Tags, alphabet: &Alphabet) -> usize {
        let is_lost = |forms: &Forms| forms.losing > SHARE * (forms.all + PRIOR);
        ends(lemma, tags)
            .find(|(start, key)| {
                self.0.get(key).is_some_and(is_lost) && !alphabet.is_mark(lemma[*start])
            })
            .map_or(lemma.len(), |(start, _)| start)
    }
}

/// Where each end of `lemma` starts, and its key, from the longest.
fn ends(lemma: &[Unit], tags: &Tags) -> impl Iterator<Item = (usize, u64)> {
    let part = tags.parts_of_speech().next().map_or(0, |part| part.hash);
    let starts = lemma.len().saturating_sub(LONGEST).max(1)..lemma.len();
    starts.map(move |start| (start, mix_units(part, &lemma[start..])))
}

#[cfg(test)]
mod tests {
    use datr_table::Table;

    use super::*;

    #[test]
    fn an_ending_is_what_many_forms_of_a_part_of_speech_lose() {
        let mut rows = String::from("ser\tsoy\tV;1;SG\n");
        for stem in ["habl", "cant", "mir", "tom", "lav", "pag"] {
            rows += &format!("{stem}ar\t{stem}o\tV;1;SG\n{stem}ar\t{stem}amos\tV;1;PL\n");
            rows += &format!("{stem}iar\t{stem}iares\tN;PL\n");
        }
        let corpus = Corpus::new(&[&Table::parse(&rows).unwrap()]);
        let ids = corpus.form_ids();
        let endings = CitationEndings::new(&corpus, &ids);

        let mut lengths = [0; 3];
        for id in ids {
            let (lemma, tags) = (&corpus.paradigm(id).lemma, &corpus.form(id).tags);
            lengths[lemma.len() - endings.stem_length(lemma, tags, &corpus.alphabet)] += 1;
        }
        // The nouns have none. One verb cannot make -er an ending, so it has only the -r of -ar.
        assert_eq!(lengths, [6, 1, 12]);
    }
}
