//! Tables of every kind, from the file to a theory and back.

use crate::support::{Sandbox, data, fault, repository};

const LATIN: &str = include_str!("../fixtures/latin-nouns.csv");

/// The theory's forms as sorted UniMorph rows, with spaces for tabs and each row's tags sorted.
fn forms(sandbox: &Sandbox, theory: &str) -> Vec<String> {
    let dump = sandbox.run_with_input(&["dump", "-", "--format", "unimorph"], theory).success();
    rows(&dump)
}

fn rows(unimorph: &str) -> Vec<String> {
    let row = |line: &str| {
        let (words, tags) = line.rsplit_once('\t')?;
        let mut tags: Vec<String> = tags.split(';').map(str::to_uppercase).collect();
        tags.sort();
        Some(format!("{} {}", words.replace('\t', " "), tags.join(";")))
    };
    let mut rows: Vec<String> = unimorph.lines().filter_map(row).collect();
    rows.sort();
    rows
}

/// Induces a theory, checks it against the same table, and gives its forms.
fn round_trip(sandbox: &Sandbox, table: &[&str]) -> Vec<String> {
    sandbox.run(&[&["induce", "-o", "out.dtr"], table].concat()).success();
    sandbox.run(&[&["check", "out.dtr"], table].concat()).success();
    forms(sandbox, &sandbox.read("out.dtr"))
}

fn refusal(sandbox: &Sandbox, table: &[&str]) -> String {
    let run = sandbox.run(&[&["induce"], table].concat());
    assert_eq!((run.status, run.stdout.as_str()), (2, ""));
    run.stderr
}

#[test]
fn unimorph_comes_back_as_written() {
    let table = "null\tnulls\tN;PL\nnull\tnulled\tV;PST\n007\t007's\tN;PL\nNull\t\"Null\"\tN;PL\n\
                 fish\tfish\tN;PL\nfish\tfishes\tPL;N\ngo\thas gone\tV;PRF\nкот\tкоты́\tN;PL\n";
    assert_eq!(round_trip(&Sandbox::new().with("t.tsv", table), &["t.tsv"]), rows(table));
}

#[test]
fn a_document_is_refused_as_such() {
    let run = Sandbox::new().with("forms.PDF", "%PDF-1.4\n1 0 obj\n").run(&["induce", "forms.PDF"]);
    assert!(run.stderr.contains("forms.PDF is a document or a picture"), "{}", run.stderr);
}

#[test]
fn the_column_of_lemmas_can_be_corrected() {
    let sandbox = Sandbox::new()
        .with("t.csv", "word,base,sg,pl\nrose,ros,rosa,rosae\nwater,aqu,aqua,aquae\n");
    let first_rows = |options: &[&str]| {
        let theory = sandbox.run(&[&["induce", "t.csv"], options].concat()).success();
        forms(&sandbox, &theory)[..3].join(", ")
    };
    assert_eq!(first_rows(&["--lemmas", "Base"]), "aqu aqua SG, aqu aquae PL, aqu water WORD");
    assert_eq!(
        first_rows(&["--attributes", "word,base"]),
        "aqua aqu BASE, aqua aqua SG, aqua aquae PL"
    );
    let slip = sandbox.run(&["induce", "t.csv", "--lemmas", "bass"]);
    assert!(slip.stderr.contains("there is no column `bass`"), "{}", slip.stderr);
}

#[test]
fn a_wide_table_keeps_homonyms_attributes_and_gaps() {
    let table =
        "lemma,gender,Sg,Pl\nBank,f,Bank,Bänke\nBank,f,Bank,Banken\nObst,n,Obst,-\nEi,,,Eier\n";
    assert_eq!(
        round_trip(&Sandbox::new().with("t.csv", table), &["t.csv"]),
        [
            "Bank Bank SG",
            "Bank Bank SG",
            "Bank Banken PL",
            "Bank Bänke PL",
            "Bank f GENDER",
            "Bank f GENDER",
            "Ei Eier PL",
            "Obst Obst SG",
            "Obst n GENDER",
        ]
    );
}

#[test]
fn variants_are_suggested_and_split_on_request() {
    let sandbox = Sandbox::new().with("t.csv", "lemma,pl\nfish,fish/fishes\n");
    let stderr = sandbox.run(&["induce", "t.csv"]).stderr;
    assert!(stderr.contains("wide table: 1 lexeme, 1 cell, 1 form\n"), "{stderr}");
    assert!(stderr.contains("`--variants '/'` would split it"), "{stderr}");
    assert_eq!(round_trip(&sandbox, &["t.csv"]), ["fish fish/fishes PL"]);
    let split = round_trip(&sandbox, &["t.csv", "--variants", "/"]);
    assert_eq!(split, ["fish fish PL", "fish fishes PL"]);
}

