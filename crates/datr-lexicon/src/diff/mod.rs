//! What differs between the answers of two theories.

mod counterparts;
mod moves;

use datr_eval::{Answer, Evaluator, Faults, NodeId, Theory};
use indexmap::{IndexMap, IndexSet};
use rustc_hash::FxBuildHasher;

use self::counterparts::{Counterparts, counterparts};
pub use self::moves::Move;

/// How two theories differ. They are equal if `nodes` is empty.
#[derive(Clone, Debug, Default)]
pub struct Diff {
    /// The nodes whose answers differ: those of the old theory in its order, then the new ones.
    pub nodes: Vec<NodeDiff>,
    /// The nodes that are in another class, as opposed to a class of another name.
    pub moves: Vec<Move>,
    /// How many queries had a value in either theory. If none had, equality says nothing.
    pub compared: usize,
    /// How many answers of two lexicons spell the same forms with other atoms or tag order.
    pub respelt: usize,
    /// The faults met in the old theory and in the new.
    pub faults: [Faults; 2],
}

/// The answers of one node that differ.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct NodeDiff {
    /// The node's name.
    pub node: String,
    /// Which theories show the node.
    pub presence: Presence,
    /// Never empty.
    pub changes: Vec<Change>,
}

/// Which of two theories show a node.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Presence {
    /// Only the old one.
    Removed,
    /// Only the new one.
    Added,
    /// Both.
    Kept,
}

/// An answer that changed, appeared or went, as the facts `Node:<path> = value.` before and after.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Change {
    /// The old theory's answer, if it has one.
    pub old: Option<String>,
    /// The new theory's.
    pub new: Option<String>,
}

/// Compares the shown answers of two theories.
///
/// If only one has `#show`, both are asked its paths; if neither, the left sides of both. Two
/// lexicons, which are theories that define `<lemma>`, are compared by their forms: it makes no
/// difference how a form is cut into atoms, or in what order tags and variants come.
pub fn diff(old: &Theory, new: &Theory) -> Diff {
    let theories = [old, new];
    let nodes = counterparts(theories);
    let (mut diff, mut old_faults) = (Diff::default(), Faults::default());
    let batches = old.survey(&nodes, &mut old_faults, |old, nodes| {
        let mut part = Diff::default();
        let mut new = new.evaluator();
        nodes.iter().for_each(|&node| compare(node, &mut [old, &mut new], &mut part));
        part.faults[1] = new.take_faults();
        part
    });
    for Diff { nodes, compared, respelt, faults: [_, new_faults], .. } in batches {
        diff.nodes.extend(nodes);
        diff.compared += compared;
        diff.respelt += respelt;
        diff.faults[1].merge(new_faults);
        if diff.faults[1].ended_survey() {
            break;
        }
    }
    diff.faults[0] = old_faults;
    let changed = diff.nodes.iter().map(|it| it.node.as_str()).collect();
    diff.moves = moves::find(theories, &nodes, &changed);
    diff
}

