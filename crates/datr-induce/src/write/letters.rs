//! Sounds as atoms, and sets of them as variables.

use compact_str::{CompactString, ToCompactString};
use datr_lexicon::name_part;
use datr_morph::{Inventory, Sound, SoundSet};
use datr_syntax::Descriptor;

use super::variables::Variables;

/// A set that is no natural class is named for this many of its members.
const MOST_NAMED: usize = 4;

pub(super) struct Letters<'l> {
    pub(super) inventory: &'l Inventory,
    variables: &'l mut Variables,
}

impl<'l> Letters<'l> {
    pub(super) fn new(inventory: &'l Inventory, variables: &'l mut Variables) -> Self {
        Self { inventory, variables }
    }

    pub(super) fn atom(&self, sound: Sound) -> Descriptor {
        Descriptor::atom(self.inventory.letter(sound).to_compact_string())
    }

    /// What matches any member of `set`, whatever the variables among `used` match.
    pub(super) fn any_of(&mut self, set: SoundSet, used: &[Descriptor]) -> Descriptor {
        if set == SoundSet::ALL {
            let mut any = (1..).map(|number| Descriptor::variable(format!("${number}")));
            return any.find(|it| !used.contains(it)).unwrap_or(Descriptor::variable("$1"));
        }
        if let Some(only) = set.iter().next().filter(|_| set.len() == 1 && !set.is_open()) {
            return self.atom(only);
        }
        let everything = self.inventory.all().union(SoundSet::BOUNDARIES);
        let listed = if set.is_open() { everything.without(set) } else { set };
        let texts =
            Vec::from_iter(listed.iter().map(|it| self.inventory.letter(it).to_compact_string()));
        let name = self.name(set);
        self.variables.named(
            &name,
            &Vec::from_iter(texts.iter().map(CompactString::as_str)),
            set.is_open(),
            used,
        )
    }

    /// What matches any of `names`, if there are any.
    pub(super) fn any_name(&mut self, wish: &str, names: &[&str]) -> Option<Descriptor> {
        match names {
            [] => None,
            [only] => Some(Descriptor::atom(*only)),
            _ => Some(self.variables.named(wish, names, false, &[])),
        }
    }

    /// Such as `voiced_stop`, `k_g_x` or `consonant_or_edge`.
    fn name(&self, set: SoundSet) -> String {
        let letters = set.without(SoundSet::BOUNDARIES);
        let spell = |sound| {
            name_part(&self.inventory.letter(sound).to_compact_string()).to_lowercase().to_string()
        };
        let mut parts = match self.inventory.name(letters) {
            Some(name) => vec![name.replace(' ', "_")],
            None if letters == self.inventory.nonvowels() => vec!["consonant".into()],
            None if letters.is_open() => vec!["other".into()],
            None if letters.is_empty() => Vec::new(),
            None if letters.len() > MOST_NAMED => {
                vec![
                    if letters.without(self.inventory.vowels()).is_empty() {
                        "vowels"
                    } else {
                        "letters"
                    }
                    .into(),
                ]
            }
            None => vec![Vec::from_iter(letters.iter().map(spell)).join("_")],
        };
        let boundaries = set.intersection(SoundSet::BOUNDARIES);
        parts
            .extend((!boundaries.is_empty()).then(|| {
                if boundaries == Sound::EDGE.into() { "edge" } else { "boundary" }.into()
            }));
        parts.join("_or_")
    }
}
