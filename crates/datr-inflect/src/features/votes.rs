//! Features of the support that rules and analogies give.

use datr_morph::{Unit, common_prefix, common_suffix};

use super::matrix::Features;
use super::scales::{count, root};
use crate::analogy::Analogies;
use crate::evidence::{Evidence, Source, Vote};
use crate::numbers::{largest, ln, softmax};
use crate::pool::Candidate;
use crate::route::{BLEND, Neighbour, ORDERS, PREFIX, SUFFIX, VIEWS};

pub(super) fn describe(
    features: &mut Features,
    evidence: &Evidence,
    shortlist: &[(Candidate, f32)],
) {
    for (group, kind) in [
        ("lemma", Source::Lemma),
        ("nearby_cells", Source::Nearby),
        ("known_forms", Source::Form),
        ("same_difference", Source::Difference),
        ("relatives", Source::Relative),
        ("stacking", Source::Stacking),
    ] {
        let of_kind: Vec<_> = evidence.votes.iter().filter(|vote| vote.kind == kind).collect();
        votes(features, group, &of_kind);
    }
    edges(features, evidence);
    reduplication(features, evidence);
    solutions(features, "sure_analogies", &evidence.sure_analogies);
    solutions(features, "guessed_analogies", &evidence.guessed_analogies);

    let total = shortlist.iter().map(|entry| entry.1).sum::<f32>() + 0.01;
    let share =
        |candidate| shortlist.iter().find(|it| it.0 == candidate).map_or(0.0, |it| it.1 / total);
    features.add("shortlist", |_, candidate| {
        let sources = evidence.adaptations.iter().filter(|it| it.to == candidate);
        [
            ("root_share", share(candidate).sqrt()),
            ("root_share_adapted", sources.map(|it| share(it.from)).sum::<f32>().sqrt()),
            (
                "needs_adapting",
                f32::from(evidence.adaptations.iter().any(|it| it.from == candidate)),
            ),
        ]
    });
}

fn votes(features: &mut Features, group: &'static str, votes: &[&Vote]) {
    let weight = |vote: &&Vote| 1.0 / ((1.03 - vote.trust) * (1.03 - vote.trust));
    let total: f32 = votes.iter().map(weight).sum();
    let leader = |vote: &&Vote| largest(vote.supports.values().map(|it| it.shares[BLEND]));
    let leaders: Vec<f32> = votes.iter().map(leader).collect();
    let regularity = |order: usize| {
        votes.iter().map(|vote| vote.route.regularity[order] * weight(vote) / total).sum::<f32>()
    };
    let neighbours = votes.iter().map(|vote| vote.neighbours.len()).max().unwrap_or(0);
    // An order is trusted the more for each further example that it sets beside its like.
    let mut trusts: [f32; ORDERS] = std::array::from_fn(|it| regularity(it) * neighbours as f32);
    softmax(&mut trusts);
    features.add(group, |_, candidate| {
        let mut shares = [0.0; VIEWS];
        let (mut examples, mut longest, mut routes) = (0, 0, 0);
        let (mut best, mut objection, mut mean) = (0.0f32, 0.0f32, 0.0);
        for (vote, leader) in votes.iter().zip(&leaders) {
            let support = vote.supports.get(&candidate).copied().unwrap_or_default();
            for (sum, share) in shares.iter_mut().zip(support.shares) {
                *sum += share * weight(vote) / total;
            }
            examples = examples.max(support.examples);
            longest = longest.max(support.depth);
            routes += usize::from(support.examples > 0);
            best = best.max(vote.trust * support.shares[BLEND]);
            objection = objection.max(vote.trust * (leader - support.shares[BLEND]));
            mean += root(support.shares[BLEND]) / votes.len() as f32;
        }
        let [suffix, cautious_suffix, prefix, vowels, sounds, shape, class, blend] = shares;
        let in_orders = [suffix, prefix, vowels, sounds].into_iter().zip(trusts);
        let by_most_regular = in_orders.map(|(share, trust)| share * trust).sum::<f32>();
        [
            ("root_by_suffix", root(suffix)),
            ("root_by_suffix_cautiously", root(cautious_suffix)),
            ("root_by_prefix", root(prefix)),
            ("root_by_vowels", root(vowels)),
            ("root_by_sounds", root(sounds)),
            ("by_most_regular", by_most_regular),
            ("root_by_shape", root(shape)),
            ("root_by_class", root(class)),
            ("root_by_all", root(blend)),
            ("by_all", blend),
            ("by_suffix", suffix),
            ("examples", count(examples)),
            ("longest_suffix", longest as f32 / 4.0),
            ("best_support", best),
            ("worst_objection", objection),
            ("mean_root", mean),
            ("routes", routes as f32 / 3.0),
        ]
    });
    features.share(
        group,
        [
            ("regularity_by_suffix", regularity(0)),
            ("regularity_gained_by_prefix", 3.0 * (regularity(1) - regularity(0))),
            ("regularity_gained_by_vowels", 3.0 * (regularity(2) - regularity(0))),
            ("regularity_gained_by_sounds", 3.0 * (regularity(3) - regularity(0))),
            ("neighbours", count(neighbours)),
        ],
    );
}

