//! The theory in the editor, with what is slow to make of it.

use std::cell::OnceCell;

use datr_commands::{Error, Loader, WithMessages, inflect, lookup};
use datr_eval::Theory;
use datr_gloss::Analyser;
use datr_inflect::Inflector;
use datr_syntax::{FileId, Source};

/// It lasts until the text or the files change.
pub(crate) struct Compiled {
    analysed: Analysed,
    inflector: OnceCell<Inflector>,
}

type LazyAnalyser<'t> = OnceCell<Analyser<'t>>;

self_cell::self_cell!(
    struct Analysed {
        owner: Theory,
        #[not_covariant]
        dependent: LazyAnalyser,
    }
);

impl Compiled {
    pub(crate) fn new(source: Source, loader: &Loader) -> Self {
        let theory = Theory::load_leniently(source, &mut loader.resolver());
        Self { analysed: Analysed::new(theory, |_| OnceCell::new()), inflector: OnceCell::new() }
    }

    /// As much of the theory as could be read.
    pub(crate) fn with_errors(&self) -> &Theory {
        self.analysed.borrow_owner()
    }

    /// Fails if the text has errors.
    pub(crate) fn theory(&self) -> Result<&Theory, Error> {
        let theory = self.with_errors();
        theory.require_no_errors()?;
        Ok(theory)
    }

    pub(crate) fn source(&self) -> &Source {
        &self.with_errors().sources()[FileId::default()]
    }

    pub(crate) fn with_analyser<T>(
        &self,
        work: impl FnOnce(&Analyser) -> Result<WithMessages<T>, Error>,
    ) -> Result<WithMessages<T>, Error> {
        self.theory()?;
        self.analysed.with_dependent(|theory, cell| {
            let mut messages = Vec::new();
            let analyser = made_once(cell, || Ok(lookup::analyser(theory)?.add_to(&mut messages)))?;
            let value = work(analyser)?.add_to(&mut messages);
            Ok(WithMessages { value, messages })
        })
    }

    /// An inflector whose examples are the theory's shown answers.
    pub(crate) fn inflector(&self) -> Result<&Inflector, Error> {
        made_once(&self.inflector, || {
            Ok(Inflector::new(&inflect::examples_of(self.theory()?, &Default::default())?.value))
        })
    }
}

fn made_once<T>(cell: &OnceCell<T>, make: impl FnOnce() -> Result<T, Error>) -> Result<&T, Error> {
    match cell.get() {
        Some(made) => Ok(made),
        None => make().map(|made| cell.get_or_init(|| made)),
    }
}
