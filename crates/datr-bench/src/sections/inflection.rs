//! The inflector on the development sets of the CoNLL-SIGMORPHON 2017 shared task.

use std::collections::HashSet;

use anyhow::{Context, Result, ensure};
use datr_inflect::Inflector;
use datr_table::{Input, Options, Table, Template};

use super::{normalise, rows};
use crate::bench::Bench;
use crate::page::{Text, mean, number, percent, seconds};

const BASELINE: &str = "conll2017/baseline.tsv";

/// The confidence, in per cent, from which a guess counts as sure.
const SURE: usize = 90;

/// How many guesses were right, and how many there were.
#[derive(Clone, Copy, Default)]
struct Tally(usize, usize);

impl Tally {
    fn add(&mut self, Self(right, all): Self) {
        *self = Self(self.0 + right, self.1 + all);
    }

    fn share(self) -> f64 {
        self.0 as f64 / self.1 as f64
    }
}

pub(super) fn write(bench: &Bench, text: &mut Text) -> Result<()> {
    text.paragraph("## Inflecting unseen words");
    let Some(baseline) = bench.data(BASELINE)? else {
        text.skipped(BASELINE);
        return Ok(());
    };
    text.paragraph(format!(
        "The development sets of CoNLL 2017, beside the task's own baseline. Task 1 asks one form \
         of an unseen lemma, after 100, 1,000 or 10,000 examples; task 2 asks the missing forms of \
         partly known paradigms. Accuracy is the mean over languages. A guess is *sure* if its \
         confidence is {SURE} % or more. The inflector's weights were fitted on the task's \
         training files."
    ));
    text.table("Task", ["Languages", "Baseline", "Accuracy", "Sure", "Right when sure"]);
    let (mut runs, mut cpu) = (0, 0.0);
    for (task, size) in [("1", "low"), ("1", "medium"), ("1", "high"), ("2", "high")] {
        let (mut theirs, mut ours) = (Vec::new(), Vec::new());
        let (mut guesses, mut all_sure) = (0, Tally::default());
        for row in rows(&baseline).map(|row| row.split('\t').collect::<Vec<_>>()) {
            let [of_task, language, of_size, accuracy] = row[..] else { continue };
            if (of_task, of_size) != (task, size) {
                continue;
            }
            let file = |name: &str| {
                bench.required_data(&format!("conll2017/task{task}/{language}-{name}"))
            };
            let examples = file(&format!("train-{size}"))?;
            let (all, sure) = if task == "1" {
                bench.write("train.tsv", examples)?;
                bench.write("dev.tsv", file("dev")?)?;
                cpu += bench.run("datr inflect train.tsv --test dev.tsv")?.cpu;
                runs += 1;
                read_score(&bench.output()?).context("cannot read the output of --test")?
            } else {
                fill(&examples, file("covered-dev")?, &file("uncovered-dev")?)?
            };
            theirs.push(accuracy.parse::<f64>()? / 100.0);
            ours.push(all.share());
            guesses += all.1;
            all_sure.add(sure);
        }
        ensure!(!ours.is_empty(), "{BASELINE} has no language for task {task}, {size}");
        let shares =
            [mean(&theirs), mean(&ours), Tally(all_sure.1, guesses).share(), all_sure.share()];
        text.row(
            &format!("{task}, {size}"),
            [number(ours.len())].into_iter().chain(shares.map(percent)),
        );
    }
    text.paragraph(format!(
        "The {runs} runs of `datr inflect --test` for task 1 take {} of CPU together.",
        seconds(cpu)
    ));
    Ok(())
}

/// All guesses and the sure ones, from the report of `--test`.
fn read_score(report: &str) -> Option<(Tally, Tally)> {
    let tally = |line: &str| {
        let (right, all) = line.split_once('(')?.1.strip_suffix(')')?.split_once(" of ")?;
        Some(Tally(right.parse().ok()?, all.parse().ok()?))
    };
    let mut sure = Tally::default();
    for band in report.lines().filter_map(|line| line.trim().strip_prefix("at confidence ")) {
        if band.split(' ').next()?.parse::<usize>().ok()? >= SURE {
            sure.add(tally(band)?);
        }
    }
    Some((tally(report.lines().next()?)?, sure))
}

/// What `--fill` does, through the library, which also gives each guess's confidence.
fn fill(examples: &str, covered: String, uncovered: &str) -> Result<(Tally, Tally)> {
    let (examples, covered) = (Table::parse(examples)?, Input::text("covered", covered));
    let template = Template::read(&covered, &Options::default())?;
    let gaps: Vec<_> = template.gaps().collect();
    let inflector = Inflector::from_tables(&[&examples, &template.table]);
    let answers: HashSet<_> = rows(uncovered).map(normalise).collect();
    let marks = inflector.for_gaps(&template.table, &gaps, |subject, tags| {
        let guess = subject.inflect(tags).into_iter().next()?;
        let row = format!("{}\t{}\t{}", subject.lemma(), guess.form, subject.cell_name(tags));
        Some((answers.contains(&normalise(&row)), guess.confidence * 100.0 >= SURE as f32))
    });
    let (mut all, mut sure) = (Tally::default(), Tally::default());
    for (is_right, is_sure) in marks.into_iter().map(Option::unwrap_or_default) {
        all.add(Tally(is_right.into(), 1));
        sure.add(Tally((is_right && is_sure).into(), is_sure.into()));
    }
    Ok((all, sure))
}
