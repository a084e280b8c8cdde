//! Between the protocol's URIs and paths.

use std::path::{MAIN_SEPARATOR, Path, PathBuf};

use lsp_types::Uri;
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, percent_decode_str, utf8_percent_encode};

const ESCAPED: &AsciiSet =
    &NON_ALPHANUMERIC.remove(b'/').remove(b':').remove(b'.').remove(b'-').remove(b'_');

/// The path of a `file:` URI. Any other URI, such as that of an unsaved buffer, is its own name.
pub(crate) fn to_path(uri: &Uri) -> PathBuf {
    let Some(rest) = uri.0.strip_prefix("file://") else { return uri.0.clone().into() };
    let path = percent_decode_str(rest).decode_utf8_lossy();
    match path.strip_prefix('/') {
        Some(from_drive) if cfg!(windows) => from_drive.into(),
        Some(_) => path.as_ref().into(),
        None => format!("//{path}").into(),
    }
}

/// The URI of an absolute path.
pub(crate) fn from_path(path: &Path) -> Uri {
    // Windows starts a canonical path with a prefix that URIs do without.
    let path = path.to_string_lossy().replace(r"\\?\UNC", r"\").replace(r"\\?\", "");
    let path = utf8_percent_encode(&path.replace(MAIN_SEPARATOR, "/"), ESCAPED).to_string();
    match path.strip_prefix("//") {
        Some(from_host) => Uri(format!("file://{from_host}")),
        None => Uri(format!("file:///{}", path.trim_start_matches('/'))),
    }
}

#[cfg(all(test, unix))]
mod tests {
    use super::*;

    #[test]
    fn reserved_and_accented_characters_come_back() {
        let path = Path::new("/íslenska/100% #1.dtr");
        assert_eq!(from_path(path).0, "file:///%C3%ADslenska/100%25%20%231.dtr");
        assert_eq!(to_path(&from_path(path)), path);
    }
}
