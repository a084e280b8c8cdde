//! One module for each section of the page.

mod audit;
mod browser;
mod commands;
mod describe;
mod foma;
mod guessing;
mod induction;
mod inflection;
mod interfaces;
mod scale;
mod sounds;

use anyhow::Result;

use crate::bench::Bench;
use crate::page::Text;

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub(crate) enum Section {
    /// Every command, on small and large inputs
    Commands,
    /// Compiling and look-up, beside foma
    Foma,
    /// The Rust library, the Python package and the language server
    Interfaces,
    /// The workbench in Chromium
    Browser,
    /// The sizes of induced theories
    Sizes,
    /// Sound rules on textbook problems and on large tables
    Sounds,
    /// Induction from sparse tables
    Gaps,
    /// The accuracy of `induce --predict`
    Predict,
    /// How much a theory changes when a lexeme is added
    Diffs,
    /// The accuracy and calibration of `inflect`
    Inflection,
    /// The accuracy and speed of `lookup --guess`
    Guess,
    /// The accuracy and speed of `gloss`
    Gloss,
    /// How many spoilt forms `audit` finds
    Audit,
    /// The time that principal parts and entropies take
    Describe,
    /// Ten times each usual size
    Scale,
}

impl Section {
    pub(crate) fn run(self, bench: &Bench) -> Result<String> {
        let write = match self {
            Self::Commands => commands::write,
            Self::Foma => foma::write,
            Self::Interfaces => interfaces::write,
            Self::Browser => browser::write,
            Self::Sizes => induction::write_sizes,
            Self::Sounds => sounds::write,
            Self::Gaps => induction::write_gaps,
            Self::Predict => induction::write_predictions,
            Self::Diffs => induction::write_diffs,
            Self::Inflection => inflection::write,
            Self::Guess => guessing::write_guesses,
            Self::Gloss => guessing::write_glosses,
            Self::Audit => audit::write,
            Self::Describe => describe::write,
            Self::Scale => scale::write,
        };
        let mut text = Text::default();
        write(bench, &mut text)?;
        Ok(text.0)
    }
}
