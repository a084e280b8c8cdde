//! One object a line for each token.

use std::fmt::Write;

use serde_json::{Value, json};

use crate::{Morph, Reading, Sentence, Word};

/// The end of a token's object.
pub(super) fn word(word: &Word) -> String {
    let analyses = Value::from_iter(word.readings.iter().map(analysis));
    format!(r#""status":"{}","analyses":{analyses}}}"#, word.status.name())
}

pub(super) fn sentence(number: usize, sentence: &Sentence, words: &[String], out: &mut String) {
    for token in &sentence.tokens {
        let (form, word) = (Value::from(token.form), &words[token.word]);
        let _ = writeln!(out, r#"{{"sentence":{number},"form":{form},{word}"#);
    }
}

fn analysis(reading: &Reading) -> Value {
    json!({
        "lemma": reading.lemma.as_str(),
        "path": reading.tags,
        "class": reading.class,
        "morphs": Vec::from_iter(reading.morphs.iter().map(|morph| morph.form.as_str())),
        "glosses": Vec::from_iter(reading.morphs.iter().map(Morph::gloss)),
        "confidence": reading.confidence,
    })
}
