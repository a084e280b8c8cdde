//! What the search starts from: lexemes with their forms, whether from facts or from a table.

use compact_str::CompactString;
use datr_lexicon::Tags;
use smallvec::SmallVec;

use crate::Notation;
use crate::features::{Feature, Features, Key};
use crate::morphs::Positions;
use crate::particles::{Particle, Particles};
use crate::sounds::{Respelt, Sounds};

/// A position in [`Corpus::cells`].
pub(crate) type Cell = usize;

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

#[derive(Default)]
pub(crate) struct Lexeme<'a> {
    /// Sorted by cell, and without any particle. The lemma is among them.
    pub(crate) forms: Vec<Form<'a>>,
    pub(crate) attributes: Vec<Form<'a>>,
    /// The cells in which it is known to have no form.
    pub(crate) defective: Vec<Cell>,
    /// The root, if a fact states it.
    pub(crate) root: Option<&'a str>,
    pub(crate) particle: Option<Box<Particle<'a>>>,
    pub(crate) respelt: Option<Box<Respelt<'a>>>,
}

#[derive(Clone)]
pub(crate) struct Form<'a> {
    pub(crate) cell: Cell,
    /// Sorted.
    pub(crate) variants: SmallVec<[&'a str; 1]>,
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

    /// The inflected cells in which `lexeme` has a form.
    pub(crate) fn inventory(&self, lexeme: &Lexeme) -> Vec<Cell> {
        lexeme
            .forms
            .iter()
            .map(|form| form.cell)
            .take_while(|&cell| cell < self.inflected)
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

impl<'a> Lexeme<'a> {
    /// A copy that may borrow for less long. It is not yet respelt.
    pub(crate) fn copied<'b>(&self) -> Lexeme<'b>
    where
        'a: 'b,
    {
        let copy = |forms: &[Form<'a>]| {
            forms
                .iter()
                .map(|it| Form { cell: it.cell, variants: it.variants.iter().copied().collect() })
                .collect()
        };
        Lexeme {
            forms: copy(self.surface()),
            attributes: copy(&self.attributes),
            defective: self.defective.clone(),
            root: self.root,
            particle: self
                .particle
                .as_ref()
                .map(|it| Box::new(Particle { text: it.text, forms: copy(&it.forms) })),
            respelt: None,
        }
    }

    pub(crate) fn form(&self, cell: Cell) -> Option<&Form<'a>> {
        self.position(cell).map(|position| &self.forms[position])
    }

    /// Its forms after any patterns and sound rules.
    pub(crate) fn surface(&self) -> &[Form<'a>] {
        self.respelt.as_ref().map_or(&self.forms, |respelt| &respelt.surface)
    }

    /// Its surface forms with their particle.
    pub(crate) fn written(&self) -> &[Form<'a>] {
        self.particle.as_ref().map_or(self.surface(), |particle| &particle.forms)
    }

    /// Whether the form at `position` has any particle where its cell puts it.
    pub(crate) fn has_particle_in_place(&self, position: usize) -> bool {
        self.particle
            .as_ref()
            .is_none_or(|it| it.forms[position].variants != self.surface()[position].variants)
    }

    pub(crate) fn position(&self, cell: Cell) -> Option<usize> {
        self.forms.binary_search_by_key(&cell, |form| form.cell).ok()
    }

    /// The value, unless there are several. It is empty where the table leaves it blank, as a column
    /// that marks only the animate nouns does.
    pub(crate) fn attribute(&self, cell: Cell) -> Option<&'a str> {
        self.attributes
            .iter()
            .find(|attribute| attribute.cell == cell)
            .map_or(Some(""), Form::single)
    }
}

impl<'a> Form<'a> {
    /// The form, unless there are several variants.
    #[inline]
    pub(crate) fn single(&self) -> Option<&'a str> {
        if let [form] = self.variants[..] { Some(form) } else { None }
    }
}
