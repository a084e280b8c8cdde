//! Variables for sets of tags, and patterns that stand for many paths.

use std::collections::BTreeSet;

use compact_str::{CompactString, format_compact};
use datr_lexicon::name_part;
use datr_syntax::{Descriptor, Directive, Name, Path, Range};
use indexmap::IndexMap;
use rustc_hash::FxHashSet;

use crate::features::feature_name;

/// For each place in a path, the tags that may stand there.
pub(super) type Pattern<T> = Vec<Vec<T>>;

/// The names of the variables that match any atom, beside `$1`, `$2` and so on.
pub(super) const UNRESTRICTED: [&str; 2] = ["$passed", "$last"];

/// A set of up to this many tags is named by them all.
const MOST_LISTED: usize = 3;

/// The variables of a theory, with their ranges.
#[derive(Default)]
pub(super) struct Variables(IndexMap<CompactString, Members>);

#[derive(Clone, PartialEq, Eq, Hash)]
struct Members {
    atoms: Vec<CompactString>,
    /// Whether the members are all other atoms.
    is_complement: bool,
}

impl Variables {
    /// A variable for `tags` that is not among `used`: a repeated one would ask for the same tag.
    /// With `in_order`, its range must list them in this order, as `#show` goes by that.
    pub(super) fn of(&mut self, tags: &[&str], used: &[Descriptor], in_order: bool) -> Descriptor {
        let stem = feature_name(tags.iter().copied()).or_else(|| shared_start(tags));
        let listed = listings(tags).filter(|_| tags.len() <= MOST_LISTED);
        let wishes = [stem.unwrap_or("tag".into())].into_iter().chain(listed);
        self.find(tags, used, (false, in_order))
            .unwrap_or_else(|| self.declare(wishes, tags, false))
    }

    /// A variable for some tags of a feature, which is named for them.
    pub(super) fn listing(&mut self, tags: &[&str]) -> Descriptor {
        self.find(tags, &[], (false, false))
            .unwrap_or_else(|| self.declare(listings(tags), tags, false))
    }

    /// The like for any `atoms`, or for all but those, with a name after `wish`.
    pub(super) fn named(
        &mut self,
        wish: &str,
        atoms: &[&str],
        is_complement: bool,
        used: &[Descriptor],
    ) -> Descriptor {
        self.find(atoms, used, (is_complement, false))
            .unwrap_or_else(|| self.declare([wish.into()], atoms, is_complement))
    }

    fn find(
        &self,
        atoms: &[&str],
        used: &[Descriptor],
        (is_complement, in_order): (bool, bool),
    ) -> Option<Descriptor> {
        let is_same = |members: &Members| {
            (members.is_complement, members.atoms.len()) == (is_complement, atoms.len())
                && if in_order {
                    members.atoms.iter().eq(atoms)
                } else {
                    members.atoms.iter().all(|it| atoms.contains(&it.as_str()))
                }
        };
        let same = self.0.iter().filter(|(_, members)| is_same(members));
        same.map(|(name, _)| Descriptor::variable(name.clone())).find(|it| !used.contains(it))
    }

    fn declare(
        &mut self,
        wishes: impl IntoIterator<Item = CompactString>,
        atoms: &[&str],
        is_complement: bool,
    ) -> Descriptor {
        let wishes = Vec::from_iter(wishes.into_iter().map(|it| format_compact!("${it}")));
        let numbered = (2..).map(|number| format_compact!("{}{number}", wishes[0]));
        let mut names = wishes.iter().cloned().chain(numbered);
        let name = names
            .find(|name| !self.0.contains_key(name) && !UNRESTRICTED.contains(&name.as_str()))
            .unwrap_or_default();
        self.0.insert(
            name.clone(),
            Members { atoms: atoms.iter().map(|&it| it.into()).collect(), is_complement },
        );
        Descriptor::variable(name)
    }

    /// The path for `pattern`, with a variable wherever it has several tags.
    pub(super) fn path(&mut self, pattern: &Pattern<&str>, in_order: bool) -> Path {
        let mut descriptors = Vec::new();
        for tags in pattern {
            descriptors.push(if let [tag] = tags[..] {
                Descriptor::atom(tag)
            } else {
                self.of(tags, &descriptors, in_order)
            });
        }
        Path::new(descriptors)
    }

    /// How many different ranges have been declared.
    pub(super) fn count(&self) -> usize {
        self.0.values().collect::<FxHashSet<_>>().len()
    }

    /// The `#vars` of those that `is_used`.
    pub(super) fn directives(
        self,
        is_used: impl Fn(&str) -> bool,
    ) -> impl Iterator<Item = Directive> {
        let mut names = IndexMap::<Members, Vec<Name>>::new();
        for (name, members) in self.0.into_iter().filter(|(name, _)| is_used(name)) {
            names.entry(members).or_default().push(Name::bare(name));
        }
        names.into_iter().map(|(Members { atoms, is_complement }, names)| {
            let atoms = atoms.into_iter().map(Descriptor::atom).collect();
            let range = match is_complement {
                true => Range { included: vec![Descriptor::variable("$1")], excluded: atoms },
                false => Range { included: atoms, excluded: Vec::new() },
            };
            Directive::Vars(names, Some(range))
        })
    }
}

/// Names that list `tags`: all of a few, or else the first ones, as in `nom_acc_etc`.
fn listings(tags: &[&str]) -> impl Iterator<Item = CompactString> + use<> {
    let parts = Vec::from_iter(tags.iter().map(|it| name_part(it)));
    let shortest = if parts.len() <= MOST_LISTED { parts.len() } else { MOST_LISTED - 1 };
    (shortest..=parts.len().min(MOST_LISTED + 1)).map(move |count| {
        let rest = if count < parts.len() { "_etc" } else { "" };
        format_compact!("{}{rest}", parts[..count].join("_"))
    })
}

/// The letters that all of `tags` start with, as `s` in `s1sg` and `s3pl`.
pub(super) fn shared_start(tags: &[&str]) -> Option<CompactString> {
    let letters = tags[0].chars().take_while(char::is_ascii_lowercase).count();
    let mut starts = (1..=letters).rev().map(|end| &tags[0][..end]);
    starts.find(|start| tags.iter().all(|tag| tag.starts_with(start))).map(Into::into)
}

/// Disjoint patterns that match just `paths`. Tags that have the same continuations go together.
pub(super) fn patterns<T: Copy + Ord + std::hash::Hash>(paths: &[&[T]]) -> Vec<Pattern<T>> {
    let mut tails = IndexMap::<T, Vec<&[T]>>::new();
    for (&first, tail) in paths.iter().filter_map(|path| path.split_first()) {
        tails.entry(first).or_default().push(tail);
    }
    let mut alike = IndexMap::<BTreeSet<&[T]>, Vec<T>>::new();
    for (&first, tails) in &tails {
        alike.entry(tails.iter().copied().collect()).or_default().push(first);
    }
    let mut found = Vec::from_iter(paths.iter().any(|path| path.is_empty()).then(Vec::new));
    for firsts in alike.into_values() {
        let rests = patterns(&tails[&firsts[0]]).into_iter();
        found.extend(rests.map(|rest| [firsts.clone()].into_iter().chain(rest).collect()));
    }
    found
}
