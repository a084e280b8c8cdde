//! `datr induce NEW --extend OLD`: new lexemes and facts for a theory that already exists.

use std::path::Path;

use datr_eval::Theory;
use datr_extend::{Extended, New};
use datr_syntax::Source;

use super::{Args, Outcome, compare, count_classes, count_predicted, write};
use crate::data_files::Data;
use crate::input::{display_name, is_dash, read_bytes};
use crate::table_files::report_summary;
use crate::terminal::{self, count};
use crate::theory_files::paths_of;
use crate::{Failure, output, resolver};

/// More notices would only scroll the first away.
const MOST_NOTICES: usize = 100;

pub(super) fn run(path: &Path, data: &Data, args: &Args) -> Result<Outcome, Failure> {
    if is_dash(path) && args.inputs.iter().any(|input| is_dash(input)) {
        return Err(Failure::Usage("only one file can come from standard input".into()));
    }
    let (name, bytes, encoding) = (display_name(path), read_bytes(path)?, args.encoding.encoding);
    let source = Source::new(&name, encoding.decode(&name, &bytes)?);
    let old = Theory::load(source, &mut resolver(encoding))?;
    if let Some(output) = args.output.as_deref().filter(|output| !is_dash(output)) {
        protect_loaded_files(&old, path, output)?;
    }
    let new = match data {
        Data::Facts(facts) => New::Facts(facts),
        Data::Table(table, _) if args.predict => New::TableToPredict(table),
        Data::Table(table, _) => New::Table(table),
    };
    let extended =
        datr_extend::extend(&old, new, &mut resolver(encoding)).map_err(Failure::library)?;
    let outcome = match args.output.as_deref() {
        Some(output) if args.check => compare(output, &extended.text, encoding)?,
        _ => write(&encoding.encode_like(&name, &bytes, &extended.text)?, args)?,
    };
    summarise(data, &extended, args);
    Ok(outcome)
}

/// The output must neither replace a file that the theory loads nor lose sight of it.
fn protect_loaded_files(old: &Theory, path: &Path, output: &Path) -> Result<(), Failure> {
    let loaded = &paths_of(old)[1..];
    output::refuse_input(output, loaded)?;
    let folder = |file: &Path| Path::new(".").join(file).parent()?.canonicalize().ok();
    if loaded.is_empty() || folder(output) == folder(path) {
        return Ok(());
    }
    let name = display_name(path);
    Err(Failure::Usage(format!("{name} loads other files, so the output must go in its folder")))
}

fn summarise(data: &Data, extended: &Extended, args: &Args) {
    if let Data::Table(_, summary) = data {
        report_summary(summary);
    }
    let Extended { notices, lexemes, classes, sentences, skipped, predicted, .. } = extended;
    notices.iter().take(MOST_NOTICES).for_each(terminal::note);
    if notices.len() > MOST_NOTICES {
        let more = notices.len() - MOST_NOTICES;
        terminal::note(format_args!("and {more} more; `datr diff` lists every changed answer"));
    }
    terminal::say(format_args!(
        "added {}, {}, {}; {} already given{}",
        count(*lexemes, "lexeme"),
        count_classes(*classes),
        count(*sentences, "sentence"),
        count(*skipped, "fact"),
        count_predicted(*predicted)
    ));
    if extended.unfilled > 0 && !args.predict {
        let cells = count(extended.unfilled, "unknown cell");
        terminal::note(format_args!(
            "no value in {cells} of the new lexemes; --predict would fill them"
        ));
    }
}
