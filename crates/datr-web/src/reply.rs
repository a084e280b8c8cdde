//! What a request comes to.

use datr_commands::{Error, Message, Replies, WithMessages};
use datr_syntax::{Diagnostic, Sources};
use serde_json::{Value, json};
use wasm_bindgen::prelude::wasm_bindgen;

/// A result, and what the command would print on standard error.
#[wasm_bindgen(getter_with_clone)]
#[derive(Debug)]
pub struct Reply {
    /// A file's content or JSON, as the request has it. There is none if the command failed.
    pub value: Option<Vec<u8>>,
    /// A JSON list of objects with a `level` and a `text`.
    pub messages: String,
}

/// A reply before it is put into words.
pub(crate) type Outcome = Result<WithMessages<Vec<u8>>, Error>;

impl From<Outcome> for Reply {
    fn from(outcome: Outcome) -> Self {
        let (value, messages) = match outcome {
            Ok(WithMessages { value, messages }) => (Some(value), messages),
            Err(error) => (None, error.into_messages()),
        };
        Self { value, messages: Value::from_iter(messages.iter().flat_map(worded)).to_string() }
    }
}

pub(crate) fn plain(value: impl ToString) -> Outcome {
    Ok(WithMessages { value: value.to_string().into(), messages: Vec::new() })
}

/// What `write` writes, with the messages that it gives.
pub(crate) fn written(write: impl FnOnce(&mut Vec<u8>) -> Result<Vec<Message>, Error>) -> Outcome {
    let mut value = Vec::new();
    write(&mut value).map(|messages| WithMessages { value, messages })
}

pub(crate) fn answered(replies: impl IntoIterator<Item = Replies>) -> Outcome {
    let mut all = WithMessages { value: Vec::new(), messages: Vec::new() };
    for Replies { text, messages, fatal, .. } in replies {
        all.value.extend(text.bytes());
        all.messages
            .extend(messages.into_iter().chain(fatal.into_iter().flat_map(Error::into_messages)));
    }
    Ok(all)
}

/// A diagnostic as the terminal shows it, with its places.
pub(crate) fn diagnostic(diagnostic: &Diagnostic, sources: &Sources) -> Value {
    let mut object = diagnostic.to_json(sources);
    object["level"] = object["severity"].clone();
    object["text"] = diagnostic.render(sources).into();
    object
}

fn worded(message: &Message) -> Vec<Value> {
    if let Message::Diagnostics(report) = message {
        let (shown, more) = Message::abridge(&report.diagnostics);
        let shown = shown.iter().map(|it| diagnostic(it, &report.sources));
        return shown.chain(more.iter().flat_map(worded)).collect();
    }
    vec![match message.level().heading() {
        Some(heading) => json!({ "level": heading, "text": format!("{heading}: {message}") }),
        None => json!({ "level": "summary", "text": message.to_string() }),
    }]
}
