//! The scratch folder, the real data, and running commands on them.

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use anyhow::{Context, Result, ensure};

use crate::usage::Usage;

/// A command is run again until it has had this many runs, or seconds of CPU in all.
pub(crate) const MOST_RUNS: usize = 5;
pub(crate) const ENOUGH_SECONDS: f64 = 5.0;

pub(crate) struct Bench {
    pub(crate) datr: PathBuf,
    data: Option<PathBuf>,
    scratch: tempfile::TempDir,
}

impl Bench {
    pub(crate) fn new(datr: Option<PathBuf>) -> Result<Self> {
        let datr = datr.unwrap_or(std::env::current_exe()?.with_file_name("datr"));
        let datr = datr.canonicalize().with_context(|| {
            format!("there is no {}; run `cargo build --release` first", datr.display())
        })?;
        let data = std::env::var_os("DATR_DATA").map(fs::canonicalize).transpose();
        let data = data.context("DATR_DATA names no folder")?;
        Ok(Self { datr, data, scratch: tempfile::tempdir()? })
    }

    pub(crate) fn path(&self, name: &str) -> PathBuf {
        self.scratch.path().join(name)
    }

    pub(crate) fn write(&self, name: &str, text: impl AsRef<[u8]>) -> Result<()> {
        Ok(fs::write(self.path(name), text)?)
    }

    pub(crate) fn read(&self, name: &str) -> Result<String> {
        fs::read_to_string(self.path(name)).with_context(|| format!("cannot read {name}"))
    }

    /// The text of a file under `DATR_DATA`, unpacked, or `None` if it is not there.
    pub(crate) fn data(&self, name: &str) -> Result<Option<String>> {
        let path = self.data.as_ref().map(|folder| folder.join(name)).filter(|path| path.exists());
        let Some(file) = path.map(File::open).transpose()? else { return Ok(None) };
        Ok(Some(if name.ends_with(".gz") {
            std::io::read_to_string(flate2::read::MultiGzDecoder::new(file))?
        } else {
            std::io::read_to_string(file)?
        }))
    }

    /// Like [`Self::data`], for a file that must be there because another names it.
    pub(crate) fn required_data(&self, name: &str) -> Result<String> {
        self.data(name)?.with_context(|| format!("DATR_DATA has no {name}"))
    }

    /// What the last command printed.
    pub(crate) fn output(&self) -> Result<String> {
        self.read("stdout")
    }

    /// The run of `line` that took the least CPU time.
    pub(crate) fn time(&self, line: &str) -> Result<Usage> {
        let mut best = self.run(line)?;
        let runs = ((ENOUGH_SECONDS / best.cpu).ceil() as usize).min(MOST_RUNS);
        for _ in 1..runs {
            best = std::cmp::min_by(best, self.run(line)?, |a, b| a.cpu.total_cmp(&b.cpu));
        }
        Ok(best)
    }

    /// Runs a command once in the scratch folder. `line` is its words, then perhaps `< FILE`.
    pub(crate) fn run(&self, line: &str) -> Result<Usage> {
        let (words, input) = match line.split_once(" < ") {
            Some((words, file)) => (words, File::open(self.path(file))?.into()),
            None => (line, Stdio::null()),
        };
        let words =
            words.split(' ').map(|word| if word == "datr" { &self.datr } else { Path::new(word) });
        let launcher = Command::new(std::env::current_exe()?)
            .args(["--launch", "usage"])
            .args(words)
            .current_dir(self.scratch.path())
            .stdin(input)
            .stdout(File::create(self.path("stdout"))?)
            .stderr(File::create(self.path("stderr"))?)
            .status()?;
        let failure = || format!("`{line}` failed:\n{}", self.read("stderr").unwrap_or_default());
        ensure!(launcher.success(), failure());
        let usage = Usage::read(&self.path("usage"))?;
        // Only `diff` is given inputs that make it find something, and a few forms defy guessing.
        let is_expected = usage.status == i32::from(line.starts_with("datr diff"));
        ensure!(
            is_expected
                || usage.status == 1 && (line.contains("--guess") || line.contains(" audit ")),
            failure()
        );
        Ok(usage)
    }
}
