//! The steps of an extension, in order.

use datr_eval::{Resolver, Theory};

use crate::correct::Corrector;
use crate::place::place_all;
use crate::request::Request;
use crate::text::Outline;
use crate::{Error, Extended, New};
use datr_lexicon::Lexicon;

/// The text of `old` with what `new` adds. No other shown answer changes.
///
/// `resolver` reads the files that `old` loads, since the new text is compiled and checked.
pub fn extend(old: &Theory, new: New, resolver: &mut Resolver) -> Result<Extended, Error> {
    let outline = Outline::of(old)?;
    let request = Request::new(&Lexicon::new(old), &outline.conditions, new)?;
    let mut corrector = Corrector::new(old, &outline, &request);

    // Corrections come first, since a new lexeme may inherit from a corrected node.
    let corrected = corrector.correct(resolver)?;
    if !request.newcomers.is_empty() {
        let lexicon = Lexicon::new(corrected.as_ref().unwrap_or(old));
        let additions = place_all(&lexicon, &outline, &request);
        drop(corrected);
        corrector.add(additions, resolver)?;
    }
    corrector.finish()
}
