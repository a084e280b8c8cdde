//! How well some forms predict the others: principal parts and entropies.

use datr_describe::{CellId, Entropies, Entropy, PartOfSpeech, PrincipalParts};
use datr_render::document::{Block, Field, Shade, Table, Text};

use super::writer::Writer;
use crate::count;

const MOST_PARTS: usize = 12;
const MOST_OTHER_SETS: usize = 4;

/// An entropy over fewer lexemes comes with a caution.
const FEW_LEXEMES: usize = 50;

pub(super) fn principal_parts(writer: &mut Writer) {
    if writer.part.words.cells.len() < 2 || writer.part.words.lexemes.len() < 2 {
        return;
    }
    writer.section("Principal parts");
    let Some(parts) = &writer.part.principal_parts else {
        return writer.paragraph("Too few lexemes fill the same cells for any to be found.");
    };
    let PrincipalParts { lexemes, cells, microclasses, sets, at_least, .. } = parts;
    let basis = format!(
        "A form’s exponent is what is left of it without the letters that all the lexeme’s forms \
         share. The {lexemes} lexemes that fill {} cells have",
        if *cells == writer.part.words.cells.len() {
            format!("all {cells}")
        } else {
            format!("the same {cells}")
        }
    );
    if *microclasses == 1 {
        return writer
            .paragraph(format!("{basis} the same exponents, so any form tells the rest."));
    }
    let size = count(sets[0].len(), "cell");
    let verdict = match *at_least == sets[0].len() {
        true => format!("It takes {size} to tell them all apart, and no fewer will do."),
        false => format!(
            "They can all be told apart by {size}. The search for fewer reached its limit, but \
             showed that it takes at least {at_least}."
        ),
    };
    writer.paragraph(format!(
        "{basis} {microclasses} different sets of exponents. {verdict} A row gives the share of \
         lexemes whose whole paradigm is rightly guessed from its cell and those above it."
    ));
    let model = writer.part.classes[0].members[0];
    let steps = Vec::from_iter(sets[0].iter().zip(&parts.predicted));
    let rows = writer.first(&steps, MOST_PARTS).iter().map(|&(&cell, &predicted)| {
        // Rounding down keeps 100% for when no lexeme is missed.
        let share = (1000 * predicted / lexemes) as f64 / 10.0;
        vec![writer.cell(cell), writer.form(model, cell), format!("{share:.1}%").into()]
    });
    writer.table(&["Principal part", "Example", "Predicted"], rows.collect());
    other_sets(writer, parts);
    if 2 * microclasses > *lexemes {
        writer.paragraph(
            "With so few lexemes to each set of exponents, a cell may tell them apart by accident.",
        );
    }
}

fn other_sets(writer: &mut Writer, parts: &PrincipalParts) {
    let (first, others) = (&parts.sets[0], &parts.sets[1..]);
    let mut text = match (others.len(), parts.are_all) {
        (0, true) => "No other set is as small.".to_owned(),
        (0, false) => "There may be other sets as small.".to_owned(),
        (_, true) => format!("There are {} sets of this size.", parts.sets.len()),
        (_, false) => format!("There are at least {} sets of this size.", parts.sets.len()),
    };
    if parts.distillations < parts.cells {
        text += " Of cells that always predict each other, only the first is counted.";
    }
    if others.is_empty() {
        return writer.paragraph(text);
    }
    writer.paragraph(text + " These also serve:");
    let lacking = |set: &[CellId], other: &[CellId]| {
        let cells = set.iter().filter(|cell| !other.contains(cell));
        Text::default().each(cells.map(|&cell| writer.cell(cell)), ", ")
    };
    let changes = others
        .iter()
        .map(|set| lacking(set, first).plain(" in place of ").then(lacking(first, set)));
    let changes = Vec::from_iter(changes);
    let items = writer.first(&changes, MOST_OTHER_SETS).to_vec();
    writer.blocks.push(Block::List(items));
}

pub(super) fn entropies(writer: &mut Writer) {
    let (words, Entropies { cells, lexemes, matrix }) =
        (&writer.part.words, &writer.part.entropies);
    let sizes = matrix.iter().flatten().flatten().map(|entropy| entropy.lexemes);
    // One lexeme leaves no doubt about anything.
    let (Some(overall), Some(fewest), Some(2..)) =
        (mean(matrix.iter().flatten()), sizes.clone().min(), sizes.max())
    else {
        return;
    };
    let highest = matrix.iter().flatten().flatten().map(|it| it.bits).fold(0.0, f64::max);
    writer.section("Conditional entropy");
    let mut text =
        "Each figure is the doubt, in bits, that the form in the row’s cell leaves about \
                    the form in the column’s: the entropy of the alternation between them, given \
                    which alternations the known form’s shape allows."
            .to_owned();
    if cells.len() < words.cells.len() {
        text += &format!(" Of the {} cells, {} are compared.", words.cells.len(), cells.len());
    }
    if *lexemes < words.lexemes.len() {
        writer.is_abridged = true;
        text += &format!(" The figures are for a sample of {lexemes} lexemes.");
    }
    if fewest < FEW_LEXEMES {
        let fewest = count(fewest, "lexeme");
        text += &format!(" Figures that rest on as few as {fewest} are likely to be too low.");
    }
    if highest == 0.0 {
        return writer.paragraph(text + " Here every figure is 0.");
    }
    writer.paragraph(format!("{text} The mean is {overall:.3}."));

    let figure =
        |bits: Option<f64>| Text::from(bits.map(|it| format!("{it:.2}")).unwrap_or_default());
    let field = |entropy: &Option<Entropy>| Field {
        text: figure(entropy.map(|it| it.bits)),
        shade: entropy.map(|it| Shade::Depth(it.bits / highest)),
    };
    let row = |(index, row): (usize, &Vec<_>)| {
        let label = Text::from(format!("{} ", index + 1)).then(writer.cell(cells[index]));
        let fields = [Field::new(label)].into_iter().chain(row.iter().map(field));
        fields.chain([Field::new(figure(mean(row.iter())))]).collect()
    };
    let numbers = (1..=cells.len()).map(|number| number.to_string().into());
    let header = ["Known".into()].into_iter().chain(numbers).chain(["Mean".into()]).collect();
    let rows = matrix.iter().enumerate().map(row).collect();
    writer.blocks.push(Block::Table(Table { header, labels: 1, rows, ..Table::default() }));
}

fn mean<'a>(entropies: impl Iterator<Item = &'a Option<Entropy>>) -> Option<f64> {
    let bits = Vec::from_iter(entropies.flatten().map(|entropy| entropy.bits));
    (!bits.is_empty()).then(|| bits.iter().sum::<f64>() / bits.len() as f64)
}

/// A row for each ordered pair of cells.
pub(super) fn csv(parts: &[PartOfSpeech]) -> String {
    let mut text = "pos,predictor,predicted,entropy,lexemes\n".to_owned();
    for PartOfSpeech { words, entropies: Entropies { cells, matrix, .. }, .. } in parts {
        let name = |&cell: &CellId| words[cell].tags.join(".");
        for (known, row) in cells.iter().zip(matrix) {
            for (wanted, entropy) in cells.iter().zip(row) {
                let Some(Entropy { bits, lexemes }) = entropy else { continue };
                let part = words.part_of_speech.clone().unwrap_or_default();
                let record =
                    [part, name(known), name(wanted), format!("{bits:.6}"), lexemes.to_string()];
                text += &datr_table::Table::text_line(record, ',');
            }
        }
    }
    text
}
