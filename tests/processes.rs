//! A small table with one common process gets the rule that a textbook would give.

use crate::grammars::induce;
use crate::sounds::{extended, plain_share, rules};

/// A table with a row for each of the `words`, whose forms stand between slashes. The first is the
/// lemma.
fn table(words: &str) -> String {
    let cells = words.split(' ').next().unwrap().split('/').zip(["sg", "du", "pl"]);
    let header = cells.fold(String::from("lemma"), |header, it| header + "," + it.1);
    let row =
        |word: &str| format!("{},{}\n", word.split('/').next().unwrap(), word.replace('/', ","));
    format!("{header}\n{}", String::from_iter(words.split_whitespace().map(row)))
}

fn assert_rules(words: &str, expected: &[&str]) {
    let theory = induce(&table(words));
    assert_eq!(rules(&theory), expected, "{theory}");
    assert!(plain_share(&theory) > 0.99, "{theory}");
}

/// Checks that the theory of `words` takes the `new` one with nothing but this `root`.
fn assert_root(words: &str, new: &str, root: &str) {
    let (theory, added) = extended(&table(words), table(new).split_once('\n').unwrap().1);
    assert_eq!(added[1..], ["<> == WORD".into(), format!("<root> == {root}")], "{theory}");
}

#[test]
fn prefixes_that_start_alike_still_show_their_glides() {
    let words = "lidom/ludom likaze/lukaze lipab/lupab limasu/lumasu liroh/luroh lisese/lusese \
        ljata/lwata ljesik/lwesik ljodum/lwodum ljazop/lwazop ljemi/lwemi ljoban/lwoban ljanu/lwanu";
    assert_rules(words, &["i u → j w / _ ^ V"]);
}

const CLUSTERS: &str = "bal/baldo mol/molko zom/zompo hun/hundo ner/nerko res/resto kar/karpo \
    vaz/vazo nuvon/nuvono kot/koto dip/dipo tal/talo lak/lako sud/sudo mir/miro";

#[test]
fn a_consonant_that_many_roots_lose_is_no_part_of_the_suffix() {
    assert_rules(CLUSTERS, &["C → ∅ / C _ + #"]);
}

#[test]
fn a_rule_for_all_consonants_holds_for_one_that_the_table_lacks() {
    assert_root(CLUSTERS, "pel/pelžo", "pelž");
}

#[test]
fn a_sound_that_loses_its_voice_does_so_before_the_voiceless() {
    let words = "rada/ratte loba/lopte soga/sokte zuba/zupte niga/nikte voza/voste \
        supa/supte raka/rakte doma/domte vola/volte lisa/liste bena/bente";
    assert_rules(words, &["b d g z → p t k s / _ + {k p s t}"]);
}

#[test]
fn an_inserted_vowel_may_echo_the_last() {
    let words = "bozot/bozu rosivit/rosivu zisedet/zisedu tamat/tamu pelet/pelu \
        sokot/soku milit/milu bapelit/bapeliu dosat/dosau rahit/rahiu talat/talau kirit/kiriu";
    assert_rules(words, &["∅ → 1 / V₁ C + _ C"]);
}

#[test]
fn a_new_root_is_pieced_together_from_forms_that_share_one_letter() {
    let words = "dalóʔ/dalopá mirúʔ/mirutá sanéʔ/saneká nolíʔ/nolipá rumáʔ/rumatá \
        belóʔ/beloká kasím/kasimá torún/toruná pelál/pelalá gidér/giderá lumós/lumosá";
    assert_root(words, "síʔ/sipá", "síp");
}
