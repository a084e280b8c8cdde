//! Cutting the forms that the table leaves whole, as it cuts the others.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use datr_table::CellId;

use super::paradigm::{Paradigm, Word};

/// The prefixes and suffixes of each cell.
type AffixesByCell<'t> = BTreeMap<CellId, BTreeSet<[Vec<&'t str>; 2]>>;

/// A form is cut where known affixes of its cell leave a stem that the lemma or another form has
/// too. Any other stays one morph.
pub(super) fn cut_the_rest(paradigms: &mut [Paradigm<'_>]) {
    let mut known = AffixesByCell::new();
    let cut = paradigms.iter().filter(|it| it.is_cut()).flat_map(|it| &it.words);
    for Word { cell, morphs, stem, .. } in cut {
        let affixes = [morphs[..stem.start].to_vec(), morphs[stem.end..].to_vec()];
        known.entry(*cell).or_default().insert(affixes);
    }
    for Paradigm { lemma, words } in paradigms {
        let readings: Vec<Vec<Word>> = words.iter().map(|word| readings(word, &known)).collect();
        let mut support = BTreeMap::from([(lemma.to_string(), 1)]);
        for stem in readings.iter().flat_map(|all| BTreeSet::from_iter(all.iter().map(Word::stem)))
        {
            *support.entry(stem).or_insert(0) += 1;
        }
        for (word, readings) in words.iter_mut().zip(readings) {
            let borne_out = readings.into_iter().filter(|it| support[&it.stem()] > 1);
            let best = borne_out.max_by_key(|it| (support[&it.stem()], Reverse(it.stem().len())));
            best.into_iter().for_each(|best| *word = best);
        }
    }
}

/// The word with each set of its cell's affixes that it has, unless the table has cut it.
fn readings<'t>(word: &Word<'t>, known: &AffixesByCell<'t>) -> Vec<Word<'t>> {
    if word.is_cut {
        return vec![word.clone()];
    }
    let reading = |[prefixes, suffixes]: &[Vec<&'t str>; 2]| {
        let mut stem = word.morphs.clone();
        for prefix in prefixes {
            let first = stem.first_mut()?;
            *first = first.strip_prefix(prefix)?;
            stem.retain(|it| !it.is_empty());
        }
        for suffix in suffixes.iter().rev() {
            let last = stem.last_mut()?;
            *last = last.strip_suffix(suffix)?;
            stem.retain(|it| !it.is_empty());
        }
        let is_sound = !stem.is_empty() && !stem.contains(&datr_eval::VARIANT_SEPARATOR);
        is_sound.then(|| word.with([prefixes, &stem, suffixes]))
    };
    known.get(&word.cell).into_iter().flatten().filter_map(reading).collect()
}
