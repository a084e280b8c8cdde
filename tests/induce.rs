//! `datr induce`.

use crate::support::{Sandbox, data, repository};

/// The number before `noun` in the summary.
fn figure(summary: &str, noun: &str) -> usize {
    let before = summary.rsplit_once(&format!(" {noun}")).unwrap().0;
    before.rsplit([' ', '\n']).next().unwrap().parse().unwrap()
}

#[test]
fn the_theories_in_the_repository_are_up_to_date() {
    for (input, theory, criteria) in [
        ("fixtures/german-nouns.dtr", "theories/german-nouns.dtr", "barg"),
        ("fixtures/latin-nouns.csv", "theories/latin-nouns.dtr", "smallest"),
    ] {
        let (input, theory) = (repository(input), repository(theory));
        let run = Sandbox::new().run(&[
            "induce",
            &input,
            "--criteria",
            criteria,
            "-o",
            &theory,
            "--check",
        ]);
        assert_eq!((run.status, run.stdout.as_str()), (0, ""));
    }
}

#[test]
fn explain_lists_the_steps_before_the_summary() {
    let facts = repository("fixtures/german-nouns.dtr");
    let run = Sandbox::new().run(&["induce", &facts, "--criteria", "barg", "--explain"]);
    assert_eq!(run.status, 0);
    insta::assert_snapshot!(run.stderr);
}

#[test]
fn check_prints_a_diff_and_writes_nothing() {
    let sandbox = Sandbox::new().with("a.dtr", "A:<x> = old.\n").with("b.dtr", "A:<x> = new.\n");
    sandbox.run(&["induce", "a.dtr", "-o", "out.dtr"]).success();
    let stored = sandbox.read("out.dtr");
    let run = sandbox.run(&["induce", "b.dtr", "-o", "out.dtr", "--check"]);
    assert_eq!(run.status, 1);
    assert!(run.stdout.contains("-    <> == old.\n+    <> == new.\n"), "{}", run.stdout);
    assert_eq!(sandbox.read("out.dtr"), stored);
}

#[test]
fn contradictory_facts_are_refused_naming_both_lines() {
    let sandbox = Sandbox::new().with("a.dtr", "A:<x> = one.\n").with("b.dtr", "\nA:<x> = two.\n");
    let run = sandbox.run(&["induce", "a.dtr", "b.dtr"]);
    assert_eq!((run.status, run.stdout.as_str()), (2, ""));
    assert!(run.stderr.contains("a.dtr:1") && run.stderr.contains("b.dtr:2"), "{}", run.stderr);
}

#[test]
fn no_input_is_overwritten() {
    let forms = "lexeme,cell,orth_form\ncat,sg,cat\ncat,pl,cats\n";
    let package = r#"{"resources": [{"name": "forms", "path": "forms.csv"}]}"#;
    let sandbox = Sandbox::new().with("forms.csv", forms).with("package.json", package);
    for input in ["forms.csv", "package.json"] {
        assert_eq!(sandbox.run(&["induce", input, "-o", "forms.csv"]).status, 2);
        assert_eq!(sandbox.read("forms.csv"), forms);
    }
}

#[test]
fn an_unknown_criterion_is_refused_with_the_known_ones() {
    let run = Sandbox::new().run(&["induce", "-", "--criteria", "sentences,beauty"]);
    assert_eq!(run.status, 2);
    assert!(
        run.stderr.contains("`beauty`") && run.stderr.contains("homogeneity"),
        "{}",
        run.stderr
    );
}

#[test]
#[cfg_attr(not(has_data), ignore = "needs DATR_DATA")]
fn the_number_of_threads_makes_no_difference() {
    let table = data("conll2017/task2/polish-train-high");
    let sandbox = Sandbox::new();
    let [one, many] = ["1", "5"].map(|threads| {
        sandbox.command(&["induce", &table]).env("RAYON_NUM_THREADS", threads).output().unwrap()
    });
    assert!(one.status.success() && one.stdout == many.stdout);
}

#[test]
#[cfg_attr(not(has_data), ignore = "needs DATR_DATA")]
fn the_answers_of_a_finnish_theory_take_fewer_sentences_than_its_author_wrote() {
    let facts = data("theories/fi_datr.expected");
    let sandbox = Sandbox::new();
    let run = sandbox.run(&["induce", &facts, "-o", "finnish.dtr"]);
    assert!(figure(&run.stderr, "sentences") <= 585, "{}", run.stderr);
    sandbox.run(&["check", "finnish.dtr", &facts]).success();
}

#[test]
#[cfg_attr(not(has_data), ignore = "needs DATR_DATA")]
fn real_tables_take_less_than_a_quarter_of_the_grammar_that_flat_classes_do() {
    let yardsticks = data("yardsticks.tsv");
    let mut ratios = Vec::new();
    for row in
        std::fs::read_to_string(yardsticks).unwrap().lines().filter(|it| it.starts_with("conll"))
    {
        let fields: Vec<&str> = row.split('\t').collect();
        let [lexemes, flat, greedy] =
            [2, 3, 4].map(|index| fields[index].parse::<usize>().unwrap());
        let run = Sandbox::new().run(&["induce", &data(fields[0])]);
        let sentences = figure(&run.stderr, "sentences");
        assert!(sentences <= greedy, "{row}: {sentences}");
        ratios.push(((flat - 2 * lexemes) as f64 / (sentences - 2 * lexemes) as f64).ln());
    }
    let mean = (ratios.iter().sum::<f64>() / ratios.len() as f64).exp();
    assert!(mean >= 5.0, "{mean}");
}
