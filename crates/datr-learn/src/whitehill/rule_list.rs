//! The rules learnt, the interpreter that applies them, and how they are shown.

use std::borrow::Cow;
use std::cmp::Reverse;
use std::fmt::{self, Write};

use datr_morph::{Alphabet, Rule, Unit, Word, literal};
use datr_syntax::some_of;
use rustc_hash::FxHashMap;

use super::blocking::{Standing, settle};
use super::examples::Examples;
use super::tree::{Node, NodeId, Tree};

/// Rules in the order that they are tried. It displays as a line for each, with some examples.
#[derive(Debug)]
pub struct RuleList {
    pub(super) taught: Examples,
    pub(super) tree: Tree,
    standings: Vec<Standing>,
    /// The rules that the interpreter sees, in order.
    pub(super) seen: Vec<NodeId>,
    /// Those of them that are examples, by their words.
    by_word: FxHashMap<Word, NodeId>,
    /// The others, by the ending and then the beginning that they ask for.
    by_ends: FxHashMap<Word, FxHashMap<Word, NodeId>>,
    longest_beginning: usize,
    longest_ending: usize,
}

/// What the rules make of a word.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Response {
    /// The word rewritten.
    pub form: String,
    /// The rule used, such as `*ch -> *ches`.
    pub rule: String,
}

impl RuleList {
    pub(super) fn new(taught: Examples) -> Self {
        let tree = Tree::grow(&taught);
        let standings = settle(&tree, &taught);
        let mut seen: Vec<NodeId> =
            tree.ids().filter(|&id| standings[id.index()] == Standing::Seen).collect();
        seen.sort_by_cached_key(|&id| trying_order(&tree[id], &taught.alphabet));
        let (mut by_word, mut by_ends) =
            (FxHashMap::default(), FxHashMap::<_, FxHashMap<_, _>>::default());
        // Of two with one left side, the first stays.
        for &id in seen.iter().rev() {
            let Rule { front, back, .. } = &tree[id].rule;
            match tree[id].is_example() {
                true => by_word.insert(back.from.to_vec(), id),
                false => {
                    by_ends.entry(back.from.to_vec()).or_default().insert(front.from.to_vec(), id)
                }
            };
        }
        let longest = |length: fn(&Rule) -> usize| {
            let rules = seen.iter().map(|&id| &tree[id]).filter(|node| !node.is_example());
            rules.map(|node| length(&node.rule)).max().unwrap_or(0)
        };
        let longest_beginning = longest(|rule| rule.front.from.len());
        let longest_ending = longest(|rule| rule.back.from.len());
        Self { taught, tree, standings, seen, by_word, by_ends, longest_beginning, longest_ending }
    }

    /// Applies the least general rule that matches `word`, if any does.
    pub fn respond(&self, word: &str) -> Option<Response> {
        let mut alphabet = Cow::Borrowed(&self.taught.alphabet);
        let word = Alphabet::read_shared(&mut alphabet, word);
        let id = self.first_match(&word)?;
        let mut form = Word::new();
        self.tree[id].rule.apply(&word, &alphabet, &mut form)?;
        Some(Response { form: alphabet.write(&form), rule: self.show(id) })
    }

    /// Each rule, such as `*ch -> *ches`, in the order tried.
    pub fn rules(&self) -> Vec<String> {
        self.seen.iter().map(|&id| self.show(id)).collect()
    }

    /// The evidence tree: under each rule, indented, what it generalises. A blocked rule is in
    /// parentheses, and its direct evidence counts against the rule that blocks it.
    pub fn evidence(&self) -> String {
        let nodes = &self.tree.nodes;
        let mut against = vec![0; nodes.len()];
        for (node, standing) in nodes.iter().zip(&self.standings) {
            if let Standing::BlockedBy(blocker) = *standing {
                against[blocker.index()] += node.evidence.len();
            }
        }
        let mut roots = self.tree.roots.clone();
        roots.sort_by_cached_key(|&id| {
            let (specificity, text) = trying_order(&self.tree[id], &self.taught.alphabet);
            (specificity, self.standings[id.index()] == Standing::Seen, text)
        });
        let mut pending: Vec<(NodeId, usize)> = roots.into_iter().rev().map(|id| (id, 0)).collect();
        let mut text = String::new();
        while let Some((id, depth)) = pending.pop() {
            let (rule, direct, against) =
                (self.show(id), self.tree[id].evidence.len(), against[id.index()]);
            text.push_str(&"    ".repeat(depth));
            let _ = match self.standings[id.index()] {
                Standing::BlockedBy(blocker) => {
                    writeln!(text, "({rule})\t{direct} for, blocked by {}", self.show(blocker))
                }
                _ if against > 0 => writeln!(text, "{rule}\t{direct} for, {against} against"),
                Standing::Seen | Standing::Evidence => writeln!(text, "{rule}"),
            };
            pending.extend(self.tree[id].evidence.iter().rev().map(|&child| (child, depth + 1)));
        }
        text
    }

    fn first_match(&self, word: &[Unit]) -> Option<NodeId> {
        let with_ending_at = |start: usize| {
            let by_beginning = self.by_ends.get(&word[start..])?;
            (0..=start.min(self.longest_beginning))
                .rev()
                .find_map(|end| by_beginning.get(&word[..end]))
        };
        let mut starts = word.len().saturating_sub(self.longest_ending)..=word.len();
        self.by_word.get(word).or_else(|| starts.find_map(with_ending_at)).copied()
    }

    pub(super) fn show(&self, id: NodeId) -> String {
        let (node, alphabet) = (&self.tree[id], &self.taught.alphabet);
        if node.is_example() {
            let back = &node.rule.back;
            format!("{} -> {}", literal(&back.from, alphabet), literal(&back.to, alphabet))
        } else {
            node.rule.show(alphabet)
        }
    }
}

impl fmt::Display for RuleList {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut words = FxHashMap::<NodeId, Vec<&Word>>::default();
        for word in self.taught.pairs.keys() {
            self.first_match(word)
                .into_iter()
                .for_each(|id| words.entry(id).or_default().push(word));
        }
        for id in &self.seen {
            f.write_str(&self.show(*id))?;
            if let Some(words) = words.get(id).filter(|_| !self.tree[*id].is_example()) {
                write!(f, "\t{}", some_of(words, 3, |word| self.taught.alphabet.write(word)))?;
            }
            f.write_char('\n')?;
        }
        Ok(())
    }
}

/// Specific rules come first. Those equally specific never match the same word, and go by the alphabet.
fn trying_order(node: &Node, alphabet: &Alphabet) -> (Reverse<(bool, usize, usize)>, String) {
    let specificity = if node.is_example() { (true, 0, 0) } else { node.specificity() };
    (Reverse(specificity), node.rule.show(alphabet))
}
