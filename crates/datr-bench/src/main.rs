//! The benchmark: times, sizes and accuracies, written as `docs/performance.md`.

#![allow(
    clippy::disallowed_methods,
    clippy::print_stdout,
    clippy::print_stderr,
    reason = "this is a program, not a library"
)]

mod bench;
mod figures;
mod generate;
mod page;
mod rows;
mod sections;
mod usage;

use std::path::PathBuf;
use std::time::Instant;

use anyhow::Result;
use clap::{Parser, ValueEnum};

use self::bench::Bench;
use self::sections::Section;

/// The allocator of the `datr` command, so that the library is timed as it runs there.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

const PAGE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../docs/performance.md");

/// Measure datr, on generated inputs and on the real ones under DATR_DATA
#[derive(Parser)]
struct Args {
    /// Print only these sections, and leave docs/performance.md as it is
    #[arg(value_enum)]
    sections: Vec<Section>,
    /// Include the slow section `scale` in the page
    #[arg(long, conflicts_with = "sections")]
    all: bool,
    /// The binary to measure [default: the one beside this program]
    #[arg(long)]
    datr: Option<PathBuf>,
    /// Run one command, and write what it used to the file named first
    #[arg(long, hide = true, num_args = 2.., allow_hyphen_values = true)]
    launch: Vec<String>,
}

fn main() -> Result<()> {
    let args = Args::parse();
    if let [report, program, arguments @ ..] = &args.launch[..] {
        return usage::launch(report, program, arguments);
    }
    let bench = Bench::new(args.datr)?;
    let writes_page = args.sections.is_empty();
    let mut sections = if writes_page { Section::value_variants().to_vec() } else { args.sections };
    sections.retain(|&section| section != Section::Scale || args.all || !writes_page);

    let mut page = page::introduction(&bench)?;
    for section in sections {
        let start = Instant::now();
        let text = section.run(&bench)?;
        print!("{text}");
        eprintln!("({section:?} took {:.0?})", start.elapsed());
        page += &text;
    }
    if writes_page {
        std::fs::write(PAGE, page)?;
        eprintln!("wrote docs/performance.md");
    }
    Ok(())
}
