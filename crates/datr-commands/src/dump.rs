//! Every answer that a theory shows.

use std::io::Write;
use std::path::Path;

use datr_eval::{Evaluator, Faults, NodeId, Theory};
use datr_lexicon::Lexicon;
use datr_render::document::{Block, Language, Text, paradigm_tables};
use datr_syntax::FileId;

use crate::answers::Printer;
use crate::files::{named_format, refuse_format, title};
use crate::shown::{default_paths, fault_warnings};
use crate::{AnswerFormat, Error, Finder, Message, WithMessages};

/// How a dump is written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    /// As the answers to queries are.
    Answers(AnswerFormat),
    /// One JSON array of the objects of [`AnswerFormat::Json`].
    JsonArray,
    /// A row for each lexeme and a column for each cell.
    Wide {
        /// What stands between the fields.
        separator: char,
    },
    /// An xlsx file of paradigm grids.
    Workbook,
    /// A document of paradigm tables, with syncretic cells shaded.
    Print(Language),
}

/// The forms of one node.
#[derive(Debug)]
pub struct Lexeme {
    /// The node's name.
    pub node: String,
    /// Its lemma.
    pub lemma: String,
    /// The path and the form of each variant of each shown answer.
    pub forms: Vec<(String, String)>,
}

/// Writes the shown answers of the nodes that `words` call or, with none, of the whole theory.
pub fn run(
    finder: &Finder,
    words: &[String],
    format: Format,
    out: &mut dyn Write,
) -> Result<Vec<Message>, Error> {
    let (theory, is_whole) = (finder.theory(), words.is_empty());
    // A theory that shows nothing but asks queries of its own wants just those answered.
    let only_asks = theory.declared_paths().is_empty()
        && theory.queries().len() > 0
        && matches!(format, Format::Answers(_) | Format::JsonArray);
    let nodes = if is_whole && only_asks { Vec::new() } else { chosen_nodes(finder, words)? };
    let mut faults = Faults::default();
    let count = match format {
        Format::Answers(format) => {
            let write = |text: &str| out.write_all(text.as_bytes());
            write_answers(theory, &nodes, is_whole, format, &mut faults, write)?
        }
        Format::JsonArray => write_json_array(theory, &nodes, is_whole, &mut faults, out)?,
        Format::Wide { separator } => {
            write_wide(theory, &nodes, is_whole, separator, &mut faults, out)?
        }
        Format::Workbook => write_workbook(theory, &nodes, &mut faults, out)?,
        Format::Print(language) => write_document(theory, &nodes, language, &mut faults, out)?,
    };
    let mut messages = Vec::from_iter(default_paths(theory).filter(|_| !nodes.is_empty()));
    messages.extend((count == 0).then_some(Message::NothingShown));
    messages.extend(fault_warnings(theory, &faults)?);
    Ok(messages)
}

/// The forms that [`run`] would write, as values. `checkpoint` is called between batches of nodes.
pub fn lexemes(
    finder: &Finder,
    words: &[String],
    checkpoint: impl Fn() + Sync,
) -> Result<WithMessages<Vec<Lexeme>>, Error> {
    let (theory, nodes) = (finder.theory(), chosen_nodes(finder, words)?);
    let mut faults = Faults::default();
    let batches = theory.survey(&nodes, &mut faults, |evaluator, nodes| {
        checkpoint();
        nodes.iter().map(|&node| Lexeme::of(evaluator, node)).collect::<Vec<_>>()
    });
    let value = batches.flatten().collect();
    let messages = default_paths(theory).into_iter().chain(fault_warnings(theory, &faults)?);
    Ok(WithMessages { value, messages: messages.collect() })
}

fn chosen_nodes(finder: &Finder, words: &[String]) -> Result<Vec<NodeId>, Error> {
    if words.is_empty() {
        return Ok(finder.theory().shown_nodes());
    }
    Ok(words.iter().map(|word| finder.nodes(word)).collect::<Result<Vec<_>, _>>()?.concat())
}

/// Gives the number of answers written.
fn write_answers(
    theory: &Theory,
    nodes: &[NodeId],
    is_whole: bool,
    format: AnswerFormat,
    faults: &mut Faults,
    mut write: impl FnMut(&str) -> std::io::Result<()>,
) -> Result<usize, Error> {
    let batches = theory.survey(nodes, faults, |evaluator, nodes| {
        let mut printer = Printer::new(theory, format);
        let count: usize = nodes.iter().map(|&node| printer.shown_answers(evaluator, node)).sum();
        (printer.take(), count)
    });
    let own = std::iter::once_with(|| answer_own_queries(theory, format)).take(is_whole.into());
    Ok(batches
        .chain(own)
        .try_fold(0, |total, (text, count)| write(&text).map(|()| total + count))?)
}

/// The answers to the in-file queries that the dump has not, and their number.
fn answer_own_queries(theory: &Theory, format: AnswerFormat) -> (String, usize) {
    let (mut evaluator, mut printer, mut count) =
        (theory.evaluator(), Printer::new(theory, format), 0);
    for (node, path) in theory.queries() {
        let is_shown = !theory.declared_paths().is_empty()
            && !theory.is_hidden(node)
            && evaluator.shown_paths(node).iter().any(|shown| **shown == *path);
        printer.start_node(&mut evaluator, node);
        if !is_shown && evaluator.evaluate(node, path).is_ok() {
            printer.answer(evaluator.answer());
            count += 1;
        }
    }
    (printer.take(), count)
}