fn compare((name, nodes): Counterparts, evaluators: &mut [&mut Evaluator; 2], diff: &mut Diff) {
    let paths = common_paths(nodes, evaluators);
    let lemmas = compare_lemmas(nodes, evaluators);
    let mut ask = |side: usize, visit: &mut dyn FnMut(Answer)| {
        let (Some(node), evaluator) = (nodes[side], &mut *evaluators[side]) else { return };
        match &paths {
            Some(paths) => evaluator.for_each_answer_at(node, paths, visit),
            None => evaluator.for_each_answer(node, visit),
        }
    };

    // Most nodes dump alike, which is quick to see.
    let (mut dumps, mut count) = ([String::new(), String::new()], 0);
    for (side, dump) in dumps.iter_mut().enumerate() {
        ask(side, &mut |answer| {
            answer.write(dump);
            count += side;
        });
    }
    if dumps[0] == dumps[1] && lemmas.is_none() && !nodes.contains(&None) {
        diff.compared += count;
        return;
    }

    let mut answers = IndexMap::<Vec<String>, [Option<Found>; 2], FxBuildHasher>::default();
    for side in 0..2 {
        ask(side, &mut |answer| {
            answers.entry(answer.path.to_vec()).or_default()[side] = Found::new(answer)
        });
    }
    let are_lexicons = evaluators.iter().all(|evaluator| evaluator.theory().has_lemmas());
    let answers =
        if are_lexicons { pair_by_tags(answers) } else { answers.into_values().collect() };
    diff.compared += answers.len();
    let mut changes = Vec::new();
    for [old, new] in answers {
        match (&old, &new) {
            (Some(old), Some(new)) if are_lexicons && old.forms == new.forms => {
                diff.respelt += usize::from(old.fact != new.fact)
            }
            (Some(old), Some(new)) if old.atoms == new.atoms => {}
            _ => {
                changes.push(Change { old: old.map(|old| old.fact), new: new.map(|new| new.fact) })
            }
        }
    }
    // A theory that shows `<lemma>` has listed it already. One that comes or goes with forms of its
    // own needs no line for it.
    let is_listed = |lemmas: &Change| changes.contains(lemmas);
    let is_news = changes.is_empty() || !nodes.contains(&None);
    if let Some(lemmas) = lemmas.filter(|lemmas| is_news && !is_listed(lemmas)) {
        diff.compared += 1;
        changes.insert(0, lemmas);
    }
    let presence = match nodes {
        [_, None] => Presence::Removed,
        [None, _] => Presence::Added,
        _ => Presence::Kept,
    };
    if !changes.is_empty() {
        diff.nodes.push(NodeDiff { node: name.to_owned(), presence, changes });
    }
}

/// The change in a node's `<lemma>`, shown or not, which a table's lexeme has even without forms.
/// There is none to see where just one of the theories gives lemmas.
fn compare_lemmas(
    nodes: [Option<NodeId>; 2],
    evaluators: &mut [&mut Evaluator; 2],
) -> Option<Change> {
    let [old, new] = [0, 1].map(|side| {
        let lemma = evaluators[side].stated_lemma(nodes[side]?)?.joined();
        Some((lemma, evaluators[side].answer().to_string()))
    });
    let differs = match (&old, &new) {
        (Some((old, _)), Some((new, _))) => old != new,
        (None, None) => false,
        _ => nodes.contains(&None),
    };
    differs.then(|| Change { old: old.map(|it| it.1), new: new.map(|it| it.1) })
}

/// The paths to ask both theories at a node, or `None` if each says for itself what it shows.
fn common_paths<'t>(
    nodes: [Option<NodeId>; 2],
    evaluators: &mut [&mut Evaluator<'t>; 2],
) -> Option<IndexSet<Vec<&'t str>, FxBuildHasher>> {
    let declares =
        evaluators.each_ref().map(|evaluator| !evaluator.theory().declared_paths().is_empty());
    if declares == [true, true] {
        return None;
    }
    let mut paths = IndexSet::default();
    for (side, evaluator) in
        evaluators.iter_mut().enumerate().filter(|(side, _)| !declares[1 - side])
    {
        let theory = evaluator.theory();
        let shown =
            nodes[side].map_or(theory.declared_paths().into(), |node| evaluator.shown_paths(node));
        paths.extend(
            shown.iter().map(|path| path.iter().map(|&atom| theory.atom_text(atom)).collect()),
        );
    }
    Some(paths)
}

/// An answer that has a value.
struct Found {
    fact: String,
    atoms: Vec<String>,
    /// Sorted.
    forms: Vec<String>,
}

impl Found {
    fn new(answer: Answer) -> Option<Self> {
        let value = answer.value.ok()?;
        let mut forms = value.forms();
        forms.sort_unstable();
        Some(Self { fact: answer.to_string(), atoms: value.to_vec(), forms })
    }
}

/// Pairs each answer that only the old theory has with a new one whose path has the same atoms.
fn pair_by_tags(
    answers: IndexMap<Vec<String>, [Option<Found>; 2], FxBuildHasher>,
) -> Vec<[Option<Found>; 2]> {
    let mut paired = Vec::<[Option<Found>; 2]>::new();
    let mut unpaired = rustc_hash::FxHashMap::default();
    for (mut tags, [old, new]) in answers {
        tags.sort_unstable();
        if new.is_none() {
            unpaired.insert(tags, paired.len());
        } else if old.is_none()
            && let Some(index) = unpaired.remove(&tags)
        {
            paired[index][1] = new;
            continue;
        }
        paired.push([old, new]);
    }
    paired
}
