//! The steps by which a theory was reached.

use std::fmt;

/// How one hierarchy of the theory was derived. Each part of speech has its own.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Derivation {
    /// The part of speech, if there is one.
    pub subject: Option<String>,
    /// In the order taken.
    pub steps: Vec<Step>,
}

/// One rule, applied everywhere that it holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Step {
    /// What was done.
    pub rule: Rule,
    /// The sentences that the theory would have if the derivation ended here.
    pub sentences: usize,
    /// Its classes likewise.
    pub classes: usize,
}

/// What a [`Step`] does. It displays as its group among Barg's rules and a description.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Rule {
    /// The input, as it stands.
    Facts,
    /// A value that an object states for one path is quoted in its other values.
    QuoteStems,
    /// New paths take the stems, prefixes and endings.
    Segment,
    /// Similar nodes get a class.
    Group,
    /// Similar nodes get a class, two at a time.
    GroupPairwise,
    /// Right sides become references to classes.
    Inherit,
    /// Rarer classes come to inherit from commoner ones.
    Invert,
    /// Paradigms with exceptions get a class on trial.
    Promote,
    /// Siblings with common exceptions get a class on trial.
    Pair,
    /// Classes take the right sides that serve most of their heirs.
    Generalise,
    /// Classes that do not pay go.
    Drop,
    /// Repeated right sides become local paths.
    LocalPaths,
    /// Repeated right sides become node-path pairs.
    NodePaths,
    /// Stems that no class refers to go back into the sentences that use them.
    SpellOut,
    /// The default-inference algorithm.
    Reduce,
}

impl fmt::Display for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Facts => "H0: one sentence for each fact",
            Self::QuoteStems => "global: quote a node's own values in its other values",
            Self::Segment => "abstracting, global: new paths take the stems and affixes",
            Self::Group => "abstracting: similar nodes get a class",
            Self::GroupPairwise => "abstracting: similar nodes get a class, two at a time",
            Self::Inherit => "local, referring: refer to classes that give the value",
            Self::Invert => "local, referring: rarer classes refer to commoner ones",
            Self::Promote => "abstracting: try a class for each paradigm with exceptions",
            Self::Pair => "abstracting: try a class for siblings with like exceptions",
            Self::Generalise => "global, abstracting: classes take the best defaults",
            Self::Drop => "abstracting: drop the classes that do not pay",
            Self::LocalPaths => "local: repeated right sides become paths",
            Self::NodePaths => "local: repeated right sides become node-path pairs",
            Self::SpellOut => "abstracting: undo the paths for stems that no class uses",
            Self::Reduce => "DIA: shorten and delete left sides",
        })
    }
}

impl fmt::Display for Derivation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let subject = self.subject.as_ref().map(|s| format!(" for {}", s.to_uppercase()));
        let title = format!("derivation{}", subject.unwrap_or_default());
        write!(f, "{title:<64} sentences classes")?;
        for (number, Step { rule, sentences, classes }) in self.steps.iter().enumerate() {
            write!(f, "\n{number:>3} {rule:<60} {sentences:>9} {classes:>7}")?;
        }
        Ok(())
    }
}
