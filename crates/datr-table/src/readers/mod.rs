//! The second step of reading: one reader for each shape of layout.

mod blocks;
mod lexeme_name;
pub(crate) mod long;
mod paralex;
mod remarks;
mod wide;

use crate::builder::{Builder, Built};
use crate::layout::{Hints, Shape};
use crate::part::Part;
use crate::{Error, Problem, Spelling};

pub(crate) fn read_parts(parts: &[Part<'_>], hints: Hints<'_>) -> Result<Built, Error> {
    let names = parts.iter().map(|part| part.grid.name.clone()).collect();
    let mut builder = Builder::new(names, spelling(parts)?, hints.options);
    let mut paralex = Vec::new();
    for (input, Part { grid, layout, input: whole }) in (0..).zip(parts) {
        layout.notices.iter().for_each(|notice| builder.notice(notice.clone()));
        match &layout.shape {
            Shape::Wide(columns) => {
                grid.require_text(|at| columns.holds_word(at))?;
                wide::read(grid, input, columns, &mut builder)?;
            }
            Shape::Long(columns) => {
                grid.require_text(|at| columns.holds_word(at))?;
                long::read(grid, input, layout.kind, columns, &mut builder)?;
            }
            Shape::Blocks(found) => blocks::read(grid, input, layout.kind, found, &mut builder)?,
            Shape::Field(format) => format.read((whole, input), hints.options, &mut builder)?,
            Shape::Paralex(columns) => {
                grid.require_text(|at| {
                    [columns.lexeme, columns.cell, columns.form].contains(&at.column)
                })?;
                paralex.push(paralex::File { grid, input, columns, catalogue: &whole.catalogue });
            }
        }
    }
    paralex::read(&paralex, &mut builder)?;
    let built = builder.finish(hints.examples.map_or(&[], |examples| &examples.cells))?;
    match parts.first() {
        Some(part) if built.table.lexemes.is_empty() => Err(Problem::Empty.within(&part.grid.name)),
        _ => Ok(built),
    }
}

fn spelling(parts: &[Part<'_>]) -> Result<Spelling, Error> {
    let spelled = |spelling| parts.iter().find(|part| part.spelling() == spelling);
    match (spelled(Spelling::Phonemes), spelled(Spelling::Letters)) {
        (Some(phonemes), Some(letters)) => {
            Err(Problem::MixedSpelling(letters.grid.name.clone()).within(&phonemes.grid.name))
        }
        (Some(_), None) => Ok(Spelling::Phonemes),
        (None, _) => Ok(Spelling::Letters),
    }
}
