//! The format that the name of an output file promises.

use std::path::Path;

use crate::Error;

/// Other spellings of the extensions in [`FORMATS`].
const ALIASES: [(&str, &str); 9] = [
    ("datr", "dtr"),
    ("gv", "dot"),
    ("htm", "html"),
    ("latex", "tex"),
    ("ltx", "tex"),
    ("markdown", "md"),
    ("mermaid", "mmd"),
    ("ndjson", "jsonl"),
    ("tab", "tsv"),
];

/// The extensions by which other programs choose how to open a file. Any other, such as `.txt` or
/// `.new`, promises nothing.
const FORMATS: &str = "\
    dtr lexc lexd foma xfst att fst hfst conll conllu lift \
    csv tsv xlsx xlsm xlsb xls ods fods numbers \
    json jsonl xml yaml yml toml rdf ttl sql sqlite sqlite3 db parquet feather rds pkl \
    docx doc odt fodt rtf pages pptx ppt odp pdf ps epub \
    html xhtml md rst adoc org tex tikz typ ipynb \
    dot mmd graphml gexf svg eps emf png jpg jpeg gif webp bmp tif tiff \
    zip gz tgz bz2 xz zst 7z tar";

/// The usual extension of the format that the name of `output` promises, if it promises one.
pub(crate) fn named_format(output: Option<&Path>) -> Option<&'static str> {
    let extension = output?.extension()?.to_str()?.to_lowercase();
    let alias = ALIASES.iter().find(|(alias, _)| *alias == extension);
    alias.map(|(_, usual)| *usual).or_else(|| FORMATS.split(' ').find(|known| *known == extension))
}

/// Why a command that can write the formats `offered` does not write `extension`.
pub(crate) fn refuse_format(extension: &'static str, offered: &'static [&'static str]) -> Error {
    if offered.contains(&extension) {
        Error::FormatsDiffer { extension }
    } else {
        Error::FormatNotOffered { extension, offered }
    }
}
