//! Words with several stems: the top class says where those go.

use crate::tables::induce;

const CELLS: &str = "ind.1.sg,ind.2.sg,ind.1.pl,ind.2.pl,sbjv.1.sg,sbjv.2.sg,sbjv.1.pl,sbjv.2.pl";

/// Two conjugations of `verbs`, such as `cab/quep`. Each cell takes the stem that `zones` names,
/// or the last that the verb has.
fn conjugations(verbs: [&str; 2], zones: [usize; 8]) -> String {
    let endings = ["o as amos ais e es emos eis", "u ite imu iti a ate amu ati"];
    let mut table = format!("lemma,{CELLS}\n");
    for (verbs, endings) in verbs.into_iter().zip(endings) {
        for verb in verbs.split(' ') {
            let stems = Vec::from_iter(verb.split('/'));
            let form = |(ending, zone): (&str, usize)| {
                format!("{}{ending}", stems[zone.min(stems.len() - 1)])
            };
            let forms = Vec::from_iter(endings.split(' ').zip(zones).map(form));
            table += &format!("{},{}\n", forms[1], forms.join(","));
        }
    }
    table
}

fn classes(theory: &str) -> usize {
    theory.lines().filter(|line| line.starts_with("CLASS")).count()
}

#[test]
fn a_second_stem_makes_no_class_in_either_conjugation() {
    let verbs = [
        "cant mir tom lav pas llam gan fum cab/quep sal/sorg ten/tung",
        "com beb viv tem met sub part dec/dig hac/hong pon/pux",
    ];
    let theory = induce(&conjugations(verbs, [1, 0, 0, 0, 1, 1, 1, 1]));
    assert_eq!(classes(&theory), 2, "{theory}");
    let (top, rest) = theory.split_once("\n% 11 members").unwrap();
    assert!(top.contains("<stem ind") && !rest.contains("<stem"), "{theory}");
}

#[test]
fn a_third_stem_falls_back_on_the_second() {
    let verbs = [
        "cant mir tom lav pas llam gan fum cab/quep sal/sorg ten/tung/tov val/wulk/vib sab/sep/zup",
        "com beb viv tem met sub part dec/dig hac/hong pon/pux/pif ven/vang/bost mor/nuk/mald",
    ];
    let theory = induce(&conjugations(verbs, [2, 0, 0, 0, 1, 1, 2, 1]));
    assert_eq!(classes(&theory), 2, "{theory}");
    assert!(theory.contains("<root> == cab\n    <root for_1> == quep.\n"), "{theory}");
    assert!(theory.contains("<root for_1 for_sbjv> == tung.\n"), "{theory}");
}

/// Tenses of `roots`, each of which takes the place of the star in every one of `frames`.
fn tenses(roots: &str, frames: [&str; 3]) -> String {
    let row = |root| {
        let forms = frames.map(|it| it.replace('*', root));
        format!("{},{}\n", forms[0], forms.join(","))
    };
    format!("lemma,prs,pst,fut\n{}", String::from_iter(roots.split(' ').map(row)))
}

#[test]
fn affixes_that_share_their_outer_letters_are_no_part_of_the_stem() {
    let roots = "am kant leg skrib vid parol dorm trink";
    for (frames, affix) in [(["*as", "*is", "*os"], "is"), (["anu*", "ani*", "ano*"], "ani")] {
        let theory = induce(&tenses(roots, frames));
        assert!(theory.contains("<root> == kant.\n"), "{theory}");
        assert!(theory.contains(&format!(" pst> == {affix}\n")), "{theory}");
    }
}

#[test]
fn two_small_declensions_share_an_alternation_and_get_no_rules_to_tell_them_apart() {
    let declensions = [
        ("žen ryb vod škol hlav zim stran ruk řek mouk bank louk", ["a", "y", "e", "y", "am"]),
        ("měst slov těl kol mást piv vik mlék jabk", ["o", "a", "i", "a", "um"]),
    ];
    let mut table = String::from("lemma,nom.sg,gen.sg,dat.sg,nom.pl,dat.pl\n");
    for (roots, endings) in declensions {
        for root in roots.split(' ') {
            let form = |ending| format!("{root}{ending}").replace("ke", "ce").replace("ki", "ci");
            table += &format!("{root}{},{}\n", endings[0], endings.map(form).join(","));
        }
    }
    let theory = induce(&table);
    assert!(classes(&theory) == 2 && !theory.contains('→'), "{theory}");
    assert_eq!(theory.matches(" ALT_sg_dat_k_c.\n\n").count(), 8, "{theory}");
}

#[test]
fn a_word_with_one_stem_is_in_no_class_for_other_stems() {
    let mut table = conjugations(
        ["cab/quep sal/sorg ten/tung val/wulk cant mir", "com beb viv"],
        [1, 0, 0, 0, 1, 1, 1, 1],
    );
    let others = ["dec/dig hac/hong pon/pux mor/nuk ven/vang tom lav pas llam gan fum", "tem met"];
    table += conjugations(others, [0, 0, 1, 1, 0, 0, 0, 0]).split_once('\n').unwrap().1;
    let theory = induce(&table);
    assert!(theory.contains("\nCabas:\n    <> == CLASS_like_cabas\n"), "{theory}");
    for word in ["Cantas", "Tomas"] {
        assert!(theory.contains(&format!("\n{word}:\n    <> == WORD\n")), "{theory}");
    }
}
