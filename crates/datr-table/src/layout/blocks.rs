//! The fields of each lexeme and their labels, where a lexeme is a grid or a column.

use std::ops::Range;

use compact_str::CompactString;
use rustc_hash::FxHashMap;

use super::Hints;
use super::role::{Sample, role};
use crate::grid::{Position, Row, SAMPLE};
use crate::likeness::{is_given, resemble};
use crate::tags::{self, Tags};
use crate::vocabulary::Heading;
use crate::{Notice, Remark, Role, Value, text};

#[derive(Debug, Default)]
pub(crate) struct Blocks {
    pub(crate) blocks: Vec<Block>,
    pub(crate) labels: Vec<Label>,
    pub(super) notices: Vec<Notice>,
    label_by_words: FxHashMap<String, usize>,
}

/// The fields of one lexeme.
#[derive(Debug, Default)]
pub(crate) struct Block {
    /// Without it, the first form is the lemma.
    pub(crate) lemma: Option<(CompactString, Position)>,
    pub(crate) slots: Vec<Slot>,
}

#[derive(Debug)]
pub(crate) struct Slot {
    /// Its position in [`Blocks::labels`].
    pub(crate) label: usize,
    pub(crate) position: Position,
    pub(crate) text: CompactString,
}

/// What the headings of a field say together.
#[derive(Debug)]
pub(crate) struct Label {
    pub(crate) name: String,
    pub(crate) tags: Tags,
    /// `None` if its fields are not read.
    pub(crate) role: Option<Role>,
    /// Whether it is where a row and a column of a grid cross.
    pub(super) is_in_grid: bool,
}

impl Blocks {
    /// The number of the label that these headings make.
    pub(super) fn label(&mut self, headings: &[&str], is_in_grid: bool) -> usize {
        let headings = || headings.iter().copied().filter(|heading| !heading.is_empty());
        let words = headings().collect::<Vec<_>>().join("\t");
        *self.label_by_words.entry(words).or_insert_with_key(|words| {
            let (name, tags) =
                (words.replace('\t', " "), headings().flat_map(tags::of_header).collect());
            self.labels.push(Label { name, tags, role: None, is_in_grid });
            self.labels.len() - 1
        })
    }

    pub(super) fn assign_roles(&mut self, input: &str, hints: Hints<'_>) {
        let mut samples: Vec<Vec<Sample<'_>>> = self.labels.iter().map(|_| Vec::new()).collect();
        let mut has_more_than_dashes = vec![false; self.labels.len()];
        for block in &self.blocks {
            let given = || block.slots.iter().filter(|slot| is_given(&slot.text));
            let lemma = block.lemma.as_ref().map(|(lemma, _)| lemma.as_str());
            for slot in &block.slots {
                let is_dash = text::marker(&slot.text) == Some(Value::Defective);
                has_more_than_dashes[slot.label] |= !is_dash;
            }
            for slot in given().filter(|slot| !self.labels[slot.label].is_in_grid) {
                if samples[slot.label].len() < SAMPLE {
                    let others =
                        given().filter(|it| it.label != slot.label).map(|it| it.text.as_str());
                    let is_alike =
                        lemma.into_iter().chain(others.take(3)).any(|it| resemble(it, &slot.text));
                    let lemma = lemma.or(given().next().map(|it| it.text.as_str())).unwrap_or("");
                    samples[slot.label].push(Sample { value: &slot.text, lemma, is_alike });
                }
            }
        }
        let has_known_cells = self.labels.iter().any(|it| Heading::of(&it.name) == Heading::Cell);
        let mut unread = Vec::new();
        for ((label, samples), is_cell) in
            self.labels.iter_mut().zip(samples).zip(has_more_than_dashes)
        {
            // A grid has a field for every row and column, even where no word has such a cell.
            label.role = match label.is_in_grid {
                _ if label.tags.is_empty() => None,
                true => is_cell.then_some(Role::Form),
                false => role(&label.name, &samples, has_known_cells, hints),
            };
            unread.extend((label.role.is_none() && !label.is_in_grid).then(|| label.name.clone()));
        }
        self.notices.extend((!unread.is_empty()).then(|| Remark::Unread(unread).within(input)));
    }
}

impl Block {
    pub(super) fn add(&mut self, label: usize, row: Row<'_>, column: usize) {
        self.slots.push(Slot { label, position: row.at(column), text: row.field(column).into() });
    }

    pub(super) fn given(&self) -> impl Iterator<Item = &Slot> + Clone {
        self.slots.iter().filter(|slot| is_given(&slot.text))
    }
}

/// A row's labels, of which it may leave the first to be understood from the row `above`.
pub(super) fn row_labels<'a>(
    row: Row<'a>,
    columns: Range<usize>,
    above: &[&'a str],
) -> Vec<&'a str> {
    let mut labels: Vec<&str> = columns.map(|column| row.field(column)).collect();
    let omitted = labels.iter().position(|label| !label.is_empty()).unwrap_or(0).min(above.len());
    labels[..omitted].copy_from_slice(&above[..omitted]);
    labels
}
