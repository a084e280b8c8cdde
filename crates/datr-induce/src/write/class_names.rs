//! Naming and describing classes.
//!
//! Everything here goes by content, never by a counter, so that a small change in the data leaves
//! the names as they were.

use compact_str::{CompactString, format_compact};
use datr_lexicon::{Names, name_part};
use rustc_hash::{FxHashMap, FxHashSet};

use super::Word;
use super::stem_names::StemName;
use crate::Notation;
use crate::allomorphy::Allomorphs;
use crate::corpus::{Cell, Corpus};
use crate::description::Description;
use crate::features::Tag;
use crate::grammar::{NodeId, Right, TOP};
use crate::notation::ENDS;
use crate::sounds::pattern_of;

const EXAMPLES: usize = 3;

/// How many affixes a name may list.
const MOST_AFFIXES: usize = 4;

/// How many characters of an example's forms a comment shows.
const FORMS_WIDTH: usize = 48;

/// The name of each node: `NOUN`, `N_us_ī`, `N_us_ī_like_lupus`, `N_NO_pl`.
pub(super) fn class_names(
    description: &Description,
    subject: Option<&str>,
    words: &[Word],
    names: &mut Names,
) -> Vec<CompactString> {
    let subject = subject.map(|subject| name_part(subject).to_uppercase());
    let subject = subject.filter(|it| it.starts_with(|first: char| first.is_ascii_uppercase()));
    let (members, nodes) = (members(description, words), &description.grammar.nodes);
    let tops =
        description.used_nodes().filter(|&node| nodes[node].donors().next().is_none()).count();
    let mut found = vec![CompactString::default(); nodes.len()];
    let mut markings_by_name = FxHashMap::<CompactString, Vec<CompactString>>::default();
    for node in description.used_nodes() {
        let mut wishes = Vec::new();
        if tops == 1 && nodes[node].donors().next().is_none() {
            wishes.push(match subject.as_deref() {
                None => "WORD".into(),
                Some("N") => "NOUN".into(),
                Some("V") => "VERB".into(),
                Some(other) => other.into(),
            });
        }
        let mut name = subject.clone().unwrap_or("CLASS".into());
        if description.grammar.is_inventory(node) {
            let start = subject.as_ref().map_or(String::new(), |subject| format!("{subject}_"));
            wishes
                .extend(only_gap(description, node).map(|gap| format_compact!("{start}NO_{gap}")));
            name = format_compact!("{start}CELLS");
        } else if wishes.is_empty() {
            // The usual name is that of a dictionary: the endings of the lemma and of the next form.
            let own = markings(description, node);
            let mut shown: Vec<&CompactString> = Vec::new();
            for affix in description.grammar.citation.map(|cell| &own[cell]).into_iter().chain(&own)
            {
                shown.extend(
                    (shown.len() < 2 && !affix.is_empty() && !shown.contains(&affix))
                        .then_some(affix),
                );
            }
            // A class that differs from the top in a detail is named for that.
            let details = details(description, node, &own).filter(|_| !members[TOP].is_empty());
            if let Some(details) = details.as_ref() {
                shown = details.iter().collect();
            }
            name = shown.iter().fold(name, |name, affix| name + "_" + affix);
            // Classes that it does not tell apart add the first ending that does.
            while let Some(namesake) = markings_by_name.get(&name) {
                let differing = own
                    .iter()
                    .zip(namesake)
                    .find(|(own, other)| own != other && !shown.contains(own));
                let Some((affix, _)) = differing.filter(|_| shown.len() < MOST_AFFIXES) else {
                    break;
                };
                name = name + "_" + if affix.is_empty() { "0" } else { affix };
                shown.push(affix);
            }
            if !shown.is_empty() && !markings_by_name.contains_key(&name) {
                wishes.push(name.clone());
                markings_by_name.insert(name.clone(), own.clone());
            }
        }
        wishes.extend(
            members[node]
                .first()
                .map(|&it| format_compact!("{name}_like_{}", name_part(&words[it].label))),
        );
        found[node] = match description.exemplars[node] {
            Some(lexeme) => words[lexeme].name.clone(),
            None if wishes.is_empty() => names.claim([name]),
            None => names.claim(wishes),
        };
    }
    found
}

/// For each class, its size and a few of its members, if it has any of its own.
pub(super) fn comments(description: &Description, words: &[Word]) -> Vec<Option<String>> {
    let joint = if description.corpus.notation == Notation::Morphs { "-" } else { " " };
    let comment = |(node, members): (NodeId, &Vec<usize>)| {
        let (mut forms, mut width) = (Vec::new(), 0);
        let own = description.corpus.lexemes[*members.first()?]
            .written()
            .iter()
            .filter(|it| description.corpus.is_inflected(it.cell));
        for form in own
            .flat_map(|form| &form.variants)
            .map(|form| form.trim_end_matches(ENDS).replace(ENDS, joint).trim().to_owned())
        {
            if width <= FORMS_WIDTH && !forms.contains(&form) {
                width += form.chars().count() + 2;
                forms.push(if width > FORMS_WIDTH { "…".into() } else { form });
            }
        }
        let more = (members.len() > EXAMPLES).then_some("…");
        let examples: Vec<&str> =
            members.iter().take(EXAMPLES).map(|&it| words[it].label.as_str()).chain(more).collect();
        let plural = if members.len() == 1 { "" } else { "s" };
        if description.grammar.is_inventory(node) {
            return Some(format!("No class, but the gaps of {}", examples.join(", ")));
        }
        Some(format!(
            "{} member{plural}: {} ({})",
            members.len(),
            examples.join(", "),
            forms.join(", ")
        ))
    };
    NodeId::enumerate(&members(description, words)).map(comment).collect()
}

