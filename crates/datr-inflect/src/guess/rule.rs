//! The way back from a form to its lemma.

use std::ops::Range;

use datr_morph::{Alignment, Alphabet, Kind, Unit, Word};
use smallvec::SmallVec;

type Letters = SmallVec<[Unit; 4]>;

/// Replaces the stretches between those that a form and its lemma share. One shared stretch may
/// have any length, so the changes before it count from the front and the others from the back.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct Rule {
    /// Whether the form's last word is the start of the lemma, as in *holt ab* and *abholen*.
    pub(super) has_particle: bool,
    /// Each change, with the length of the shared stretch after it. That of the free one is 0.
    body: SmallVec<[(Change, usize); 1]>,
    ending: Change,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
struct Change {
    form: Letters,
    lemma: Letters,
}

/// The accents that forms have and lemmas never do, as where only forms mark length or stress.
#[derive(Debug)]
pub(super) struct FormAccents(Vec<Unit>);

impl Rule {
    /// The rules that lead from `form` to `lemma`: one for each stretch that could be the free one.
    /// A suppletive form has none.
    pub(super) fn between(
        form: &[Unit],
        lemma: &[Unit],
        alphabet: &Alphabet,
        accents: &FormAccents,
    ) -> impl Iterator<Item = Self> + use<> {
        let detached = split_particle(form, alphabet)
            .and_then(|(verb, particle)| Some((verb, lemma.strip_prefix(particle)?)))
            .filter(|(_, rest)| rest.first().is_some_and(|&it| alphabet.kind(it) == Kind::Letter));
        let (form, lemma) = detached.unwrap_or((form, lemma));
        let plain: Word = accents.leave_out(form).collect();
        let alignment = Alignment::new(lemma, &plain, alphabet);
        let change = |(in_lemma, in_form): (Range<usize>, Range<usize>)| Change {
            form: plain[in_form].into(),
            lemma: lemma[in_lemma].into(),
        };
        let body = (alignment.kept.iter().enumerate())
            .map(|(index, kept)| (change(alignment.replaced(index)), kept.len));
        // An ending keeps its accents, since they may be all that tells two cells apart.
        let (in_lemma, in_plain) = alignment.replaced(alignment.kept.len());
        let ends = (1..=form.len()).filter(|&end| !accents.has(form[end - 1]));
        let start = ends.take(in_plain.start).last().unwrap_or(0);
        let ending = Change { form: form[start..].into(), lemma: lemma[in_lemma].into() };
        let rule = Self { has_particle: detached.is_some(), body: body.collect(), ending };
        let stretches = if alignment.stem().len == 0 { 0 } else { rule.body.len() };
        (0..stretches).map(move |free| {
            let mut rule = rule.clone();
            rule.body[free].1 = 0;
            rule
        })
    }

    /// What a form must end with, before any particle.
    pub(super) fn ending(&self) -> &[Unit] {
        &self.ending.form
    }

    /// The part of an example that it accounts for, beside the others that [`Self::between`] gives.
    pub(super) fn part(&self) -> f32 {
        1.0 / self.body.len() as f32
    }

    /// Appends to `lemma` what the rule makes of `body`, a form without its ending, if that fits.
    pub(super) fn undo(&self, body: &[Unit], alphabet: &Alphabet, lemma: &mut Word) -> Option<()> {
        let fixed: usize = self.body.iter().map(|(change, kept)| change.form.len() + kept).sum();
        let (free, mut rest) = (body.len().checked_sub(fixed)?, body);
        for (change, length) in &self.body {
            let length = if *length == 0 { free } else { *length };
            let (kept, after) = rest.strip_prefix(&change.form[..])?.split_at(length);
            // A stretch starts with a letter: a mark belongs to the one before.
            kept.first().filter(|&&first| !alphabet.is_mark(first))?;
            lemma.extend(change.lemma.iter().chain(kept));
            rest = after;
        }
        lemma.extend(&self.ending.lemma);
        Some(())
    }
}

impl FormAccents {
    /// `alphabet` has read all the lemmas, which gave it `of_lemmas` units, and then the forms.
    pub(super) fn new(alphabet: &Alphabet, of_lemmas: usize) -> Self {
        let later = of_lemmas as Unit..alphabet.len() as Unit;
        Self(later.filter(|&unit| alphabet.kind(unit) == Kind::Accent).collect())
    }

    pub(super) fn has(&self, unit: Unit) -> bool {
        self.0.contains(&unit)
    }

    pub(super) fn leave_out(&self, word: &[Unit]) -> impl Iterator<Item = Unit> {
        word.iter().copied().filter(|&unit| !self.has(unit))
    }
}

/// What comes before the last space of `form`, and what comes after it.
pub(super) fn split_particle<'w>(
    form: &'w [Unit],
    alphabet: &Alphabet,
) -> Option<(&'w [Unit], &'w [Unit])> {
    let space = form.iter().rposition(|&unit| alphabet.text(unit) == " ")?;
    Some((&form[..space], &form[space + 1..]))
}
