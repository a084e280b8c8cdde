//! The columns of a Paralex forms table.

use super::columns::given;
use super::{Header, Hints};
use crate::catalogue::Catalogue;
use crate::grid::Grid;
use crate::vocabulary::{self, Heading, Told};
use crate::{Error, Kind, Problem, Spelling};

#[derive(Clone, Debug)]
pub(crate) struct ParalexColumns {
    pub(crate) header: Header,
    pub(crate) lexeme: usize,
    pub(crate) cell: usize,
    pub(crate) form: usize,
    pub(crate) part_of_speech: Option<usize>,
    /// Those such as `variants_tag`, which may tell the forms of one cell apart.
    pub(crate) tags: Vec<usize>,
    pub(crate) spelling: Spelling,
}

impl ParalexColumns {
    /// `None` if the header is not the standard's.
    pub(super) fn find(
        grid: &Grid,
        header: &Header,
        catalogue: &Catalogue,
        hints: Hints<'_>,
    ) -> Result<Option<Self>, Error> {
        let headings = header.headings();
        let (Some(lexeme), Some(cell)) =
            (vocabulary::lemma_column(&header.names, hints.options), header.column("cell"))
        else {
            return Ok(None);
        };
        let fail = |problem: Problem| problem.at(&grid.name, header.last_line.max(1));
        let has_forms = |column| given(grid, column).next().is_some();
        let standard = (header.column("orth_form"), header.column("phon_form"));
        let form = match (&hints.options.column, standard) {
            (Some(name), _) => header.column(name).ok_or_else(|| {
                fail(Problem::NoSuchColumn { name: name.clone(), columns: header.names.clone() })
            })?,
            (None, (Some(orth), Some(phon))) => {
                let is_spelt = catalogue.has_orthography || has_forms(orth) || !has_forms(phon);
                if is_spelt { orth } else { phon }
            }
            (None, (Some(only), None) | (None, Some(only))) => only,
            (None, (None, None)) => {
                let is_paralex = hints.demand(Kind::Paralex)
                    || header.column("form_id").is_some()
                    || header.names.len() == 3;
                match headings.iter().position(|&heading| heading == Heading::Form) {
                    Some(form) if is_paralex => form,
                    _ => return Ok(None),
                }
            }
        };
        let holds_tags = |name: &str| {
            let is_so_named = name.ends_with("_tag") || name.ends_with("_tags");
            Told::of(name, hints.options).map_or(is_so_named, |told| told == Told::Tags)
        };
        let is_phonemic = header.names[form].to_lowercase().contains("phon");
        Ok(Some(Self {
            header: header.clone(),
            lexeme,
            cell,
            form,
            part_of_speech: headings.iter().position(|&heading| heading == Heading::PartOfSpeech),
            tags: (0..headings.len()).filter(|&column| holds_tags(header.name(column))).collect(),
            spelling: if is_phonemic { Spelling::Phonemes } else { Spelling::Letters },
        }))
    }
}
