//! Writing a table back with its empty forms filled in.

use crate::builder::Field;
use crate::grid::Source;
use crate::reader::{Part, read_parts};
use crate::{CellId, Error, Input, Options, Remark, Summary, Table};

/// A table that remembers where its input lacks forms.
///
/// ```
/// # use datr_table::{Input, Options, Template};
/// let input = Input::text("new.tsv", "cat\t\tN;PL\ncat\tcat\tSG;N\n");
/// let template = Template::read(&input, &Options::default())?;
/// let filled = template.fill(|lexeme, _| Some(format!("{}s", template.table.lexemes[lexeme].lemma)))?;
/// assert_eq!(filled, "cat\tcats\tN;PL\ncat\tcat\tSG;N\n");
/// # Ok::<(), datr_table::Error>(())
/// ```
#[derive(Debug)]
pub struct Template<'a> {
    /// What the input says.
    pub table: Table,
    /// How it was read.
    pub summary: Summary,
    part: Part<'a>,
    /// In the order of the input.
    gaps: Vec<Field>,
}

impl<'a> Template<'a> {
    /// Reads one input, of any kind.
    pub fn read(input: &'a Input, options: &Options) -> Result<Self, Error> {
        let mut notices = Vec::new();
        let part = Part::only(input, options, &mut notices)?;
        let (table, mut summary, gaps) = read_parts(std::slice::from_ref(&part), options, notices)?;
        summary.notices.retain(|notice| !matches!(notice.remark, Remark::NoForms(_)));
        Ok(Self { table, summary, part, gaps })
    }

    /// For each empty form in turn, its lexeme's position in the table, and its cell.
    pub fn gaps(&self) -> impl ExactSizeIterator<Item = (usize, CellId)> {
        self.gaps.iter().map(|gap| (gap.lexeme, gap.cell))
    }

    /// The input's rows as written, with what `form` gives for each of [`Self::gaps`] in turn.
    ///
    /// Text keeps its separator. A sheet comes back separated by tabs.
    pub fn fill(
        &self,
        mut form: impl FnMut(usize, CellId) -> Option<String>,
    ) -> Result<String, Error> {
        let is_wide = self.part.layout.kind() == crate::Kind::Wide;
        let (separator, quotes) = match self.part.grid.source {
            Source::Plain(..) => ('\t', false),
            Source::Quoted(_, separator) => (separator.into(), true),
            Source::Fields(_) => ('\t', is_wide),
        };
        let mut gaps = self.gaps.iter().peekable();
        let (mut text, mut next_line) = (String::new(), 1);
        self.part.grid.for_each_row(|line, fields| {
            let mut fields: Vec<String> = fields.iter().map(|&field| field.into()).collect();
            while let Some(gap) = gaps.next_if(|gap| gap.line == line) {
                fields.resize(fields.len().max(gap.column + 1), String::new());
                if let Some(form) = form(gap.lexeme, gap.cell) {
                    fields[gap.column] = form;
                }
            }
            // Blank lines are kept, so that the output lines up with the input.
            text.extend((next_line..line).map(|_| '\n'));
            let start = text.len();
            for (i, field) in fields.iter().enumerate() {
                text.extend((i > 0).then_some(separator));
                if quotes && field.contains([separator, '"', '\n', '\r']) {
                    text.push_str(&format!("\"{}\"", field.replace('"', "\"\"")));
                } else {
                    text.push_str(field);
                }
            }
            text.push('\n');
            next_line = line + text[start..].matches('\n').count() as u32;
            Ok(())
        })?;
        Ok(text)
    }
}
