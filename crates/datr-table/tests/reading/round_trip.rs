//! A random table, written in every layout, reads back the same.

use std::collections::BTreeSet;

use datr_table::{
    Filled, Input, Options, Paradigm, Role, Table, Template, read, workbook, write_wide,
};
use proptest::prelude::*;

use crate::seeded;

/// Headers for the lemma, the form and two dimensions, and then the tags of each dimension.
const VOCABULARIES: [[&str; 3]; 4] = [
    ["lemma form case number", "nom gen dat acc", "sg pl du"],
    ["verb form tense person", "prs pst fut prf", "1sg 2sg 3sg"],
    ["начальная вид пад. чис.", "им род дат вин", "ед мн дв"],
    ["見出し 語形 時制 数", "現在 過去 未来 完了", "単数 複数 双数"],
];

const STEMS: [&str; 3] =
    ["([bdgk][aiu]){2,3}[lmr]", "([βδγκ][αιυ]){2,3}[λμρ]", "([ბდგკ][აიუ]){2,3}[ლმრ]"];

type Rows = Vec<Vec<String>>;

/// A lemma, the tags of a cell in alphabetical order, and a form.
type Fact = (String, Vec<String>, String);

#[derive(Debug)]
struct Language {
    headers: Vec<&'static str>,
    sides: Vec<&'static str>,
    tops: Vec<&'static str>,
    lemmas: Vec<String>,
    has_prefixes: bool,
}

fn language() -> impl Strategy<Value = Language> {
    let lemmas = |&stem| {
        prop_oneof![
            9 => prop::collection::hash_set(stem, 2..8),
            1 => prop::collection::hash_set(stem, 100..300),
        ]
    };
    let lemmas = prop::strategy::Union::new(STEMS.iter().map(lemmas));
    let parts =
        (prop::sample::select(&VOCABULARIES), 2..=4_usize, 2..=3_usize, lemmas, any::<bool>());
    parts.prop_map(|([headers, sides, tops], height, width, lemmas, has_prefixes)| {
        let mut lemmas: Vec<String> = lemmas.into_iter().collect();
        lemmas.sort_by_key(|lemma| lemma.chars().rev().collect::<String>());
        let words = |list: &'static str, count| list.split(' ').take(count).collect();
        Language {
            headers: words(headers, 4),
            sides: words(sides, height),
            tops: words(tops, width),
            lemmas,
            has_prefixes,
        }
    })
}

fn row(fields: impl IntoIterator<Item = impl ToString>) -> Vec<String> {
    fields.into_iter().map(|field| field.to_string()).collect()
}

impl Language {
    fn form(&self, lemma: &str, side: usize, top: usize) -> String {
        let (inner, outer) = (["", "e", "os"][top], ["", "n", "t", "sh"][side]);
        if self.has_prefixes {
            format!("{outer}{inner}{lemma}")
        } else {
            format!("{lemma}{inner}{outer}")
        }
    }

    fn cells(&self) -> impl Iterator<Item = (usize, usize)> {
        (0..self.sides.len()).flat_map(|side| (0..self.tops.len()).map(move |top| (side, top)))
    }

    fn facts(&self) -> BTreeSet<Fact> {
        let of = |lemma: &String, (side, top): (usize, usize)| {
            let mut tags = row([self.sides[side], self.tops[top]]);
            tags.sort();
            (lemma.clone(), tags, self.form(lemma, side, top))
        };
        self.lemmas.iter().flat_map(|lemma| self.cells().map(move |cell| of(lemma, cell))).collect()
    }

    /// A row for each form, which `write` makes of the lemma, the form and the two tags.
    fn long(&self, header: Option<[&str; 4]>, write: impl Fn([&str; 4]) -> Vec<String>) -> Rows {
        let mut rows: Rows = header.map(&write).into_iter().collect();
        for lemma in &self.lemmas {
            for (side, top) in self.cells() {
                rows.push(write([
                    lemma,
                    &self.form(lemma, side, top),
                    self.sides[side],
                    self.tops[top],
                ]));
            }
        }
        rows
    }

    /// For each lexeme, what `write` makes of its lemma and its grid, without the headings.
    fn by_lexeme(&self, header: Rows, write: impl Fn(&str, Rows) -> Rows) -> Rows {
        let grid = |lemma: &str| {
            let forms = |side| (0..self.tops.len()).map(move |top| self.form(lemma, side, top));
            let line =
                |side: usize| row([self.sides[side].to_owned()].into_iter().chain(forms(side)));
            (0..self.sides.len()).map(line).collect()
        };
        header.into_iter().chain(self.lemmas.iter().flat_map(|it| write(it, grid(it)))).collect()
    }

