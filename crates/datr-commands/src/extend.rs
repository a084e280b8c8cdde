//! New lexemes and facts for a theory that already exists.

use datr_eval::Theory;
use datr_extend::{Extended, New};

use crate::files::Data;
pub use crate::remarks::extend::Summary;
use crate::{Error, Inputs, Loader, Message, WithMessages};

/// More notices would only scroll the first away.
const MOST_NOTICES: usize = 100;

/// How a theory is extended.
#[derive(Clone, Copy, Debug, Default)]
pub struct Options {
    /// Whether a table's unknown cells get a form, rather than no value.
    pub predict: bool,
}

/// The text of `old` with what `inputs` add. `loader` reads the files that `old` loads.
pub fn run(
    old: &Theory,
    inputs: Inputs,
    options: Options,
    loader: &Loader,
) -> Result<WithMessages<String>, Error> {
    let data = inputs.into_data()?;
    let (new, mut messages) = match &data {
        Data::Facts(facts) => (New::Facts(facts), Vec::new()),
        Data::Table(table, summary) => {
            let new = if options.predict { New::TableToPredict(table) } else { New::Table(table) };
            (new, Message::of_table(summary))
        }
    };
    let Extended { text, notices, lexemes, classes, sentences, skipped, predicted, unfilled } =
        datr_extend::extend(old, new, &mut loader.resolver()).map_err(Error::library)?;

    let untold = notices.len().saturating_sub(MOST_NOTICES);
    messages.extend(notices.into_iter().take(MOST_NOTICES).map(Message::ExtensionNotice));
    if untold > 0 {
        messages.push(Message::MoreExtensionNotices(untold));
    }
    messages.push(Message::Extended(Summary { lexemes, classes, sentences, skipped, predicted }));
    if unfilled > 0 && !options.predict {
        messages.push(Message::UnfilledCells(unfilled));
    }
    Ok(WithMessages { value: text, messages })
}
