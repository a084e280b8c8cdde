//! From named bytes to theories and tables, and from a file's name to its format.

mod contents;
mod encoding;
mod extension;
mod inputs;
mod loader;
mod sorting;
mod theories;

use std::collections::HashMap;
use std::io;
use std::path::{Path, PathBuf};

pub use self::encoding::{Encoding, Original};
pub(crate) use self::extension::{named_format, refuse_format};
pub(crate) use self::inputs::Data;
pub use self::inputs::Inputs;
pub use self::loader::Loader;
pub use self::sorting::Sorted;
pub(crate) use self::theories::title;

/// Where a front end keeps bytes under names: on a disk, say, or in a map.
pub trait Files: Sync {
    /// The whole content of a file.
    fn read(&self, path: &Path) -> io::Result<Vec<u8>>;

    /// Whether `path` names a regular file.
    fn is_file(&self, path: &Path) -> bool;

    /// A path that is the same however the file was reached, if files can have several.
    fn canonical(&self, _path: &Path) -> Option<PathBuf> {
        None
    }

    /// What messages call the file.
    fn name(&self, path: &Path) -> String {
        path.display().to_string()
    }
}

impl Files for HashMap<PathBuf, Vec<u8>> {
    fn read(&self, path: &Path) -> io::Result<Vec<u8>> {
        self.get(path).cloned().ok_or_else(|| io::ErrorKind::NotFound.into())
    }

    fn is_file(&self, path: &Path) -> bool {
        self.contains_key(path)
    }
}
