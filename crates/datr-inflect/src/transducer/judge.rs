//! What the decoder asks of a model.

use super::choices::Odds;
use super::input::{Input, State};

/// Which of a transducer's models judges the edits.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Model {
    Regression,
    Perceptron,
}

/// A model of the next edit, with its eye on one state at a time.
pub(super) trait Judge {
    fn look(&mut self, input: &Input, state: &State);

    /// The scores of the options of `choice`, in the state last looked at.
    fn scores(&self, choice: usize) -> Odds;
}
