//! Theories from tables of whole words.

use std::collections::BTreeSet;

use datr_eval::Theory;
use datr_induce::{Error, Induced, Options};
use datr_syntax::FileId;
use datr_table::{Input, Kind};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;

use crate::seeded;

const LATIN_NOUNS: &str = include_str!("../../../../fixtures/latin-nouns.csv");

fn try_inducing(table: &str, kind: Option<Kind>, options: &Options) -> Result<Induced, Error> {
    let reading = datr_table::Options { kind, ..Default::default() };
    let (table, _) = datr_table::read(&[Input::text("table", table)], &reading).unwrap();
    datr_induce::induce_table(&table, options)
}

pub(crate) fn induce(table: &str) -> String {
    try_inducing(table, None, &Options::default()).unwrap().text
}

/// A table in which each word has one stem in the singular and another in the plural.
fn two_stems(words: &[(&str, &str)]) -> String {
    let row = |(sg, pl): &(&str, &str)| format!("{sg},{sg},{sg}a,{sg}i,{pl}a,{pl}i,{pl}u,{pl}o\n");
    let rows = String::from_iter(words.iter().map(row));
    format!("lemma,nom.sg,acc.sg,gen.sg,nom.pl,acc.pl,gen.pl,dat.pl\n{rows}")
}

/// Each lemma, form and sorted tags that the theory shows.
fn dump(text: &str) -> BTreeSet<(String, String, Vec<String>)> {
    let theory = Theory::from_text(text).unwrap();
    let mut evaluator = theory.evaluator();
    let mut rows = BTreeSet::new();
    for node in theory.shown_nodes() {
        let lemma = evaluator.lemma(node);
        evaluator.for_each_answer(node, |answer| {
            let mut tags = answer.path.to_vec();
            tags.sort();
            let forms = answer.value.unwrap().forms();
            rows.extend(forms.into_iter().map(|form| (lemma.clone(), form, tags.clone())));
        });
    }
    rows
}

#[test]
fn the_latin_nouns_fall_into_their_declensions() {
    let text = induce(LATIN_NOUNS);
    let theory = Theory::from_text(&text).unwrap();
    let class = |name: &str| theory.class_of(theory.node(name).unwrap()).unwrap();
    let alike = [
        ["Rosa", "Via"],
        ["Annus", "Hortus"],
        ["Dōnum", "Bellum"],
        ["Lēx", "Pater"],
        ["Nōmen", "Corpus"],
        ["Manus", "Frūctus"],
        ["Rēs", "Diēs"],
    ];
    assert!(alike.iter().all(|[a, b]| class(a) == class(b)), "{text}");
    assert_eq!(BTreeSet::from(alike.map(|[noun, _]| class(noun))).len(), alike.len(), "{text}");
    insta::assert_snapshot!(text);
}

#[test]
fn a_regular_new_lexeme_adds_only_its_own_lines() {
    let rosa = LATIN_NOUNS.lines().find(|row| row.starts_with("rosa")).unwrap();
    let before = induce(LATIN_NOUNS);
    let after = induce(&format!("{LATIN_NOUNS}{}\n", rosa.replace("ros", "corōn")));
    let code =
        |text: &str| text.lines().filter(|it| !it.starts_with('%')).collect::<Vec<_>>().join("\n");
    let (start, rest) = after.split_once("Corōna:\n").unwrap();
    assert_eq!(code(&format!("{start}{}", rest.split_once("\n\n").unwrap().1)), code(&before));
}

#[test]
fn a_shared_alternation_is_stated_once() {
    let nouns = ["Hand", "Wand", "Bank", "Nacht", "Kraft", "Stadt", "Magd"];
    let row = |sg: &str, pl: &str| format!("{sg},{sg},{sg},{sg},{sg},{pl}e,{pl}e,{pl}e,{pl}en\n");
    let umlauted = nouns.map(|it| row(it, &it.replace('a', "ä")));
    let plain = ["Tag", "Arm", "Pfad", "Halm", "Käfig", "Gerät", "Sekretär"].map(|it| row(it, it));
    let header = "lemma,nom.sg,acc.sg,gen.sg,dat.sg,nom.pl,acc.pl,gen.pl,dat.pl";
    let text = induce(&format!("{header}\n{}{}", umlauted.concat(), plain.concat()));
    assert!(text.contains("<root> == 'H' ALT_pl_a_ä nd."), "{text}");
}

