//! A table with its empty forms filled in.

use std::collections::BTreeSet;
use std::path::Path;

use compact_str::CompactString;
use datr_inflect::{Guess, Inflector, Subject};
use datr_table::{Filled, Table, Template};

use super::{Marks, Row};
use crate::files::{named_format, refuse_format};
use crate::{Error, Inputs, Message, Original, WithMessages};

/// The bytes of the table `gapped` as it was saved, with a guess in each gap. Its forms count as
/// examples. A workbook comes back as one if the name of `output` says so, and else as text.
///
/// A workbook has its unsure guesses shaded whatever `marks` says, as no program minds that.
pub fn fill(
    examples: &Table,
    gapped: &Inputs,
    output: Option<&Path>,
    marks: Marks,
) -> Result<WithMessages<Vec<u8>>, Error> {
    let (mut template, original) = read_template(examples, gapped)?;
    let offered: &[_] = match template.separator() {
        None => &["xlsx", "tsv"],
        Some('\t' | ' ') => &["tsv"],
        Some(_) => &["csv"],
    };
    let named = named_format(output);
    // People do save tabs as `.csv`, and such a file may come back under such a name.
    let is_as_before = original.is_some_and(|it| named == named_format(Some(Path::new(&it.file))));
    if let Some(other) = named.filter(|named| !offered.contains(named) && !is_as_before) {
        return Err(refuse_format(other, offered));
    }

    let WithMessages { value: rows, mut messages } =
        for_gaps(examples, &template, |subject, tags| {
            Row::new(subject, &subject.lemma(), tags, subject.inflect(tags))
        });
    messages.push(Message::Filled {
        forms: rows.iter().filter(|row| !row.guesses.is_empty()).count(),
        unsure: rows.iter().filter_map(Row::unsure).count(),
        sure_per_cent: Guess::SURE_PER_CENT,
    });
    let marks = match (named, template.separator()) {
        (Some("xlsx"), _) => Marks::Written,
        (_, Some(' ')) => Marks::Noted,
        _ => marks,
    };
    messages.extend(marks.note(&rows));
    for (gap, row) in rows.iter().enumerate() {
        marks.comment(row).into_iter().for_each(|comment| template.mark(gap, comment));
    }
    let mut rows = rows.into_iter();
    let next_form = |_, _| Some(rows.next()?.guesses.into_iter().next()?.form);
    let filled = match named {
        Some("xlsx") => template.fill(next_form)?,
        _ => Filled::Text(template.fill_as_text(next_form)?),
    };
    let value = match (filled, original) {
        (Filled::Workbook(bytes), _) => bytes,
        (Filled::Text(text), Some(original)) => original.encode(&text)?,
        (Filled::Text(text), None) => text.into_bytes(),
    };
    Ok(WithMessages { value, messages })
}

/// The guesses that [`fill`] would make, with their reasons.
pub fn explain_gaps(examples: &Table, gapped: &Inputs) -> Result<WithMessages<Vec<Row>>, Error> {
    let (template, _) = read_template(examples, gapped)?;
    Ok(for_gaps(examples, &template, |subject, tags| {
        Row::explained(subject, &subject.lemma(), tags)
    }))
}

/// The one table of `gapped` and, if it is a file of text, how it was saved.
fn read_template<'a>(
    examples: &Table,
    gapped: &'a Inputs,
) -> Result<(Template<'a>, Option<&'a Original>), Error> {
    let [input] = gapped.only_tables()? else { return Err(Error::SeveralTemplates) };
    let template = Template::read_like(input, &gapped.options, examples)?;
    Ok((template, gapped.originals.get(input.name())))
}

/// What `ask` gives for each gap of `template`, in order.
fn for_gaps<T: Send>(
    examples: &Table,
    template: &Template,
    ask: impl Fn(&Subject, &[CompactString]) -> T + Sync,
) -> WithMessages<Vec<T>> {
    let (table, gaps) = (&template.table, template.gaps().collect::<Vec<_>>());
    let inflector = Inflector::from_tables(&[examples, table]);
    let cells: BTreeSet<_> =
        gaps.iter().map(|&(_, cell)| &table.cells[cell.index()].tags[..]).collect();
    let mut messages = Message::of_table(&template.summary);
    messages.extend(inflector.unknown_tags(cells).into_iter().map(Message::UnknownTag));
    WithMessages { value: inflector.for_gaps(table, &gaps, ask), messages }
}
