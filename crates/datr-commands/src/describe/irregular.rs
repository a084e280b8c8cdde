//! What a class does not tell: stem alternations and irregular words.

use datr_describe::{Alternation, Irregular};
use datr_render::document::Text;

use super::writer::{Writer, shown_of};
use crate::count;

const MOST_ALTERNATIONS: usize = 10;
const MOST_WORDS: usize = 15;
const MOST_FORMS: usize = 3;

pub(super) fn alternations(writer: &mut Writer) {
    let all = &writer.part.entries.alternations;
    if all.is_empty() {
        return;
    }
    let shown = writer.first(all, MOST_ALTERNATIONS);
    writer.section("Stem alternations");
    writer.paragraph(format!(
        "Each stands inside the roots of some lexemes, and changes them in some cells.{}",
        shown_of(shown, all, "commonest")
    ));
    let row = |Alternation { name, lexemes }: &Alternation| {
        let (lexeme, cells) = lexemes[0];
        let forms = cells
            .into_iter()
            .flatten()
            .map(|cell| writer.cell(cell).plain(" ").then(writer.form(lexeme, cell)));
        vec![
            Text::default().word(name),
            lexemes.len().to_string().into(),
            Text::default().each(forms, ", "),
        ]
    };
    writer.table(&["Alternation", "Lexemes", "Example"], shown.iter().map(row).collect());
}

pub(super) fn irregular_words(writer: &mut Writer) {
    let all = &writer.part.entries.irregular;
    writer.section("Irregular words");
    if all.is_empty() {
        return writer.paragraph("No entry overrides a form that its class gives.");
    }
    let shown = writer.first(all, MOST_WORDS);
    writer.paragraph(format!(
        "In {}, the entry overrides the class. A star marks what the class would give.{}",
        count(all.len(), "lexeme"),
        shown_of(shown, all, "most irregular")
    ));
    let rows = shown.iter().map(|irregular| row(writer, irregular)).collect();
    writer.table(&["Lexeme", "Cells", "Forms"], rows);
}

fn row(writer: &mut Writer, Irregular { lexeme, departures }: &Irregular) -> Vec<Text> {
    let forms = writer.first(departures, MOST_FORMS).iter().map(|departure| {
        let text =
            writer.cell(departure.cell).plain(" ").then(writer.form(*lexeme, departure.cell));
        match &departure.regular {
            Some(regular) => text.plain(" (*").form(regular).plain(")"),
            None => text,
        }
    });
    vec![
        writer.lemma(*lexeme),
        departures.len().to_string().into(),
        Text::default().each(forms, ", "),
    ]
}
