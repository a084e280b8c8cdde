//! Picking, at a glance, the few classes that are worth an analysis of a lexeme.

use std::cmp::Reverse;

use smallvec::SmallVec;

use super::{Affixes, Alternant, Class};
use crate::corpus::{Form, Lexeme};
use crate::notation::without_affixes;

/// How many of the classes that look likeliest get a full analysis.
const MOST_ANALYSES: usize = 4;

/// How many of the largest classes anything is compared with. Classes grow in number with the lexemes,
/// so comparing all with all would take quadratic time.
pub(crate) const MOST_COMPARED: usize = 256;

/// The classes that are worth an analysis of `lexeme`, with `current` among them.
pub(crate) fn likeliest(lexeme: &Lexeme, classes: &[Class], current: usize) -> Vec<usize> {
    let mut likeliest = likeliest_of(lexeme, classes.iter().enumerate());
    likeliest.extend((current < classes.len() && !likeliest.contains(&current)).then_some(current));
    likeliest
}

/// The numbers of those of `classes` that are worth an analysis of `lexeme`.
pub(crate) fn likeliest_of<'c, 'a: 'c>(
    lexeme: &Lexeme,
    classes: impl Iterator<Item = (usize, &'c Class<'a>)>,
) -> Vec<usize> {
    let compared = classes.take(MOST_COMPARED);
    let mut ranked =
        Vec::from_iter(compared.map(|(number, it)| (Reverse(affinity(lexeme, it)), number)));
    if ranked.len() > MOST_ANALYSES {
        ranked.select_nth_unstable(MOST_ANALYSES);
        ranked.truncate(MOST_ANALYSES);
    }
    ranked.sort_unstable();
    ranked.into_iter().map(|(_, class)| class).collect()
}

/// How well `class` suits `lexeme`: the forms that it gives, less for each stem that they need, and
/// then the bytes of their affixes.
pub(super) fn affinity(lexeme: &Lexeme, class: &Class) -> (usize, usize) {
    struct Stem<'a> {
        alternant: Alternant,
        text: &'a str,
        forms: usize,
        bytes: usize,
    }
    let mut stems = SmallVec::<[Stem; 8]>::new();
    for form in &lexeme.forms {
        let Some((form, exponent)) = form.single().zip(class.cells[form.cell].as_ref()) else {
            continue;
        };
        let Some((affixes, alternant)) = Affixes::of(&exponent.pattern) else { continue };
        let Some(text) =
            without_affixes(form, affixes.prefix, affixes.suffix).filter(|it| !it.is_empty())
        else {
            continue;
        };
        let bytes = form.len() - text.len();
        match stems.iter_mut().find(|it| it.alternant == alternant && it.text == text) {
            Some(stem) => (stem.forms, stem.bytes) = (stem.forms + 1, stem.bytes + bytes),
            None => stems.push(Stem { alternant, text, forms: 1, bytes }),
        }
    }
    stems.retain(|it| {
        it.alternant != Alternant::ROOT || lexeme.root.is_none_or(|root| root == it.text)
    });
    stems.sort_by_key(|it| (it.alternant, Reverse(it.forms)));
    stems.dedup_by_key(|it| it.alternant);
    let others = stems.iter().filter(|it| it.text != lexeme.root.unwrap_or(stems[0].text)).count();
    let has_variants = |form: &&Form| {
        let gives = |affixes: &Affixes, form: &str| {
            without_affixes(form, affixes.prefix, affixes.suffix)
                .is_some_and(|it| stems.iter().any(|stem| stem.text == it))
        };
        let pattern = class.cells[form.cell].as_ref().map_or(&[][..], |it| &it.pattern);
        pattern.len() == form.variants.len()
            && form.variants.iter().all(|form| pattern.iter().any(|it| gives(it, form)))
    };
    let forms = stems.iter().map(|it| it.forms).sum::<usize>()
        + lexeme.forms.iter().filter(|it| it.variants.len() > 1).filter(has_variants).count();
    ((2 * forms).saturating_sub(3 * others), stems.iter().map(|it| it.bytes).sum())
}
