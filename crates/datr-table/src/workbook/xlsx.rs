//! Changing cells of an xlsx file in place, so that its formats, formulas and comments all stay.

use std::collections::BTreeMap;
use std::io::{Cursor, Write};

use quick_xml::Reader;
use quick_xml::events::{BytesStart, Event};
use rustc_hash::FxHashMap;
use zip::write::SimpleFileOptions;
use zip::{ZipArchive, ZipWriter};

use super::archive::{Result, attribute, file};
use super::changes::{Changes, Shaded};
use super::shading::Shading;
use crate::grid::Position;
use crate::text_cell::write_text_cell;

const WORKBOOK: &str = "xl/workbook.xml";
const RELATIONSHIPS: &str = "xl/_rels/workbook.xml.rels";

/// Whether the workbook asks to be calculated when it is opened, as one that a script wrote does.
pub(super) fn awaits_calculation(bytes: &[u8]) -> bool {
    let found = attribute_pairs(bytes, WORKBOOK, "calcPr", ["fullCalcOnLoad", "fullCalcOnLoad"]);
    found.is_ok_and(|found| found.contains_key("1") || found.contains_key("true"))
}

pub(super) fn change(bytes: &[u8], changes: &Changes<'_>, shaded: &Shaded<'_>) -> Result<Vec<u8>> {
    let ids = attribute_pairs(bytes, WORKBOOK, "sheet", ["name", "id"])?;
    let targets = attribute_pairs(bytes, RELATIONSHIPS, "Relationship", ["Id", "Target"])?;
    // A workbook may have no styles at all. Its forms are still filled in.
    let mut styles = (!shaded.is_empty()).then(|| styles(bytes)).flatten();
    let mut parts = FxHashMap::default();
    // Styles are numbered as they are met, so the sheets must come in a fixed order.
    for (&sheet, changes) in BTreeMap::from_iter(changes) {
        let target = ids.get(sheet).and_then(|id| targets.get(id)).ok_or("a sheet has no file")?;
        let restyle = |at, style| match &mut styles {
            Some((_, shading)) if shaded.contains(&(sheet, at)) => Some(shading.twin(style)),
            Some(_) | None => style,
        };
        let path = path_of(target);
        let changed = change_sheet(&file(bytes, &path)?, changes, restyle)?;
        parts.insert(path, changed);
    }
    if let Some((path, shading)) = styles {
        parts.insert(path, shading.finish()?);
    }
    let (mut original, mut copy) =
        (ZipArchive::new(Cursor::new(bytes))?, ZipWriter::new(Cursor::new(Vec::new())));
    for index in 0..original.len() {
        let entry = original.by_index_raw(index)?;
        match parts.remove_entry(&*entry.name()?) {
            Some((path, changed)) => {
                copy.start_file(path, SimpleFileOptions::DEFAULT)?;
                copy.write_all(changed.as_bytes())?;
            }
            None => copy.raw_copy_file(entry)?,
        }
    }
    Ok(copy.finish()?.into_inner())
}

/// The path of the workbook's styles, and those styles.
fn styles(bytes: &[u8]) -> Option<(String, Shading)> {
    let targets = attribute_pairs(bytes, RELATIONSHIPS, "Relationship", ["Type", "Target"]).ok()?;
    let path = path_of(targets.iter().find(|(kind, _)| kind.ends_with("/styles"))?.1);
    Some((path.clone(), Shading::new(file(bytes, &path).ok()?).ok()?))
}

/// Where in the archive the target of one of the workbook's relationships is.
fn path_of(target: &str) -> String {
    target.strip_prefix('/').map_or_else(|| format!("xl/{target}"), String::from)
}

/// For each `element` in a file of the archive, the values of two of its attributes.
fn attribute_pairs(
    bytes: &[u8],
    path: &str,
    element: &str,
    [key, value]: [&str; 2],
) -> Result<FxHashMap<String, String>> {
    let (xml, mut pairs) = (file(bytes, path)?, FxHashMap::default());
    let mut reader = Reader::from_str(&xml);
    loop {
        let event = reader.read_event()?;
        if event == Event::Eof {
            return Ok(pairs);
        }
        if let Event::Start(found) | Event::Empty(found) = &event
            && found.local_name().into_inner() == element
        {
            pairs.extend(attribute(found, key).zip(attribute(found, value)));
        }
    }
}

/// Every change is in a row that the sheet has, since that row names the lexeme or the cell.
/// `restyle` gives a changed cell its style, from the one that it had.
fn change_sheet(
    xml: &str,
    changes: &[(Position, String)],
    mut restyle: impl FnMut(Position, Option<usize>) -> Option<usize>,
) -> Result<String> {
    let (mut reader, mut changes) = (Reader::from_str(xml), changes.iter().peekable());
    let (mut changed, mut copied) = (String::with_capacity(xml.len()), 0);
    // A row or cell without an address follows the one before.
    let mut next = Position { line: 0, column: 0 };
    while changes.peek().is_some() {
        let start = reader.buffer_position() as usize;
        let event = reader.read_event()?;
        let (name, cell) = match &event {
            Event::Start(element) | Event::Empty(element) => (element.name(), Some(element)),
            Event::End(element) => (element.name(), None),
            Event::Eof => return Err("a row is missing".into()),
            Event::Text(_)
            | Event::CData(_)
            | Event::Comment(_)
            | Event::Decl(_)
            | Event::PI(_)
            | Event::DocType(_)
            | Event::GeneralRef(_) => continue,
        };
        let here = match (name.local_name().into_inner(), cell) {
            ("row", Some(row)) => {
                let line = attribute(row, "r").and_then(|line| line.parse().ok());
                next = Position { line: line.unwrap_or(next.line + 1), column: 0 };
                continue;
            }
            ("row", None) => Position { column: usize::MAX, ..next },
            ("c", Some(cell)) => {
                Position { column: column_of(cell).unwrap_or(next.column), ..next }
            }
            _ => continue,
        };
        next.column = here.column.saturating_add(1);
        let prefix = name.prefix().map_or_else(String::new, |it| format!("{}:", it.into_inner()));
        while let Some((at, text)) = changes.next_if(|(at, _)| *at <= here) {
            changed.push_str(&xml[copied..start]);
            copied = start;
            let style =
                cell.filter(|_| *at == here).and_then(|it| attribute(it, "s")?.parse().ok());
            write_text_cell(&mut changed, &prefix, &at.address(), restyle(*at, style), text);
            if *at == here {
                if matches!(event, Event::Start(_)) {
                    reader.read_to_end(name)?;
                }
                copied = reader.buffer_position() as usize;
            }
        }
    }
    Ok(changed + &xml[copied..])
}

fn column_of(cell: &BytesStart<'_>) -> Option<usize> {
    let address = attribute(cell, "r")?;
    let letters = address.bytes().take_while(u8::is_ascii_uppercase).take(3);
    letters
        .fold(0_usize, |number, letter| 26 * number + usize::from(letter - b'A') + 1)
        .checked_sub(1)
}
