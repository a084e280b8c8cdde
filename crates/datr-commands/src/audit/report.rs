//! Writing the suspects, for people and for programs.

use std::io;
use std::io::Write;
use std::path::Path;

use datr_inflect::audit::Suspect;
use datr_inflect::per_cent;
use datr_syntax::some_of;
use serde_json::{Value, json};

use super::Findings;
use crate::Error;
use crate::files::{named_format, refuse_format};
use crate::remarks::audit::Depth;

/// How suspects are written.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Format {
    /// The place, the form and the one expected, with the reason below.
    #[default]
    Text,
    /// One object a line.
    Json,
}

impl Format {
    /// The format for the file `output`, given the one that the user `asked` for.
    pub fn for_output(output: Option<&Path>, asked: Option<Self>) -> Result<Self, Error> {
        match (named_format(output), asked) {
            (None, _) => Ok(asked.unwrap_or_default()),
            (Some("json" | "jsonl"), None | Some(Self::Json)) => Ok(Self::Json),
            (Some(other), _) => Err(refuse_format(other, &["json", "jsonl"])),
        }
    }

    /// A program can pick by confidence for itself, so it gets every suspect.
    pub fn usual_depth(self) -> Depth {
        match self {
            Self::Text => Depth::Likely,
            Self::Json => Depth::All,
        }
    }

    /// Writes each suspect of `findings`.
    pub fn write(self, findings: &Findings, out: &mut dyn Write) -> io::Result<()> {
        findings.suspects.iter().try_for_each(|suspect| match self {
            Self::Text => write_text(findings, suspect, out),
            Self::Json => writeln!(out, "{}", findings.to_json(suspect)),
        })
    }
}

impl Findings {
    /// One of the suspects as an object.
    pub fn to_json(&self, suspect: &Suspect) -> Value {
        json!({
            "lemma": suspect.lemma,
            "form": suspect.form,
            "tags": suspect.tags,
            "expected": suspect.expected,
            "confidence": (f64::from(suspect.confidence) * 1e4).floor() / 1e4,
            "file": self.file(suspect),
            "line": suspect.place.line,
            "kind": suspect.reason.code(),
            "reason": suspect.why(),
            "others": Vec::from_iter(suspect.others.iter().map(|other| self.to_json(other))),
        })
    }
}

fn write_text(findings: &Findings, suspect: &Suspect, out: &mut dyn Write) -> io::Result<()> {
    let Suspect { lemma, tags, form, expected, place, others, .. } = suspect;
    let (file, line, confidence) =
        (findings.file(suspect), place.line, per_cent(suspect.confidence));
    writeln!(out, "{file}:{line}: {lemma} {tags}: {form}, expected {expected} ({confidence})")?;
    writeln!(out, "    {}", suspect.why())?;
    if !others.is_empty() {
        let other = |it: &Suspect| format!("{} for {} ({})", it.form, it.expected, it.tags);
        writeln!(out, "    likewise {}", some_of(others, 3, other))?;
    }
    Ok(())
}
