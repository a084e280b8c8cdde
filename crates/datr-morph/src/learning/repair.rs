//! Finding an underlying form for one that its class does not give.

use super::faults::{self, Faults};
use super::lexemes::Form;
use super::model::Exponent;
use super::patterns::{Counts, likeliest};
use crate::segments::{self, Morphs, Part};
use crate::sound_set::Morph;
use crate::{Phonology, Sound};

/// One repair may undo a rule's context, and so call for another.
const MOST_REPAIRS: usize = 3;

impl Phonology {
    /// The exponent and the stem nearest to those `expected` that give `form`.
    pub(super) fn repair(
        &self,
        expected: &Exponent,
        stems: &[(Option<usize>, Morph)],
        form: &Form,
        counts: &Counts,
    ) -> Option<(Exponent, Morph)> {
        let root = &stems[0].1;
        let is_applicable = stems.iter().any(|(pattern, _)| *pattern == expected.pattern);
        let mut faults = self.faults(expected, root, form);
        if faults.is_empty() && is_applicable {
            return Some((expected.clone(), root.clone()));
        }
        let mut morphs = self.mended(expected, root, &faults, false);
        if faults.iter().all(|it| it.part != Part::Stem) {
            Exponent { prefix: morphs[0], suffix: morphs[2], .. } =
                self.own_exponent(expected, root, form, &faults);
        }
        for _ in 0..MOST_REPAIRS {
            faults = self.faults_of_morphs(&morphs, form);
            morphs = faults::mend(morphs.each_ref().map(|it| &it[..]), &faults, false);
            if faults.is_empty() {
                break;
            }
        }
        let mut morphs = faults.is_empty().then_some(morphs)?;

        let whole = self.inventory.composed(&morphs.concat());
        let is_right = |it: &Exponent| self.faults(it, root, form).is_empty();
        let exponents = self.exponents(stems, &whole).filter(is_right);
        let pattern = likeliest(counts, form.cell, exponents).map(|it| {
            morphs = [it.prefix, self.stem(it.pattern, root), it.suffix];
            it.pattern
        });
        self.undo_harmony(&mut morphs, form);
        let [prefix, stem, suffix] = morphs;
        let stem = if pattern.is_some() { root.clone() } else { stem };
        Some((Exponent { prefix, pattern: pattern.flatten(), suffix }, stem))
            .filter(|it| !it.1.is_empty())
    }

    /// Puts in the affixes the sounds from which harmony would give theirs, so that twins agree.
    fn undo_harmony(&self, morphs: &mut Morphs, form: &Form) {
        for part in [Part::Prefix, Part::Suffix].map(|it| it as usize) {
            for at in 0..morphs[part].len() {
                let surface: Sound = morphs[part][at];
                morphs[part][at] = self.before_harmony(surface);
                if morphs[part][at] != surface && !self.faults_of_morphs(morphs, form).is_empty() {
                    morphs[part][at] = surface;
                }
            }
        }
    }

    fn faults_of_morphs(&self, [prefix, stem, suffix]: &Morphs, form: &Form) -> Faults {
        let mut word = segments::join([prefix, stem, suffix]);
        self.apply(&mut word, ..);
        faults::find(&self.inventory, &word, &form.sounds)
    }
}
