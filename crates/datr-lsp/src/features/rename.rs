//! Renaming a node or a variable, only where that cannot change an answer.

use std::collections::HashMap;

use datr_eval::NodeNaming;
use datr_syntax::{Descriptor, Diagnostic, FileId, Name, NameRole, Parser, Spelling, write_node};
use lsp_types::{
    PrepareRenameParams, PrepareRenamePlaceholder, PrepareRenameResult, RenameParams,
    TextDocumentPositionParams, TextEdit, WorkspaceEdit,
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
    let range = Cursor::new(file.source()).range(mention.name.span);
    if !mention.is_node_as_atom {
        return Ok(Some(range.into()));
    }
    let mut placeholder = String::new();
    write_node(&mut placeholder, &mention.name.text);
    Ok(Some(PrepareRenamePlaceholder { range, placeholder }.into()))
}

pub(crate) fn rename(workspace: &Workspace, params: RenameParams) -> Reply<Option<WorkspaceEdit>> {
    let (place, new_name) = (params.text_document_position_params, params.new_name.trim());
    let (_, old) = renameable(workspace, &place)?;
    let mut as_atom = String::new();
    for file in workspace.files_at(&place.text_document.uri) {
        let new = check_new_name(file.analysis, old, new_name)?;
        if old.kind() == Kind::Node {
            check_atoms(file.analysis, [&old.name, &new])?;
        }
        as_atom = Descriptor::Atom(Name { spelling: Spelling::Quoted, ..new }).to_string();
    }
    let mut changes = HashMap::<_, Vec<_>>::new();
    for (found, mention) in occurrences(workspace, &place, |_| true) {
        let text = if mention.is_node_as_atom { &as_atom } else { new_name };
        changes.entry(found.uri).or_default().push(TextEdit::new(found.range, text.into()));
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

fn check_new_name(analysis: &Analysis, old: &Mention, written: &str) -> Reply<Name> {
    // The parser decides what a name is, so it is asked.
    let sample = format!("N: <> == {written}\n.");
    let mut parser = Parser::new(FileId::default(), &sample);
    *parser.declarations() = analysis.theory.declarations().clone();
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
    if new.text.starts_with("$$") != old.name.text.starts_with("$$") {
        return Err(
            "a variable with `$$` takes no range, so both names or neither must have it".into()
        );
    }
    // An atom such as `Äpfel` would come to stand for the node.
    let is_taken = |other: &Mention| {
        other.name == *new
            && !other.is_of(old)
            && (other.kind() == old.kind() || other.name.may_be_node())
    };
    if analysis.files().flat_map(File::mentions).any(is_taken) {
        return Err(format!("the theory already uses `{written}`"));
    }
    Ok(new.clone())
}

/// Refuses where evaluation could turn an atom into one of these nodes, or one of them into an atom.
fn check_atoms(analysis: &Analysis, nodes: [&Name; 2]) -> Reply<()> {
    let find = |is_wanted: &dyn Fn(&Mention) -> bool| {
        analysis.files().find_map(|file| {
            let found = file.mentions().iter().find(|mention| is_wanted(mention))?;
            let place = analysis.theory.sources().describe(file.id.at(found.name.span));
            Some(format!("`{}` at {place}", found.name.text))
        })
    };
    let [follower, giver, speller] = [NodeNaming::Follows, NodeNaming::Gives, NodeNaming::Spells]
        .map(|naming| find(&|mention| mention.naming == Some(naming)));
    if let Some((follower, speller)) = follower.as_ref().zip(speller) {
        return Err(format!("{follower} may reach this node by a name that {speller} spells"));
    }
    let atom = find(&|mention| mention.kind() == Kind::Atom && nodes.contains(&&mention.name));
    match follower.or(giver).zip(atom) {
        Some((user, atom)) => {
            Err(format!("the atom {atom} may stand for the node, through {user}"))
        }
        None => Ok(()),
    }
}
