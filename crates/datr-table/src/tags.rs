//! The name of a cell, cut into tags.

use compact_str::{CompactString, format_compact};
use rustc_hash::FxHashSet;

use crate::dimension_names::abbreviates_dimension;
use crate::{Dimension, Problem, schema, text};

pub(crate) type Tags = Vec<CompactString>;

/// Cuts the name of a cell into tags, however it is spelt. Their order and letter case are kept,
/// for [`Table::find_cell`](crate::Table::find_cell) to heed where they tell cells apart.
///
/// ```
/// # use datr_table::parse_cell;
/// for name in ["gen.sg", "gen;sg", "gen sg", "gen_sg", "gen-sg", "case=gen|number=sg"] {
///     assert_eq!(parse_cell(name)?, ["gen", "sg"]);
/// }
/// assert_eq!(parse_cell("V.PTCP;ERG(SG;1)")?, ["V.PTCP", "ERG(1;SG)"]);
/// # Ok::<(), datr_table::Problem>(())
/// ```
pub fn parse_cell(name: &str) -> Result<Vec<CompactString>, Problem> {
    let name = text::nfc(name);
    let Some(listed) = cut_outside_brackets(&name, |c| ";|".contains(c)) else {
        let is_list = name.contains(';');
        return if is_list { Err(Problem::UnbalancedTags(name.into())) } else { Ok(words(&name)) };
    };
    let tidy = |tag: &str| sort_nested(value_of(text::trim(tag)));
    let mut tags: Tags = if listed.len() > 1 {
        listed.into_iter().map(tidy).collect()
    } else {
        let pieces = cut_outside_brackets(&name, |c| c.is_whitespace() || c == ',');
        let cut = |piece: &str| {
            if is_one_tag(piece) { vec![tidy(piece)] } else { words(piece) }
        };
        pieces.into_iter().flatten().flat_map(cut).collect()
    };
    tags.retain(|tag| !tag.is_empty());
    Ok(tags)
}

/// Cuts UniMorph tags at each `;` outside brackets, and puts them in lower case.
pub fn split_tags(written: &str) -> Result<Vec<CompactString>, Problem> {
    Ok(parse_cell(written)?.iter().map(CompactString::to_lowercase).collect())
}

/// In lower case, the tags that `tags` has in several cases, as Mayan has `A1` and `a1`.
pub fn cased_tags<'a>(tags: impl IntoIterator<Item = &'a str>) -> FxHashSet<String> {
    let (spellings, mut seen): (FxHashSet<&str>, _) =
        (tags.into_iter().collect(), FxHashSet::default());
    spellings.into_iter().map(str::to_lowercase).filter(|tag| !seen.insert(tag.clone())).collect()
}

/// As [`parse_cell`], for a header, which may be any text.
pub(crate) fn of_header(name: &str) -> Tags {
    parse_cell(name).unwrap_or_else(|_| words(&name.replace(';', " ")))
}

/// The tags of a Paralex cell, in which only dots have a meaning.
pub(crate) fn of_paralex_cell(id: &str) -> Tags {
    id.split('.').map(text::trim).filter(|tag| !tag.is_empty()).map(text::nfc).collect()
}

/// A name that [`parse_cell`] cuts into `tags`, with `joint` between them if that will do.
pub(crate) fn spell(tags: &[CompactString], joint: &str) -> String {
    let name = tags.join(joint);
    match tags {
        _ if parse_cell(&name).is_ok_and(|parsed| parsed == tags) => name,
        [only] => format!("{only};"),
        _ => tags.join(";"),
    }
}

/// What is the same whatever the letter case, and whichever separator a nested tag has.
pub(crate) fn folded(tags: &[CompactString]) -> Tags {
    let fold = |tag: &CompactString| match tag.to_lowercase() {
        lower if lower.contains(',') => lower.replace(',', ";").into(),
        lower => lower,
    };
    tags.iter().map(fold).collect()
}

/// What is also the same in any order.
pub(crate) fn bag(tags: &[CompactString]) -> Tags {
    let mut tags = folded(tags);
    tags.sort_unstable();
    tags
}

/// `None` if the brackets do not match.
fn cut_outside_brackets(name: &str, is_separator: impl Fn(char) -> bool) -> Option<Vec<&str>> {
    let mut depth = 0_i32;
    let pieces = name.split(|c| {
        depth += i32::from("({".contains(c)) - i32::from(")}".contains(c));
        depth == 0 && is_separator(c)
    });
    let pieces = pieces.collect();
    (depth == 0).then_some(pieces)
}

/// Whether a word has punctuation inside but is `num=SG`, `V.PTCP` or `ERG(1;SG)`.
fn is_one_tag(word: &str) -> bool {
    word.contains('=')
        || schema::FEATURES_WITH_DOTS.iter().any(|tag| tag.eq_ignore_ascii_case(word))
        || nested(word)
            .is_some_and(|(head, inside)| !head.is_empty() && inside.contains([';', ',']))
}

fn nested(tag: &str) -> Option<(&str, &str)> {
    tag.strip_suffix(')')?.split_once('(')
}

fn words(name: &str) -> Tags {
    let words = name.split(|c: char| c.is_whitespace() || "._,:()".contains(c)).map(text::trim);
    let unhyphenate = |word| {
        let parts = str::split(word, '-').filter(|part| !part.is_empty());
        let all_known = parts.clone().all(|part| schema::dimension(part).is_some());
        if all_known && !word.trim_matches('-').is_empty() { parts.collect() } else { vec![word] }
    };
    words.filter(|word| !word.is_empty()).flat_map(unhyphenate).map(CompactString::from).collect()
}

/// The value of `tense=PST`. `object=1` and `Reflex=Yes` would mean something else without a key.
fn value_of(tag: &str) -> &str {
    use Dimension::{Gender, Number, Person};
    let Some((key, value)) = tag.split_once('=') else { return tag };
    let (key, value) = (key.trim(), value.trim());
    let is_answer = ["yes", "no", "true", "false", "+", "-"].contains(&&*value.to_lowercase());
    let speaks_for_itself =
        schema::dimension(value).is_some_and(|it| !matches!(it, Person | Number | Gender));
    if speaks_for_itself || abbreviates_dimension(key) && !is_answer { value } else { tag }
}

/// Puts what is inside brackets in the order that UniMorph mostly has: `NOM(3,SG,MASC)`.
fn sort_nested(tag: &str) -> CompactString {
    let Some((head, inside)) = nested(tag) else { return tag.into() };
    // What is nested more deeply than any schema has it stays as written.
    let parts = cut_outside_brackets(inside, |c| ";,".contains(c));
    let Some(parts) = parts.filter(|_| inside.matches('(').count() < 8) else { return tag.into() };
    let mut parts: Tags = parts.into_iter().map(|part| sort_nested(part.trim())).collect();
    parts.sort_by_cached_key(|part| {
        let dimension = schema::dimension(part).unwrap_or(Dimension::LanguageSpecific);
        (!part.starts_with(|c: char| c.is_ascii_digit()), dimension, part.to_lowercase())
    });
    format_compact!("{head}({})", parts.join(if inside.contains(';') { ";" } else { "," }))
}
