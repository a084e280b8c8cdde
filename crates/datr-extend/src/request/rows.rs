//! A table's rows as what is said of old nodes and of new ones.

use compact_str::CompactString;
use datr_eval::{LEMMA, NodeId};
use datr_lexicon::{Identity, Lexicon, Names, is_named_after};
use datr_morph::dots_first;
use datr_table::{Lexeme, Table};
use smallvec::smallvec;

use super::{Cell, Cells, Entry, Gaps, Request};
use crate::notation::{Notation, Value, path};
use crate::{Error, Notice};

pub(super) fn request(lexicon: &Lexicon, table: &Table, gaps: Gaps) -> Result<Request, Error> {
    let (theory, correspondence) = (lexicon.theory(), lexicon.correspond(table));
    let has_news = correspondence.lexemes.iter().any(|it| !matches!(it, Identity::Given(_)));
    if let Some(shared) = correspondence.shared_path.filter(|_| has_news) {
        let [first, second] = shared.parts_of_speech.map(str::to_uppercase);
        return Err(Error::SharedPath { path: path(&shared.tags).to_string(), first, second });
    }
    let mut cells = Cells::of(lexicon);
    let columns = cells.mention_columns(theory, table, &correspondence.paths)?;
    let has_lemma_column = cells.lemma().is_some_and(|it| cells.mentioned.contains(&it));
    let (mut known, mut newcomers, mut homonyms) = (Vec::new(), Vec::new(), Vec::new());
    let (mut names, name) = (lexicon.names(), |node: NodeId| theory.node_name(node).to_owned());

    for (lexeme, identity) in table.lexemes.iter().zip(correspondence.lexemes) {
        let lemma = || lexeme.lemma.to_string();
        let place =
            || table.describe(lexeme.entries.first().map(|it| it.place).unwrap_or_default());
        match identity {
            Identity::Given(node) | Identity::Differing(node) => {
                known.push(entry(name(node).into(), lexeme, &columns));
            }
            Identity::Doubtful(node) => {
                let part_of_speech =
                    lexeme.part_of_speech.as_deref().unwrap_or_default().to_uppercase();
                return Err(Error::UnknownPartOfSpeech {
                    lemma: lemma(),
                    part_of_speech,
                    node: name(node),
                });
            }
            Identity::Ambiguous(nodes) => {
                return Err(Error::AmbiguousHomonym {
                    place: place(),
                    lemma: lemma(),
                    nodes: nodes.map(name),
                });
            }
            Identity::Homonym(_) | Identity::New => {
                let mut entry = entry(claim_name(lexicon, &mut names, lexeme), lexeme, &columns);
                let name_tells = !theory.has_lemmas() && is_named_after(&entry.node, &entry.lemma);
                if !name_tells && !has_lemma_column {
                    let cell = Cell::new(cells.paths.insert_full(vec![LEMMA.into()]).0);
                    entry.facts.push((cell, Some(smallvec![dots_first(&entry.lemma).into()])));
                }
                let notice = |old| Notice::Homonym { node: entry.node.to_string(), of: name(old) };
                homonyms.extend(identity.nearest().map(notice));
                newcomers.push(entry);
            }
        }
    }
    Ok(Request {
        notation: Notation::Words(table.spelling),
        gaps,
        cells,
        known,
        newcomers,
        homonyms,
    })
}

/// `columns` has the theory's cell for each of the table's.
fn entry(node: CompactString, lexeme: &Lexeme, columns: &[Cell]) -> Entry {
    let (mut facts, mut unknown) = (Vec::new(), Vec::new());
    for entries in lexeme.entries.chunk_by(|a, b| a.cell == b.cell) {
        let cell = columns[entries[0].cell.index()];
        let mut forms: Value =
            lexeme.forms(entries[0].cell).map(|it| dots_first(it).into()).collect();
        forms.sort_unstable();
        match entries[0].value {
            datr_table::Value::Form(_) => facts.push((cell, Some(forms))),
            datr_table::Value::Defective => facts.push((cell, None)),
            datr_table::Value::Unknown => unknown.push(cell),
        }
    }
    let (lemma, part_of_speech) = (lexeme.lemma.clone(), lexeme.part_of_speech.clone());
    Entry { node, lemma, part_of_speech, facts, unknown }
}

fn claim_name(lexicon: &Lexicon, names: &mut Names, lexeme: &Lexeme) -> CompactString {
    let is_allowed = |name: &str| lexicon.theory().declarations().is_node(name) != Some(false);
    let claim = || names.claim_lexeme(&lexeme.lemma, lexeme.part_of_speech.as_deref());
    std::iter::repeat_with(claim).find(|name| is_allowed(name)).unwrap_or_default()
}
