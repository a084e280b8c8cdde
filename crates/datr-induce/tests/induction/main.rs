//! Induction through the public interface, checked with the evaluator.

#![allow(clippy::unwrap_used, reason = "a failed test should panic")]

mod barg;
mod facts;
mod morphs;
mod stems;
mod tables;

use datr_induce::{Facts, Induced, Options};
use datr_syntax::{Source, Sources};
use proptest::test_runner::{Config, RngSeed};

const GERMAN_NOUNS: &str = include_str!("../../../../fixtures/german-nouns.dtr");

fn read_facts(text: &str) -> Result<Facts, datr_induce::Error> {
    let mut sources = Sources::default();
    sources.add(Source::new("facts.dtr", text));
    Facts::read(&sources)
}

fn induce(facts: &str, criteria: &str) -> Induced {
    let options = Options { criteria: criteria.parse().unwrap(), ..Options::default() };
    datr_induce::induce_facts(&read_facts(facts).unwrap(), &options).unwrap()
}

fn seeded(cases: u32) -> Config {
    Config { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::with_cases(cases) }
}
