//! `datr dump`, and writing a file whole or not at all.

use crate::describe::{MARKUP, typeset};
use crate::support::{Sandbox, repository};

const NOUNS: &str = "
#show <lemma> <gender> <n sg nom> <n sg gen> <n pl nom> <n pl gen>.
#hide NOUN.
NOUN: <n> == \"<root>\" <lemma> == \"<root>\" <n sg gen> == \"<root>\" s | \"<root>\" es.
Tag: <> == NOUN <root> == 'Tag' <gender> == '=1+1' <n pl> == <root> e.
Obst: <> == NOUN <root> == 果物 <n pl> == UNDEF <n pl nom> == e\u{301}\u{331}.
";

fn nouns() -> Sandbox {
    Sandbox::new().with("t.dtr", NOUNS)
}

#[test]
fn pairs_without_a_value_are_left_out_in_silence() {
    let run = nouns().run(&["dump", "t.dtr", "--show", "<n sg nom>", "<n pl gen>", "Obst"]);
    assert_eq!(run.stderr, "");
    assert_eq!(run.success(), "Obst:<n sg nom> = 果物.\n");
}

#[test]
fn a_dump_reads_back_as_facts_that_hold() {
    let sandbox = nouns();
    sandbox.run(&["dump", "t.dtr", "-o", "facts.dtr"]).success();
    assert_eq!(
        sandbox.run(&["check", "t.dtr", "facts.dtr"]).stderr,
        "10 facts checked: none fails\n"
    );
}

#[test]
fn unimorph_has_a_row_for_each_variant_and_none_for_the_lemma() {
    let rows = nouns().run(&["dump", "t.dtr", "Tag", "--format", "unimorph"]).success();
    let expected = [
        "=1+1\tGENDER",
        "Tag\tN;SG;NOM",
        "Tags\tN;SG;GEN",
        "Tages\tN;SG;GEN",
        "Tage\tN;PL;NOM",
        "Tage\tN;PL;GEN",
    ];
    assert_eq!(rows, expected.map(|row| format!("Tag\t{row}\n")).concat());
}

#[test]
fn grids_are_aligned_for_any_script() {
    insta::assert_snapshot!(
        NOUNS.to_owned() + "\n" + &nouns().run(&["dump", "t.dtr", "--format", "table"]).success()
    );
}

#[test]
fn the_label_that_changes_least_heads_the_rows() {
    let theory = "#vars $d: indf def. #vars $n: sg pl. A: <$n $c $d> == $c $n.
                  #show <$n nom indf> <$n gen indf> <$n nom def> <$n gen def>.";
    let grid =
        Sandbox::new().with("t.dtr", theory).run(&["dump", "t.dtr", "--format", "table"]).success();
    assert!(
        grid.contains("  indf  nom  nomsg  nompl\n        gen  gensg  genpl\n  def   nom"),
        "{grid}"
    );
}

#[test]
fn a_workbook_is_the_same_each_time() {
    let sandbox = Sandbox::new().with("t.dtr", "#show <a> <b>. N: <a> == '=1+1' <b> == 007.");
    let workbook = |name| {
        sandbox.run(&["dump", "t.dtr", "-o", name]).success();
        std::fs::read(sandbox.path(name)).unwrap()
    };
    let bytes = workbook("a.xlsx");
    assert!(bytes.starts_with(b"PK") && bytes == workbook("b.xlsx"));
}

#[test]
fn without_show_the_left_sides_are_used_and_it_says_so() {
    let run = Sandbox::new().run(&["dump", &repository("fixtures/german-nouns.fig5.dtr"), "Klub"]);
    assert!(run.stderr.contains("there is no #show"));
    assert!(run.success().contains("Klub:<plur dat> = klub _s.\n"));
}

