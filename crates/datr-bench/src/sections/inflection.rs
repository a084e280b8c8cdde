//! The inflector on the development sets of two shared tasks, and on separable verbs.

use std::collections::HashSet;

use anyhow::{Context, Result, ensure};
use datr_inflect::{Guess, Inflector};
use datr_table::{Input, Options, Table, Template};

use crate::bench::Bench;
use crate::figures::{mean, number, percent, seconds};
use crate::generate;
use crate::page::Text;
use crate::rows::{lines, normalise, rows};

const BASELINE: &str = "conll2017/baseline.tsv";

const VERBS: &str = "wide/german-verbs.csv";

/// The languages of SIGMORPHON 2022.
const LANGUAGES: &str = "ang ara asm bra ckt evn gml goh got guj heb hsb hsi hun hye itl kat \
    kaz ket khk kor krl lud mag nds non pol poma sjo slk slp tur vep";

/// How many verbs a sample has, and how many samples are drawn.
const SAMPLE: usize = 500;
const SAMPLES: usize = 10;

/// The confidence, in per cent, from which a guess counts as sure.
const SURE: usize = Guess::SURE_PER_CENT as usize;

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
    conll_2017(bench, text)?;
    sigmorphon_2022(bench, text)?;
    separable_verbs(bench, text)
}

fn conll_2017(bench: &Bench, text: &mut Text) -> Result<()> {
    let Some(baseline) = bench.data(BASELINE)? else {
        text.skipped(BASELINE);
        return Ok(());
    };
    text.paragraph(format!(
        "The development sets of CoNLL 2017, beside the task's own baseline. Task 1 asks one form \
         of an unseen lemma, after 100, 1,000 or 10,000 examples; task 2 asks the missing forms of \
         partly known paradigms. Accuracy is the mean over languages. A guess is *sure* if its \
         confidence is {SURE} % or more. The inflector's weights were fitted on the task's \
         training files, in all of these languages."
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

fn sigmorphon_2022(bench: &Bench, text: &mut Text) -> Result<()> {
    let file = |name: String| bench.data(&format!("sigmorphon2022/{name}"));
    // By size of training set, and by whether the weights were fitted on the language.
    let mut results: Vec<(&str, bool, Tally)> = Vec::new();
    for language in LANGUAGES.split_whitespace() {
        let Some(questions) = file(format!("{language}.dev"))? else {
            text.skipped(&format!("sigmorphon2022/{language}.dev"));
            return Ok(());
        };
        let is_fitted = file(format!("{language}_large.train"))?.is_some();
        for size in ["small", "large"] {
            let Some(examples) = file(format!("{language}_{size}.train"))? else { continue };
            results.push((size, is_fitted, test(bench, "tsv", &examples, &questions)?));
        }
    }
    text.paragraph(
        "The development sets of SIGMORPHON 2022, after the small training sets (mostly 700 forms) \
         and the large (7,000). Over half of the questions are about a combination of tags that no \
         example has. Accuracy is over all items, from `datr inflect --test`. The weights were \
         fitted on the large training sets, and on no data of the languages that lack one.",
    );
    text.table("Training sets", ["Languages", "Items", "Accuracy"]);
    for (label, size, fitted) in [
        ("small", "small", None),
        ("small, languages fitted on", "small", Some(true)),
        ("small, languages not fitted on", "small", Some(false)),
        ("large, all fitted on", "large", None),
    ] {
        let chosen = results.iter().filter(|it| it.0 == size && fitted.is_none_or(|is| is == it.1));
        let mut all = Tally::default();
        chosen.clone().for_each(|result| all.add(result.2));
        text.row(label, [number(chosen.count()), number(all.1), percent(all.share())]);
    }
    Ok(())
}

fn separable_verbs(bench: &Bench, text: &mut Text) -> Result<()> {
    let Some(table) = bench.data(VERBS)? else {
        text.skipped(VERBS);
        return Ok(());
    };
    let (heading, verbs) = table.split_once('\n').context("the table of verbs has no rows")?;
    // A few rows have a comma or a line break within a field.
    let mut verbs: Vec<&str> = rows(verbs).filter(|row| !row.contains('"')).collect();
    let is_separable = |row: &&str| row.split(',').nth(1).is_some_and(|form| form.contains(' '));
    let sheet = |rows: &[&str]| lines([heading].iter().chain(rows));
    let (mut rng, mut shares) = (generate::rng(), [Vec::new(), Vec::new()]);
    for _ in 0..SAMPLES {
        rng.shuffle(&mut verbs);
        let (examples, unseen) =
            verbs.split_at_checked(SAMPLE).context("there are too few verbs")?;
        let groups: (Vec<&str>, Vec<&str>) = unseen.iter().copied().partition(is_separable);
        for (shares, group) in shares.iter_mut().zip([groups.0, groups.1]) {
            shares.push(test(bench, "csv", &sheet(examples), &sheet(&group))?.share());
        }
    }
    text.paragraph(format!(
        "German verbs: {SAMPLES} random samples of {SAMPLE} rows of `{VERBS}` are the examples in \
         turn, and every form of every other verb is asked, from its infinitive and auxiliary. A \
         verb is separable if its first person singular is more than one word."
    ));
    text.table("Unseen verbs", ["Mean accuracy", "Worst sample", "Best sample"]);
    for (label, mut shares) in ["separable", "others"].into_iter().zip(shares) {
        shares.sort_by(f64::total_cmp);
        text.row(label, [mean(&shares), shares[0], shares[shares.len() - 1]].map(percent));
    }
    Ok(())
}

/// The result of `datr inflect --test` on two tables, whose files have `extension`.
fn test(bench: &Bench, extension: &str, examples: &str, questions: &str) -> Result<Tally> {
    bench.write(&format!("train.{extension}"), examples)?;
    bench.write(&format!("dev.{extension}"), questions)?;
    bench.run(&format!("datr inflect train.{extension} --test dev.{extension}"))?;
    Ok(read_score(&bench.output()?).context("cannot read the output of --test")?.0)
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
        Some((answers.contains(&normalise(&row)), !guess.is_unsure()))
    });
    let (mut all, mut sure) = (Tally::default(), Tally::default());
    for (is_right, is_sure) in marks.into_iter().map(Option::unwrap_or_default) {
        all.add(Tally(is_right.into(), 1));
        sure.add(Tally((is_right && is_sure).into(), is_sure.into()));
    }
    Ok((all, sure))
}
