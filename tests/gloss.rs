//! `datr gloss`.

use serde_json::Value;

use crate::describe::typeset;
use crate::support::{Run, Sandbox, data, repository};

const NOUNS: &str = "lemma,gloss,sg.nom,sg.loc,pl.nom,pl.loc
ev,house,ev,ev-de,ev-ler,ev-ler-de
el,hand,el,el-de,el-ler,el-ler-de
iz,trace,iz,iz-de,iz-ler,iz-ler-de
ılım,moderation,ılım,ılım-da,ılım-lar,ılım-lar-da
göl,small lake,göl,göl-de,göl-ler,göl-ler-de
";

fn with_nouns() -> Sandbox {
    let sandbox = Sandbox::new().with("nouns.csv", NOUNS);
    sandbox.run(&["induce", "nouns.csv", "--morphs", "-", "-o", "nouns.dtr"]).success();
    sandbox
}

fn gloss(args: &[&str], text: &str) -> Run {
    with_nouns().run_with_input(&[&["gloss", "nouns.dtr"], args].concat(), text)
}

/// The morphs and the gloss of each token's first analysis.
fn glosses(theory: &str, text: &str) -> Vec<String> {
    let run =
        Sandbox::new().run_with_input(&["gloss", &repository(theory), "--format", "json"], text);
    let first = |line: &str| {
        let token: Value = serde_json::from_str(line).unwrap();
        let tier = |name: &str| {
            let items = token["analyses"][0][name].as_array().into_iter().flatten();
            Vec::from_iter(items.map(|it| it.as_str().unwrap())).join("-")
        };
        format!("{} {}", tier("morphs"), tier("glosses"))
    };
    run.success().lines().map(first).filter(|it| it != " ").collect()
}

#[test]
fn slots_give_morphs_through_sound_rules() {
    let found = glosses("fixtures/grammars/turkish.csv", "evlerde okullardan");
    assert_eq!(found, ["ev-ler-de ev-PL-LOC", "okul-lar-dan okul-PL-ABL"]);
    let found = glosses("fixtures/grammars/swahili.csv", "watakupenda");
    assert_eq!(found, ["wa-ta-ku-penda S3PL-FUT-O2SG-penda"]);
}

#[test]
fn a_fused_ending_has_case_before_number() {
    assert_eq!(glosses("theories/latin-nouns.dtr", "rosārum"), ["ros-ārum ros-GEN.PL"]);
}

#[test]
fn a_hand_written_theory_needs_no_convention() {
    assert_eq!(
        glosses("theories/swahili-verbs.dtr", "hatukusoma"),
        ["ha-tu-ku-soma NEG-1PL-NEG.PST-soma"]
    );
    assert_eq!(glosses("theories/english-spelling.dtr", "tries"), ["tri-es try-THIRD"]);
    assert_eq!(glosses("theories/verbs.dtr", "came"), ["came come.PAST"]);
}

#[test]
fn a_particle_is_found_at_the_end_of_its_clause() {
    let found = glosses("fixtures/grammars/german.csv", "Holst du es ab? Holst du es, ab");
    assert_eq!(found[0], "hol-st hol[PRS]-2SG");
    let run = Sandbox::new().run(&[
        "gloss",
        &repository("fixtures/grammars/german.csv"),
        "--no-guess",
        "Holst du es ab? Holst du es, ab",
    ]);
    let lemmas = Vec::from_iter(
        run.success()
            .lines()
            .filter(|it| it.contains("holen"))
            .map(|it| it.split_whitespace().collect::<Vec<_>>().join(" ")),
    );
    assert_eq!(lemmas, ["abholen / holen abholen", "holen"]);
}

#[test]
fn the_text_has_aligned_lines_and_ends_with_the_coverage() {
    let run = gloss(&[], "İzlerde, “göller” 3 ellerde.\nIlımda dillerde xyz… Dillerde!");
    insta::assert_snapshot!(run.stdout);
    let summary = "7 words: 4 known (57.1% coverage), 3 guessed, 0 unknown\n\
                   commonest unknown words: dillerde (2), xyz (1)\n";
    assert!(run.stderr.ends_with(summary), "{}", run.stderr);
}

#[test]
fn a_text_is_glossed_alike_however_it_was_saved() {
    let clean = gloss(&[], "Evlerde gölde.\nEL İZLER\n").success();
    let saved = gloss(&[], "\u{feff}Evlerde\u{a0}go\u{308}lde. \r\n\r\n\tEL  İZLER\r\n").success();
    assert_eq!(datr_syntax::nfc(&saved), clean);
    assert!(clean.contains("trace-PL") && !clean.contains('?'), "{clean}");
}

#[test]
fn an_attribute_is_no_word() {
    assert_eq!(gloss(&["--no-guess"], "house").success(), "house\n???\n");
}

#[test]
fn the_text_is_a_file_or_itself_but_a_missing_file_is_an_error() {
    let sandbox = with_nouns().with("story", "evde el.");
    let expected = sandbox.run(&["gloss", "nouns.dtr", "story"]).success();
    assert_eq!(sandbox.run(&["gloss", "nouns.dtr", "evde", "el."]).success(), expected);
    let run = sandbox.run(&["gloss", "nouns.dtr", "story.txt"]);
    assert!(run.status == 2 && run.stderr.contains("cannot read story.txt"), "{run:?}");
    assert_eq!(sandbox.run(&["gloss", "nouns.dtr", "story", "-o", "story"]).status, 2);
}

