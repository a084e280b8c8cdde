//! Inputs that are the same on every run.

use std::collections::HashSet;
use std::fmt::Write;

use fastrand::Rng;

const CONSONANTS: [char; 14] =
    ['p', 't', 'k', 'b', 'd', 'g', 'm', 'n', 's', 'l', 'r', 'v', 'f', 'h'];
const VOWELS: [char; 5] = ['a', 'e', 'i', 'o', 'u'];

/// The cases of a usual table, which has two numbers and so eight cells.
pub(crate) const USUAL_CASES: usize = 4;

pub(crate) fn rng() -> Rng {
    Rng::with_seed(1996)
}

/// Different words of two to four syllables, each ending in a consonant.
pub(crate) fn stems(count: usize) -> Vec<String> {
    let (mut rng, mut seen) = (rng(), HashSet::new());
    let stems = std::iter::repeat_with(|| {
        let syllables: String = (0..rng.usize(2..=4)).map(|_| syllable(&mut rng)).collect();
        format!("{syllables}{}", pick(&mut rng, &CONSONANTS))
    });
    stems.filter(|stem| seen.insert(stem.clone())).take(count).collect()
}

/// A UniMorph table of nouns in two numbers and `cases` cases, one lexeme after another.
///
/// Each of twelve classes differs from an earlier one in a few endings. The stem's last letter
/// mostly tells the class. A fifth of the stems change a vowel in the plural, and one form in 200
/// is irregular.
pub(crate) fn table(lexemes: usize, cases: usize) -> String {
    const CLASSES: usize = 12;
    let mut rng = rng();
    let cells = cells(cases);
    let ending = |rng: &mut Rng| format!("{}{}", pick(rng, &VOWELS), pick(rng, &CONSONANTS));
    let mut classes: Vec<Vec<String>> = vec![cells.iter().map(|_| ending(&mut rng)).collect()];
    while classes.len() < CLASSES {
        let mut class = classes[rng.usize(..classes.len())].clone();
        for _ in 0..cells.len() / 4 {
            class[rng.usize(1..cells.len())] = ending(&mut rng);
        }
        classes.push(class);
    }
    let mut text = String::new();
    for stem in stems(lexemes) {
        let usual = CONSONANTS.iter().position(|&letter| stem.ends_with(letter)).unwrap_or(0);
        let class =
            &classes[if rng.u8(..10) == 0 { rng.usize(..CLASSES) } else { usual % CLASSES }];
        let plural = if rng.u8(..5) == 0 { stem.replacen(VOWELS, "ä", 1) } else { stem.clone() };
        for (index, (tags, ending)) in cells.iter().zip(class).enumerate() {
            let base = if index < cases { &stem } else { &plural };
            let oddity =
                if index > 0 && rng.u8(..200) == 0 { syllable(&mut rng) } else { "".into() };
            let _ = writeln!(text, "{stem}{}\t{base}{oddity}{ending}\t{tags}", class[0]);
        }
    }
    text
}

/// A table like [`table`] in shape, whose forms have nothing to do with their lemmas.
pub(crate) fn noise(lexemes: usize) -> String {
    let (mut rng, mut text, cells) = (rng(), String::new(), cells(USUAL_CASES));
    for stem in stems(lexemes) {
        for tags in &cells {
            let form: String = (0..8).map(|_| rng.lowercase()).collect();
            let _ = writeln!(text, "{stem}\t{form}\t{tags}");
        }
    }
    text
}

/// The lemmas of a UniMorph table, each with one form from the cell of the table's last row.
pub(crate) fn pairs(table: &str) -> String {
    let last_cell = table.trim_end().rsplit('\t').next().unwrap_or_default();
    let rows = table.lines().filter_map(|row| row.rsplit_once('\t'));
    let mut lemmas = HashSet::new();
    rows.filter(|&(pair, tags)| tags == last_cell && lemmas.insert(pair.split('\t').next()))
        .flat_map(|(pair, _)| [pair, "\n"])
        .collect()
}

