//! `datr fmt`.

use std::borrow::Cow;
use std::path::{Path, PathBuf};

use datr_eval::Report;
use datr_syntax::{FileId, Source};

use super::Outcome;
use crate::input::{EncodingArgs, display_name, is_dash, read_bytes};
use crate::{Encoding, Failure, output, terminal};

/// Rewrite theories in the standard layout, keeping every comment
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  datr fmt nouns.dtr\n  datr fmt --check theories/*.dtr")]
pub(super) struct Args {
    /// The files to format in place; - formats standard input to standard output
    #[arg(value_name = "FILE", required = true)]
    files: Vec<PathBuf>,
    /// Change nothing; name the files that are not formatted, and exit with 1 if there are any
    #[arg(long)]
    check: bool,
    #[command(flatten)]
    input: EncodingArgs,
}

/// One bad file does not stop the others.
pub(super) fn run(args: Args) -> Result<Outcome, Failure> {
    let (mut outcome, mut failed) = (Outcome::Done, 0);
    for path in &args.files {
        match format_file(path, &args) {
            Ok(Outcome::Done) => {}
            Ok(Outcome::FoundFault) => outcome = Outcome::FoundFault,
            Err(failure @ Failure::Output(_)) => return Err(failure),
            Err(failure) => {
                terminal::report_failure(&failure);
                failed += 1;
            }
        }
    }
    if failed > 0 {
        return Err(Failure::Usage(format!(
            "{} left unformatted",
            terminal::count(failed, "file")
        )));
    }
    Ok(outcome)
}

fn format_file(path: &Path, args: &Args) -> Result<Outcome, Failure> {
    let (name, bytes) = (display_name(path), read_bytes(path)?);
    let text = args.input.encoding.decode(&name, &bytes)?;
    let formatted = match datr_syntax::format(FileId::default(), &text) {
        Ok(formatted) => formatted,
        Err(diagnostics) => {
            return Err(Report { sources: Source::new(name, text).into(), diagnostics }.into());
        }
    };
    if args.check {
        if formatted == text {
            return Ok(Outcome::Done);
        }
        output::to_stdout(|out| Ok(writeln!(out, "{name} is not formatted")?))?;
        return Ok(Outcome::FoundFault);
    }
    if is_dash(path) {
        output::to_stdout(|out| Ok(out.write_all(formatted.as_bytes())?))?;
    } else if formatted != text {
        let encoded = encode_like(&bytes, &formatted, args.input.encoding).ok_or_else(|| {
            Failure::Usage(format!(
                "{name} cannot be written back in its encoding; save it as UTF-8"
            ))
        })?;
        output::replace(path, |out| Ok(out.write_all(&encoded)?))?;
    }
    Ok(Outcome::Done)
}

/// `text` with the encoding and any byte-order mark of `original`, so that it is read as before.
fn encode_like<'a>(original: &[u8], text: &'a str, encoding: Encoding) -> Option<Cow<'a, [u8]>> {
    let (encoding, mark_length) =
        encoding_rs::Encoding::for_bom(original).unwrap_or((encoding.0, 0));
    let encoded: Cow<[u8]> = if encoding == encoding_rs::UTF_16LE {
        text.encode_utf16().flat_map(u16::to_le_bytes).collect()
    } else if encoding == encoding_rs::UTF_16BE {
        text.encode_utf16().flat_map(u16::to_be_bytes).collect()
    } else {
        let (encoded, _, is_lossy) = encoding.encode(text);
        (!is_lossy).then_some(encoded)?
    };
    Some(if mark_length == 0 {
        encoded
    } else {
        [&original[..mark_length], &encoded].concat().into()
    })
}
