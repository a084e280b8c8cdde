//! The paradigms of single words.

use std::collections::BTreeSet;
use std::io;
use std::io::Write;
use std::path::Path;

use compact_str::CompactString;
use datr_inflect::Inflector;
use datr_table::{parse_cell, part_of_speech};
use rayon::prelude::*;

use super::Marks;
use super::row::Row;
use crate::files::{named_format, refuse_format};
use crate::{Error, Message, WithMessages};

type Tags = Vec<CompactString>;

/// What is wanted of each word, and what is known of it.
#[derive(Clone, Debug, Default)]
pub struct Request {
    /// The only cells wanted, such as `N;GEN;PL` or `gen.pl`.
    pub cells: Vec<String>,
    /// Cells with their forms or attributes, as evidence.
    pub known: Vec<(String, String)>,
    /// Unset, it is told from the word's spelling.
    pub part_of_speech: Option<String>,
    /// Whether each guess comes with its reasons.
    pub explain: bool,
}

/// Meets one [`Request`] for any number of words. Threads may share it.
#[derive(Debug)]
pub struct Guesser<'a> {
    inflector: &'a Inflector,
    cells: Vec<Tags>,
    known: Vec<(Tags, &'a str)>,
    part_of_speech: Option<&'static str>,
    explain: bool,
}

/// How rows of lemma, form and tags are written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RowFormat {
    /// With tabs between the fields, and any reasons below.
    UniMorph,
    /// With commas between the fields.
    Csv,
}

impl<'a> Guesser<'a> {
    /// Fails if `request` names a cell or a part of speech that the examples cannot support.
    pub fn new(
        inflector: &'a Inflector,
        request: &'a Request,
    ) -> Result<WithMessages<Self>, Error> {
        let cell = |written: &String| supported_cell(inflector, written);
        let cells: Vec<_> = request.cells.iter().map(cell).collect::<Result<_, _>>()?;
        let known =
            request.known.iter().map(|(cell, form)| Ok((parse(inflector, cell)?, form.as_str())));
        let known: Vec<_> = known.collect::<Result<_, Error>>()?;
        let find_part = |name: &String| {
            let part = inflector.parts_of_speech().iter().find(|it| it.eq_ignore_ascii_case(name));
            part.copied().ok_or_else(|| Error::UnknownPartOfSpeech(name.clone()))
        };
        let part_of_speech = request.part_of_speech.as_ref().map(find_part).transpose()?;
        let named = cells.iter().chain(known.iter().map(|(tags, _)| tags)).map(Vec::as_slice);
        let messages = inflector.unknown_tags(named).into_iter().map(Message::UnknownTag).collect();
        let value = Self { inflector, cells, known, part_of_speech, explain: request.explain };
        Ok(WithMessages { value, messages })
    }

    /// A row for each cell of `word`.
    pub fn paradigm(&self, word: &str) -> Result<WithMessages<Vec<Row>>, Error> {
        let word = word.trim();
        if word.is_empty() || word.contains(['\t', '\n', '\r']) {
            return Err(Error::NotAWord);
        }
        let known: Vec<_> = self.known.iter().map(|(tags, form)| (&tags[..], *form)).collect();
        let (subject, mut messages) = (self.inflector.subject(word, &known), Vec::new());
        let cells = if !self.cells.is_empty() {
            self.cells.iter().map(Vec::as_slice).collect()
        } else if let Some(part) = self.part_of_speech {
            self.inflector.cells(&BTreeSet::from([part]))
        } else {
            let parts = subject.parts_of_speech();
            if parts.len() < self.inflector.parts_of_speech().len() {
                let (word, parts) = (word.to_owned(), parts.iter().copied().collect());
                messages.push(Message::PartOfSpeechAssumed { word, parts });
            }
            self.inflector.cells(&parts)
        };
        let rows = cells.par_iter().map(|tags| match self.explain {
            true => Row::explained(&subject, word, tags),
            false => Row::new(&subject, word, tags, subject.inflect(tags)),
        });
        Ok(WithMessages { value: rows.collect(), messages })
    }
}

fn parse(inflector: &Inflector, cell: &str) -> Result<Tags, Error> {
    Ok(inflector.normalise(&parse_cell(cell).map_err(Error::library)?))
}

/// The tags of a cell about which the examples have something to say. Of any other, the inflector
/// would give the form of some neighbour, or the lemma.
fn supported_cell(inflector: &Inflector, written: &str) -> Result<Tags, Error> {
    let (tags, cell) = (parse(inflector, written)?, written.to_owned());
    if let Some(tag) = inflector.unknown_tags([&tags[..]]).pop_first()
        && !inflector.is_slip(&tags)
    {
        return Err(Error::UnknownTag { cell, tag });
    }
    // A new combination of tags can be guessed, but not one that leaves a feature open.
    let features = |tags: &[_]| tags.len() - usize::from(part_of_speech(tags).is_some());
    let cells = inflector.cells(inflector.parts_of_speech());
    let relatives = cells.iter().filter(|other| tags.iter().all(|tag| other.contains(tag)));
    let is_shortest = cells.iter().all(|other| features(other) > features(&tags));
    match relatives.chain(&cells).next() {
        Some(example) if is_shortest => {
            Err(Error::PartialCell { cell, example: inflector.cell_name(example) })
        }
        _ => Ok(tags),
    }
}

impl RowFormat {
    /// The format for the file `output`.
    pub fn for_output(output: Option<&Path>) -> Result<Self, Error> {
        match named_format(output) {
            None | Some("tsv") => Ok(Self::UniMorph),
            Some("csv") => Ok(Self::Csv),
            Some(other) => Err(refuse_format(other, &["tsv", "csv"])),
        }
    }

    /// Writes a line for each guess of `rows`.
    pub fn write(self, rows: &[Row], marks: Marks, out: &mut dyn Write) -> io::Result<()> {
        match self {
            Self::UniMorph => rows.iter().try_for_each(|row| {
                lines(row, marks).try_for_each(|fields| writeln!(out, "{}", fields.join("\t")))?;
                out.write_all(row.reasons.as_bytes())
            }),
            Self::Csv => {
                let mut writer = csv::Writer::from_writer(out);
                let mut all = rows.iter().flat_map(|row| lines(row, marks));
                all.try_for_each(|fields| writer.write_record(fields))?;
                writer.flush()
            }
        }
    }
}

/// The fields of a line for each guess, and then of any comment.
fn lines(row: &Row, marks: Marks) -> impl Iterator<Item = [String; 3]> {
    let lines = row.guesses.iter().map(|it| [&row.lemma, &it.form, &row.tags].map(String::clone));
    lines.chain(marks.comment(row).map(|it| [format!("# {it}"), String::new(), String::new()]))
}
