//! CLDF wordlists.

use datr_table::{Error, Input, Options, read_package};
use serde_json::json;

use crate::{check, check_error, check_with, outcome};

const HEADER: &str = "ID,Language_ID,Parameter_ID,Form";

#[test]
fn a_parameter_may_be_a_gloss_with_tags() {
    check(
        &format!(
            "{HEADER}\n1,sw,child (plural),watoto\n2,sw,child.SG,mtoto\n3,sw,look at,tazama\n"
        ),
        "mtoto gloss:child sg=mtoto plural=watoto\ntazama gloss:look at word=tazama",
    );
}

#[test]
fn the_parameter_is_what_no_column_is() {
    check(
        &format!("{HEADER},Lemma\n1,la,Gen SG,viae,via\n2,la,nom.sg,via,via\n"),
        "via nom.sg=via gen.sg=viae",
    );
    check(
        &format!("{HEADER},Case,Number\n1,la,road,viae,gen,sg\n2,la,road,via,nom,sg\n"),
        "via gloss:road nom.sg=via gen.sg=viae",
    );
}

#[test]
fn a_list_without_paradigms_says_so() {
    check(
        &format!("{HEADER}\n1,la,LOOK AT,specto\n"),
        "specto gloss:LOOK AT word=specto\nt: no column or parameter names a cell, so each concept \
         is a word with one form; `--tags` would name such a column",
    );
}

#[test]
fn segments_are_phonemes_with_their_morphs() {
    let options =
        Options { column: Some("Segments".into()), morphs: vec!["+".into()], ..Options::default() };
    let text = format!("{HEADER},Segments\n1,sw,egg.PL,mayai,m a + j a i\n");
    check_with(&options, &text, "m a j a i gloss:egg pl=m a j a i");
}

#[test]
fn several_languages_need_a_choice() {
    let text = format!("{HEADER}\n1,sw,tree.SG,mti\n2,zu,tree.SG,umuthi\n");
    check_error(&text, "t: a grammar is of one language; choose with `--language` among sw, zu");
    let options = Options { language: Some("zu".into()), ..Options::default() };
    check_with(&options, &text, "umuthi gloss:tree sg=umuthi");
}

#[test]
fn a_title_does_not_hide_the_languages() {
    let text = format!("Bantu nouns\n\n{HEADER}\n1,sw,tree.SG,mti\n2,zu,tree.SG,umuthi\n");
    let options = Options { language: Some("sw".into()), ..Options::default() };
    let expected = "mti gloss:tree sg=mti\nt:1: `Bantu nouns` is above the header, and left out";
    check_with(&options, &text, expected);
}

#[test]
fn a_row_with_a_stray_separator_is_named() {
    check_error(
        &format!("{HEADER}\n1,sw,tree.SG,mti,miti\n"),
        "t:2: expected 4 columns but found 5",
    );
}

fn dataset(forms: &str) -> Result<Vec<Input>, Error> {
    let term = |name: &str| format!("http://cldf.clld.org/v1.0/terms.rdf#{name}");
    let column = |name: &str, property| json!({"name": name, "propertyUrl": term(property)});
    let mut concept = column("concept", "parameterReference");
    concept["separator"] = json!(";");
    let metadata = json!({"null": "NULL", "tables": [
        {"url": forms, "dc:conformsTo": term("FormTable"),
         "dialect": {"delimiter": "\t", "header": false},
         "tableSchema": {"columns": [column("word", "form"), concept, column("lect", "languageReference")]}},
        {"url": "lects.csv", "dc:conformsTo": term("LanguageTable"),
         "tableSchema": {"columns": [column("key", "id"), column("glotto", "glottocode")]}},
    ]});
    let load = |path: &str| {
        let words = "# Notes\nsheep\tsheep.SG;sheep.PL\t1\nNULL\tox.SG\t1\nSchaf\tsheep.SG\t2\n";
        Ok(Input::text(path, if path == "lects.csv" { "key,glotto\n1,stan1293\n" } else { words }))
    };
    read_package("m.json", &metadata.to_string(), load)
}

#[test]
fn the_metadata_says_what_files_and_columns_mean() {
    let options = Options { language: Some("stan1293".into()), ..Options::default() };
    let table = outcome(&dataset("words.tsv").unwrap(), &options);
    assert_eq!(table, "sheep gloss:sheep sg=sheep pl=sheep");
}

#[test]
fn a_dataset_stays_in_its_folder() {
    let message = dataset("../words.tsv").unwrap_err().to_string();
    assert_eq!(
        message,
        "m.json: this is not a CLDF wordlist: `../words.tsv` is outside its folder"
    );
}
