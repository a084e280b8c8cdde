//! Tables from treebanks, dictionaries and wordlists, and with their own cuts.

use datr_table::{Input, Options, Universal, conllu};

use crate::support::{Sandbox, data, fault, repository};

fn field(name: &str) -> String {
    repository(&format!("fixtures/field/{name}"))
}

/// Induces `t.dtr`, which `check` must find true to the same input, and dumps it.
fn induced(sandbox: &Sandbox, input: &str, options: &[&str]) -> String {
    sandbox.run(&[&["induce", input, "-o", "t.dtr"], options].concat()).success();
    sandbox.run(&[&["check", "t.dtr", input], options].concat()).success();
    sandbox.run(&["dump", "t.dtr", "--format", "unimorph"]).success()
}

#[test]
fn each_kind_gives_a_grammar_of_its_forms() {
    for (name, options, row) in [
        ("turkish.conllu", &[][..], "ışık\tışıklar\tN;PL;NOM\n"),
        ("english.expanded.txt", &[], "look up\tlooked up\tV;PST\n"),
        ("wiktionary.jsonl", &["--language", "Latin"], "populus\tpōpulōrum\tN;PL;GEN\n"),
        ("wordlist/Wordlist-metadata.json", &["--language", "Zulu"], "umuthi\timithi\tPL\n"),
        ("turkish-morphs.csv", &["--morphs", "-"], "kitap\tkitabı\tSG;ACC\n"),
    ] {
        let dump = induced(&Sandbox::new(), &field(name), options);
        assert!(dump.contains(row), "{name}:\n{dump}");
    }
}

#[test]
fn each_kind_is_told_from_its_content_as_windows_saves_it() {
    for (name, kind, options) in [
        ("turkish.conllu", "conllu", &[][..]),
        ("english.expanded.txt", "apertium", &[]),
        ("wiktionary.jsonl", "wiktionary", &["--language", "la"]),
        ("wordlist/forms.csv", "cldf", &["--language", "swh"]),
    ] {
        let text = std::fs::read_to_string(field(name)).unwrap();
        let saved = format!("\u{feff}{}", text.replace('\n', "\r\n"));
        let piped = Sandbox::new().run_with_input(&[&["induce", "-"], options].concat(), &saved);
        let named =
            Sandbox::new().run(&[&["induce", &field(name), "--table", kind], options].concat());
        assert_eq!(piped.success(), named.success(), "{name}");
    }
}

#[test]
fn a_gloss_shows_the_cuts_of_the_table() {
    let sandbox = Sandbox::new();
    induced(&sandbox, &field("turkish-morphs.csv"), &["--morphs", "-"]);
    let gloss = sandbox.run_with_input(&["gloss", "t.dtr"], "evlerde kitaplardan\n").success();
    for word in ["ev-ler-de", "house-PL-LOC", "kitap-lar-dan", "book-PL-ABL"] {
        assert!(gloss.contains(word), "{gloss}");
    }
}

#[test]
fn a_cut_table_extends_a_theory_and_teaches_the_inflector() {
    let sandbox = Sandbox::new().with("new.csv", "lemma,sg.loc,pl.loc\nbel,bel-de,bel-ler-de\n");
    let table = field("turkish-morphs.csv");
    induced(&sandbox, &table, &["--morphs", "-"]);
    sandbox
        .run(&["induce", "new.csv", "--morphs", "-", "--extend", "t.dtr", "-o", "u.dtr"])
        .success();
    assert!(sandbox.run(&["query", "u.dtr", "Bel:<pl loc>"]).success().contains("bel ler de"));
    let guess = sandbox.run(&["inflect", &table, "--morphs", "-", "bel", "--cell", "pl.loc"]);
    assert!(guess.success().contains("\tbellerde\t"));
}

#[test]
fn the_segmentations_of_unimorph_are_read_on_request() {
    let sandbox = Sandbox::new();
    let run = sandbox.run(&["induce", &fault("segmented.tsv"), "--morphs", "|", "-o", "t.dtr"]);
    assert!(!run.stderr.contains("note:"), "{}", run.stderr);
    assert!(sandbox.run(&["query", "t.dtr", "Ev:<n pl>"]).success().contains("ev ler"));
}

#[test]
#[cfg_attr(not(has_data), ignore = "needs DATR_DATA")]
fn a_real_treebank_gives_a_grammar_and_its_features_back() {
    let path = data("conllu/tr_imst-ud-dev.conllu");
    let sandbox = Sandbox::new();
    assert!(induced(&sandbox, &path, &[]).contains("ev\tevlere\tN;PL;3;DAT\n"));
    assert!(sandbox.run_with_input(&["gloss", "t.dtr"], "evlere\n").success().contains("ev-ler"));

    let text = std::fs::read_to_string(&path).unwrap();
    let (table, _) = datr_table::read(&[Input::text(&path, &text)], &Options::default()).unwrap();
    let cells: Vec<Universal> = table.cells.iter().map(|it| Universal::of(&it.tags)).collect();
    for sentence in conllu::sentences(&path, &text).map(Result::unwrap) {
        for word in sentence.words().filter(|it| it.lemma().is_some() && it.upos() != Some("PUNCT"))
        {
            let is_its = |it: &Universal| (it.upos, &*it.feats) == (word.upos(), word.fields[5]);
            assert!(word.form() == "_" || cells.iter().any(is_its), "{word:?}");
        }
    }
}
