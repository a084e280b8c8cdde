//! A first part of a lemma that some forms have elsewhere, as in *aufhören, hört auf*.

use datr_morph::{Alignment, Alphabet, Unit, Word};

/// The fewest units in a particle, and in the base that it leaves.
const SHORTEST: usize = 2;

/// The most units in a lemma that is cut.
const LONGEST: usize = 48;

/// With ASCII numbered as itself, this is the unit between words in every alphabet.
const SPACE: Unit = b' ' as Unit;

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Particle {
    pub(crate) units: Word,
    /// Whether the lemma has it as a word of its own, as in *alla kirjutama*.
    pub(crate) is_spaced: bool,
}

/// A lemma's particle, and the base that follows it.
pub(super) type Cut<'a> = (Particle, &'a [Unit]);

/// A lemma, and its particle if it has one.
pub(super) type Example = (Word, Option<Particle>);

/// Where a form has its particle.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Placement {
    /// As in the lemma: *aufgehört*.
    Prefixed,
    /// The same, but on the last of several words: *heeft opgehoord*.
    PrefixedToLast,
    /// As the last word: *hört auf*.
    Postposed,
    /// As the first word, where the lemma has it joined: *meg fog írni*.
    Preposed,
}

impl Placement {
    pub(crate) const ALL: [Self; 4] =
        [Self::Prefixed, Self::PrefixedToLast, Self::Postposed, Self::Preposed];

    pub(crate) fn is_moved(self) -> bool {
        matches!(self, Self::Postposed | Self::Preposed)
    }
}

impl Particle {
    /// Each way to cut `lemma` into a particle and a base.
    pub(super) fn cuts<'a>(
        lemma: &'a [Unit],
        alphabet: &Alphabet,
    ) -> impl Iterator<Item = Cut<'a>> {
        let end = if lemma.len() <= LONGEST { lemma.len() } else { 0 };
        (SHORTEST..end).filter_map(move |length| {
            let (units, rest) = lemma.split_at(length);
            let base = rest.strip_prefix(&[SPACE]).unwrap_or(rest);
            let is_whole = base.len() >= SHORTEST && !alphabet.is_mark(base[0]);
            let particle = || Self { units: units.to_vec(), is_spaced: base.len() < rest.len() };
            (is_whole && !units.ends_with(&[SPACE])).then(|| (particle(), base))
        })
    }

    /// The particle that `form` shows to have moved, if it does.
    pub(crate) fn moved_in(lemma: &[Unit], form: &[Unit], alphabet: &Alphabet) -> Option<Self> {
        if !form.contains(&SPACE) {
            return None;
        }
        let cuts = Self::cuts(lemma, alphabet).filter(|(particle, base)| {
            let Some((placement, rest)) = particle.take_from(form) else { return false };
            // An auxiliary or a repeated word may be spelt like the start of the lemma by chance.
            let kept = |word| Alignment::new(word, &rest, alphabet).stem().len;
            placement.is_moved()
                && kept(base) >= kept(lemma).max(SHORTEST)
                && !rest.starts_with(&particle.units)
        });
        cuts.last().map(|(particle, _)| particle)
    }

    /// Where `form` has this particle, and what is left without it.
    pub(crate) fn take_from(&self, form: &[Unit]) -> Option<(Placement, Word)> {
        let units = &self.units[..];
        let postposed = || form.strip_suffix(units)?.strip_suffix(&[SPACE]).map(<[_]>::to_vec);
        let preposed = || form.strip_prefix(units)?.strip_prefix(&[SPACE]).map(<[_]>::to_vec);
        let prefixed = |start: usize| {
            let rest = form[start..].strip_prefix(units)?.strip_prefix(self.joint())?;
            Some([&form[..start], rest].concat())
        };
        let to_last =
            || prefixed(last_word(form).checked_sub(usize::from(self.is_spaced) * self.length())?);
        let (placement, rest) = (postposed().map(|rest| (Placement::Postposed, rest)))
            .or_else(|| Some((Placement::Preposed, preposed().filter(|_| !self.is_spaced)?)))
            .or_else(|| Some((Placement::Prefixed, prefixed(0)?)))
            .or_else(|| Some((Placement::PrefixedToLast, to_last()?)))?;
        (!rest.is_empty()).then_some((placement, rest))
    }

    /// The whole form, given that of the base.
    pub(crate) fn put_in(&self, base: &[Unit], placement: Placement) -> Word {
        let prefixed = |at| [&base[..at], &self.units, self.joint(), &base[at..]].concat();
        match placement {
            Placement::Prefixed => prefixed(0),
            Placement::PrefixedToLast => prefixed(last_word(base)),
            Placement::Postposed => [base, &[SPACE], &self.units].concat(),
            Placement::Preposed => [&self.units, &[SPACE][..], base].concat(),
        }
    }

    /// How much of the lemma comes before the base.
    pub(crate) fn length(&self) -> usize {
        self.units.len() + self.joint().len()
    }

    fn joint(&self) -> &'static [Unit] {
        if self.is_spaced { &[SPACE] } else { &[] }
    }
}

fn last_word(form: &[Unit]) -> usize {
    form.iter().rposition(|&unit| unit == SPACE).map_or(0, |space| space + 1)
}
