//! `datr lsp`.

use std::fs;
use std::path::{Path, PathBuf};

use datr_lsp::{Connection, Ending, Files};
use datr_syntax::Source;

use crate::arguments::EncodingArgs;
use crate::failure::Failure;
use crate::outcome::Outcome;

/// Run the language server, for an editor to talk to over standard input and output
#[derive(clap::Args)]
#[command(after_help = "Example, as the command in an editor's settings:\n  datr lsp")]
pub(super) struct Args {
    /// Accepted because some editors pass it; there is no other transport
    #[arg(long, hide = true)]
    stdio: bool,
    #[command(flatten)]
    encoding: EncodingArgs,
}

pub(super) fn run(args: Args) -> Result<Outcome, Failure> {
    let (connection, threads) = Connection::stdio();
    let ending = datr_lsp::serve(&connection, &Disk(args.encoding));
    drop(connection);
    threads.join().map_err(Failure::library)?;
    Ok(match ending {
        Ending::Orderly => Outcome::Done,
        Ending::Abrupt => Outcome::FoundFault,
    })
}

struct Disk(EncodingArgs);

impl Files for Disk {
    fn resolve(&self, from: &Source, name: &str) -> Result<Source, String> {
        self.0.loader().resolver()(from, name)
    }

    fn identify(&self, path: &Path) -> PathBuf {
        path.canonicalize().unwrap_or_else(|_| path.to_owned())
    }

    /// The `.dtr` files in the same folder and in the one above.
    fn neighbours(&self, path: &Path) -> Vec<Source> {
        let folders = path.ancestors().skip(1).take(2).flat_map(fs::read_dir);
        let mut paths: Vec<_> = folders.flatten().flatten().map(|entry| entry.path()).collect();
        paths.retain(|path| path.extension().is_some_and(|end| end == "dtr") && path.is_file());
        paths.sort();
        paths.iter().flat_map(|path| self.0.loader().source(path)).collect()
    }
}