#[test]
fn a_contradiction_is_a_warning_and_the_rest_is_dumped() {
    let sandbox = Sandbox::new().with("t.dtr", "#show <a> <b>. A: <a> == x <a> == y <b> == z.");
    let run = sandbox.run(&["dump", "t.dtr"]);
    assert!(run.stderr.starts_with("warning: A:<a> has no value"), "{}", run.stderr);
    assert_eq!(run.success(), "A:<b> = z.\n");
}

#[test]
fn the_output_is_the_same_on_any_number_of_threads() {
    let nodes: String = (0..9_000).map(|n| format!("N{n}: <> == n{n}.\n")).collect();
    let sandbox = Sandbox::new().with("t.dtr", format!("#show <a> <b>.\n{nodes}"));
    let expected: String = (0..9_000).map(|n| format!("n{n}\nn{n}\n")).collect();
    for threads in ["1", "5"] {
        let mut command = sandbox.command(&["dump", "t.dtr", "--format", "value"]);
        assert!(
            command.env("RAYON_NUM_THREADS", threads).output().unwrap().stdout
                == expected.as_bytes()
        );
    }
}

#[test]
fn a_node_may_be_given_by_its_lemma() {
    let by_name = nouns().run(&["dump", "t.dtr", "Obst"]).success();
    assert_eq!(nouns().run(&["dump", "t.dtr", "果物"]).success(), by_name);
    assert_eq!(nouns().run(&["dump", "t.dtr", "野菜"]).status, 2);
}

#[test]
fn a_json_file_is_one_array() {
    let sandbox = nouns();
    let lines = sandbox.run(&["dump", "t.dtr", "--format", "json"]).success();
    let objects: Vec<serde_json::Value> = lines.lines().map(|line| line.parse().unwrap()).collect();
    sandbox.run(&["dump", "t.dtr", "-o", "x.json"]).success();
    assert_eq!(
        serde_json::from_str::<Vec<serde_json::Value>>(&sandbox.read("x.json")).unwrap(),
        objects
    );
    sandbox.run(&["dump", "t.dtr", "-o", "x.json", "--show", "<none>"]).success();
    assert_eq!(sandbox.read("x.json"), "[\n]\n");
}

#[test]
fn a_wide_table_reads_back_as_facts_that_hold() {
    let (sandbox, theory) = (Sandbox::new(), repository("theories/russian-nouns.dtr"));
    let answers = sandbox.run(&["dump", &theory]).success().lines().count();
    for file in ["x.csv", "x.tsv"] {
        sandbox.run(&["dump", &theory, "-o", file]).success();
        let run = sandbox.run(&["check", &theory, file]);
        assert!(run.stderr.contains(&format!("{answers} facts checked: none fails")), "{run:?}");
    }
    sandbox.run(&["dump", &theory, "рыба", "-o", "x.csv"]).success();
    assert_eq!(sandbox.read("x.csv").lines().count(), 2);
}

#[test]
fn a_wide_table_keeps_the_parts_of_speech_in_its_header() {
    let rows = "ox\toxen\tN;PL\ngo\twent\tV;PST\ngo\tgoing\tV.CVB\n";
    let sandbox = Sandbox::new().with("t.tsv", rows);
    sandbox.run(&["induce", "t.tsv", "-o", "t.dtr"]).success();
    sandbox.run(&["dump", "t.dtr", "-o", "x.csv"]).success();
    let run = sandbox.run(&["check", "t.dtr", "x.csv"]);
    assert!(run.stderr.contains("3 facts checked: none fails"), "{run:?}");
}

#[test]
fn a_wide_table_warns_of_the_answers_that_a_fault_left_out() {
    let theory = "#show <sg> <pl>. Ox: <sg> == ox <pl> == oxen <pl> == oxes.";
    let run = Sandbox::new().with("t.dtr", theory).run(&["dump", "t.dtr", "-o", "x.csv"]);
    assert!(run.stderr.starts_with("warning: Ox:<pl> has no value"), "{run:?}");
}

