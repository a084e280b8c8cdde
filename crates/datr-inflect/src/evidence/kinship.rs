//! How far two lexemes inflect alike.

use rustc_hash::FxHashMap;

use crate::corpus::{Corpus, cell_bits};
use crate::paradigm::{Form, Paradigm};
use crate::route::Link;
use crate::sounds::DEPTH;

/// Rates the examples of a route by how far they inflect as `subject` does in its best `guides`.
pub(super) fn by_class(
    corpus: &Corpus,
    subject: &Paradigm,
    guides: &[&Form],
) -> impl FnMut(Link) -> usize {
    let (guides, mut kinships) = (&guides[..guides.len().min(12)], FxHashMap::default());
    let cells = cell_bits(guides.iter().copied());
    let shares_no_cell = move |link: Link| corpus.filled[link.to.paradigm as usize] & cells == 0;
    move |link| match subject.attributes.is_empty() && shares_no_cell(link) {
        true => DEPTH / 2,
        false => *(kinships.entry(link.to.paradigm))
            .or_insert_with(|| kinship(subject, guides, corpus.paradigm(link.to))),
    }
}

/// How far `other` inflects as `subject` does in the cells that both fill, from 0 to [`DEPTH`].
pub(super) fn kinship(subject: &Paradigm, guides: &[&Form], other: &Paradigm) -> usize {
    let forms = guides.iter().filter_map(|guide| {
        other.position(guide.key).map(|at| other.forms[at].class == guide.class)
    });
    let attributes = subject.attributes.iter().filter_map(|ours| {
        other.attributes.iter().find(|theirs| theirs.0 == ours.0).map(|theirs| theirs == ours)
    });
    let count = |(same, all), agrees| (same + usize::from(agrees), all + 1);
    let (same, all) = forms.chain(attributes).fold((0, 0), count);
    (DEPTH * (2 * same + 1) + all) / (2 * all + 2)
}
