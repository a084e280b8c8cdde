//! CLDF wordlists: a row for each form, with its language and its parameter.
//!
//! The standard has no word for a lexeme or a cell. A dataset with paradigms adds a column for one
//! of them and lets the parameter be the other, or names both in the parameter: `house.PL`.

mod dataset;
mod metadata;
mod sheet;

use std::borrow::Cow;
use std::collections::BTreeMap;

use compact_str::CompactString;

pub(crate) use self::dataset::Dataset;
pub(crate) use self::metadata::{is_metadata, read_metadata};
use self::sheet::{Property, Schema, Sheet};
use super::language::Languages;
use super::sink::Sink;
use crate::builder::Name;
use crate::grid::Row;
use crate::tags::{self, Tags};
use crate::vocabulary::{Heading, key, names_cell};
use crate::{Error, Input, Options, Problem, Remark, Spelling, Value, schema, text};

const LANGUAGE: Property = ("languageReference", "Language_ID");
const PARAMETER: Property = ("parameterReference", "Parameter_ID");
const FORM: Property = ("form", "Form");
const SEGMENTS: Property = ("segments", "Segments");
const PART_OF_SPEECH: Property = ("partOfSpeech", "Part_Of_Speech");

/// The line near the top that names the columns which the standard requires.
pub(super) fn header_line(text: &str) -> Option<u32> {
    const MOST_TITLES: usize = 20;
    let is_header = |line: &str| {
        let sheet = Sheet::cut("", line, &Schema::default());
        sheet.is_ok_and(|it| {
            [LANGUAGE, PARAMETER, FORM].iter().all(|&name| it.column(name).is_some())
        })
    };
    text::lines(text).take(MOST_TITLES).find(|(_, line)| is_header(line)).map(|(number, _)| number)
}

/// What a table without metadata is taken for. Any titles above its header are left out.
fn bare(name: &str, text: &str, sink: &mut Sink<'_, '_>) -> Dataset {
    let header = header_line(text).unwrap_or(1);
    for (line, title) in text::lines(text).take_while(|&(line, _)| line < header) {
        sink.notice(Remark::Title(title.into()).at(name, line));
    }
    Dataset { forms: Schema::below(header - 1), ..Dataset::default() }
}

/// How the forms in the column that the user has chosen are written.
pub(super) fn spelling(options: &Options) -> Spelling {
    let is_segments = options.column.as_ref().is_some_and(|name| key(name) == key(SEGMENTS.1));
    if is_segments { Spelling::Phonemes } else { Spelling::Letters }
}

pub(super) fn read(
    (input, text): (&Input, &str),
    options: &Options,
    sink: &mut Sink<'_, '_>,
) -> Result<(), Error> {
    let name = &input.name;
    let described = input.catalogue.wordlist.as_ref();
    let dataset = &*described.map_or_else(|| Cow::Owned(bare(name, text, sink)), Cow::Borrowed);
    let sheet = Sheet::cut(name, text, &dataset.forms)?;
    let columns = Columns::of(&sheet, options).map_err(|problem| problem.within(name))?;
    let mut languages = Languages::new(options.language.as_deref());
    let mut paradigms = BTreeMap::<Identity, Vec<Listed>>::new();
    for row in sheet.grid.rows() {
        let code = sheet.field(row, columns.language);
        let names = dataset.languages.get(code).map(|it| it.each_ref().map(String::as_str));
        if languages.admit(code, &names.unwrap_or_default()) {
            let listed = columns.read(row, dataset).map_err(|it| it.at(name, row.line))?;
            listed.into_iter().for_each(|(of, it)| paradigms.entry(of).or_default().push(it));
        }
    }
    languages.finish().map_err(|problem| problem.within(name))?;
    if paradigms.values().flatten().all(|listed| listed.tags.is_empty()) {
        sink.notice(Remark::NoCells.within(name));
    }
    paradigms.into_iter().try_for_each(|(identity, forms)| add(identity, &forms, name, sink))
}

/// What the rows of one lexeme have in common. Either the lemma or the meaning may be empty.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Identity {
    lemma: CompactString,
    /// What tells it from others, but is no word.
    id: CompactString,
    meaning: CompactString,
    part_of_speech: Option<CompactString>,
}

struct Listed {
    tags: Tags,
    form: CompactString,
    line: u32,
}

fn add(of: Identity, forms: &[Listed], name: &str, sink: &mut Sink<'_, '_>) -> Result<(), Error> {
    let Identity { lemma, id, meaning, part_of_speech } = of;
    let given = forms.iter().filter(|it| text::marker(&it.form).is_none());
    let order =
        |it: &&Listed| (schema::customary_order(&it.tags), it.tags.clone(), it.form.clone());
    let Some(first) = given.min_by_key(order) else { return Ok(()) };
    let lemma = if lemma.is_empty() { first.form.clone() } else { lemma };
    let lexeme = sink.homonym(Name { lemma, part_of_speech, id });
    if !meaning.is_empty() {
        let added = sink.add_attribute(lexeme, "gloss", &meaning, first.line);
        added.map_err(|problem| problem.at(name, first.line))?;
    }
    forms.iter().try_for_each(|Listed { tags, form, line }| {
        let cell = sink.cell(tags.clone());
        sink.add_field(lexeme, cell, form, *line).map_err(|problem| problem.at(name, *line))
    })
}

