//! Which node of a theory each lexeme of a table is.

use datr_eval::{Evaluator, NodeId};
use datr_table::{Entry, Lexeme, Table};
use rustc_hash::FxHashSet;

use crate::attributes::Bearing;
use crate::columns::Columns;
use crate::facts::{gives, known_cells};
use crate::homonyms::Homonyms;
use crate::lemmas::Candidate;
use crate::parts_of_speech::{Agreement, Evidence, is_attribute, tag_of};
use crate::{CellPath, Lexicon, SharedPath};

/// Up to this many nodes of one lemma are all compared with each row. Of more, an index picks them.
const MOST_COMPARED: usize = 16;

/// A table set beside a theory.
#[derive(Clone, Debug)]
pub struct Correspondence {
    /// The path of each of the table's cells.
    pub paths: Vec<CellPath>,
    /// What each of the table's lexemes is to the theory.
    pub lexemes: Vec<Identity>,
    /// A path to which it would be unsafe to add anything.
    pub shared_path: Option<SharedPath>,
}

/// What a lexeme of a table is to a theory.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Identity {
    /// It is this node, which gives all that the table says of it.
    Given(NodeId),
    /// It is this node, which gives other forms or fewer.
    Differing(NodeId),
    /// It would replace an answer of this node, whose part of speech the theory does not tell.
    Doubtful(NodeId),
    /// It differs from two homonyms alike.
    Ambiguous([NodeId; 2]),
    /// It is another word than this, the nearest node of its lemma.
    Homonym(NodeId),
    /// No node has its lemma and part of speech.
    New,
}

impl Identity {
    /// The node to compare the lexeme with.
    pub fn nearest(self) -> Option<NodeId> {
        match self {
            Self::Given(node) | Self::Differing(node) | Self::Doubtful(node) => Some(node),
            Self::Ambiguous([node, _]) | Self::Homonym(node) => Some(node),
            Self::New => None,
        }
    }
}

/// How near a node is to a row that it does not give. Nearer is less.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Distance {
    is_other_word: bool,
    part_of_speech: Agreement,
    /// The cells in which the node has a value, and another than the row's.
    replaced: usize,
    /// The cells in which only the row has one.
    added: usize,
}

enum Comparison {
    Given(NodeId),
    /// The nearest first.
    Differs(Vec<(Distance, NodeId)>),
}

impl Lexicon<'_> {
    /// Finds the path of each cell of `table`, and the node of each lexeme.
    ///
    /// A lexeme is a node with its lemma and part of speech that gives all its forms. Failing that
    /// it is the nearest such node that no other lexeme is, unless their attributes show them to be
    /// two words.
    pub fn correspond(&self, table: &Table) -> Correspondence {
        let columns = Columns::of(self, table);
        let (lemmas, matcher) = (self.lemmas(), Matcher { table, columns: &columns });
        let is_alike =
            |a: &Lexeme, b: &Lexeme| (&a.lemma, &a.part_of_speech) == (&b.lemma, &b.part_of_speech);
        let groups: Vec<&[Lexeme]> = table.lexemes.chunk_by(is_alike).collect();
        let batches = self.theory().in_batches(&groups, |evaluator, groups| {
            let mut comparisons = Vec::with_capacity(groups.len());
            for rows in groups {
                let nodes = lemmas.nodes(&rows[0].lemma, rows[0].part_of_speech.as_deref());
                matcher.compare_all(evaluator, rows, &nodes.collect::<Vec<_>>(), &mut comparisons);
            }
            comparisons
        });
        let lexemes = assign(&batches.flatten().collect::<Vec<_>>());
        Correspondence { paths: columns.paths, lexemes, shared_path: columns.shared }
    }
}

/// Pairs the rows that differ with the nodes that are left, the nearest pairs first.
fn assign(comparisons: &[Comparison]) -> Vec<Identity> {
    let (mut identities, mut taken, mut pairs) = (Vec::new(), FxHashSet::default(), Vec::new());
    for (row, comparison) in comparisons.iter().enumerate() {
        identities.push(match comparison {
            Comparison::Given(node) => {
                taken.insert(*node);
                Identity::Given(*node)
            }
            Comparison::Differs(nodes) => {
                let possible = nodes.iter().filter(|(distance, _)| !distance.is_other_word);
                pairs.extend(possible.map(|&(distance, node)| (distance, row, node)));
                nodes.first().map_or(Identity::New, |&(_, node)| Identity::Homonym(node))
            }
        });
    }
    pairs.sort_unstable();
    let mut distances = vec![None; comparisons.len()];
    for &(distance, row, node) in &pairs {
        if distances[row].is_none() && taken.insert(node) {
            distances[row] = Some((distance, node));
            let is_doubtful =
                distance.part_of_speech == Agreement::Unknown && distance.replaced > 0;
            identities[row] =
                if is_doubtful { Identity::Doubtful(node) } else { Identity::Differing(node) };
        }
    }
    for (distance, row, rival) in pairs.into_iter().filter(|(.., node)| !taken.contains(node)) {
        if let Some((_, node)) = distances[row].take_if(|(chosen, _)| *chosen == distance) {
            identities[row] = Identity::Ambiguous([node, rival]);
        }
    }
    identities
}

