//! A guessed form, and how sure it is.

/// A form that a cell may hold.
#[derive(Clone, Debug, PartialEq)]
pub struct Guess {
    /// In NFC.
    pub form: String,
    /// The probability that the form is right: 1 if it is known, else less.
    pub confidence: f32,
}

impl Guess {
    /// A guess with a lower confidence than this, in per cent, is unsure.
    pub const SURE_PER_CENT: u8 = 90;

    /// Whether it should be checked before it is used.
    pub fn is_unsure(&self) -> bool {
        self.confidence * 100.0 < f32::from(Self::SURE_PER_CENT)
    }

    /// Whether the form was given, and so is no guess at all.
    pub fn is_known(&self) -> bool {
        self.confidence >= 1.0
    }
}

/// A confidence in whole per cent, rounded down so that only certainty is 100.
pub fn per_cent(confidence: f32) -> String {
    format!("{}%", (confidence * 100.0) as u32)
}
