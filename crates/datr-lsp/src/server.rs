//! The loop that reads the editor's messages and answers them.

use std::time::Duration;

use lsp_server::{Connection, ErrorCode, Message, ProtocolError, Response};
use lsp_types::{
    CompletionRequest, DefinitionRequest, DidChangeTextDocumentNotification as DidChange,
    DidChangeWatchedFilesNotification as DidChangeFiles,
    DidCloseTextDocumentNotification as DidClose, DidOpenTextDocumentNotification as DidOpen,
    DidSaveTextDocumentNotification as DidSave, DocumentFormattingRequest, DocumentSymbolRequest,
    ExitNotification, HoverRequest, Notification, PrepareRenameRequest,
    PublishDiagnosticsNotification, ReferencesRequest, RenameRequest, Request,
    SemanticTokensRangeRequest, SemanticTokensRequest,
};
use serde_json::{Value, json};

use crate::features::diagnostics::Published;
use crate::features::{Reply, completion, format, highlight, hover, navigation, outline, rename};
use crate::workspace::{Files, Workspace};

/// Edits that have queued up arrive closer together than this, and are checked only once.
const LULL: Duration = Duration::from_millis(2);

/// Serves one editor, until it asks the server to shut down or goes away.
pub fn serve(connection: &Connection, files: &dyn Files) -> Result<(), ProtocolError> {
    let (id, _) = connection.initialize_start()?;
    let info = json!({"name": "datr", "version": env!("CARGO_PKG_VERSION")});
    connection
        .initialize_finish(id, json!({"capabilities": capabilities(), "serverInfo": info}))?;

    let (mut workspace, mut published) = (Workspace::new(files), Published::default());
    let mut is_edited = false;
    // If the editor has gone, the next read ends the loop.
    let send = |message: Message| drop(connection.sender.send(message));
    loop {
        let queued = is_edited.then(|| connection.receiver.recv_timeout(LULL).ok()).flatten();
        if !matches!(queued, Some(Message::Notification(_))) && std::mem::take(&mut is_edited) {
            workspace.refresh();
            for params in published.update(&workspace) {
                let method = PublishDiagnosticsNotification::METHOD.to_string();
                send(lsp_server::Notification::new(method, params).into());
            }
        }
        match queued.or_else(|| connection.receiver.recv().ok()) {
            None => return Ok(()),
            Some(Message::Request(request)) if connection.handle_shutdown(&request)? => {
                return Ok(());
            }
            Some(Message::Request(request)) => send(answer(&mut workspace, &request).into()),
            Some(Message::Notification(note)) if is::<ExitNotification>(&note) => return Ok(()),
            Some(Message::Notification(note)) => is_edited |= apply(&mut workspace, note).is_some(),
            Some(Message::Response(_)) => {}
        }
    }
}

fn capabilities() -> Value {
    const INCREMENTAL: u8 = 2;
    json!({
        "textDocumentSync": {"openClose": true, "change": INCREMENTAL, "save": true},
        "completionProvider": {"triggerCharacters": ["<", "#", "$"]},
        "definitionProvider": true,
        "documentFormattingProvider": true,
        "documentSymbolProvider": true,
        "hoverProvider": true,
        "referencesProvider": true,
        "renameProvider": {"prepareProvider": true},
        "semanticTokensProvider": {"legend": highlight::legend(), "full": true, "range": true},
    })
}

/// Gives `None` if the notification changes nothing. The protocol has no reply to a bad one.
fn apply(workspace: &mut Workspace, note: lsp_server::Notification) -> Option<()> {
    if is::<DidOpen>(&note) {
        let file = params::<DidOpen>(note)?.text_document;
        workspace.open(file.uri, file.version, file.text);
    } else if is::<DidChange>(&note) {
        let edit = params::<DidChange>(note)?;
        let file = edit.text_document;
        workspace.edit(&file.text_document_identifier.uri, file.version, edit.content_changes);
    } else if is::<DidClose>(&note) {
        workspace.close(&params::<DidClose>(note)?.text_document.uri);
    } else if is::<DidSave>(&note) || is::<DidChangeFiles>(&note) {
        workspace.reread();
    } else {
        return None;
    }
    Some(())
}

fn is<N: Notification>(note: &lsp_server::Notification) -> bool {
    note.method == N::METHOD.as_str()
}

fn params<N: Notification>(note: lsp_server::Notification) -> Option<N::Params> {
    serde_json::from_value(note.params).ok()
}

fn answer(workspace: &mut Workspace, request: &lsp_server::Request) -> Response {
    if request.method == RenameRequest::METHOD.as_str() {
        // Edits worked out from stale text would damage a file that has changed on disk.
        workspace.reread();
        workspace.refresh();
    }
    let call = Call { workspace, request };
    (call.of::<CompletionRequest>(completion::complete))
        .or_else(|| call.of::<DefinitionRequest>(navigation::definitions))
        .or_else(|| call.of::<DocumentFormattingRequest>(format::format))
        .or_else(|| call.of::<DocumentSymbolRequest>(outline::outline))
        .or_else(|| call.of::<HoverRequest>(hover::hover))
        .or_else(|| call.of::<PrepareRenameRequest>(rename::prepare))
        .or_else(|| call.of::<ReferencesRequest>(navigation::references))
        .or_else(|| call.of::<RenameRequest>(rename::rename))
        .or_else(|| call.of::<SemanticTokensRangeRequest>(highlight::in_range))
        .or_else(|| call.of::<SemanticTokensRequest>(highlight::in_file))
        .unwrap_or_else(|| call.fail(ErrorCode::MethodNotFound, "unknown method".into()))
}

struct Call<'a> {
    workspace: &'a Workspace<'a>,
    request: &'a lsp_server::Request,
}

impl Call<'_> {
    /// The response of `handler`, if the request is an `R`.
    fn of<R: Request>(
        &self,
        handler: fn(&Workspace, R::Params) -> Reply<R::Result>,
    ) -> Option<Response> {
        (self.request.method == R::METHOD.as_str()).then(|| {
            let params = serde_json::from_value(self.request.params.clone());
            match params.map(|params| handler(self.workspace, params)) {
                Ok(Ok(result)) => Response::new_ok(self.request.id.clone(), result),
                Ok(Err(refusal)) => self.fail(ErrorCode::RequestFailed, refusal),
                Err(error) => self.fail(ErrorCode::InvalidParams, error.to_string()),
            }
        })
    }

    fn fail(&self, code: ErrorCode, message: String) -> Response {
        Response::new_err(self.request.id.clone(), code as i32, message)
    }
}
