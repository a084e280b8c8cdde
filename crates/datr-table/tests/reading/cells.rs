//! Which spellings are one cell.

use datr_table::{Table, parse_cell};

use crate::check;

#[test]
fn order_counts_where_lexemes_regularly_have_other_forms_for_it() {
    check(
        "a\tax\tV;1SG;2SG\na\tay\tV;2SG;1SG\nb\tbx\tV;1SG;2SG\nb\tby\tV;2SG;1SG\n\
         c\tcx\tV;1PL;3SG\nd\tdy\tV;3SG;1PL\n",
        "a (v) v.1sg.2sg=ax v.2sg.1sg=ay\nb (v) v.1sg.2sg=bx v.2sg.1sg=by\n\
         c (v) v.1pl.3sg=cx\nd (v) v.3sg.1pl=dy",
    );
    check(
        "cat\tcats\tN;PL\nfish\tfish\tN;PL\nfish\tfishes\tPL;N\n",
        "cat (n) n.pl=cats\nfish (n) n.pl=fish n.pl=fishes",
    );
}

#[test]
fn letter_case_is_kept_only_where_it_tells_cells_apart() {
    let text = "il\twil\tV;A1;PST\nil\tinil\tV;a1;PST\nok\twok\tV;A1;PST\nok\tinok\tV;a1;PST\n";
    check(text, "il (v) v.A1.pst=wil v.a1.pst=inil\nok (v) v.A1.pst=wok v.a1.pst=inok");
    let table = Table::parse(text).unwrap();
    let form = |name| table.lexemes[0].forms(table.find_cell(&parse_cell(name).ok()?)?).next();
    assert_eq!(
        [form("pst.A1.v"), form("V a1 PST"), form("v.a1")],
        [Some("wil"), Some("inil"), None]
    );
}

#[test]
fn a_name_that_fits_two_cells_finds_neither() {
    let table = Table::parse("lemma,prs.1sg.2sg,prs.2sg.1sg\npenda,nakupenda,wanipenda\n").unwrap();
    assert_eq!(table.find_cell(&["1sg", "2sg", "prs"]), None);
    assert_eq!(table.find_cell(&["PRS", "2SG", "1SG"]), Some(datr_table::CellId::new(1)));
}

#[test]
fn nested_tags_come_in_any_order_and_with_either_separator() {
    check(
        "a\tax\tV;ERG(SG,1)\nb\tbx\tV;ERG(1,SG)\nc\tcx\tV;ERG(SG;1)\n",
        "a (v) v.erg(1,sg)=ax\nb (v) v.erg(1,sg)=bx\nc (v) v.erg(1,sg)=cx",
    );
}

#[test]
fn a_key_stays_where_the_value_alone_would_mean_something_else() {
    let tags = parse_cell("Case=Loc|Number=Sing|Person[psor]=1|Reflex=Yes").unwrap();
    assert_eq!(tags, ["Loc", "Sing", "Person[psor]=1", "Reflex=Yes"]);
    check("gehen;pos=V,tense=PST;ging\n", "gehen (v) v.pst=ging");
}
