//! The size of a part of speech, its classes, and their model paradigms.

use datr_describe::{Class, Lexeme, Property};
use datr_render::document::{Block, Table, Text, paradigm_tables, side_by_side};
use datr_table::{Grid, Paradigm};

use super::writer::{Writer, shown_of};
use crate::count;

const MOST_CLASSES: usize = 20;
const MOST_PROPERTIES: usize = 8;
const MOST_MODELS: usize = 8;

/// The model paradigms have about so many forms in all.
const MOST_FORMS: usize = 300;

/// Paradigms of up to so many cells are columns of one table, where they are easy to compare.
const MOST_CELLS_IN_A_COLUMN: usize = 30;

pub(super) fn overview(writer: &mut Writer) {
    let words = &writer.part.words;
    let forms: usize = words.lexemes.iter().map(|lexeme| lexeme.forms.len()).sum();
    let gapped = words.lexemes.iter().filter(|it| it.forms.len() < words.cells.len()).count();
    let mut text = format!(
        "The theory gives {} of {}, in {}.",
        count(forms, "form"),
        count(words.lexemes.len(), "lexeme"),
        count(words.cells.len(), "cell"),
    );
    if gapped > 0 {
        text += &format!(" Some cells are empty in {}.", count(gapped, "lexeme"));
    }
    writer.paragraph(text);
    let properties = writer.first(&writer.part.entries.properties, MOST_PROPERTIES);
    if !properties.is_empty() {
        writer.paragraph("Entries give these properties, each in so many lexemes:");
        let items = properties.iter().map(|it| property(writer, it)).collect();
        writer.blocks.push(Block::List(items));
    }
}

fn property(writer: &Writer, property: &Property) -> Text {
    let values = property.values.iter().map(|(value, lexemes)| {
        let text = Text::default().word(value).plain(format!(" in {} (", lexemes.len()));
        text.then(writer.examples(lexemes)).plain(")")
    });
    Text::default().word(&property.name).plain(": ").each(values, "; ")
}

pub(super) fn classes(writer: &mut Writer) {
    let all = &writer.part.classes;
    if all.len() > 1 {
        let shown = writer.first(all, MOST_CLASSES);
        writer.section("Inflection classes");
        writer.paragraph(format!(
            "A class inherits from its parent whatever it does not say itself.{}",
            shown_of(shown, all, "largest")
        ));
        let row = |Class { node, parent, members }: &Class| {
            let size = members.len().to_string().into();
            vec![writer.node(*node), writer.node(*parent), size, writer.examples(members)]
        };
        writer.table(&["Class", "Parent", "Lexemes", "Examples"], shown.iter().map(row).collect());
    }
    models(writer);
}

fn models(writer: &mut Writer) {
    let (words, all) = (&writer.part.words, &writer.part.classes);
    let model = |class: &Class| &words[class.members[0]];
    let most = (MOST_FORMS / model(&all[0]).forms.len()).clamp(1, MOST_MODELS);
    let classes = writer.first(all, most);
    writer.section(if all.len() == 1 { "Model paradigm" } else { "Model paradigms" });
    let which = match (all.len(), classes.len()) {
        (1, _) => "The lexemes are all in one class.".to_owned(),
        (_, 1) => "This is a member of the largest class.".to_owned(),
        (all, shown) if all == shown => "There is one for each class.".to_owned(),
        (_, shown) => format!("There is one for each of the {shown} largest classes."),
    };
    writer.paragraph(which + " Cells that share a form are marked.");
    if classes.len() > 1 && words.cells.len() <= MOST_CELLS_IN_A_COLUMN {
        let columns = classes.iter().map(|class| column(writer, class));
        let tables = side_by_side(columns);
        writer.blocks.extend(tables.into_iter().map(Block::Table));
        return;
    }
    for class in classes {
        let heading = writer.lemma(class.members[0]).plain(" (").then(writer.node(class.node));
        writer.subsection(heading.plain(")"));
        grids(writer, model(class));
    }
}

fn column(writer: &Writer, class: &Class) -> Table {
    let (words, model) = (&writer.part.words, class.members[0]);
    let form = |cell| match words[model].variants(cell) {
        [] => Grid::DASH.to_owned(),
        variants => variants.join(" / "),
    };
    let forms = words.cell_ids().zip(&words.cells).map(|(id, cell)| (cell.name(), form(id)));
    Table::of_forms([writer.node(class.node), writer.lemma(model)], &Vec::from_iter(forms))
}

fn grids(writer: &mut Writer, model: &Lexeme) {
    let forms = writer.first(&model.forms, MOST_FORMS);
    if forms.len() < model.forms.len() {
        writer.paragraph(shown_of(forms, &model.forms, "first forms").trim_start());
    }
    let mut paradigm = Paradigm::default();
    for form in forms {
        let variants = Vec::from_iter(form.variants.iter().map(ToString::to_string));
        paradigm.add(writer.part.words[form.cell].tags.clone(), &variants);
    }
    writer.blocks.extend(paradigm_tables(&paradigm).into_iter().map(Block::Table));
}
