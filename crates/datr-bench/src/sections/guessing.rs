//! `lookup --guess` and `gloss`, on words that the theory has not seen.

use std::collections::{BTreeMap, BTreeSet};

use anyhow::Result;
use datr_table::conllu;
use fastrand::Rng;

use super::induction::conll_tables;
use crate::bench::Bench;
use crate::figures::{mean, megabytes, number, percent, rate, seconds};
use crate::generate::rng;
use crate::page::Text;
use crate::rows::{GERMAN, lemma, lines, normalise, rows};

const HELD_OUT: usize = 40;
const DRAWS: usize = 5;
const GUESS: &str = "datr lookup theory.dtr --guess --format unimorph < forms.txt";
const ICELANDIC: &str = "unimorph/isl.tsv";
const TREEBANK: &str = "conllu/tr_imst-ud-dev.conllu";
const FOLDS: usize = 10;

/// How many words the texts for timing have at least.
const WORDS: usize = 2_000_000;

pub(super) fn write_guesses(bench: &Bench, text: &mut Text) -> Result<()> {
    text.paragraph("## Guessing");
    text.paragraph(format!(
        "Of each CoNLL 2017 task 2 table, {HELD_OUT} random lexemes are held out, {DRAWS} times over, and \
         `lookup --guess` is asked each of their forms. *Lemma* counts first guesses with the right \
         lemma, and *among five* forms whose lemma and cell are among the first five. The method was \
         tuned on other draws from these 14 tables, and on none of the larger ones."
    ));
    let tables = conll_tables(bench, text)?;
    if tables.is_empty() {
        return Ok(());
    }
    text.table("Table", ["Lemma", "Among five"]);
    let (mut draws, mut rng) = ([[0.0; DRAWS]; 2], rng());
    for (language, table) in &tables {
        let mut shares = [[0.0; DRAWS]; 2];
        for draw in 0..DRAWS {
            for (measure, share) in
                guess(bench, table, |_| HELD_OUT, &mut rng)?.into_iter().enumerate()
            {
                shares[measure][draw] = share;
                draws[measure][draw] += share / tables.len() as f64;
            }
        }
        text.row(language, shares.map(|it| percent(mean(&it))));
    }
    let [first, five] = draws.map(|mut shares| {
        shares.sort_by(f64::total_cmp);
        format!(
            "**{}** ({} to {})",
            percent(mean(&shares)),
            percent(shares[0]),
            percent(shares[DRAWS - 1])
        )
    });
    text.paragraph(format!(
        "Over the 14, with the worst and best draw, the first guess has the right lemma for {first} of \
         the forms, and the right lemma and cell are among five for {five}."
    ));

    text.paragraph(
        "Of larger tables a fifth is held out, once. *Start* is a process that guesses one form, and so \
         has learnt from the theory. The rate is that of the further forms, each asked once.",
    );
    text.table("Table", ["Lemma", "Among five", "Start, CPU", "Forms a CPU second"]);
    for path in [ICELANDIC, "unimorph/nld.tsv", "unimorph/fin.tsv.gz"] {
        let shares = guess(bench, &bench.required_data(path)?, |lexemes| lexemes / 5, &mut rng)?;
        // A first letter makes more new forms, which end as the real ones do.
        let forms = bench.read("forms.txt")?;
        let more =
            ('a'..='p').flat_map(|first| rows(&forms).map(move |form| format!("{first}{form}")));
        let more = Vec::from_iter(more);
        bench.write("forms.txt", lines(&more))?;
        let (start, all) =
            (bench.time("datr lookup theory.dtr --guess xxxa")?.cpu, bench.time(GUESS)?.cpu);
        text.row(
            path,
            shares.map(percent).into_iter().chain([seconds(start), rate(more.len(), all - start)]),
        );
    }
    Ok(())
}

/// The two shares, for one draw of `held_out` lexemes.
fn guess(
    bench: &Bench,
    table: &str,
    held_out: impl Fn(usize) -> usize,
    rng: &mut Rng,
) -> Result<[f64; 2]> {
    let mut lemmas = Vec::from_iter(BTreeSet::from_iter(rows(table).map(lemma)));
    rng.shuffle(&mut lemmas);
    let new = BTreeSet::from_iter(&lemmas[..held_out(lemmas.len())]);
    let (asked, known): (Vec<_>, Vec<_>) = rows(table).partition(|row| new.contains(&lemma(row)));
    let asked =
        Vec::from_iter(asked.into_iter().filter(|row| !form(row).is_empty()).map(normalise));
    bench.write("table.tsv", lines(known))?;
    bench.write("forms.txt", lines(BTreeSet::from_iter(asked.iter().map(|row| form(row)))))?;
    bench.run("datr induce table.tsv -o theory.dtr")?;
    bench.run(GUESS)?;
    let mut guesses = BTreeMap::<String, Vec<String>>::new();
    for row in rows(&bench.output()?).map(normalise) {
        guesses.entry(form(&row).to_owned()).or_default().push(row);
    }
    let share = |is_right: fn(&String, &[String]) -> bool| {
        let is_right = |row: &&String| guesses.get(form(row)).is_some_and(|it| is_right(row, it));
        asked.iter().filter(is_right).count() as f64 / asked.len() as f64
    };
    Ok([
        share(|row, guesses| lemma(&guesses[0]) == lemma(row)),
        share(|row, guesses| guesses.iter().take(5).any(|it| it == row)),
    ])
}

