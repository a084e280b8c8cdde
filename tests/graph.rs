//! `datr graph`. The page's behaviour is tested in a browser, by `browser/test_viewer.py`.

use crate::support::{Sandbox, repository};

fn graph(theory: &str, options: &[&str]) -> String {
    Sandbox::new().run_with_input(&[&["graph", "-"], options].concat(), theory).success()
}

/// The boxes and arrows of the DOT output, without their styles.
fn outline(theory: &str, options: &[&str]) -> Vec<String> {
    let plain = |line: &str| {
        let line = line.split(" fillcolor").next()?.split(" style").next()?;
        Some(line.trim().replace('"', "").replace(" [label=", ": ").replace("\\n", "; "))
    };
    graph(theory, options)
        .lines()
        .filter(|line| line.starts_with("    \""))
        .filter_map(plain)
        .collect()
}

fn german() -> String {
    std::fs::read_to_string(repository("fixtures/german-nouns.fig5.dtr")).unwrap()
}

#[test]
fn the_german_nouns_have_the_hierarchy_of_the_paper() {
    assert_eq!(
        outline(&german(), &[]),
        [
            "NOUN: NOUN",
            "STRONG: STRONG",
            "NULL: NULL; 2 lexemes; Onkel, Ufer",
            "UMLAUT_NULL: UMLAUT_NULL; 3 lexemes; Acker, Kloster, Mutter",
            "S: S; 3 lexemes; Klub, Auto, Disco",
            "WEAK: WEAK",
            "WEAK_ANIMATE: WEAK_ANIMATE; 2 lexemes; Herr, Affe",
            "WEAK_INANIMATE: WEAK_INANIMATE; 2 lexemes; Fels, Friede",
            "MIXED: MIXED; 3 lexemes; Staat, Hemd, Farbe",
            "STRONG -> NOUN",
            "NULL -> STRONG",
            "UMLAUT_NULL -> STRONG",
            "S -> STRONG",
            "WEAK -> NOUN: <sing nom>; <gender>",
            "WEAK_ANIMATE -> WEAK",
            "WEAK_INANIMATE -> WEAK",
            "MIXED -> STRONG",
            "MIXED -> WEAK: <plur>",
        ]
    );
}

#[test]
fn one_node_comes_with_its_ancestors_and_heirs() {
    let arrows = |node| {
        let mut lines = outline(&german(), &["--node", node]);
        lines.retain(|line| line.contains("->"));
        lines
    };
    let to_noun = "WEAK -> NOUN: <sing nom>; <gender>";
    assert_eq!(
        arrows("WEAK"),
        [to_noun, "WEAK_ANIMATE -> WEAK", "WEAK_INANIMATE -> WEAK", "MIXED -> WEAK: <plur>"]
    );
    assert_eq!(
        arrows("Mutter"),
        [
            "STRONG -> NOUN",
            "UMLAUT_NULL -> STRONG",
            "Mutter -> UMLAUT_NULL",
            "Mutter -> NOUN: <sing gen>"
        ]
    );
}

#[test]
fn small_classes_are_counted_in_their_ancestors() {
    let theory = "A: <> == a. B: <> == A. C: <> == A. D: <> == C.
                  B1: <> == B. B2: <> == B. D1: <> == D. Alone: <> == x.";
    assert_eq!(
        outline(theory, &["--classes", "2"]),
        [
            "A: A; + 2 subclasses (1 lexeme)",
            "B: B; 2 lexemes; B1, B2",
            "(others): (others); 1 lexeme; Alone",
            "B -> A"
        ]
    );
    let run = Sandbox::new().run_with_input(&["graph", "-", "--classes", "2"], theory);
    assert_eq!(run.stderr, "note: 2 small classes are only counted; `--all` draws them\n");
}

#[test]
fn lexemes_go_by_their_lemmas_and_undefined_nodes_are_left_out() {
    let theory =
        "#hide A. A: <> == UNDEF. Rex: <> == A <lemma> == rēx. Lex: <> == Rex <lemma> == lēx.";
    assert_eq!(outline(theory, &[]), ["A: A", "Rex: Rex; 2 lexemes; rēx, lēx", "Rex -> A"]);
}

#[test]
fn a_node_that_is_only_asked_for_parts_is_no_superclass() {
    let theory = r#"WORD: <> == "<root>" "<case>" END:<> <case> == CASE:<>.
                    CASE: <> == COMMON. COMMON: <> == s. END: <> == .
                    Cat: <> == WORD <root> == cat."#;
    assert_eq!(
        outline(theory, &[]),
        [
            "WORD: WORD; 1 lexeme; Cat",
            "CASE: CASE; helps WORD",
            "COMMON: COMMON; helps CASE",
            "END: END; helps WORD"
        ]
    );
}

#[test]
fn mermaid_labels_arrows_by_path() {
    assert_eq!(
        graph("A: <> == a. B_C: <x y> == A. W: <> == B_C.", &["--format", "mermaid"]),
        "flowchart BT\n    n0(\"<b>A</b>\")\n    n1(\"<b>B_C</b><br>1 lexeme<br>W\")\n    \
         n1 -.->|\"#lt;x y#gt;\"| n0\n"
    );
}

#[test]
fn the_extension_chooses_the_format() {
    let sandbox = Sandbox::new().with("t.dtr", german());
    for (file, start) in
        [("a.gv", "digraph"), ("a.mmd", "flowchart"), ("a.SVG", "<svg"), ("a.html", "<!doctype")]
    {
        assert_eq!(sandbox.run(&["graph", "t.dtr", "-o", file]).success(), "");
        assert!(sandbox.read(file).starts_with(start), "{file}");
    }
}

#[test]
fn bad_requests_are_refused() {
    let sandbox = Sandbox::new().with("t.dtr", german());
    for (options, message) in [
        (&["-o", "a.png"][..], "cannot write this as a .png file"),
        (&["--node", "WAEK"], "did you mean `WEAK`?"),
        (&["-o", "t.dtr", "--format", "dot"], "t.dtr is an input"),
    ] {
        let run = sandbox.run(&[&["graph", "t.dtr"], options].concat());
        assert_eq!(run.status, 2);
        assert!(run.stderr.contains(message), "{}", run.stderr);
    }
}

#[test]
fn atoms_stay_text() {
    let theory = r#"A: <> == a. B: <'"];\\N'> == A. W: <> == B <lemma> == '</script>&lt;'."#;
    let in_format = |format| graph(theory, &["--format", format]);
    assert!(in_format("dot").contains(r#"[label="<'\"];\\\\N'>" "#));
    assert!(in_format("dot").contains("</script>&amp;lt;\""));
    assert!(in_format("mermaid").contains("#lt;#39;#34;#93;#59;#92;#92;N#39;#gt;"));
    assert!(in_format("svg").contains(">&lt;/script&gt;&amp;lt;</text>"));
    assert_eq!(in_format("html").matches("</script>").count(), 2);
}

#[test]
fn cycles_empty_theories_and_long_chains_are_drawn() {
    let chain: String = (1..3000).map(|i| format!("N{i}: <> == N{} <a> == N0.\n", i - 1)).collect();
    for (theory, boxes) in [
        ("A: <> == B. B: <> == A <x> == B. W: <> == A.", 2),
        ("", 0),
        (&format!("N0: <> == x.\n{chain}"), 2999),
    ] {
        let page = graph(theory, &["--all", "--format", "html"]);
        assert_eq!(page.matches("<g class=\"tile ").count(), boxes);
    }
}
