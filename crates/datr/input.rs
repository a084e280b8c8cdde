//! Reading a file, or standard input, as bytes or text.

use std::io::Read;
use std::path::Path;
use std::str::FromStr;

use datr_syntax::Source;

use crate::Failure;

/// The `--encoding` option, for every command that reads text.
#[derive(clap::Args, Clone, Copy, Debug, Default)]
pub(crate) struct EncodingArgs {
    /// Encoding of input files that have no byte-order mark, such as latin1 [default: UTF-8]
    #[arg(long, value_name = "NAME", default_value = "UTF-8", hide_default_value = true)]
    pub(crate) encoding: Encoding,
}

/// How bytes stand for text, unless a byte-order mark says otherwise. The default is UTF-8; others
/// are parsed from their names.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Encoding(pub(crate) &'static encoding_rs::Encoding);

impl Default for Encoding {
    fn default() -> Self {
        Self(encoding_rs::UTF_8)
    }
}

impl FromStr for Encoding {
    type Err = &'static str;

    fn from_str(name: &str) -> Result<Self, Self::Err> {
        encoding_rs::Encoding::for_label_no_replacement(name.as_bytes())
            .map(Self)
            .ok_or("unknown encoding; some known ones are latin1, latin2, windows-1251, utf-16")
    }
}

impl Encoding {
    /// The text of the file called `name` that holds `bytes`.
    pub(crate) fn decode(self, name: &str, bytes: &[u8]) -> Result<String, Failure> {
        let (text, used, is_malformed) = self.0.decode(bytes);
        // No text holds NUL, but UTF-16 read as UTF-8 does.
        let Some(fault) = text.find(if is_malformed { '\u{fffd}' } else { '\0' }) else {
            return Ok(text.into_owned());
        };
        let line = text[..fault].matches('\n').count() + 1;
        Err(Failure::Encoding { file: name.to_owned(), line, encoding: used.name() })
    }

    /// `text` with the encoding and any byte-order mark of the file called `name`, which held
    /// `original`, so that it is read as before.
    pub(crate) fn encode_like(
        self,
        name: &str,
        original: &[u8],
        text: &str,
    ) -> Result<Vec<u8>, Failure> {
        let (encoding, mark) = encoding_rs::Encoding::for_bom(original).unwrap_or((self.0, 0));
        let mut bytes = original[..mark].to_vec();
        if encoding == encoding_rs::UTF_16LE {
            bytes.extend(text.encode_utf16().flat_map(u16::to_le_bytes));
        } else if encoding == encoding_rs::UTF_16BE {
            bytes.extend(text.encode_utf16().flat_map(u16::to_be_bytes));
        } else if let (encoded, _, false) = encoding.encode(text) {
            bytes.extend_from_slice(&encoded);
        } else {
            let encoding = encoding.name();
            return Err(Failure::Usage(format!(
                "{name} cannot hold its new text in {encoding}; save it as UTF-8"
            )));
        }
        Ok(bytes)
    }
}

/// Reads the text of a file, or of standard input for `-`, with the name that messages give it.
pub fn read_source(path: &Path, encoding: Encoding) -> Result<Source, Failure> {
    Ok(Source::new(display_name(path), read_text(path, encoding)?))
}

pub(crate) fn read_text(path: &Path, encoding: Encoding) -> Result<String, Failure> {
    encoding.decode(&display_name(path), &read_bytes(path)?)
}

pub(crate) fn read_bytes(path: &Path) -> Result<Vec<u8>, Failure> {
    let bytes = if is_dash(path) {
        let mut bytes = Vec::new();
        std::io::stdin().read_to_end(&mut bytes).map(|_| bytes)
    } else {
        std::fs::read(path)
    };
    bytes.map_err(|error| Failure::Read { file: display_name(path), error })
}

/// Whether `path` is `-`, which names standard input or output.
pub(crate) fn is_dash(path: &Path) -> bool {
    path == Path::new("-")
}

/// What messages call an input.
pub(crate) fn display_name(path: &Path) -> String {
    if is_dash(path) { "<stdin>".to_owned() } else { path.display().to_string() }
}
