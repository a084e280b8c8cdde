//! The forms of words never seen.

mod fill;
mod marks;
mod paradigms;
mod row;

use std::path::Path;

use datr_eval::Theory;
use datr_inflect::{Inflector, Score};
use datr_lexicon::Lexicon;
use datr_syntax::FileId;
use datr_table::{Options, Summary, Table};

pub use self::fill::{explain_gaps, fill};
pub use self::marks::Marks;
pub use self::paradigms::{Guesser, Request, RowFormat};
pub use self::row::Row;
use crate::files::{named_format, refuse_format};
use crate::shown::default_paths;
use crate::{Error, Inputs, Loader, Message, WithMessages};

/// The examples in `inputs`: tables, or one theory. `loader` reads the files that it loads.
pub fn examples(mut inputs: Inputs, loader: &Loader) -> Result<WithMessages<Table>, Error> {
    match loader.take_theory(&mut inputs)? {
        Some(theory) => examples_of(&theory, &inputs.options),
        None => inputs.into_table().map(with_messages),
    }
}

/// The shown answers of `theory` as examples.
pub fn examples_of(theory: &Theory, options: &Options) -> Result<WithMessages<Table>, Error> {
    let name = theory.sources()[FileId::default()].name();
    let mut examples = with_messages(Lexicon::new(theory).to_table(name, options)?);
    examples.messages.splice(..0, default_paths(theory));
    Ok(examples)
}

/// Guesses the forms of the table `answers`, and says how well that went.
pub fn test(examples: &Table, answers: Inputs) -> Result<WithMessages<Score>, Error> {
    let answers = datr_table::read_like(answers.only_tables()?, &answers.options, examples)?;
    let WithMessages { value: table, mut messages } = with_messages(answers);
    let inflector = Inflector::new(examples);
    let cells = table.cells.iter().map(|cell| &cell.tags[..]);
    messages.extend(inflector.unknown_tags(cells).into_iter().map(Message::UnknownTag));
    Ok(WithMessages { value: inflector.test(&table), messages })
}

/// Fails if the name of `output` promises something other than the plain text of a report.
pub fn check_output_of_report(output: Option<&Path>) -> Result<(), Error> {
    named_format(output).map_or(Ok(()), |named| Err(refuse_format(named, &[])))
}

fn with_messages((table, summary): (Table, Summary)) -> WithMessages<Table> {
    WithMessages { value: table, messages: Message::of_table(&summary) }
}
