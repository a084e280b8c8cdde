//! Whitehill's self-correcting learner (1980).
//!
//! Examples that make the same change are generalised into a [`tree`] of evidence. Where rules
//! compete for the same words, [`blocking`] lets the one with the most direct evidence be seen.
//!
//! The paper repairs its tree after each example, and the result can depend on their order. Here
//! the tree is grown afresh from all the examples, which gives the paper's trees on its own trace.

mod blocking;
mod examples;
mod rule_list;
#[cfg(test)]
mod tests;
mod theory;
mod tree;

use self::examples::Examples;
pub use self::rule_list::{Response, RuleList};

/// Learns rules with one star from pairs of words and forms.
///
/// ```
/// let mut learner = datr_learn::Learner::default();
/// for (word, form) in [("church", "churches"), ("match", "matches"), ("bus", "buses")] {
///     learner.teach(word, form);
/// }
/// assert_eq!(learner.rules().respond("book").unwrap().form, "bookes");
///
/// for word in ["book", "back", "car", "bat"] {
///     learner.teach(word, &format!("{word}s"));
/// }
/// let rules = learner.rules();
/// assert_eq!(rules.rules(), ["bus -> buses", "*ch -> *ches", "* -> *s"]);
/// assert_eq!(rules.respond("house").unwrap().form, "houses");
/// ```
#[derive(Clone, Debug, Default)]
pub struct Learner {
    examples: Examples,
}

impl Learner {
    /// Adds an example. If `word` had another form, that one is dropped and returned.
    pub fn teach(&mut self, word: &str, form: &str) -> Option<String> {
        let Examples { alphabet, pairs } = &mut self.examples;
        let (word, form) = (alphabet.read(word), alphabet.read(form));
        let earlier = pairs.insert(word, form.clone())?;
        (earlier != form).then(|| alphabet.write(&earlier))
    }

    /// The number of different words taught.
    pub fn len(&self) -> usize {
        self.examples.len()
    }

    /// Whether nothing has been taught.
    pub fn is_empty(&self) -> bool {
        self.examples.pairs.is_empty()
    }

    /// The rules for the examples so far. They give every one of them its form.
    pub fn rules(&self) -> RuleList {
        RuleList::new(self.examples.clone())
    }
}
