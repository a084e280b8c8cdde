//! Reading tables from files, and telling them from DATR text.

use std::path::Path;

use datr_syntax::{Directive, Source};
use datr_table::{Input, Kind, Options, Summary, Table};

use crate::input::{display_name, read_bytes, read_text};
use crate::{Encoding, Failure, terminal};

/// How the files of gzip, bzip2, xz and Zstandard start.
const COMPRESSED: [&[u8]; 4] = [b"\x1f\x8b", b"BZh91AY", b"\xfd7zXZ", b"\x28\xb5\x2f\xfd"];

/// How the files of xlsx and ods, and of xls, start.
const WORKBOOK: [&[u8]; 2] = [b"PK\x03\x04", b"\xd0\xcf\x11\xe0"];

/// The options of every command that reads tables.
#[derive(clap::Args, Clone, Debug, Default)]
pub(crate) struct TableArgs {
    /// Kind of table: unimorph, paralex, wide or pairs [default: told from the header and the tags]
    #[arg(long = "table", value_name = "KIND", help_heading = "Tables")]
    table_kind: Option<Kind>,
    /// Column of a Paralex table that holds the forms [default: orth_form, else phon_form]
    #[arg(long, value_name = "COLUMN", help_heading = "Tables")]
    column: Option<String>,
    /// Split each field into variants at SEP, such as /
    #[arg(long, value_name = "SEP", help_heading = "Tables")]
    variants: Option<String>,
    /// Read only this sheet of a workbook
    #[arg(long, value_name = "NAME", help_heading = "Tables")]
    sheet: Option<String>,
    /// Columns of a wide table that hold forms, whatever they look like
    #[arg(long = "forms", value_name = "COLUMN,…", value_delimiter = ',', help_heading = "Tables")]
    form_columns: Vec<String>,
    /// Columns of a wide table that hold no forms, whatever they look like
    #[arg(
        long = "attributes",
        value_name = "COLUMN,…",
        value_delimiter = ',',
        help_heading = "Tables"
    )]
    attribute_columns: Vec<String>,
}

impl TableArgs {
    pub(crate) fn options(&self) -> Options {
        Options {
            kind: self.table_kind,
            column: self.column.clone(),
            variants: self.variants.clone(),
            sheet: self.sheet.clone(),
            forms: self.form_columns.clone(),
            attributes: self.attribute_columns.clone(),
        }
    }
}

/// What a file turned out to hold.
#[derive(Debug)]
pub enum Contents {
    /// Facts or a theory.
    Datr(Source),
    /// One input, or one for each file of forms that a Paralex package names.
    Table(Vec<Input>),
}

impl From<datr_table::Error> for Failure {
    fn from(error: datr_table::Error) -> Self {
        Self::library(error)
    }
}

/// Reads the files at `paths`, or standard input for `-`, as one table.
pub fn load_table(
    paths: &[impl AsRef<Path>],
    options: &Options,
    encoding: Encoding,
) -> Result<(Table, Summary), Failure> {
    let mut inputs = Vec::new();
    for path in paths {
        inputs.extend(table_inputs(path.as_ref(), encoding)?);
    }
    Ok(datr_table::read(&inputs, options)?)
}

/// The inputs in a file that must be a table.
pub fn table_inputs(path: &Path, encoding: Encoding) -> Result<Vec<Input>, Failure> {
    match read_contents(path, encoding)? {
        Contents::Table(inputs) => Ok(inputs),
        Contents::Datr(source) => {
            Err(Failure::Usage(format!("{} is DATR text, but a table is needed", source.name())))
        }
    }
}

/// Reads a file, or standard input for `-`. Its extension says what it holds, or else its content.
pub fn read_contents(path: &Path, encoding: Encoding) -> Result<Contents, Failure> {
    let (name, bytes) = (display_name(path), read_bytes(path)?);
    let extension = path.extension().unwrap_or_default().to_string_lossy().to_lowercase();
    if extension == "zip" || COMPRESSED.iter().any(|start| bytes.starts_with(start)) {
        return Err(Failure::Usage(format!(
            "{name} is compressed; unpack it first, or pipe it in, as in \
             `gzip -dc nouns.tsv.gz | datr induce -`"
        )));
    }
    if WORKBOOK.iter().any(|start| bytes.starts_with(start)) {
        return Ok(Contents::Table(vec![Input::workbook(name, bytes)]));
    }
    let text = encoding.decode(&name, &bytes)?;
    drop(bytes);
    let is_datr = match extension.as_str() {
        "dtr" | "datr" => true,
        "csv" | "tsv" | "json" => false,
        _ => looks_like_datr(&text),
    };
    if is_datr {
        Ok(Contents::Datr(Source::new(name, text)))
    } else if extension == "json"
        || text.trim_start().starts_with('{') && text.contains("\"resources\"")
    {
        let load = |relative: &str| {
            let path = path.with_file_name(relative);
            Ok::<_, Failure>(Input::text(display_name(&path), read_text(&path, encoding)?))
        };
        Ok(Contents::Table(datr_table::read_package(&name, &text, load)?))
    } else {
        Ok(Contents::Table(vec![Input::text(name, text)]))
    }
}

/// Says how the tables were read, and what in them is worth a second look.
pub(crate) fn report_summary(summary: &Summary) {
    terminal::say(summary);
    summary.notices.iter().for_each(terminal::note);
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