/// A theory in which lexemes lie below three levels of classes. Forms are put together by global
/// inheritance, and endings are chosen by gender and animacy through evaluable paths.
pub(crate) fn theory(lexemes: usize) -> String {
    const TYPES: usize = 5;
    const CLASSES: usize = 25;
    let mut rng = rng();
    let mut text = String::from(
        r#"#vars $number: sg du pl.
#vars $case: nom acc gen dat ins loc abl voc.
#show <mor $number $case>.
#hide NOUN.
NOUN:
    <mor $number> == "<stem $number>" "<ending $number>"
    <mor $number acc> == <acc "<animacy>" $number>
    <mor $number voc> == "<mor $number nom>"
    <acc animate $number> == "<mor $number gen>"
    <acc inanimate $number> == "<mor $number nom>"
    <stem> == "<root>"
    <ending $number> == "<suffix "<gender>" $number>"
    <suffix> == e
    <animacy> == inanimate
    <gender> == masc.
"#,
    );
    for index in 0..TYPES {
        let _ = write!(text, "#hide TYPE_{index}.\nTYPE_{index}:\n    <> == NOUN");
        for path in ["masc sg", "masc pl", "fem sg", "fem pl", "fem sg gen", "masc pl gen"] {
            let _ = write!(text, "\n    <suffix {path}> == {}", syllable(&mut rng));
        }
        text += ".\n";
    }
    for index in 0..CLASSES {
        let (gender, parent) = (pick(&mut rng, &["masc", "fem"]), index % TYPES);
        let (case, ending) = (pick(&mut rng, &["dat", "ins", "loc"]), syllable(&mut rng));
        let _ = writeln!(
            text,
            "#hide CLASS_{index}.\nCLASS_{index}:\n    <> == TYPE_{parent}\n    \
             <gender> == {gender}\n    <ending pl {case}> == {ending}."
        );
    }
    for stem in stems(lexemes) {
        let class = rng.usize(..CLASSES);
        let animacy = if rng.u8(..4) == 0 { "\n    <animacy> == animate" } else { "" };
        let _ =
            writeln!(text, "L_{stem}:\n    <> == CLASS_{class}\n    <root> == {stem}{animacy}.");
    }
    text
}

/// One node with many equations, all shown.
pub(crate) fn wide_node(equations: usize) -> String {
    let (mut shown, mut node) = (String::from("#show"), String::from(".\nNode:"));
    for stem in stems(equations) {
        let _ = write!(shown, " <{stem}>");
        let _ = write!(node, "\n    <{stem}> == {stem} s");
    }
    shown + &node + ".\n"
}

/// One lexeme below a chain of classes.
pub(crate) fn chain(depth: usize) -> String {
    let mut text = format!("#show <form>.\nNode: <> == C{depth}.\n#hide C0.\nC0: <form> == a.\n");
    for level in 1..=depth {
        let _ = writeln!(text, "#hide C{level}.\nC{level}: <> == C{} <p{level}> == b.", level - 1);
    }
    text
}

/// The singular cells, then the plural ones.
fn cells(cases: usize) -> Vec<String> {
    let names = ["NOM", "ACC", "GEN", "DAT"];
    let case =
        |index: usize| names.get(index).map_or(format!("LGSPEC{index}"), |&name| name.into());
    let cells = |number| (0..cases).map(move |index| format!("N;{};{number}", case(index)));
    cells("SG").chain(cells("PL")).collect()
}

fn syllable(rng: &mut Rng) -> String {
    [pick(rng, &CONSONANTS), pick(rng, &VOWELS)].iter().collect()
}

pub(crate) fn pick<T: Clone>(rng: &mut Rng, items: &[T]) -> T {
    items[rng.usize(..items.len())].clone()
}

#[cfg(test)]
mod tests {
    use datr_eval::Theory;

    use super::*;

    #[test]
    fn generated_theories_are_sound_and_answer_every_shown_path() {
        for (text, answers) in [(theory(50), 50 * 24), (wide_node(50), 50), (chain(50), 1)] {
            let theory = Theory::from_text(text).unwrap();
            assert_eq!(theory.check(), []);
            assert_eq!(datr_eval::ReverseIndex::new(&theory).answer_count(), answers);
        }
    }

    #[test]
    fn a_generated_table_is_full() {
        let (table, text) = (datr_table::Table::parse(&table(50, 6)).unwrap(), table(50, 6));
        assert_eq!((table.lexemes.len(), table.cells.len()), (50, 12));
        assert_eq!(pairs(&text).lines().count(), 50);
    }
}
