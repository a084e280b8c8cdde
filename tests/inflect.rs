//! `datr inflect`.

mod capitals;
mod contrasts;
mod marks;
mod particles;
mod sounds;

use insta::assert_snapshot;

use crate::support::{Sandbox, data, fault, repository};

/// A few Latin nouns of two declensions, and two verbs.
fn latin() -> Sandbox {
    let mut rows = String::new();
    let mut add = |stems: &[&str], lemma: &str, cells: &[(&str, &str)]| {
        for stem in stems {
            rows.extend(
                cells
                    .iter()
                    .map(|(ending, tags)| format!("{stem}{lemma}\t{stem}{ending}\t{tags}\n")),
            );
        }
    };
    add(
        &["ros", "port", "silv"],
        "a",
        &[("ae", "N;GEN;SG"), ("ae", "N;NOM;PL"), ("ārum", "N;GEN;PL")],
    );
    add(
        &["serv", "ann", "camp"],
        "us",
        &[("ī", "N;GEN;SG"), ("ī", "N;NOM;PL"), ("ōrum", "N;GEN;PL")],
    );
    add(&["am", "laud"], "āre", &[("at", "V;PRS;3;SG"), ("ant", "V;PRS;3;PL")]);
    Sandbox::new().with("latin.tsv", rows)
}

/// The form guessed for `word` from pairs written as `word:form`, with commas between them.
fn guess(pairs: &str, word: &str) -> String {
    let pairs = pairs.replace(", ", "\n").replace(':', "\t");
    let row =
        Sandbox::new().with("pairs.tsv", pairs).run(&["inflect", "pairs.tsv", word]).success();
    row.split('\t').nth(1).unwrap().to_owned()
}

