//! Tables in which each lexeme is a grid or a column.

use rustc_hash::FxHashSet;

use super::lexeme_name::{first_form, part_of_speech, tagged_part_of_speech, unanimous};
use super::remarks::remark_on_variants;
use crate::builder::{Builder, Field, Name};
use crate::grid::Grid;
use crate::layout::{Block, Blocks, Label};
use crate::likeness::is_given;
use crate::paradigm::VARIANTS;
use crate::{CellId, Dimension, Error, Kind, Problem, Role, names_part_of_speech, schema, text};

pub(crate) fn read<'a>(
    grid: &Grid,
    input: u32,
    kind: Kind,
    Blocks { blocks, labels, .. }: &'a Blocks,
    builder: &mut Builder<'_>,
) -> Result<(), Error> {
    let variants = builder.variants().or((kind == Kind::Grids).then_some(VARIANTS));
    let cells: Vec<Option<CellId>> =
        labels.iter().map(|it| Some(builder.cell(it.tags.clone(), it.role?))).collect();
    builder.prefer_order(cells.iter().flatten().copied().collect());
    let gives_part_of_speech: Vec<bool> =
        labels.iter().map(|it| names_part_of_speech(&it.name)).collect();
    // Only a first tag is a part of speech, as the `n` that heads a column is more likely a neuter.
    let tagged = |label: &Label| {
        let first = label.tags.first().and_then(|tag| schema::dimension(tag));
        let is_listed = kind == Kind::Grids || label.name.contains(';');
        tagged_part_of_speech(&label.tags)
            .filter(|_| is_listed && first == Some(Dimension::PartOfSpeech))
    };
    let tagged: Vec<Option<&str>> = labels.iter().map(tagged).collect();

    let (mut words, mut lists) = (FxHashSet::default(), FxHashSet::default());
    let forms_of = |block: &'a Block| {
        block.slots.iter().filter(|slot| labels[slot.label].role == Some(Role::Form))
    };
    for block in blocks {
        let forms = || forms_of(block);
        let (lemma, line) = match (&block.lemma, block.slots.first()) {
            (Some((lemma, position)), _) => (lemma.as_str(), position.line),
            (None, first) => {
                let line = first.map_or(1, |slot| slot.position.line);
                (first_form(forms().map(|slot| slot.text.as_str()), variants), line)
            }
        };
        let lemma = text::lemma(lemma).map_err(|problem| problem.at(&grid.name, line))?;
        let given = block.slots.iter().find(|slot| gives_part_of_speech[slot.label]);
        let of_tags =
            || unanimous(forms().filter(|it| is_given(&it.text)).map(|it| tagged[it.label]));
        let part_of_speech =
            given.and_then(|slot| part_of_speech(&slot.text)).or_else(|| of_tags().map(Into::into));
        let lexeme = builder.new_lexeme(Name { lemma, part_of_speech, ..Name::default() });
        for slot in &block.slots {
            let (Some(cell), Some(role)) = (cells[slot.label], labels[slot.label].role) else {
                continue;
            };
            let field = Field { input, position: slot.position, lexeme, cell };
            let added = match role {
                Role::Form => builder.add_variants(field, &slot.text, variants),
                Role::Attribute => builder.add_attribute(field, &slot.text),
            };
            added.map_err(|problem: Problem| problem.at(&grid.name, slot.position.line))?;
        }
        lists.insert(block.slots.iter().filter_map(|slot| cells[slot.label]).collect::<Vec<_>>());
        if !grid.non_text.is_empty() {
            words.extend(
                forms().map(|slot| slot.position).chain(block.lemma.as_ref().map(|it| it.1)),
            );
        }
    }
    lists.into_iter().for_each(|list| builder.keep_apart(list));
    let forms =
        blocks.iter().flat_map(forms_of).map(|slot| (slot.position.line, slot.text.as_str()));
    remark_on_variants(
        grid,
        forms.filter(|(_, form)| variants.is_none_or(|it| !form.contains(it))),
        builder,
    );
    grid.require_text(|position| words.contains(&position))
}
