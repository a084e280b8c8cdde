//! How each slot appears in the theory.

use compact_str::{CompactString, format_compact};
use datr_lexicon::{Names, name_part};
use datr_table::part_of_speech;
use rustc_hash::FxHashSet;

use super::variables::shared_start;
use crate::classes::Alternant;
use crate::description::Description;
use crate::features::{Tag, feature_name};
use crate::grammar::{Right, Sentence, TOP};
use crate::slots::Position;
use crate::tally::commonest;

pub(super) struct SlotLayout<'d> {
    /// The atom that its paths start with.
    pub(super) atom: CompactString,
    /// Whether anything but the root, or an empty affix, ever stands in it.
    pub(super) is_used: bool,
    /// The node that has the top class's sentences for it, if it has one.
    pub(super) node: Option<CompactString>,
    /// Whether any node but that speaks of it, so that it must be asked of the lexeme.
    pub(super) is_overridden: bool,
    /// The left sides of its sentences. With none, it is passed all the tags of a cell.
    pub(super) lefts: FxHashSet<&'d [Tag]>,
}

/// The layout of each slot.
pub(super) fn lay_out<'d>(
    description: &'d Description,
    subject: Option<&str>,
    names: &mut Names,
) -> Vec<SlotLayout<'d>> {
    let Description { corpus, template, grammar, entries, .. } = description;
    let mut sentences = vec![Vec::<(bool, &Sentence)>::new(); template.slots.len()];
    let classes = description.used_nodes().map(|node| (node == TOP, &grammar.nodes[node]));
    for (is_top, node) in classes.chain(entries.iter().map(|entry| (false, &entry.node))) {
        for sentence in &node.sentences {
            grammar
                .paths
                .tier(&sentence.left)
                .into_iter()
                .for_each(|slot| sentences[slot].push((is_top, sentence)));
        }
    }
    let stems =
        entries.iter().flat_map(|it| it.stems.iter().filter(|stem| stem.1 != it.stems[0].1));
    let alternants: FxHashSet<Alternant> = stems.map(|it| it.0).collect();
    let mut layouts: Vec<SlotLayout> = Vec::new();
    for (slot, sentences) in sentences.iter().enumerate() {
        let (position, all) =
            (template.slots[slot].position, || sentences.iter().map(|(_, it)| *it));
        let side = template.at(position);
        let usual = match position {
            Position::Prefix if side.len() == 1 => "prefix".into(),
            Position::Suffix if side.len() == 1 => "ending".into(),
            Position::Pattern => "pattern".into(),
            Position::Stem => "stem".into(),
            Position::Prefix => format_compact!("prefix{}", slot - side.start + 1),
            Position::Suffix => format_compact!("suffix{}", slot - side.start + 1),
        };
        // A slot that one feature fills is named for it. Exceptions do not change that.
        let general = sentences.iter().filter(|(is_top, _)| *is_top).map(|(_, it)| &it.left[1..]);
        let firsts = general.clone().filter_map(|left| left.first().copied());
        let feature = commonest(firsts.clone().map(|tag| (corpus.features.of_tag(tag), 1)))
            .filter(|it| side.len() > 1 && 3 * it.1 >= 2 * firsts.clone().count());
        let by_feature = feature.and_then(|(feature, _)| {
            let tags: Vec<&str> = corpus.features.tags_of(feature).collect();
            let marked = || {
                Some(format_compact!(
                    "{}_{}",
                    shared_start(&tags)?,
                    usual.trim_end_matches(char::is_numeric)
                ))
            };
            feature_name(tags.iter().copied()).filter(|name| name != "pos").or_else(|| {
                marked().filter(|_| tags.len() > 1 && part_of_speech(&tags[..1]).is_none())
            })
        });
        let by_feature = by_feature
            .map(|name| corpus.free_atom(&name))
            .filter(|name| layouts.iter().all(|it| it.atom != name));
        let atom = by_feature.unwrap_or_else(|| corpus.free_atom(&usual));
        let says_something = |it: &Sentence| {
            matches!(it.right, Right::Text(text) if !text.is_empty() || position == Position::Stem)
                || matches!(it.right, Right::Stem(alternant) if alternants.contains(&alternant))
                || matches!(it.right, Right::Conditional(_))
        };
        let is_used = all().any(says_something);
        let name = CompactString::from(atom.trim_end_matches('_').to_uppercase());
        let wishes = [
            name.clone(),
            format_compact!(
                "{}_{name}",
                subject.map_or("SLOT".into(), |it| name_part(it).to_uppercase())
            ),
        ];
        let has_parallels = all().any(|it| matches!(it.right, Right::Parallel { .. }));
        layouts.push(SlotLayout {
            node: (is_used && side.len() > 1 && general.count() > 2).then(|| names.claim(wishes)),
            is_overridden: sentences.iter().any(|(is_top, it)| !is_top || !it.right.is_literal()),
            lefts: all()
                .map(|it| &it.left[..])
                .filter(|_| side.len() > 1 && !has_parallels)
                .collect(),
            atom,
            is_used,
        });
    }
    layouts
}
