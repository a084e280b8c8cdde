//! The lines under a word, with all its readings in them.

use compact_str::CompactString;

use crate::{Morph, Reading, Status, Word};

/// Stands before what is guessed.
const GUESS: &str = "?";

/// Stands for the gloss of an unknown word.
const UNKNOWN: &str = "???";

/// How a language writes plain text, and the labels of a gloss.
pub(super) struct Markup {
    pub(super) text: fn(&str) -> String,
    pub(super) labels: fn(&str) -> String,
}

/// The morphs, the gloss and the lemma of `word`. Readings that differ in one label share the rest.
/// A token that has no readings has no morphs or lemma.
pub(super) fn tiers(word: &Word, markup: &Markup) -> [String; 3] {
    let Markup { text, labels } = markup;
    if word.readings.is_empty() {
        let gloss = if word.status == Status::Unknown { UNKNOWN } else { "" };
        return [String::new(), gloss.to_owned(), String::new()];
    }
    let mark = if word.status == Status::Guessed { GUESS } else { "" };
    let merged = merged(&word.readings);
    let tier = |write: &dyn Fn(&Reading) -> String| {
        let mut all = Vec::from_iter(merged.iter().map(write));
        if all.iter().all(|it| *it == all[0]) {
            all.truncate(1);
        }
        all.join(" / ")
    };
    let gloss = |reading: &Reading| {
        Vec::from_iter(reading.morphs.iter().map(|it| it.gloss_with(text, labels))).join("-")
    };
    [
        tier(&|it| text(&it.segmented())),
        mark.to_owned() + &tier(&gloss),
        mark.to_owned() + &tier(&|it| text(&it.lemma)),
    ]
}

/// A morph's position, and whether its covert labels are meant.
type Place = (usize, bool);

fn merged<'a>(readings: &[Reading<'a>]) -> Vec<Reading<'a>> {
    // Each group has its first reading, the one place in which the others differ, and the result.
    let mut groups: Vec<(&Reading, Option<Place>, Reading)> = Vec::new();
    for reading in readings {
        let joins = groups.iter_mut().any(|(first, known, merged)| {
            match differences(first, reading).as_deref() {
                Some([]) => true,
                Some(&[place]) if *known.get_or_insert(place) == place => {
                    let new = labels(&mut reading.morphs[place.0].clone(), place).clone();
                    let old = labels(&mut merged.morphs[place.0], place);
                    if !old.split('/').any(|it| it == new) {
                        old.extend(["/", &new]);
                    }
                    true
                }
                _ => false,
            }
        });
        groups.extend((!joins).then(|| (reading, None, reading.clone())));
    }
    groups.into_iter().map(|(_, _, merged)| merged).collect()
}

fn labels(morph: &mut Morph, (_, is_covert): Place) -> &mut CompactString {
    if is_covert { &mut morph.covert } else { &mut morph.features }
}

/// Where two readings have different labels, if they differ in nothing else.
fn differences(a: &Reading, b: &Reading) -> Option<Vec<Place>> {
    (a.lemma == b.lemma && a.morphs.len() == b.morphs.len()).then_some(())?;
    let mut places = Vec::new();
    for (index, (a, b)) in a.morphs.iter().zip(&b.morphs).enumerate() {
        (a.form == b.form && a.meaning == b.meaning).then_some(())?;
        for (is_covert, a, b) in [(false, &a.features, &b.features), (true, &a.covert, &b.covert)] {
            (a.is_empty() == b.is_empty()).then_some(())?;
            places.extend((a != b).then_some((index, is_covert)));
        }
    }
    Some(places)
}
