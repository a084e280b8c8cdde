//! The layout of `datr fmt`.

use datr_syntax::Span;
use lsp_types::{DocumentFormattingParams, TextEdit};

use super::Reply;
use crate::positions::Cursor;
use crate::workspace::Workspace;

/// A file with errors is left alone without a refusal, which would nag on every save.
pub(crate) fn format(
    workspace: &Workspace,
    params: DocumentFormattingParams,
) -> Reply<Option<Vec<TextEdit>>> {
    let Some(file) = workspace.file(&params.text_document.uri) else { return Ok(None) };
    let text = file.source().text();
    let formatted = datr_syntax::format(file.id, text).ok();
    let whole = Cursor::new(file.source()).range(Span::new(0, text.len()));
    Ok(formatted.filter(|new| new != text).map(|new| vec![TextEdit::new(whole, new)]))
}
