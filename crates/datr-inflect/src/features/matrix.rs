//! The features of one question: a row for each candidate, and a named column for each feature.

use crate::network::Inputs;
use crate::numbers::largest;
use crate::pool::Candidate;

/// The group that a feature belongs to, and its name there.
pub(crate) type Name = (&'static str, &'static str);

/// The inputs while they are being written. No value can be added without a name.
pub(crate) struct Features {
    pub(super) candidates: Vec<Candidate>,
    shared: Vec<(Name, f32)>,
    columns: Vec<Name>,
    rows: Vec<Vec<f32>>,
}

impl Features {
    pub(super) fn new(shortlist: &[(Candidate, f32)]) -> Self {
        Self {
            candidates: shortlist.iter().map(|entry| entry.0).collect(),
            shared: Vec::with_capacity(64),
            columns: Vec::with_capacity(256),
            rows: shortlist.iter().map(|_| Vec::with_capacity(256)).collect(),
        }
    }

    #[cfg(any(test, feature = "fit"))]
    pub(crate) fn names(&self) -> Vec<String> {
        spelt_out(self.shared.iter().map(|(name, _)| name).chain(&self.columns))
    }

    pub(crate) fn into_inputs(self) -> Inputs {
        let shared = self.shared.into_iter().map(|(_, value)| value).collect();
        Inputs::new(shared, &self.rows, self.columns.len())
    }

    /// Adds features that are the same for all candidates.
    pub(super) fn share<const N: usize>(
        &mut self,
        group: &'static str,
        values: [(&'static str, f32); N],
    ) {
        self.shared.extend(values.map(|(name, value)| ((group, name), value)));
    }

    /// Adds the features that `describe` gives for a candidate's position and the candidate.
    pub(super) fn add<const N: usize>(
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
    pub(super) fn add_shortfalls<const N: usize>(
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

/// `names` as the weights have them, and the name of the input that marks the last row.
#[cfg(any(test, feature = "fit"))]
pub(crate) fn spelt_out<'a>(names: impl Iterator<Item = &'a Name>) -> Vec<String> {
    names.map(|(group, name)| format!("{group}.{name}")).chain(["is_none".to_owned()]).collect()
}
