//! How forms are built: slots, sound rules and syncretisms.

use datr_describe::{
    CellId, Condition, Exponent, LexemeId, Slot, SoundRule, StemPattern, Syncretism,
};
use datr_render::document::{Block, Text};

use super::writer::{Writer, shown_of};

const MOST_EXPONENTS: usize = 20;
const MOST_CONDITIONS: usize = 6;
const MOST_RULES: usize = 20;
const MOST_SYNCRETISMS: usize = 10;
const MOST_CELLS: usize = 6;

pub(super) fn slots(writer: &mut Writer) {
    let (slots, class) = (&writer.part.slots, &writer.part.classes[0]);
    if slots.is_empty() {
        return;
    }
    writer.section("Slots");
    writer.paragraph(template(writer, class.members[0]));
    let mut rows = Vec::new();
    for slot in slots {
        let shown = writer.first(&slot.exponents, MOST_EXPONENTS);
        for (index, Exponent { text, conditions }) in shown.iter().enumerate() {
            let name = Text::default().word(if index == 0 { &slot.name } else { "" });
            let conditions = Vec::from_iter(conditions.iter().map(condition));
            let cells = writer.some_of(&conditions, MOST_CONDITIONS, ", ");
            rows.push(vec![name, Text::default().form(text), cells]);
        }
        if let more @ 1.. = slot.exponents.len() - shown.len() {
            rows.push(vec![Text::default(), format!("{more} more").into(), Text::default()]);
        }
    }
    writer.table(&["Slot", "Exponent", "Cells"], rows);
}

/// Names the slots in their order. One that holds only names of patterns adds no letters itself.
fn template(writer: &Writer, model: LexemeId) -> Text {
    let rules = &writer.part.rules;
    let is_pattern = |it: &Exponent| rules.patterns.iter().any(|pattern| pattern.name == it.text);
    let (patterns, morphs): (Vec<&Slot>, _) =
        writer.part.slots.iter().partition(|slot| slot.exponents.iter().all(is_pattern));
    let names = morphs.iter().map(|slot| Text::default().word(&slot.name));
    Text::from("A form is built as ")
        .each(names, " + ")
        .plain(if patterns.is_empty() { "" } else { ", and a pattern reshapes its root" })
        .plain(". This is what stands in each slot of ")
        .then(writer.lemma(model))
        .plain(if rules.sounds.is_empty() { "." } else { ", before the sound rules apply." })
}

fn condition(Condition { tags, is_exact }: &Condition) -> Text {
    match (tags.is_empty(), is_exact) {
        (true, _) => "all".into(),
        (false, true) => Text::from("bare ").tags(tags.join(" ")),
        (false, false) => Text::default().tags(tags.join(" ")),
    }
}

pub(super) fn sound_rules(writer: &mut Writer) {
    let (sounds, patterns) = (&writer.part.rules.sounds, &writer.part.rules.patterns);
    if !patterns.is_empty() {
        let shown = writer.first(patterns, MOST_RULES);
        writer.section("Stem patterns");
        writer.paragraph(format!(
            "Each makes a stem of a root.{}",
            shown_of(shown, patterns, "first")
        ));
        let row = |StemPattern { name, statement }: &StemPattern| {
            vec![Text::default().word(name), Text::default().notation(statement)]
        };
        writer.table(&["Pattern", "Change"], shown.iter().map(row).collect());
    }
    if !sounds.is_empty() {
        let shown = writer.first(sounds, MOST_RULES);
        writer.section("Sound rules");
        writer.paragraph(format!(
            "The rules are in the theory’s order. An example gives what the rule is applied to, and \
             the finished form.{}",
            shown_of(shown, sounds, "first")
        ));
        let rows = shown.iter().flat_map(|rule| rule_rows(writer, rule)).collect();
        writer.table(&["Rule", "Change", "Example"], rows);
    }
}

fn rule_rows(writer: &mut Writer, rule: &SoundRule) -> Vec<Vec<Text>> {
    let mut name = writer.node(Some(rule.node));
    let example = rule.example.as_ref().map(|(lexeme, cell, input)| {
        Text::default().form(input).plain(" → ").then(writer.form(*lexeme, *cell))
    });
    let mut example = example.unwrap_or_default();
    let row = |statement: &String| {
        vec![
            std::mem::take(&mut name),
            Text::default().notation(statement),
            std::mem::take(&mut example),
        ]
    };
    writer.first(&rule.statements, MOST_RULES).iter().map(row).collect()
}

pub(super) fn syncretisms(writer: &mut Writer) {
    let (always, sometimes) = (&writer.part.syncretisms.always, &writer.part.syncretisms.sometimes);
    writer.section("Syncretism");
    if always.is_empty() && sometimes.is_empty() {
        writer.paragraph("No lexeme has the same form in two cells.");
    }
    if !always.is_empty() {
        let shown = writer.first(always, MOST_SYNCRETISMS);
        writer.paragraph(format!(
            "Some cells are alike in every lexeme that fills them.{}",
            shown_of(shown, always, "first sets")
        ));
        let items = shown.iter().map(|cells| equated(writer, cells)).collect();
        writer.blocks.push(Block::List(items));
    }
    if !sometimes.is_empty() {
        let shown = writer.first(sometimes, MOST_SYNCRETISMS);
        writer.paragraph(format!(
            "Some cells are alike in a part of the lexicon. A row counts the lexemes in which just \
             its cells share the form.{}",
            shown_of(shown, sometimes, "commonest sets")
        ));
        let row = |Syncretism { cells, lexemes }: &Syncretism| {
            let example = writer.form(lexemes[0], cells[0]);
            vec![equated(writer, cells), lexemes.len().to_string().into(), example]
        };
        let rows = shown.iter().map(row).collect();
        writer.table(&["Cells", "Lexemes", "Example"], rows);
    }
}

fn equated(writer: &mut Writer, cells: &[CellId]) -> Text {
    writer.some_of(&writer.cells(cells), MOST_CELLS, " = ")
}
