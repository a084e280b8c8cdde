//! Running text as interlinear glosses.

use std::io::Write;
use std::path::Path;

use datr_gloss::{Analyser, Glossed};
pub use datr_gloss::{Format, Options};
use datr_syntax::Source;
use datr_table::conllu;

use crate::files::{named_format, refuse_format};
pub use crate::remarks::gloss::Summary;
use crate::{Error, Message, WithMessages};

/// Writes the glosses of `text`, which is plain or CoNLL-U.
pub fn run(
    analyser: &Analyser,
    text: &Source,
    (format, options): (Format, Options),
    out: &mut dyn Write,
) -> Result<Vec<Message>, Error> {
    let WithMessages { value: glossed, messages } = analyse(analyser, text, options)?;
    glossed.write(format, out)?;
    Ok(messages)
}

/// The glosses that [`run`] would write, as values.
pub fn analyse<'a>(
    analyser: &'a Analyser,
    text: &'a Source,
    options: Options,
) -> Result<WithMessages<Glossed<'a>>, Error> {
    let (name, text) = (text.name(), text.text());
    let glossed = if named_format(Some(Path::new(name))) == Some("conllu")
        || conllu::is_conllu(text)
    {
        analyser.gloss_treebank(conllu::sentences(name, text).collect::<Result<_, _>>()?, options)
    } else {
        analyser.gloss(text, options)
    };
    Ok(WithMessages {
        messages: vec![Message::Glossed(Summary(glossed.coverage()))],
        value: glossed,
    })
}

/// The format for the file `output`, given the one that the user `asked` for.
pub fn format_for_output(output: Option<&Path>, asked: Option<Format>) -> Result<Format, Error> {
    match (named_format(output), asked) {
        (None, _) => Ok(asked.unwrap_or_default()),
        (Some("tex"), None | Some(Format::Gb4e)) => Ok(Format::Gb4e),
        (Some("tex"), Some(Format::Expex)) => Ok(Format::Expex),
        (Some("html"), None | Some(Format::Html)) => Ok(Format::Html),
        (Some("json"), Some(Format::Json)) | (Some("jsonl"), None | Some(Format::Json)) => {
            Ok(Format::Json)
        }
        (Some("conllu"), None | Some(Format::Conllu)) => Ok(Format::Conllu),
        (Some(other), _) => Err(refuse_format(other, &["tex", "html", "jsonl", "conllu"])),
    }
}
