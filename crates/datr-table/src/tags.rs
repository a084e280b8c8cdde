//! The name of a cell, cut into tags.

use compact_str::CompactString;

use crate::{Problem, schema, text};

pub(crate) type Tags = Vec<CompactString>;

/// Cuts UniMorph tags at each `;` outside brackets, and puts them in lower case.
pub fn split_tags(written: &str) -> Result<Vec<CompactString>, Problem> {
    let mut depth = 0_i32;
    let tags = normalise(written.split(|c| {
        depth += i32::from(c == '(') - i32::from(c == ')');
        c == ';' && depth == 0
    }));
    if depth == 0 { Ok(tags) } else { Err(Problem::UnbalancedTags(written.into())) }
}

/// The tags of a Paralex cell, such as `nom.sg`.
pub(crate) fn of_paralex_cell(written: &str) -> Tags {
    normalise(written.split('.'))
}

/// The tags of a wide table's column, such as `nom.sg`, `Nom Sg`, `nom_sg` or `N;NOM;SG`.
pub(crate) fn of_header(written: &str) -> Tags {
    if written.contains(';')
        && let Ok(tags) = split_tags(written)
    {
        return tags;
    }
    let words = normalise(written.split(|c: char| c.is_whitespace() || "._,:()".contains(c)));
    let unhyphenate = |word: CompactString| {
        let parts = normalise(word.split('-'));
        let all_known = parts.iter().all(|part| !schema::features(part).is_empty());
        if all_known && !parts.is_empty() { parts } else { vec![word] }
    };
    words.into_iter().flat_map(unhyphenate).collect()
}

/// What is the same however the tags are ordered.
pub(crate) fn multiset(tags: &[CompactString]) -> Tags {
    let mut tags = tags.to_vec();
    tags.sort_unstable();
    tags
}

fn normalise<'a>(tags: impl Iterator<Item = &'a str>) -> Tags {
    let tags = tags.map(text::trim).filter(|tag| !tag.is_empty());
    tags.map(|tag| text::nfc(&tag.to_lowercase())).collect()
}
