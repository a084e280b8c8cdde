//! Pairs as a sequence of examples, for a learner to whom their order matters.

use compact_str::CompactString;

use crate::layout::{Layout, Long};
use crate::reader::Part;
use crate::{Error, Input, Options, Problem, long, text};

/// A word and its form, in NFC.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Pair {
    /// The first column.
    pub word: CompactString,
    /// The second column.
    pub form: CompactString,
    /// The line or spreadsheet row, from 1.
    pub line: u32,
}

/// The rows of a two-column table in the order written, repeats included. There may be none.
pub fn read_pairs(input: &Input, options: &Options) -> Result<Vec<Pair>, Error> {
    let Part { grid, layout, .. } = match Part::only(input, options, &mut Vec::new()) {
        Err(Error { problem: Problem::Empty, .. }) => return Ok(Vec::new()),
        part => part?,
    };
    let layout = match layout {
        Layout::Long(long) if long.tags.is_empty() => long,
        // A header such as `singular, plural` makes a wide table of what are still pairs.
        Layout::Wide(header) if header.names.len() == 2 => Long::pairs(Some(header), 0),
        other @ (Layout::Long(_) | Layout::Wide(_)) => {
            return Err(Problem::NotPairs(other.kind()).within(&grid.name));
        }
    };
    let mut pairs = Vec::new();
    long::for_each_record(&grid, &layout, |line, fields| {
        let form = fields[layout.form];
        if text::marker(form).is_some() {
            return Err(Problem::NoForm);
        }
        pairs.push(Pair {
            word: text::lemma(fields[layout.lemma])?,
            form: text::word(form)?,
            line,
        });
        Ok(())
    })?;
    Ok(pairs)
}