#[test]
fn no_field_of_a_spreadsheet_is_a_formula_and_all_read_back() {
    let theory = r#"#show <lemma> <sg> <pl>. #hide N. N: <lemma> == "<sg>" <pl> == "<sg>" ler.
        A: <> == N <sg> == '=ne'. B: <> == N <sg> == '-a,b'. C: <> == N <sg> == '+ki'.
        D: <> == N <sg> == '@"x"'. E: <> == N <sg> == 007."#;
    let sandbox = Sandbox::new().with("t.dtr", theory);
    for file in ["x.csv", "x.tsv", "x.xlsx"] {
        sandbox.run(&["dump", "t.dtr", "-o", file]).success();
        let run = sandbox.run(&["check", "t.dtr", file]);
        assert!(run.stderr.contains("10 facts checked: none fails"), "{file}: {run:?}");
    }
    let text = sandbox.read("x.tsv");
    let mut fields = text.split(['\t', '\n']).map(|field| field.trim_start_matches('"'));
    assert!(fields.all(|field| !field.starts_with(['=', '+', '-', '@'])), "{text}");
}

#[test]
fn a_long_paradigm_is_split_and_shared_forms_are_marked() {
    let theory = "#vars $t: prs pst. #vars $m: ind sbjv. #vars $p: 1 2 3. #vars $n: sg pl.
        #show <inf> <$m $t $p $n>.
        Go: <inf> == go <$m $t $p $n> == $m $t $p $n <sbjv $t $p sg> == same $t.";
    let sandbox = Sandbox::new().with("t.dtr", theory);
    sandbox.run(&["dump", "t.dtr", "-o", "x.md"]).success();
    insta::assert_snapshot!(format!("{theory}\n\n{}", sandbox.read("x.md")));
}

#[test]
fn html_gives_each_shared_form_its_shade_and_each_word_its_direction() {
    let theory = "#vars $n: sg pl. #vars $c: nom gen acc. #show <$n $c>.
        Book: <sg> == ספר <pl> == ספרים <pl acc> == '<b>'.";
    let sandbox = Sandbox::new().with("t.dtr", theory);
    sandbox.run(&["dump", "t.dtr", "-o", "x.html"]).success();
    let html = sandbox.read("x.html");
    assert_eq!(html.matches("#cfe3f5\"><bdi>ספר</bdi>").count(), 3, "{html}");
    assert_eq!(html.matches("#fde0b8\"><bdi>ספרים</bdi>").count(), 2);
    assert!(html.contains("<td><bdi>&lt;b&gt;</bdi></td>"));
}

#[test]
#[cfg_attr(not(has_tex), ignore = "needs xelatex and pdftotext")]
fn printed_paradigms_compile_in_any_script() {
    let theory =
        format!("{MARKUP} Kniga: <> == C_1 <root> == книга. Sefer: <> == C_1 <root> == 'בית ספר'.");
    let sandbox = Sandbox::new().with("t.dtr", theory);
    sandbox.run(&["dump", "t.dtr", "-o", "x.tex"]).success();
    let text = typeset(&sandbox, "x.tex");
    let words = [r"\input{x}%$<script>", "*a|b_", "книга", "ספר"];
    assert!(words.iter().all(|word| text.contains(word)), "{text}");
}

#[cfg(unix)]
mod unix {
    use std::fs::{self, Permissions};
    use std::os::unix::fs::{PermissionsExt, symlink};
    use std::process::Command;

    use super::nouns;

    #[test]
    fn links_and_permissions_are_kept() {
        let sandbox = nouns().with("real/out", "old");
        fs::set_permissions(sandbox.path("real/out"), Permissions::from_mode(0o640)).unwrap();
        symlink("real/out", sandbox.path("link")).unwrap();
        sandbox.run(&["dump", "t.dtr", "-o", "link"]).success();
        assert!(sandbox.path("link").is_symlink());
        assert_eq!(
            fs::metadata(sandbox.path("real/out")).unwrap().permissions().mode() & 0o777,
            0o640
        );
        assert_eq!(
            sandbox.read("real/out"),
            sandbox.run(&["dump", "t.dtr", "-o", "/dev/stdout"]).success()
        );
    }

