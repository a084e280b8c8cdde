//! Which lexemes have a separable particle, and where each cell puts it.
//!
//! A separable lexeme is learnt and inflected as its base alone, so *aufhören* teaches *hören* and
//! *anhören*, and a particle that was never seen moves like any other.

mod compounds;
mod cuts;
mod particle;

use std::sync::Arc;

use datr_morph::{Alphabet, Unit};
use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;

use self::compounds::Compounds;
use self::cuts::Cuts;
pub(crate) use self::particle::{Particle, Placement};
use crate::paradigm::Paradigm;
use crate::sounds::Vowels;
use crate::tags::{Key, Tags};

/// An analysis less likely than this is not followed up.
const SLIGHT: f32 = 0.1;

/// How far a cut is favoured over none. Without this, a new particle is missed several times as
/// often as a false one is found.
const LEANING: f64 = 5.0;

/// With fewer particles than one in this many lexemes, those found are slips or oddities, and no
/// spelling could make another likely.
const RARE: usize = 1_000;

#[derive(Debug, Default)]
pub(crate) struct Separation {
    /// For each cell, how many forms have each of [`Placement::ALL`].
    placements: IndexMap<Key, (Arc<Tags>, [usize; 4]), FxBuildHasher>,
    /// The two models of where a lemma divides, unless particles are too rare to guess at.
    models: Option<(Cuts, Compounds)>,
}

impl Separation {
    /// Learns from `paradigms`, and takes the particles out of them.
    pub(crate) fn learn(paradigms: &mut [Paradigm], vowels: &Vowels, alphabet: &Alphabet) -> Self {
        let (mut separation, mut examples) = (Self::default(), Vec::new());
        for paradigm in paradigms.iter_mut() {
            let Some(base) = evident_base(paradigm, alphabet) else { continue };
            examples.push((std::mem::replace(paradigm, base).lemma, paradigm.particle.clone()));
            separation.count_placements(paradigm);
        }
        if examples.is_empty() {
            return separation;
        }
        let whole = paradigms.iter().filter(|paradigm| paradigm.particle.is_none());
        let inseparable = Vec::from_iter(whole.filter(|it| separation.would_show_a_particle(it)));
        if inseparable.len() > RARE * examples.len() {
            return separation;
        }
        examples.extend(inseparable.iter().map(|paradigm| (paradigm.lemma.clone(), None)));
        separation.models = Some(rayon::join(
            || Cuts::new(&examples, vowels, alphabet),
            || Compounds::new(&examples, vowels),
        ));

        // The rest are known only in cells where a particle would stay in place.
        let mut guessed = Vec::new();
        for paradigm in paradigms.iter_mut().filter(|paradigm| paradigm.particle.is_none()) {
            let bases = separation.bases(paradigm, vowels, alphabet);
            if let Some((base, _)) = bases.into_iter().find(|(_, odds)| *odds > 0.5) {
                *paradigm = base;
                guessed.push(&*paradigm);
            }
        }
        guessed.into_iter().for_each(|paradigm| separation.count_placements(paradigm));
        separation
    }

    /// The bases that `whole` may have, the likeliest first. What their probabilities leave over
    /// is that of its having no particle.
    pub(crate) fn bases(
        &self,
        whole: &Paradigm,
        vowels: &Vowels,
        alphabet: &Alphabet,
    ) -> Vec<(Paradigm, f32)> {
        if self.placements.is_empty() {
            return Vec::new();
        }
        if let Some(base) = evident_base(whole, alphabet) {
            return vec![(base, 1.0)];
        }
        if self.would_show_a_particle(whole)
            || whole.forms.iter().any(|it| self.placement(&it.tags).is_none())
        {
            return Vec::new();
        }
        let particles = self.particles(&whole.lemma, vowels, alphabet);
        let (likely, slight): (Vec<_>, Vec<_>) =
            particles.into_iter().partition(|it| it.1 > SLIGHT);
        let rest = 1.0 - slight.iter().map(|it| it.1).sum::<f32>();
        let base =
            |(particle, odds): (_, f32)| Some((whole.without(particle, alphabet)?, odds / rest));
        let mut bases: Vec<_> = likely.into_iter().filter_map(base).collect();
        bases.sort_by(|a, b| b.1.total_cmp(&a.1));
        bases
    }

    /// Where the cell `tags` has a particle, going by the nearest cell that shows one. There is no
    /// answer for a part of speech that has no particles.
    pub(crate) fn placement(&self, tags: &Tags) -> Option<Placement> {
        let nearest = || {
            let cells = self.placements.values().filter(|(it, _)| it.shares_part_of_speech(tags));
            cells.min_by_key(|(other, _)| other.distance(tags))
        };
        let (_, counts) = self.placements.get(&tags.key).or_else(nearest)?;
        Placement::ALL.into_iter().rev().max_by_key(|&placement| counts[placement as usize])
    }

    /// Each particle that `lemma` might have, with its probability.
    fn particles(
        &self,
        lemma: &[Unit],
        vowels: &Vowels,
        alphabet: &Alphabet,
    ) -> Vec<(Particle, f32)> {
        let Some((by_features, as_compound)) = &self.models else { return Vec::new() };
        let cuts: Vec<_> = Particle::cuts(lemma, alphabet).collect();
        let by_features = by_features.odds(lemma, &cuts, vowels).into_iter();
        let pairs = by_features.zip(as_compound.odds(lemma, &cuts, vowels));
        // The two models err on different words, so their geometric mean beats either.
        let odds: Vec<f64> = pairs.map(|(a, b)| LEANING * (a * b).sqrt()).collect();
        let total = 1.0 + odds.iter().sum::<f64>();
        cuts.into_iter().zip(odds).map(|(cut, odds)| (cut.0, (odds / total) as f32)).collect()
    }

    fn would_show_a_particle(&self, paradigm: &Paradigm) -> bool {
        paradigm.forms.iter().any(|it| self.placement(&it.tags).is_some_and(Placement::is_moved))
    }

    fn count_placements(&mut self, paradigm: &Paradigm) {
        for form in &paradigm.forms {
            let Some(placement) = form.placement else { continue };
            let cell =
                self.placements.entry(form.key).or_insert_with(|| (form.tags.clone(), [0; 4]));
            cell.1[placement as usize] += 1;
        }
    }
}

/// `whole` without its particle, if one of its forms shows that to move.
fn evident_base(whole: &Paradigm, alphabet: &Alphabet) -> Option<Paradigm> {
    let mut forms = whole.forms.iter();
    let particle = forms.find_map(|form| Particle::moved_in(&whole.lemma, &form.word, alphabet))?;
    whole.without(particle, alphabet)
}
