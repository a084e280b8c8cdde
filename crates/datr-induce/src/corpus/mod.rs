//! What the search starts from: lexemes with their forms, whether from facts or from a table.

mod cell;
mod lexeme;

use compact_str::CompactString;
use datr_lexicon::Tags;

pub(crate) use self::cell::{Cell, Inventory};
pub(crate) use self::lexeme::{Form, Lexeme, Particle, Respelt};
use crate::Notation;
use crate::features::{Feature, Features, Key};
use crate::headwords::Headwords;
use crate::morphs::Positions;
use crate::particles::Particles;
use crate::sounds::Sounds;

/// The lexemes that get one hierarchy: the nodes of some facts, or one part of speech of a table.
pub(crate) struct Corpus<'a> {
    pub(crate) notation: Notation,
    pub(crate) gaps: Gaps,
    pub(crate) features: Features,
    /// The path of each cell: those with forms, then the lemma, then attributes and the cells of
    /// other parts of speech.
    pub(crate) cells: Vec<Key>,
    /// How many of the first cells hold forms.
    pub(crate) inflected: usize,
    pub(crate) lemma: Option<Cell>,
    /// The marks that lemmas lose, if any here have been given theirs.
    pub(crate) headwords: Option<Headwords>,
    /// The path at which lexemes state their root.
    pub(crate) root: Tags,
    pub(crate) particles: Option<Particles>,
    /// Any patterns and sound rules. The lexemes then have underlying forms.
    pub(crate) sounds: Option<Sounds<'a>>,
    /// The slot of each affix, if the table cuts its own forms.
    pub(crate) positions: Option<Positions<'a>>,
    /// Whether an odd form stays a stem with affixes even where stating it whole costs less, since
    /// the theory is wanted for its glosses.
    pub(crate) keeps_affixes: bool,
    pub(crate) lexemes: Vec<Lexeme<'a>>,
}

/// What a lexeme has in the cells of which nothing is said.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Gaps {
    /// Whatever the defaults give, at any path, as in Barg's paper.
    Open,
    /// No value.
    Empty,
    /// What its class gives.
    Predicted,
}

impl Corpus<'_> {
    /// A corpus with the same cells, and other lexemes.
    pub(crate) fn with<'a>(
        &self,
        lexemes: Vec<Lexeme<'a>>,
        sounds: Option<Sounds<'a>>,
    ) -> Corpus<'a> {
        let Self { notation, gaps, inflected, lemma, keeps_affixes, .. } = *self;
        let (features, cells, root) =
            (self.features.clone(), self.cells.clone(), self.root.clone());
        let particles = self.particles.clone();
        Corpus {
            notation,
            gaps,
            features,
            cells,
            inflected,
            lemma,
            headwords: self.headwords.clone(),
            root,
            particles,
            sounds,
            positions: None,
            keeps_affixes,
            lexemes,
        }
    }

    /// The number of cells that classes speak of: the inflected ones and the lemma.
    pub(crate) fn paradigm_size(&self) -> usize {
        self.inflected + usize::from(self.lemma.is_some())
    }

    /// Gives each lemma the marks of the form that it is made from.
    pub(crate) fn restore_marks(&mut self, headwords: &Headwords) {
        for lexeme in &mut self.lexemes {
            if let Some((lemma, forms)) = lexeme.forms.split_last_mut()
                && Some(lemma.cell) == self.lemma
                && let forms = forms.iter().flat_map(|it| &it.variants).copied()
                && let Some(form) = headwords.source(lemma.variants[0], forms)
                && form != lemma.variants[0]
            {
                lemma.variants[0] = form;
                self.headwords.get_or_insert_with(|| headwords.clone());
            }
        }
    }

    /// Whether its theory takes words apart into letters, and so needs library nodes.
    pub(crate) fn uses_library(&self) -> bool {
        self.sounds.is_some() || self.headwords.is_some()
    }

    /// The path of the lemma, if lemmas are yet to lose their marks.
    pub(crate) fn marked_lemma(&self) -> Option<&Key> {
        self.headwords.as_ref().and(self.lemma).map(|cell| &self.cells[cell])
    }

    pub(crate) fn inflected_cells(&self) -> impl Iterator<Item = Cell> + use<> {
        Cell::below(self.inflected)
    }

    /// The attributes, and the cells of other parts of speech.
    pub(crate) fn other_cells(&self) -> impl Iterator<Item = Cell> + use<> {
        (self.paradigm_size()..self.cells.len()).map(Cell::new)
    }

    #[inline]
    pub(crate) fn is_inflected(&self, cell: Cell) -> bool {
        cell.index() < self.inflected
    }

    /// The inflected cells in which `lexeme` has a form.
    pub(crate) fn inventory(&self, lexeme: &Lexeme) -> Inventory {
        lexeme
            .forms
            .iter()
            .map(|form| form.cell)
            .take_while(|&cell| self.is_inflected(cell))
            .collect()
    }

    /// The feature of each tag of `cell`.
    pub(crate) fn shape(&self, cell: Cell) -> Vec<Feature> {
        self.cells[cell].iter().map(|&tag| self.features.of_tag(tag)).collect()
    }

    /// `name`, with as many `_` after it as keep it apart from every tag.
    pub(crate) fn free_atom(&self, name: &str) -> CompactString {
        let mut atom = CompactString::from(name);
        while self.features.has_tag(&atom) || self.root.first() == Some(&atom) {
            atom.push('_');
        }
        atom
    }

    /// Whether a form may be cut. Cutting one with a `|` could leave the atom that separates variants.
    #[inline]
    pub(crate) fn is_divisible(&self, form: &str) -> bool {
        !matches!(self.notation, Notation::Words(_)) || !form.contains('|')
    }
}
