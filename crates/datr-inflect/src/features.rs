//! The evidence for each candidate as a row of numbers, none of which depends on the language.

use datr_morph::{Alignment, Unit, common_prefix, common_suffix};

use crate::analogy::Analogies;
use crate::evidence::{Evidence, Source};
use crate::letters::{Fit, Trigrams, trigrams};
use crate::numbers::{largest, ln};
use crate::pool::Candidate;
use crate::route::{BLEND, VIEWS};
use crate::sounds::{self, DEPTH, depth};

/// The numbers that describe one candidate.
pub(crate) type Row = Vec<f32>;

/// A row for each candidate, and a last one that stands for none of them being right.
pub(crate) fn describe(evidence: &mut Evidence, candidates: &[Candidate]) -> Vec<Row> {
    let mut rows = candidates.iter().map(|_| Row::with_capacity(160)).collect::<Vec<_>>();
    let mut situation = vec![
        count(evidence.inflector.size) / 2.0,
        count(evidence.inflector.corpus.forms_in(evidence.tags.key).len()),
        count(evidence.guides.len()),
        f32::from(evidence.is_plain),
        evidence.target.isolation.min(6) as f32 / 3.0,
        evidence.shared_with_relative as f32 / 4.0,
    ];
    let [forwards, backwards] =
        evidence.inflector.transducers.each_ref().map(|transducer| transducer.accuracy.sqrt());
    situation.extend([forwards.max(backwards), 5.0 * (forwards - backwards)]);
    for kind in [Source::Lemma, Source::Nearby, Source::Form, Source::Difference, Source::Relative]
    {
        votes(evidence, kind, candidates, &mut rows, &mut situation);
    }
    for analogies in [&evidence.sure_analogies, &evidence.guessed_analogies] {
        solutions(analogies, candidates, &mut rows);
        situation.push(ln(1.0 + analogies.weight) / 2.0);
    }
    spelling(evidence, candidates, &mut rows);
    letters(evidence, candidates, &mut rows);
    resemblances(evidence, candidates, &mut rows);

    let width = rows.first().map_or(0, Vec::len);
    rows.push((0..width).map(|column| largest(rows.iter().map(|row| row[column]))).collect());
    for (index, row) in rows.iter_mut().enumerate() {
        row.extend_from_slice(&situation);
        row.push(f32::from(index == candidates.len()));
    }
    rows
}

/// A probability on a scale that tells small ones apart, and is still 0 for 0 and 1 for 1.
fn share(probability: f32) -> f32 {
    probability.sqrt().sqrt()
}

fn count(count: usize) -> f32 {
    if count == 0 { 0.0 } else { ln(1.0 + count as f32) / 4.0 }
}

/// Appends each of `values` to its row, less the greatest of them.
fn push_shortfalls(rows: &mut [Row], values: &[f32], scale: f32) {
    let best = largest(values.iter().copied());
    for (row, value) in rows.iter_mut().zip(values) {
        row.push(((value - best) * scale).max(-3.0));
    }
}

fn votes(
    evidence: &Evidence,
    kind: Source,
    candidates: &[Candidate],
    rows: &mut [Row],
    situation: &mut Row,
) {
    let votes: Vec<_> = evidence.votes.iter().filter(|vote| vote.kind == kind).collect();
    let weights: Vec<f32> =
        votes.iter().map(|vote| 1.0 / ((1.03 - vote.trust) * (1.03 - vote.trust))).collect();
    let total: f32 = weights.iter().sum();
    let leaders: Vec<f32> = (votes.iter())
        .map(|vote| largest(vote.supports.values().map(|support| support.shares[BLEND])))
        .collect();
    for (row, candidate) in rows.iter_mut().zip(candidates) {
        let mut shares = [0.0; VIEWS];
        let (mut examples, mut longest, mut routes) = (0, 0, 0);
        let (mut best, mut objection, mut mean) = (0.0f32, 0.0f32, 0.0);
        for ((vote, weight), leader) in votes.iter().zip(&weights).zip(&leaders) {
            let support = vote.supports.get(candidate).copied().unwrap_or_default();
            for (sum, share) in shares.iter_mut().zip(support.shares) {
                *sum += share * weight / total;
            }
            examples = examples.max(support.examples);
            longest = longest.max(support.depth);
            routes += usize::from(support.examples > 0);
            best = best.max(vote.trust * support.shares[BLEND]);
            objection = objection.max(vote.trust * (leader - support.shares[BLEND]));
            mean += share(support.shares[BLEND]) / votes.len() as f32;
        }
        row.extend(shares.map(share));
        row.extend([
            shares[BLEND],
            shares[0],
            count(examples),
            longest as f32 / 4.0,
            best,
            objection,
        ]);
        if matches!(kind, Source::Form | Source::Difference) {
            row.extend([mean, routes as f32 / 3.0]);
        }
    }
    let mean = |order: usize| {
        let weighted = votes.iter().zip(&weights);
        weighted.map(|(vote, weight)| vote.route.regularity[order] * weight / total).sum::<f32>()
    };
    situation.extend([mean(0), 3.0 * (mean(1) - mean(0)), 3.0 * (mean(2) - mean(0))]);
    situation.push(count(votes.iter().map(|vote| vote.neighbours.len()).max().unwrap_or(0)));
}

fn solutions(analogies: &Analogies, candidates: &[Candidate], rows: &mut [Row]) {
    for (row, &candidate) in rows.iter_mut().zip(candidates) {
        let weights = || analogies.giving(candidate).map(|solution| solution.weight);
        let part = analogies.share(candidate);
        row.extend([
            part,
            share(part),
            2.0 * count(weights().count()),
            weights().fold(0.0, f32::max).sqrt(),
        ]);
    }
}

