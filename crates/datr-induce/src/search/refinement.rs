//! Making the classes, their slots and their hierarchy again, once the lexemes have been placed.
//!
//! Placing a lexeme shows what its entry really costs, so it may move, and classes come and go. The
//! classes that are left may then be better cut and arranged in another way.

use super::hypothesis::Hypothesis;
use crate::classes::Classes;
use crate::cost;
use crate::description::Description;
use crate::entries::Entry;

/// Most is gained in the first round, and a third seldom saves its margin.
const MOST_ROUNDS: usize = 2;

/// How many lexemes, and cells of different paradigms, the rounds may go through between them.
const EFFORT: usize = 40_000;

/// A word with this many exceptions is for now a class of its own, so that its affixes are cut to
/// suit it. Unless others join it, the class is given up again.
const MANY_EXCEPTIONS: usize = 8;

impl<'a> Hypothesis<'a> {
    /// The best of `first` and the descriptions that follow from it. A round that saves nothing may
    /// still lead to one that does.
    pub(super) fn refined<'d>(&self, first: Description<'d, 'a>) -> Description<'d, 'a> {
        let corpus = first.corpus;
        let work = first.classes.paradigms.len() * corpus.paradigm_size() + corpus.lexemes.len();
        // A round rewrites the whole grammar, so it needs the margin of any such move.
        let limit = |it: &Description| it.cost() - cost::margin(it.grammar.cost);
        let (mut to_beat, mut best, mut latest) = (limit(&first), first, None);
        for _ in 0..MOST_ROUNDS.min(EFFORT / work) {
            let former: &Description = latest.as_ref().unwrap_or(&best);
            let classes = regrouped(former);
            let template =
                former.template.layout(&former.classes).recut(corpus, &classes, self.effort);
            let next = self.describe(corpus, classes.into(), template);
            if next.cost() < to_beat {
                (to_beat, best, latest) = (limit(&next), next, None);
            } else {
                latest = Some(next);
            }
        }
        best
    }
}

/// A class for each node that has members.
fn regrouped<'a>(
    Description { corpus, classes, grammar, entries, .. }: &Description<'_, 'a>,
) -> Classes<'a> {
    classes.regrouped(corpus, |lexeme| {
        let Entry { node, reading, .. } = &entries[lexeme];
        let exceptions = node.sentences.iter().filter(|it| grammar.is_exception(it)).count();
        ((node.parent, (exceptions >= MANY_EXCEPTIONS).then_some(lexeme)), *reading)
    })
}
