//! The learner through its public interface.

use datr_morph::cost::{self, Cost};
use datr_morph::{Analyser, Learner, Lexeme, Underlying};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

fn lexemes<'a>(paradigms: &[Vec<&'a str>]) -> Vec<Lexeme<'a>> {
    let lexeme = |forms: &Vec<&'a str>| {
        let shared = forms[0].bytes().zip(forms[1].bytes()).take_while(|(a, b)| a == b).count();
        let forms = Vec::from_iter(forms.iter().copied().enumerate());
        Lexeme { root: &forms[0].1[..shared], forms }
    };
    paradigms.iter().map(lexeme).collect()
}

/// The phonology that is shortest if each irregular word takes a line.
fn learn(lexemes: &[Lexeme]) -> Analyser {
    let learner = Learner::new(lexemes, 2);
    let length = |analyser: &Analyser| {
        let analyses = lexemes.iter().flat_map(|it| analyser.analyse(std::slice::from_ref(it)));
        analyser.phonology().cost()
            + cost::LINE * analyses.filter(|it| !it.is_regular).count() as Cost
    };
    let judge = |rivals: &[_]| rivals.iter().map(|it| length(&learner.analyser(it))).collect();
    let found = learner.rules(judge, Cost::MAX / 2, |_| true);
    let best = found.into_iter().min_by_key(|it| it.0);
    learner.analyser(&best.map_or_else(|| learner.without_rules(), |it| it.1))
}

#[test]
fn final_devoicing_is_learnt_with_the_voiced_roots() {
    let words = "rat rada,lop loba,sok soga,mit mida,zup zuba,nik niga,\
                 kot kota,sup supa,rak raka,dom doma,vol vola,bet beta";
    let paradigms = Vec::from_iter(words.split(',').map(|it| Vec::from_iter(it.split(' '))));
    let lexemes = lexemes(&paradigms);
    let analyser = learn(&lexemes);
    let root = |index| analyser.analyse(&lexemes[index..=index]).remove(0).root;
    assert_eq!([0, 1, 2, 6].map(root), ["rad", "lob", "sog", "kot"]);
    let new = |suffix| Underlying { prefix: "", pattern: None, stem: "grad", suffix };
    assert!(analyser.phonology().gives(new(""), "grat"));
    assert!(analyser.phonology().gives(new("a"), "grada"));
}

proptest! {
    #![proptest_config(Config { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::with_cases(24) })]

    #[test]
    fn each_underlying_form_gives_its_surface_form(words in vec(("[ptk][ai][ptb]", "[ai]?", "[dn#+]?[ai]"), 2..12)) {
        let forms = words.iter().map(|(root, a, b)| [format!("{root}{a}"), format!("{root}{b}")]);
        let forms = Vec::from_iter(forms);
        let paradigms = Vec::from_iter(forms.iter().map(|[a, b]| vec![a.as_str(), b]));
        let lexemes = lexemes(&paradigms);
        let analyser = learn(&lexemes);
        for lexeme in &lexemes {
            let analysis = analyser.analyse(std::slice::from_ref(lexeme)).remove(0);
            let phonology = analyser.phonology();
            let own = analysis.exemption.map_or_else(|| phonology.clone(), |it| phonology.without(it));
            for (form, (_, surface)) in analysis.forms.iter().zip(&lexeme.forms) {
                let Some(Underlying { prefix, pattern, stem, suffix }) = form else { continue };
                let form = Underlying { prefix: prefix.as_str(), pattern: *pattern, stem, suffix };
                prop_assert!(own.gives(form, surface), "{surface}");
            }
        }
    }
}
