//! Cells that only the order or case of their tags tells apart.

use crate::support::Sandbox;

/// Three verbs in two cells that are told apart only as `first` is from `second`, and in a third.
fn contrasting(first: &str, second: &str) -> Sandbox {
    let rows = ["penda", "piga", "ona"].map(|verb| {
        format!(
            "{verb}\tnaku{verb}\t{first}\n{verb}\twani{verb}\t{second}\n{verb}\tku{verb}\tV;NFIN\n"
        )
    });
    Sandbox::new().with("verbs.tsv", rows.concat())
}

const CONTRASTS: [(&str, &str); 4] = [
    ("V;1SG;2SG", "V;2SG;1SG"),
    ("V;A1", "V;a1"),
    ("V;GEN;DU", "V;DU;GEN"),
    ("V;PST;B2;1;3", "V;PST;b2;1;3"),
];

#[test]
fn order_and_case_of_tags_count_where_the_examples_contrast_them() {
    for (first, second) in CONTRASTS {
        let rows = format!("soma\tnakusoma\t{first}\nsoma\twanisoma\t{second}\n");
        let sandbox = contrasting(first, second);
        let run =
            |args: &[&str]| sandbox.run(&[&["inflect", "verbs.tsv"], args].concat()).success();
        let paradigm = run(&["soma"]);
        assert!(rows.lines().all(|row| paradigm.lines().any(|it| it == row)), "{paradigm}");
        assert_eq!(run(&["soma", "--cell", first, "--cell", second]), rows);
        assert_eq!(run(&["soma", "--cell", "nfin;v"]), "soma\tkusoma\tNFIN;V\n");
    }
}

#[test]
fn a_table_to_fill_or_test_need_not_show_the_contrast_itself() {
    for (first, second) in CONTRASTS {
        let row = |verb, prefix, tags| format!("{verb}\t{prefix}{verb}\t{tags}\n");
        for rows in [
            row("soma", "naku", first),
            row("soma", "wani", second),
            row("soma", "wani", second) + &row("soma", "naku", first),
            row("soma", "naku", first) + &row("leta", "wani", second),
        ] {
            let gapped = ["nakusoma", "wanisoma", "wanileta"]
                .iter()
                .fold(rows.clone(), |rows, form| rows.replace(form, ""));
            let sandbox =
                contrasting(first, second).with("new.tsv", gapped).with("gold.tsv", rows.clone());
            assert_eq!(sandbox.run(&["inflect", "verbs.tsv", "--fill", "new.tsv"]).success(), rows);
            let report = sandbox.run(&["inflect", "verbs.tsv", "--test", "gold.tsv"]).success();
            let score = format!("accuracy: 100.00% ({0} of {0})", rows.lines().count());
            assert!(report.starts_with(&score), "{rows}{report}");
        }
    }
}

#[test]
fn only_the_contrasting_tags_must_be_written_as_in_the_examples() {
    let form = |(first, second), cell| {
        let run = contrasting(first, second).run(&["inflect", "verbs.tsv", "soma", "--cell", cell]);
        run.success().split('\t').nth(1).unwrap().to_owned()
    };
    assert_eq!(form(CONTRASTS[0], "2sg;1sg;v"), "wanisoma");
    assert_eq!(form(CONTRASTS[0], "1sg.2sg"), "nakusoma");
    assert_eq!(form(CONTRASTS[1], "A1;v"), "nakusoma");
    assert_eq!(form(CONTRASTS[1], "a1"), "wanisoma");
}

#[test]
fn printed_paralex_ids_read_back_as_the_same_cells() {
    for ids in [["gen.du", "du.gen"], ["gen_du", "du_gen"], ["nom_sg", "nom_pl"]] {
        let rows = ["kat", "pol", "mir"]
            .map(|noun| format!("{noun},{},{noun}xu\n{noun},{},{noun}yu\n", ids[0], ids[1]));
        let sandbox =
            Sandbox::new().with("forms.csv", format!("lexeme,cell,orth_form\n{}", rows.concat()));
        let row = sandbox.run(&["inflect", "forms.csv", "tul", "--cell", ids[1]]).success();
        assert!(row.starts_with("tul\ttulyu\t"), "{row}");
        let printed = sandbox.run(&["inflect", "forms.csv", "tul"]).success();
        let run =
            sandbox.with("out.tsv", printed).run(&["inflect", "forms.csv", "--test", "out.tsv"]);
        let report = run.success();
        assert!(report.starts_with("accuracy: 100.00% (2 of 2)"), "{ids:?}: {report}");
    }
}
