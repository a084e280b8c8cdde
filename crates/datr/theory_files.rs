//! Reading theories from files.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use datr_eval::Theory;
use datr_syntax::Source;

use crate::input::read_text;
use crate::{Encoding, Failure, read_source};

/// Compiles the theory at `path`, or on standard input for `-`, with the files that it loads.
pub fn load_theory(path: &Path, encoding: Encoding) -> Result<Theory, Failure> {
    Ok(Theory::load(read_source(path, encoding)?, &mut resolver(encoding))?)
}

/// Like [`load_theory`], but leaves errors in the text to [`Theory::diagnostics`].
pub fn load_theory_leniently(path: &Path, encoding: Encoding) -> Result<Theory, Failure> {
    Ok(Theory::load_leniently(read_source(path, encoding)?, &mut resolver(encoding)))
}

/// Reads the files that `#load` and `#include` name, relative to the file that names them.
pub fn resolver(encoding: Encoding) -> impl FnMut(&Source, &str) -> Result<Source, String> {
    // A file keeps the name by which it was first reached, however a later directive spells it.
    let mut names = HashMap::new();
    move |from, name| {
        let from = Path::new(from.name());
        let path = locate(from.parent().unwrap_or(Path::new("")), name)?;
        let mut first_name = |path: &Path| {
            let identity = path.canonicalize().unwrap_or_else(|_| path.to_owned());
            names.entry(identity).or_insert_with(|| path.display().to_string()).clone()
        };
        first_name(from);
        let text = read_text(&path, encoding).map_err(|failure| failure.to_string())?;
        Ok(Source::new(first_name(&path), text))
    }
}

/// The paths of all the files that `theory` was read from.
pub(crate) fn paths_of(theory: &Theory) -> Vec<&Path> {
    theory.sources().iter().map(|(_, source)| Path::new(source.name())).collect()
}

fn locate(folder: &Path, name: &str) -> Result<PathBuf, String> {
    let with_extension = folder.join(format!("{name}.dtr"));
    let as_written = folder.join(name);
    let expected = if name.ends_with(".dtr") { &as_written } else { &with_extension };
    // Only regular files: a theory from someone else must not be able to wait on a device.
    match [expected, &as_written].into_iter().find(|path| path.is_file()) {
        Some(path) => Ok(path.clone()),
        None if name.contains(['$', '*']) => {
            Err("environment variables and wildcards are not expanded; name each file".into())
        }
        None => Err(format!("there is no file {}", expected.display())),
    }
}
