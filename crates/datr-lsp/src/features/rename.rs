//! Renaming a node or a variable, only where that cannot change an answer.

use std::collections::HashMap;

use datr_syntax::{Diagnostic, FileId, NameRole, Parser};
use lsp_types::{
    PrepareRenameParams, PrepareRenameResult, RenameParams, TextDocumentPositionParams, TextEdit,
    WorkspaceEdit,
};

use super::navigation::occurrences;
use super::{Reply, mention_at};
use crate::analysis::{Analysis, File};
use crate::mentions::{Kind, Mention};
use crate::positions::Cursor;
use crate::workspace::Workspace;

pub(crate) fn prepare(
    workspace: &Workspace,
    params: PrepareRenameParams,
) -> Reply<Option<PrepareRenameResult>> {
    let (file, mention) = renameable(workspace, &params.text_document_position_params)?;
    Ok(Some(Cursor::new(file.source()).range(mention.name.span).into()))
}

pub(crate) fn rename(workspace: &Workspace, params: RenameParams) -> Reply<Option<WorkspaceEdit>> {
    let (place, new_name) = (params.text_document_position_params, params.new_name.trim());
    let (_, old) = renameable(workspace, &place)?;
    for file in workspace.files_at(&place.text_document.uri) {
        check_new_name(file.analysis, old, new_name)?;
    }
    let mut changes = HashMap::<_, Vec<_>>::new();
    for found in occurrences(workspace, &place, |_| true) {
        changes.entry(found.uri).or_default().push(TextEdit::new(found.range, new_name.into()));
    }
    Ok(Some(WorkspaceEdit { changes: Some(changes), ..WorkspaceEdit::default() }))
}

fn renameable<'w>(
    workspace: &'w Workspace,
    place: &TextDocumentPositionParams,
) -> Reply<(File<'w>, &'w Mention)> {
    for file in workspace.files_at(&place.text_document.uri) {
        let theory = &file.analysis.theory;
        let error = theory.diagnostics().iter().find(|found| found.is_error());
        if let Some(location) = error.and_then(Diagnostic::location) {
            let place = theory.sources().describe(location);
            return Err(format!("mend the error at {place} first: it may hide uses of the name"));
        }
    }
    let (file, mention) = mention_at(workspace, place)
        .filter(|(_, mention)| matches!(mention.kind(), Kind::Node | Kind::Variable))
        .ok_or("only nodes and variables can be renamed")?;
    let theory = &file.analysis.theory;
    let node = theory.node(&mention.name.text);
    if node.is_some_and(|node| theory.node_location(node).is_none()) {
        return Err(format!("`{}` is a library node", mention.name.text));
    }
    Ok((file, mention))
}

fn check_new_name(analysis: &Analysis, old: &Mention, written: &str) -> Reply<()> {
    // The parser decides what a name is, so it is asked.
    let sample = format!("N: <> == {written}\n.");
    let mut parser = Parser::new(FileId::default(), &sample);
    parser.declarations = analysis.theory.declarations().clone();
    let item = parser.next();
    let names = item.as_ref().map(|item| item.names()).unwrap_or_default();
    let new = names.get(1).filter(|(role, name)| {
        let is_same_kind = if old.kind() == Kind::Node {
            *role == NameRole::Node || name.may_be_node()
        } else {
            *role == NameRole::Variable
        };
        is_same_kind && &sample[name.span.range()] == written
    });
    let Some(&(_, new)) = new else {
        let rule = if old.kind() == Kind::Node { "a capital" } else { "`$`" };
        return Err(format!("the new name must be one word that starts with {rule}"));
    };
    // An atom such as `Äpfel` would come to stand for the node.
    let is_taken = |other: &Mention| {
        other.name == *new
            && !other.is_of(old)
            && (other.kind() == old.kind() || other.name.may_be_node())
    };
    if analysis.files().flat_map(File::mentions).any(is_taken) {
        return Err(format!("the theory already uses `{written}`"));
    }
    Ok(())
}
