//! One module for each thing that the editor can ask.

pub(crate) mod completion;
pub(crate) mod diagnostics;
pub(crate) mod format;
pub(crate) mod highlight;
pub(crate) mod hover;
pub(crate) mod navigation;
pub(crate) mod outline;
pub(crate) mod rename;

use lsp_types::TextDocumentPositionParams;

use crate::analysis::File;
use crate::mentions::Mention;
use crate::workspace::Workspace;

/// A result, or a sentence that tells the user why there is none.
pub(crate) type Reply<T> = Result<T, String>;

/// The name at the cursor, with its file.
fn mention_at<'w>(
    workspace: &'w Workspace,
    place: &TextDocumentPositionParams,
) -> Option<(File<'w>, &'w Mention)> {
    let file = workspace.file(&place.text_document.uri)?;
    Some((file, file.mention_at(place.position)?))
}