/// `ALT_pl_a_ä`, for its first stem and its letters, and a rival that names its last stem too.
pub(super) fn alternation_names(
    alternation: &Allomorphs,
    stems: &[StemName],
) -> [CompactString; 2] {
    let part = |(_, text): &(_, &str)| {
        Some(affix_name(text)).filter(|it| !it.is_empty()).unwrap_or("0".into())
    };
    let mut parts: Vec<CompactString> = alternation.iter().map(part).collect();
    parts.dedup();
    let parts =
        parts.iter().take(MOST_AFFIXES).fold(CompactString::default(), |name, it| name + "_" + it);
    let labels = || alternation.iter().skip(1).map(|it| &*stems[it.0.index()].label);
    let first = labels().next().unwrap_or_default();
    let last = labels().next_back().unwrap_or_default();
    [format_compact!("ALT{first}{parts}"), format_compact!("ALT{first}{parts}{last}")]
}

/// The members of each node, the best known first. With no frequencies to go by, short and regular
/// words are the best guess.
fn members(description: &Description, words: &[Word]) -> Vec<Vec<usize>> {
    let mut members = vec![Vec::new(); description.grammar.nodes.len()];
    for (lexeme, entry) in description.entries.iter().enumerate() {
        let Description { corpus, grammar, .. } = description;
        let own = &corpus.lexemes[lexeme];
        let inventory = (own.forms.len() < corpus.paradigm_size())
            .then(|| grammar.inventory(&corpus.inventory(own)));
        entry
            .node
            .parent
            .into_iter()
            .chain(inventory.flatten())
            .for_each(|class| members[class].push(lexeme));
    }
    let obscurity = |&lexeme: &usize| {
        let (label, entry) = (&words[lexeme].label, &description.entries[lexeme]);
        let length = label.chars().count();
        let is_odd = length < 3
            || label.contains(|it: char| it.is_ascii() && !it.is_ascii_alphabetic())
            || entry.particle.is_some()
            || label.chars().skip(1).any(char::is_uppercase);
        (!entry.is_regular(&description.grammar), is_odd, length, lexeme)
    };
    members.iter_mut().for_each(|members| members.sort_by_cached_key(obscurity));
    members
}

/// The affixes that a class has in each cell, as they would stand in a name.
fn markings(description: &Description, node: NodeId) -> Vec<CompactString> {
    let Description { corpus, template, grammar, .. } = description;
    let node = Some(node);
    let marking = |cell| {
        let whole = grammar.answer(node, grammar.paths.of_form(cell));
        if let Right::Forms(pattern) = whole {
            return pattern
                .iter()
                .take(1)
                .filter(|it| it.alternant.is_some())
                .flat_map(|it| [it.prefix, it.suffix])
                .collect();
        }
        let slots = (0..template.slots.len()).filter_map(|slot| grammar.paths.of_slot(slot, cell));
        let text = |path| {
            let mut paths = std::iter::successors(Some(path), |&path| {
                grammar.answer(node, path).target(&grammar.paths, path)
            });
            paths.find_map(|path| {
                if let Right::Text(text) = grammar.answer(node, path) { Some(*text) } else { None }
            })
        };
        slots.filter_map(text).collect::<String>()
    };
    corpus.inflected_cells().map(|cell| marking_name(corpus, &marking(cell))).collect()
}

/// The first affix that a class states, if it is an heir of the top class and its `own` markings
/// start just as that one's do.
fn details(
    description: &Description,
    node: NodeId,
    own: &[CompactString],
) -> Option<Vec<CompactString>> {
    let class = Some(&description.grammar.nodes[node]).filter(|it| it.parent == Some(TOP))?;
    let top = markings(description, TOP);
    let first_difference =
        own.iter().zip(&top).position(|(own, top)| own != top).unwrap_or(own.len());
    let before: FxHashSet<_> = top[..first_difference].iter().filter(|it| !it.is_empty()).collect();
    let stated = class.sentences.iter().filter_map(|it| {
        if let Right::Text(text) = it.right {
            Some(marking_name(description.corpus, text))
        } else {
            None
        }
    });
    (before.len() > 1 && class.sentences.len() < MOST_AFFIXES)
        .then(|| stated.filter(|it| !it.is_empty()).take(1).collect())
}

/// The tags that all the cells have which an inventory takes away, if those are all that have them.
fn only_gap(description: &Description, node: NodeId) -> Option<CompactString> {
    let Description { corpus, grammar, .. } = description;
    let (lacking, kept): (Vec<_>, Vec<_>) = corpus.inflected_cells().partition(|&cell| {
        *grammar.answer(Some(node), grammar.paths.of_form(cell)) == Right::Undefined
    });
    let is_in_all =
        |cells: &[Cell], tag: &Tag| cells.iter().all(|&cell| corpus.cells[cell].contains(tag));
    let tags: Vec<Tag> = corpus.cells[*lacking.first()?]
        .iter()
        .copied()
        .filter(|tag| is_in_all(&lacking, tag) && !is_in_all(&kept, tag))
        .collect();
    let is_exact =
        !kept.iter().any(|&cell| tags.iter().all(|tag| corpus.cells[cell].contains(tag)));
    is_exact.then(|| {
        name_part(&Vec::from_iter(tags.iter().map(|&tag| corpus.features.text(tag))).join("_"))
    })
}

/// A pattern says more of a class than the affixes round it.
fn marking_name(corpus: &Corpus, marking: &str) -> CompactString {
    let marker = marking.matches(|it| pattern_of(it).is_some()).next();
    marker.map_or_else(|| affix_name(marking), |marker| name_part(&corpus.named(marker)))
}

fn affix_name(text: &str) -> CompactString {
    name_part(&text.replace(ENDS, "").replace('_', "")).trim_matches('_').into()
}
