//! Tables that cut their own forms.

use datr_table::{Input, Options, read};

use crate::check_with;

fn cut_at(marks: &[&str]) -> Options {
    Options { morphs: marks.iter().map(|&mark| mark.into()).collect(), ..Options::default() }
}

/// Each form as `lemma:morph·morph`.
fn morphs(marks: &[&str], text: &str) -> String {
    let (table, _) = read(&[Input::text("t", text)], &cut_at(marks)).unwrap();
    let mut all = Vec::new();
    for lexeme in &table.lexemes {
        for (cell, form) in lexeme.entries.iter().filter_map(|it| Some((it.cell, it.value.form()?)))
        {
            all.push(format!(
                "{}:{}",
                lexeme.lemma,
                table.cuts.morphs(lexeme, cell, form).join("·")
            ));
        }
    }
    all.join(" ")
}

#[test]
fn separators_leave_forms_and_lemmas() {
    assert_eq!(morphs(&["-", "="], "gel-mek\tgel-di=mi\tV;PST\n"), "gelmek:gel·di·mi");
}

#[test]
fn a_zero_is_no_letter_unless_the_lemma_has_it() {
    let text = "ev\tev-∅--de\tN;SG\nsøn\tsøn-ø\tN;SG\nø\tø-er\tN;PL\nhalvø\thalv-ø-er\tN;PL\n";
    assert_eq!(morphs(&["-"], text), "ev:ev·de halvø:halv·ø·er søn:søn ø:ø·er");
}

#[test]
fn a_lone_dash_still_says_that_there_is_no_form() {
    check_with(&cut_at(&["-"]), "lemma,sg,pl\nrosa,ros-a,-\n", "rosa sg=rosa pl=none");
}

#[test]
fn a_mark_that_joins_its_letter_is_not_cut_off() {
    assert_eq!(morphs(&["-"], "ba\tba-\u{301}-ni\tV;PST\n"), "ba:bá·ni");
}

#[test]
fn the_finest_cut_holds_in_any_order_of_rows() {
    let [coarse, fine] = ["ev\tev-lerde\tN;PL\n", "ev\tev-ler-de\tN;PL\n"];
    for text in [[coarse, fine], [fine, coarse]] {
        assert_eq!(morphs(&["-"], &text.concat()), "ev:ev·ler·de");
    }
}

#[test]
fn a_column_of_segmentations_counts_where_it_spells_the_form() {
    let text = "cat\tcats\tN;PL\tcat|s\ndog\tdogs\tN;PL\tdog|s\nfly\tflies\tN;PL\tfly|s\n";
    assert_eq!(morphs(&["|"], text), "cat:cat·s dog:dog·s fly:flies");
}

#[test]
fn a_separator_that_does_nothing_or_two_things_is_pointed_out() {
    let text = "lemma,sg,pl\ncat,cat,cats\n";
    let idle = "cat sg=cat pl=cats\nt: no form is cut with the separator that `--morphs` names";
    check_with(&cut_at(&["+"]), text, idle);
    let both = Options { variants: Some("/".into()), ..cut_at(&["/"]) };
    check_with(
        &both,
        text,
        "t: `--morphs` needs a separator, and another one than `--variants` has",
    );
}
