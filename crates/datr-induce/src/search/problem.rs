//! An analysis made ready for searching: for each paradigm and path, the correct right sides.

use std::ops::Range;

use indexmap::IndexSet;
use rayon::prelude::*;
use rustc_hash::FxBuildHasher;

use super::frame::Frame;
use super::need::{Need, Offer};
use super::prices::{Prices, SENTENCE, Stake};
use super::side::{Item, Side, SideId, UNDEFINED};
use super::trie::{BranchId, ROOT, Trie};
use crate::analysis::{Analysis, Fact, Family, Grade, Path, PathId, Reach, Symbol, steady_weight};
use crate::rules::referral::Proposal;

/// A paradigm with this many members is kept clear of rare stems.
const MANY: usize = 12;

/// A systematic identity of two cells is the cheapest right side of all, so it is always stated.
const SYNCRETISM: i64 = SENTENCE + 2;

/// A [`Need`] has a bit for each alternative.
const MAX_ALTERNATIVES: usize = u32::BITS as usize;

pub(crate) struct Problem<'a> {
    pub(crate) analysis: &'a Analysis,
    pub(crate) prices: Prices,
    pub(crate) trie: Trie,
    pub(crate) sides: IndexSet<Side, FxBuildHasher>,
    /// One for each side.
    pub(crate) terms: Vec<Terms>,
    /// For each path, the right sides that its needs have bits for.
    pub(crate) alternatives: Vec<Vec<SideId>>,
    /// The paths of the endings.
    pub(crate) endings: Range<usize>,
    pub(crate) frame: Frame,
    /// For each path.
    pub(crate) stakes: Vec<Stake>,
    /// For each paradigm and path.
    pub(crate) needs: Vec<Vec<Need>>,
    /// For each paradigm.
    pub(crate) weights: Vec<u32>,
    /// The sentences that state stems, which are the same in every hypothesis.
    pub(crate) root_sentences: usize,
}

/// On what terms a right side can be stated.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Terms {
    pub(crate) cost: i64,
    /// The length of its shortest left side.
    pub(crate) min_depth: u32,
    /// What its first fixed reference names.
    pub(crate) target: Option<BranchId>,
    pub(crate) is_own: bool,
    /// Whether it is text with no reference.
    pub(crate) is_plain: bool,
}

/// Why a right side other than the literal one may be correct.
enum Alternative<'r> {
    /// The stem of a grade, which equals `<root>` in a paradigm that lacks the grade.
    Grade(Grade),
    Referral(&'r Proposal),
}

impl<'a> Problem<'a> {
    /// `referrals` has a list for each path, or is empty if no path may refer to another.
    pub(crate) fn new(
        analysis: &'a Analysis,
        referrals: &[Vec<Proposal>],
        mut prices: Prices,
    ) -> Self {
        if analysis.reach == Reach::Maximal {
            // Any more, and `<>` would keep a parent that a maximally reduced theory does without.
            prices.orphan = prices.orphan.min(SENTENCE - 100);
            prices.divisions = false;
            prices.inward = 0;
        }
        let trie = Trie::new(&analysis.paths);
        let is_ending = |path: &Path| path.family == Some(Family::Endings);
        let first_ending = analysis.paths.iter().position(is_ending);
        let endings = first_ending.unwrap_or(0)
            ..analysis.paths.iter().rposition(is_ending).map_or(0, |last| last + 1);
        let mut problem = Self {
            analysis,
            prices,
            endings,
            frame: Frame::default(),
            trie,
            stakes: Vec::new(),
            sides: IndexSet::default(),
            terms: vec![Terms {
                cost: SENTENCE + 3,
                min_depth: 0,
                target: None,
                is_own: false,
                is_plain: false,
            }],
            alternatives: Vec::new(),
            needs: Vec::new(),
            weights: analysis.paradigms.values().map(|all| steady_weight(all.len())).collect(),
            root_sentences: analysis.root_sentences(),
        };
        // No other side has an anchor without a parallel reference.
        problem.sides.insert(Side { anchor: u32::MAX, ..Side::fixed(&[]) });
        problem.intern(Side::fixed(&[]));

        let literals: Vec<SideId> =
            analysis.values.iter().map(|value| problem.intern(Side::fixed(value))).collect();
        let mut assemblies = Vec::new();
        let mut reasons = Vec::new();
        for (path, details) in (0..).zip(&analysis.paths) {
            let parts = Side::readings(&details.parts, path, &problem.trie);
            let referrals = referrals.get(path as usize).map_or(&[][..], Vec::as_slice);
            assemblies.push(parts.into_iter().next_back().map_or(UNDEFINED, |s| problem.intern(s)));
            reasons.push(problem.add_alternatives(path, referrals));
        }

        let paradigms: Vec<_> = analysis.paradigms.iter().collect();
        let needs = paradigms.par_iter().map(|&(paradigm, members)| {
            // A few odd lexemes must not get their stems written into the class of a great many.
            let barred =
                paradigm.grades | if members.len() >= MANY { analysis.roots.rare } else { 0 };
            let need = |(path, &fact): (usize, &Fact)| {
                let literal = match fact {
                    Fact::Unstated => return Need::FREE,
                    Fact::Undefined => return Need::new(UNDEFINED, 0),
                    Fact::Stated(value) => literals[value as usize],
                    Fact::Assembled(_) => assemblies[path],
                };
                let value = analysis.value(fact).unwrap_or_default();
                let holds = |reason: &Alternative| match reason {
                    Alternative::Grade(grade) => {
                        value == [Symbol::Root(0)] && barred >> grade & 1 == 0
                    }
                    Alternative::Referral(it) => it.referral.gives(value, paradigm, analysis),
                };
                let correct = reasons[path].iter().filter(|(reason, _)| holds(reason));
                let own_bit = problem.offer(literal, path).alternative;
                Need::new(literal, correct.fold(own_bit, |all, (_, bits)| all | bits))
            };
            paradigm.facts.iter().enumerate().map(need).collect()
        });
        problem.needs = needs.collect();
        problem.stakes = Stake::for_each_path(&problem);
        if prices.divisions {
            problem.frame = Frame::new(&problem);
        }
        problem
    }

