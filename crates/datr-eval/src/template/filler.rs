//! Filling a template with the values of one lexeme.

use std::ops::Range;

use super::hole;
use super::paradigm::{MOST_HOLES, Outcome, Paradigm, Piece, Template};
use super::store::{Route, Templates};
use super::tape::Tape;
use crate::atoms::Vocabulary;
use crate::code::slice;
use crate::machine::Machine;
use crate::shown::ShownPath;
use crate::theory::Theory;
use crate::trie::{Body, Branch};
use crate::{Atom, NodeId};

/// One thread's means of using templates. It keeps what it knows of the last lexeme, since the
/// cells of a paradigm share a few holes.
#[derive(Debug)]
pub(crate) struct Filler<'t> {
    member: Option<Member<'t>>,
    /// A bit for each hole whose place in `hole_values` is in `holes`.
    known_holes: u32,
    holes: [Range<u32>; MOST_HOLES],
    hole_values: Vec<Atom>,
    tape: Tape<'t>,
}

#[derive(Clone, Copy, Debug)]
struct Member<'t> {
    lexeme: NodeId,
    left_sides: &'t Branch,
    route: Route,
    paradigm: &'t Paradigm,
}

impl<'t> Filler<'t> {
    pub(crate) fn new() -> Self {
        let (hole_values, tape) = Default::default();
        Self { member: None, known_holes: 0, holes: [const { 0..0 }; _], hole_values, tape }
    }

    /// Appends the value of `cell` at `lexeme`, or perhaps part of it if the outcome is another.
    /// `word` makes an atom of the text that sound rules give, which need not be in NFC.
    #[inline]
    pub(crate) fn fill(
        &mut self,
        machine: &mut Machine<'t>,
        (lexeme, cell): (NodeId, ShownPath),
        value: &mut Vec<Atom>,
        word: impl FnMut(&mut Vocabulary<'t>, &str) -> Atom,
    ) -> Outcome {
        let fitting = self.member.filter(|it| it.lexeme == lexeme && it.fits(machine, cell));
        let Some(member) = fitting.or_else(|| self.reroute(machine, lexeme, cell)) else {
            return Outcome::Unknown;
        };
        let template = &member.paradigm.templates[cell.index()];
        let is_filled = (template.holes & !self.known_holes == 0
            || self.ask_holes(machine, member, template))
            && self.join(machine, member.paradigm, template, value, word).is_some();
        if is_filled { template.outcome } else { Outcome::Unknown }
    }

    /// The declared paths, less those at which `lexeme` is sure to have no value and no fault.
    pub(crate) fn cells(
        &mut self,
        machine: &mut Machine<'t>,
        lexeme: NodeId,
    ) -> impl Iterator<Item = ShownPath> + use<'t> {
        let member = self.turn_to(machine, lexeme, None);
        let (listed, count) = match member.filter(|it| it.left_sides.lacks(it.paradigm.gap_bits)) {
            Some(member) => (&member.paradigm.cells[..], 0),
            None => (&[][..], machine.vocabulary.theory.declared_paths().len()),
        };
        listed.iter().copied().chain((0..count).map(ShownPath::new))
    }

    /// Turns to the templates of the route that `cell` takes, if they hold for the lexeme.
    fn reroute(
        &mut self,
        machine: &mut Machine<'t>,
        lexeme: NodeId,
        cell: ShownPath,
    ) -> Option<Member<'t>> {
        let theory = machine.vocabulary.theory;
        let referral = theory.referral(lexeme, &theory.declared_paths()[cell.index()]);
        // These templates have just been tried, and their holes still serve the other cells.
        if self.member.is_some_and(|it| it.lexeme == lexeme && it.route.referral == referral) {
            return None;
        }
        let member = self.turn_to(machine, lexeme, referral)?;
        member.fits(machine, cell).then_some(member)
    }

    fn turn_to(
        &mut self,
        machine: &mut Machine<'t>,
        lexeme: NodeId,
        referral: Option<NodeId>,
    ) -> Option<Member<'t>> {
        let theory = machine.vocabulary.theory;
        let Body::Literal { root, class } = &theory.bodies[lexeme.index()] else { return None };
        let route = Route { class: (*class)?, referral };
        let paradigm = Templates::paradigm(machine, route)?;
        self.known_holes = 0;
        self.hole_values.clear();
        self.member = Some(Member { lexeme, left_sides: root, route, paradigm });
        self.member
    }

    /// Evaluates the template's holes, and says whether all have values.
    fn ask_holes(&mut self, machine: &mut Machine, member: Member, template: &Template) -> bool {
        while template.holes & !self.known_holes != 0 {
            let hole = (template.holes & !self.known_holes).trailing_zeros() as usize;
            let path = &member.paradigm.holes[hole];
            let Some(value) = hole::value(machine, member.lexeme, path) else { return false };
            let start = self.hole_values.len() as u32;
            self.hole_values.extend(value.iter().copied());
            self.holes[hole] = start..self.hole_values.len() as u32;
            self.known_holes |= 1 << hole;
        }
        true
    }

    #[inline]
    fn join(
        &mut self,
        machine: &mut Machine<'t>,
        paradigm: &'t Paradigm,
        template: &Template,
        value: &mut Vec<Atom>,
        mut word: impl FnMut(&mut Vocabulary<'t>, &str) -> Atom,
    ) -> Option<()> {
        let mut word_start = 0;
        for &piece in slice(&paradigm.pieces, &template.pieces) {
            match piece {
                Piece::Atom(atom) => value.push(atom),
                Piece::Hole(hole) => {
                    for &atom in slice(&self.hole_values, &self.holes[usize::from(hole)]) {
                        value.push(atom);
                    }
                }
                Piece::WordStart => word_start = value.len(),
                Piece::WordEnd(cascade) => {
                    let cascade = &paradigm.cascades[cascade as usize];
                    let text = self.tape.spell(cascade, machine, &value[word_start..])?;
                    value.truncate(word_start);
                    value.push(word(&mut machine.vocabulary, text));
                }
            }
        }
        Some(())
    }
}

impl Member<'_> {
    /// Whether the lexeme sends `cell` by the route, and leaves to its class all that the template
    /// took from there.
    #[inline(always)]
    fn fits(&self, machine: &Machine, cell: ShownPath) -> bool {
        let (theory, template) =
            (machine.vocabulary.theory, &self.paradigm.templates[cell.index()]);
        let is_routed = |node| {
            theory.referral(self.lexeme, &theory.declared_paths()[cell.index()]) == Some(node)
        };
        (self.left_sides.lacks(template.inherited_bits) || self.inherits(theory, template))
            && self.route.referral.is_none_or(is_routed)
    }

    fn inherits(&self, theory: &Theory, template: &Template) -> bool {
        let inherited = slice(&self.paradigm.inherited, &template.inherited);
        let mut paths = inherited.split(|&atom| atom == Atom::STRANGER);
        paths.all(|path| theory.tries.stated(self.left_sides, path).is_none())
    }
}
