//! Letter case, in lemmas and in forms.

use super::{guess, latin};
use crate::support::{Sandbox, repository};

#[test]
fn node_names_teach_no_change_of_letter() {
    let theory = r#"#show <sg> <pl>. #hide N.
        N: <sg> == "<root>" <pl> == "<root>" s.  Cat: <> == N <root> == cat."#;
    let rows = Sandbox::new().with("n.dtr", theory).run(&["inflect", "n.dtr", "dog"]).success();
    assert_eq!(rows, "dog\tdog\tSG\ndog\tdogs\tPL\n");
    let verbs = repository("theories/verbs.dtr");
    let rows = Sandbox::new().run(&["inflect", &verbs, "walk"]).success();
    assert!(!rows.is_empty() && rows.lines().all(|row| row.starts_with("walk\twalk")), "{rows}");
}

#[test]
fn lemmas_may_be_cited_in_another_case_than_their_forms() {
    assert_eq!(["dog", "Dog"].map(|word| guess("Cat:cats", word)), ["dogs", "dogs"]);
    assert_eq!(["dog", "DOG"].map(|word| guess("CAT:cats, HEN:hens", word)), ["dogs", "dogs"]);
    assert_eq!(guess("Ice Cream:ice creams", "dog"), "dogs");
    assert_eq!(guess("Стол:столы, Сад:сады, Иван:Иваны", "Мост"), "мосты");
    assert_eq!(guess("hund:Hunde, tag:Tage", "berg"), "Berge");
}

#[test]
fn forms_take_the_capitals_of_the_word() {
    let nouns = repository("fixtures/latin-nouns.csv");
    let run = Sandbox::new().run(&["inflect", &nouns, "FĀBULA", "Fābula", "--cell", "gen;sg"]);
    assert_eq!(run.success(), "FĀBULA\tFĀBULAE\tGEN;SG\nFābula\tFābulae\tGEN;SG\n");
    assert_eq!(guess("kitabu:vitabu, kisu:visu", "Kiti"), "Viti");
    assert_eq!(guess("kitabu:vitabu, kisu:visu, iPad:iPad", "Kiti"), "Viti");
    assert_eq!(guess("λόγος:λόγοι, νόμος:νόμοι", "ΔΡΌΜΟΣ"), "ΔΡΌΜΟΙ");
    assert_eq!(guess("ROSA:ROSAE, PORTA:PORTAE", "via"), "viae");
    assert_eq!(guess("cat:cats, dog:dogs, mouse:mice", "MOUSE"), "MICE");
}

#[test]
fn a_table_to_fill_may_be_in_capitals() {
    let sandbox = latin().with("new.tsv", "AGER\tAGRĪ\tN;GEN;SG\nAGER\t\tN;GEN;PL\n");
    let filled = sandbox.run(&["inflect", "latin.tsv", "--fill", "new.tsv"]).success();
    assert_eq!(filled, "AGER\tAGRĪ\tN;GEN;SG\nAGER\tAGRŌRUM\tN;GEN;PL\n");
}

#[test]
fn german_nouns_keep_their_capitals() {
    let nouns = "Gast:Gäste, Sohn:Söhne, Fuß:Füße, Bach:Bäche";
    let plurals = ["Arzt", "KOPF", "STOẞ"].map(|word| guess(nouns, word));
    assert_eq!(plurals, ["Ärzte", "KÖPFE", "STÖẞE"]);
    assert_eq!(guess("Tag:die Tage, Hund:die Hunde", "Berg"), "die Berge");
    let words = "Tag\tTage\tN;PL\nHund\tHunde\tN;PL\nessen\tisst\tV;3;SG\nsagen\tsagt\tV;3;SG\n";
    let rows = Sandbox::new().with("de.tsv", words).run(&["inflect", "de.tsv", "Essen"]).success();
    assert!(rows.starts_with("Essen\tEssen") && !rows.contains("sst"), "{rows}");
}

#[test]
fn acronyms_go_like_those_of_the_examples() {
    let nouns = "cat:cats, box:boxes, church:churches, me:us, CD:CDs, TV:TVs";
    let plurals = ["DVD", "Fox", "LURCH", "ME"].map(|word| guess(nouns, word));
    assert_eq!(plurals, ["DVDs", "Foxes", "LURCHES", "US"]);
}

#[test]
fn capitals_that_are_other_letters_stay_as_they_are() {
    assert_eq!(guess("deva:devaH, rAma:rAmaH, nara:naraH", "Izvara"), "IzvaraH");
    assert_eq!(guess("ktb:ktbt, kSf:kSft, fEl:fElt", "DHK"), "DHKt");
    assert_eq!(guess("Sop:jISop, legh:jIlegh, yaj:jIyaj", "Qong"), "jIQong");
    assert_eq!(guess("Éire:na hÉire, Alba:na hAlba", "Iodáil"), "na hIodáil");
    let mutations = "tana:Tana, tiki:Tiki, pata:Pata, mala:mala, mopo:mopo";
    assert_eq!(["tolo", "mina"].map(|word| guess(mutations, word)), ["Tolo", "mina"]);
}

#[test]
fn dotted_and_dotless_i_keep_apart_in_capitals() {
    let nouns = "kız:kızı, ev:evi, el:eli, at:atı, dil:dili, yıl:yılı, diş:dişi, kış:kışı";
    let forms = ["İŞ", "İl", "SIR", "EV"].map(|word| guess(nouns, word));
    assert_eq!(forms, ["İŞİ", "İli", "SIRI", "EVİ"]);
}
