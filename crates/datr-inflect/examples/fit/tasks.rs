//! The tasks that the weights are fitted on, cut from training files or from invented languages.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;
use std::{fs, io};

use datr_inflect::{Inflector, Trial};
use datr_table::Table;

use crate::dice::{Dice, lot};
use crate::planted::Language;

/// About how many questions one task asks.
const QUESTIONS: usize = 400;

/// How many languages are invented.
const PLANTED: usize = 2500;

/// The languages that both shared tasks have, which must be left out of a fit together.
const NAMES: [(&str, &str); 8] = [
    ("ara", "arabic"),
    ("heb", "hebrew"),
    ("hun", "hungarian"),
    ("hye", "armenian"),
    ("kat", "georgian"),
    ("pol", "polish"),
    ("slk", "slovak"),
    ("tur", "turkish"),
];

/// How a task keeps cells back.
#[derive(Clone, Copy)]
struct Hiding {
    /// One cell in so many has no example.
    one_in: u64,
    /// How many questions are about those cells, and how many about the others.
    questions: [usize; 2],
}

const SOME_HIDDEN: Hiding = Hiding { one_in: 6, questions: [QUESTIONS, QUESTIONS / 2] };

/// The questions about one hidden cell are much alike, so many short tasks teach the most.
const MANY_HIDDEN: Hiding = Hiding { one_in: 3, questions: [QUESTIONS / 2, 0] };

/// Rows of one language to learn from, and others to ask about.
pub(crate) struct Task {
    pub(crate) kind: &'static str,
    pub(crate) language: String,
    examples: Vec<String>,
    questions: Vec<String>,
}

/// Every task, given the folder that holds `conll2017` and `sigmorphon2022`.
pub(crate) fn all(data: &Path) -> io::Result<Vec<Task>> {
    let (mut tasks, task1) = (Vec::new(), data.join("conll2017/task1"));
    for (language, rows) in training_files(&task1, "-train-high")? {
        let few = |size| fs::read_to_string(task1.join(format!("{language}-train-{size}")));
        tasks.extend(scattered_forms(&language, &rows, &few("low")?, &few("medium")?));
        tasks.extend(unseen_cells(&language, &rows, SOME_HIDDEN, &[700]));
        tasks.extend(unseen_cells(&language, &rows, MANY_HIDDEN, &[400, 700, 700, 2500]));
        tasks.extend(small_tables(&language, &rows, 1, 12));
    }
    for (language, rows) in training_files(&data.join("conll2017/task2"), "-train-high")? {
        tasks.extend(whole_paradigms(&language, &rows));
        tasks.extend(
            [2, 3, 6].into_iter().flat_map(|cells| small_tables(&language, &rows, cells, 32)),
        );
    }
    for (code, rows) in training_files(&data.join("sigmorphon2022"), "_large.train")? {
        let language = NAMES.iter().find(|name| name.0 == code).map_or(&*code, |name| name.1);
        for (hiding, sizes) in [
            (SOME_HIDDEN, &[300, 700, 700, 1500, 7000, 7000, 7000][..]),
            (MANY_HIDDEN, &[300, 500, 700, 700, 700, 700, 1000, 2500]),
        ] {
            tasks.extend(unseen_cells(language, &rows, hiding, sizes));
        }
    }
    tasks.extend((0..PLANTED).map(planted));
    Ok(tasks)
}

/// Tasks of these `sizes` in which most questions are about cells that have no example.
fn unseen_cells(language: &str, rows: &[String], hiding: Hiding, sizes: &[usize]) -> Vec<Task> {
    let task = |(number, &size): (usize, &usize)| {
        let number = format!("{} {number}", hiding.one_in);
        let is_hidden =
            |row: &String| lot(&format!("{number}{}", field(row, 2))).is_multiple_of(hiding.one_in);
        let mut rows = rows.to_vec();
        rows.sort_by_cached_key(|row| lot(&format!("{number}{row}")));
        let (mut questions, mut examples): (Vec<_>, Vec<_>) = rows.into_iter().partition(is_hidden);
        questions.truncate(hiding.questions[0]);
        questions.extend(examples.drain(..hiding.questions[1].min(examples.len() / 2)));
        examples.truncate(size);
        let kind = if size < 2000 { "unseen cells, few forms" } else { "unseen cells, many forms" };
        Task { kind, language: language.to_owned(), examples, questions }
    };
    let tasks = sizes.iter().enumerate().map(task);
    tasks.filter(|task| !task.examples.is_empty() && !task.questions.is_empty()).collect()
}

/// Each language's file in `folder` whose name has `ending`, with its rows shuffled.
fn training_files(folder: &Path, ending: &str) -> io::Result<BTreeMap<String, Vec<String>>> {
    let mut files = BTreeMap::new();
    for entry in fs::read_dir(folder)? {
        let entry = entry?;
        if let Some(language) = entry.file_name().to_string_lossy().strip_suffix(ending) {
            let mut rows: Vec<String> =
                fs::read_to_string(entry.path())?.lines().map(Into::into).collect();
            rows.sort_by_cached_key(|row| lot(row));
            files.insert(language.to_owned(), rows);
        }
    }
    Ok(files)
}

