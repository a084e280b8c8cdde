//! Features of a candidate as a string: how likely its edits are, how it sounds, and what it
//! resembles.

use datr_morph::{Alignment, Unit, common_prefix, common_suffix};

use super::matrix::Features;
use super::scales::root;
use crate::evidence::Evidence;
use crate::letters::{Fit, Trigrams, trigrams};
use crate::numbers::ln;
use crate::phonotactics::{Relation, Segments};
use crate::pool::Candidate;
use crate::sounds::{self, DEPTH, depth};

pub(super) fn describe(features: &mut Features, evidence: &mut Evidence, alignments: &[Alignment]) {
    edits(features, evidence, alignments);
    letters(features, evidence);
    phonotactics(features, evidence, alignments);
    like_its_cell(features, evidence);
    like_its_lexeme(features, evidence);
}

fn edits(features: &mut Features, evidence: &mut Evidence, alignments: &[Alignment]) {
    let Evidence { inflector, subject, pool, decoders, transduced, .. } = evidence;
    let [forwards, backwards] = inflector.transducers.each_ref().map(|it| it.accuracy().sqrt());
    features.share(
        "edits",
        [("accuracy", forwards.max(backwards)), ("gain_forwards", 5.0 * (forwards - backwards))],
    );
    let groups = [
        "regression_forwards",
        "regression_backwards",
        "perceptron_forwards",
        "perceptron_backwards",
    ];
    for (index, group) in groups.into_iter().enumerate() {
        let rate = |&candidate| match decoders.get_mut(index) {
            Some(decoder) => decoder.rate(pool.word(candidate)),
            // A model that was not asked, as for a very long word, gives even odds.
            None => [ln(0.5); 2],
        };
        let ratings: Vec<[f32; 2]> = features.candidates.iter().map(rate).collect();
        features.add(group, |index, _| {
            let [whole, worst] = ratings[index];
            [
                ("log_probability", whole / 8.0),
                ("least_likely", worst / 5.0),
                ("probability", libm::expf(whole)),
            ]
        });
        features.add_shortfalls(group, |index, _| [("shortfall", 0.2 * ratings[index][0])]);
    }
    features.add("edits", |index, candidate| {
        let proposed = transduced.iter().filter(|it| it.0 == candidate).map(|it| it.1);
        let stretches = &alignments[index].kept;
        let kept: usize = stretches.iter().map(|kept| kept.len).sum();
        [
            ("root_proposed", root(proposed.sum())),
            ("letters_lost", (subject.lemma.len() - kept).min(8) as f32 / 4.0),
            ("inner_changes", (stretches.len() - 1).min(4) as f32 / 2.0),
        ]
    });
}

fn letters(features: &mut Features, evidence: &Evidence) {
    let Evidence { inflector, pool, .. } = evidence;
    let tier = |word| inflector.corpus.vowels.tier(word, pool.alphabet);
    let mut add = |group, fit: &dyn Fn(Candidate) -> Fit| {
        features.add_shortfalls(group, |_, candidate| {
            let fit = fit(candidate);
            [
                ("log_probability", 0.1 * fit.log_probability),
                ("mean", 1.5 * fit.log_probability / fit.length),
                ("least_likely", 0.3 * fit.worst),
                ("length", 0.2 * fit.length),
            ]
        });
    };
    add("letter_ngrams", &|it| inflector.letters.fit(pool.word(it)));
    add("vowel_ngrams", &|it| inflector.vowels.fit(&tier(pool.word(it))));
}

