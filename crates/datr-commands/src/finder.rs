//! The nodes and paths that people mean by lemmas and tags.

use std::borrow::Cow;

use compact_str::CompactString;
use datr_eval::{Atom, AtomPath, Evaluator, NodeId, ShownPath, Theory};
use datr_lexicon::Lexicon;
use datr_syntax::{Diagnostic, Query, nfc, split_query};

use crate::Error;
use crate::cache::TagCache;
use crate::lines::LINES_AHEAD;
use crate::query::Question;
use crate::wording::alternatives;

/// How many words of a query may be its lemma. Without a bound, a long line takes quadratic time.
const MOST_WORDS_IN_LEMMA: usize = 16;

/// Reads names and queries in the light of one theory. Making one costs nothing, and threads may
/// share it. It builds an index of the lemmas only once a word is not the name of a node.
#[derive(Debug)]
pub struct Finder<'t> {
    lexicon: Lexicon<'t>,
    cells: TagCache<Option<AtomPath>>,
    hints: TagCache<Option<String>>,
}

impl<'t> Finder<'t> {
    /// A finder for the nodes and paths of `theory`.
    pub fn new(theory: &'t Theory) -> Self {
        Self {
            lexicon: Lexicon::new(theory),
            cells: TagCache::default(),
            hints: TagCache::default(),
        }
    }

