//! Writing the result as a description that a linguist reads: the features, the classes from the
//! top down with their slots and conditions, the alternations, and then the lexemes as in a dictionary.

mod cascade;
mod class_names;
mod condition_nodes;
mod conditions;
mod generalise;
mod headwords;
mod helpers;
mod letters;
mod nodes;
mod patterns;
mod pointing;
mod show;
mod slots;
mod spelling;
mod stem_names;
mod syncretisms;
mod templates;
mod transducers;
mod variables;
mod word;

use std::cmp::Reverse;

use compact_str::CompactString;
use datr_lexicon::{Names, Tags, UNDEFINED_NODE};
use datr_syntax::{Directive, Document, Equation, Item, Name, Path, Sentence};
use rayon::prelude::*;

use self::helpers::{Helper, Shared};
use self::nodes::NodeWriter;
pub(crate) use self::spelling::LIBRARY;
pub(crate) use self::word::Word;
use crate::cost::magnitude;
use crate::description::Description;
use crate::grammar::{NodeId, TOP};

const ALTERNATIONS_HEADING: &str =
    "% Stem alternations. Each stands inside the <root> of the lexemes that have it.\n";
const END_COMMENT: &str = "Adds nothing to a form, but leaves a path that goes on without a value.";
const APART_COMMENT: &str = "A space and the particle, for a word that has one.";
const LEXEMES_HEADING: &str = "% Lexemes.\n";

/// Lexemes are printed this many at a time, so that no tree of them all is ever held.
const BATCH: usize = 1024;

/// One hierarchy of the theory.
pub(crate) struct Section<'d, 'a> {
    /// The part of speech.
    pub(crate) subject: Option<&'d str>,
    pub(crate) description: Description<'d, 'a>,
    /// One for each lexeme.
    pub(crate) words: Vec<Word>,
}

/// The theory's text. `names` holds the lexemes' names.
pub(crate) fn write(sections: &[Section], shown: &[Tags], names: Names) -> String {
    let mut shared = Shared { names, ..Shared::default() };
    let (mut grammar, mut lexemes, mut hidden) = (Vec::new(), Vec::new(), Vec::new());
    for Section { subject, description, words } in sections {
        let mut writer = NodeWriter::new(description, (*subject, words), &mut shared);
        writer.name_syncretisms(&mut shared.variables);
        let comments = class_names::comments(description, words);
        let mut exemplars = vec![Vec::new(); words.len()];
        for node in top_down(description, &writer.names) {
            let (name, equations) =
                (writer.names[node].clone(), writer.class(node, &mut shared.variables));
            match description.exemplars[node] {
                Some(lexeme) => exemplars[lexeme] = equations,
                None => grammar.push((Helper { name, equations }, comments[node].clone())),
            }
            let helpers = writer.slot_nodes().chain(writer.condition_nodes());
            grammar.extend(
                (node == TOP).then_some(helpers).into_iter().flatten().map(|helper| (helper, None)),
            );
        }
        grammar.extend(writer.spelling.nodes(description, &mut shared));
        let entries: Vec<_> = words.iter().enumerate().zip(exemplars).collect();
        lexemes.par_extend(entries.par_chunks(BATCH).map(|batch| {
            let lexeme = |((lexeme, word), class): &((usize, &Word), Vec<Equation>)| {
                item(&word.name, with_class(writer.entry(*lexeme), class), word.comment.as_deref())
            };
            print(batch.iter().map(lexeme))
        }));
    }
    grammar.extend(shared.dots.map(|it| pointing::node(it, &mut shared.variables)));
    grammar.extend(shared.headword.into_iter().flatten());
    grammar.extend(shared.apart.map(|apart| (apart, Some(APART_COMMENT.into()))));
    grammar.extend(shared.end.map(|end| (end, Some(END_COMMENT.into()))));
    let (mut variables, mut alternations) =
        (shared.variables, Vec::from_iter(shared.alternations.into_values()));
    alternations.sort_by(|a, b| a.name.cmp(&b.name));
    hidden.extend(
        grammar
            .iter()
            .map(|(node, _)| node)
            .chain(&alternations)
            .map(|node| Name::bare(node.name.clone())),
    );
    hidden.sort_by(|a, b| a.text.cmp(&b.text));

    let mut parts = Vec::new();
    if !grammar.is_empty() {
        parts.push(print(
            grammar
                .into_iter()
                .map(|(it, comment)| item(&it.name, it.equations, comment.as_deref())),
        ));
    }
    if !alternations.is_empty() {
        parts.extend([
            ALTERNATIONS_HEADING.into(),
            print(alternations.into_iter().map(|it| item(&it.name, it.equations, None))),
        ]);
    }
    parts.extend((!parts.is_empty()).then(|| LEXEMES_HEADING.into()));
    parts.extend(lexemes);
    let hide = (!hidden.is_empty()).then_some(Directive::Hide(hidden));
    parts.push(print(
        [Directive::Show(show::paths(shown, &mut variables))]
            .into_iter()
            .chain(hide)
            .map(Item::from),
    ));

    let mentions = |name: &str| {
        let is_whole = |part: &String, at: usize| {
            part[at + name.len()..].starts_with([' ', '>', '\n', '.', ':'])
        };
        parts.iter().any(|part| part.match_indices(name).any(|(at, _)| is_whole(part, at)))
    };
    // Sussex DATR knows `UNDEF` only as a library node.
    let uses_library = sections.iter().any(|it| it.description.corpus.uses_library());
    let library = LIBRARY.into_iter().filter(|_| uses_library);
    let used =
        Vec::from_iter(library.chain([UNDEFINED_NODE]).filter(|it| mentions(it)).map(Name::bare));
    let uses = (!used.is_empty()).then_some(Directive::Uses(used));
    let preamble: Vec<Item> =
        uses.into_iter().chain(variables.directives(mentions)).map(Item::from).collect();
    parts.splice(..0, (!preamble.is_empty()).then(|| print(preamble)));
    parts.join("\n")
}

