//! A sketch grammar: the facts that `datr-describe` finds, put into words.

mod classes;
mod irregular;
mod predictability;
mod structure;
mod writer;

use std::path::Path;

pub use datr_describe::{CellId, Options as Limits, PartOfSpeech};
use datr_eval::{Faults, Theory};
pub use datr_render::document::Language;
use datr_render::document::{Block, Text};

use self::writer::Writer;
use crate::files::{named_format, refuse_format, title};
use crate::remarks::describe::MOST_CSV_CELLS;
pub use crate::remarks::describe::Remark;
use crate::shown::{default_paths, fault_warnings};
use crate::{Error, Message, WithMessages, count};

/// A sketch has a chapter for at most so many parts of speech.
const MOST_PARTS: usize = 12;

/// What is written, and how.
#[derive(Clone, Copy, Debug, Default)]
pub struct Options {
    /// The kind of result.
    pub format: Format,
    /// Whether every list is whole, and the entropies are over every lexeme.
    pub all: bool,
}

/// The kind of result.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    /// The sketch.
    Document(Language),
    /// Only the entropies, as CSV with a row for each ordered pair of cells.
    Entropies,
}

#[derive(Debug, thiserror::Error)]
#[error("no shown path has a form at any lexeme, so there is nothing to describe; try --show")]
struct NothingToDescribe;

/// Describes `theory`.
pub fn run(theory: &Theory, options: Options) -> Result<WithMessages<String>, Error> {
    let mut limits = Limits::default();
    if options.all {
        limits.entropy_lexemes = usize::MAX;
    }
    if options.format == Format::Entropies {
        limits.entropy_cells = MOST_CSV_CELLS;
    }
    let WithMessages { value: parts, mut messages } = facts(theory, limits)?;
    let (value, is_abridged) = match options.format {
        Format::Document(language) => {
            let (blocks, is_abridged) = document(theory, &parts, options.all);
            let title = format!("A sketch grammar of {}", title(theory));
            (language.file(&title, &language.body(&blocks)), is_abridged)
        }
        Format::Entropies => {
            let is_cut = parts.iter().any(|part| part.words.cells.len() > MOST_CSV_CELLS);
            messages.extend(is_cut.then_some(Message::Describe(Remark::CellsLeftOut)));
            let is_sample = |it: &PartOfSpeech| it.entropies.lexemes < it.words.lexemes.len();
            (predictability::csv(&parts), parts.iter().any(is_sample))
        }
    };
    messages.extend(is_abridged.then_some(Message::Describe(Remark::Abridged)));
    Ok(WithMessages { value, messages })
}

/// What [`run`] puts into words, as values.
pub fn facts(theory: &Theory, limits: Limits) -> Result<WithMessages<Vec<PartOfSpeech>>, Error> {
    let mut faults = Faults::default();
    let value = datr_describe::sketch(theory, limits, &mut faults);
    let messages = default_paths(theory).into_iter().chain(fault_warnings(theory, &faults)?);
    if value.is_empty() {
        return Err(Error::library(NothingToDescribe));
    }
    Ok(WithMessages { value, messages: messages.collect() })
}

/// The sketch, and whether anything was left out of it.
fn document(theory: &Theory, parts: &[PartOfSpeech], all: bool) -> (Vec<Block>, bool) {
    let shown = if all { parts } else { &parts[..parts.len().min(MOST_PARTS)] };
    let (mut blocks, mut is_abridged) = (Vec::new(), shown.len() < parts.len());
    for part in shown {
        let mut writer = Writer::new(theory, part, all);
        if parts.len() > 1 {
            writer.start_chapter();
        }
        classes::overview(&mut writer);
        classes::classes(&mut writer);
        structure::slots(&mut writer);
        structure::sound_rules(&mut writer);
        irregular::alternations(&mut writer);
        structure::syncretisms(&mut writer);
        irregular::irregular_words(&mut writer);
        predictability::principal_parts(&mut writer);
        predictability::entropies(&mut writer);
        is_abridged |= writer.is_abridged;
        blocks.append(&mut writer.blocks);
    }
    if shown.len() < parts.len() {
        let rest = count(parts.len() - shown.len(), "smaller group");
        blocks.push(Block::Paragraph(Text::from(format!("Not described: {rest} of words."))));
    }
    (blocks, is_abridged)
}

impl Format {
    /// The format for the file `output`, given the one that the user `asked` for.
    pub fn for_output(output: Option<&Path>, asked: Option<Self>) -> Result<Self, Error> {
        let Some(extension) = named_format(output) else { return Ok(asked.unwrap_or_default()) };
        let named = match extension {
            "md" => Some(Self::Document(Language::Markdown)),
            "html" => Some(Self::Document(Language::Html)),
            "tex" => Some(Self::Document(Language::Latex)),
            "csv" => Some(Self::Entropies),
            _ => None,
        };
        let agreed = named.filter(|&named| asked.is_none_or(|asked| asked == named));
        agreed.ok_or_else(|| refuse_format(extension, &["md", "html", "tex", "csv"]))
    }
}

impl Default for Format {
    fn default() -> Self {
        Self::Document(Language::Markdown)
    }
}
