//! The formats in which `query`, `dump` and `lookup` print answers.

use std::fmt::Write;

use datr_eval::{Analyses, Answer, Atoms, Evaluator, NodeId, Theory};
use datr_gloss::Guess;
use datr_table::{Paradigm, cased_tags};
use rustc_hash::FxHashSet;

use crate::{Error, Message};

/// How an answer is written.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum AnswerFormat {
    /// `Love:<mor past> = love _ed.`
    #[default]
    Dtr,
    /// `love _ed`
    Value,
    /// Lemma, form and tags, with tabs between them.
    Unimorph,
    /// One object a line.
    Json,
    /// Paradigm grids.
    Table,
}

impl AnswerFormat {
    /// Each format, with what `--format` calls it and says of it.
    pub const NAMED: [(&str, &str, Self); 5] = [
        ("dtr", "Love:<mor past> = love _ed", Self::Dtr),
        ("value", "love _ed", Self::Value),
        ("unimorph", "Lemma, form and tags, with tabs between them", Self::Unimorph),
        ("json", "One object a line", Self::Json),
        ("table", "Paradigm grids", Self::Table),
    ];

    /// Whether it can give a lemma and a cell that the theory does not state.
    pub(crate) fn has_guesses(self) -> bool {
        match self {
            Self::Dtr | Self::Unimorph | Self::Json => true,
            Self::Value | Self::Table => false,
        }
    }
}

/// The replies to some queries or forms.
#[derive(Debug, Default)]
pub struct Replies {
    /// The answers, in the format asked for.
    pub text: String,
    /// What to say after them.
    pub messages: Vec<Message>,
    /// How many of the queries or forms got no answer.
    pub unanswered: usize,
    /// Why the command must end after these replies.
    pub fatal: Option<Error>,
}

/// Turns answers into text. Each thread has its own.
pub(crate) struct Printer {
    format: AnswerFormat,
    text: String,
    /// The node of the answers now being printed, and its lemma; only some formats need them.
    node: Option<NodeId>,
    lemma: String,
    /// In lower case, the tags that capitals would make one. Only UniMorph rows need them.
    cased: FxHashSet<String>,
    /// The grid format can only be printed once the node's last answer is known.
    paradigm: Paradigm,
    /// The form being looked up.
    sought: Option<String>,
}

impl Printer {
    pub(crate) fn new(theory: &Theory, format: AnswerFormat) -> Self {
        let paths = if format == AnswerFormat::Unimorph { theory.declared_paths() } else { &[] };
        Self {
            format,
            cased: cased_tags(paths.iter().flatten().map(|&atom| theory.atom_text(atom))),
            text: String::new(),
            node: None,
            lemma: String::new(),
            paradigm: Paradigm::default(),
            sought: None,
        }
    }

    /// Whether [`start_node`](Self::start_node) has anything to do.
    pub(crate) fn needs_lemma(&self) -> bool {
        matches!(self.format, AnswerFormat::Unimorph | AnswerFormat::Table)
    }

    /// Prepares for the answers of `node`. This may replace the evaluator's last answer.
    #[inline]
    pub(crate) fn start_node(&mut self, evaluator: &mut Evaluator, node: NodeId) {
        if self.needs_lemma() && self.node.replace(node) != Some(node) {
            self.lemma.clear();
            evaluator.write_lemma(node, &mut self.lemma);
            self.end_paradigm();
        }
    }

    /// Prints each shown path that has a value at `node`, and says how many do.
    pub(crate) fn shown_answers(&mut self, evaluator: &mut Evaluator, node: NodeId) -> usize {
        let mut count = 0;
        self.start_node(evaluator, node);
        evaluator.for_each_answer(node, |answer| {
            self.answer(answer);
            count += 1;
        });
        count
    }

    /// Prints each answer that gives `form`, and says how many do. The form stands for all the
    /// variants of a value.
    #[inline]
    pub(crate) fn analyses(
        &mut self,
        evaluator: &mut Evaluator,
        form: &str,
        analyses: Analyses,
    ) -> usize {
        if matches!(self.format, AnswerFormat::Unimorph | AnswerFormat::Json) {
            self.sought = Some(datr_syntax::nfc(form).into_owned());
        }
        let print = |(node, answer)| {
            self.start_node(evaluator, node);
            self.answer(answer);
        };
        analyses.map(print).count()
    }

    #[inline]
    pub(crate) fn answer(&mut self, answer: Answer) {
        match self.format {
            AnswerFormat::Dtr => answer.write(&mut self.text),
            AnswerFormat::Value => {
                for (index, atom) in answer.value.into_iter().flat_map(Atoms::iter).enumerate() {
                    self.text.extend([if index > 0 { " " } else { "" }, atom]);
                }
            }
            AnswerFormat::Json => self.json(answer),
            AnswerFormat::Unimorph => return self.rows(answer),
            AnswerFormat::Table => return datr_lexicon::add_answer(&mut self.paradigm, answer),
        }
        self.text.push('\n');
    }

