//! Finding the node of each lexeme of a table, or a name for a new one.

use compact_str::CompactString;
use datr_eval::{Evaluator, LEMMA, NodeId};
use datr_induce::Names;
use datr_table::part_of_speech;
use rustc_hash::{FxHashMap, FxHashSet};
use smallvec::{SmallVec, smallvec};

use super::{Entry, Request};
use crate::lexicon::Lexicon;

/// How a node says which lexeme it is.
#[derive(PartialEq, Eq, Hash)]
enum Label {
    Lemma(CompactString),
    /// In lower case.
    Name(CompactString),
}

/// Gives each of `entries` its node, and files it in `request` as known or as a newcomer.
pub(super) fn sort_out(lexicon: &Lexicon, request: &mut Request, entries: Vec<Entry>) {
    let nodes = match_nodes(lexicon, request, &entries);
    let mut names = lexicon.names();
    // The first `<lemma>` in a theory makes every node's default for that path its lemma.
    let mut evaluator = lexicon.theory.evaluator();
    let mut shown = lexicon.theory.shown_nodes().into_iter();
    let may_state_lemma = lexicon.has_lemmas
        || shown.all(|node| evaluator.query(lexicon.theory.node_name(node), [LEMMA]).is_err());
    let has_lemma_column =
        request.cells.lemma().is_some_and(|it| request.cells.mentioned.contains(&it));

    for (mut entry, node) in entries.into_iter().zip(nodes) {
        if let Some(node) = node {
            entry.node = lexicon.theory.node_name(node).into();
            request.known.push(entry);
            continue;
        }
        entry.node = claim_name(lexicon, &mut names, &entry, may_state_lemma);
        let name_tells =
            !lexicon.has_lemmas && entry.node.to_lowercase() == entry.lemma.to_lowercase();
        if may_state_lemma && !name_tells && !has_lemma_column {
            let cell = request.cells.paths.insert_full(vec![LEMMA.into()]).0;
            entry.facts.push((cell, Some(smallvec![entry.lemma.clone()])));
        }
        request.newcomers.push(entry);
    }
}

/// Homonyms share a label, so the pairs that fit best are made first, each node in one at most.
fn match_nodes(lexicon: &Lexicon, request: &Request, entries: &[Entry]) -> Vec<Option<NodeId>> {
    let theory = lexicon.theory;
    let labelled = nodes_by_label(lexicon);
    let mut evaluator = theory.evaluator();
    let mut pairs = Vec::new();
    for (index, entry) in entries.iter().enumerate() {
        let heading = entry.part_of_speech.as_deref();
        let mut names = Names::default();
        let [usual, qualified] = [(); 2].map(|()| names.claim_lexeme(&entry.lemma, heading));
        let names = [Some(&entry.lemma), Some(&usual), heading.and(Some(&qualified))];
        let labels = names.into_iter().flatten().map(|name| Label::Name(name.to_lowercase()));
        let labels = labels.chain([Label::Lemma(entry.lemma.clone())]);
        for &node in labels.filter_map(|label| labelled.get(&label)).flatten() {
            let name = theory.node_name(node);
            let right = entry.facts.iter().filter(|it| request.holds(&mut evaluator, name, it));
            let right = right.count();
            if agree(&mut evaluator, node, heading) {
                pairs.push((entry.facts.len() - right, index, node));
            }
        }
    }
    pairs.sort_unstable();
    let (mut nodes, mut taken) = (vec![None; entries.len()], FxHashSet::default());
    for (_, index, node) in pairs {
        if nodes[index].is_none() && taken.insert(node) {
            nodes[index] = Some(node);
        }
    }
    nodes
}

fn nodes_by_label(lexicon: &Lexicon) -> FxHashMap<Label, SmallVec<[NodeId; 1]>> {
    let mut evaluator = lexicon.theory.evaluator();
    let mut labelled = FxHashMap::<_, SmallVec<_>>::default();
    for &node in &lexicon.lexemes {
        let name = lexicon.theory.node_name(node);
        let label = match lexicon.has_lemmas.then(|| evaluator.query(name, [LEMMA])) {
            Some(Ok(lemma)) => Label::Lemma(lemma.joined().into()),
            Some(Err(_)) | None => Label::Name(name.to_lowercase().into()),
        };
        labelled.entry(label).or_default().push(node);
    }
    labelled
}

/// Whether `node` could have this part of speech, as far as its shown paths tell.
fn agree(evaluator: &mut Evaluator, node: NodeId, heading: Option<&str>) -> bool {
    let Some(heading) = heading.and_then(|it| part_of_speech(&[it])) else { return true };
    let mut headings = Vec::new();
    evaluator
        .for_each_answer(node, |answer| headings.extend(part_of_speech(&answer.path.to_vec())));
    headings.is_empty() || headings.contains(&heading)
}

fn claim_name(
    lexicon: &Lexicon,
    names: &mut Names,
    entry: &Entry,
    may_state_lemma: bool,
) -> CompactString {
    let is_allowed = |name: &str| lexicon.theory.declarations().is_node(name) != Some(false);
    // A name such as `Ära` is less portable than `L_ära`, but may be all that can tell the lemma.
    let mut letters = entry.lemma.chars();
    let capitalised: CompactString =
        letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect();
    let is_plain =
        capitalised.starts_with(char::is_uppercase) && capitalised.chars().all(char::is_alphabetic);
    if !may_state_lemma && is_plain && is_allowed(&capitalised) && names.reserve(&capitalised) {
        return capitalised;
    }
    let claim = || names.claim_lexeme(&entry.lemma, entry.part_of_speech.as_deref());
    std::iter::repeat_with(claim).find(|name| is_allowed(name)).unwrap_or_default()
}
