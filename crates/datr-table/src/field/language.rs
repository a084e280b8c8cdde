//! Choosing one language of a dictionary or a wordlist, since a grammar is of one.

use std::collections::BTreeMap;

use crate::Problem;

/// How many languages an error lists.
const MOST_LISTED: usize = 12;

/// Sorts entries by whether they are of the language wanted, and remembers the others.
pub(super) struct Languages<'o> {
    wanted: Option<&'o str>,
    /// By its code, how each is shown, and whether it is read.
    seen: BTreeMap<String, (String, bool)>,
}

impl<'o> Languages<'o> {
    pub(super) fn new(wanted: Option<&'o str>) -> Self {
        Self { wanted, seen: BTreeMap::new() }
    }

    /// Whether to read an entry in the language with this code and these other names, of which the
    /// first is the best known. If none is wanted, only the first language is read.
    pub(super) fn admit(&mut self, code: &str, names: &[&str]) -> bool {
        if let Some(&(_, is_read)) = self.seen.get(code) {
            return is_read;
        }
        let is_named = |wanted: &str| {
            names.iter().chain([&code]).any(|name| name.to_lowercase() == wanted.to_lowercase())
        };
        let is_read = self.wanted.map_or(self.seen.is_empty(), is_named);
        let name = names.first().filter(|&&name| !name.is_empty() && name != code);
        let shown = name.map_or_else(|| code.into(), |name| format!("{name} ({code})"));
        self.seen.insert(code.into(), (shown, is_read));
        is_read
    }

    /// Fails unless the entries were of one language, or just one has the name wanted.
    pub(super) fn finish(self) -> Result<(), Problem> {
        let shown = |is_listed: fn(bool) -> bool| {
            let all = self.seen.values().filter(|it| is_listed(it.1));
            let mut names: Vec<&str> = all.map(|it| it.0.as_str()).collect();
            names.sort_unstable();
            let rest = names.split_off(names.len().min(MOST_LISTED)).len();
            names.join(", ") + &if rest > 0 { format!(" and {rest} more") } else { String::new() }
        };
        match (self.wanted, self.seen.values().filter(|it| it.1).count()) {
            (None, _) if self.seen.len() > 1 => Err(Problem::SeveralLanguages(shown(|_| true))),
            (Some(name), 0) if !self.seen.is_empty() => {
                Err(Problem::NoSuchLanguage { name: name.into(), languages: shown(|_| true) })
            }
            (_, 2..) => Err(Problem::SeveralLanguages(shown(|is_read| is_read))),
            _ => Ok(()),
        }
    }
}