    /// `side` as an offer for `path`.
    pub(crate) fn offer(&self, side: SideId, path: usize) -> Offer {
        let position = self.alternatives[path].iter().position(|&other| other == side);
        Offer { side, alternative: position.map_or(0, |bit| 1 << bit) }
    }

    /// What of a paradigm's need a class could supply.
    pub(crate) fn shareable(&self, need: Need) -> Need {
        let is_own = need.literal().is_some_and(|side| self.terms[side as usize].is_own);
        if is_own { need.without_literal() } else { need }
    }

    pub(crate) fn paradigm_count(&self) -> usize {
        self.needs.len()
    }

    /// Gives `path` its alternatives, and returns the bits that each reason accounts for.
    fn add_alternatives<'r>(
        &mut self,
        path: PathId,
        found: &'r [Proposal],
    ) -> Vec<(Alternative<'r>, u32)> {
        let details = &self.analysis.paths[path as usize];
        let holds_forms_or_affixes =
            details.family != Some(Family::Stems) && details.parts.is_empty();
        let mut sides = Vec::new();
        let mut reasons = Vec::new();
        let grades = self.grades_used(path).into_iter().map(Alternative::Grade);
        for reason in grades.chain(found.iter().map(Alternative::Referral)) {
            let value = match &reason {
                Alternative::Grade(grade) => vec![Symbol::Root(*grade)],
                Alternative::Referral(it) => it.referral.symbols(),
            };
            let mut bits = 0;
            for reading in Side::readings(&value, path, &self.trie) {
                if sides.len() < MAX_ALTERNATIVES {
                    bits |= 1 << sides.len();
                    let side = self.intern(reading);
                    if holds_forms_or_affixes
                        && matches!(reason, Alternative::Referral(it) if it.is_syncretism)
                    {
                        self.terms[side as usize].cost = SYNCRETISM;
                    }
                    sides.push(side);
                }
            }
            reasons.push((reason, bits));
        }
        self.alternatives.push(sides);
        reasons
    }

    /// The grades other than 0 that fill a stem path, those of the commonest paradigms first.
    fn grades_used(&self, path: PathId) -> Vec<Grade> {
        if self.analysis.paths[path as usize].family != Some(Family::Stems) {
            return Vec::new();
        }
        let facts = self.analysis.paradigms.keys().map(|paradigm| paradigm.facts[path as usize]);
        let grades = facts.filter_map(|fact| match self.analysis.value(fact)? {
            [Symbol::Root(grade @ 1..)] => Some(*grade),
            _ => None,
        });
        grades.collect::<IndexSet<_, FxBuildHasher>>().into_iter().take(12).collect()
    }

    fn intern(&mut self, side: Side) -> SideId {
        let (id, is_new) = self.sides.insert_full(side);
        if is_new {
            self.terms.push(self.terms_of(&self.sides[id]));
        }
        id as SideId
    }

    fn terms_of(&self, side: &Side) -> Terms {
        let referrals = side.references().filter(|r| !matches!(r, Item::Symbol(Symbol::Root(_))));
        let joins_parts = side.anchor == ROOT && side.is_parallel();
        let floor = match self.analysis.reach {
            Reach::Maximal => 0,
            Reach::FormsAtRoot if joins_parts => 0,
            Reach::Closed | Reach::FormsAtRoot => 1,
        };
        // Among equals, spelling a value out reads better than a referral that happens to hold.
        let extra = 4
            + 4 * side.references().count() as i64
            + self.prices.referral * referrals.count().min(3) as i64;
        Terms {
            cost: SENTENCE + extra.min(SENTENCE / 2),
            min_depth: self.trie[side.anchor].depth.max(floor),
            target: side.items.iter().find_map(|item| match item {
                Item::Symbol(Symbol::Path(path)) => Some(self.trie.branch_of(*path)),
                Item::Symbol(_) | Item::Parallel(_) => None,
            }),
            is_own: side.is_own(),
            is_plain: !side.items.is_empty() && side.references().next().is_none(),
        }
    }
}
