//! Turning cut forms into facts.

use rustc_hash::FxHashMap;

use super::fit::Cuts;
use super::grades::{Stems, Zone};
use super::shapes::{Shape, ShapeMember};
use super::tiers::Tiers;
use super::{Inventory, Lexeme, Slot};
use crate::analysis::{Analysis, Fact, Family, Grade, Member, Paradigm, Symbol};
use crate::units::{Unit, find};

pub(super) struct Builder<'a> {
    inventory: &'a Inventory,
    tiers: &'a Tiers,
    zones: &'a [Zone],
    /// The cell that usually holds the lemma.
    citation: Option<Slot>,
    /// How many lexemes have each value of each attribute.
    attribute_users: FxHashMap<&'a (usize, Vec<Symbol>), usize>,
}

/// The facts of a shape, and the values that each member must state for itself.
struct Draft {
    paradigm: Paradigm,
    /// Each a list of variants, whose anchors are still to be put back.
    own: Vec<Vec<Vec<Unit>>>,
}

impl<'a> Builder<'a> {
    pub(super) fn new(
        inventory: &'a Inventory,
        tiers: &'a Tiers,
        zones: &'a [Zone],
        citation: Option<Slot>,
    ) -> Self {
        let mut attribute_users = FxHashMap::default();
        for lexeme in &inventory.lexemes {
            lexeme.attributes.iter().for_each(|it| *attribute_users.entry(it).or_default() += 1);
        }
        Self { inventory, tiers, zones, citation, attribute_users }
    }

    pub(super) fn add_shape(
        &self,
        analysis: &mut Analysis,
        shape: &Shape,
        cuts: &Cuts,
        stems: &Stems,
    ) {
        let draft = self.draft(analysis, shape, cuts, stems);
        // Members differ only in their lemma and attributes, and mostly not even there.
        let mut variants = FxHashMap::<Vec<Fact>, usize>::default();
        for spelling in &shape.members {
            let lexeme = &self.inventory.lexemes[spelling.lexeme];
            let mut member = self.member(&draft, stems, spelling);
            let rest = self.remaining_facts(analysis, lexeme, &mut member);
            let index = *variants.entry(rest).or_insert_with_key(|rest| {
                let mut paradigm = draft.paradigm.clone();
                paradigm.facts.extend(rest);
                let entry = analysis.paradigms.entry(paradigm);
                let index = entry.index();
                entry.or_default();
                index
            });
            analysis.paradigms[index].push(member);
        }
    }

    fn draft(&self, analysis: &mut Analysis, shape: &Shape, cuts: &Cuts, stems: &Stems) -> Draft {
        let mut facts = vec![Fact::Unstated; self.tiers.attribute_path(0) as usize];
        facts[..self.inventory.cells.len()].fill(self.inventory.unfilled);
        for &family in self.tiers.families() {
            if let Some(path) = self.tiers.default_path(family) {
                let value = if family == Family::Stems { &[Symbol::Root(0)][..] } else { &[] };
                facts[path as usize] = Fact::Stated(analysis.intern(value));
            }
        }
        let shared = stems.iter().filter(|(grade, _)| *grade > 0 && self.is_shared(*grade));
        let grades = shared.fold(0, |all, (grade, _)| all | 1 << grade);
        let mut draft = Draft { paradigm: Paradigm { facts, grades }, own: Vec::new() };

        let mut variants = vec![Vec::new(); self.inventory.cells.len()];
        for (form, cut) in shape.forms.iter().zip(cuts) {
            let parts = cut.clone().and_then(|cut| {
                let (grade, stem) =
                    *stems.iter().find(|stem| *stem.1 == form.units[cut.clone()])?;
                let stem = match self.is_shared(grade) {
                    true => Symbol::Root(grade),
                    false => draft.own_symbol(vec![stem.to_vec()]),
                };
                Some([
                    symbols(&form.units[..cut.start]),
                    vec![stem],
                    symbols(&form.units[cut.end..]),
                ])
            });
            for &slot in &form.slots {
                variants[slot as usize].push((&form.units, parts.clone()));
            }
        }
        for (slot, variants) in (0..).zip(variants).filter(|(_, variants)| !variants.is_empty()) {
            let (mut forms, parts): (Vec<Vec<Unit>>, Vec<_>) =
                variants.into_iter().map(|(form, parts)| (form.clone(), parts)).unzip();
            let fact = match parts.into_iter().collect::<Option<Vec<_>>>().as_deref() {
                Some([only]) if self.fits_tiers(only) => {
                    self.assemble(analysis, &mut draft, slot, only)
                }
                Some(all) => {
                    let mut all: Vec<Vec<Symbol>> =
                        all.iter().map(|parts| parts.concat()).collect();
                    all.sort_unstable();
                    Fact::Stated(analysis.intern(&all.join(&Symbol::Bar)))
                }
                None => {
                    forms.sort_unstable();
                    Fact::Stated(analysis.intern(&[draft.own_symbol(forms)]))
                }
            };
            draft.paradigm.facts[slot as usize] = fact;
        }
        draft
    }

