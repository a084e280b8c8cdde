//! Which of a theory's shown paths hold forms.

use datr_table::{AttributeKind, Dimension, Role, Spelling, Table, names_part_of_speech};

use crate::Lexicon;

/// So many lexemes are enough to tell.
const SAMPLE: usize = 200;

/// What the shown paths hold, told as for the columns of a table.
#[derive(Debug)]
pub struct Contents(Table);

impl Lexicon<'_> {
    /// What the shown paths hold. Answers that no table could hold are all taken for forms.
    pub fn contents(&self) -> Contents {
        let lexemes = self.shown_lexemes();
        let sample = lexemes.iter().copied().step_by(lexemes.len().div_ceil(SAMPLE).max(1));
        Contents(
            self.table_of(&Vec::from_iter(sample), "", &Default::default()).unwrap_or_default().0,
        )
    }
}

impl Contents {
    /// Whether the path of `tags` holds something other than forms, as `<gender>` does.
    pub fn is_attribute(&self, tags: &[impl AsRef<str>]) -> bool {
        let name = Vec::from_iter(tags.iter().map(AsRef::as_ref)).join(" ");
        let has_feature =
            tags.iter().any(|tag| Dimension::of(&tag.as_ref().to_lowercase()).is_some());
        let role = || self.0.find_cell(tags).map(|cell| self.0.cells[cell.index()].role);
        names_part_of_speech(&name)
            || !has_feature
                && (AttributeKind::of(&name).is_some() || role() == Some(Role::Attribute))
    }

    /// How the forms are written.
    pub fn spelling(&self) -> Spelling {
        self.0.spelling
    }
}
