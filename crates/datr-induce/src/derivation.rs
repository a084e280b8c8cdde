//! The steps by which a theory was reached.

use std::fmt;

use crate::cost::{Cost, LETTER};

/// How one hierarchy of the theory was derived. Each part of speech has its own.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Derivation {
    /// The part of speech, if there is one.
    pub subject: Option<String>,
    /// In the order taken.
    pub steps: Vec<Step>,
}

/// One move of the search: a rule, applied everywhere that it holds.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Step {
    /// What was done.
    pub rule: Rule,
    /// The description length of the theory if the derivation ended here.
    pub cost: Cost,
    /// Its classes likewise.
    pub classes: usize,
}

/// What a [`Step`] does. It displays as its group among Barg's rules and a description.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Rule {
    /// The input, as it stands.
    Facts,
    /// A lexeme's root and any particle are stated once, and quoted in its forms.
    QuoteRoots,
    /// Stems are made of the root by this pattern.
    StemPattern(String),
    /// Forms are derived from underlying ones by this rule.
    SoundRule(String),
    /// Similar lexemes get a class where that pays.
    Group,
    /// Any two lexemes with the same paradigm get a class, and similar classes a superclass.
    GroupAll,
    /// One class above all takes what most have.
    AddTop,
    /// Similar classes get a superclass.
    AddSuperclasses,
    /// Smaller classes inherit from larger ones.
    Nest,
    /// Classes take paths from nodes other than their parent.
    Borrow,
    /// Paths refer to others that have the same value in class after class.
    Refer,
    /// New paths take the prefixes, stems and endings.
    Segment,
    /// Each slot's paths start with the features that matter to it.
    Reorder,
    /// The prefixes are cut into this many slots.
    CutPrefixes(usize),
    /// The suffixes are cut into this many slots.
    CutSuffixes(usize),
    /// This attribute chooses among forms.
    Condition(String),
    /// A member stands in for each class.
    UseExemplars,
    /// Repeated right sides become local paths.
    LocalPaths,
    /// Repeated right sides become node-path pairs.
    NodePaths,
}

impl fmt::Display for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Facts => "H0: one sentence for each fact",
            Self::QuoteRoots => "global: quote each word's root in its forms",
            Self::StemPattern(pattern) => return f.pad(&format!("patterns: {pattern}")),
            Self::SoundRule(rule) => return f.pad(&format!("sounds: {rule}")),
            Self::Group => "abstracting: similar words get a class",
            Self::GroupAll => "abstracting: all that is shared gets a class",
            Self::AddTop => "abstracting: a top class takes what most have",
            Self::AddSuperclasses => "abstracting: similar classes get a superclass",
            Self::Nest => "local, referring: smaller classes inherit from larger",
            Self::Borrow => "local, referring: take paths from other classes",
            Self::Refer => "global: syncretic paths refer to each other",
            Self::Segment => "slots: new paths take the stems and affixes",
            Self::Reorder => "slots: the features that matter come first",
            Self::CutPrefixes(count) => {
                return f.pad(&format!("slots: cut the prefixes into {count}"));
            }
            Self::CutSuffixes(count) => {
                return f.pad(&format!("slots: cut the suffixes into {count}"));
            }
            Self::Condition(attribute) => {
                return f.pad(&format!("conditions: <{attribute}> chooses among forms"));
            }
            Self::UseExemplars => "local: inherit from a member in place of its class",
            Self::LocalPaths => "local: repeated right sides become paths",
            Self::NodePaths => "local: repeated right sides become node-path pairs",
        })
    }
}

impl fmt::Display for Derivation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let subject = self.subject.as_ref().map(|s| format!(" for {}", s.to_uppercase()));
        let title = format!("derivation{}", subject.unwrap_or_default());
        write!(f, "{title:<60}    length     saved classes")?;
        let mut before = None;
        for (number, Step { rule, cost, classes }) in self.steps.iter().enumerate() {
            let length = cost / LETTER;
            let saved = before
                .replace(length)
                .map_or(String::new(), |before| (before - length).to_string());
            write!(f, "\n{number:>3} {rule:<56} {length:>9} {saved:>9} {classes:>7}")?;
        }
        Ok(())
    }
}
