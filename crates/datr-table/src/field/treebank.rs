//! A treebank as a table: each word of its text is a form of its lemma.

use compact_str::CompactString;
use rustc_hash::FxHashMap;

use super::sink::{BAR, Sink};
use crate::builder::Name;
use crate::conllu::{Token, sentences};
use crate::universal::{feature_tags, part_of_speech_tag};
use crate::{CellId, Error, Omission, Problem, text};

pub(super) fn read(name: &str, text: &str, sink: &mut Sink<'_, '_>) -> Result<(), Error> {
    let mut reader =
        Reader { sink, cells: FxHashMap::default(), has_dotless_i: has_dotless_i(text) };
    for sentence in sentences(name, text) {
        for word in sentence?.words() {
            reader.add(word).map_err(|problem| problem.at(name, word.line))?;
        }
    }
    Ok(())
}

/// Names with their values.
type Features<'t> = Vec<(&'t str, &'t str)>;

struct Reader<'s, 'b, 'o, 't> {
    sink: &'s mut Sink<'b, 'o>,
    /// The cell for each UPOS and its features.
    cells: FxHashMap<(Option<&'t str>, Features<'t>), CellId>,
    has_dotless_i: bool,
}

impl<'t> Reader<'_, '_, '_, 't> {
    fn add(&mut self, word: &Token<'t>) -> Result<(), Problem> {
        if word.upos() == Some("PUNCT") || word.form() == BAR {
            return Ok(());
        }
        let (lemma, form, features) = match corrected(word) {
            Ok(parts) => parts,
            Err(omission) => {
                self.sink.omit(omission, word.line);
                return Ok(());
            }
        };
        let (lemma, mut form) = (text::lemma(lemma)?, text::word(form)?);
        // Some treebanks have all lemmas in lower case, which says nothing of a name's capital.
        if word.upos() != Some("PROPN") {
            form = in_case_of(&lemma, form, self.has_dotless_i);
        }
        let part_of_speech = word.upos().map(part_of_speech_tag);
        let cell =
            *self.cells.entry((word.upos(), features)).or_insert_with_key(|(_, features)| {
                self.sink
                    .cell(part_of_speech.iter().cloned().chain(feature_tags(features)).collect())
            });
        let lexeme = self.sink.lexeme(Name { lemma, part_of_speech, id: CompactString::default() });
        self.sink.count_token(lexeme, word.line);
        self.sink.add_form(lexeme, cell, &form, word.line)
    }
}

/// A word's lemma, form and features, with any mistake put right as MISC says.
fn corrected<'t>(word: &Token<'t>) -> Result<(&'t str, &'t str, Features<'t>), Omission> {
    let has = |name| word.features().any(|feature| feature == (name, "Yes"));
    let lemma = word.lemma().ok_or(Omission::NoLemma)?;
    let correct = word.misc("CorrectForm").filter(|form| !matches!(text::trim(form), "" | "_"));
    let form = match correct.unwrap_or(word.form()) {
        _ if has("Foreign") => return Err(Omission::Foreign),
        _ if has("Typo") && correct.is_none() => return Err(Omission::Typo),
        form if matches!(text::trim(form), "" | "_") => return Err(Omission::NoForm),
        form => text::trim(form),
    };
    let features = word.features().filter(|(name, _)| *name != "Typo").map(|(name, value)| {
        (name, correct.and_then(|_| word.misc(&format!("Correct{name}"))).unwrap_or(value))
    });
    Ok((lemma, form, features.collect()))
}

/// `form` without the capitals that it owes to its place in a sentence or a title.
fn in_case_of(lemma: &str, form: CompactString, has_dotless_i: bool) -> CompactString {
    if !lemma.starts_with(char::is_lowercase) || !form.starts_with(char::is_uppercase) {
        return form;
    }
    // A lemma such as `iPhone` has capitals of its own.
    let first = form.chars().next().map_or(0, char::len_utf8);
    let (head, rest) =
        form.split_at(if lemma.contains(char::is_uppercase) { first } else { form.len() });
    let models = lemma.chars().chain(std::iter::repeat(' '));
    let dotted = head.chars().zip(models).map(|(letter, model)| match letter {
        'İ' => 'i',
        'I' if model == 'ı' || has_dotless_i && model != 'i' => 'ı',
        other => other,
    });
    dotted.collect::<CompactString>().to_lowercase() + rest
}

/// Whether the small `I` is `ı`, as in Turkish. A Turkish name in an English text does not make it so.
fn has_dotless_i(text: &str) -> bool {
    let lemmas = || text::lines(text).filter_map(|(_, line)| line.split('\t').nth(2));
    let having = |letters: &[char]| lemmas().filter(|lemma| lemma.contains(letters)).count();
    text.contains('ı') && having(&['ı', 'İ']) > having(&['I'])
}
