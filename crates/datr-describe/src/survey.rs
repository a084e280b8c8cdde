//! Asking a theory for all its forms, and sorting its lexemes into parts of speech.

use std::cmp::Reverse;

use compact_str::CompactString;
use datr_eval::{AtomPath, Evaluator, Faults, NodeId, Theory};
use datr_lexicon::{Contents, Lexicon, citation_form, oddness};
use datr_table::{names_part_of_speech, part_of_speech};
use indexmap::{IndexMap, IndexSet};
use petgraph::unionfind::UnionFind;
use rustc_hash::{FxBuildHasher, FxHashMap};
use smallvec::SmallVec;

use crate::{Cell, CellId, Form, Lexeme, Words};

type Answers = Vec<(AtomPath, SmallVec<[CompactString; 1]>)>;

/// The parts of speech, the largest first.
pub(crate) fn parts_of_speech(lexicon: &Lexicon, faults: &mut Faults) -> Vec<Words> {
    let theory = lexicon.theory();
    let Words { cells, mut lexemes, .. } = all_words(lexicon, faults);
    if faults.ended_survey() {
        return Vec::new();
    }
    lexemes.sort_by_cached_key(|Lexeme { node, lemma, .. }| {
        (oddness(theory, *node, lemma), lemma.clone(), theory.node_name(*node))
    });
    set_attributes_aside(&lexicon.contents(), &cells, &mut lexemes);
    lexemes.retain(|lexeme| !lexeme.forms.is_empty());

    let related = related_cells(&cells, &lexemes);
    let mut parts = IndexMap::<_, Vec<Lexeme>>::new();
    for lexeme in lexemes {
        let stated = lexeme.attributes.iter().find(|(name, _)| names_part_of_speech(name));
        let key =
            (related.find(lexeme.forms[0].cell.index()), stated.map(|(_, it)| it.to_string()));
        parts.entry(key).or_default().push(lexeme);
    }
    let mut parts: Vec<Words> =
        parts.into_iter().map(|((_, stated), lexemes)| part(&cells, stated, lexemes)).collect();
    parts.sort_by_key(|part| Reverse(part.lexemes.len()));
    parts
}

/// Every shown answer that is not empty, as if it were a form.
fn all_words(lexicon: &Lexicon, faults: &mut Faults) -> Words {
    let (theory, nodes) = (lexicon.theory(), lexicon.shown_lexemes());
    let batches = theory.survey(&nodes, faults, |evaluator, nodes| {
        let ask = |&node| (node, answers(evaluator, node), citation_form(evaluator, node));
        nodes.iter().map(ask).collect::<Vec<_>>()
    });
    let mut paths: IndexSet<_, FxBuildHasher> = theory.declared_paths().iter().cloned().collect();
    let lexeme = |(node, answers, lemma): (_, Answers, _)| {
        let form = |(path, variants)| Form { cell: CellId(paths.insert_full(path).0), variants };
        let mut forms: Vec<Form> = answers.into_iter().map(form).collect();
        forms.sort_by_key(|form| form.cell);
        Lexeme { node, lemma, forms, attributes: Vec::new() }
    };
    let lexemes = batches.flatten().map(lexeme).collect();
    let cells = paths.into_iter().map(|path| cell(theory, path)).collect();
    Words { part_of_speech: None, cells, lexemes }
}

fn answers(evaluator: &mut Evaluator, node: NodeId) -> Answers {
    let mut answers = Answers::new();
    evaluator.for_each_answer(node, |answer| {
        let variants = answer.value.into_iter().flat_map(|value| value.variants());
        let variants: SmallVec<_> = variants
            .map(|it| CompactString::new(it.joined()))
            .filter(|it| !it.is_empty())
            .collect();
        if !variants.is_empty() && !answer.is_lemma() {
            answers.push((answer.path.ids().into(), variants));
        }
    });
    answers
}

fn cell(theory: &Theory, path: AtomPath) -> Cell {
    Cell { tags: path.iter().map(|&atom| theory.atom_text(atom).into()).collect(), path }
}

fn set_attributes_aside(contents: &Contents, cells: &[Cell], lexemes: &mut [Lexeme]) {
    let names: Vec<Option<CompactString>> = cells
        .iter()
        .map(|cell| contents.is_attribute(&cell.tags).then(|| cell.name().into()))
        .collect();
    for Lexeme { forms, attributes, .. } in lexemes {
        forms.retain(|Form { cell, variants }| {
            attributes.extend(
                names[cell.index()].clone().map(|name| (name, variants.join(" / ").into())),
            );
            names[cell.index()].is_none()
        });
    }
}

/// Cells are of one part of speech if a lexeme fills both, or if they start with the same one.
fn related_cells(cells: &[Cell], lexemes: &[Lexeme]) -> UnionFind<usize> {
    let mut related = UnionFind::new(cells.len());
    for pair in lexemes.iter().flat_map(|lexeme| lexeme.forms.windows(2)) {
        related.union(pair[0].cell.index(), pair[1].cell.index());
    }
    let mut firsts = FxHashMap::default();
    for (id, cell) in cells.iter().enumerate() {
        if let Some(tag) = tagged(cell) {
            related.union(id, *firsts.entry(tag).or_insert(id));
        }
    }
    related
}

fn tagged(cell: &Cell) -> Option<&'static str> {
    part_of_speech(cell.tags.get(..1)?)
}

/// `lexemes` with just the cells that they fill, out of `all`.
fn part(all: &[Cell], stated: Option<String>, mut lexemes: Vec<Lexeme>) -> Words {
    let mut used: IndexSet<CellId, FxBuildHasher> =
        lexemes.iter().flat_map(|lexeme| &lexeme.forms).map(|form| form.cell).collect();
    used.sort_unstable();
    for form in lexemes.iter_mut().flat_map(|lexeme| &mut lexeme.forms) {
        form.cell = CellId(used.get_index_of(&form.cell).unwrap_or_default());
    }
    let mut cells: Vec<Cell> = used.iter().map(|&id| all[id.index()].clone()).collect();
    let tag = tagged(&cells[0]).filter(|&tag| cells.iter().all(|cell| tagged(cell) == Some(tag)));
    // `v` goes even beside `v.ptcp`, where the paths have nothing in common.
    for cell in cells.iter_mut().filter(|it| it.tags.len() > 1 && Some(&*it.tags[0]) == tag) {
        cell.tags.remove(0);
    }
    while cells.iter().all(|cell| cell.tags.len() > 1 && cell.tags[0] == cells[0].tags[0]) {
        cells.iter_mut().for_each(|cell| _ = cell.tags.remove(0));
    }
    Words { part_of_speech: stated.or(tag.map(String::from)), cells, lexemes }
}