#[test]
fn a_new_word_gets_the_paradigm_of_its_part_of_speech() {
    let run = latin().run(&["inflect", "latin.tsv", "hortus", "cantāre"]);
    assert!(run.stderr.contains("note: hortus is taken to be N; `--pos` says otherwise"));
    assert_snapshot!(run.success(), @r"
    hortus	hortī	N;GEN;SG
    hortus	hortī	N;NOM;PL
    hortus	hortōrum	N;GEN;PL
    cantāre	cantat	V;PRS;3;SG
    cantāre	cantant	V;PRS;3;PL
    ");
}

#[test]
fn a_known_word_keeps_its_forms_and_variants() {
    let sandbox = Sandbox::new()
        .with("en.tsv", "cat\tcats\tN;PL\ncactus\tcacti\tN;PL\ncactus\tcactuses\tN;PL\n");
    let rows = sandbox.run(&["inflect", "en.tsv", "cactus"]).success();
    assert_eq!(rows, "cactus\tcacti\tN;PL\ncactus\tcactuses\tN;PL\n");
}

#[test]
fn fill_keeps_rows_and_tags_as_written() {
    let sandbox =
        latin().with("new.tsv", "mensa\t\tpl;gen;n\nhortus\t#DEF#\tN;GEN;PL\nhortus\t\tN;NOM;PL\n");
    let filled = sandbox.run(&["inflect", "latin.tsv", "--fill", "new.tsv"]).success();
    assert_eq!(
        filled,
        "mensa\tmensārum\tpl;gen;n\nhortus\t#DEF#\tN;GEN;PL\nhortus\thortī\tN;NOM;PL\n"
    );
}

#[test]
fn a_file_of_lemmas_and_tags_gains_a_column_of_forms() {
    let (examples, covered) = (fault("covered-examples.tsv"), fault("covered.tsv"));
    let run = Sandbox::new().run(&["inflect", &examples, "--fill", &covered]);
    assert_eq!(run.success(), "cat\tN;PL\tcats\ndog\tN;PL\tdogs\n");
}

#[test]
fn filling_changes_nothing_but_the_empty_cells() {
    let latin = repository("fixtures/latin-nouns.csv");
    let filled = Sandbox::new().run(&["inflect", &latin, "--fill", &fault("fill.csv")]).success();
    assert!(
        filled.starts_with("\u{feff}lemma,gen.sg,remark\r\nmēnsa,mēnsae,\r\n=1+1,"),
        "{filled}"
    );
}

#[test]
fn forms_given_in_the_table_are_evidence() {
    let sandbox = latin().with("new.tsv", "ager\tagrī\tN;GEN;SG\nager\t\tN;GEN;PL\n");
    let filled = sandbox.run(&["inflect", "latin.tsv", "--fill", "new.tsv"]).success();
    assert_eq!(filled, "ager\tagrī\tN;GEN;SG\nager\tagrōrum\tN;GEN;PL\n");
}

#[test]
fn a_spreadsheet_is_filled_but_not_its_attributes() {
    let sheet = "lemma,gender,gen.sg,gen.pl\nmensa,f,,\nhortus,,hortī,\n";
    let filled = latin()
        .with("new.csv", sheet)
        .run(&["inflect", "latin.tsv", "--fill", "new.csv"])
        .success();
    assert_eq!(
        filled,
        "lemma,gender,gen.sg,gen.pl\nmensa,f,mensae,mensārum\nhortus,,hortī,hortōrum\n"
    );
}

#[test]
fn a_theory_teaches_through_its_shown_answers() {
    let theory = r#"#show <past> <gender>. #hide VERB.
        VERB: <past> == "<lemma>" ed <gender> == m.
        Walk: <> == VERB <lemma> == walk.  Jump: <> == VERB <lemma> == jump.
        Kiss: <> == VERB <lemma> == kiss."#;
    let rows =
        Sandbox::new().with("verbs.dtr", theory).run(&["inflect", "verbs.dtr", "kick"]).success();
    assert_eq!(rows, "kick\tkicked\tPAST\n");
}

#[test]
fn an_unknown_tag_draws_a_warning_and_the_best_guess() {
    let run = latin().run(&["inflect", "latin.tsv", "hortus", "--cell", "N;GEN;PLUR"]);
    assert!(
        run.stderr.contains("warning: no example has the tag PLUR; the closest is PL\n"),
        "{}",
        run.stderr
    );
    assert_eq!(run.success(), "hortus\thortōrum\tN;GEN;PLUR\n");
}

#[test]
fn a_cell_may_be_spelt_as_in_any_table() {
    let nouns = repository("fixtures/latin-nouns.csv");
    for cell in ["gen.sg", "Gen Sg", "sg_gen", "N;GEN;SG"] {
        let row = Sandbox::new().run(&["inflect", &nouns, "fābula", "--cell", cell]).success();
        assert!(row.starts_with("fābula\tfābulae\t"), "{cell}: {row}");
    }
}

#[test]
fn a_cell_that_the_examples_cannot_support_is_refused() {
    for (cell, reason) in [
        ("abl.sg", "no example has the tag ABL"),
        ("gen.du", "no example has the tag DU"),
        ("gen", "`gen` is not a whole cell, such as N;GEN;SG"),
        ("", "is not a whole cell"),
    ] {
        let run = latin().run(&["inflect", "latin.tsv", "hortus", "--cell", cell]);
        assert!(run.status == 2 && run.stderr.contains(reason), "{cell}: {run:?}");
    }
    // No example has this cell, but each of its tags is known.
    latin().run(&["inflect", "latin.tsv", "hortus", "--cell", "nom.sg"]).success();
}

#[test]
fn explain_gives_the_rule_and_its_evidence() {
    let run = Sandbox::new().run(&[
        "inflect",
        &repository("fixtures/french-adjectives.tsv"),
        "brutal",
        "--explain",
    ]);
    let text = run.success();
    let lines: Vec<&str> = text.lines().map(str::trim).collect();
    assert_eq!(lines[0], "brutal\tbrutaux\tFORM");
    assert!(lines[1].starts_with("confidence  ") && lines[1].ends_with("%, unsure"), "{text}");
    assert_eq!(lines[2], "rule        *l -> *ux, from the lemma");
    assert!(lines[3].starts_with("for  ") && lines[3].ends_with("aux and 3 more"), "{text}");
    assert!(lines[4].starts_with("against     fatal -> fatals, naval -> navals"), "{text}");
    assert!(lines[5].starts_with("runners-up  brutals "), "{text}");
}

#[test]
fn test_reports_accuracy_and_errors() {
    let answers = "hortus\thortī\tN;GEN;SG\nmanus\tmanūs\tN;GEN;SG\ncurrus\tcurrūs\tN;GEN;SG\nmensa\tmensae\tN;GEN;SG\n";
    let report = latin()
        .with("gold.tsv", answers)
        .run(&["inflect", "latin.tsv", "--test", "gold.tsv"])
        .success();
    assert!(report.starts_with("accuracy: 50.00% (2 of 4)\n"), "{report}");
    assert!(
        report.ends_with("    2  *ī for *ūs: currī for currūs (currus N;GEN;SG) and 1 more\n"),
        "{report}"
    );
}

#[test]
fn changes_may_fall_anywhere_in_the_word() {
    assert_eq!(guess("sagen:gesagt, machen:gemacht, kaufen:gekauft", "lernen"), "gelernt");
    assert_eq!(guess("sulat:sumulat, basa:bumasa, kain:kumain, takbo:tumakbo", "lakad"), "lumakad");
    assert_eq!(guess("Gast:Gäste, Sohn:Söhne, Fuß:Füße, Bach:Bäche, Zug:Züge", "Kopf"), "Köpfe");
    assert_eq!(
        guess("give up:gives up, run out:runs out, look in:looks in", "take off"),
        "takes off"
    );
}

#[test]
fn a_change_may_repeat_part_of_the_word() {
    assert_eq!(guess("sulat:susulat, basa:babasa, kain:kakain, takbo:tatakbo", "linis"), "lilinis");
    assert_eq!(guess("buku:buku-buku, anak:anak-anak, rumah:rumah-rumah", "orang"), "orang-orang");
}

#[test]
fn a_cell_without_examples_is_composed_from_others() {
    let mut rows = String::new();
    let front = ["ev", "deniz", "göz", "kedi", "şehir", "kalem"].map(|stem| (stem, 'e'));
    let back = ["oda", "okul", "kapı", "yol", "adam", "orman"].map(|stem| (stem, 'a'));
    for (stem, a) in front.into_iter().chain(back) {
        rows += &format!("{stem}\t{stem}l{a}r\tN;NOM;PL\n{stem}\t{stem}d{a}\tN;LOC;SG\n");
        rows += &format!("{stem}\t{stem}d{a}n\tN;ABL;SG\n{stem}\t{stem}l{a}rd{a}\tN;LOC;PL\n");
    }
    let sandbox = Sandbox::new().with("nouns.tsv", rows).with("new.tsv", "bal\t\tN;ABL;PL\n");
    let filled = sandbox.run(&["inflect", "nouns.tsv", "--fill", "new.tsv"]).success();
    assert_eq!(filled, "bal\tballardan\tN;ABL;PL\n");
}

#[test]
fn no_letter_is_replaced_without_an_example() {
    // One example cannot show whether its ending suits the word, but the word must stay whole.
    assert!(["dog", "dogies"].contains(&guess("city:cities", "dog").as_str()));
    assert_eq!(guess("man:men", "dog"), "dog");
    assert_eq!(guess("man:men", "pan"), "pen");
    assert_eq!(guess("go:went, be:was", "give"), "give");
}

#[test]
fn vowels_harmonise() {
    let mut pairs = Vec::new();
    for (vowel, suffix) in [("a", "lar"), ("o", "lar"), ("e", "ler"), ("ö", "ler")] {
        for (onset, coda) in [("k", "l"), ("t", "n"), ("s", "k"), ("b", "t"), ("d", "s")] {
            pairs.push(format!("{onset}{vowel}{coda}:{onset}{vowel}{coda}{suffix}"));
        }
    }
    let plurals = ["kent", "top", "göz"].map(|word| guess(&pairs.join(", "), word));
    assert_eq!(plurals, ["kentler", "toplar", "gözler"]);
}

#[test]
fn phonemes_stay_whole() {
    let forms =
        "lexeme,cell,phon_form\nk a t,pl,k a t iː\nd o ɡ,pl,d o ɡ iː\nm a tʃ,pl,m a tʃ iː\n";
    let rows =
        Sandbox::new().with("forms.csv", forms).run(&["inflect", "forms.csv", "b a dʒ"]).success();
    assert_eq!(rows, "b a dʒ\tb a dʒ iː\tPL\n");
}

#[test]
fn row_order_and_threads_leave_no_trace() {
    let sandbox = latin();
    let reversed: String = sandbox.read("latin.tsv").split_inclusive('\n').rev().collect();
    let sandbox = sandbox.with("reversed.tsv", reversed);
    let explain = |examples, threads| {
        let mut command =
            sandbox.command(&["inflect", examples, "--explain", "rēx", "dare", "via"]);
        command.env("RAYON_NUM_THREADS", threads).output().unwrap().stdout
    };
    assert!(!explain("latin.tsv", "1").is_empty());
    assert_eq!(explain("latin.tsv", "1"), explain("reversed.tsv", "4"));
}

#[test]
fn a_very_long_word_is_still_inflected() {
    let stem = "ab".repeat(5000);
    let pairs = format!("cat:cats, dog:dogs, {stem}:{stem}s");
    assert_eq!(guess(&pairs, &format!("x{stem}")), format!("x{stem}s"));
}

#[test]
#[cfg_attr(not(has_data), ignore = "needs DATR_DATA")]
fn real_languages_are_inflected_well_and_confidence_is_earned() {
    for (language, floor) in [("turkish", 74.0), ("russian", 77.0), ("arabic", 68.0)] {
        let prefix = data(&format!("conll2017/task1/{language}"));
        let (examples, answers) = (format!("{prefix}-train-medium"), format!("{prefix}-dev"));
        let report = Sandbox::new().run(&["inflect", &examples, "--test", &answers]).success();
        let figure = |label| figure(&report, label);
        assert!(
            figure("accuracy: ") >= floor && figure("90 to 100: ") >= 90.0,
            "{language}: {report}"
        );
    }
}

/// The percentage after `label` in a report of `--test`.
fn figure(report: &str, label: &str) -> f64 {
    report.split_once(label).unwrap().1.split_once('%').unwrap().0.parse().unwrap()
}