/// What the columns of a table of forms hold.
struct Columns<'s> {
    sheet: &'s Sheet,
    language: Option<usize>,
    parameter: Option<usize>,
    form: usize,
    lemma: Option<usize>,
    /// A reference to a lexeme, for want of its lemma.
    lexeme: Option<usize>,
    part_of_speech: Option<usize>,
    tags: Vec<usize>,
}

impl<'s> Columns<'s> {
    fn of(sheet: &'s Sheet, options: &Options) -> Result<Self, Problem> {
        let missing = |name: &str| Problem::NoSuchColumn {
            name: name.into(),
            columns: sheet.names().map(Into::into).collect(),
        };
        let called = |name: &String| sheet.column_called(name).ok_or_else(|| missing(name));
        let form = options.column.as_ref().map(called).transpose()?.or(sheet.column(FORM));
        let (language, parameter) = (sheet.column(LANGUAGE), sheet.column(PARAMETER));
        let headed = |is_such: fn(Heading) -> bool| {
            let is_free = move |it: usize| ![form, language, parameter].contains(&Some(it));
            let names = sheet.names().enumerate().filter(move |&(it, _)| is_free(it));
            names.filter(move |(_, name)| is_such(Heading::of(name))).map(|(column, _)| column)
        };
        let mut tags: Vec<usize> = options.tags.iter().map(called).collect::<Result<_, _>>()?;
        tags.extend(headed(|it| matches!(it, Heading::Tags | Heading::Dimension)));
        tags.sort_unstable();
        tags.dedup();
        let any_called = |names: &[&str]| names.iter().find_map(|name| sheet.column_called(name));
        Ok(Self {
            form: form.ok_or_else(|| missing(FORM.1))?,
            lemma: any_called(&["Lemma", "Lexeme", "Headword"]),
            lexeme: any_called(&["Lexeme_ID", "Entry_ID"]).or_else(|| {
                // Cognates are one lexeme only where the rows name cells.
                let has_cells = !tags.is_empty()
                    || parameter.is_some_and(|it| {
                        sheet.names().nth(it).is_some_and(|name| Heading::of(name) == Heading::Tags)
                    });
                any_called(&["Cognateset_ID"]).filter(|_| has_cells)
            }),
            part_of_speech: sheet
                .column(PART_OF_SPEECH)
                .or_else(|| headed(|it| it == Heading::PartOfSpeech).next()),
            sheet,
            language,
            parameter,
            tags,
        })
    }

    /// The row's form, once for each of its parameters.
    fn read(&self, row: Row<'_>, dataset: &Dataset) -> Result<Vec<(Identity, Listed)>, Problem> {
        let Self { sheet, .. } = *self;
        let expected = sheet.names().count();
        if row.width() > expected || row.fields.len() <= self.form {
            return Err(Problem::ColumnCount { expected, found: row.fields.len() });
        }
        let word = |column| text::word(sheet.field(row, column));
        let (form, lemma, id) = (word(Some(self.form))?, word(self.lemma)?, word(self.lexeme)?);
        let own = self.tags.iter().flat_map(|&column| sheet.values(row, Some(column)));
        let own: Tags = own.flat_map(tags::of_header).collect();
        let given = Some(word(self.part_of_speech)?.to_lowercase()).filter(|it| !it.is_empty());
        let has_lexeme = self.lemma.or(self.lexeme).is_some();
        let listed = |parameter: &str| {
            let name = dataset.parameters.get(parameter).map(|[name]| name.as_str());
            let name = name.filter(|name| !name.is_empty()).unwrap_or(parameter);
            let (meaning, tags) = match cut_gloss(name) {
                _ if !self.tags.is_empty() => (name, own.clone()),
                (meaning, tags) if has_lexeme && (tags.is_empty() || names_cell(meaning)) => {
                    ("", tags::of_header(name))
                }
                parts => parts,
            };
            let tagged = || schema::part_of_speech(&tags::folded(&tags)).map(Into::into);
            let part_of_speech = given.clone().or_else(tagged);
            let (lemma, id, meaning) = (lemma.clone(), id.clone(), text::nfc(meaning));
            let listed = Listed { tags, form: form.clone(), line: row.line };
            (Identity { lemma, id, meaning, part_of_speech }, listed)
        };
        let is_known = text::marker(&form) != Some(Value::Unknown);
        Ok(sheet.values(row, self.parameter).into_iter().filter(|_| is_known).map(listed).collect())
    }
}

/// The meaning and the tags of a gloss such as `house.PL`, `go-PST.3SG` or `house (plural)`. A word
/// in lower case is part of the meaning unless it is in brackets, as *at* and *second* are tags too.
fn cut_gloss(gloss: &str) -> (&str, Tags) {
    let are_tags = |rest: &str| {
        let tags = tags::of_header(&rest.replace('-', " "));
        let is_marked = rest.trim_start().starts_with('(') || !rest.contains(char::is_lowercase);
        let are_known = !tags.is_empty() && tags.iter().all(|it| schema::dimension(it).is_some());
        (is_marked && are_known).then_some(tags)
    };
    let mut joints = gloss.match_indices(['.', '-', ':', ';', '_', ' ', '(']).map(|(at, _)| at);
    let cut = |at: usize| {
        let (meaning, rest) = gloss.split_at(at);
        // In a list that has all its concepts in capitals, only brackets set tags apart.
        let is_apart = meaning.contains(char::is_lowercase) || rest.trim_start().starts_with('(');
        Some((meaning, are_tags(rest).filter(|_| is_apart && !meaning.is_empty())?))
    };
    joints.find_map(cut).unwrap_or((gloss, Tags::new()))
}
