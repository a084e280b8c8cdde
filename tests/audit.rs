//! `datr audit`.

use insta::assert_snapshot;
use serde_json::Value;

use crate::support::{Sandbox, data, repository};

type Rows = Vec<Vec<String>>;

/// The Latin nouns, as `change` leaves their rows. The header is the first.
fn latin(change: impl FnOnce(&mut Rows)) -> Rows {
    let text = std::fs::read_to_string(repository("fixtures/latin-nouns.csv")).unwrap();
    let mut rows = text.lines().map(|row| row.split(',').map(String::from).collect()).collect();
    change(&mut rows);
    rows
}

fn row<'a>(rows: &'a mut Rows, lemma: &str) -> &'a mut Vec<String> {
    rows.iter_mut().find(|row| row[0] == lemma).unwrap()
}

/// The Latin nouns with each first form replaced by the second.
fn retyped(changes: &[(&str, &str)]) -> Rows {
    latin(|rows| {
        for &(old, new) in changes {
            *rows.iter_mut().flat_map(|row| &mut row[1..]).find(|it| *it == old).unwrap() =
                new.into();
        }
    })
}

fn wide(rows: &Rows) -> Sandbox {
    Sandbox::new().with("t.csv", rows.iter().map(|row| row.join(",") + "\n").collect::<String>())
}

/// A row of lemma, form and tags for each form.
fn long(rows: &Rows) -> Vec<String> {
    let of_row = |row: &Vec<String>| {
        let line = |(form, cell)| format!("{}\t{form}\t{cell}\n", row[0]);
        row.iter().zip(&rows[0]).skip(1).map(line).collect::<Vec<_>>()
    };
    rows[1..].iter().flat_map(of_row).collect()
}