/// A description as it would be written, for measuring it.
pub(crate) struct Draft {
    /// The equations of each node, but for the transducers.
    pub(crate) nodes: Vec<Vec<Equation>>,
    /// Those of the nodes for patterns and sound rules.
    pub(crate) transducers: Vec<Vec<Equation>>,
    /// How many sets of sounds these declare.
    pub(crate) sound_sets: usize,
}

pub(crate) fn draft(description: &Description) -> Draft {
    let word = |lexeme: usize| Word { name: format!("L{lexeme}").into(), ..Word::default() };
    let (words, mut shared): (Vec<_>, _) =
        ((0..description.entries.len()).map(word).collect(), Shared::default());
    let writer = NodeWriter::new(description, (None, &words), &mut shared);
    let mut nodes: Vec<_> = (0..words.len()).map(|lexeme| writer.entry(lexeme)).collect();
    for node in description.used_nodes() {
        let class = writer.class(node, &mut shared.variables);
        match description.exemplars[node] {
            Some(lexeme) => nodes[lexeme] = with_class(std::mem::take(&mut nodes[lexeme]), &class),
            None => nodes.push(class),
        }
    }
    let tag_sets = shared.variables.count();
    let transducers = writer
        .spelling
        .nodes(description, &mut shared)
        .into_iter()
        .map(|it| it.0.equations)
        .collect();
    let helpers = writer
        .slot_nodes()
        .chain(writer.condition_nodes())
        .chain(shared.alternations.into_values())
        .chain(shared.apart)
        .chain(shared.end);
    nodes.extend(helpers.map(|helper| helper.equations));
    Draft { nodes, transducers, sound_sets: shared.variables.count() - tag_sets }
}

/// A lexeme's equations, with those of any `class` that it stands in for in place of its `<>`.
fn with_class(mut equations: Vec<Equation>, class: &[Equation]) -> Vec<Equation> {
    if !class.is_empty() {
        equations.splice(..1, class.iter().cloned());
    }
    equations
}

/// The classes with each before its heirs, the main ones by size, and the rest by name.
fn top_down(description: &Description, names: &[CompactString]) -> Vec<NodeId> {
    let (nodes, classes) = (&description.grammar.nodes, &description.classes.all);
    let mut sizes = vec![0; nodes.len()];
    for (class, node) in
        classes.iter().zip(&description.grammar.of_class).take(description.classes.main)
    {
        std::iter::successors(*node, |&node| nodes[node].parent)
            .for_each(|node| sizes[node] = sizes[node].max(magnitude(class.members)));
    }
    let lineage = |&node: &NodeId| {
        let mut lineage: Vec<_> = std::iter::successors(Some(node), |&node| nodes[node].parent)
            .map(|it| (Reverse(sizes[it]), &names[it], it))
            .collect();
        lineage.reverse();
        lineage
    };
    let mut order: Vec<NodeId> = description.used_nodes().collect();
    order.sort_by_cached_key(lineage);
    order
}

/// The comment that lists a lexeme's predicted cells, if it has any.
pub fn list_predicted(cells: impl IntoIterator<Item = Path>) -> Option<String> {
    const WIDTH: usize = 96;
    let mut cells = cells.into_iter().map(|path| format!(" {path}")).peekable();
    cells.peek()?;
    let mut lines = vec![String::from("predicted:")];
    for path in cells {
        match lines.last_mut().filter(|line| line.len() + path.len() <= WIDTH) {
            Some(line) => line.push_str(&path),
            None => lines.push(path),
        }
    }
    Some(lines.join("\n"))
}

fn item(name: &str, equations: Vec<Equation>, comment: Option<&str>) -> Item {
    comment.into_iter().fold(Item::from(Sentence::new(name, equations)), Item::with_comment)
}

fn print(items: impl IntoIterator<Item = Item>) -> String {
    Document::new(items.into_iter().collect()).to_string()
}
