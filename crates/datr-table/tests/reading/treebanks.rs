//! CoNLL-U, and the features of Universal Dependencies.

use datr_table::conllu::{TokenId, is_conllu, sentences};
use datr_table::{Input, Options, Role, Table, Universal, parse_cell};
use proptest::prelude::*;

use crate::{check, check_error, outcome, seeded};

/// A sentence with ID, FORM, LEMMA, UPOS, FEATS and MISC for each token.
fn treebank(tokens: &[&str]) -> String {
    let line = |token: &&str| {
        let mut fields: Vec<&str> = token.split(' ').collect();
        fields.resize(6, "_");
        format!("{}\t_\t{}\t_\t_\t_\t{}\n", fields[..4].join("\t"), fields[4], fields[5])
    };
    format!("# text = a\n{}\n", tokens.iter().map(line).collect::<String>())
}

#[test]
fn each_word_is_a_form_and_is_counted() {
    let tokens = [
        "1 evlerde ev NOUN Case=Loc|Number=Plur",
        "2-3 evse _ _",
        "2 ev ev NOUN Case=Nom",
        "3 se i AUX Mood=Cnd",
        "3.1 ev ev NOUN",
        "4 ve ve CCONJ",
        "5 ? ? PUNCT",
        "6 - - SYM",
        "7 | | SYM",
    ];
    check(
        &treebank(&tokens),
        "- (sym) frequency:1 sym=-\nev (n) frequency:2 n.nom=ev n.loc.pl=evlerde\n\
         i (aux) frequency:1 aux.cond=se\nve (conj) frequency:1 conj=ve",
    );
}

#[test]
fn frequencies_add_up_over_files() {
    let input = |name| Input::text(name, treebank(&["1 a a X"]));
    assert_eq!(outcome(&[input("a"), input("b")], &Options::default()), "a (x) frequency:2 x=a");
}

#[test]
fn a_capital_stays_only_if_the_lemma_or_a_name_has_it() {
    let forms = |tokens: &[&str]| {
        let table = Table::parse(&treebank(tokens)).unwrap();
        let entries = table.lexemes.iter().flat_map(|it| &it.entries);
        let forms = entries.filter(|it| table.cells[it.cell.index()].role == Role::Form);
        forms.filter_map(|it| it.value.form()).collect::<Vec<_>>().join(" ")
    };
    assert_eq!(
        forms(&["1 İşi iş NOUN", "2 KAPISI kapı NOUN", "3 Işığı ışık NOUN", "4 İzmir İzmir PROPN"]),
        "işi kapısı İzmir ışığı"
    );
    assert_eq!(
        forms(&[
            "1 Is be AUX",
            "2 Äpfel Apfel NOUN",
            "3 IPhones iPhone NOUN",
            "4 Romae roma PROPN"
        ]),
        "Äpfel is iPhones Romae"
    );
    assert_eq!(forms(&["1 ΟΔΟΣ οδος NOUN"]), "οδος");
}

#[test]
fn mistakes_are_put_right_or_left_out() {
    let tokens = [
        "1 cats cat NOUN Number=Plur|Typo=Yes CorrectForm=cat|CorrectNumber=Sing",
        "2 dgo dog NOUN Typo=Yes",
        "3 ça ça X Foreign=Yes",
        "4 out _ X",
        "5 put _ X",
    ];
    check(
        &treebank(&tokens),
        "cat (n) frequency:1 n.sg=cat\n\
         t:3: a misspelt word without a `CorrectForm` is left out (1 in all)\n\
         t:4: a foreign word is left out (1 in all)\n\
         t:5: a word without a lemma is left out (2 in all)",
    );
}

#[test]
fn a_broken_line_is_named() {
    let good = treebank(&["1 a a X"]);
    check_error(&format!("{good}1\tb\tb\n"), "t:4: a line of CoNLL-U has ten fields");
    check_error(&(good + &treebank(&["x b b X"])), "t:5: `x` is no number of a word");
    check_error(
        &treebank(&["1 a _ X"]),
        "t:2: there are no forms to read, as a word without a lemma",
    );
}

