//! Making the classes afresh from where the lexemes have been placed.
//!
//! Paradigms are grouped by estimates, and lexemes are then placed by what their entries really
//! cost. So a class may end up with other members than those that it was made of.

use std::collections::BTreeMap;

use rayon::prelude::*;

use super::grouping::rank;
use super::vote::{Voter, vote};
use super::{Analysis, Classes, Paradigm, main_count};
use crate::corpus::Corpus;
use crate::stem_space::StemSpace;

/// Which analysis of a lexeme its entry was made from.
#[derive(Clone, Copy)]
pub(crate) struct Reading {
    /// The class under which it was analysed.
    pub(crate) class: usize,
    pub(crate) cuts: Cuts,
}

#[derive(Clone, Copy)]
pub(crate) enum Cuts {
    /// As the class has them.
    OfClass,
    /// The same, but with the shortest stems.
    WithFewerStems,
    /// As its own forms suggest.
    Own,
}

impl<'a> Classes<'a> {
    /// A class for each group of paradigms. `place` has the group and the reading of a lexeme.
    pub(crate) fn regrouped<G: Ord>(
        &self,
        corpus: &Corpus<'a>,
        place: impl Fn(usize) -> (G, Reading),
    ) -> Self {
        let mut groups = BTreeMap::<G, Vec<(usize, Reading)>>::new();
        for (index, paradigm) in self.paradigms.iter().enumerate() {
            let (group, reading) = place(paradigm.members[0]);
            groups.entry(group).or_default().push((index, reading));
        }
        let class = |members: Vec<(usize, Reading)>| {
            let analyse = |&(it, reading): &_| self.analysis(corpus, &self.paradigms[it], reading);
            let analyses = Vec::from_iter(members.iter().map(analyse));
            let voter = |(&(paradigm, _), analysis): (&(usize, _), _)| {
                let Paradigm { members, .. } = &self.paradigms[paradigm];
                Voter { lexeme: &corpus.lexemes[members[0]], analysis, weight: members.len() }
            };
            let voters = Vec::from_iter(members.iter().zip(&analyses).map(voter));
            (
                vote(&self.all[members[0].1.class], &self.conditions, &voters)
                    .with_alternants_closed_up(voters.iter().any(|it| it.lexeme.root.is_some())),
                members,
            )
        };
        let mut voted: Vec<_> =
            Vec::from_iter(groups.into_values()).into_par_iter().map(class).collect();
        voted.sort_by(|a, b| rank(&a.0, &b.0));
        let mut of_paradigm = vec![0; self.paradigms.len()];
        for (class, (_, members)) in voted.iter().enumerate() {
            members.iter().for_each(|it| of_paradigm[it.0] = class);
        }
        let all = Vec::from_iter(voted.into_iter().map(|it| it.0));
        Self { main: main_count(&all), of_paradigm, ..self.restated(all, StemSpace::default()) }
    }

    fn analysis(
        &self,
        corpus: &Corpus<'a>,
        paradigm: &Paradigm<'a>,
        reading: Reading,
    ) -> Analysis<'a> {
        let (lexeme, class) = (&corpus.lexemes[paradigm.members[0]], &self.all[reading.class]);
        let under =
            || Analysis::under((corpus, &self.conditions), lexeme, class, || &paradigm.alone);
        match reading.cuts {
            Cuts::OfClass => under(),
            Cuts::WithFewerStems => under().with_fewer_stems(corpus, lexeme).unwrap_or_else(under),
            Cuts::Own => paradigm.alone.clone(),
        }
    }
}
