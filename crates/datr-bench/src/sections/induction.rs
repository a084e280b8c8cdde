//! How good induced theories are: small, general and stable.

use std::collections::HashSet;

use anyhow::{Result, bail};
use datr_syntax::{FileId, ItemKind, Parser, TokenKind, tokens};
use similar::{ChangeTag, TextDiff};

use crate::bench::Bench;
use crate::figures::{mean, median, number, percent, seconds};
use crate::generate;
use crate::generate::{USUAL_CASES, pick};
use crate::page::Text;
use crate::rows::{lemma, lines, normalise, rows};

const YARDSTICKS: &str = "yardsticks.tsv";
/// A diff of up to this many lines is one that a reviewer reads.
const SMALL_DIFF: usize = 40;
const ADDITIONS: usize = 9;

/// A real table, with the sizes that two simple methods reach on it.
struct Yardstick {
    path: String,
    lexemes: usize,
    flat_sentences: usize,
    greedy_sentences: usize,
    greedy_tokens: usize,
}

impl Yardstick {
    fn read_all(bench: &Bench, text: &mut Text) -> Result<Vec<Self>> {
        let Some(table) = bench.data(YARDSTICKS)? else {
            text.skipped(YARDSTICKS);
            return Ok(Vec::new());
        };
        let read = |row: &str| match row.split('\t').collect::<Vec<_>>()[..] {
            [path, _, lexemes, flat, greedy, tokens] => Ok(Self {
                path: path.to_owned(),
                lexemes: lexemes.parse()?,
                flat_sentences: flat.parse()?,
                greedy_sentences: greedy.parse()?,
                greedy_tokens: tokens.parse()?,
            }),
            _ => bail!("{YARDSTICKS} has a row without six fields"),
        };
        rows(&table).skip(1).map(read).collect()
    }

    /// The language, if this is one of the shared task's tables of 200 lexemes.
    fn language(&self) -> Option<&str> {
        self.path.strip_prefix("conll2017/task2/")?.strip_suffix("-train-high")
    }

    /// How many times smaller than the flat one a grammar of `sentences` is.
    fn gain(&self, sentences: usize) -> f64 {
        let grammar = |sentences: usize| sentences as f64 - 2.0 * self.lexemes as f64;
        grammar(self.flat_sentences) / grammar(sentences)
    }
}

/// The language and the text of each of the shared task's tables of 200 lexemes.
pub(super) fn conll_tables(bench: &Bench, text: &mut Text) -> Result<Vec<(String, String)>> {
    let yardsticks = Yardstick::read_all(bench, text)?;
    let tables = yardsticks.iter().filter_map(|it| Some((it.language()?, &it.path)));
    tables.map(|(language, path)| Ok((language.to_owned(), bench.required_data(path)?))).collect()
}

pub(super) fn write_sizes(bench: &Bench, text: &mut Text) -> Result<()> {
    text.paragraph("## The size of induced theories");
    text.paragraph(
        "*Flat* has one node for each distinct paradigm. *Greedy* cuts each form into prefix, stem \
         and ending, and lets each paradigm inherit path by path from commoner ones. A sentence \
         here is one equation. Grammar size is sentences less two for each lexeme, its class and \
         its root; *gain* is the flat grammar's size over a theory's. Tokens are the names and \
         punctuation of all sentences.",
    );
    let yardsticks = Yardstick::read_all(bench, text)?;
    if yardsticks.is_empty() {
        return Ok(());
    }
    let headings = ["Flat", "Greedy", "Sentences", "Greedy tokens", "Tokens", "Gain"];
    text.table("Table", ["Lexemes"].into_iter().chain(headings));
    let (mut ours, mut greedy, mut larger) = (Vec::new(), Vec::new(), 0);
    for table in &yardsticks {
        let (sentences, tokens) = size(&induce(bench, &bench.required_data(&table.path)?)?);
        let Yardstick { lexemes, flat_sentences, greedy_sentences, greedy_tokens, .. } = *table;
        let counts = [lexemes, flat_sentences, greedy_sentences, sentences, greedy_tokens, tokens];
        let fields =
            counts.map(number).into_iter().chain([format!("{:.1}", table.gain(sentences))]);
        text.row(table.language().unwrap_or(&table.path), fields);
        larger += usize::from(sentences > greedy_sentences || tokens > greedy_tokens);
        if table.language().is_some() {
            ours.push(table.gain(sentences).ln());
            greedy.push(table.gain(greedy_sentences).ln());
        }
    }
    text.paragraph(format!(
        "Over the {} tables of CoNLL 2017 task 2, the geometric mean of the gain is **{:.2}**; \
         greedy's is {:.2}. Tables with more sentences or tokens than greedy's: {larger}. \
         Flat and greedy give words with gaps a class of their own. A theory states gaps in the \
         entry, which costs each such word a sentence, as with many German nouns and Dutch adjectives.",
        ours.len(),
        mean(&ours).exp(),
        mean(&greedy).exp()
    ));
    Ok(())
}