#[test]
fn conllu_is_written_from_plain_text() {
    insta::assert_snapshot!(gloss(&["--format", "conllu"], "Evlerde dilde. 3|el").success());
}

#[test]
fn a_treebank_keeps_its_tokens_and_trees() {
    let treebank = "# text = evdeydi\n\
                    1-2\tevdeydi\t_\t_\t_\t_\t_\t_\t_\t_\n\
                    1\tevde\twrong\tX\tNoun\t_\t0\troot\t_\tMSeg=x|Note=kept\n\
                    2\tydi\t_\t_\t_\t_\t1\tcop\t_\t_\n\n";
    let expected = treebank
        .replace("wrong\tX\tNoun\t_", "ev\t_\tNoun\tCase=Loc|Number=Sing")
        .replace("MSeg=x", "MGloss=house[SG]-LOC|MSeg=ev-de")
        .replace("ydi\t_\t_\t_\t_\t1", "ydi\tydi\t_\t_\t_\t1");
    assert_eq!(gloss(&["--format", "conllu", "--no-guess"], treebank).success(), expected);
    let run = gloss(&[], &treebank.replace("\tcop", ""));
    assert!(run.status == 2 && run.stderr.contains("<stdin>:4"), "{run:?}");
}

const MARKUP: &str = r"A: <x> == '\input{x}' <gloss> == '<b>50%' <y> == '@'. #show <x> <y>.";
const TEXT_WITH_MARKUP: &str = r"[a] \input{x} $_^ <script>a</script> *x // @ &#~";

#[test]
fn markup_stays_text_in_a_page() {
    let sandbox = Sandbox::new().with("t.dtr", MARKUP);
    let page =
        sandbox.run_with_input(&["gloss", "t.dtr", "--format", "html"], TEXT_WITH_MARKUP).success();
    assert!(page.contains("&lt;b&gt;50%") && page.contains("&lt;script&gt;"), "{page}");
    assert!(!page.contains("<b>") && !page.contains("<script"), "{page}");
}

#[test]
#[cfg_attr(not(has_tex), ignore = "needs xelatex and pdftotext")]
fn the_latex_compiles_and_markup_stays_text() {
    let sandbox = with_nouns().with("t.dtr", MARKUP);
    for format in ["latex", "expex"] {
        let typeset = |theory, text| {
            sandbox
                .run_with_input(&["gloss", theory, "--format", format, "-o", "x.tex"], text)
                .success();
            typeset(&sandbox, "x.tex")
        };
        let text = typeset("t.dtr", TEXT_WITH_MARKUP);
        assert!(text.contains(TEXT_WITH_MARKUP) && text.contains("<b>50%"), "{text}");
        let text = typeset("nouns.dtr", "Evlerde göller.").to_lowercase();
        assert!(text.contains("ev-ler-de") && text.contains("house-pl-loc"), "{text}");
    }
}

#[test]
#[cfg_attr(not(has_tex), ignore = "needs xelatex and pdftotext")]
fn the_latex_sets_scripts_that_have_no_italics() {
    let theory = "A: <x> == 'معلم'. B: <x> == 'स्त्री'. C: <x> == 'ቤት'. #show <x>.";
    let sandbox = Sandbox::new().with("t.dtr", theory);
    sandbox.run(&["gloss", "t.dtr", "معلم स्त्री ቤት", "-o", "x.tex"]).success();
    assert!(typeset(&sandbox, "x.tex").contains("ቤት"));
}

#[test]
fn a_file_of_another_kind_is_named_as_such() {
    let sandbox = with_nouns().with("story.docx", b"PK\x03\x04\xff");
    let run = sandbox.run(&["gloss", "nouns.dtr", "story.docx"]);
    assert!(run.stderr.contains("story.docx is not plain text"), "{run:?}");
    let run = sandbox.run(&["dump", "nouns.csv"]);
    assert!(run.stderr.contains("nouns.csv is a table"), "{run:?}");
}

#[test]
#[cfg_attr(not(has_data), ignore = "needs DATR_DATA")]
fn a_treebank_lemmatises_unseen_text_better_than_a_list_of_its_words() {
    let treebank = std::fs::read_to_string(data("conllu/tr_imst-ud-dev.conllu")).unwrap();
    let sentences = Vec::from_iter(treebank.split_inclusive("\n\n"));
    let (new, known) = sentences.split_at(sentences.len() / 10);
    let (known, new) = (known.concat(), new.concat());
    let sandbox = Sandbox::new().with("known.conllu", &known).with("new.conllu", &new);
    let output =
        sandbox.run(&["gloss", "known.conllu", "new.conllu", "--format", "conllu"]).success();
    let words = |text: &str| -> Vec<(String, String)> {
        let sentences = datr_table::conllu::sentences("", text).map(Result::unwrap);
        sentences
            .flat_map(|it| {
                Vec::from_iter(it.words().map(|it| (it.form().into(), it.fields[2].into())))
            })
            .collect()
    };
    // This baseline is right whenever the word was ever seen with its lemma.
    let (seen, right) = (words(&known), words(&new));
    let baseline = right.iter().filter(|it| it.0 != it.1 && !seen.contains(it)).count();
    let ours = right.iter().zip(words(&output)).filter(|(right, ours)| *right != ours).count();
    assert!(3 * ours <= 2 * baseline, "{ours} errors against {baseline}");
}