fn spelling(evidence: &mut Evidence, candidates: &[Candidate], rows: &mut [Row]) {
    let reduplicated = evidence.reduplicated();
    let Evidence { subject, pool, decoders, transduced, .. } = evidence;
    let align = |&candidate| Alignment::new(&subject.lemma, pool.word(candidate), pool.alphabet);
    let alignments: Vec<Alignment> = candidates.iter().map(align).collect();
    for direction in 0..2 {
        let rate = |(&candidate, alignment)| match decoders.get_mut(direction) {
            Some(decoder) if reduplicated != Some(candidate) => {
                decoder.rate(pool.word(candidate), alignment)
            }
            // A transducer cannot judge a reduplication or a very long word, so it gives even odds.
            Some(_) | None => [ln(0.5); 2],
        };
        let ratings: Vec<[f32; 2]> = candidates.iter().zip(&alignments).map(rate).collect();
        for (row, [whole, worst]) in rows.iter_mut().zip(&ratings) {
            row.extend([whole / 8.0, worst / 5.0, libm::expf(*whole)]);
        }
        push_shortfalls(rows, &ratings.iter().map(|rating| rating[0]).collect::<Vec<_>>(), 0.2);
    }
    for ((row, &candidate), alignment) in rows.iter_mut().zip(candidates).zip(&alignments) {
        let proposed = transduced
            .iter()
            .filter(|transduced| transduced.0 == candidate)
            .map(|transduced| transduced.1);
        let kept: usize = alignment.kept.iter().map(|kept| kept.len).sum();
        row.push(share(proposed.sum()));
        row.push((subject.lemma.len() - kept).min(8) as f32 / 4.0);
        row.push((alignment.kept.len() - 1).min(4) as f32 / 2.0);
    }
}

fn letters(evidence: &Evidence, candidates: &[Candidate], rows: &mut [Row]) {
    let Evidence { inflector, pool, .. } = evidence;
    let words = candidates.iter().map(|&candidate| pool.word(candidate));
    let tier = |word| inflector.corpus.vowels.tier(word, pool.alphabet);
    let by_letters: Vec<Fit> = words.clone().map(|word| inflector.letters.fit(word)).collect();
    let by_vowels: Vec<Fit> = words.map(|word| inflector.vowels.fit(&tier(word))).collect();
    for fits in [by_letters, by_vowels] {
        let column = |value: fn(&Fit) -> f32| fits.iter().map(value).collect::<Vec<_>>();
        push_shortfalls(rows, &column(|fit| fit.log_probability), 0.1);
        push_shortfalls(rows, &column(|fit| fit.log_probability / fit.length), 1.5);
        push_shortfalls(rows, &column(|fit| fit.worst), 0.3);
        push_shortfalls(rows, &column(|fit| fit.length), 0.2);
    }
}

/// How each candidate resembles the other forms of its cell, and those of its lexeme.
fn resemblances(evidence: &Evidence, candidates: &[Candidate], rows: &mut [Row]) {
    let Evidence { subject, target, guides, pool, .. } = evidence;
    let lemma = &subject.lemma[..];
    let guides = &guides[..guides.len().min(24)];
    let in_lemma = Trigrams::of([lemma]);
    let in_guides = Trigrams::of(guides.iter().map(|form| &form.word[..]));
    let mut columns = std::array::from_fn::<_, 8, _>(|_| Vec::with_capacity(rows.len()));
    for (row, &candidate) in rows.iter_mut().zip(candidates) {
        let word = pool.word(candidate);
        let mut values = Vec::with_capacity(columns.len());
        for (edge, key) in [sounds::suffix(word), sounds::prefix(word)].into_iter().enumerate() {
            let depths = || target.edges.iter().map(|edges| depth(edges[edge], key));
            let mean = depths().sum::<usize>() as f32 / target.edges.len().max(1) as f32;
            values.extend([mean, depths().max().unwrap_or(0) as f32 / 2.0]);
        }
        let shared = |measure: fn(&[Unit], &[Unit]) -> usize| {
            let lengths = guides.iter().map(move |form| measure(&form.word, word) as f32);
            (lengths.clone().fold(0.0, f32::max), lengths.take(4).sum::<f32>() / 4.0)
        };
        let (front, back) = (shared(common_prefix), shared(common_suffix));
        values.extend([front.0, front.1, back.0 / 2.0, back.1 / 2.0]);
        columns.iter_mut().zip(values).for_each(|(column, value)| column.push(value));

        let (mut from_guides, mut only_lemma, mut unheard) = (0, 0, 0);
        for trigram in trigrams(word) {
            match (in_lemma.has(trigram), in_guides.has(trigram), target.trigrams.has(trigram)) {
                (false, true, false) => from_guides += 1,
                (true, false, false) if !guides.is_empty() => only_lemma += 1,
                (false, false, false) => unheard += 1,
                _ => {}
            }
        }
        row.extend(
            [from_guides, only_lemma, unheard]
                .map(|trigrams: usize| trigrams.min(DEPTH) as f32 / 3.0),
        );

        let twin = guides.iter().position(|form| form.word == word);
        let growth = word.len() as f32 - lemma.len() as f32;
        row.extend([
            f32::from(word == lemma),
            twin.map_or(0.0, |rank| 1.0 / (1.0 + rank as f32)),
            f32::from(twin.is_some()),
            if target.edges.is_empty() {
                0.0
            } else {
                ((growth - target.growth).abs() / 3.0).min(2.0)
            },
        ]);
    }
    columns.iter().for_each(|column| push_shortfalls(rows, column, 0.4));
}
