//! Wiktionary as wiktextract writes it and kaikki.org publishes it: a JSON object on each line.

mod entry;
mod tags;

use std::collections::BTreeSet;

use compact_str::CompactString;
use rustc_hash::FxHashMap;

use self::entry::{Entry, Form, Text, has};
use super::language::Languages;
use super::sink::Sink;
use crate::builder::Name;
use crate::{CellId, Error, Omission, Options, Problem, Value, text};

/// Whether the first line is an object that is an entry or a redirect.
pub(super) fn is_dump(text: &str) -> bool {
    let first = text::lines(text).next().filter(|(_, line)| line.trim_start().starts_with('{'));
    let object = first.and_then(|(_, line)| serde_json::from_str::<serde_json::Value>(line).ok());
    object.is_some_and(|it| it["word"].is_string() || it["redirect"].is_string())
}

pub(super) fn read(
    name: &str,
    text: &str,
    options: &Options,
    sink: &mut Sink<'_, '_>,
) -> Result<(), Error> {
    let mut languages = Languages::new(options.language.as_deref());
    let mut reader =
        Reader { sink, cells: FxHashMap::default(), bare: FxHashMap::default(), cited: Vec::new() };
    for (line, json) in text::lines(text) {
        let entry: Entry =
            serde_json::from_str(json).map_err(|it| unreadable(&it).at(name, line))?;
        let code = if entry.lang_code.is_empty() { &entry.lang } else { &entry.lang_code };
        if !text::trim(&entry.word).is_empty() && languages.admit(code, &[&entry.lang]) {
            reader.add(&entry, line).map_err(|problem| problem.at(name, line))?;
        }
    }
    languages.finish().map_err(|problem| problem.within(name))?;
    for cited in std::mem::take(&mut reader.cited) {
        reader.add_cited(&cited).map_err(|problem| problem.at(name, cited.line))?;
    }
    Ok(())
}

/// Each line is parsed alone, so the parser's own line number is always 1.
fn unreadable(error: &serde_json::Error) -> Problem {
    Problem::NotAnEntry(error.to_string().replace("line 1 column", "column"))
}

/// A form that has an entry of its own, such as "plural of cat".
struct Cited {
    form: CompactString,
    /// Its lemma and tags in each sense.
    senses: Vec<(Name, Vec<CompactString>)>,
    line: u32,
}

struct Reader<'s, 'b, 'o> {
    sink: &'s mut Sink<'b, 'o>,
    /// The cells for each part of speech and list of tags, joined by spaces.
    cells: FxHashMap<String, Vec<CellId>>,
    /// The lexemes whose entries list no forms. Of homonyms, none can be known to be meant.
    bare: FxHashMap<Name, Option<usize>>,
    cited: Vec<Cited>,
}

