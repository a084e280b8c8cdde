//! Wiktextract's English words for parts of speech and features, as short tags.

use compact_str::CompactString;

use super::entry::{Text, has};
use crate::field::renaming::renamed;
use crate::tags::Tags;
use crate::{Dimension, schema, text};

const PARTS_OF_SPEECH: &str = "noun=n name=propn verb=v pron=pro article=art prep=adp postp=adp \
    ambiposition=adp circumpos=adp particle=part classifier=clf counter=clf";

/// What has an entry, but is no word of running text.
const NO_WORDS: &str = "affix prefix suffix infix interfix circumfix combining_form root stem \
    character syllable symbol punct romanization soft-redirect hard-redirect phrase proverb \
    prep_phrase adv_phrase";

/// What marks an item of `forms` as no form of the word.
const NO_FORMS: &str = "table-tags inflection-template class romanization transliteration \
    transcription canonical auxiliary alternative classifier counter misspelling hanja hangeul \
    kyūjitai shinjitai";

/// What says how a form was found or printed, and not which it is.
const NO_FEATURES: &str = "form-of multiword-construction includes-article";

/// The tags that the schema lacks, or would make one with another that an entry may have too.
const FEATURES: &str = "first-person=1 second-person=2 third-person=3 infinitive=inf preterite=pret \
    imperfect=impf gerundive=gdv formal=form informal=infm animate=anim inanimate=inan \
    inclusive=incl exclusive=excl";

/// A form that has two tags of one of these stands in a cell for each.
const EXCLUSIVE: [Dimension; 4] =
    [Dimension::Case, Dimension::Gender, Dimension::Number, Dimension::Person];

/// No printed table merges more cells than this, so more tags mean something else.
const MOST_MERGED: usize = 128;

fn is_listed(list: &str, tag: &str) -> bool {
    list.split_ascii_whitespace().any(|listed| listed == tag)
}

pub(super) fn is_word(pos: &str) -> bool {
    !is_listed(NO_WORDS, pos)
}

pub(super) fn part_of_speech(pos: &str) -> Option<CompactString> {
    let tag = renamed(PARTS_OF_SPEECH, pos).unwrap_or(pos);
    (!matches!(tag, "" | "unknown")).then(|| text::nfc(tag).to_lowercase())
}

/// Whether an item of `forms` is a form at all.
pub(super) fn are_of_form(tags: &[Text<'_>]) -> bool {
    !tags.iter().any(|tag| is_listed(NO_FORMS, tag))
}

/// Whether wiktextract understood the headings of a form.
pub(super) fn are_understood(tags: &[Text<'_>]) -> bool {
    !tags.is_empty() && !tags.iter().any(|tag| tag.starts_with("error-"))
}

/// Whether all the tags are of inflection, as `diminutive` and `agent` are not.
pub(super) fn are_of_inflection(tags: &[Text<'_>]) -> bool {
    let tags = short(tags);
    !tags.is_empty() && tags.iter().all(|tag| schema::feature(tag).is_some())
}

/// The genders among `tags`.
pub(super) fn genders(tags: &[Text<'_>]) -> Tags {
    let is_gender = |tag: &&Text| ["masculine", "feminine", "neuter", "common"].contains(&&***tag);
    tags.iter().filter(is_gender).map(|tag| schema::short_name(tag).unwrap_or(tag).into()).collect()
}

/// The tags of each cell that a form is in. A table merges cells that have one form.
pub(super) fn cells(tags: &[Text<'_>]) -> Vec<Tags> {
    let all = short(tags);
    let mut cells = vec![all.clone()];
    // A possessor has a person and a number of its own.
    for dimension in EXCLUSIVE.into_iter().filter(|_| !has(tags, "possessive")) {
        let is_of = |tag: &CompactString| schema::feature(tag).is_some_and(|it| it.0 == dimension);
        let is_value = |tag: &CompactString| is_of(tag) && !matches!(&**tag, "incl" | "excl");
        let values: Vec<_> = all.iter().filter(|tag| is_value(tag)).collect();
        if values.len() > 1 && cells.len() * values.len() <= MOST_MERGED {
            let only = |cell: &Tags, value: &CompactString| -> Tags {
                cell.iter().filter(|tag| !is_value(tag) || *tag == value).cloned().collect()
            };
            cells =
                cells.iter().flat_map(|it| values.iter().map(|value| only(it, value))).collect();
        }
    }
    cells
}

/// Sorted, without repeats.
fn short(tags: &[Text<'_>]) -> Tags {
    let features = tags.iter().filter(|tag| !tag.is_empty() && !is_listed(NO_FEATURES, tag));
    let short = |tag: &Text| {
        text::nfc(renamed(FEATURES, tag).or_else(|| schema::short_name(tag)).unwrap_or(tag))
    };
    let mut tags: Tags = features.map(short).collect();
    tags.sort_unstable();
    tags.dedup();
    tags
}
