//! Features of the cell wanted, and of how well a candidate suits it rather than another.

use datr_morph::{Alignment, common_prefix, common_suffix};
use datr_table::Dimension;

use super::matrix::Features;
use super::scales::{count, root};
use crate::evidence::{Evidence, Referral};
use crate::exponence::Expression;
use crate::pool::{Candidate, Pool};

/// The dimensions that have a feature of their own. Some are syncretic far more often than others,
/// whatever the language.
const DIMENSIONS: [(&str, Dimension); 12] = [
    ("part_of_speech", Dimension::PartOfSpeech),
    ("voice", Dimension::Voice),
    ("polarity", Dimension::Polarity),
    ("mood", Dimension::Mood),
    ("tense", Dimension::Tense),
    ("aspect", Dimension::Aspect),
    ("definiteness", Dimension::Definiteness),
    ("possession", Dimension::Possession),
    ("number", Dimension::Number),
    ("person", Dimension::Person),
    ("gender", Dimension::Gender),
    ("case", Dimension::Case),
];

pub(super) fn describe(features: &mut Features, evidence: &Evidence, alignments: &[Alignment]) {
    let Evidence { inflector, tags, target, .. } = evidence;
    let marked = tags.properties.iter().filter(|property| !property.is_cited).count();
    features.share(
        "question",
        [
            ("all_examples", count(inflector.size) / 2.0),
            ("examples_of_cell", count(inflector.corpus.forms_in(tags.key).len())),
            ("is_unseen_cell", f32::from(target.edges.is_empty())),
            ("known_forms", count(evidence.guides.len())),
            ("is_plain", f32::from(evidence.is_plain)),
            ("distance_to_nearest_cell", target.isolation.min(6) as f32 / 3.0),
            ("suffix_shared_with_relative", evidence.shared_with_relative as f32 / 4.0),
            ("marked_properties", marked.min(4) as f32 / 4.0),
            ("unseen_properties", target.unseen_properties.min(2) as f32),
            ("lemma_in_other_cell", target.lemma_elsewhere),
        ],
    );
    features.add("question", |_, candidate| {
        [("is_citation_form", f32::from(marked == 0 && candidate == Pool::LEMMA))]
    });
    referrals(features, evidence);
    exponence(features, evidence, alignments);
}

fn referrals(features: &mut Features, evidence: &Evidence) {
    let Evidence { referrals, pool, tags, .. } = evidence;
    let share = |referral: &Referral, candidate: Candidate| {
        referral.forms.iter().find(|form| form.0 == candidate).map_or(0.0, |form| form.1)
    };
    let greatest = |rate: &dyn Fn(&Referral) -> f32| referrals.iter().map(rate).fold(0.0, f32::max);
    let total = referrals.iter().map(|referral| referral.odds).sum::<f32>() + 0.05;
    let mean = |rate: &dyn Fn(&Referral) -> f32| {
        referrals.iter().map(|it| it.odds * rate(it)).sum::<f32>() / total
    };
    features.share("referral", [("best_odds", greatest(&|it| it.odds))]);
    features.add("referral", |_, candidate| {
        let share = |referral: &Referral| share(referral, candidate);
        let lead = |referral: &Referral| referral.forms.first().map_or(0.0, |form| form.1);
        let is_lead =
            |it: &Referral| f32::from(it.forms.first().is_some_and(|it| it.0 == candidate));
        let is_known = |referral: &Referral| f32::from(share(referral) >= 1.0);
        [
            ("support", mean(&share)),
            ("root_support", root(mean(&share))),
            ("best_support", greatest(&|it| it.odds * share(it)).sqrt()),
            ("best_odds_as_leader", greatest(&|it| it.odds * is_lead(it)).sqrt()),
            ("worst_objection", greatest(&|it| it.odds * (lead(it) - share(it)))),
            ("blocking", greatest(&|it| (1.0 - root(it.odds)) * share(it).sqrt())),
            ("known_support", greatest(&|it| it.odds.sqrt() * is_known(it))),
            ("known_blocking", greatest(&|it| (1.0 - it.odds.sqrt()) * is_known(it))),
            ("cells", 2.0 * count(referrals.iter().filter(|it| is_lead(it) > 0.0).count())),
        ]
    });
    features.add_shortfalls("referral", |_, candidate| {
        let shared = |measure: fn(&[_], &[_]) -> usize| {
            let with = |form: &(Candidate, f32)| measure(pool.word(form.0), pool.word(candidate));
            0.4 * mean(&|it| it.forms.first().map_or(0, with).min(24) as f32)
        };
        [("shared_prefix", shared(common_prefix)), ("shared_suffix", shared(common_suffix))]
    });
    features.add("referral_across", |_, candidate| {
        let support = |referral: &Referral| referral.odds * share(referral, candidate);
        let giving = referrals.iter().filter(|it| support(it) > 0.0);
        let best = giving.max_by(|a, b| support(a).total_cmp(&support(b)));
        DIMENSIONS.map(|(name, dimension)| {
            let differs = |it: &Referral| {
                it.tags.differences(tags).any(|property| property.dimension == Some(dimension))
            };
            (name, f32::from(best.is_some_and(differs)))
        })
    });
}

fn exponence(features: &mut Features, evidence: &Evidence, alignments: &[Alignment]) {
    let Evidence { inflector, subject, pool, tags, .. } = evidence;
    let read = |(&candidate, alignment)| {
        let words = [&subject.lemma[..], pool.word(candidate)];
        match evidence.is_plain {
            true => Expression::default(),
            false => inflector.exponence().read(words, alignment, tags, &inflector.corpus.vowels),
        }
    };
    let readings: Vec<Expression> = features.candidates.iter().zip(alignments).map(read).collect();
    features.add("exponence", |index, _| {
        let reading = &readings[index];
        [
            ("least_likely_property", reading.present[1] / 4.0),
            ("likeliest_intruder", reading.absent[1] / 4.0),
            ("contradiction", count(reading.contradiction)),
            ("unattested_pieces", 2.0 * count(reading.unattested)),
            ("precedents", count(reading.precedents)),
            ("has_precedent", f32::from(reading.precedents > 0)),
        ]
    });
    features.add_shortfalls("exponence", |index, _| {
        let reading = &readings[index];
        [
            ("properties_present", reading.present[0] / 4.0),
            ("others_absent", reading.absent[0] / 4.0),
            ("whole_cell", (reading.present[0] + reading.absent[0]) / 5.0),
            ("properties_expressed", reading.unexpressed as f32 / -2.0),
        ]
    });
}
