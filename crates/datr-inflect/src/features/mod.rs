//! The evidence for each candidate as named numbers, none of which depends on the language.
//!
//! The weights record these names, and must be fitted again after any change to them. A feature
//! whose meaning changes must change its name too.

mod cells;
mod votes;
mod words;

use datr_morph::Alignment;

use crate::evidence::Evidence;
use crate::numbers::{largest, ln};
use crate::pool::Candidate;

/// The group that a feature belongs to, and its name there.
pub(crate) type Name = (&'static str, &'static str);

/// The inputs of the network for one question.
#[derive(Clone, Debug, Default)]
pub(crate) struct Inputs {
    /// What is the same for all candidates.
    pub(crate) shared: Vec<f32>,
    /// A row for each candidate, and a last one that stands for none of them being right.
    rows: Vec<f32>,
    width: usize,
}

/// The inputs while they are being written. No value can be added without a name.
pub(crate) struct Features {
    candidates: Vec<Candidate>,
    shared: Vec<(Name, f32)>,
    columns: Vec<Name>,
    rows: Vec<Vec<f32>>,
}

impl Inputs {
    /// Each of `candidates` is a row of so many `columns`.
    pub(crate) fn new(shared: Vec<f32>, candidates: &[Vec<f32>], columns: usize) -> Self {
        let width = columns + 1;
        let mut rows = Vec::with_capacity(width * (candidates.len() + 1));
        let mut greatest = vec![f32::MIN; columns];
        for row in candidates {
            rows.extend_from_slice(row);
            rows.push(0.0);
            greatest.iter_mut().zip(row).for_each(|(top, &value)| *top = largest([*top, value]));
        }
        rows.extend(greatest);
        rows.push(1.0);
        Self { shared, rows, width }
    }

    pub(crate) fn rows(&self) -> impl ExactSizeIterator<Item = &[f32]> {
        self.rows.chunks(self.width)
    }
}

impl Features {
    /// Describes the candidates of a shortlist.
    pub(crate) fn new(evidence: &mut Evidence, shortlist: &[(Candidate, f32)]) -> Self {
        let mut features = Self {
            candidates: shortlist.iter().map(|entry| entry.0).collect(),
            shared: Vec::with_capacity(64),
            columns: Vec::with_capacity(256),
            rows: shortlist.iter().map(|_| Vec::with_capacity(256)).collect(),
        };
        let Evidence { subject, pool, .. } = &*evidence;
        let align = |&it| Alignment::new(&subject.lemma, pool.word(it), pool.alphabet);
        let alignments: Vec<Alignment> = features.candidates.iter().map(align).collect();
        cells::describe(&mut features, evidence, &alignments);
        votes::describe(&mut features, evidence, shortlist);
        words::describe(&mut features, evidence, &alignments);
        features
    }

    pub(crate) fn into_inputs(self) -> Inputs {
        let shared = self.shared.into_iter().map(|(_, value)| value).collect();
        Inputs::new(shared, &self.rows, self.columns.len())
    }

    /// Adds features that are the same for all candidates.
    fn share<const N: usize>(&mut self, group: &'static str, values: [(&'static str, f32); N]) {
        self.shared.extend(values.map(|(name, value)| ((group, name), value)));
    }

    /// Adds the features that `describe` gives for a candidate's position and the candidate.
    fn add<const N: usize>(
        &mut self,
        group: &'static str,
        mut describe: impl FnMut(usize, Candidate) -> [(&'static str, f32); N],
    ) {
        for (index, (row, &candidate)) in self.rows.iter_mut().zip(&self.candidates).enumerate() {
            let values = describe(index, candidate);
            row.extend(values.map(|(_, value)| value));
            if index == 0 {
                self.columns.extend(values.map(|(name, _)| (group, name)));
            }
        }
    }

    /// Like [`Self::add`], but each value is how far it falls short of the best candidate's.
    fn add_shortfalls<const N: usize>(
        &mut self,
        group: &'static str,
        describe: impl FnMut(usize, Candidate) -> [(&'static str, f32); N],
    ) {
        let first = self.columns.len();
        self.add(group, describe);
        for column in first..self.columns.len() {
            let best = largest(self.rows.iter().map(|row| row[column]));
            self.rows.iter_mut().for_each(|row| row[column] = (row[column] - best).max(-3.0));
        }
    }
}

/// The name of each input: first the shared ones, and then those of a row.
#[cfg(any(test, feature = "fit"))]
pub(crate) fn names() -> Vec<String> {
    // Every question has the same features, so the emptiest will do.
    let inflector = crate::Inflector::from_tables(&[]);
    let (subject, tags) = (inflector.subject("a", &[]), crate::tags::Tags::new([]));
    let mut evidence = Evidence::gather(&inflector, &subject.alphabet, &subject.paradigm, &tags);
    let shortlist = evidence.shortlist();
    let features = Features::new(&mut evidence, &shortlist);
    spelt_out(features.shared.iter().map(|(name, _)| name).chain(&features.columns))
}

/// `names` as the weights have them, and the name of the input that marks the last row.
#[cfg(any(test, feature = "fit"))]
pub(crate) fn spelt_out<'a>(names: impl Iterator<Item = &'a Name>) -> Vec<String> {
    names.map(|(group, name)| format!("{group}.{name}")).chain(["is_none".to_owned()]).collect()
}

/// A probability on a scale that tells small ones apart, and is still 0 for 0 and 1 for 1.
pub(crate) fn root(probability: f32) -> f32 {
    probability.sqrt().sqrt()
}

pub(crate) fn count(count: usize) -> f32 {
    if count == 0 { 0.0 } else { ln(1.0 + count as f32) / 4.0 }
}
