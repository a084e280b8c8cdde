//! What every `-o` shares: the guard over inputs, and the format that an extension names.

use crate::support::{Sandbox, repository};

const LIBRARY: &str = "N: <sg> == \"<root>\" <pl> == \"<root>\" s.\n";
const LOADS: &str = "#load library.\nCat: <> == N <root> == cat.\n#show <sg> <pl>.\n#hide N.\n";
const PACKAGE: &str = r#"{"resources": [
    {"name": "forms", "path": ["forms.csv", "more/forms.csv"]},
    {"name": "cells", "path": "cells.csv"},
    {"name": "lexemes", "path": "lexemes.csv"}]}"#;

/// A theory in two files, a Paralex package in five, and some tables.
fn inputs() -> Sandbox {
    Sandbox::new()
        .with("library.dtr", LIBRARY)
        .with("loads.dtr", LOADS)
        .with("package.json", PACKAGE)
        .with("forms.csv", "lexeme,cell,orth_form\nhen,sg,hen\nhen,pl,hens\n")
        .with("more/forms.csv", "lexeme,cell,orth_form\nowl,sg,owl\nowl,pl,owls\n")
        .with("cells.csv", "cell_id\nsg\npl\n")
        .with("lexemes.csv", "lexeme_id\nhen\nowl\n")
        .with("nouns.csv", "lemma,sg,pl\ndog,dog,dogs\ncow,cow,cows\n")
        .with("gaps.csv", "lemma,sg,pl\npig,pig,\n")
        .with("pairs.tsv", "cat\tcats\ndog\tdogs\n")
}

fn with_output<'a>(command: &'a str, output: &'a str) -> Vec<&'a str> {
    command.split(' ').chain(["-o", output]).collect()
}

#[track_caller]
fn assert_guarded(sandbox: &Sandbox, command: &str, file: &str) {
    let before = sandbox.read(file);
    let run = sandbox.run(&with_output(command, file));
    assert!(run.status == 2 && run.stderr.contains("is an input"), "{command} -o {file}: {run:?}");
    assert_eq!(sandbox.read(file), before);
}

#[test]
fn no_command_writes_over_a_file_that_it_read() {
    let theory = ["loads.dtr", "library.dtr"];
    let package = ["package.json", "forms.csv", "more/forms.csv", "cells.csv", "lexemes.csv"];
    let sandbox = inputs();
    for (command, files) in [
        ("dump loads.dtr", &theory[..]),
        ("graph loads.dtr", &theory),
        ("inflect loads.dtr dog", &theory),
        ("induce nouns.csv --extend loads.dtr", &["nouns.csv", "library.dtr"]),
        ("induce package.json", &package),
        ("induce package.json --extend loads.dtr", &package),
        ("inflect package.json dog", &package),
        ("inflect nouns.csv --test package.json", &package),
        ("inflect nouns.csv --fill gaps.csv", &["nouns.csv", "gaps.csv"]),
        ("learn pairs.tsv", &["pairs.tsv"]),
        ("learn pairs.tsv --ask", &["pairs.tsv"]),
    ] {
        files.iter().for_each(|file| assert_guarded(&sandbox, command, file));
    }
}

#[cfg(unix)]
#[test]
fn no_other_name_for_an_input_gets_past_the_guard() {
    let sandbox = inputs();
    std::os::unix::fs::symlink("library.dtr", sandbox.path("symbolic")).unwrap();
    std::fs::hard_link(sandbox.path("library.dtr"), sandbox.path("hard")).unwrap();
    for name in ["symbolic", "hard", "more/../library.dtr"] {
        assert_guarded(&sandbox, "dump loads.dtr", name);
    }
    let mut from_stdin = sandbox.command(&["dump", "-", "-o", "loads.dtr"]);
    from_stdin.stdin(std::fs::File::open(sandbox.path("loads.dtr")).unwrap());
    assert_eq!(from_stdin.output().unwrap().status.code(), Some(2));
    assert_eq!(sandbox.read("loads.dtr"), LOADS);
}

#[test]
fn a_theory_may_be_extended_in_place_unless_it_is_also_the_data() {
    let sandbox = inputs();
    assert_guarded(&sandbox, "induce loads.dtr --extend loads.dtr", "loads.dtr");
    sandbox.run(&with_output("induce nouns.csv --extend loads.dtr", "loads.dtr")).success();
    assert!(sandbox.read("loads.dtr").contains("Dog:"));
}

#[test]
fn standard_input_is_only_read_once() {
    for command in [["diff", "-", "-"], ["check", "-", "-"], ["induce", "-", "-"]] {
        let run = Sandbox::new().run_with_input(&command, "A: <b> = c.");
        assert!(run.status == 2 && run.stderr.contains("only one file can come from"), "{run:?}");
    }
}

