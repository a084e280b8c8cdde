//! Inducing a theory from facts in DATR notation.

mod read;

use datr_eval::Theory;
use datr_lexicon::Names;
use smallvec::smallvec;

pub use self::read::Facts;
use crate::corpus::{Cell, Corpus, Form, Gaps, Lexeme};
use crate::features::Features;
use crate::search::search;
use crate::slots::Effort;
use crate::write::{Section, Word, write};
use crate::{Error, Induced, Notation, Options, Stage};

/// A theory that gives every one of `facts`. Its defaults answer other paths too.
pub fn induce_facts(facts: &Facts, options: &Options) -> Result<Induced, Error> {
    options.progress.enter(Stage::Search);
    let corpus = corpus(facts);
    let solutions = [search(&corpus, options, (Effort::Full, None))];

    options.progress.enter(Stage::Place);
    let mut names = Names::default();
    let word = |node: &read::Node| {
        names.reserve(&node.name);
        Word { name: node.name.clone(), label: node.name.clone(), comment: None }
    };
    let words = facts.nodes.iter().map(word).collect();
    let sections = [Section { subject: None, description: solutions[0].description(), words }];

    options.progress.enter(Stage::Write);
    let induced = Induced::new(write(&sections, &facts.paths, names), &sections, &solutions);

    options.progress.enter(Stage::Verify);
    let theory = Theory::from_text(&induced.text).map_err(Error::Unreadable)?;
    let mut evaluator = theory.evaluator();
    for (node, path, value) in facts.iter() {
        if !evaluator.query(node, path).is_ok_and(|actual| actual.iter().eq(&value)) {
            return Err(Error::Inexact { node: node.into(), path: path.join(" ") });
        }
    }
    Ok(Induced { sentences: theory.equation_count(), ..induced })
}

/// Each path is a cell, but for that of the root.
fn corpus(facts: &Facts) -> Corpus<'_> {
    let root = root_path(facts);
    let mut paths = facts.paths.clone();
    let root_path = root.map(|root| paths.remove(root));
    let mut lexemes = Vec::new();
    for node in &facts.nodes {
        let mut lexeme = Lexeme::default();
        for (path, value) in &node.facts {
            if root == Some(*path) {
                lexeme.root = Some(value);
            } else {
                let cell = Cell::new(path - usize::from(root.is_some_and(|root| root < *path)));
                lexeme.forms.push(Form { cell, variants: smallvec![value.as_str()] });
            }
        }
        lexemes.push(lexeme);
    }
    let mut features = Features::of(&paths);
    let cells: Vec<_> = paths.iter().map(|path| features.key(path)).collect();
    let mut corpus = Corpus {
        notation: Notation::Atoms,
        gaps: Gaps::Open,
        features,
        inflected: cells.len(),
        cells,
        lemma: None,
        headwords: None,
        root: Vec::new(),
        particles: None,
        sounds: None,
        positions: None,
        keeps_affixes: false,
        lexemes,
    };
    corpus.root = root_path.unwrap_or_else(|| vec![corpus.free_atom("root")]);
    corpus
}

/// The path whose value stands within most other values of most nodes, as `<root>` does. Of several,
/// the shortest: `<sing nom>` is often the bare root too.
fn root_path(facts: &Facts) -> Option<usize> {
    /// A root is looked for among this many of a node's shortest paths.
    const MOST_CANDIDATES: usize = 32;
    let mut counts = vec![0_usize; facts.paths.len()];
    for node in &facts.nodes {
        let mut candidates: Vec<_> = node.facts.iter().collect();
        candidates.sort_by_key(|(path, _)| facts.paths[*path].len());
        for (path, root) in candidates.into_iter().take(MOST_CANDIDATES) {
            let holders = node
                .facts
                .iter()
                .filter(|(_, value)| Notation::Atoms.around(value, root).is_some())
                .count();
            counts[*path] += usize::from(holders > 1 && 3 * holders > 2 * node.facts.len());
        }
    }
    let is_leaf = |path: usize| {
        facts.paths.get(path + 1).is_none_or(|next| !next.starts_with(&facts.paths[path]))
    };
    let roots = (0..counts.len())
        .filter(|&path| 5 * counts[path] >= 4 * facts.nodes.len() && is_leaf(path));
    roots.min_by_key(|&path| (facts.paths[path].len(), std::cmp::Reverse(counts[path])))
}
