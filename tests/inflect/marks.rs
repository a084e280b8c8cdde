//! The marks on unsure guesses.

use std::io::Cursor;

use rust_xlsxwriter::{Format, Workbook};

use crate::support::{Run, Sandbox, repository};

/// The lemma does not show the stem of *grex*, whereas *mēnsa* can only go one way.
const GAPS: &str = "lemma,gen.sg,gen.pl\nmēnsa,,mēnsārum\ngrex,,\nrosa,rosae,rosārum\n";

fn inflect(sandbox: &Sandbox, args: &[&str]) -> Run {
    sandbox.run(&[&["inflect", &repository("fixtures/latin-nouns.csv")], args].concat())
}

/// The theory of a table, which shows all that was read of it.
fn read_back(sandbox: &Sandbox, file: &str) -> String {
    let theory = sandbox.run(&["induce", file]).success();
    theory.lines().filter(|line| !line.starts_with('%')).collect()
}

#[test]
fn rows_for_a_program_keep_three_fields_and_a_note_names_the_unsure() {
    let run = inflect(&Sandbox::new(), &["mēnsa", "grex", "--cell", "gen.sg"]);
    let note = run.stderr.lines().last().unwrap();
    assert!(note.starts_with("note: unsure of gre") && note.contains(" (grex GEN;SG "), "{run:?}");
    assert!(!note.contains("mēnsa") && run.stdout.lines().all(|it| it.split('\t').count() == 3));
}

#[test]
fn marked_rows_are_followed_by_a_comment_and_read_back_as_the_same_forms() {
    for (plain, marked) in [("plain.tsv", "marked.tsv"), ("plain.csv", "marked.csv")] {
        let sandbox = Sandbox::new();
        inflect(&sandbox, &["mēnsa", "grex", "hortus", "-o", plain]).success();
        let run = inflect(&sandbox, &["mēnsa", "grex", "hortus", "-o", marked, "--mark"]);
        assert!(!run.stderr.contains("unsure"), "{run:?}");
        let rows = sandbox.read(marked);
        let after = |lemma| {
            let is_genitive = |row: &str| row.starts_with(lemma) && row.ends_with("GEN;SG");
            rows.lines().skip_while(|row| !is_genitive(row)).nth(1).unwrap()
        };
        assert!(after("grex").starts_with("# unsure: ") && after("mēnsa").starts_with("mēnsa"));
        assert_eq!(read_back(&sandbox, marked), read_back(&sandbox, plain));
    }
}

#[test]
fn explain_says_which_guess_is_unsure() {
    let text =
        inflect(&Sandbox::new(), &["mēnsa", "grex", "--cell", "gen.sg", "--explain"]).success();
    let confidences = text.lines().filter(|line| line.contains("confidence"));
    assert!(confidences.map(|line| line.ends_with("%, unsure")).eq([false, true]), "{text}");
}

#[test]
fn a_filled_table_gets_rows_of_comment_on_request_and_reads_back_the_same() {
    for (name, gaps) in [
        ("csv", GAPS.to_owned()),
        ("csv", GAPS.replace(',', ";").replace('\n', "\r\n").trim_end().to_owned()),
        ("tsv", "grex\t\tGEN;SG\ngrex\t\tGEN;PL\n".to_owned()),
        (
            "csv",
            "grex,,\n,sg,pl\nnom,grex,\ngen,,\n\nvia,,\n,sg,pl\nnom,via,viae\ngen,viae,viārum\n"
                .to_owned(),
        ),
    ] {
        let (new, plain, marked) =
            ["new", "plain", "marked"].map(|it| format!("{it}.{name}")).into();
        let sandbox = Sandbox::new().with(&new, &gaps);
        let run = inflect(&sandbox, &["--fill", &new, "-o", &plain]);
        assert!(run.stderr.contains("note: unsure of gr"), "{run:?}");
        inflect(&sandbox, &["--fill", &new, "-o", &marked, "--mark"]).success();
        let text = sandbox.read(&marked);
        let comments = text.strip_prefix(&sandbox.read(&plain)).unwrap().trim_start();
        assert!(comments.contains("(grex GEN;SG ") && !comments.contains("mēnsa"), "{text}");
        assert!(comments.lines().all(|it| it.trim_start_matches('"').starts_with("# unsure: ")));
        assert_eq!(comments.ends_with("\r\n"), gaps.contains('\r'));
        assert_eq!(read_back(&sandbox, &marked), read_back(&sandbox, &plain));
    }
}

#[test]
fn a_workbook_has_its_unsure_cells_shaded_and_keeps_their_formats() {
    let mut book = Workbook::new();
    let sheet = book.add_worksheet();
    for (row, line) in (0..).zip(GAPS.lines()) {
        sheet.write_row(row, 0, line.split(',')).unwrap();
    }
    sheet.write_blank(2, 1, &Format::new().set_bold()).unwrap();
    let sandbox = Sandbox::new().with("new.xlsx", book.save_to_buffer().unwrap());
    inflect(&sandbox, &["--fill", "new.xlsx", "-o", "filled.xlsx"]).success();
    inflect(&sandbox, &["--fill", "new.xlsx", "-o", "filled.tsv"]).success();
    assert_eq!(read_back(&sandbox, "filled.xlsx"), read_back(&sandbox, "filled.tsv"));

    let bytes = std::fs::read(sandbox.path("filled.xlsx")).unwrap();
    let mut archive = zip::ZipArchive::new(Cursor::new(bytes)).unwrap();
    let mut part = |name| std::io::read_to_string(archive.by_name(name).unwrap()).unwrap();
    let (sheet, styles) = (part("xl/worksheets/sheet1.xml"), part("xl/styles.xml"));
    for cell in [r#"r="B2" t="#, r#"r="B3" s="2""#, r#"r="C3" s="3""#] {
        assert!(sheet.contains(cell), "{cell}: {sheet}");
    }
    let (fills, cell_styles) = styles.split_once(r#"<cellXfs count="4">"#).unwrap();
    assert!(fills.contains(r#"<fills count="3">"#) && fills.contains("FFFFEB9C"), "{styles}");
    let bold = cell_styles.split("<xf ").nth(3).unwrap();
    assert!(bold.contains(r#"fontId="1""#) && bold.contains(r#"fillId="2""#), "{styles}");
}
