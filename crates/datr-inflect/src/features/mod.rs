//! The evidence for each candidate as named numbers, none of which depends on the language.
//!
//! The weights record these names, and must be fitted again after any change to them. A feature
//! whose meaning changes must change its name too.

mod cells;
mod company;
mod matrix;
mod scales;
mod votes;
mod words;

use datr_morph::Alignment;

use self::matrix::Features;
pub(crate) use self::matrix::Name;
#[cfg(any(test, feature = "fit"))]
pub(crate) use self::matrix::spelt_out;
pub(crate) use self::scales::{count, root};
use crate::evidence::Evidence;
use crate::pool::Candidate;

/// Describes the candidates of a shortlist.
pub(crate) fn describe(evidence: &mut Evidence, shortlist: &[(Candidate, f32)]) -> Features {
    let mut features = Features::new(shortlist);
    let Evidence { subject, pool, .. } = &*evidence;
    let align = |&it| Alignment::new(&subject.lemma, pool.word(it), pool.alphabet);
    let alignments: Vec<Alignment> = features.candidates.iter().map(align).collect();
    cells::describe(&mut features, evidence, &alignments);
    votes::describe(&mut features, evidence, shortlist);
    words::describe(&mut features, evidence, &alignments);
    company::describe(&mut features, evidence, shortlist, &alignments);
    features
}
