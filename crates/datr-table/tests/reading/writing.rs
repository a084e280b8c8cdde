//! Filling a table's empty forms.

use datr_table::{Filled, Input, Options, Table, Template, write_wide};

/// Fills each gap with its lemma and its cell's last tag.
#[track_caller]
fn check(input: Input, expected: &str) {
    let template = Template::read(&input, &Options::default()).unwrap();
    let table = &template.table;
    let filled = template.fill(|lexeme, cell| {
        let tag = table.cells[cell.index()].tags.last()?;
        Some(format!("{},{tag}", table.lexemes[lexeme].lemma))
    });
    assert_eq!(filled.unwrap(), Filled::Text(expected.into()));
}

#[test]
fn unimorph_keeps_its_rows_and_tags() {
    check(
        Input::text("t", "z\t\tN;Pl\r\n\r\na\t\"x\tSG;N\r\na\t-\tN;DU\r\nz\t#MISSING#\tPL;N\r\n"),
        "z\tz,pl\tN;Pl\r\n\r\na\t\"x\tSG;N\r\na\t-\tN;DU\r\nz\tz,pl\tPL;N\r\n",
    );
}

#[test]
fn a_wide_table_keeps_its_title_and_its_attributes_stay_empty() {
    check(
        Input::text("t", "Nouns\nlemma,gloss,sg,pl\nz,,z,\na,\"b,c\"\n"),
        "Nouns\nlemma,gloss,sg,pl\nz,,z,\"z,pl\"\na,\"b,c\",\"a,sg\",\"a,pl\"\n",
    );
}

#[test]
fn paralex_pairs_and_rows_in_memory_are_filled() {
    check(
        Input::text("t", "lexeme;cell;orth_form;x\na;pl;;y\n"),
        "lexeme;cell;orth_form;x\na;pl;a,pl;y\n",
    );
    check(Input::text("t", "a\t\nb\t\nc\tcs\n"), "a\ta,form\nb\tb,form\nc\tcs\n");
    check(Input::rows("t", vec![vec!["a".into(), "".into(), "N;PL".into()]]), "a\ta,pl\tN;PL\n");
}

#[test]
fn quoting_padding_and_line_ends_stay_as_they_were() {
    check(
        Input::text("t", "\u{feff}\"lemma\"; gloss ;\"pl\"\r\"ox\";\"a\"\";\nb\";\"\"\r\n=1+1; ;?"),
        "\u{feff}\"lemma\"; gloss ;\"pl\"\r\"ox\";\"a\"\";\nb\";\"ox,pl\"\r\n=1+1; ;=1+1,pl",
    );
}

#[test]
fn a_table_without_a_column_of_forms_gets_one() {
    check(Input::text("t", "cat\tN;PL\r\nox\tN;SG"), "cat\tN;PL\tcat,pl\r\nox\tN;SG\tox,sg");
    check(Input::text("t", "lemma\ttags\ncat\tN;PL\n"), "lemma\ttags\tform\ncat\tN;PL\tcat,pl\n");
}

#[test]
fn grids_and_columns_may_be_wholly_empty() {
    check(
        Input::text("t", "via\n;sg;pl\nnom\ngen\n\nrosa\n;sg;pl\nnom;;\ngen;;\n"),
        "via\n;sg;pl\nnom;via,sg;via,pl\ngen;via,sg;via,pl\n\n\
         rosa\n;sg;pl\nnom;rosa,sg;rosa,pl\ngen;rosa,sg;rosa,pl\n",
    );
    check(Input::text("t", ";via;ox\nsg;;\npl;;\n"), ";via;ox\nsg;via,sg;ox,sg\npl;via,pl;ox,pl\n");
}

#[test]
fn an_empty_column_in_another_language_is_filled_only_if_the_examples_have_it() {
    let examples = Table::parse("lemma,monikko\ntalo,talot\n").unwrap();
    let input = Input::text("t", "lemma,huomautus,monikko\nkala,,\n");
    let template = Template::read_like(&input, &Options::default(), &examples).unwrap();
    let filled = template.fill(|_, _| Some("kalat".into())).unwrap();
    assert_eq!(filled, Filled::Text("lemma,huomautus,monikko\nkala,,kalat\n".into()));
}

#[test]
fn a_wide_table_is_written_as_it_reads_back() {
    for text in [
        "lemma,gloss,gen.du,du.gen\nBank,c,y,z\nBank,\"a, b\",x,-\nEi,,u,v\n",
        "lemma,n;sg,n;pl,v;pst\ncat,cat,cats,\ngo,,,went\n",
        "lemma,nom_sg;,v;v.ptcp\ncat,cat,cats\n",
    ] {
        assert_eq!(write_wide(&Table::parse(text).unwrap(), ','), text);
    }
}
