//! The sets of sounds that one or two features pick out.

use indexmap::IndexMap;

use crate::cost::{self, Cost};
use crate::phonetics::{FEATURES, Features};
use crate::{Sound, SoundSet};

#[derive(Debug)]
pub(crate) struct NaturalClass {
    /// Such as `voiceless stop`.
    pub(crate) name: String,
    pub(crate) members: SoundSet,
    pub(crate) cost: Cost,
}

impl NaturalClass {
    /// What `letters` cost as this class with some left out and others put in, at `listing` each.
    pub(crate) fn cost_of(&self, letters: SoundSet, listing: Cost) -> Cost {
        let listed = letters.without(self.members).union(self.members.without(letters));
        self.cost + listed.len() as Cost * listing
    }
}

/// Each different class of the sounds that have `features`, the simplest and widest first. The empty
/// one is among them, from which any set can be listed.
pub(crate) fn all(features: &[Features]) -> Vec<NaturalClass> {
    let simple: Vec<(&str, SoundSet)> = (FEATURES.iter().enumerate())
        .map(|(position, (name, _))| (*name, having(features, Features::at(position))))
        .collect();
    let (kinds, others) = simple.split_at(2);
    let letters: SoundSet = (Sound::FIRST_LETTER..features.len() as u32).map(Sound).collect();

    let mut classes = IndexMap::<SoundSet, NaturalClass>::new();
    let mut add = |name: String, members: SoundSet, cost: Cost| {
        classes.entry(members).or_insert(NaturalClass { name, members, cost });
    };
    add(String::new(), SoundSet::default(), 0);
    // A letter that no word has yet is likelier to be a consonant than a vowel.
    let letters = letters.union(SoundSet::RARE);
    let vocalic = having(features, Features::named(&["vowel", "long", "accented"]));
    let consonants = letters.without(vocalic).union(kinds[1].1);
    add("vowel".into(), kinds[0].1, cost::SYMBOL / 2);
    add("consonant".into(), consonants, cost::SYMBOL / 2);
    add("letter".into(), letters, cost::SYMBOL);
    others.iter().for_each(|&(name, members)| add(name.into(), members, cost::SYMBOL));
    for (kind, members) in kinds {
        for (name, others) in others {
            add(format!("{name} {kind}"), members.intersection(*others), 3 * cost::SYMBOL / 2);
            add(format!("non{name} {kind}"), members.without(*others), 3 * cost::SYMBOL / 2);
        }
    }
    for (index, (noun, members)) in others.iter().enumerate() {
        for (name, others) in &others[index + 1..] {
            add(format!("{name} {noun}"), members.intersection(*others), 2 * cost::SYMBOL);
        }
    }
    for (noun, members) in others {
        for (name, others) in others {
            add(format!("non{name} {noun}"), members.without(*others), 5 * cost::SYMBOL / 2);
        }
    }
    let mut classes: Vec<_> = classes.into_values().collect();
    classes.sort_by_key(|class| (class.cost, std::cmp::Reverse(class.members.len())));
    classes
}

/// The sounds that have any of `wanted`.
pub(crate) fn having(features: &[Features], wanted: Features) -> SoundSet {
    (0..).map(Sound).zip(features).filter(|(_, own)| own.meets(wanted)).map(|it| it.0).collect()
}