/// Tasks whose examples are odd forms of many lexemes.
fn scattered_forms(language: &str, high: &[String], low: &str, medium: &str) -> Vec<Task> {
    let taken: BTreeSet<&str> = low.lines().chain(medium.lines()).collect();
    let spare: Vec<&str> =
        high.iter().map(String::as_str).filter(|row| !taken.contains(row)).collect();
    let mut spare = spare.into_iter().cycle();
    let high = |size: usize| high.iter().rev().take(size).map(String::as_str).collect();
    let samples: [(_, Vec<&str>); 8] = [
        ("100 forms", low.lines().collect()),
        ("100 forms", high(100)),
        ("300 forms", high(300)),
        ("1,000 forms", medium.lines().collect()),
        ("1,000 forms", high(1000)),
        ("3,000 forms", high(3000)),
        ("10,000 forms", high(10_000)),
        ("10,000 forms", high(10_000)),
    ];
    let task = |(kind, examples): (_, Vec<&str>)| {
        // With many examples few answers are wrong, so it takes more questions to learn from them.
        let asked: BTreeSet<&str> = spare.by_ref().take(QUESTIONS + examples.len() / 10).collect();
        let examples = examples.into_iter().filter(|row| !asked.contains(row));
        Task {
            kind,
            language: language.to_owned(),
            examples: examples.map(Into::into).collect(),
            questions: asked.into_iter().map(Into::into).collect(),
        }
    };
    samples.into_iter().map(task).collect()
}

/// Tasks whose examples are mostly whole paradigms.
fn whole_paradigms(language: &str, rows: &[String]) -> Vec<Task> {
    // Of 200 lexemes: how many are whole, how many have gaps, and how many tenths of those show.
    let shapes = [
        ("paradigms, a tenth hidden", 0, 200, 9),
        ("paradigms, half hidden", 0, 200, 5),
        ("paradigms, a fifth given", 150, 50, 2),
        ("paradigms, a fifth given", 40, 50, 2),
        ("paradigms, a fifth given", 10, 50, 2),
        ("paradigms, lemma alone", 130, 70, 0),
        ("paradigms, lemma alone", 25, 100, 0),
        ("paradigms, lemma alone", 6, 100, 0),
    ];
    let task = |(kind, whole, with_gaps, tenths): (_, u64, u64, u64)| {
        let lexeme = |row: &str| (lot(field(row, 0)) + 7 * whole) % 200;
        let used = rows.iter().filter(|row| lexeme(row) < whole + with_gaps).cloned();
        let (examples, mut questions): (Vec<_>, Vec<_>) =
            used.partition(|row| lexeme(row) < whole || lot(row) % 10 < tenths);
        questions.truncate(QUESTIONS);
        Task { kind, language: language.to_owned(), examples, questions }
    };
    shapes.into_iter().map(task).filter(|task| !task.examples.is_empty()).collect()
}

/// Tasks the size of what people type: a few cells of a few lexemes.
fn small_tables(language: &str, rows: &[String], width: usize, count: usize) -> Vec<Task> {
    let task = |number: usize| {
        let lemma = field(rows.get(number)?, 0);
        let own = rows[number..].iter().filter(|row| field(row, 0) == lemma);
        let cells: Vec<&str> = own.map(|row| field(row, 2)).take(width).collect();
        let mut rows: Vec<&String> =
            rows.iter().filter(|row| cells.contains(&field(row, 2))).collect();
        rows.sort_by_cached_key(|row| lot(&format!("{number}{}", field(row, 0))));
        let mut lexemes = rows.chunk_by(|a, b| field(a, 0) == field(b, 0));
        let whole = lexemes.by_ref().take([4, 8, 16, 40][number % 4]);
        let mut examples: Vec<String> = whole.flatten().map(|&row| row.clone()).collect();
        let mut questions = Vec::new();
        for (index, lexeme) in lexemes.take(30 / width).enumerate() {
            let (given, asked) = lexeme.split_at(usize::from(index < 4 && lexeme.len() > 1));
            examples.extend(given.iter().map(|&row| row.clone()));
            questions.extend(asked.iter().map(|&row| row.clone()));
        }
        let kind = if width == 1 { "small lists of pairs" } else { "small tables" };
        (!questions.is_empty()).then(|| Task {
            kind,
            language: language.to_owned(),
            examples,
            questions,
        })
    };
    (0..count).filter_map(task).collect()
}

/// A small table of an invented language, and a few more of its lexemes.
fn planted(seed: usize) -> Task {
    let dice = &mut Dice::new(seed);
    let language = Language::new(dice);
    let lexemes = *dice.pick(&[6, 12, 24, 24, 48, 100]);
    let mut examples = Vec::from_iter((0..lexemes).flat_map(|_| language.lexeme(dice)));
    let mut questions = Vec::new();
    for number in 0..6 {
        let mut rows = language.lexeme(dice);
        if number == 0 && rows.len() > 1 {
            examples.push(rows.swap_remove(dice.below(rows.len())));
        }
        questions.extend(rows);
    }
    Task { kind: "invented languages", language: format!("invented {seed}"), examples, questions }
}

fn field(row: &str, index: usize) -> &str {
    row.split('\t').nth(index).unwrap_or_default()
}

impl Task {
    pub(crate) fn run(&self) -> Result<Vec<Trial>, datr_table::Error> {
        let inflector = Inflector::new(&Table::parse(&self.examples.join("\n"))?);
        Ok(Trial::for_each_form(&inflector, &Table::parse(&self.questions.join("\n"))?))
    }
}
