//! The one type in which every phase reports a problem, and the ways to show it.

use annotate_snippets::{AnnotationKind, Element, Group, Level, Origin, Renderer, Snippet};
use serde_json::json;

use crate::{Location, Position, Sources};

/// Labels at most this many lines apart share one excerpt.
const NEARBY_LINES: usize = 50;

/// How many bytes of a line are kept on either side of its labels; more than a screen shows.
const CONTEXT_BYTES: usize = 500;

/// How serious a [`Diagnostic`] is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Severity {
    /// Something is wrong.
    Error,
    /// Something is probably not what the author meant.
    Warning,
}

/// A problem, with the places that show it and hints on mending it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Diagnostic {
    /// How serious it is.
    pub severity: Severity,
    /// A stable name for the kind of problem, such as `undefined-node`.
    pub code: &'static str,
    /// One line that says what is wrong.
    pub message: String,
    /// The places concerned, the main one first.
    pub labels: Vec<Label>,
    /// What the author might do.
    pub hints: Vec<String>,
}

/// A place that a [`Diagnostic`] points at.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Label {
    /// The place.
    pub location: Location,
    /// What to notice there; may be empty.
    pub message: String,
}

impl Diagnostic {
    /// An error with no label yet.
    pub fn error(code: &'static str, message: impl Into<String>) -> Self {
        let message = message.into();
        Self { severity: Severity::Error, code, message, labels: Vec::new(), hints: Vec::new() }
    }

    /// A warning with no label yet.
    pub fn warning(code: &'static str, message: impl Into<String>) -> Self {
        Self { severity: Severity::Warning, ..Self::error(code, message) }
    }

    /// Adds a label.
    #[must_use]
    pub fn label(mut self, location: Location, message: impl Into<String>) -> Self {
        self.labels.push(Label { location, message: message.into() });
        self
    }

    /// Adds a hint.
    #[must_use]
    pub fn hint(mut self, hint: impl Into<String>) -> Self {
        self.hints.push(hint.into());
        self
    }

    /// Whether this is an error rather than a warning.
    pub fn is_error(&self) -> bool {
        self.severity == Severity::Error
    }

    /// The main place concerned.
    pub fn location(&self) -> Option<Location> {
        self.labels.first().map(|label| label.location)
    }

    /// The message with its source lines, as plain text with no final line break.
    pub fn render(&self, sources: &Sources) -> String {
        Renderer::plain().render(&[self.report(sources)])
    }

    /// Like [`render`](Self::render), in terminal colours.
    pub fn render_styled(&self, sources: &Sources) -> String {
        Renderer::styled().render(&[self.report(sources)])
    }

    /// The diagnostic as an object for tools.
    pub fn to_json(&self, sources: &Sources) -> serde_json::Value {
        let labels = self.labels.iter().map(|Label { location, message }| {
            let source = &sources[location.file];
            let start = source.position(location.span.start);
            let end = source.position(location.span.end);
            json!({
                "file": source.name(),
                "line": start.line,
                "column": start.column,
                "end_line": end.line,
                "end_column": end.column,
                "message": message,
            })
        });
        json!({
            "severity": if self.is_error() { "error" } else { "warning" },
            "code": self.code,
            "message": self.message,
            "labels": labels.collect::<Vec<_>>(),
            "hints": self.hints,
        })
    }

    fn report<'a>(&'a self, sources: &'a Sources) -> Group<'a> {
        let level = if self.is_error() { Level::ERROR } else { Level::WARNING };
        let line = |label: &Label| sources[label.location.file].line_at(label.location.span.start);
        let excerpts = self.labels.chunk_by(|a, b| {
            a.location.file == b.location.file && line(a).abs_diff(line(b)) <= NEARBY_LINES
        });
        Group::with_title(level.primary_title(&self.message))
            .elements(excerpts.flat_map(|labels| self.excerpt(labels, sources)))
            .elements(self.hints.iter().map(|hint| Level::HELP.message(hint)))
    }

    /// Only the lines concerned are handed on, so that the cost does not grow with the file.
    fn excerpt<'a>(&self, labels: &'a [Label], sources: &'a Sources) -> Vec<Element<'a>> {
        let source = &sources[labels[0].location.file];
        let spans = || labels.iter().map(|label| label.location.span);
        let first_byte = spans().map(|span| span.start).min().unwrap_or(0);
        let last_byte = spans().map(|span| span.end).max().unwrap_or(0);
        let line_span = |offset| source.line_span(source.line_at(offset)).unwrap_or_default();
        let (text, line_start) = (source.text(), line_span(first_byte).start as usize);
        let start = text
            .floor_char_boundary((first_byte as usize).saturating_sub(CONTEXT_BYTES))
            .max(line_start);
        let line_end = line_span(last_byte).end.max(last_byte) as usize;
        let end = text.floor_char_boundary(last_byte as usize + CONTEXT_BYTES).min(line_end);
        let annotations = labels.iter().map(|label| {
            let is_main = Some(label.location) == self.location();
            let kind = if is_main { AnnotationKind::Primary } else { AnnotationKind::Context };
            let range = label.location.span.range();
            let message = Some(label.message.as_str()).filter(|message| !message.is_empty());
            kind.span(range.start - start..range.end - start).label(message)
        });
        let snippet = Snippet::source(&text[start..end])
            .line_start(source.line_at(first_byte))
            .annotations(annotations);
        if start == line_start {
            return vec![snippet.path(source.name()).into()];
        }
        // The snippet would count columns from where it was cut.
        let Position { line, column } = source.position(labels[0].location.span.start);
        vec![Origin::path(source.name()).line(line).char_column(column).into(), snippet.into()]
    }
}

/// The candidate that `name` is most likely a slip for, if any is near. Letter case is ignored.
pub fn closest_name<'a>(
    name: &str,
    candidates: impl IntoIterator<Item = &'a str>,
) -> Option<&'a str> {
    /// Comparing takes quadratic time, and nobody mistypes a name longer than this.
    const LONGEST: usize = 100;
    let length = name.chars().count();
    let allowed = ((length + 1) / 3).min(3);
    let lower_case = name.to_lowercase();
    // `Type49` is no slip for `Type29`.
    let is_numbered_alike = |other: &str| {
        other.trim_end_matches(char::is_numeric) == name.trim_end_matches(char::is_numeric)
            && name.ends_with(char::is_numeric)
    };
    candidates
        .into_iter()
        .filter(|&candidate| {
            candidate != name && length <= LONGEST && !is_numbered_alike(candidate)
        })
        .filter(|candidate| candidate.chars().count().abs_diff(length) <= allowed)
        .map(|candidate| (strsim::osa_distance(&lower_case, &candidate.to_lowercase()), candidate))
        .filter(|&(distance, _)| distance <= allowed)
        .min()
        .map(|(_, candidate)| candidate)
}
