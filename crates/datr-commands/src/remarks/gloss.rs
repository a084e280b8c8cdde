//! What `gloss` says of its work.

use std::fmt;

use datr_gloss::Coverage;

use crate::wording::count;

/// The summary names an unknown word by no more bytes than this.
const LONGEST_NAMED: usize = 80;

/// How much of a text the theory knew.
#[derive(Clone, Debug)]
pub struct Summary(pub(crate) Coverage);

impl fmt::Display for Summary {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Coverage { known, guessed, unknown, ref commonest_missing } = self.0;
        let words = known + guessed + unknown;
        if words == 0 {
            return f.write_str("the text has no words");
        }
        // Rounded down, so that 100 means all.
        let coverage = (1000 * known / words) as f64 / 10.0;
        let words = count(words, "word");
        write!(
            f,
            "{words}: {known} known ({coverage}% coverage), {guessed} guessed, {unknown} unknown"
        )?;
        let mut separator = "\ncommonest unknown words: ";
        commonest_missing.iter().try_for_each(|(word, count)| {
            let shown = &word[..word.floor_char_boundary(LONGEST_NAMED)];
            let cut = if shown.len() < word.len() { "…" } else { "" };
            write!(f, "{}{shown}{cut} ({count})", std::mem::replace(&mut separator, ", "))
        })
    }
}