    #[test]
    fn a_failed_write_leaves_the_old_file_and_no_other() {
        let sandbox = nouns().with("out", "old");
        // With no room for files, a write fails as it does on a full disk.
        let script = "trap '' XFSZ; ulimit -f 0; exec \"$0\" dump t.dtr -o out";
        let mut shell = Command::new("sh");
        shell.args(["-c", script, env!("CARGO_BIN_EXE_datr")]).current_dir(sandbox.path(""));
        let output = shell.output().unwrap();
        assert_eq!(output.status.code(), Some(2));
        assert!(String::from_utf8_lossy(&output.stderr).contains("cannot write out"));
        assert_eq!(sandbox.read("out"), "old");
        assert_eq!(fs::read_dir(sandbox.path("")).unwrap().count(), 2);
    }

    #[test]
    fn an_interrupt_leaves_the_old_file_and_no_other() {
        // Each of the many queries takes a million steps.
        let nodes: String = (0..20_000).map(|n| format!("N{n}: <> == A.\n")).collect();
        let theory = format!("#show <{}>. A: <> == <a> == <> <>.\n{nodes}", "a ".repeat(18));
        let sandbox = nouns().with("t.dtr", theory).with("out", "old");
        let mut child = sandbox.command(&["dump", "t.dtr", "-o", "out"]).spawn().unwrap();
        let files = || fs::read_dir(sandbox.path("")).unwrap().count();
        while files() == 2 && child.try_wait().unwrap().is_none() {
            std::thread::sleep(std::time::Duration::from_millis(5));
        }
        Command::new("sh").args(["-c", &format!("kill -INT {}", child.id())]).status().unwrap();
        assert_eq!(child.wait().unwrap().code(), Some(130));
        assert_eq!((sandbox.read("out"), files()), ("old".to_owned(), 2));
    }
}

#[test]
fn a_workbook_keeps_awkward_text_and_gives_each_cell_its_style() {
    let theory = "#vars $n: sg pl. #vars $c: nom gen. #show <$n $c>.
        A: <sg nom> == 'a<b&c' <sg gen> == a_x0041_ <pl nom> == c <pl gen> == 'a b'.
        B: <> == 'a\u{1}b'.";
    let sandbox = Sandbox::new().with("t.dtr", theory);
    sandbox.run(&["dump", "t.dtr", "-o", "x.xlsx"]).success();
    let mut workbook =
        zip::ZipArchive::new(std::fs::File::open(sandbox.path("x.xlsx")).unwrap()).unwrap();
    let mut file = |name| std::io::read_to_string(workbook.by_name(name).unwrap()).unwrap();
    let (sheet, styles) = (file("xl/worksheets/sheet1.xml"), file("xl/styles.xml"));
    for form in ["a&lt;b&amp;c", "a_x005F_x0041_", "a_x0001_b"] {
        assert!(sheet.contains(&format!(r#"s="4" t="inlineStr"><is><t>{form}</t>"#)), "{sheet}");
    }
    assert!(styles.contains(r#"<numFmt numFmtId="164" formatCode="@"/>"#), "{styles}");
    // A title is bold, a heading italic with a rule, a label italic.
    let formats = styles.split_once("<cellXfs").unwrap().1.split("<xf ").skip(2);
    let formats = Vec::from_iter(formats.map(|format| format.split(" xfId").next().unwrap()));
    let format = |(font, border)| {
        format!(r#"numFmtId="164" fontId="{font}" fillId="0" borderId="{border}""#)
    };
    assert_eq!(formats, [(1, 0), (2, 1), (2, 0), (0, 0)].map(format));
    // No table may hold a control character, so only the other word is read back.
    sandbox.run(&["dump", "t.dtr", "A", "-o", "a.xlsx"]).success();
    let run = sandbox.run(&["check", "t.dtr", "a.xlsx"]);
    assert!(run.stderr.contains("4 facts checked: none fails"), "{run:?}");
}