pub(super) fn write_gaps(bench: &Bench, text: &mut Text) -> Result<()> {
    text.paragraph("## Tables with gaps");
    text.paragraph(
        "Half of Icelandic is a random half of its rows. The other three are sparse as published.",
    );
    text.table("Table", ["Rows", "Classes", "Sentences", "Elapsed", "CPU"]);
    for (name, path, share, options) in [
        ("Icelandic", "unimorph/isl.tsv", 1, ""),
        ("half of Icelandic", "unimorph/isl.tsv", 2, ""),
        ("Erzya", "unimorph/myv.tsv.gz", 1, ""),
        ("Swahili", "unimorph/swa.sparse.tsv", 1, ""),
        ("Finnish, with `--predict`", "unimorph/fin.sparse-crlf.tsv", 1, " --predict"),
    ] {
        let Some(table) = bench.data(path)? else { continue };
        let mut kept: Vec<_> = rows(&table).collect();
        generate::rng().shuffle(&mut kept);
        kept.truncate(kept.len() / share);
        bench.write("table.tsv", lines(&kept))?;
        let usage = bench.time(&format!("datr induce table.tsv{options}"))?;
        let summary = bench.read("stderr")?;
        let classes = summary.split(", ").find_map(|it| it.strip_suffix(" classes")?.parse().ok());
        let counts = [kept.len(), classes.unwrap_or(1), size(&bench.output()?).0];
        text.row(
            name,
            counts.map(number).into_iter().chain([usage.elapsed, usage.cpu].map(seconds)),
        );
    }
    Ok(())
}

pub(super) fn write_predictions(bench: &Bench, text: &mut Text) -> Result<()> {
    text.paragraph("## Predicting hidden forms");
    text.paragraph(
        "A random tenth of a table's rows is hidden, and `datr induce --predict` reads the rest. \
         A hidden row is right if the theory's dump has it.",
    );
    let tables = small_tables(bench, text)?;
    text.table("Table", ["Hidden", "Right"]);
    let mut shares = Vec::new();
    for (name, table) in &tables {
        let mut all: Vec<_> = rows(table).collect();
        generate::rng().shuffle(&mut all);
        let (hidden, kept) = all.split_at(all.len() / 10);
        bench.write("table.tsv", lines(kept))?;
        bench.run("datr induce table.tsv --predict -o theory.dtr")?;
        bench.run("datr dump theory.dtr --format unimorph")?;
        let given: HashSet<_> = rows(&bench.output()?).map(normalise).collect();
        let right = hidden.iter().filter(|row| given.contains(&normalise(row))).count();
        let share = right as f64 / hidden.len() as f64;
        text.row(name, [number(hidden.len()), percent(share)]);
        shares.push(share);
    }
    text.paragraph(format!("The mean is **{}**.", percent(mean(&shares))));
    Ok(())
}

pub(super) fn write_diffs(bench: &Bench, text: &mut Text) -> Result<()> {
    text.paragraph("## Adding one lexeme");
    text.paragraph(format!(
        "A table of 200 lexemes is induced with and without a random one, {ADDITIONS} times. The \
         figures are the lines added plus the lines removed."
    ));
    let tables = small_tables(bench, text)?;
    text.table("Table", ["Lines changed"]);
    let (mut all, mut rng) = (Vec::new(), generate::rng());
    for (name, table) in &tables {
        let (after, mut lemmas) = (induce(bench, table)?, Vec::from_iter(rows(table).map(lemma)));
        lemmas.dedup();
        let changes = (0..ADDITIONS).map(|_| {
            let added = pick(&mut rng, &lemmas);
            let before = induce(bench, &lines(rows(table).filter(|row| lemma(row) != added)))?;
            let diff = TextDiff::from_lines(&before, &after);
            Ok(diff.iter_all_changes().filter(|line| line.tag() != ChangeTag::Equal).count())
        });
        let mut changes = changes.collect::<Result<Vec<_>>>()?;
        changes.sort_unstable();
        text.row(name, [Vec::from_iter(changes.iter().map(usize::to_string)).join(", ")]);
        all.extend(changes);
    }
    let small = all.iter().filter(|&&lines| lines <= SMALL_DIFF).count() as f64 / all.len() as f64;
    text.paragraph(format!(
        "The median is **{} lines**, and {} are at most {SMALL_DIFF}.",
        median(&all),
        percent(small)
    ));
    Ok(())
}

/// The names and texts of the real tables of 200 lexemes, or failing those of a generated one.
fn small_tables(bench: &Bench, text: &mut Text) -> Result<Vec<(String, String)>> {
    let mut tables = Vec::new();
    for table in Yardstick::read_all(bench, text)? {
        if let Some(language) = table.language() {
            tables.push((language.to_owned(), bench.required_data(&table.path)?));
        }
    }
    if tables.is_empty() {
        tables.push(("generated".into(), generate::table(200, USUAL_CASES)));
    }
    Ok(tables)
}

fn induce(bench: &Bench, table: &str) -> Result<String> {
    bench.write("table.tsv", table)?;
    bench.run("datr induce table.tsv")?;
    bench.output()
}

/// The equations and the tokens of a theory's sentences.
pub(super) fn size(theory: &str) -> (usize, usize) {
    Parser::new(FileId::default(), theory).fold((0, 0), |(equations, count), item| {
        let ItemKind::Sentence(sentence) = item.kind else { return (equations, count) };
        let tokens = tokens(&theory[item.span.range()]).filter(|it| it.kind != TokenKind::Comment);
        (equations + sentence.equations.len(), count + tokens.count())
    })
}

#[cfg(test)]
mod tests {
    #[test]
    fn only_sentences_count_towards_size() {
        assert_eq!(super::size("#hide C.\nX: % a note\n<> == C <root> == a."), (2, 12));
    }
}