#[test]
fn sentences_keep_their_lines() {
    let text = treebank(&["1-2 del _ _", "1 de de ADP", "2 el el DET"]) + &treebank(&["1.1 a a X"]);
    for text in [text.replace('\n', "\r\n"), text] {
        let all: Vec<_> = sentences("t", &text).map(Result::unwrap).collect();
        let tokens = all.iter().flat_map(|it| &it.tokens).map(|it| (it.id.clone(), it.line));
        let ids = [TokenId::Range(1..=2), TokenId::Word(1), TokenId::Word(2), TokenId::Empty(1, 1)];
        assert!(tokens.eq(ids.into_iter().zip([2, 3, 4, 7])));
        assert_eq!((all.len(), all[1].metadata("text"), all[0].words().count()), (2, Some("a"), 2));
    }
}

#[test]
fn ten_columns_of_a_table_are_no_treebank() {
    assert!(!is_conllu("1\trosa\trosae\trosae\trosam\trosā\trosae\trosārum\trosīs\trosās\n"));
}

#[test]
fn the_tags_of_other_tables_have_features() {
    for (cell, upos, feats) in [
        ("gen pl", None, "Case=Gen|Number=Plur"),
        ("Present 3sg", None, "Number=Sing|Person=3|Tense=Pres"),
        ("V;V.PTCP;PST", Some("VERB"), "Tense=Past|VerbForm=Part"),
        ("V;NFIN", Some("VERB"), "VerbForm=Inf"),
        ("N;IN+ESS;PSS1P", Some("NOUN"), "Case=Ine|Number[psor]=Plur|Person[psor]=1"),
        ("ADJ;MASC/FEM;nom_sg", Some("ADJ"), "Case=Nom|Gender=Fem,Masc|Number=Sing"),
        ("ADV;LGSPEC1", Some("ADV"), "_"),
    ] {
        let found = Universal::of(&parse_cell(cell).unwrap());
        assert_eq!((found.upos, found.feats.as_str()), (upos, feats), "{cell}");
    }
    assert_eq!(Universal::of(&["n", "weak"]).others, ["weak"]);
}

fn features() -> impl Strategy<Value = String> {
    let name = "(Case|Number|Person|Gender|Mood|Tense|Aspect|Degree|Polarity|PronType|NumType|Voice|\
        VerbForm|Definite|Poss|Form|Xy[A-Z]?[a-z])(\\[psor\\]|\\[obj\\])?";
    let value = "Nom|Acc|Sing|Plur|Dual|1|3|Fem|Masc|Imp|Ind|Pos|Sup|Part|Int|Inv|Cmp|Equ|Com|Yes|Gen|\
        Cau|CauPass|Perf|[A-Z0-9][a-zA-Z0-9]";
    let sorted = |mut items: Vec<String>, joint| {
        items.sort_by_key(|it| it.to_lowercase());
        items.dedup_by_key(|it| it.to_lowercase());
        items.join(joint)
    };
    let values = prop::collection::vec(value, 1..3).prop_map(move |it| sorted(it, ","));
    prop::collection::btree_map(name, values, 1..6)
        .prop_map(move |it| sorted(it.iter().map(|(a, b)| format!("{a}={b}")).collect(), "|"))
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn features_come_back_from_a_cell_and_from_its_name(
        upos in "NOUN|PROPN|VERB|AUX|ADJ|ADV|PRON|DET|NUM|ADP|CCONJ|SCONJ|PART|INTJ|SYM|X",
        feats in features(),
    ) {
        let table = Table::parse(&treebank(&[&format!("1 a a {upos} {feats}")])).unwrap();
        let tags = &table.cells.iter().find(|it| it.role == Role::Form).unwrap().tags;
        for tags in [tags.clone(), parse_cell(&tags.join(";").to_uppercase()).unwrap()] {
            let found = Universal::of(&tags);
            prop_assert_eq!((found.upos, &found.feats), (Some(upos.as_str()), &feats));
        }
    }
}
