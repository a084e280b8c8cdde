//! `datr describe`, and the LaTeX that it shares with other commands.

use std::process::{Command, Stdio};

use datr_render::markup::latex;

use crate::support::{Sandbox, data, repository};

/// Compiles the file `name` with XeLaTeX, and gives the text of the PDF as it is laid out. A test
/// that calls this is ignored unless `has_tex`.
#[track_caller]
pub(crate) fn typeset(sandbox: &Sandbox, name: &str) -> String {
    let run = |program: &str, args: &[&str]| {
        let mut command = Command::new(program);
        let output = command.args(args).current_dir(sandbox.path("")).stdin(Stdio::null()).output();
        let output = output.unwrap_or_else(|error| panic!("cannot run {program}: {error}"));
        let printed = String::from_utf8_lossy(&output.stdout).into_owned();
        assert!(output.status.success(), "{program} failed:\n{printed}");
        printed
    };
    run("xelatex", &["-halt-on-error", "-no-shell-escape", "-jobname=typeset", name]);
    run("pdftotext", &["-layout", "-enc", "UTF-8", "typeset.pdf", "-"])
}

/// Text that would be markup in one language or another, in every place that a user's text can take.
pub(crate) const MARKUP: &str = r#"
#show <'[a]' sg> <'[a]' pl> <'(b)&' sg> <'(b)&' pl> <'(b)&'>.
#hide C_1.
C_1: <> == "<root>" <lemma> == "<root>" <'(b)&' pl> == "<root>" '<script>'.
One: <> == C_1 <root> == '\\input{x}%$'.
Two: <> == C_1 <root> == '*a|b_' <'[a]' pl> == '~#^'.
"#;

fn describe(theory: &str) -> String {
    Sandbox::new().run(&["describe", &repository(theory)]).success()
}

/// The lines under a heading, without the padding of tables.
fn section(sketch: &str, heading: &str) -> String {
    let (_, rest) = sketch.split_once(&format!("# {heading}\n")).unwrap();
    let lines = rest.lines().take_while(|line| !line.starts_with('#'));
    lines.map(|line| line.split_whitespace().collect::<Vec<_>>().join(" ") + "\n").collect()
}

#[test]
fn the_latin_nouns_have_this_sketch() {
    insta::assert_snapshot!(describe("theories/latin-nouns.dtr"));
}

#[test]
fn a_table_is_described_as_its_theory_is_whatever_the_order_of_its_rows() {
    let table = std::fs::read_to_string(repository("fixtures/latin-nouns.csv")).unwrap();
    let mut rows: Vec<&str> = table.lines().collect();
    rows[1..].reverse();
    let sandbox = Sandbox::new().with("a.csv", &table).with("b.csv", rows.join("\r\n"));
    sandbox.run(&["induce", "a.csv", "-o", "a.dtr"]).success();
    let below_title = |file, threads| {
        let output =
            sandbox.command(&["describe", file]).env("RAYON_NUM_THREADS", threads).output();
        String::from_utf8(output.unwrap().stdout).unwrap().split_once('\n').unwrap().1.to_owned()
    };
    assert_eq!(below_title("a.dtr", "1"), below_title("b.csv", "5"));
}

#[test]
fn slots_and_rules_are_read_from_hand_written_theories() {
    let slots = section(&describe("theories/swahili-verbs.dtr"), "Slots");
    assert!(
        slots.contains("subject + tense + stem") && slots.contains("| *ta* | fut |"),
        "{slots}"
    );
    let rules = section(&describe("theories/english-spelling.dtr"), "Sound rules");
    assert!(rules.contains("c h + s → c h e s") && rules.contains("*try+s* → *tries*"), "{rules}");
}

#[test]
fn what_only_spells_the_lemma_is_no_sound_rule() {
    let theory = r#"#uses Explode Implode. #show <sg> <pl>. #hide N PLAIN.
        N: <sg> == "<root>" um <pl> == "<root>" a <lemma> == Implode:<PLAIN:<Explode:<"<sg>">>>.
        PLAIN: <> == <$1> == $1 <> <ō> == o <>.
        Donum: <> == N <root> == dōn.
        Pomum: <> == N <root> == pōm."#;
    let sketch = Sandbox::new().with("t.dtr", theory).run(&["describe", "t.dtr"]).success();
    assert!(sketch.contains("donum") && !sketch.contains("Sound rules"), "{sketch}");
}

