//! Reading theories from files.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use datr_eval::{Faults, NoValue, NodeId, Theory};
use datr_syntax::{Diagnostic, Severity, Source, parse_query};

use crate::input::read_text;
use crate::{Encoding, Failure, read_source, terminal};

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

/// The `--show` option of the commands that ask a theory all that it shows.
#[derive(clap::Args, Clone, Debug)]
pub(crate) struct ShowArgs {
    /// Paths to ask in place of the theory's #show, such as '<mor past>'
    #[arg(long, value_name = "PATH", num_args = 1..)]
    show: Vec<String>,
}

impl ShowArgs {
    /// Takes back the arguments that follow paths in brackets, as in `--show '<sg>' '<pl>' Cat`.
    pub(crate) fn take_others(&mut self) -> Vec<String> {
        let last_path = self.show.iter().rposition(|text| text.starts_with('<'));
        last_path.map(|last| self.show.split_off(last + 1)).unwrap_or_default()
    }

    pub(crate) fn load(&self, path: &Path, encoding: Encoding) -> Result<Theory, Failure> {
        let paths: Vec<_> =
            self.show.iter().map(|text| parse_path(text)).collect::<Result<_, _>>()?;
        let mut theory = load_theory(path, encoding)?;
        if !paths.is_empty() {
            theory.show_only(&paths);
        }
        Ok(theory)
    }
}

/// Reads `<mor past>` or `mor past`.
fn parse_path(path: &str) -> Result<Vec<String>, Failure> {
    let text = format!("Node:{path}");
    let query = parse_query(&text)
        .map_err(|_| Failure::Usage(format!("`{path}` is not a path such as '<mor past>'")))?;
    Ok(query.and_then(|query| query.path).into_iter().flatten().map(String::from).collect())
}

/// Says which paths are asked, if the theory leaves that open.
pub(crate) fn note_default_paths(theory: &Theory) {
    if theory.declared_paths().is_empty() {
        terminal::note(
            "there is no #show or --show, so each node is asked the left sides that it has or inherits",
        );
    }
}

/// Warns of the shown queries that a fault left without a value. Fails if some were never asked.
pub(crate) fn report_faults(theory: &Theory, faults: &Faults) -> Result<(), Failure> {
    // A class that is asked its own left sides often loops, for want of a lexeme's `<root>`.
    let is_expected = |reason| reason == NoValue::Loop && theory.declared_paths().is_empty();
    let examples = faults.examples.iter().filter(|(reason, _)| !is_expected(*reason));
    let warn =
        |(_, fault): &(_, Diagnostic)| Diagnostic { severity: Severity::Warning, ..fault.clone() };
    let warnings: Vec<_> = examples.map(warn).collect();
    terminal::diagnostics(theory.sources(), &warnings);
    if faults.ended_survey() {
        return Err(Failure::Usage("too many queries run away, so the rest were not asked".into()));
    }
    if faults.count > warnings.len() {
        let pairs = terminal::count(faults.count, "pair");
        terminal::note(format_args!("left out {pairs} of node and path for a loop or other fault"));
    }
    Ok(())
}

/// The node that a command line names.
pub(crate) fn find_node(theory: &Theory, name: &str) -> Result<NodeId, Failure> {
    theory.node(name).ok_or_else(|| {
        let hint = theory.closest_node(name).map(|close| format!("; did you mean `{close}`?"));
        Failure::Usage(format!("there is no node `{name}`{}", hint.unwrap_or_default()))
    })
}
