//! `#load` and `#include`.

use datr_eval::{Report, Theory};
use datr_syntax::Source;

use crate::ask;

/// Loads the first of `files`.
fn load(files: &[(&str, &str)]) -> Result<Theory, Report> {
    let mut resolver = |_: &Source, name: &str| {
        let found = files.iter().find(|file| file.0 == name).ok_or("no such file")?;
        Ok(Source::new(found.0, found.1))
    };
    Theory::load(Source::new(files[0].0, files[0].1), &mut resolver)
}

#[test]
fn load_replaces_a_node_and_include_adds_to_it() {
    let other = ("other", "A: <b> == new. A: <c> == newer.");
    let loaded = load(&[("main", "A: <> == old. #load other. A: <d> == later."), other]).unwrap();
    let answers = ["A a", "A b", "A c", "A d"].map(|query| ask(&loaded, query));
    assert_eq!(answers, ["no value: no equation of `A` matches <a>", "new", "newer", "later"]);
    let included = load(&[("main", "A: <> == old. #include other."), other]).unwrap();
    assert_eq!(["A a", "A b"].map(|query| ask(&included, query)), ["old", "new"]);
}

#[test]
fn declarations_carry_into_and_out_of_a_file() {
    let theory =
        load(&[("main", "#atom X. #load other. A: <> == B Y."), ("other", "#atom Y. B: <> == X.")]);
    assert_eq!(ask(&theory.unwrap(), "A a"), "X Y");
}

#[test]
fn a_cycle_of_files_is_spelt_out() {
    let error = load(&[("a", "#load b."), ("b", "#include a.")]).unwrap_err();
    assert_eq!(
        error.diagnostics[0].message,
        "cannot load `a`: the files form a cycle: a -> b -> a"
    );
}

#[test]
fn files_that_multiply_are_refused_once() {
    let mut resolver = |from: &Source, _: &str| {
        let text = if from.name().len() < 40 { "#load next next." } else { "" };
        Ok(Source::new(format!("{}+", from.name()), text))
    };
    let error = Theory::load(Source::new("", "#load next."), &mut resolver).unwrap_err();
    assert_eq!(error.diagnostics.len(), 1);
}
