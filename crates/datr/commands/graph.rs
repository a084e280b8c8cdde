//! `datr graph`.

use std::path::{Path, PathBuf};

use clap::ValueEnum;
use datr_eval::{NodeId, Theory};
use datr_graph::{Hierarchy, MOST_CLASSES};

use super::Outcome;
use crate::input::{EncodingArgs, display_name};
use crate::theory_files::paths_of;
use crate::{Failure, load_theory, output, terminal};

/// Draw a theory's hierarchy, or write a page on which to explore it
#[derive(clap::Args)]
#[command(after_help = "Examples:
  datr graph nouns.dtr -o nouns.svg
  datr graph nouns.dtr --node Rosa --format mermaid
  datr graph nouns.dtr -o report.html")]
pub(super) struct Args {
    /// The theory, or - for standard input
    theory: PathBuf,
    /// Write to OUT, in the format of its extension: .dot, .mmd, .svg or .html
    #[arg(short, long, value_name = "OUT")]
    output: Option<PathBuf>,
    /// Format of the output [default: by the extension of OUT, or else dot]
    #[arg(long, value_enum)]
    format: Option<Format>,
    /// Draw only this class or lexeme, with its ancestors and heirs
    #[arg(long)]
    node: Option<String>,
    /// Draw at most N classes, and count the smaller ones in their ancestors' boxes
    #[arg(long, value_name = "N", default_value_t = MOST_CLASSES)]
    classes: usize,
    /// Draw every class
    #[arg(long, conflicts_with = "classes")]
    all: bool,
    #[command(flatten)]
    input: EncodingArgs,
}

#[derive(Clone, Copy, ValueEnum)]
enum Format {
    #[value(alias = "gv")]
    Dot,
    #[value(alias = "mmd")]
    Mermaid,
    Svg,
    #[value(alias = "htm")]
    Html,
}

pub(super) fn run(args: Args) -> Result<Outcome, Failure> {
    let format = args.format.map_or_else(|| format_of(args.output.as_deref()), Ok)?;
    let theory = load_theory(&args.theory, args.input.encoding)?;
    let hierarchy = Hierarchy::of(&theory);
    let most_classes = if args.all { usize::MAX } else { args.classes };
    let picture = match &args.node {
        Some(name) => hierarchy.picture_around(find_node(&theory, name)?, most_classes),
        None => hierarchy.picture(most_classes),
    };
    let text = match format {
        Format::Dot => picture.to_dot(),
        Format::Mermaid => picture.to_mermaid(),
        Format::Svg => picture.to_svg(),
        Format::Html => {
            let title = args.theory.file_name().map_or(&*args.theory, Path::new);
            hierarchy.report(&display_name(title), &picture)
        }
    };
    output::write(args.output.as_deref(), &paths_of(&theory), |out| {
        Ok(out.write_all(text.as_bytes())?)
    })?;
    match picture.classes_left_out() {
        0 => {}
        1 => terminal::note("1 small class is only counted; `--all` draws it"),
        many => {
            terminal::note(format!("{many} small classes are only counted; `--all` draws them"))
        }
    }
    Ok(Outcome::Done)
}

fn format_of(output: Option<&Path>) -> Result<Format, Failure> {
    let Some(extension) = output.and_then(Path::extension) else { return Ok(Format::Dot) };
    let extension = extension.to_string_lossy();
    Format::from_str(&extension, true).map_err(|_| {
        Failure::Usage(format!(
            "cannot draw a .{extension} file; use .dot, .mmd, .svg or .html, or give `--format`"
        ))
    })
}

fn find_node(theory: &Theory, name: &str) -> Result<NodeId, Failure> {
    theory.node(&datr_syntax::nfc(name)).ok_or_else(|| {
        let close = theory.closest_node(name).map(|close| format!("; did you mean `{close}`?"));
        Failure::Usage(format!("there is no node `{name}`{}", close.unwrap_or_default()))
    })
}