/// The lemma's vote on each end of the word apart. A prefix mostly depends on how the lemma starts
/// and a suffix on how it ends, and the examples most like it at one end need not be at the other.
fn edges(features: &mut Features, evidence: &Evidence) {
    let (pool, vote) = (&evidence.pool, evidence.lemma_vote());
    let mut supports: Vec<_> = vote.iter().flat_map(|vote| &vote.supports).collect();
    supports.sort_unstable_by_key(|support| support.0);
    features.add("edges", |_, candidate| {
        let shares = |measure: fn(&[Unit], &[Unit]) -> usize, view: usize| {
            let mut sums = [0.0f32; 2];
            for &(&other, support) in &supports {
                let shared = if other == candidate {
                    usize::MAX
                } else {
                    measure(pool.word(other), pool.word(candidate))
                };
                for (sum, length) in sums.iter_mut().zip([2, 4]) {
                    *sum += f32::from(shared >= length) * support.shares[view];
                }
            }
            sums.map(|sum| sum.min(1.0))
        };
        let (front, back) = (shares(common_prefix, PREFIX), shares(common_suffix, SUFFIX));
        [
            ("first_two", front[0]),
            ("root_first_four", front[1].sqrt()),
            ("last_two", back[0]),
            ("root_last_four", back[1].sqrt()),
            ("root_both", (front[0] * back[1]).sqrt()),
        ]
    });
}

/// The transducers cannot copy a syllable, so they count for little against votes that do.
fn reduplication(features: &mut Features, evidence: &Evidence) {
    let votes =
        evidence.votes.iter().filter(|it| matches!(it.kind, Source::Lemma | Source::Nearby));
    let repeating = Vec::from_iter(votes.flat_map(|vote| {
        let neighbours = vote.neighbours.iter().filter(|it| vote.route.reduplicates(it.example));
        neighbours
            .map(|it| (it, vote.kind == Source::Lemma, 1.0 / (vote.neighbours.len() + 1) as f32))
    }));
    let share = |is_own: bool, candidate: Option<Candidate>| {
        let gives = |it: &Neighbour| candidate.is_none_or(|form| it.candidates.contains(&form));
        repeating.iter().filter(|it| it.1 == is_own && gives(it.0)).map(|it| it.2).sum::<f32>()
    };
    features
        .share("reduplication", [("in_cell", share(true, None)), ("nearby", share(false, None))]);
    features.add("reduplication", |_, it| {
        [("support", share(true, Some(it))), ("support_nearby", share(false, Some(it)))]
    });
}

fn solutions(features: &mut Features, group: &'static str, analogies: &Analogies) {
    features.share(group, [("weight", ln(1.0 + analogies.weight) / 2.0)]);
    features.add(group, |_, candidate| {
        let weights = || analogies.giving(candidate).map(|solution| solution.weight);
        let share = analogies.share(candidate);
        [
            ("share", share),
            ("root_share", root(share)),
            ("proportions", 2.0 * count(weights().count())),
            ("best_weight", weights().fold(0.0, f32::max).sqrt()),
        ]
    });
}
