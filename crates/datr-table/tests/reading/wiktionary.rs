//! The JSON lines of wiktextract.

use datr_table::Options;
use serde_json::{Value, json};

use crate::{check, check_error, check_with};

/// A Latin entry whose forms are `form tag tag …`. One that starts with `!` is in no table.
fn entry(word: &str, pos: &str, forms: &[&str]) -> Value {
    let form = |form: &&str| {
        let words: Vec<&str> = form.trim_start_matches('!').split(' ').collect();
        let source = (!form.starts_with('!')).then_some("declension");
        json!({"form": words[0], "tags": words[1..], "source": source})
    };
    let forms: Vec<Value> = forms.iter().map(form).collect();
    json!({"word": word, "pos": pos, "lang": "Latin", "lang_code": "la", "forms": forms})
}

fn form_of(mut entry: Value, lemma: &str, tag: &str) -> Value {
    entry["senses"] = json!([{"tags": ["form-of", tag], "form_of": [{"word": lemma}]}]);
    entry
}

fn lines(entries: &[Value]) -> String {
    entries.iter().map(|entry| format!("{entry}\n")).collect()
}

#[test]
fn only_forms_are_forms() {
    let forms = [
        "!via canonical feminine",
        "!viae genitive",
        "!wia romanization",
        "no-table-tags table-tags",
        "la-ndecl inflection-template",
        "1 class",
        "via nominative singular",
        "viae genitive singular",
        "- genitive singular",
        "- plural vocative",
        "x error-unrecognized-form singular",
    ];
    check(
        &lines(&[json!({"title": "VIA", "redirect": "via"}), entry("via", "noun", &forms)]),
        "via (n) gender:fem n.nom.sg=via n.gen.sg=viae n.pl.voc=none\n\
         t:2: a form whose tags wiktextract did not recognise is left out (1 in all)",
    );
}

#[test]
fn a_merged_cell_is_each_of_its_cells() {
    check(
        &lines(&[entry("brevis", "adj", &["!brevior comparative", "brevis feminine masculine"])]),
        "brevis (adj) adj.masc=brevis adj.fem=brevis adj.cmpr=brevior",
    );
}

#[test]
fn homonyms_stay_apart_if_their_forms_differ() {
    let os = |genitive: &str| entry("os", "noun", &[&format!("{genitive} genitive")]);
    check(&lines(&[os("ossis"), os("oris"), os("ossis")]), "os (n) n.gen=oris\nos (n) n.gen=ossis");
}

#[test]
fn a_form_with_an_entry_goes_to_a_lemma_that_lists_none() {
    let entries = [
        form_of(entry("aquae", "noun", &[]), "aqua", "plural"),
        entry("aqua", "noun", &[]),
        form_of(entry("aquula", "noun", &[]), "aqua", "diminutive"),
        entry("via", "noun", &["!viae plural"]),
        form_of(entry("viam", "noun", &[]), "via", "accusative"),
        form_of(entry("dea", "noun", &["deae plural"]), "deus", "feminine"),
    ];
    check(
        &lines(&entries),
        "aqua (n) n=aqua n.pl=aquae\ndea (n) gender:fem n.pl=deae\nvia (n) n=via n.pl=viae\n\
         t:3: an entry that is only a form of another word is left out (2 in all)",
    );
}

#[test]
fn one_language_is_chosen() {
    let italian = json!({"word": "e", "pos": "conj", "lang": "Italian", "lang_code": "it"});
    let text = lines(&[entry("et", "conj", &[]), italian]);
    let only = |name: &str| Options { language: Some(name.into()), ..Options::default() };
    check_error(&text, "t: a grammar is of one language; choose with `--language` among Italian");
    check_with(&only("it"), &text, "e (conj) conj=e");
    check_with(&only("LATIN"), &text, "et (conj) conj=et");
    let unknown = "t: there is no language `fr`; the languages are Italian (it), Latin (la)";
    check_with(&only("fr"), &text, unknown);
}

#[test]
fn a_line_that_is_cut_off_is_named() {
    let text = lines(&[entry("et", "conj", &[])]) + "{\"word\": \"a";
    check_error(&text, "t:2: the line is no entry of wiktextract: EOF while parsing a string");
}
