//! The evidence for each candidate as a row of numbers, none of which depends on the language.

use super::analogy::Analogies;
use super::evidence::{Evidence, Way};
use super::letters::{Trigrams, trigrams};
use super::numbers::{largest, ln};
use super::pool::Candidate;
use super::route::{BLEND, VIEWS};
use super::sounds::{self, DEPTH, depth};
use crate::align::Alignment;
use crate::alphabet::{Unit, common_prefix, common_suffix};

/// The numbers that describe one candidate.
pub(super) type Row = Vec<f32>;

/// A row for each candidate, and a last one that stands for none of them being right.
pub(super) fn describe(evidence: &mut Evidence, candidates: &[Candidate]) -> Vec<Row> {
    let mut rows = vec![Row::with_capacity(160); candidates.len()];
    let mut situation = vec![
        count(evidence.inflector.size) / 2.0,
        count(evidence.inflector.corpus.forms_in(evidence.tags.key).len()),
        count(evidence.guides.len()),
    ];
    for way in [Way::Lemma, Way::Nearby, Way::Form, Way::Difference] {
        votes(evidence, way, candidates, &mut rows, &mut situation);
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

fn votes(evidence: &Evidence, way: Way, candidates: &[Candidate], rows: &mut [Row], situation: &mut Row) {
    let ballots: Vec<_> = evidence.ballots.iter().filter(|ballot| ballot.way == way).collect();
    let weights: Vec<f32> = ballots.iter().map(|ballot| 1.0 / ((1.03 - ballot.trust) * (1.03 - ballot.trust))).collect();
    let total: f32 = weights.iter().sum();
    let leaders: Vec<f32> = (ballots.iter())
        .map(|ballot| largest(ballot.supports.values().map(|support| support.shares[BLEND])))
        .collect();
    for (row, candidate) in rows.iter_mut().zip(candidates) {
        let mut shares = [0.0; VIEWS];
        let (mut examples, mut longest, mut routes) = (0, 0, 0);
        let (mut best, mut objection, mut mean) = (0.0f32, 0.0f32, 0.0);
        for ((ballot, weight), leader) in ballots.iter().zip(&weights).zip(&leaders) {
            let support = ballot.supports.get(candidate).copied().unwrap_or_default();
            for (sum, share) in shares.iter_mut().zip(support.shares) {
                *sum += share * weight / total;
            }
            examples = examples.max(support.examples);
            longest = longest.max(support.depth);
            routes += usize::from(support.examples > 0);
            best = best.max(ballot.trust * support.shares[BLEND]);
            objection = objection.max(ballot.trust * (leader - support.shares[BLEND]));
            mean += share(support.shares[BLEND]) / ballots.len() as f32;
        }
        row.extend(shares.map(share));
        row.extend([shares[BLEND], shares[0], count(examples), longest as f32 / 4.0, best, objection]);
        if matches!(way, Way::Form | Way::Difference) {
            row.extend([mean, routes as f32 / 3.0]);
        }
    }
    let mean = |order: usize| {
        let weighted = ballots.iter().zip(&weights);
        weighted.map(|(ballot, weight)| ballot.route.regularity[order] * weight / total).sum::<f32>()
    };
    situation.extend([mean(0), 3.0 * (mean(1) - mean(0)), 3.0 * (mean(2) - mean(0))]);
    situation.push(count(ballots.iter().map(|ballot| ballot.voters.len()).max().unwrap_or(0)));
}

fn solutions(analogies: &Analogies, candidates: &[Candidate], rows: &mut [Row]) {
    for (row, &candidate) in rows.iter_mut().zip(candidates) {
        let weights = || analogies.giving(candidate).map(|solution| solution.weight);
        let part = analogies.share(candidate);
        row.extend([part, share(part), 2.0 * count(weights().count()), weights().fold(0.0, f32::max).sqrt()]);
    }
}

fn spelling(evidence: &mut Evidence, candidates: &[Candidate], rows: &mut [Row]) {
    let Evidence { subject, pool, spellings, spelt, inflector, .. } = evidence;
    let align = |&candidate| Alignment::new(&subject.lemma, pool.word(candidate), pool.alphabet);
    let alignments: Vec<Alignment> = candidates.iter().map(align).collect();
    for index in 0..inflector.spellers.len() {
        let mut whole = Vec::new();
        for ((row, &candidate), alignment) in rows.iter_mut().zip(candidates).zip(&alignments) {
            let rate = |spelling: &mut super::speller::Spelling| spelling.rate(&subject.lemma, pool.word(candidate), alignment);
            let [all, worst] = spellings.get_mut(index).map_or([-10.0; 2], rate);
            row.extend([all / 8.0, worst / 5.0, libm::expf(all)]);
            whole.push(all);
        }
        push_shortfalls(rows, &whole, 0.2);
    }
    for ((row, &candidate), alignment) in rows.iter_mut().zip(candidates).zip(&alignments) {
        let proposed = spelt.iter().filter(|spelt| spelt.0 == candidate).map(|spelt| spelt.1);
        let kept: usize = alignment.kept.iter().map(|kept| kept.len).sum();
        row.push(share(proposed.sum()));
        row.push((subject.lemma.len() - kept).min(8) as f32 / 4.0);
        row.push((alignment.kept.len() - 1).min(4) as f32 / 2.0);
    }
}

fn letters(evidence: &Evidence, candidates: &[Candidate], rows: &mut [Row]) {
    let words = candidates.iter().map(|&candidate| evidence.pool.word(candidate));
    let fits: Vec<_> = words.map(|word| (evidence.inflector.letters.fit(word), word.len() as f32)).collect();
    let column = |value: fn(&(super::letters::Fit, f32)) -> f32| fits.iter().map(value).collect::<Vec<_>>();
    push_shortfalls(rows, &column(|(fit, _)| fit.log_probability), 0.1);
    push_shortfalls(rows, &column(|(fit, len)| fit.log_probability / (len + 1.0)), 1.5);
    push_shortfalls(rows, &column(|(fit, _)| fit.worst), 0.3);
    push_shortfalls(rows, &column(|(_, len)| *len), 0.2);
}

/// How each candidate resembles the other forms of its cell, and those of its lexeme.
fn resemblances(evidence: &Evidence, candidates: &[Candidate], rows: &mut [Row]) {
    let Evidence { subject, target, guides, pool, .. } = evidence;
    let lemma = &subject.lemma[..];
    let guides = &guides[..guides.len().min(24)];
    let in_lemma = Trigrams::of([lemma]);
    let in_guides = Trigrams::of(guides.iter().map(|form| &form.word[..]));
    let mut columns = vec![Vec::new(); 8];
    for (row, &candidate) in rows.iter_mut().zip(candidates) {
        let word = pool.word(candidate);
        let mut values = Vec::new();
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
        row.extend([from_guides, only_lemma, unheard].map(|trigrams: usize| trigrams.min(DEPTH) as f32 / 3.0));

        let twin = guides.iter().position(|form| form.word == word);
        let growth = word.len() as f32 - lemma.len() as f32;
        row.extend([
            f32::from(word == lemma),
            twin.map_or(0.0, |rank| 1.0 / (1.0 + rank as f32)),
            f32::from(twin.is_some()),
            if target.edges.is_empty() { 0.0 } else { ((growth - target.growth).abs() / 3.0).min(2.0) },
        ]);
    }
    columns.iter().for_each(|column| push_shortfalls(rows, column, 0.4));
}