fn objects(sandbox: &Sandbox, file: &str) -> Vec<Value> {
    let lines = sandbox.run(&["audit", file, "--format", "json"]).success();
    lines.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

/// The kind, form and expected form of each likely mistake, sorted.
fn likely(sandbox: &Sandbox, file: &str) -> Vec<String> {
    let mut found = objects(sandbox, file);
    found.retain(|it| it["confidence"].as_f64().unwrap() >= 0.5);
    let gist =
        |it: &Value| ["kind", "form", "expected"].map(|key| it[key].as_str().unwrap()).join(" ");
    let mut found: Vec<_> = found.iter().map(gist).collect();
    found.sort();
    found
}

#[test]
fn a_clean_table_has_no_likely_mistakes_and_induce_claims_none() {
    for name in
        ["latin-nouns.csv", "german-verbs.csv", "grammars/turkish.csv", "grammars/arabic.csv"]
    {
        let file = repository(&format!("fixtures/{name}"));
        let run = Sandbox::new().run(&["audit", &file]);
        assert!(run.stderr.contains("no likely mistakes"), "{name}: {run:?}");
        assert_eq!(run.success(), "");
    }
    assert!(!wide(&latin(|_| ())).run(&["induce", "t.csv"]).stderr.contains("audit"));
}

#[test]
fn slips_come_with_their_place_the_form_expected_and_why() {
    let sandbox = wide(&retyped(&[("puellārum", "puelārum"), ("servōs", "servōrum")]));
    let run = sandbox.run(&["audit", "t.csv"]);
    assert!(run.stderr.contains("\n2 likely mistakes"), "{run:?}");
    assert_snapshot!(run.success(), @r"
    t.csv:3: puella GEN;PL: puelārum, expected puellārum (99%)
        it lacks `l`; puellae -> puellārum is like stēllae -> stēllārum (6 for, 0 against)
    t.csv:10: servus ACC;PL: servōrum, expected servōs (97%)
        it is the same as GEN;PL; serve -> servōs is like horte -> hortōs (7 for, 0 against)
    ");
}

#[test]
fn json_has_an_object_for_each_suspect() {
    let sandbox = wide(&retyped(&[("aquam", "aqaum")]));
    let first = &objects(&sandbox, "t.csv")[0];
    let fields =
        ["lemma", "form", "tags", "expected", "file"].map(|key| first[key].as_str().unwrap());
    assert_eq!(fields, ["aqua", "aqaum", "ACC;SG", "aquam", "t.csv"]);
    assert!(first["line"] == 4 && first["confidence"].as_f64().unwrap() > 0.5, "{first}");
    sandbox.run(&["audit", "t.csv", "-o", "found.jsonl"]).success();
    assert!(sandbox.read("found.jsonl").starts_with(&first.to_string()));
    assert_eq!(sandbox.run(&["audit", "t.csv", "-o", "found.xlsx"]).status, 2);
}

#[test]
fn all_adds_the_less_doubtful_forms() {
    let (sandbox, file) = (Sandbox::new(), repository("fixtures/grammars/russian.csv"));
    let count = |args: &[&str]| sandbox.run(args).success().matches(", expected ").count();
    assert!(count(&["audit", &file]) < count(&["audit", &file, "--all"]));
    assert_eq!(count(&["audit", &file, "--all"]), objects(&sandbox, &file).len());
}

#[test]
fn an_irregular_word_that_agrees_with_itself_ranks_below_a_slip() {
    let mut rows = retyped(&[("terrās", "terās")]);
    let mut irregular = row(&mut rows, "rosa").clone();
    for (column, form) in irregular.iter_mut().enumerate() {
        *form = form.replace("ros", if column < 7 { "pal" } else { "pel" });
    }
    rows.push(irregular);
    assert_eq!(likely(&wide(&rows), "t.csv"), ["typo terās terrās"]);
}

#[test]
fn two_cells_that_changed_places_are_named() {
    let sandbox = wide(&latin(|rows| row(rows, "puella").swap(4, 8)));
    assert_eq!(
        likely(&sandbox, "t.csv"),
        ["swapped puellam puellārum", "swapped puellārum puellam"]
    );
}

#[test]
fn a_shifted_row_is_one_suspect_even_with_an_irregular_stem() {
    let to_the_left = wide(&latin(|rows| row(rows, "via")[3..].rotate_left(1)));
    assert_eq!(likely(&to_the_left, "t.csv"), ["shifted viam viae"]);
    let to_the_right = wide(&latin(|rows| {
        row(rows, "homō").insert(2, String::new());
        row(rows, "homō").pop();
    }));
    assert_eq!(likely(&to_the_right, "t.csv"), ["shifted hominis hominī"]);
    assert!(objects(&to_the_right, "t.csv")[0]["others"].as_array().unwrap().len() > 5);
}

#[test]
fn rows_under_each_others_lemmas_are_named() {
    let sandbox = wide(&latin(|rows| {
        row(rows, "servus")[0] = "?".into();
        row(rows, "rosa")[0] = "servus".into();
        row(rows, "?")[0] = "rosa".into();
    }));
    assert_eq!(likely(&sandbox, "t.csv"), ["other-lexeme rosa servus", "other-lexeme servus rosa"]);
}

#[test]
fn a_look_alike_letter_is_named_in_a_form_and_in_a_lemma() {
    let mut rows = retyped(&[("rosam", "r\u{43e}sam")]);
    row(&mut rows, "via")[0] = "vi\u{430}".into();
    let text = wide(&rows).run(&["audit", "t.csv"]).success();
    assert!(text.contains("it has Cyrillic `\u{43e}` (U+043E) for Latin `o` (U+006F)"), "{text}");
    assert!(text.contains("t.csv:6: vi\u{430} lemma: vi\u{430}, expected via"), "{text}");
}

#[test]
fn a_letter_that_an_orthography_borrows_is_no_look_alike() {
    let rows = ["бæх", "хæдзар", "лæг", "сæр", "къух", "CD-диск"]
        .map(|it| format!("{it}\t{it}тæ\tN;PL\n"));
    let sandbox = Sandbox::new().with("t.tsv", rows.concat());
    assert_eq!(likely(&sandbox, "t.tsv"), [""; 0]);
    assert!(sandbox.run(&["audit", "t.tsv"]).stderr.contains("note: with only 6 lexemes"));
}

#[test]
fn long_and_sparse_tables_are_audited_whatever_their_order_and_the_threads() {
    let mut lines = long(&retyped(&[("stēllārum", "stēlkārum")]));
    lines = (0..)
        .zip(lines)
        .filter(|(at, it)| at % 5 < 3 || it.contains("lk"))
        .map(|it| it.1)
        .collect();
    let sandbox = Sandbox::new().with("t.tsv", lines.concat());
    assert_eq!(objects(&sandbox, "t.tsv")[0]["expected"], "stēllārum");
    lines.reverse();
    let sandbox = sandbox.with("r.tsv", lines.concat());
    let without_places = |file, threads| {
        let mut command = sandbox.command(&["audit", file, "--all"]);
        let text =
            String::from_utf8(command.env("RAYON_NUM_THREADS", threads).output().unwrap().stdout);
        Vec::from_iter(text.unwrap().lines().map(|it| it.split_once(' ').unwrap().1.to_owned()))
    };
    assert_eq!(without_places("t.tsv", "1"), without_places("r.tsv", "4"));
}

#[test]
fn induce_points_to_a_mistake_and_its_theory_is_audited_at_the_node() {
    let sandbox = wide(&retyped(&[("puellārum", "puelārum")]));
    let run = sandbox.run(&["induce", "t.csv", "-o", "t.dtr"]);
    let note = "note: t.csv:3: `puelārum` may be a mistake; `datr audit` lists such forms\n";
    assert!(run.stderr.ends_with(note), "{run:?}");
    let first = &objects(&sandbox, "t.dtr")[0];
    assert!(first["expected"] == "puellārum" && first["file"] == "t.dtr", "{first}");
    let line = first["line"].as_u64().unwrap() as usize;
    assert!(sandbox.read("t.dtr").lines().nth(line - 1).unwrap().starts_with("Puella:"));
}

#[test]
fn very_long_words_and_many_variants_are_audited() {
    let (mut lines, stem) = (long(&retyped(&[("aquam", "aqaum")])), "ab".repeat(5000));
    lines.extend(["gen.sg", "dat.sg"].map(|cell| format!("{stem}a\t{stem}{cell}\t{cell}\n")));
    lines.extend((0..1000).map(|number| format!("cōpia\tcōpi{number}\tnom.pl\n")));
    let found = likely(&Sandbox::new().with("t.tsv", lines.concat()), "t.tsv");
    assert!(found.contains(&"typo aqaum aquam".to_owned()));
}

#[test]
#[cfg_attr(not(has_data), ignore = "needs DATR_DATA")]
fn the_first_suspects_of_a_real_table_are_the_spoilt_forms() {
    for language in ["french", "polish"] {
        let text = std::fs::read_to_string(data(&format!("conll2017/task2/{language}-train-high")));
        let mut rows: Vec<String> = text.unwrap().lines().map(|row| format!("{row}\n")).collect();
        for (nth, row) in rows.iter_mut().skip(99).step_by(100).enumerate() {
            let (lemma, rest) = row.split_once('\t').unwrap();
            let (at, _) = rest
                .char_indices()
                .nth(nth % rest.split('\t').next().unwrap().chars().count())
                .unwrap();
            row.remove(lemma.len() + 1 + at);
        }
        let (found, spoilt) =
            (objects(&Sandbox::new().with("t.tsv", rows.concat()), "t.tsv"), rows.len() / 100);
        let hits =
            found[..spoilt].iter().filter(|it| it["line"].as_u64().unwrap() % 100 == 0).count();
        assert!(100 * hits >= 92 * spoilt, "{language}: {hits} of {spoilt}");
    }
}
