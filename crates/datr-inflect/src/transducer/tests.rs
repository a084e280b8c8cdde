use datr_table::Table;

use super::*;

/// Nouns with three suffixes in a row, whose vowels follow the stem's, in all cells but one.
fn examples() -> Corpus {
    let mut rows = String::new();
    for (onset, vowel, coda) in stems() {
        let stem = format!("{onset}{vowel}{coda}");
        for (number, plural) in [("SG", ""), ("PL", "lVr")] {
            for (person, owner) in [("1", "Vm"), ("2", "Vn"), ("3", "Vs")] {
                for (case, ending) in [("NOM", ""), ("LOC", "dV"), ("ABL", "tVk")] {
                    if (number, person, case) != ("PL", "2", "ABL") {
                        let suffixes = [plural, owner, ending].concat().replace('V', vowel);
                        rows += &format!("{stem}\t{stem}{suffixes}\tN;{number};{person};{case}\n");
                    }
                }
            }
        }
    }
    Corpus::new(&[&Table::parse(&rows).unwrap()])
}

fn stems() -> impl Iterator<Item = (char, &'static str, char)> {
    let rhymes = |onset| ["a", "e"].map(|vowel| ['p', 'z', 'g'].map(|coda| (onset, vowel, coda)));
    "bkfv".chars().flat_map(rhymes).flatten()
}

#[test]
fn a_perceptron_spells_out_a_cell_that_has_no_example() {
    let corpus = examples();
    let (alphabet, tags) = (&corpus.alphabet, corpus.cell(&["n", "pl", "2", "abl"]));
    let transducer = Transducer::new(&corpus, Direction::Forwards);
    for (lemma, form) in [("bap", "baplarantak"), ("kez", "kezlerentek")] {
        let lexeme = corpus.paradigms.iter().find(|it| it.written_lemma == lemma).unwrap();
        let mut decoder =
            Decoder::new(&transducer, Model::Perceptron, lexeme, &tags, &corpus, alphabet);
        assert_eq!(corpus.write(lexeme, &decoder.propose()[0].0, &tags, alphabet), form);
    }
}

#[test]
fn each_model_rates_a_form_as_it_proposed_it() {
    let corpus = examples();
    let (lexeme, tags) = (&corpus.paradigms[0], corpus.cell(&["n", "pl", "1", "loc"]));
    let transducer = Transducer::new(&corpus, Direction::Forwards);
    for model in [Model::Regression, Model::Perceptron] {
        let decoder = || Decoder::new(&transducer, model, lexeme, &tags, &corpus, &corpus.alphabet);
        let (word, probability) = decoder().propose().swap_remove(0);
        assert!(probability > 0.5, "{model:?}: {probability}");
        assert!((decoder().rate(&word)[0] - probability.ln()).abs() < 1e-3, "{model:?}");
    }
}