struct Matcher<'a> {
    table: &'a Table,
    columns: &'a Columns,
}

impl Matcher<'_> {
    /// Compares the rows of one lemma with its nodes.
    fn compare_all(
        &self,
        evaluator: &mut Evaluator,
        rows: &[Lexeme],
        nodes: &[Candidate],
        comparisons: &mut Vec<Comparison>,
    ) {
        if nodes.len() <= MOST_COMPARED {
            let compare = |row| self.compare(evaluator, row, nodes.iter().copied(), true);
            return comparisons.extend(rows.iter().map(compare));
        }
        let index = Homonyms::new(evaluator, nodes.iter().map(|it| it.node), &self.columns.paths);
        comparisons.extend(rows.iter().map(|row| {
            let shortlist = index.shortlist(row).map(|position| nodes[position]);
            self.compare(evaluator, row, shortlist, index.have_all_forms(row))
        }));
    }

    fn compare(
        &self,
        evaluator: &mut Evaluator,
        row: &Lexeme,
        nodes: impl Iterator<Item = Candidate>,
        may_be_given: bool,
    ) -> Comparison {
        let mut others = Vec::new();
        for candidate in nodes.take(if may_be_given { usize::MAX } else { MOST_COMPARED }) {
            let node = candidate.node;
            if known_cells(row).all(|entries| gives(evaluator, node, self.path(entries), entries))
                && (self.tells_part_of_speech(row)
                    || self.agreement(evaluator, node, row) != Agreement::Different)
            {
                return Comparison::Given(node);
            }
            others.extend((others.len() < MOST_COMPARED).then_some(candidate));
        }
        let measure = |it: Candidate| Some((self.distance(evaluator, it, row)?, it.node));
        let mut distances: Vec<_> = others.into_iter().filter_map(measure).collect();
        distances.sort_unstable();
        distances.dedup();
        Comparison::Differs(distances)
    }

    /// `None` for a node of another part of speech, or one that only happens to be so named.
    fn distance(
        &self,
        evaluator: &mut Evaluator,
        candidate: Candidate,
        row: &Lexeme,
    ) -> Option<Distance> {
        let part_of_speech = self.agreement(evaluator, candidate.node, row);
        let (mut same, mut replaced, mut added) = (Vec::new(), Vec::new(), 0);
        for entries in known_cells(row) {
            let (path, form) = (self.path(entries), entries[0].value.form());
            let bearing = Bearing::of(&self.table.cells[entries[0].cell.index()], form);
            if gives(evaluator, candidate.node, path, entries) {
                same.extend(form.map(|_| bearing));
            } else if path.ask(evaluator, candidate.node).is_ok() {
                replaced.push(bearing);
            } else {
                added += 1;
            }
        }
        let is_other_word = replaced.contains(&Bearing::Meaning)
            || replaced.contains(&Bearing::Category)
                && replaced.contains(&Bearing::Form)
                && !same.contains(&Bearing::Meaning);
        let is_chance = candidate.is_nickname && !same.contains(&Bearing::Form);
        let distance = Distance { is_other_word, part_of_speech, replaced: replaced.len(), added };
        (part_of_speech != Agreement::Different && !is_chance).then_some(distance)
    }

    /// Whether a node that gives `row` has its part of speech for that very reason.
    fn tells_part_of_speech(&self, row: &Lexeme) -> bool {
        let is_headed =
            |it: &str| tag_of(it).is_some_and(|tag| self.columns.headings.contains(tag));
        row.part_of_speech.as_deref().is_none_or(|given| {
            is_headed(given) && row.entries.iter().any(|entry| entry.value.form().is_some())
        })
    }

    fn agreement(&self, evaluator: &mut Evaluator, node: NodeId, row: &Lexeme) -> Agreement {
        let Some(given) = row.part_of_speech.as_deref() else { return Agreement::Same };
        let evidence = Evidence::of(evaluator, node);
        let is_column = known_cells(row).any(|entries| is_attribute(&self.path(entries).tags));
        let is_headed = tag_of(given).is_some_and(|tag| self.columns.headings.contains(tag));
        match evidence.compare(given, is_column) {
            // Its forms would stand at paths with that tag.
            Agreement::Unknown if is_headed && evidence.has_forms => Agreement::Different,
            agreement @ (Agreement::Same | Agreement::Unknown | Agreement::Different) => agreement,
        }
    }

    fn path(&self, entries: &[Entry]) -> &CellPath {
        &self.columns.paths[entries[0].cell.index()]
    }
}