#[test]
fn induced_rules_come_with_examples_and_patterns_with_their_names() {
    let sketch = describe("fixtures/grammars/russian.csv");
    let rules = section(&sketch, "Sound rules");
    assert!(rules.contains("ы → и") && rules.contains("+ы* → *"), "{rules}");
    let patterns = section(&describe("fixtures/grammars/tagalog.csv"), "Stem patterns");
    assert!(patterns.contains("| infix_um | C₁ … → C₁ um … |"), "{patterns}");
}

#[test]
fn a_word_is_irregular_only_where_its_entry_changes_a_form() {
    let theory = r#"#show <sg> <pl>. #hide N UMLAUT.
        N: <sg> == "<root>" <pl> == "<root pl>" e <lemma> == "<root alt>".
        UMLAUT: <> == a <root pl> == ä.
        Tag: <> == N <root> == tag <root alt> == 'Tag' <pl> == tage.
        Gast: <> == N <root> == g UMLAUT st.
        Hund: <> == N <root> == hund.
        Mann: <> == N <root> == mann <pl> == männer."#;
    let sketch = Sandbox::new().with("t.dtr", theory).run(&["describe", "t.dtr"]).success();
    let irregular = section(&sketch, "Irregular words");
    assert!(irregular.contains("In 1 lexeme,") && irregular.contains(r"pl *männer* (\**manne*)"));
    assert!(
        section(&sketch, "Stem alternations").contains("| UMLAUT | 1 | sg *gast*, pl *gäste* |")
    );
}

#[test]
fn parts_of_speech_get_chapters_and_gaps_make_no_word_irregular() {
    let nouns = ["cat", "dog", "pig", "hen", "cow", "rat", "ant", "bee"].into_iter().zip(0..);
    let cells =
        [("", "NOM;SG"), ("s", "NOM;PL"), ("z", "GEN;SG"), ("sz", "GEN;PL"), ("m", "DAT;SG")];
    let row = |(noun, at): (&str, usize)| {
        let (suffix, tags) = cells[at % cells.len()];
        format!("{noun}\t{noun}{suffix}\tN;{tags}\n")
    };
    let table: String = nouns.clone().chain(nouns.map(|(it, at)| (it, at + 2))).map(row).collect();
    let table = table + "walk\twalked\tV;PST\nwalk\twalks\tV;PRS\n";
    let sketch = Sandbox::new().with("t.tsv", table).run(&["describe", "t.tsv"]).success();
    assert!(sketch.contains("\n## Nouns\n") && sketch.contains("\n## Verbs\n"), "{sketch}");
    assert!(section(&sketch, "Irregular words").contains("No entry overrides"), "{sketch}");
}

#[test]
fn the_entropies_are_those_worked_out_by_hand() {
    // Five of the six words end in -tus, and three of those take -ī. Each plural tells its singular.
    let table = "lemma,sg,pl\nhortus,hortus,hortī\nventus,ventus,ventī\nportus,portus,portūs\n\
                 cantus,cantus,cantūs\nsertus,sertus,sertī\nrosa,rosa,rosae\n";
    let sandbox = Sandbox::new().with("t.csv", table);
    sandbox.run(&["describe", "t.csv", "-o", "e.csv"]).success();
    let expected = format!(
        ",sg,pl,{:.6},6\n,pl,sg,0.000000,6\n",
        -(3.0 * 0.6f64.log2() + 2.0 * 0.4f64.log2()) / 6.0
    );
    assert_eq!(
        sandbox.read("e.csv"),
        format!("pos,predictor,predicted,entropy,lexemes\n{expected}")
    );
}

#[test]
fn a_search_that_gives_up_says_what_it_proved() {
    let mut state = 1_u32;
    let mut ending = |(word, cell): (usize, usize)| {
        state = state.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
        format!(
            "<c{cell}> == stem{word} {}",
            ["a", "b"][(state >> 31) as usize].repeat(1 + cell % 2)
        )
    };
    let mut entry = |it| {
        format!("W{it}: {}.\n", Vec::from_iter((0..80).map(|cell| ending((it, cell)))).join(" "))
    };
    let theory: String = (0..200).map(&mut entry).collect();
    let sketch = Sandbox::new().with("t.dtr", theory).run(&["describe", "t.dtr"]).success();
    assert!(section(&sketch, "Principal parts").contains("reached its limit"), "{sketch}");
    assert!(sketch.contains("Of the 80 cells, 16 are compared") && sketch.lines().count() < 200);
}

