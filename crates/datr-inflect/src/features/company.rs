//! Features of the company that a candidate keeps: the examples that change as it does, and the
//! rivals that agree with it in part.

use datr_morph::{Alignment, common_prefix, common_suffix};

use super::matrix::Features;
use super::scales::{count, root};
use crate::evidence::Evidence;
use crate::numbers::{add_scaled, ln};
use crate::paradigm::class;
use crate::pool::Candidate;
use crate::precedents::Frequency;

pub(super) fn describe(
    features: &mut Features,
    evidence: &Evidence,
    shortlist: &[(Candidate, f32)],
    alignments: &[Alignment],
) {
    precedents(features, evidence, alignments);
    rivals(features, evidence, shortlist, alignments);
}

fn precedents(features: &mut Features, evidence: &Evidence, alignments: &[Alignment]) {
    let Evidence { inflector, subject, pool, tags, .. } = evidence;
    let (precedents, lemma) = (inflector.precedents(), &subject.lemma);
    let class = |(&candidate, alignment)| class(lemma, pool.word(candidate), alignment);
    let classes: Vec<u64> = features.candidates.iter().zip(alignments).map(class).collect();
    features.add("precedents_by_rhyme", |index, _| {
        let frequencies = precedents.frequencies(classes[index], lemma, tags);
        let shares = frequencies.map(|it| root(it.alike as f32 / (it.all + 1) as f32));
        // Each rhyme backs off to the next shorter.
        let refine = |odds, it: &Frequency| (it.alike as f32 + 4.0 * odds) / (it.all + 4) as f32;
        let log_odds = |rhymes: &[Frequency]| ln(rhymes.iter().fold(1e-3, refine) + 1e-6);
        [
            ("root_share", shares[0]),
            ("root_share_by_one", shares[1]),
            ("root_share_by_two", shares[2]),
            ("root_share_by_four", shares[3]),
            ("forms_by_one", count(frequencies[1].all)),
            ("forms_by_two", count(frequencies[2].all)),
            ("forms_by_four", count(frequencies[3].all)),
            ("log_probability", log_odds(&frequencies) / 8.0),
            ("gain", (log_odds(&frequencies) - log_odds(&frequencies[..1])) / 3.0),
        ]
    });
    features.add("precedents_by_cell", |index, _| {
        let keys = precedents.cells(classes[index]).iter().filter(|&&key| key != tags.key);
        let cells: Vec<_> = keys.map(|key| &inflector.corpus.cells[key].tags).collect();
        let distance = cells.iter().map(|cell| cell.distance(tags)).min();
        let is_met = |hash: &u64| cells.iter().any(|cell| cell.hashes().any(|it| it == *hash));
        let met = tags.hashes().filter(is_met).count();
        [
            ("nearness", distance.map_or(0.0, |it| 2.0 / (it.max(1) + 1) as f32)),
            ("properties_met", met as f32 / tags.properties.len().max(1) as f32),
            ("cells", count(cells.len())),
        ]
    });
}

/// The share of the rough score that is on other candidates with the same stem, or the same end.
fn rivals(
    features: &mut Features,
    evidence: &Evidence,
    shortlist: &[(Candidate, f32)],
    alignments: &[Alignment],
) {
    let total = shortlist.iter().map(|entry| entry.1).sum::<f32>() + 0.01;
    features.add("rivals", |index, candidate| {
        let word = evidence.pool.word(candidate);
        let stem = alignments[index].kept.last().map_or(0, |kept| kept.form + kept.len);
        let mut shares = [0.0; 6];
        for &(rival, score) in shortlist.iter().filter(|entry| entry.0 != candidate) {
            let rival = evidence.pool.word(rival);
            let (front, back) = (common_prefix(word, rival), common_suffix(word, rival));
            let unlike = word.len().max(rival.len()).saturating_sub(front + back);
            let agreements = [
                f32::from(back >= 1),
                f32::from(back >= 2),
                f32::from(back >= (word.len() - stem).max(1)),
                f32::from(front >= stem),
                f32::from(front > stem),
                2.0 / (1 + unlike) as f32,
            ];
            add_scaled(&mut shares, &agreements, score / total);
        }
        let names = ["last_one", "last_two", "suffix", "stem", "stem_and_join", "nearness"];
        std::array::from_fn::<_, 6, _>(|at| (names[at], shares[at]))
    });
}
