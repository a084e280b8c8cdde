//! The open files, and the theories that they belong to.

use std::path::{Path, PathBuf};

use datr_eval::Theory;
use datr_syntax::Source;
use indexmap::IndexMap;
use lsp_types::{TextDocumentContentChangeEvent as Change, Uri};

use crate::analysis::{Analysis, File};
use crate::{positions, uri};

/// The files on disk, since this crate reads none itself. A [`Source`] is named by its path.
pub trait Files {
    /// The file that `#load` or `#include` names in `from`, as for a [`datr_eval::Resolver`].
    fn resolve(&self, from: &Source, name: &str) -> Result<Source, String>;

    /// The one absolute path of a file, by whatever links `path` reaches it.
    fn identify(&self, path: &Path) -> PathBuf;

    /// The theories near `path`, among which to look for those that load it.
    fn neighbours(&self, path: &Path) -> Vec<Source>;
}

pub(crate) struct Workspace<'f> {
    files: &'f dyn Files,
    open: IndexMap<Uri, Buffer>,
    /// Closed files that may load an open one.
    loaders: IndexMap<Uri, Source>,
    /// No theory here is loaded by another.
    analyses: Vec<Analysis>,
}

/// A file's text in the editor.
struct Buffer {
    identity: PathBuf,
    version: i32,
    source: Source,
}

impl<'f> Workspace<'f> {
    pub(crate) fn new(files: &'f dyn Files) -> Self {
        Self { files, open: IndexMap::new(), loaders: IndexMap::new(), analyses: Vec::new() }
    }

    pub(crate) fn open(&mut self, uri: Uri, version: i32, text: String) {
        let path = uri::to_path(&uri);
        let source = Source::new(path.to_string_lossy(), text);
        self.open.insert(uri, Buffer { identity: self.files.identify(&path), version, source });
        self.reread();
    }

    pub(crate) fn close(&mut self, uri: &Uri) {
        self.open.shift_remove(uri);
        self.reread();
    }

    pub(crate) fn edit(&mut self, uri: &Uri, version: i32, changes: Vec<Change>) {
        let Some(buffer) = self.open.get_mut(uri) else { return };
        buffer.version = version;
        for change in changes {
            buffer.source = Source::new(buffer.source.name(), edited(&buffer.source, change));
        }
        self.analyses.retain(|analysis| analysis.file(uri).is_none());
    }

    /// Forgets what was read from disk.
    pub(crate) fn reread(&mut self) {
        self.analyses.clear();
        self.loaders.clear();
        for buffer in self.open.values() {
            let path = Path::new(buffer.source.name());
            let stem = path.file_stem().unwrap_or_default().to_string_lossy();
            for source in self.files.neighbours(path) {
                let is_loader = may_load(&source) && source.text().contains(&*stem);
                if is_loader && self.buffer_of(&source).is_none() {
                    self.loaders.insert(self.uri_of(&source), source);
                }
            }
        }
    }

    /// Compiles what has changed, so that each open file is part of some theory.
    pub(crate) fn refresh(&mut self) {
        let buffers = self.open.iter().map(|(uri, buffer)| (uri, &buffer.source));
        let mut roots: Vec<_> = self.loaders.iter().chain(buffers).collect();
        roots.retain(|(uri, _)| self.files_at(uri).next().is_none());
        // A file that another loads is best not compiled alone first.
        roots.sort_by_cached_key(|(_, source)| !may_load(source));
        for (uri, source) in roots {
            if self.files_at(uri).next().is_none() {
                let analysis = self.analyse(source.clone());
                self.analyses.retain(|older| analysis.file(older.root()).is_none());
                self.analyses.push(analysis);
            }
        }
    }

    /// The theories that some open file belongs to.
    pub(crate) fn analyses(&self) -> impl Iterator<Item = &Analysis> {
        let is_open = |uri| self.open.contains_key(uri);
        self.analyses.iter().filter(move |analysis| analysis.uris.values().any(is_open))
    }

    /// The file at `uri`, in each theory that it belongs to.
    pub(crate) fn files_at(&self, uri: &Uri) -> impl Iterator<Item = File<'_>> {
        self.analyses.iter().filter_map(move |analysis| analysis.file(uri))
    }

    pub(crate) fn file(&self, uri: &Uri) -> Option<File<'_>> {
        self.files_at(uri).next()
    }

    pub(crate) fn version(&self, uri: &Uri) -> Option<i32> {
        self.open.get(uri).map(|buffer| buffer.version)
    }

    fn analyse(&self, root: Source) -> Analysis {
        // A file keeps its first name, by which the compiler sees that files load each other.
        let mut names = IndexMap::from([(self.uri_of(&root), root.name().to_owned())]);
        let theory = Theory::load_leniently(root, &mut |from, name| {
            let saved = self.files.resolve(from, name)?;
            let current = self.buffer_of(&saved).map_or(&saved, |(_, buffer)| &buffer.source);
            let name = names.entry(self.uri_of(&saved)).or_insert_with(|| saved.name().to_owned());
            Ok(Source::new(name.clone(), current.text()))
        });
        Analysis::new(theory, |source| self.uri_of(source))
    }

    /// An open file keeps the URI that the editor gave it.
    fn uri_of(&self, source: &Source) -> Uri {
        self.buffer_of(source).map_or_else(
            || uri::from_path(&self.files.identify(Path::new(source.name()))),
            |(uri, _)| uri.clone(),
        )
    }

    fn buffer_of(&self, source: &Source) -> Option<(&Uri, &Buffer)> {
        let by_name = self.open.iter().find(|(_, buffer)| buffer.source.name() == source.name());
        by_name.or_else(|| {
            let identity = self.files.identify(Path::new(source.name()));
            self.open.iter().find(|(_, buffer)| buffer.identity == identity)
        })
    }
}

fn edited(source: &Source, change: Change) -> String {
    match change {
        Change::TextDocumentContentChangeWholeDocument(whole) => whole.text,
        Change::TextDocumentContentChangePartial(part) => {
            let start = positions::offset(source, part.range.start);
            let end = positions::offset(source, part.range.end).max(start);
            [&source.text()[..start], &part.text, &source.text()[end..]].concat()
        }
    }
}

/// A cheap test that spares compiling most files which load nothing.
fn may_load(source: &Source) -> bool {
    let mut after_hashes = source.text().split('#').skip(1).map(str::trim_start);
    after_hashes.any(|rest| rest.starts_with("load") || rest.starts_with("include"))
}
