//! Telling what a file holds. Its extension says so, or else its content.

use std::path::Path;

use datr_syntax::Directive;

/// How the files of gzip, bzip2, xz and Zstandard start.
const COMPRESSED: [&[u8]; 4] = [b"\x1f\x8b", b"BZh91AY", b"\xfd7zXZ", b"\x28\xb5\x2f\xfd"];

/// How the files of xlsx and ods, and of xls, start.
const WORKBOOK: [&[u8]; 2] = [b"PK\x03\x04", b"\xd0\xcf\x11\xe0"];

/// What Paralex and CLDF call their lists of tables.
const LISTS: [&str; 2] = ["\"resources\"", "\"tables\""];

/// What a file of text holds.
pub(super) enum Text {
    /// Facts or a theory.
    Datr,
    /// The description of a Paralex package or a CLDF dataset.
    Package,
    Table,
}

pub(super) fn is_compressed(path: &Path, bytes: &[u8]) -> bool {
    extension(path) == "zip" || COMPRESSED.iter().any(|start| bytes.starts_with(start))
}

pub(super) fn is_document_or_picture(path: &Path) -> bool {
    const EXTENSIONS: &str = "pdf doc docx odt rtf pages png jpg jpeg gif webp heic tif tiff";
    EXTENSIONS.split(' ').any(|it| it == extension(path))
}

pub(super) fn is_workbook(bytes: &[u8]) -> bool {
    WORKBOOK.iter().any(|start| bytes.starts_with(start))
}

pub(super) fn classify(path: &Path, text: &str) -> Text {
    match extension(path).as_str() {
        "dtr" | "datr" => Text::Datr,
        _ if datr_table::is_field_data(&path.to_string_lossy(), text) => Text::Table,
        "json" => Text::Package,
        _ if text.trim_start().starts_with('{') && LISTS.iter().any(|it| text.contains(it)) => {
            Text::Package
        }
        "csv" | "tsv" => Text::Table,
        _ if looks_like_datr(text) => Text::Datr,
        _ => Text::Table,
    }
}

fn extension(path: &Path) -> String {
    path.extension().unwrap_or_default().to_string_lossy().to_lowercase()
}

/// Whether one of the first lines is a directive, or has a path before an equals sign.
fn looks_like_datr(text: &str) -> bool {
    const LINES_LOOKED_AT: usize = 20;
    let is_directive = |line: &str| {
        let keyword = line.strip_prefix('#').and_then(|rest| rest.trim_start().split_once(' '));
        keyword.is_some_and(|(keyword, _)| Directive::KEYWORDS.contains(&keyword))
    };
    let is_equation = |line: &str| {
        line.split_once('=')
            .is_some_and(|(left, _)| left.contains('<') && left.trim_end().ends_with('>'))
    };
    let lines =
        text.lines().map(str::trim).filter(|line| !line.is_empty() && !line.starts_with('%'));
    lines.take(LINES_LOOKED_AT).any(|line| is_directive(line) || is_equation(line))
}
