//! Particles that move.

use insta::assert_snapshot;

use super::{figure, guess};
use crate::support::{Sandbox, data, repository};

#[test]
fn a_particle_moves_whether_or_not_it_was_seen() {
    let verbs = repository("fixtures/german-verbs.csv");
    let words = ["einlegen", "aufkochen", "wegstellen", "verlegen"];
    let cells = ["--cell", "prs.3.sg", "--cell", "ptcp"];
    let rows = Sandbox::new().run(&[&["inflect", &verbs], &words[..], &cells].concat()).success();
    assert_snapshot!(rows, @r"
    einlegen	legt ein	PRS;3;SG
    einlegen	eingelegt	PTCP
    aufkochen	kocht auf	PRS;3;SG
    aufkochen	aufgekocht	PTCP
    wegstellen	stellt weg	PRS;3;SG
    wegstellen	weggestellt	PTCP
    verlegen	verlegt	PRS;3;SG
    verlegen	verlegt	PTCP
    ");
}

#[test]
fn a_known_form_shows_where_the_lemma_divides() {
    let sheet = "lemma,prs.1.sg,pst.3.sg,ptcp\nzurechtrücken,rücke zurecht,,\n";
    let verbs = repository("fixtures/german-verbs.csv");
    let run = Sandbox::new().with("new.csv", sheet).run(&["inflect", &verbs, "--fill", "new.csv"]);
    assert!(run.success().ends_with("rücke zurecht,rückte zurecht,zurechtgerückt\n"));
}

#[test]
fn particles_move_in_any_language() {
    let dutch =
        "opbellen:belt op, opruimen:ruimt op, meewerken:werkt mee, werken:werkt, denken:denkt";
    assert_eq!(guess(dutch, "meedenken"), "denkt mee");
    let hungarian = "megír:meg fog írni, megvár:meg fog várni, elad:el fog adni, kap:fog kapni";
    assert_eq!(guess(hungarian, "megkap"), "meg fog kapni");
    let estonian = "alla kirjutama:kirjutan alla, ära kasutama:kasutan ära, elama:elan";
    assert_eq!(guess(estonian, "üle elama"), "elan üle");
}

#[test]
fn a_word_that_is_spelt_like_the_start_of_the_lemma_is_no_particle() {
    let finnish = "onnistua:on onnistunut, puhua:on puhunut, asua:on asunut, sanoa:on sanonut";
    assert_eq!(guess(finnish, "ontua"), "on ontunut");
}

#[test]
fn one_particle_among_thousands_of_words_divides_no_other() {
    let letters = || "bdfgklmnprst".chars();
    let stems =
        letters().flat_map(|a| letters().flat_map(move |b| letters().map(move |c| (a, b, c))));
    let plain = stems.map(|(a, b, c)| format!(", {a}e{b}o{c}en:{a}e{b}o{c}t"));
    let examples = "aufbeboben:bebobt auf".to_owned() + &String::from_iter(plain);
    assert_eq!(guess(&examples, "aufdedoden"), "aufdedodt");
}

#[test]
#[cfg_attr(not(has_data), ignore = "needs DATR_DATA")]
fn unseen_separable_verbs_are_inflected_after_500_verbs() {
    let text = std::fs::read_to_string(data("wide/german-verbs.csv")).unwrap();
    let (heading, verbs) = text.split_once('\n').unwrap();
    let verbs: Vec<&str> = verbs.lines().filter(|row| row.split(',').count() == 10).collect();
    let is_separable = |row: &str| row.split(',').nth(1).unwrap().contains(' ');
    let accuracy = |sample: usize| {
        let (mut examples, mut questions) = (vec![heading], vec![heading]);
        for (index, &row) in verbs.iter().enumerate() {
            if index % 16 == sample && examples.len() <= 500 {
                examples.push(row);
            } else if index % 3 == sample && is_separable(row) {
                questions.push(row);
            }
        }
        let sandbox =
            Sandbox::new().with("a.csv", examples.join("\n")).with("b.csv", questions.join("\n"));
        figure(&sandbox.run(&["inflect", "a.csv", "--test", "b.csv"]).success(), "accuracy: ")
    };
    let accuracies = [0, 1, 2].map(accuracy);
    assert!(accuracies.iter().sum::<f64>() / 3.0 >= 80.0, "{accuracies:?}");
}