#[test]
fn a_root_may_hold_two_alternations() {
    let text = induce(&two_stems(&[
        ("pat", "pet"),
        ("mal", "mel"),
        ("ran", "ren"),
        ("sam", "sem"),
        ("kimok", "kimog"),
        ("surik", "surig"),
        ("nolusk", "nolusg"),
        ("pirk", "pirg"),
        ("taluk", "telug"),
    ]));
    assert!(text.contains("<root> == t ALT_pl_a_e lu ALT_pl_k_g."), "{text}");
}

#[test]
fn a_lemma_without_its_macrons_needs_no_stem_of_its_own() {
    let roots = ["fāt", "tēl", "dōn", "vīn", "prāt", "rēgn", "sīgn", "pōm", "vēl", "bell"];
    let row = |root: &str| {
        let lemma = root.replace('ā', "a").replace('ē', "e").replace('ī', "i").replace('ō', "o");
        format!("{lemma}um,{root}um,{root}ī,{root}a,{root}ōrum\n")
    };
    let text = induce(&format!("lemma,nom.sg,gen.sg,nom.pl,gen.pl\n{}", roots.map(row).concat()));
    assert_eq!(text.matches("<lemma>").count(), 1, "{text}");
    assert!(text.contains("<root> == rēgn.") && !text.contains("<root "), "{text}");
    assert!(dump(&text).iter().any(|(lemma, form, _)| lemma == "regnum" && form == "rēgnōrum"));
    assert_eq!(Theory::from_text(&text).unwrap().check(), [], "{text}");
}

#[test]
fn a_few_verbs_take_the_harmony_of_the_nouns() {
    let rows = |root: &str, cells: &[(&str, &str)]| {
        let vowel = if root.contains(['e', 'i']) { "e" } else { "a" };
        let row = |(tags, suffix): &(_, &str)| {
            format!("{root}\t{root}{}\t{tags}\n", suffix.replace('A', vowel))
        };
        String::from_iter(cells.iter().map(row))
    };
    let cases = [("N;NOM", ""), ("N;DAT", "A"), ("N;ABL", "dAn"), ("N;INS", "lA"), ("N;ESS", "dA")];
    let tenses = [("V;IMP", ""), ("V;PRS", "Ar"), ("V;FUT", "AcAk"), ("V;COND", "sA")];
    let nouns = ["el", "kol", "dil", "kum", "yel", "dal", "bel", "yol", "pil", "sal", "kir", "tuz"];
    let verbs = ["gez", "yaz", "bin", "sor"];
    let table =
        nouns.map(|it| rows(it, &cases)).concat() + &verbs.map(|it| rows(it, &tenses)).concat();
    let text = induce(&table);
    assert_eq!(text.matches(" → ").count(), 1, "{text}");
    assert!(!text.contains("SOUNDS_2"), "{text}");
    assert_eq!(text.matches("<> == VERB\n").count(), verbs.len(), "{text}");
    assert_eq!(text.matches("<> == NOUN\n").count(), nouns.len(), "{text}");
}

#[test]
fn cases_that_share_their_endings_share_a_variable() {
    let text = induce(LATIN_NOUNS);
    assert!(
        text.contains("#vars $nom_voc: nom voc.") && text.contains("<ending sg $nom_voc> == us")
    );
}

#[test]
fn a_column_keeps_a_name_that_the_inducer_would_use() {
    let text = induce("lemma,root,sg,pl\ncat,KT,cat,cats\ndog,DG,dog,dogs\n");
    assert!(text.contains("<root> == 'KT'") && text.contains("<root_> == cat"), "{text}");
}

#[test]
fn predictions_fill_unknown_cells_but_not_defective_ones() {
    let table = "lemma,sg,pl\ncat,cat,cats\ndog,dog,dogs\nhen,hen,hens\npig,pig,\nmud,mud,-\n";
    let plural = |text: &str, node| {
        Theory::from_text(text).unwrap().evaluator().query(node, ["pl"]).ok().map(|it| it.joined())
    };
    assert_eq!(plural(&induce(table), "Pig"), None);
    let induced =
        try_inducing(table, None, &Options { predict: true, ..Options::default() }).unwrap();
    assert_eq!(plural(&induced.text, "Pig").as_deref(), Some("pigs"));
    assert_eq!(plural(&induced.text, "Mud"), None);
    assert!(induced.text.contains("% predicted: <pl>\nPig:"), "{}", induced.text);
    assert_eq!(induced.predicted, 1);
}

#[test]
fn nothing_is_predicted_for_the_cells_of_another_part_of_speech() {
    let table = "lemma,pos,pl,past\ncat,N,cats,\ndog,N,dogs,\nwalk,V,,walked\njump,V,,jumped\n";
    let options = Options { predict: true, ..Options::default() };
    assert_eq!(try_inducing(table, None, &options).unwrap().predicted, 0);
}

