//! What the reader takes each column to hold, for the user to check and correct.

use crate::grid::Grid;
use crate::layout::{Blocks, Columns, Hints, ParalexColumns, Shape};
use crate::part::Part;
use crate::reader::parts_of;
use crate::{Error, Input, Kind, Options, Role};

/// How many fields of a column are shown.
const SAMPLES: usize = 3;

/// How one file or sheet is read.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Reading {
    /// The name of the file or sheet.
    pub name: String,
    /// Its layout.
    pub kind: Kind,
    /// Its columns or, where a lexeme is a grid or a column, its rows. A treebank or a dictionary
    /// has none.
    pub columns: Vec<Column>,
}

/// How one column is read.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Column {
    /// Its header, by which [`Options`] can name it. It is empty if there is none.
    pub name: String,
    /// What it is taken to hold.
    pub holds: Holding,
    /// Its first fields that are not empty.
    pub samples: Vec<String>,
}

/// What a column is taken to hold.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Holding {
    /// The words' citation forms.
    Lemmas,
    /// Inflected forms.
    Forms,
    /// The tags that name a row's cell.
    Tags,
    /// Something that is not inflected, such as a gender.
    Attributes,
    /// Each word's part of speech.
    PartsOfSpeech,
    /// The forms again, cut into morphs.
    Morphs,
    /// Nothing that is read.
    Nothing,
}

/// How [`read`](crate::read) takes each file and sheet of `inputs`.
pub fn readings(inputs: &[Input], options: &Options) -> Result<Vec<Reading>, Error> {
    let mut readings = Vec::new();
    for input in inputs {
        let parts = parts_of(input, Hints { options, examples: None }, &mut Vec::new())?;
        readings.extend(parts.into_iter().map(|Part { grid, layout, .. }| {
            let columns = match &layout.shape {
                Shape::Wide(columns) | Shape::Long(columns) => of_columns(&grid, columns),
                Shape::Paralex(columns) => of_paralex(&grid, columns),
                Shape::Blocks(blocks) => of_blocks(blocks),
                Shape::Field(_) => Vec::new(),
            };
            Reading { name: grid.name, kind: layout.kind, columns }
        }));
    }
    Ok(readings)
}

fn of_columns(grid: &Grid, columns: &Columns) -> Vec<Column> {
    let holdings = [
        (columns.lemma.as_slice(), Holding::Lemmas),
        (&columns.forms, Holding::Forms),
        (columns.part_of_speech.as_slice(), Holding::PartsOfSpeech),
        (&columns.tags, Holding::Tags),
        (&columns.attributes, Holding::Attributes),
        (columns.segmentation.as_slice(), Holding::Morphs),
    ];
    of_grid(grid, (0..columns.width).map(|column| columns.name(column)), &holdings)
}

fn of_paralex(grid: &Grid, columns: &ParalexColumns) -> Vec<Column> {
    let holdings = [
        (&[columns.lexeme][..], Holding::Lemmas),
        (&[columns.form], Holding::Forms),
        (&[columns.cell], Holding::Tags),
        (&columns.tags, Holding::Tags),
        (columns.part_of_speech.as_slice(), Holding::PartsOfSpeech),
    ];
    of_grid(grid, columns.header.names.iter().map(String::as_str), &holdings)
}

/// `holdings` has the positions of the columns that hold each thing.
fn of_grid<'a>(
    grid: &Grid,
    names: impl Iterator<Item = &'a str>,
    holdings: &[(&[usize], Holding)],
) -> Vec<Column> {
    let head = grid.head();
    let column = |(at, name): (usize, &str)| {
        let holding = holdings.iter().find(|(positions, _)| positions.contains(&at));
        let holds = holding.map_or(Holding::Nothing, |&(_, holds)| holds);
        Column::new(name, holds, head.iter().map(|row| row.field(at)))
    };
    names.enumerate().map(column).collect()
}

fn of_blocks(Blocks { blocks, labels, .. }: &Blocks) -> Vec<Column> {
    let lemmas = blocks.iter().filter_map(|block| Some(block.lemma.as_ref()?.0.as_str()));
    let lemmas = Column::new("", Holding::Lemmas, lemmas);
    let mut fields = vec![Vec::new(); labels.len()];
    for slot in blocks.iter().take(crate::grid::SAMPLE).flat_map(|block| &block.slots) {
        fields[slot.label].push(slot.text.as_str());
    }
    let rows = labels.iter().zip(fields).map(|(label, fields)| {
        let holds = match label.role {
            Some(Role::Form) => Holding::Forms,
            Some(Role::Attribute) => Holding::Attributes,
            None => Holding::Nothing,
        };
        Column::new(&label.name, holds, fields.into_iter())
    });
    Some(lemmas).filter(|it| !it.samples.is_empty()).into_iter().chain(rows).collect()
}

impl Column {
    fn new<'a>(name: &str, holds: Holding, fields: impl Iterator<Item = &'a str>) -> Self {
        let samples = fields.filter(|field| !field.is_empty()).take(SAMPLES).map(String::from);
        Self { name: name.to_owned(), holds, samples: samples.collect() }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn columns(text: &str) -> Vec<String> {
        let [reading] = &readings(&[Input::text("t", text)], &Options::default()).unwrap()[..]
        else {
            panic!("one text is one reading")
        };
        let describe =
            |it: &Column| format!("{}: {:?} {}", it.name, it.holds, it.samples.join(" "));
        reading.columns.iter().map(describe).collect()
    }

    #[test]
    fn each_column_has_its_use_and_its_first_fields() {
        assert_eq!(
            columns("Nouns\nlemma,pos,gender,pl\nrosa,N,f,rosae\nager,N,m,\n"),
            [
                "lemma: Lemmas rosa ager",
                "pos: PartsOfSpeech N N",
                "gender: Attributes f m",
                "pl: Forms rosae"
            ]
        );
        assert_eq!(
            columns("cat\tcat\tN;SG\ncat\tcats\tN;PL\n"),
            [": Lemmas cat cat", ": Forms cat cats", ": Tags N;SG N;PL"]
        );
        assert_eq!(
            columns("form_id,lexeme,cell,orth_form\n1,cat,pl,cats\n"),
            ["form_id: Nothing 1", "lexeme: Lemmas cat", "cell: Tags pl", "orth_form: Forms cats"]
        );
    }

    #[test]
    fn a_transposed_table_has_its_rows_instead() {
        assert_eq!(
            columns("lemma,rosa,aqua\nnom.sg,rosa,aqua\ngen.sg,rosae,aquae\n"),
            [": Lemmas rosa aqua", "nom.sg: Forms rosa aqua", "gen.sg: Forms rosae aquae"]
        );
    }
}
