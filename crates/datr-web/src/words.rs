//! The commands that take words and texts which the user types.

use std::path::Path;

use datr_commands::inflect::{Guesser, Marks, Request, Row, RowFormat};
use datr_commands::{AnswerFormat, Inputs, Message, WithMessages, gloss, lookup};
use datr_syntax::Source;
use datr_table::{Input, Kind, Options};
use serde_json::{Value, json};

use crate::Workbench;
use crate::reply::{Outcome, answered, written};

impl Workbench {
    pub(crate) fn look_up(&self, forms: &[String], guess: bool) -> Outcome {
        self.compiled().with_analyser(|analyser| {
            let stream = match guess {
                true => {
                    lookup::Stream::guessing(analyser, AnswerFormat::Json, lookup::USUAL_GUESSES)?
                }
                false => {
                    lookup::Stream::new(analyser.theory(), analyser.index(), AnswerFormat::Json)
                }
            };
            answered([stream.answer(&forms.join("\n"))])
        })
    }

    pub(crate) fn gloss(&self, text: String, output: &Path, guess: bool, expex: bool) -> Outcome {
        let format = gloss::format_for_output(Some(output), expex.then_some(gloss::Format::Expex))?;
        let (text, options) = (Source::new("<text>", text), gloss::Options { guess });
        self.compiled().with_analyser(|analyser| {
            written(|out| gloss::run(analyser, &text, (format, options), out))
        })
    }

    /// The paradigm of a new word, given some `known` cells: as JSON, or as the file `output`.
    pub(crate) fn guess(
        &self,
        word: &str,
        known: Vec<(String, String)>,
        output: Option<&Path>,
    ) -> Outcome {
        let (request, mut messages) = (Request { known, ..Request::default() }, Vec::new());
        let guesser = Guesser::new(self.compiled().inflector()?, &request)?.add_to(&mut messages);
        let rows = guesser.paradigm(word)?.add_to(&mut messages);
        if output.is_none() {
            let value = Value::from_iter(rows.iter().map(guessed)).to_string().into();
            return Ok(WithMessages { value, messages });
        }
        messages.extend(Marks::Noted.note(&rows));
        written(|out| {
            RowFormat::for_output(output)?.write(&rows, Marks::Noted, out)?;
            Ok(messages)
        })
    }

    /// The theory with the word of which `rows` give lemma, form and tags.
    pub(crate) fn add_word(&self, rows: Vec<Vec<String>>) -> Outcome {
        let variants = self.settings.table_options().variants;
        let options = Options { kind: Some(Kind::UniMorph), variants, ..Options::default() };
        let mut added =
            self.extend(Inputs::of_table(Input::rows("the new word", rows), options))?;
        added.messages.retain(|message| !matches!(message, Message::TableRead(_)));
        Ok(added)
    }
}

fn guessed(row: &Row) -> Value {
    json!({
        "tags": row.tags,
        "form": row.guesses.first().map_or("", |guess| &guess.form),
        "unsure": row.unsure().map(|guess| datr_inflect::per_cent(guess.confidence).to_string()),
    })
}