    fn layouts(&self) -> Vec<(&'static str, Rows)> {
        let [lemma, form, side, top] = self.headers[..] else { unreachable!() };
        let header = Some([lemma, form, side, top]);
        let over_tops = |first: &[&str]| row(first.iter().chain(&self.tops));
        let names =
            self.cells().map(|(side, top)| format!("{} {}", self.sides[side], self.tops[top]));
        let wide = self.by_lexeme(
            vec![row([lemma.to_owned()].into_iter().chain(names))],
            |lemma, grid| {
                vec![row([lemma]
                    .into_iter()
                    .chain(grid.iter().flat_map(|it| &it[1..]).map(|it| &**it)))]
            },
        );
        let transposed =
            (0..wide[0].len()).map(|it| row(wide.iter().map(|row| &row[it]))).collect();
        let with_lemma = |is_once: bool| {
            self.by_lexeme(vec![over_tops(&[lemma, side])], |lemma, mut grid| {
                for (i, row) in grid.iter_mut().enumerate() {
                    row.insert(0, if is_once && i > 0 { "" } else { lemma }.into());
                }
                grid
            })
        };
        let stacked = |above: &dyn Fn(&str) -> Rows| {
            self.by_lexeme(vec![], |lemma, grid| [above(lemma), grid].concat())
        };
        vec![
            ("unimorph", self.long(None, |[l, f, a, b]| row([l, f, &format!("{a};{b}")]))),
            ("tags between", self.long(None, |[l, f, a, b]| row([l, &format!("{a};{b}"), f]))),
            ("form first", self.long(None, |[l, f, a, b]| row([f, l, &format!("{a};{b}")]))),
            ("keys", self.long(None, |[l, f, a, b]| row([l, &format!("case={a},num={b}"), f]))),
            (
                "segmented",
                self.long(None, |[l, f, a, b]| row([l, f, &format!("{a}|{b}"), &format!("{l}|x")])),
            ),
            ("long", self.long(header, |fields| row(fields))),
            ("long backwards", self.long(header, |[l, f, a, b]| row([b, a, f, l]))),
            (
                "paralex",
                [
                    vec![row(["lexeme", "cell", "orth_form"])],
                    self.long(None, |[l, f, a, b]| row([l, &format!("{a}.{b}"), f])),
                ]
                .concat(),
            ),
            ("wide", wide),
            ("transposed", transposed),
            ("rows", with_lemma(false)),
            ("rows with the lemma once", with_lemma(true)),
            ("grids", stacked(&|lemma| vec![vec![], row([lemma]), over_tops(&[""])])),
            ("grids without gaps", stacked(&|lemma| vec![row([lemma]), over_tops(&[side])])),
            ("grids with corners", stacked(&|lemma| vec![over_tops(&[lemma])])),
        ]
    }

    /// Without the cell that a wide table makes of lemmas under an unknown header.
    fn facts_of(&self, table: &Table) -> BTreeSet<Fact> {
        let mut facts = BTreeSet::new();
        for lexeme in &table.lexemes {
            for entry in &lexeme.entries {
                let cell = &table.cells[entry.cell.index()];
                let mut tags = row(&cell.tags);
                tags.sort();
                if let (Role::Form, Some(form), false) =
                    (cell.role, entry.value.form(), tags == [self.headers[0]])
                {
                    facts.insert((lexeme.lemma.to_string(), tags, form.to_owned()));
                }
            }
        }
        facts
    }
}

fn text(rows: &Rows, separator: &str) -> String {
    let quote = |field: &String| {
        if field.contains(separator) { format!("\"{field}\"") } else { field.clone() }
    };
    rows.iter()
        .map(|row| row.iter().map(quote).collect::<Vec<_>>().join(separator) + "\r\n")
        .collect()
}

fn table(input: Input) -> Result<Table, TestCaseError> {
    Ok(read(&[input], &Options::default()).map_err(|it| TestCaseError::fail(it.to_string()))?.0)
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 64, ..seeded() })]

    #[test]
    fn every_layout_reads_back(language in language(), separator in "[\t,;]") {
        for (name, rows) in language.layouts() {
            let table = table(Input::text(name, text(&rows, &separator)))?;
            prop_assert!(language.facts_of(&table) == language.facts(), "{name}");
        }
    }

    #[test]
    fn what_we_write_reads_back(language in language()) {
        let original = table(Input::text("t", text(&language.layouts()[0].1, "\t")))?;
        let paradigms = original.lexemes.iter().map(|lexeme| {
            let mut paradigm = Paradigm::new(lexeme.lemma.to_string());
            for &cell in &original.display_order {
                paradigm.add(original.cells[cell.index()].tags.clone(), &row(lexeme.forms(cell)));
            }
            paradigm
        });
        let grids = Input::workbook("grids", workbook(paradigms).unwrap());
        for input in [grids, Input::text("wide", write_wide(&original, ','))] {
            prop_assert!(language.facts_of(&table(input)?) == language.facts());
        }
    }

    #[test]
    fn every_layout_is_filled_where_it_was_emptied(language in language(), separator in "[\t,;]") {
        let form = language.form(&language.lemmas[1], 1, 1);
        for (name, rows) in language.layouts() {
            let empty = |field: &String| if *field == form { String::new() } else { field.clone() };
            let emptied: Rows = rows.iter().map(|row| row.iter().map(empty).collect()).collect();
            let input = Input::text(name, text(&emptied, &separator));
            let filled = Template::read(&input, &Options::default()).and_then(|it| it.fill(|_, _| Some(form.clone())));
            prop_assert!(filled == Ok(Filled::Text(text(&rows, &separator))), "{name}");
        }
    }
}
