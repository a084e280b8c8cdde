//! How a command ended, and printing the replies that decide it.

use std::io::Write;

use datr_commands::Replies;

use crate::failure::Failure;
use crate::terminal;

/// How a command that did its work ended. Of two outcomes, the greater prevails.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Outcome {
    Done,
    /// A query had no value, a check found a fault, or a comparison differs.
    FoundFault,
}

/// Writes the answers of each of `replies` to `out`, and then tells its messages.
pub(crate) fn print_replies(
    replies: impl IntoIterator<Item = Replies>,
    out: &mut dyn Write,
) -> Result<Outcome, Failure> {
    let mut outcome = Outcome::Done;
    for Replies { text, messages, unanswered, fatal } in replies {
        out.write_all(text.as_bytes())?;
        if !messages.is_empty() || fatal.is_some() {
            out.flush()?;
            terminal::tell(&messages);
        }
        fatal.map_or(Ok(()), Err)?;
        if unanswered > 0 {
            outcome = Outcome::FoundFault;
        }
    }
    Ok(outcome)
}