fn form(row: &str) -> &str {
    row.split('\t').nth(1).unwrap_or_default()
}

pub(super) fn write_glosses(bench: &Bench, text: &mut Text) -> Result<()> {
    text.paragraph("## Glossing");
    let Some(treebank) = bench.data(TREEBANK)? else {
        text.skipped(TREEBANK);
        return Ok(());
    };
    let sentences = Vec::from_iter(treebank.split_inclusive("\n\n"));
    let (mut words, mut errors) = (0, [0; 2]);
    for fold in 0..FOLDS {
        let part = |is_new: bool| {
            let numbered = sentences.iter().enumerate();
            String::from_iter(
                numbered
                    .filter(|it| (it.0 * FOLDS / sentences.len() == fold) == is_new)
                    .map(|it| *it.1),
            )
        };
        let (known, new) = (part(false), part(true));
        bench.write("known.conllu", &known)?;
        bench.write("new.conllu", &new)?;
        bench.run("datr gloss known.conllu new.conllu --format conllu")?;
        let (output, mut counts) = (bench.output()?, BTreeMap::<_, BTreeMap<_, usize>>::new());
        for (form, lemma) in lemmatised(&known)? {
            *counts.entry(form).or_default().entry(lemma).or_default() += 1;
        }
        for ((form, right), (_, ours)) in lemmatised(&new)?.into_iter().zip(lemmatised(&output)?) {
            let commonest = counts.get(form).and_then(|it| it.iter().max_by_key(|it| it.1));
            let baseline = commonest.map_or(form, |it| it.0);
            errors
                .iter_mut()
                .zip([baseline, ours])
                .for_each(|(all, it)| *all += usize::from(it != right));
            words += 1;
        }
    }
    let [baseline, ours] = errors.map(|it| it as f64);
    text.paragraph(format!(
        "Each tenth of the Turkish IMST development set of Universal Dependencies, {} tokens in all, \
         is glossed by the theory of the other nine. {} of the tokens get a wrong lemma. A baseline \
         that gives each word its commonest known lemma, or else itself, errs on {}, so ours are \
         **{:.2}** of its errors. The last tenth was among the data that guessing was tuned on.",
        number(words),
        percent(ours / words as f64),
        percent(baseline / words as f64),
        ours / baseline,
    ));

    text.paragraph(format!(
        "Known text is timed as a whole process that writes the text format. Each different word is \
         analysed once, so the last column is the worst case. The treebank's text is repeated to {} \
         words. From a table, as many forms are drawn by Zipf's law.",
        number(WORDS),
    ));
    text.table(
        "Theory of",
        ["Words a second", "Words a CPU second", "Memory", "A CPU second, each form once"],
    );
    let forms = Vec::from_iter(lemmatised(&treebank)?.into_iter().map(|it| it.0));
    speed(bench, text, (TREEBANK, &treebank), &forms, forms.iter().copied().cycle())?;
    for path in [ICELANDIC, "unimorph/fin.tsv.gz", GERMAN] {
        let (table, mut rng) = (bench.required_data(path)?, rng());
        let mut forms = Vec::from_iter(rows(&table).map(form));
        rng.shuffle(&mut forms);
        let drawn =
            std::iter::repeat_with(|| forms[(forms.len() as f64).powf(rng.f64()) as usize - 1]);
        speed(bench, text, (path, &table), &forms, drawn)?;
    }
    Ok(())
}

fn speed<'a>(
    bench: &Bench,
    text: &mut Text,
    (name, table): (&str, &str),
    forms: &[&'a str],
    running: impl Iterator<Item = &'a str>,
) -> Result<()> {
    bench.write("table", table)?;
    bench.run("datr induce table -o theory.dtr")?;
    let time = |words: &[&str]| {
        bench.write("text.txt", lines(words.chunks(12).map(|words| words.join(" "))))?;
        bench.time("datr gloss theory.dtr text.txt --no-guess")
    };
    let running = time(&Vec::from_iter(running.take(WORDS)))?;
    let different = Vec::from_iter(BTreeSet::from_iter(forms.iter().copied()));
    let once = rate(different.len(), time(&different)?.cpu);
    text.row(
        name,
        [rate(WORDS, running.elapsed), rate(WORDS, running.cpu), megabytes(running.bytes), once],
    );
    Ok(())
}

/// The form and the lemma of each word of a treebank.
fn lemmatised(treebank: &str) -> Result<Vec<(&str, &str)>> {
    let sentences: Vec<_> = conllu::sentences(TREEBANK, treebank).collect::<Result<_, _>>()?;
    Ok(sentences.iter().flat_map(|it| it.words()).map(|it| (it.form(), it.fields[2])).collect())
}