/// Gives the number of answers written.
fn write_json_array(
    theory: &Theory,
    nodes: &[NodeId],
    is_whole: bool,
    faults: &mut Faults,
    out: &mut dyn Write,
) -> Result<usize, Error> {
    out.write_all(b"[")?;
    let mut separator = "\n";
    let count = write_answers(theory, nodes, is_whole, AnswerFormat::Json, faults, |text| {
        text.lines().try_for_each(|object| {
            write!(out, "{}{object}", std::mem::replace(&mut separator, ",\n"))
        })
    })?;
    out.write_all(b"\n]\n")?;
    Ok(count)
}

/// Gives the number of answers written.
fn write_wide(
    theory: &Theory,
    nodes: &[NodeId],
    is_whole: bool,
    separator: char,
    faults: &mut Faults,
    out: &mut dyn Write,
) -> Result<usize, Error> {
    // A table has no place for the reason why a cell is empty, so the faults are sought first.
    let count = write_answers(theory, nodes, false, AnswerFormat::Value, faults, |_| Ok(()))?;
    if count == 0 || faults.ended_survey() {
        return Ok(count);
    }
    let (lexicon, options) = (Lexicon::new(theory), datr_table::Options::default());
    let name = theory.sources()[FileId::default()].name();
    let (table, _) = match is_whole {
        true => lexicon.to_table(name, &options)?,
        false => lexicon.table_of(nodes, name, &options)?,
    };
    out.write_all(datr_table::write_wide(&table, separator).as_bytes())?;
    Ok(count)
}

/// Gives the number of paradigms written.
fn write_workbook(
    theory: &Theory,
    nodes: &[NodeId],
    faults: &mut Faults,
    out: &mut dyn Write,
) -> Result<usize, Error> {
    let batches = theory.survey(nodes, faults, |evaluator, nodes| {
        nodes.iter().map(|&node| datr_lexicon::paradigm(evaluator, node)).collect::<Vec<_>>()
    });
    let mut count = 0;
    let paradigms =
        batches.flatten().filter(|paradigm| !paradigm.is_empty()).inspect(|_| count += 1);
    out.write_all(&datr_table::workbook(paradigms).map_err(Error::library)?)?;
    Ok(count)
}

/// Gives the number of paradigms written.
fn write_document(
    theory: &Theory,
    nodes: &[NodeId],
    language: Language,
    faults: &mut Faults,
    out: &mut dyn Write,
) -> Result<usize, Error> {
    let section = |paradigm: datr_table::Paradigm| {
        let mut blocks = vec![Block::Heading(1, Text::default().word(&paradigm.title))];
        blocks.extend(paradigm_tables(&paradigm).into_iter().map(Block::Table));
        language.body(&blocks)
    };
    let batches = theory.survey(nodes, faults, |evaluator, nodes| {
        let paradigms = nodes.iter().map(|&node| datr_lexicon::paradigm(evaluator, node));
        paradigms.filter(|paradigm| !paradigm.is_empty()).map(section).collect::<Vec<_>>()
    });
    let mut count = 0;
    let body: String = batches.flatten().inspect(|_| count += 1).collect();
    out.write_all(language.file(&format!("Paradigms of {}", title(theory)), &body).as_bytes())?;
    Ok(count)
}

impl Lexeme {
    fn of(evaluator: &mut Evaluator, node: NodeId) -> Self {
        let mut forms = Vec::new();
        evaluator.for_each_answer(node, |answer| {
            let values = answer.value.into_iter().filter(|_| !answer.is_lemma());
            let variants = values.flat_map(|value| value.variants());
            forms.extend(variants.map(|form| (answer.path.to_string(), form.joined())));
        });
        let name = evaluator.theory().node_name(node).to_owned();
        Self { node: name, lemma: evaluator.lemma(node), forms }
    }
}

impl Format {
    /// The format for the file `output`, given the one that the user `asked` for.
    pub fn for_output(output: Option<&Path>, asked: Option<AnswerFormat>) -> Result<Self, Error> {
        use AnswerFormat::{Dtr, Json, Table, Unimorph};
        match (named_format(output), asked) {
            (None, _) => Ok(Self::Answers(asked.unwrap_or_default())),
            (Some("dtr"), None | Some(Dtr)) => Ok(Self::Answers(Dtr)),
            (Some("csv"), None) => Ok(Self::Wide { separator: ',' }),
            (Some("tsv"), None) => Ok(Self::Wide { separator: '\t' }),
            (Some("tsv"), Some(Unimorph)) => Ok(Self::Answers(Unimorph)),
            (Some("json"), None) => Ok(Self::JsonArray),
            (Some("json"), Some(Json)) | (Some("jsonl"), None | Some(Json)) => {
                Ok(Self::Answers(Json))
            }
            (Some("xlsx"), None | Some(Table)) => Ok(Self::Workbook),
            (Some("md"), None | Some(Table)) => Ok(Self::Print(Language::Markdown)),
            (Some("html"), None | Some(Table)) => Ok(Self::Print(Language::Html)),
            (Some("tex"), None | Some(Table)) => Ok(Self::Print(Language::Latex)),
            (Some(other), _) => Err(refuse_format(
                other,
                &["dtr", "csv", "tsv", "xlsx", "json", "jsonl", "md", "html", "tex"],
            )),
        }
    }
}