#[test]
fn wholly_suppletive_words_get_no_empty_class() {
    let induced =
        try_inducing("go\twent\tV;PST\ngo\tis\tV;PRS\n", None, &Options::default()).unwrap();
    assert_eq!(Theory::from_text(&induced.text).unwrap().check(), [], "{}", induced.text);
}

#[test]
fn a_form_that_is_the_separator_is_refused() {
    let error = try_inducing("a\ta\tN;SG\na\t|\tN;PL\n", None, &Options::default()).unwrap_err();
    assert!(error.to_string().starts_with("table:2: "), "{error}");
}

/// Rows in which cells may be prefixes of each other, missing, or filled twice.
fn rows() -> impl Strategy<Value = Vec<(String, String, &'static str)>> {
    let cells = select(
        &[
            "N",
            "N;SG",
            "N;PL",
            "N;PL;DEF",
            "N;SG;DEF",
            "V;PST",
            "V;PST;PL",
            "V.PTCP;PST",
            "V;V.PTCP;PST",
            "N;ADJ;SG",
            "SG",
        ][..],
    );
    let stems = select(
        &["ab", "Ab", "äb", "abba", "o'k", "x y", "UNDEF", "007", "b|a", "ж", "a.b", "%"][..],
    );
    let row = (
        stems,
        select(&["", "", "", "ge"][..]),
        select(&["", "s", "es", "s"][..]),
        any::<u8>(),
        cells,
    );
    let row = row.prop_map(|(stem, prefix, ending, oddity, tags)| {
        let changed = match oddity % 8 {
            0 => stem.replace('a', "ö"),
            1 => "other".into(),
            _ => stem.into(),
        };
        (stem.to_owned(), format!("{prefix}{changed}{ending}"), tags)
    });
    vec(row, 1..120)
}

/// Verbs with any particle or none, which stands before or after the form or, by a slip, nowhere.
fn separable_verbs() -> impl Strategy<Value = Vec<(String, String, &'static str)>> {
    let verb = (
        select(&["sag", "zu", "lach"][..]),
        select(&["", "zu", "an", "gar nicht"][..]),
        vec(0..12_u8, 4),
    );
    let rows = |(root, particle, slips): (&str, &str, Vec<u8>)| {
        let cells = [
            ("", "en", "V;NFIN"),
            ("ge", "t", "V.PTCP;PST"),
            ("", "e", "V;PRS;1"),
            ("", "st", "V;PRS;2"),
        ];
        let row = |((prefix, ending, tags), slip): ((&str, &str, &'static str), u8)| {
            let form = match (slip, tags.contains("PRS")) {
                (0, _) => format!("{prefix}{root}{ending}"),
                (1, false) | (2.., true) => format!("{prefix}{root}{ending} {particle}"),
                _ => format!("{particle}{prefix}{root}{ending}"),
            };
            (format!("{particle}{root}en"), form.trim_end().to_owned(), tags)
        };
        cells.into_iter().zip(slips).map(row).collect::<Vec<_>>()
    };
    vec(verb.prop_map(rows), 2..10).prop_map(|verbs| verbs.concat())
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn the_dump_is_the_table_in_any_order(mut rows in prop_oneof![3 => rows(), 1 => separable_verbs()], criteria in select(&["smallest", "smallest", "sentences", "barg", "homogeneity"][..])) {
        let options = Options { criteria: criteria.parse().unwrap(), ..Options::default() };
        let induce = |rows: &[(String, String, &str)]| {
            let lines = rows.iter().map(|(lemma, form, tags)| format!("{lemma}\t{form}\t{tags}\n"));
            try_inducing(&lines.collect::<String>(), Some(Kind::UniMorph), &options).unwrap()
        };
        let induced = induce(&rows);
        let expected = rows.iter().map(|(lemma, form, tags)| {
            let mut tags: Vec<String> = tags.split(';').map(str::to_lowercase).collect();
            tags.sort();
            (lemma.clone(), form.clone(), tags)
        });
        prop_assert_eq!(Theory::from_text(&induced.text).unwrap().check(), [], "{}", induced.text);
        prop_assert_eq!(dump(&induced.text), expected.collect());
        prop_assert_eq!(Theory::from_text(&induced.text).unwrap().equation_count(), induced.sentences);
        prop_assert_eq!(&datr_syntax::parse(FileId::default(), &induced.text).document.to_string(), &induced.text);
        rows.reverse();
        prop_assert_eq!(induce(&rows), induced);
    }
}
