//! The queries of a survey that a fault of the theory left without a value.

use datr_syntax::Diagnostic;

use crate::NoValue;

/// Each query that reaches a limit takes about a second, so a survey stops after this many.
const MOST_RUNAWAYS: usize = 3;

pub(crate) const MOST_EXAMPLES: usize = 5;

/// The queries of a survey that had no value through a fault of the theory, such as a loop.
#[derive(Clone, Debug, Default)]
pub struct Faults {
    /// How many there were.
    pub count: usize,
    /// The first few that differ in their cause.
    pub examples: Vec<(NoValue, Diagnostic)>,
    pub(crate) runaways: usize,
}

impl Faults {
    /// Whether so many queries reached a limit that the rest were not asked.
    pub fn ended_survey(&self) -> bool {
        self.runaways >= MOST_RUNAWAYS
    }

    /// Adds the faults that a later part of the survey met.
    pub fn merge(&mut self, later: Self) {
        self.count += later.count;
        self.runaways += later.runaways;
        later.examples.into_iter().for_each(|example| self.add_example(example));
    }

    pub(crate) fn add_example(&mut self, example: (NoValue, Diagnostic)) {
        let is_new = self.examples.iter().all(|(_, known)| !share_a_place(known, &example.1));
        if is_new && self.examples.len() < MOST_EXAMPLES {
            self.examples.push(example);
        }
    }
}

pub(crate) fn share_a_place(a: &Diagnostic, b: &Diagnostic) -> bool {
    a.labels.iter().any(|a| b.labels.iter().any(|b| a.location == b.location))
}
