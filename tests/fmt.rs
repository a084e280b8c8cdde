//! `datr fmt`.

use crate::support::Sandbox;

const MESSY: &str = "A:<>==é % c\n.";
const TIDY: &str = "A:\n    <> == é. % c\n";

#[test]
fn files_are_formatted_in_place_and_a_dash_to_standard_output() {
    let sandbox = Sandbox::new().with("t.dtr", MESSY);
    assert_eq!(sandbox.run_with_input(&["fmt", "t.dtr", "-"], MESSY).success(), TIDY);
    assert_eq!(sandbox.read("t.dtr"), TIDY);
}

#[test]
fn check_names_the_files_and_changes_none() {
    let sandbox = Sandbox::new().with("messy.dtr", MESSY).with("tidy.dtr", TIDY);
    let run = sandbox.run(&["fmt", "--check", "messy.dtr", "tidy.dtr"]);
    assert_eq!((run.status, run.stdout.as_str()), (1, "messy.dtr is not formatted\n"));
    assert_eq!(sandbox.read("messy.dtr"), MESSY);
}

#[test]
fn a_file_with_errors_is_left_alone_and_the_others_are_done() {
    let sandbox = Sandbox::new().with("bad.dtr", "A:<>==b").with("good.dtr", MESSY);
    let run = sandbox.run(&["fmt", "bad.dtr", "good.dtr"]);
    assert!(run.status == 2 && run.stderr.contains("missing full stop"), "{run:?}");
    assert_eq!([sandbox.read("bad.dtr"), sandbox.read("good.dtr")], ["A:<>==b", TIDY]);
}

#[test]
fn a_file_keeps_its_encoding() {
    let check = |encode: fn(&str) -> Vec<u8>, encoding| {
        let sandbox = Sandbox::new().with("t.dtr", encode(MESSY));
        sandbox.run(&["fmt", "t.dtr", "--encoding", encoding]).success();
        assert_eq!(std::fs::read(sandbox.path("t.dtr")).unwrap(), encode(TIDY));
    };
    check(|text| text.chars().map(|letter| letter as u8).collect(), "latin1");
    check(
        |text| format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect(),
        "utf-8",
    );
}