    /// A stem that one lexeme alone has in such cells is stated where it is used.
    fn is_shared(&self, grade: Grade) -> bool {
        grade == 0 || self.zones[grade as usize].lexemes > 1
    }

    fn fits_tiers(&self, [prefix, stem, _]: &[Vec<Symbol>; 3]) -> bool {
        let has = |family| self.tiers.families().contains(&family);
        (prefix.is_empty() || has(Family::Prefixes))
            && (*stem == [Symbol::Root(0)] || has(Family::Stems))
    }

    fn assemble(
        &self,
        analysis: &mut Analysis,
        draft: &mut Draft,
        slot: Slot,
        parts: &[Vec<Symbol>; 3],
    ) -> Fact {
        for (family, part) in [Family::Prefixes, Family::Stems, Family::Endings].iter().zip(parts) {
            if let Some(path) = self.tiers.path(*family, slot) {
                draft.paradigm.facts[path as usize] = Fact::Stated(analysis.intern(part));
            }
        }
        Fact::Assembled(analysis.intern(&parts.concat()))
    }

    fn member(&self, draft: &Draft, stems: &Stems, spelling: &ShapeMember) -> Member {
        let spell = |units: &[Unit]| symbols(&spelling.spell(units));
        let join = |variants: &Vec<Vec<Unit>>| {
            variants.iter().map(|variant| spell(variant)).collect::<Vec<_>>().join(&Symbol::Bar)
        };
        let shared = stems.iter().filter(|(grade, _)| self.is_shared(*grade));
        Member {
            object: self.inventory.lexemes[spelling.lexeme].object,
            own: draft.own.iter().map(join).collect(),
            roots: shared.map(|(grade, stem)| (*grade, spell(stem))).collect(),
        }
    }

    /// The facts for the attributes and the lemma.
    fn remaining_facts(
        &self,
        analysis: &mut Analysis,
        lexeme: &Lexeme,
        member: &mut Member,
    ) -> Vec<Fact> {
        let mut facts = vec![self.inventory.unfilled; self.inventory.attributes.len()];
        for attribute @ (index, value) in &lexeme.attributes {
            let id = match self.attribute_users[attribute] {
                1 => analysis.intern(&[member.keep(value.clone())]),
                _ => analysis.intern(value),
            };
            facts[*index] = Fact::Stated(id);
        }
        if self.inventory.lemma.is_some() {
            facts.push(Fact::Stated(analysis.intern(&self.lemma(lexeme, member))));
        }
        facts
    }

    /// The lemma as a reference to the citation form, or else by way of a stem.
    fn lemma(&self, lexeme: &Lexeme, member: &mut Member) -> Vec<Symbol> {
        let lemma = symbols(lexeme.lemma().unwrap_or_default());
        let cited = lexeme.citation_cells().find(|&slot| Some(slot) == self.citation);
        if let Some(slot) = cited.or(self.citation.and(lexeme.citation_cells().next())) {
            return vec![Symbol::Path(slot)];
        }
        let around = |(grade, stem): &(Grade, Vec<Symbol>)| {
            let at = find(&lemma, stem)?;
            Some([&lemma[..at], &[Symbol::Root(*grade)], &lemma[at + stem.len()..]].concat())
        };
        // A lemma that is not the citation form is a mere label, and no reason for a class.
        let is_label =
            lexeme.forms.iter().filter(|form| Some(form.0) == self.citation).count() == 1;
        let through_stem =
            member.roots.iter().filter(|_| !is_label).filter_map(around).min_by_key(Vec::len);
        through_stem.unwrap_or_else(|| vec![member.keep(lemma)])
    }
}

impl Draft {
    fn own_symbol(&mut self, variants: Vec<Vec<Unit>>) -> Symbol {
        let index = self.own.iter().position(|other| *other == variants).unwrap_or_else(|| {
            self.own.push(variants);
            self.own.len() - 1
        });
        Symbol::Own(index as u32)
    }
}

fn symbols(units: &[Unit]) -> Vec<Symbol> {
    units.iter().copied().map(Symbol::Unit).collect()
}
