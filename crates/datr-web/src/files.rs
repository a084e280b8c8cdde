//! The files that the user has handed over.

use std::collections::HashMap;
use std::io;
use std::path::{Path, PathBuf};

use datr_commands::Files;

/// A browser gives no folders, so a theory or a package finds the files it names by name alone.
#[derive(Debug, Default)]
pub(crate) struct Dropped(pub(crate) HashMap<PathBuf, Vec<u8>>);

impl Files for Dropped {
    fn read(&self, path: &Path) -> io::Result<Vec<u8>> {
        let absent = "it is not among the files opened; open them all together";
        self.0.read(without_folder(path)).map_err(|error| io::Error::new(error.kind(), absent))
    }

    fn is_file(&self, path: &Path) -> bool {
        self.0.is_file(without_folder(path))
    }

    fn canonical(&self, path: &Path) -> Option<PathBuf> {
        Some(without_folder(path).to_owned())
    }
}

fn without_folder(path: &Path) -> &Path {
    path.file_name().map_or(path, Path::new)
}