#[test]
fn all_lifts_the_limits_on_lists() {
    let class = |it| {
        format!("C{it}: <pl> == \"<sg>\" s{it}. W{it}: <> == C{it} <sg> == w{it}. #hide C{it}.\n")
    };
    let theory = (0..30).map(class).collect::<String>() + "#show <sg> <pl>.";
    let sandbox = Sandbox::new().with("t.dtr", theory);
    let [short, whole] =
        [&["describe", "t.dtr"][..], &["describe", "t.dtr", "--all"]].map(|it| sandbox.run(it));
    assert!(short.stderr.contains("`--all`") && short.stdout.contains("the 20 largest of 30"));
    assert_eq!(whole.stderr, "");
    assert_eq!(section(&whole.stdout, "Inflection classes").matches("| 1 |").count(), 30);
}

#[test]
fn what_cannot_be_described_or_written_is_refused() {
    let sandbox = Sandbox::new().with("empty.dtr", "#show <a>. A: <b> == c.").with("t.dtr", MARKUP);
    for (args, cause) in [
        (&["describe", "empty.dtr"][..], "nothing to describe"),
        (&["describe", "t.dtr", "-o", "x.pdf"], "name a .md, .html, .tex"),
        (&["describe", "t.dtr", "-o", "x.tex", "--format", "html"], "does not give a .tex"),
    ] {
        let run = sandbox.run(args);
        assert!(run.status == 2 && run.stderr.contains(cause), "{run:?}");
    }
}

#[test]
fn markup_stays_text_in_html_and_markdown() {
    let sandbox = Sandbox::new().with("t.dtr", MARKUP);
    let html = sandbox.run(&["describe", "t.dtr", "--format", "html"]).success();
    assert!(html.contains("&lt;script&gt;") && !html.contains("<script"));
    let markdown = sandbox.run(&["describe", "t.dtr"]).success();
    assert!(markdown.contains(r"*\*a\|b\_*") && !markdown.contains("<script>"), "{markdown}");
}

#[test]
#[cfg_attr(not(has_data), ignore = "needs DATR_DATA")]
fn seven_principal_parts_tell_a_thousand_latin_nouns_apart() {
    let sketch = Sandbox::new().run(&["describe", &data("wide/latin-nouns.csv")]).success();
    let parts = section(&sketch, "Principal parts");
    assert!(parts.contains("It takes 7 cells to tell them all apart, and no fewer"), "{parts}");
    assert!(section(&sketch, "Syncretism").contains("- pl dat = pl abl\n"));
}

#[test]
#[cfg_attr(not(has_tex), ignore = "needs xelatex and pdftotext")]
fn a_sketch_compiles_within_its_margins() {
    let sandbox = Sandbox::new().with("t.dtr", MARKUP);
    let [latin, turkish] =
        ["theories/latin-nouns.dtr", "fixtures/grammars/turkish.csv"].map(repository);
    for (theory, words) in [
        (&*latin, ["Principal parts", "PL GEN"]),
        (&turkish, ["arabaların", "→ ∅"]),
        ("t.dtr", [r"\input{x}%$", "~#^"]),
    ] {
        sandbox.run(&["describe", theory, "-o", "sketch.tex"]).success();
        let text = typeset(&sandbox, "sketch.tex");
        assert!(words.iter().all(|word| text.contains(word)), "{text}");
        assert!(!sandbox.read("typeset.log").contains(r"Overfull \hbox"), "{theory}");
    }
}

#[test]
#[cfg_attr(not(has_tex), ignore = "needs xelatex and pdftotext")]
fn latex_keeps_every_sign_and_letter_beside_the_packages_for_glosses() {
    let words = [r"\input{x}", "#$%&_^~", "[a]*", "a--b---c", "<<'`\">>", "!`,,//", "ʃŋʔəɣʷː∅"];
    let words = [&words[..], &["λόγος", "ἄνθρωπος", "книга", "ığşİçöü"]].concat();
    let body: String = words.iter().map(|word| latex::text(word) + "\\\\\n").collect();
    for package in [r"\usepackage{gb4e}\noautomath", r"\usepackage{expex}"] {
        let sandbox = Sandbox::new().with("a.tex", latex::document(&[package], &body));
        let text = typeset(&sandbox, "a.tex").replace(' ', "");
        let text = datr_syntax::nfc(&text);
        assert_eq!(text.lines().take(words.len()).collect::<Vec<_>>(), words);
    }
}

#[test]
#[cfg_attr(not(has_tex), ignore = "needs xelatex and pdftotext")]
#[should_panic(expected = "Missing character")]
fn a_letter_that_the_font_lacks_stops_latex() {
    typeset(&Sandbox::new().with("a.tex", latex::document(&[], &latex::text("語"))), "a.tex");
}