    /// The theory itself.
    pub fn theory(&self) -> &'t Theory {
        self.lexicon.theory()
    }

    /// The node named `word`, or else each node that has it as its lemma. Fails if there is none.
    pub fn nodes(&self, word: &str) -> Result<Vec<NodeId>, Error> {
        let nodes = self.lexicon.nodes_called(&nfc(word));
        if nodes.is_empty() {
            let closest = self.theory().closest_node(word).map(str::to_owned);
            return Err(Error::NoSuchNode { name: word.to_owned(), closest });
        }
        Ok(nodes)
    }

    /// Like [`nodes`](Self::nodes), but fails for homonyms.
    pub(crate) fn only_node(&self, word: &str) -> Result<NodeId, Error> {
        match self.nodes(word)?[..] {
            [node] => Ok(node),
            ref nodes => {
                let nodes = nodes.iter().map(|&node| self.theory().node_name(node).to_owned());
                Err(Error::Homonyms { nodes: nodes.collect() })
            }
        }
    }

    /// Whether `word` is a lemma, and not the name of a node.
    pub(crate) fn is_lemma(&self, word: &str) -> bool {
        self.theory().node(word).is_none() && !self.lexicon.nodes_called(word).is_empty()
    }

    /// For each of `texts`, its node and shown path, if it is spelt as a dump spells them. Most
    /// long lists of queries are, and that is quicker to see than to parse.
    pub fn as_dumped(&self, texts: &[&str]) -> impl Iterator<Item = Option<(NodeId, ShownPath)>> {
        texts.chunks(LINES_AHEAD).flat_map(|texts| self.some_as_dumped(texts))
    }

    fn some_as_dumped(&self, texts: &[&str]) -> Vec<Option<(NodeId, ShownPath)>> {
        let theory = self.theory();
        let (names, paths): (Vec<_>, Vec<_>) =
            texts.iter().map(|text| split_query(text).unwrap_or_default()).unzip();
        let nodes = theory.nodes_named(&names).into_iter();
        nodes.zip(paths).map(|(node, path)| Some((node?, theory.shown_path(path)?))).collect()
    }

    /// The queries that `question` stands for: one, unless it has the lemma of homonyms.
    ///
    /// With brackets it stands for itself. Without, `rosa gen.pl` stands for `Rosa:<pl gen>`.
    #[inline]
    pub fn interpret<'q, 'a>(
        &self,
        question: &'q Question<'a>,
        evaluator: &mut Evaluator,
    ) -> Cow<'q, [Query<'a>]>
    where
        't: 'a,
    {
        let query = &question.query;
        let as_typed = Cow::Borrowed(std::slice::from_ref(query));
        if question.is_bracketed || self.is_exact(query, evaluator) {
            return as_typed;
        }
        self.respell(query, evaluator).map_or(as_typed, Cow::Owned)
    }

    /// Why the last query of `evaluator` had no value, with hints on what may have been meant.
    pub fn diagnose(&self, evaluator: &Evaluator) -> Option<Diagnostic> {
        let (mut diagnostic, answer) = (evaluator.diagnose()?, evaluator.answer());
        if self.is_lemma(answer.node) {
            let nodes = self.lexicon.nodes_called(answer.node).into_iter();
            let names = nodes.map(|node| format!("`{}`", self.theory().node_name(node)));
            diagnostic.hints = vec![format!("did you mean {}?", alternatives(names))];
        } else {
            diagnostic.hints.extend(self.hint_on_path(evaluator));
        }
        Some(diagnostic)
    }

    /// Offers the shown paths that the last query of `evaluator` may have been a slip for.
    pub(crate) fn hint_on_path(&self, evaluator: &Evaluator) -> Option<String> {
        let answer = evaluator.answer();
        let may_be_slip = answer.value.is_err_and(|reason| !reason.is_fault())
            && !self.theory().declares(answer.path.ids())
            && self.theory().node(answer.node).is_some();
        let tags: Vec<_> =
            may_be_slip.then(|| answer.path.iter().map(CompactString::new).collect())?;
        // After so many different slips, no hint is worth a search for each further one.
        self.hints.get(&tags, || self.search_for_hint(&tags))?
    }

    fn search_for_hint(&self, tags: &[CompactString]) -> Option<String> {
        let theory = self.theory();
        let paths = self.cell(tags).map_or_else(|| self.lexicon.closest_paths(tags), |it| vec![it]);
        let is_typed = |path: &AtomPath| path.iter().map(|&atom| theory.atom_text(atom)).eq(tags);
        let written = paths.iter().map(|path| format!("`<{}>`", path_text(theory, path)));
        (!paths.is_empty() && !paths.iter().any(is_typed))
            .then(|| format!("did you mean {}?", alternatives(written)))
    }

    /// Whether `query` has a node's own name, with a path that needs no respelling.
    fn is_exact(&self, query: &Query, evaluator: &mut Evaluator) -> bool {
        let theory = self.theory();
        let Some(node) = theory.node(&query.node) else { return false };
        let Some(path) = query.path.as_ref().filter(|_| !theory.is_hidden(node)) else {
            return true;
        };
        if theory.declared_paths().is_empty() {
            // Nothing says that the path is a cell: it may be the input of a transducer.
            return evaluator.query(&query.node, path).is_ok();
        }
        let atoms: Option<AtomPath> = path.iter().map(|tag| theory.atom(tag)).collect();
        atoms.is_some_and(|atoms| theory.declares(&atoms))
    }

    fn respell<'a>(&self, query: &Query<'a>, evaluator: &mut Evaluator) -> Option<Vec<Query<'a>>>
    where
        't: 'a,
    {
        let theory = self.theory();
        let (nodes, tags) =
            self.split_off_lemma(&query.node, query.path.as_deref().unwrap_or(&[]))?;
        let spelling: Vec<_> = tags.iter().map(CompactString::new).collect();
        let path = (!tags.is_empty()).then(|| match self.cell(&spelling) {
            Some(path) => path.iter().map(|&atom| theory.atom_text(atom).into()).collect(),
            None => tags.iter().cloned().collect(),
        });
        let at = |&node| Query { node: theory.node_name(node).into(), path: path.clone() };
        let mut queries: Vec<_> = nodes.iter().map(at).collect();
        // Of the noun and the verb *walk*, only one has a past tense.
        if let (Some(path), [first, _, ..]) = (&path, &nodes[..]) {
            queries.retain(|query| evaluator.query(&query.node, path).is_ok());
            if queries.is_empty() {
                queries.push(at(first));
            }
        }
        Some(queries)
    }

    /// The nodes that the first words call, as in `ice cream pl`, and the words that remain.
    fn split_off_lemma<'w, 'a>(
        &self,
        first: &str,
        rest: &'w [Cow<'a, str>],
    ) -> Option<(Vec<NodeId>, &'w [Cow<'a, str>])> {
        let theory = self.theory();
        let goes_on_with_tag = || rest.first().is_some_and(|word| theory.atom(word).is_some());
        if let Some(node) = theory.node(first).filter(|_| goes_on_with_tag()) {
            return Some((vec![node], rest));
        }
        (0..=rest.len().min(MOST_WORDS_IN_LEMMA - 1)).rev().find_map(|length| {
            let (more, tags) = rest.split_at(length);
            let lemma = more.iter().fold(first.to_owned(), |lemma, word| lemma + " " + word);
            let nodes = self.lexicon.nodes_called(&lemma);
            (!nodes.is_empty()).then_some((nodes, tags))
        })
    }

    /// The shown path with `tags`, which may be run together as in `gen.pl` or `GEN;PL`.
    fn cell(&self, tags: &[CompactString]) -> Option<AtomPath> {
        let search = || {
            self.lexicon.path_of(tags).or_else(|| {
                let cut = tags.iter().map(|tag| datr_table::parse_cell(tag).ok());
                self.lexicon.path_of(&cut.collect::<Option<Vec<_>>>()?.concat())
            })
        };
        self.cells.get(tags, search).unwrap_or_else(search)
    }
}

/// A path as it is written between brackets.
pub(crate) fn path_text(theory: &Theory, path: &[Atom]) -> String {
    let mut text = String::new();
    for (index, &atom) in path.iter().enumerate() {
        text.push_str(if index == 0 { "" } else { " " });
        theory.declarations().write_answer_atom(&mut text, theory.atom_text(atom));
    }
    text
}
