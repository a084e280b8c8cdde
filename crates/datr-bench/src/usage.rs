//! What one process costs.
//!
//! On Linux a child's peak memory starts at its parent's. So the benchmark, which holds large
//! inputs, starts a small copy of itself to run each command and report on it.

use std::path::Path;
use std::process::Command;
use std::time::Instant;

use anyhow::{Context, Result};

use crate::figures::megabytes;
use crate::figures::seconds;

/// A command is stopped after this much CPU time.
pub(crate) const MOST_SECONDS: u64 = 180;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Usage {
    pub(crate) elapsed: f64,
    pub(crate) cpu: f64,
    pub(crate) bytes: f64,
    /// Negative if a signal ended the process.
    pub(crate) status: i32,
}

impl Usage {
    /// The headings for [`Self::fields`].
    pub(crate) const HEADINGS: [&str; 3] = ["Elapsed", "CPU", "Peak memory"];

    pub(crate) fn read(report: &Path) -> Result<Self> {
        let (elapsed, cpu, bytes, status) = serde_json::from_slice(&std::fs::read(report)?)?;
        Ok(Self { elapsed, cpu, bytes, status })
    }

    pub(crate) fn fields(self) -> [String; 3] {
        [seconds(self.elapsed), seconds(self.cpu), megabytes(self.bytes)]
    }
}

/// The small copy's whole work. Its standard streams are the command's.
pub(crate) fn launch(report: &str, program: &str, arguments: &[String]) -> Result<()> {
    let (mut elapsed, mut status) = (0.0, 0);
    let (cpu, bytes) = used_by_children(|| {
        let start = Instant::now();
        let ended = Command::new(program).args(arguments).status();
        status = ended.with_context(|| format!("cannot run {program}"))?.code().unwrap_or(-1);
        elapsed = start.elapsed().as_secs_f64();
        Ok(())
    })?;
    Ok(std::fs::write(report, serde_json::to_vec(&(elapsed, cpu, bytes, status))?)?)
}

/// The CPU seconds and peak bytes of the processes that `run` waits for.
#[cfg(unix)]
fn used_by_children(run: impl FnOnce() -> Result<()>) -> Result<(f64, f64)> {
    use nix::sys::resource::{Resource, UsageWho, getrusage, setrlimit};
    use nix::sys::time::TimeValLike;

    setrlimit(Resource::RLIMIT_CPU, MOST_SECONDS, MOST_SECONDS)?;
    run()?;
    let used = getrusage(UsageWho::RUSAGE_CHILDREN)?;
    let microseconds = (used.user_time() + used.system_time()).num_microseconds();
    let unit = if cfg!(target_os = "macos") { 1.0 } else { 1024.0 };
    Ok((microseconds as f64 / 1e6, used.max_rss() as f64 * unit))
}

#[cfg(not(unix))]
fn used_by_children(_: impl FnOnce() -> Result<()>) -> Result<(f64, f64)> {
    anyhow::bail!("the benchmark needs Linux or macOS")
}
