//! A lexeme with its forms: as written, without any particle, and before any sound rules.

use smallvec::SmallVec;

use super::cell::Cell;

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

/// A lexeme's particle.
pub(crate) struct Particle<'a> {
    pub(crate) text: &'a str,
    /// Its forms as they are written.
    pub(crate) forms: Vec<Form<'a>>,
}

/// What a respelt lexeme has beside its underlying forms.
pub(crate) struct Respelt<'a> {
    pub(crate) surface: Vec<Form<'a>>,
    pub(crate) root: &'a str,
    /// Whether that root surely serves best.
    pub(crate) is_regular: bool,
    /// The position of a sound rule to which it is an exception.
    pub(crate) exemption: Option<usize>,
    /// For each form, the lengths of a prefix and a suffix with which it is known to come out right.
    pub(crate) cuts: Vec<Option<(u16, u16)>>,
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

    /// The position of a sound rule to which it is an exception.
    pub(crate) fn exemption(&self) -> Option<usize> {
        self.respelt.as_ref()?.exemption
    }
}

impl<'a> Form<'a> {
    /// The form, unless there are several variants.
    #[inline]
    pub(crate) fn single(&self) -> Option<&'a str> {
        if let [form] = self.variants[..] { Some(form) } else { None }
    }
}
