//! The one way in which files are read.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};

use datr_eval::Theory;
use datr_syntax::Source;
use datr_table::{Input, Options};

use super::contents::{self, Text};
use super::named_format;
use crate::{Encoding, Error, Files, Inputs, Original};

/// Reads theories and tables, and remembers every file that it has read.
///
/// A theory or a Paralex package names files that the user did not. Only the loader knows them
/// all, so it is what a front end asks before it writes over a file.
pub struct Loader<'f> {
    files: &'f dyn Files,
    encoding: Encoding,
    paths_read: Mutex<Vec<PathBuf>>,
}

impl<'f> Loader<'f> {
    /// A loader that has read nothing yet.
    pub fn new(files: &'f dyn Files, encoding: Encoding) -> Self {
        Self { files, encoding, paths_read: Mutex::default() }
    }

    /// Every file read so far, except those read [for rewriting](Self::source_to_rewrite).
    pub fn paths_read(&self) -> Vec<PathBuf> {
        self.record().clone()
    }

    /// What messages call a file.
    pub fn name(&self, path: &Path) -> String {
        self.files.name(path)
    }

    /// The text of a file.
    pub fn source(&self, path: &Path) -> Result<Source, Error> {
        Ok(Source::new(self.name(path), self.text(path)?))
    }

    /// The text of a file of prose. A word processor's file is refused.
    pub fn prose(&self, path: &Path) -> Result<Source, Error> {
        let is_sheet = matches!(named_format(Some(path)), Some("xls" | "xlsx" | "ods"));
        if is_sheet || contents::is_document_or_picture(path) {
            return Err(Error::NotPlainText { file: self.name(path) });
        }
        self.source(path)
    }

    /// The text of a file that the command is meant to replace, and how it was saved.
    pub fn source_to_rewrite(&self, path: &Path) -> Result<(Source, Original), Error> {
        let (name, bytes) = (self.name(path), self.unrecorded_bytes(path)?);
        let original = self.encoding.original(&name, &bytes);
        Ok((Source::new(&name, self.encoding.decode(&name, &bytes)?), original))
    }

    /// Compiles the theory at `path`, with the files that it loads.
    pub fn theory(&self, path: &Path) -> Result<Theory, Error> {
        let is_table =
            matches!(named_format(Some(path)), Some("csv" | "tsv" | "xlsx" | "ods" | "conllu"));
        match self.source(path).and_then(|source| self.compile(source)) {
            Err(Error::Diagnostics(_) | Error::NotText { .. }) if is_table => {
                Err(Error::NotATheory { file: self.name(path) })
            }
            other => other,
        }
    }

    /// Like [`theory`](Self::theory), but leaves errors in the text to [`Theory::diagnostics`].
    pub fn theory_with_errors(&self, path: &Path) -> Result<Theory, Error> {
        Ok(Theory::load_leniently(self.source(path)?, &mut self.resolver()))
    }

    /// Compiles `source`, with the files that it loads.
    pub fn compile(&self, source: Source) -> Result<Theory, Error> {
        Ok(Theory::load(source, &mut self.resolver())?)
    }

    /// Reads the files that `#load` and `#include` name, relative to the file that names them.
    pub fn resolver(&self) -> impl FnMut(&Source, &str) -> Result<Source, String> {
        // A file keeps the name by which it was first reached, however a later directive spells it.
        let mut names = HashMap::new();
        move |from, name| {
            let from = Path::new(from.name());
            let path = self.locate(from.parent().unwrap_or(Path::new("")), name)?;
            let mut first_name = |path: &Path| {
                names.entry(self.canonical(path)).or_insert_with(|| self.name(path)).clone()
            };
            first_name(from);
            let text = self.text(&path).map_err(|error| error.to_string())?;
            Ok(Source::new(first_name(&path), text))
        }
    }

    /// Reads files of facts, tables and Paralex packages.
    pub fn inputs(&self, paths: &[impl AsRef<Path>], options: Options) -> Result<Inputs, Error> {
        let mut inputs = Inputs { options, ..Inputs::default() };
        paths.iter().try_for_each(|path| self.add_input(path.as_ref(), &mut inputs))?;
        Ok(inputs)
    }

    /// A loader of the same files that has read nothing yet.
    pub(super) fn afresh(&self) -> Self {
        Self::new(self.files, self.encoding)
    }

    pub(super) fn canonical(&self, path: &Path) -> PathBuf {
        self.files.canonical(path).unwrap_or_else(|| path.to_owned())
    }

    fn add_input(&self, path: &Path, inputs: &mut Inputs) -> Result<(), Error> {
        let (name, bytes) = (self.name(path), self.bytes(path)?);
        if contents::is_compressed(path, &bytes) {
            return Err(Error::Compressed { file: name });
        }
        if contents::is_document_or_picture(path) {
            return Err(Error::NotData { file: name });
        }
        if contents::is_workbook(&bytes) {
            inputs.tables.push(Input::workbook(name, bytes));
            return Ok(());
        }
        let text = self.decode_input(&name, bytes, inputs)?;
        match contents::classify(path, &text) {
            Text::Datr => inputs.datr.push(Source::new(name, text)),
            Text::Table => inputs.tables.push(Input::text(name, text)),
            Text::Package => {
                let load = |relative: &str| {
                    let path = path.with_file_name(relative);
                    let name = self.name(&path);
                    let text = self.decode_input(&name, self.bytes(&path)?, inputs)?;
                    Ok::<_, Error>(Input::text(name, text))
                };
                let forms = datr_table::read_package(&name, &text, load)?;
                inputs.tables.extend(forms);
            }
        }
        Ok(())
    }

    fn decode_input(
        &self,
        name: &str,
        bytes: Vec<u8>,
        inputs: &mut Inputs,
    ) -> Result<String, Error> {
        inputs.originals.insert(name.to_owned(), self.encoding.original(name, &bytes));
        self.encoding.decode(name, &bytes)
    }

    fn locate(&self, folder: &Path, name: &str) -> Result<PathBuf, String> {
        let with_extension = folder.join(format!("{name}.dtr"));
        let as_written = folder.join(name);
        let expected = if name.ends_with(".dtr") { &as_written } else { &with_extension };
        // Only regular files: a theory from someone else must not be able to wait on a device.
        match [expected, &as_written].into_iter().find(|path| self.files.is_file(path)) {
            Some(path) => Ok(path.clone()),
            None if name.contains(['$', '*']) => {
                Err("environment variables and wildcards are not expanded; name each file".into())
            }
            None => Err(format!("there is no file {}", expected.display())),
        }
    }

    fn text(&self, path: &Path) -> Result<String, Error> {
        self.encoding.decode(&self.name(path), &self.bytes(path)?)
    }

    fn bytes(&self, path: &Path) -> Result<Vec<u8>, Error> {
        self.record().push(path.to_owned());
        self.unrecorded_bytes(path)
    }

    fn unrecorded_bytes(&self, path: &Path) -> Result<Vec<u8>, Error> {
        self.files.read(path).map_err(|error| Error::Read { file: self.name(path), error })
    }

    fn record(&self) -> MutexGuard<'_, Vec<PathBuf>> {
        self.paths_read.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