    /// Prints a guess at `form`. In DATR it is a comment, since the theory does not state it.
    pub(crate) fn guess(&mut self, theory: &Theory, form: &str, guess: &Guess) {
        let Guess { lemma, class, model, confidence, .. } = guess;
        let tags = guess.tags.iter().copied();
        match self.format {
            AnswerFormat::Unimorph => {
                (self.node, self.lemma) = (None, lemma.clone());
                self.row(tags, |text| text.push_str(&datr_syntax::nfc(form)));
            }
            AnswerFormat::Json => {
                let object = serde_json::json!({
                    "form": datr_syntax::nfc(form),
                    "lemma": lemma,
                    "path": Vec::from_iter(tags),
                    "class": class,
                    "model": model,
                    "confidence": guess.rounded_confidence(),
                });
                let _ = writeln!(self.text, "{object}");
            }
            AnswerFormat::Dtr | AnswerFormat::Value | AnswerFormat::Table => {
                let path = crate::finder::path_text(theory, guess.path);
                let class = class.map(|class| format!(" of {class}")).unwrap_or_default();
                let confidence = datr_inflect::per_cent(*confidence);
                field(&mut self.text, '\n', |text| {
                    let _ = write!(
                        text,
                        "% {form} may be {lemma} <{path}>{class}, like {model} ({confidence})"
                    );
                });
            }
        }
    }

    /// Prints the line that takes the place of an answer, so that a waiting program gets a reply.
    pub(crate) fn no_answer(&mut self, field: &str, input: &str, complaint: &str) {
        let _ = match self.format {
            AnswerFormat::Dtr => writeln!(self.text, "% {input} {complaint}"),
            AnswerFormat::Value => writeln!(self.text),
            AnswerFormat::Json => {
                writeln!(self.text, "{}", serde_json::json!({ field: input, "value": null }))
            }
            AnswerFormat::Unimorph | AnswerFormat::Table => Ok(()),
        };
    }

    pub(crate) fn reserve(&mut self, bytes: usize) {
        self.text.reserve(bytes);
    }

    /// All that has been printed since the last call.
    pub(crate) fn take(&mut self) -> String {
        self.end_paradigm();
        self.node = None;
        std::mem::take(&mut self.text)
    }

    fn end_paradigm(&mut self) {
        if self.format == AnswerFormat::Table {
            let finished = std::mem::replace(&mut self.paradigm, Paradigm::new(self.lemma.clone()));
            if !finished.is_empty() {
                let _ = writeln!(self.text, "{finished}");
            }
        }
    }

    fn rows(&mut self, answer: Answer) {
        let (Ok(value), false) = (answer.value, answer.is_lemma()) else { return };
        let is_variant =
            |sought: &&String| value.variants().nth(1).is_some() && value.forms().contains(sought);
        if let Some(sought) = self.sought.as_ref().filter(is_variant).cloned() {
            return self.row(answer.path.iter(), |text| text.push_str(&sought));
        }
        for variant in value.variants() {
            self.row(answer.path.iter(), |text| variant.write_joined(text));
        }
    }

    fn row<'a>(
        &mut self,
        tags: impl Iterator<Item = &'a str>,
        write_form: impl FnOnce(&mut String),
    ) {
        field(&mut self.text, '\t', |text| text.push_str(&self.lemma));
        field(&mut self.text, '\t', write_form);
        field(&mut self.text, '\n', |text| {
            for (index, tag) in tags.enumerate() {
                text.push_str(if index > 0 { ";" } else { "" });
                let start = text.len();
                if !self.cased.is_empty() && self.cased.contains(&tag.to_lowercase()) {
                    text.push_str(tag);
                } else if tag.is_ascii() {
                    text.push_str(tag);
                    text[start..].make_ascii_uppercase();
                } else {
                    text.push_str(&tag.to_uppercase());
                }
            }
        });
    }

    fn json(&mut self, answer: Answer) {
        let text = &mut self.text;
        text.push('{');
        if let Some(form) = &self.sought {
            text.push_str("\"form\":");
            json_string(text, form);
            text.push(',');
        }
        text.push_str("\"node\":");
        json_string(text, answer.node);
        text.push_str(",\"path\":");
        json_array(text, answer.path);
        text.push_str(",\"value\":");
        match answer.value {
            Ok(value) => json_array(text, value),
            Err(reason) => {
                text.push_str("null,\"reason\":");
                json_string(text, &reason.to_string());
            }
        }
        text.push('}');
    }
}

/// UniMorph has no quoting, so a tab or a line break in a field becomes a space.
fn field(text: &mut String, terminator: char, write: impl FnOnce(&mut String)) {
    let start = text.len();
    write(text);
    if text[start..].bytes().any(|byte| byte < b' ') {
        text.replace_range(start.., &text[start..].replace(['\t', '\n', '\r'], " "));
    }
    text.push(terminator);
}

fn json_array(text: &mut String, atoms: Atoms) {
    text.push('[');
    for (index, atom) in atoms.iter().enumerate() {
        if index > 0 {
            text.push(',');
        }
        json_string(text, atom);
    }
    text.push(']');
}

fn json_string(text: &mut String, string: &str) {
    if string.bytes().any(|byte| byte < b' ' || byte == b'"' || byte == b'\\') {
        text.push_str(&serde_json::Value::from(string).to_string());
    } else {
        text.extend(["\"", string, "\""]);
    }
}