fn phonotactics(features: &mut Features, evidence: &Evidence, alignments: &[Alignment]) {
    let Evidence { inflector, pool, is_plain, .. } = evidence;
    let cut = |(&candidate, alignment)| {
        let vowels = &inflector.corpus.vowels;
        (!is_plain).then(|| Segments::new(pool.word(candidate), alignment, vowels, pool.alphabet))
    };
    let segments: Vec<_> = features.candidates.iter().zip(alignments).map(cut).collect();
    for (group, relation) in [
        ("adjacent_sounds", Relation::Adjacent),
        ("joins", Relation::Join),
        ("harmony", Relation::Harmony),
        ("distant_harmony", Relation::DistantHarmony),
    ] {
        features.add_shortfalls(group, |index, _| {
            let fit = |segments| inflector.phonotactics().fit(segments, relation);
            let [sum, least] = segments[index].as_ref().map_or([0.0; 2], fit);
            [("association", 0.4 * sum), ("least_association", 0.5 * least)]
        });
    }
}

fn like_its_cell(features: &mut Features, evidence: &Evidence) {
    let Evidence { subject, target, pool, .. } = evidence;
    features.add_shortfalls("cell", |_, candidate| {
        let shared = |edge: usize, key| {
            let depths = || target.edges.iter().map(|edges| depth(edges[edge], key));
            let mean = depths().sum::<usize>() as f32 / target.edges.len().max(1) as f32;
            (0.4 * mean, 0.2 * depths().max().unwrap_or(0) as f32)
        };
        let word = pool.word(candidate);
        let (back, front) = (shared(0, sounds::suffix(word)), shared(1, sounds::prefix(word)));
        [
            ("mean_shared_suffix", back.0),
            ("longest_shared_suffix", back.1),
            ("mean_shared_prefix", front.0),
            ("longest_shared_prefix", front.1),
        ]
    });
    features.add("cell", |_, candidate| {
        let growth = pool.word(candidate).len() as f32 - subject.lemma.len() as f32;
        [("unusual_length", ((growth - target.growth).abs() / 3.0).min(2.0))]
    });
}

fn like_its_lexeme(features: &mut Features, evidence: &Evidence) {
    let Evidence { subject, target, guides, pool, .. } = evidence;
    let guides = &guides[..guides.len().min(24)];
    features.add_shortfalls("lexeme", |_, candidate| {
        let shared = |measure: fn(&[Unit], &[Unit]) -> usize| {
            let lengths = guides.iter().map(|it| measure(&it.word, pool.word(candidate)) as f32);
            (lengths.clone().fold(0.0, f32::max), lengths.take(4).sum::<f32>() / 4.0)
        };
        let (front, back) = (shared(common_prefix), shared(common_suffix));
        [
            ("longest_shared_prefix", 0.4 * front.0),
            ("mean_shared_prefix", 0.4 * front.1),
            ("longest_shared_suffix", 0.2 * back.0),
            ("mean_shared_suffix", 0.2 * back.1),
        ]
    });
    let in_lemma = Trigrams::of([&subject.lemma[..]]);
    let in_guides = Trigrams::of(guides.iter().map(|form| &form.word[..]));
    features.add("lexeme", |_, candidate| {
        let word = pool.word(candidate);
        let (mut from_guides, mut only_lemma, mut unheard) = (0, 0, 0);
        for trigram in trigrams(word) {
            match (in_lemma.has(trigram), in_guides.has(trigram), target.trigrams.has(trigram)) {
                (false, true, false) => from_guides += 1,
                (true, false, false) if !guides.is_empty() => only_lemma += 1,
                (false, false, false) => unheard += 1,
                _ => {}
            }
        }
        let scaled = |trigrams: usize| trigrams.min(DEPTH) as f32 / 3.0;
        let twin = guides.iter().position(|form| form.word == word);
        [
            ("trigrams_only_in_known_forms", scaled(from_guides)),
            ("trigrams_only_in_lemma", scaled(only_lemma)),
            ("trigrams_unheard", scaled(unheard)),
            ("is_lemma", f32::from(word == subject.lemma)),
            ("nearness_of_same_form", twin.map_or(0.0, |rank| 1.0 / (1.0 + rank as f32))),
            ("is_known_form", f32::from(twin.is_some())),
        ]
    });
}
