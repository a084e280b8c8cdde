//! Sound rules and stem patterns, on textbook problems and on large tables.

use std::collections::{BTreeMap, BTreeSet};

use anyhow::{Context, Result, bail};
use datr_eval::Theory;

use super::induction::size;
use crate::bench::Bench;
use crate::figures::{mean, number, percent, seconds};
use crate::page::Text;
use crate::rows::{lemma, lines, rows};

const PROBLEMS: &str = "phonology/yardsticks.txt";
const FOLDS: usize = 5;

pub(super) fn write(bench: &Bench, text: &mut Text) -> Result<()> {
    text.paragraph("## Sound rules and patterns");
    text.paragraph(format!(
        "The problems are from the textbook set of Ellis et al. (2022), and the search was tuned on \
         them. A word is *plain* if its entry is only a root and the commonest class. For *unseen*, \
         each of {FOLDS} parts of the words is added by `--extend` to the theory of the others."
    ));
    let Some(problems) = bench.data(PROBLEMS)? else {
        text.skipped(PROBLEMS);
        return Ok(());
    };
    text.table("Problem", ["Words", "Ellis", "Plain", "Unseen and plain", "Elapsed"]);
    let mut shares: [Vec<f64>; 3] = Default::default();
    for row in rows(&problems).skip(1) {
        let [name, words, ellis, ..] = row.split('\t').collect::<Vec<_>>()[..] else {
            bail!("{PROBLEMS} has a row without three fields");
        };
        let table = bench.required_data(&format!("phonology/{name}.tsv"))?;
        bench.write("table.tsv", &table)?;
        let usage = bench.time("datr induce table.tsv")?;
        let plain = plain_words(&bench.output()?)?.into_values().map(|it| it.len()).max();
        let (words, counts) =
            (words.parse()?, [ellis.parse()?, plain.unwrap_or(0), unseen(bench, &table)?]);
        shares
            .iter_mut()
            .zip(counts)
            .for_each(|(all, count)| all.push(count as f64 / words as f64));
        text.row(
            name,
            [words].into_iter().chain(counts).map(number).chain([seconds(usage.elapsed)]),
        );
    }
    let [ellis, plain, unseen] = shares.map(|it| percent(mean(&it)));
    text.paragraph(format!(
        "On average **{plain}** of a problem's words are plain, and **{unseen}** of unseen words. Ellis \
         et al. reach {ellis} on the former."
    ));

    text.table("Table", ["Lexemes", "Grammar size", "Rules and patterns", "Elapsed", "CPU"]);
    for path in ["unimorph/fin.tsv.gz", "unimorph/ara-verbs.tsv.gz"] {
        bench.write("table.tsv", bench.required_data(path)?)?;
        let usage = bench.time("datr induce table.tsv")?;
        let theory = bench.output()?;
        let lexemes = Theory::from_text(&theory).ok().context(path)?.shown_nodes().len();
        let counts = [lexemes, size(&theory).0 - 2 * lexemes, theory.matches(" → ").count()];
        text.row(
            path,
            counts.map(number).into_iter().chain([usage.elapsed, usage.cpu].map(seconds)),
        );
    }
    Ok(())
}

/// How many words of `table` are plain when they are added to the theory of the other folds.
fn unseen(bench: &Bench, table: &str) -> Result<usize> {
    let mut count = 0;
    for fold in 0..FOLDS {
        let part = |is_new: bool| {
            let words =
                rows(table).skip(1).enumerate().filter(|it| (it.0 % FOLDS == fold) == is_new);
            lines(rows(table).take(1).chain(words.map(|it| it.1)))
        };
        // A homonym of a known word would be taken for a correction of it, and so counts as a miss.
        let known = part(false);
        let is_new = |row: &&str| rows(&known).skip(1).all(|old| lemma(old) != lemma(row));
        let new = lines(rows(&part(true)).filter(is_new));
        if rows(&new).count() == 1 {
            continue;
        }
        bench.write("table.tsv", &known)?;
        bench.write("new.tsv", new)?;
        bench.run("datr induce table.tsv -o theory.dtr")?;
        bench.run("datr induce new.tsv --extend theory.dtr")?;
        let (old, new) = (plain_words(&bench.read("theory.dtr")?)?, plain_words(&bench.output()?)?);
        let commonest = old.iter().max_by_key(|(_, words)| words.len());
        count += commonest.map_or(0, |(class, words)| new[class].difference(words).count());
    }
    Ok(count)
}

/// For each class, the lexemes that state nothing else but a root of letters.
fn plain_words(theory: &str) -> Result<BTreeMap<String, BTreeSet<String>>> {
    let theory = Theory::from_text(theory).ok().context("an induced theory does not compile")?;
    let mut classes = BTreeMap::<_, BTreeSet<_>>::new();
    for node in theory.shown_nodes() {
        let own = Vec::from_iter(theory.definitions(node).filter(|it| !it.is_default()));
        if let ([root], Some(class)) = (&own[..], theory.class_of(node))
            && root.named_nodes().next().is_none()
        {
            let [class, word] = [class, node].map(|it| theory.node_name(it).to_owned());
            classes.entry(class).or_default().insert(word);
        }
    }
    Ok(classes)
}