#[test]
fn a_paralex_package_is_read_from_its_own_folder() {
    let table = "lexeme,cell,phon_form,orth_form\nrex,sg,r eː k s,rēx\nrex,pl,r eː ɡ eː s,rēgēs\n";
    let sandbox = Sandbox::new()
        .with("p/latin.json", r#"{"resources": [{"name": "forms", "path": "forms.csv"}]}"#)
        .with("p/forms.csv", table);
    assert_eq!(round_trip(&sandbox, &["p/latin.json"]), ["rex rēgēs PL", "rex rēx SG"]);
    assert_eq!(
        round_trip(&sandbox, &["p/forms.csv", "--column", "phon_form"]),
        ["rex r eː k s SG", "rex r eː ɡ eː s PL"]
    );
}

#[test]
fn files_of_several_kinds_make_one_table() {
    let sandbox = Sandbox::new().with("a", "cat\tcats\n").with("b.txt", "go\twent\tV;PST\n");
    assert_eq!(round_trip(&sandbox, &["a", "b.txt"]), ["cat cats FORM", "go went PST;V"]);
}

#[test]
fn the_way_a_table_is_saved_leaves_no_trace_in_the_theory() {
    let sandbox = Sandbox::new();
    let clean = sandbox.run(&["induce", &repository("fixtures/latin-nouns.csv")]).success();
    assert_eq!(forms(&sandbox, &clean).len(), 43 * 12);
    assert_eq!(sandbox.run_with_input(&["induce", "-"], LATIN).success(), clean);

    let (header, body) = LATIN.split_once('\n').unwrap();
    let reversed: Vec<&str> = body.lines().rev().collect();
    let utf_16 = format!("\u{feff}{}", LATIN.replace(',', "\t"));
    for saved in [
        format!("\u{feff}{}", LATIN.replace(',', ";").replace('\n', "\r\n")).into_bytes(),
        format!("Latin nouns,,\n\n{}", LATIN.replace('\n', "\n,,\n")).into_bytes(),
        LATIN.replace(',', " , ").replace('ā', "a\u{304}").into_bytes(),
        format!("{header}\n{}", reversed.join("\n")).into_bytes(),
        utf_16.encode_utf16().flat_map(u16::to_le_bytes).collect(),
    ] {
        assert_eq!(Sandbox::new().with("t.csv", saved).run(&["induce", "t.csv"]).success(), clean);
    }
}

#[test]
fn a_workbook_is_known_by_its_content() {
    let workbook = include_bytes!("../fixtures/latin-nouns.xlsx");
    let sandbox = Sandbox::new().with("download", workbook);
    let from_text = sandbox.run_with_input(&["induce", "-"], LATIN).success();
    assert_eq!(sandbox.run(&["induce", "download"]).success(), from_text);
}

#[test]
fn unreadable_tables_are_refused_with_the_cause() {
    let sandbox = Sandbox::new()
        .with("short.tsv", "a\tas\tN;PL\n\nb\tN;PL\n")
        .with("verbs.tsv", "sing\tsang\tsung\nring\trang\trung\n")
        .with("t.tsv.gz", b"\x1f\x8b\x08\x00")
        .with("old.csv", b"lemma,pl\nB\xe4r,B\xe4ren\n");
    for (file, cause) in [
        ("short.tsv", "short.tsv:3: expected 3 columns but found 2"),
        ("verbs.tsv", "--table wide"),
        ("t.tsv.gz", "t.tsv.gz is compressed"),
        ("old.csv", "--encoding"),
    ] {
        let message = refusal(&sandbox, &[file]);
        assert!(message.contains(cause), "{message}");
    }
    let theory = sandbox.run(&["induce", "old.csv", "--encoding", "latin1"]).success();
    assert_eq!(forms(&sandbox, &theory), ["Bär Bären PL"]);
}

#[test]
#[cfg_attr(not(has_data), ignore = "needs DATR_DATA")]
fn the_real_latin_nouns_are_the_same_in_every_kind() {
    let wide = data("wide/latin-nouns.csv");
    let sandbox = Sandbox::new();
    let expected = round_trip(&sandbox, &[&wide]);
    assert_eq!(expected.len(), 12_355);
    for paralex in ["latin.package.json", "forms.csv"] {
        let path = data(&format!("paralex/latin-nouns/{paralex}"));
        assert_eq!(round_trip(&sandbox, &[&path]), expected);
    }
}

#[test]
fn tables_as_people_keep_them_give_their_lexemes_and_cells() {
    let sandbox = Sandbox::new();
    for (file, summary, sample) in [
        ("long-possessor.csv", "2 lexemes, 4 cells, 8 forms", "ev evlerin PL;YOURS"),
        ("long-pos.csv", "2 lexemes, 2 cells, 4 forms", "walk walks SG"),
        ("paralex-missing.csv", "1 lexeme, 2 cells, 2 forms", "cat k æ t s PL"),
        ("nested-order.tsv", "2 lexemes, 1 cell, 2 forms", "ikusi ikusina"),
        ("form-first.tsv", "3 lexemes, 2 cells, 6 forms", "mouse mice N;PL"),
        ("row-per-tense.csv", "2 lexemes, 6 cells, 12 forms", "comer comerás 2SG;FUTURE"),
        ("row-per-case.csv", "2 lexemes, 4 cells, 8 forms", "via viārum GEN;PL"),
        ("first-pair.tsv", "5 lexemes, 1 cell, 5 forms", "1 first FORM"),
        ("header-like-pairs.tsv", "4 lexemes, 1 cell, 4 forms", "word form FORM"),
        ("placeholders.csv", "5 lexemes, 2 cells, 7 forms, 3 unknown", "hat hats PL"),
        ("empty-notes.csv", "2 lexemes, 2 cells, 4 forms", "dog dogs PL"),
        ("bantu-classes.csv", "3 lexemes, 3 cells, 9 forms", "zuri kizuri 7;CLASS"),
        ("transposed.csv", "3 lexemes, 4 cells, 12 forms", "aqua aquārum GEN;PL"),
        ("grids.csv", "2 lexemes, 4 cells, 8 forms", "via viārum GEN;PL"),
        ("key-value.tsv", "2 lexemes, 2 cells, 4 forms", "sehen sah 1;PST;SG;V"),
        ("segmented.tsv", "2 lexemes, 2 cells, 4 forms", "ev evde LOC;N;SG"),
        ("tag-order.tsv", "2 lexemes, 2 cells, 4 forms", "piga wanipiga"),
        ("paralex-cells.csv", "2 lexemes, 2 cells, 4 forms", "b byu"),
    ] {
        let stderr = sandbox.run(&["induce", &fault(file)]).stderr;
        assert!(stderr.contains(summary), "{file}: {stderr}");
        let forms = round_trip(&sandbox, &[&fault(file)]);
        assert!(forms.iter().any(|row| row.starts_with(sample)), "{file}: {forms:?}");
    }
    assert!(refusal(&sandbox, &[&fault("ragged.csv")]).contains("the rows differ in length"));
}

#[test]
fn tags_that_differ_only_in_case_are_dumped_as_they_are() {
    let table =
        "il\txatinwil\tV;A1\nil\txinawil\tV;a1\ntzuk\txatintzuk\tV;A1\ntzuk\txinatzuk\tV;a1\n";
    let sandbox = Sandbox::new().with("t.tsv", table);
    sandbox.run(&["induce", "t.tsv", "-o", "t.dtr"]).success();
    assert_eq!(sandbox.run(&["dump", "t.dtr", "--format", "unimorph"]).success(), table);
}

#[test]
fn the_workbook_that_dump_writes_reads_back() {
    let sandbox = Sandbox::new();
    let expected = round_trip(&sandbox, &[&repository("fixtures/latin-nouns.csv")]);
    sandbox.run(&["dump", "out.dtr", "-o", "grids.xlsx"]).success();
    assert_eq!(round_trip(&sandbox, &["grids.xlsx"]), expected);
}

#[test]
#[cfg_attr(not(has_data), ignore = "needs DATR_DATA")]
fn the_real_german_verbs_are_wide_with_their_auxiliary_as_an_attribute() {
    let verbs = data("wide/german-verbs.csv");
    let stderr =
        Sandbox::new().with("t.dtr", "A: <> == a.").run(&["check", "t.dtr", &verbs]).stderr;
    let summary = stderr.lines().next().unwrap();
    assert!(summary.starts_with("wide table: 8047 lexemes, 9 cells"), "{summary}");
    assert!(summary.ends_with("attributes, not inflected: hilfsverb"), "{summary}");
}