impl Reader<'_, '_, '_> {
    fn add(&mut self, entry: &Entry<'_>, line: u32) -> Result<(), Problem> {
        if !tags::is_word(&entry.pos) || entry.is_misspelling() {
            self.sink.omit(Omission::NoWord, line);
            return Ok(());
        }
        let forms: Vec<&Form> =
            entry.forms.iter().filter(|it| tags::are_of_form(&it.tags)).collect();
        let has_table = forms.iter().any(|form| form.source.is_some());
        // A participle or a feminine noun with a table of its own is a lexeme too.
        if entry.is_form_of_another() && !has_table {
            self.cited.push(Cited::of(entry, line));
            return Ok(());
        }
        let name = name_of(&entry.word, &entry.pos);
        let lexeme = self.sink.homonym(Name { lemma: text::lemma(&name.lemma)?, ..name.clone() });
        let only = Some(lexeme).filter(|_| forms.is_empty());
        self.bare.entry(name.clone()).and_modify(|it| *it = None).or_insert(only);
        if !has_table {
            let headword = entry.canonical().map_or(&entry.word, |it| &it.form);
            let cell = self.sink.cell(name.part_of_speech.iter().cloned().collect());
            self.sink.add_form(lexeme, cell, text::trim(headword), line)?;
        }
        for gender in genders(entry) {
            self.sink.add_attribute(lexeme, "gender", &gender, line)?;
        }
        // The line of the headword repeats a table in part, but may alone have the degrees.
        let is_new = |form: &&Form| {
            let is_degree = has(&form.tags, "comparative") || has(&form.tags, "superlative");
            let is_repeat = |it: &&Form| it.source.is_some() && *it.form == *form.form;
            !has_table || form.source.is_some() || is_degree && !forms.iter().any(is_repeat)
        };
        let new: Vec<&Form> = forms.iter().copied().filter(is_new).collect();
        self.add_forms((lexeme, &name), &new, line)
    }

    fn add_forms(
        &mut self,
        (lexeme, name): (usize, &Name),
        forms: &[&Form<'_>],
        line: u32,
    ) -> Result<(), Problem> {
        let (mut filled, mut lacking) = (Vec::new(), Vec::new());
        for Form { form, tags, .. } in forms {
            let form = text::trim(form);
            if !tags::are_understood(tags) || text::word(form).is_err() {
                self.sink.omit(Omission::Unrecognised, line);
                continue;
            }
            for cell in self.cells(name, tags) {
                match text::marker(form) {
                    Some(Value::Defective) => lacking.push(cell),
                    Some(Value::Unknown) => {}
                    Some(Value::Form(_)) | None => {
                        filled.push(cell);
                        self.sink.add_form(lexeme, cell, form, line)?;
                    }
                }
            }
        }
        // Of an entry's two tables, one may lack a form that the other has.
        for cell in lacking.into_iter().filter(|cell| !filled.contains(cell)) {
            self.sink.add_defect(lexeme, cell, line);
        }
        Ok(())
    }

    /// Gives the form to its lemma, unless that lists its own forms, with better tags.
    fn add_cited(&mut self, Cited { form, senses, line }: &Cited) -> Result<(), Problem> {
        let mut is_added = false;
        for (name, tags) in senses {
            let Some(&Some(lexeme)) = self.bare.get(name) else { continue };
            let tags: Vec<Text> = tags.iter().map(|tag| tag.as_str().into()).collect();
            if tags::are_of_inflection(&tags) {
                is_added = true;
                for cell in self.cells(name, &tags) {
                    self.sink.add_form(lexeme, cell, form, *line)?;
                }
            }
        }
        if !is_added {
            self.sink.omit(Omission::FormOfAnother, *line);
        }
        Ok(())
    }

    fn cells(&mut self, name: &Name, tags: &[Text<'_>]) -> Vec<CellId> {
        let mut key = String::from(name.part_of_speech.as_deref().unwrap_or_default());
        tags.iter().for_each(|tag| key.extend([" ", tag]));
        let cell = |tags| self.sink.cell(name.part_of_speech.iter().cloned().chain(tags).collect());
        let cells = || tags::cells(tags).into_iter().map(cell).collect();
        self.cells.entry(key).or_insert_with(cells).clone()
    }
}

impl Cited {
    fn of(entry: &Entry<'_>, line: u32) -> Self {
        let senses = entry.senses.iter().flat_map(|sense| {
            let tags = || sense.tags.iter().map(|tag| CompactString::new(&**tag)).collect();
            sense.form_of.iter().map(move |lemma| (name_of(&lemma.word, &entry.pos), tags()))
        });
        Self { form: text::trim(&entry.word).into(), senses: senses.collect(), line }
    }
}

fn name_of(word: &str, pos: &str) -> Name {
    let part_of_speech = tags::part_of_speech(pos);
    Name { lemma: text::nfc(text::trim(word)), part_of_speech, ..Name::default() }
}

/// A noun's genders, which each edition of Wiktionary puts in a place of its own.
fn genders(entry: &Entry<'_>) -> BTreeSet<CompactString> {
    let of_senses = entry.senses.iter().map(|sense| &sense.tags);
    let lists = of_senses.chain(entry.canonical().map(|it| &it.tags)).chain([&entry.tags]);
    lists
        .filter(|_| matches!(&*entry.pos, "noun" | "name"))
        .flat_map(|it| tags::genders(it))
        .collect()
}