#[test]
fn a_name_that_promises_another_format_is_refused() {
    let sandbox = inputs();
    for (command, files) in [
        ("dump loads.dtr", &["x.docx", "x.odt", "x.PDF", "x.ods", "x.svg", "x.csv.gz"][..]),
        ("dump loads.dtr --format json", &["x.dtr", "x.csv", "x.xlsx", "x.docx"]),
        ("dump loads.dtr --format unimorph", &["x.csv", "x.json"]),
        ("graph loads.dtr", &["x.png", "x.dtr"]),
        ("graph loads.dtr --format dot", &["x.svg", "x.pdf"]),
        ("induce nouns.csv", &["x.xlsx", "x.csv", "x.json", "x.svg"]),
        ("induce nouns.csv --extend loads.dtr", &["x.xlsx"]),
        ("learn pairs.tsv", &["x.xlsx", "x.csv"]),
        ("learn pairs.tsv --evidence", &["x.dtr", "x.tsv"]),
        ("learn pairs.tsv hen", &["x.dtr"]),
        ("inflect nouns.csv hen", &["x.xlsx", "x.dtr", "x.json"]),
        ("inflect nouns.csv hen --explain", &["x.csv"]),
        ("inflect nouns.csv --test nouns.csv", &["x.tsv"]),
        ("inflect nouns.csv --fill gaps.csv", &["x.xlsx", "x.tsv", "x.docx"]),
    ] {
        for file in files {
            let run = sandbox.run(&with_output(command, file));
            let extension = file.rsplit('.').next().unwrap().to_lowercase();
            let names_it = run.stderr.contains(&format!("a .{extension} file"));
            assert!(run.status == 2 && names_it, "{command} -o {file}: {run:?}");
            assert!(!sandbox.path(file).exists());
        }
    }
}

#[test]
fn an_extension_chooses_the_format_and_a_neutral_name_leaves_it_open() {
    let sandbox = inputs();
    for (command, file, start) in [
        ("dump loads.dtr", "x.csv", "lemma,sg,pl\ncat,cat,cats\n"),
        ("dump loads.dtr", "x.TSV", "lemma\tsg\tpl\ncat\tcat\tcats\n"),
        ("dump loads.dtr", "x.jsonl", "{\"node\":\"Cat\""),
        ("dump loads.dtr", "x.txt", "Cat:<sg> = cat.\n"),
        ("dump loads.dtr --format json", "x.json", "{\"node\":\"Cat\""),
        ("dump loads.dtr --format unimorph", "x.tsv", "Cat\tcat\tSG\n"),
        ("dump loads.dtr --format value", "x.out", "cat\ncat s\n"),
        ("graph loads.dtr --format svg", "x.picture", "<svg"),
        ("learn pairs.tsv", "x.dtr", "%"),
        ("learn pairs.tsv", "x.rules", "* -> *s"),
        ("inflect nouns.csv a,b --cell pl", "x.csv", "\"a,b\",\"a,bs\",PL\n"),
        ("inflect nouns.csv hen --cell pl", "x.tsv", "hen\thens\tPL\n"),
    ] {
        sandbox.run(&with_output(command, file)).success();
        let written = sandbox.read(file);
        assert!(written.starts_with(start), "{command} -o {file}: {written}");
    }
    sandbox.run(&with_output("induce nouns.csv", "x.dtr.new")).success();
    assert_eq!(sandbox.read("x.dtr.new"), sandbox.run(&["induce", "nouns.csv"]).success());
}

#[test]
fn a_filled_table_keeps_its_encoding_and_line_ends() {
    type Saving<'a> = &'a dyn Fn(&str) -> Vec<u8>;
    let table = |plural: &str| format!("lemma;sg;pl;remark\r\nbär;bär;{plural};\r\n");
    let with_mark = |text: &str| format!("\u{feff}{text}");
    let utf16 = |text: &str| with_mark(text).encode_utf16().flat_map(u16::to_le_bytes).collect();
    let latin1 = |text: &str| text.chars().map(|letter| letter as u8).collect();
    let savings: [(Saving, &str); 3] =
        [(&|text| with_mark(text).into(), "utf-8"), (&utf16, "utf-8"), (&latin1, "latin1")];
    for (save, encoding) in savings {
        let sandbox = inputs().with("gaps.csv", save(&table("")));
        let command = format!("inflect nouns.csv --fill gaps.csv --encoding {encoding}");
        sandbox.run(&with_output(&command, "x.csv")).success();
        assert_eq!(std::fs::read(sandbox.path("x.csv")).unwrap(), save(&table("bärs")));
    }
}

#[test]
fn a_filled_workbook_comes_back_as_a_workbook_or_is_printed_with_tabs() {
    let mut workbook = rust_xlsxwriter::Workbook::new();
    let rows = [["lemma", "gen.sg"], ["mēnsa", ""], ["rosa", "rosae"]];
    workbook.add_worksheet().write_row_matrix(0, 0, rows).unwrap();
    let sandbox = Sandbox::new().with("gaps.xlsx", workbook.save_to_buffer().unwrap());
    let examples = repository("fixtures/latin-nouns.csv");
    let fill = |more: &[&str]| sandbox.run(&[&["inflect", &examples, "--fill"], more].concat());
    let expected = "lemma\tgen.sg\nmēnsa\tmēnsae\nrosa\trosae\n";
    assert_eq!(fill(&["gaps.xlsx"]).success(), expected);

    fill(&["gaps.xlsx", "-o", "x.xlsx"]).success();
    assert!(std::fs::read(sandbox.path("x.xlsx")).unwrap().starts_with(b"PK"));
    let again = fill(&["x.xlsx"]);
    assert!(again.stderr.contains("filled 0 forms"), "{again:?}");
    assert_eq!(again.success(), expected);
    assert_eq!(fill(&["gaps.xlsx", "-o", "x.ods"]).status, 2);
}
