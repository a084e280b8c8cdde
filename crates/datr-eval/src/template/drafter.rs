//! Making templates, by running the machine on a lexeme whose own values are placeholders.

use std::sync::Arc;

use super::left_sides::LongLeftSides;
use super::paradigm::{MOST_ATOMS, MOST_HOLES, MOST_STEPS, Outcome, Paradigm, Piece, Template};
use super::placeholder::{ANY_MEMBER, Dependence, dependence, number_of, placeholder};
use super::sound_rule::{SoundRule, Stage};
use super::store::{Class, Route};
use crate::machine::{Builtin, Context, Function, Interception, Machine, Observer};
use crate::shown::ShownPath;
use crate::theory::Theory;
use crate::trie::Body;
use crate::{Atom, AtomPath, NodeId};

/// The template of each shown path for the members of `class`.
#[cold]
pub(super) fn draft(machine: &mut Machine, class: &Class) -> Paradigm {
    let theory = machine.vocabulary.theory;
    let (paradigm, template, unknowns) = Default::default();
    let mut drafter = Drafter { theory, class, paradigm, template, unknowns };
    for (cell, path) in theory.declared_paths().iter().enumerate() {
        let template = drafter.template(machine, path).unwrap_or_default();
        if template.outcome == Outcome::NoValue && template.holes == 0 {
            drafter.paradigm.gap_bits |= template.inherited_bits;
        } else {
            drafter.paradigm.cells.push(ShownPath::new(cell));
        }
        drafter.paradigm.templates.push(template);
    }
    drafter.paradigm
}

struct Drafter<'a> {
    theory: &'a Theory,
    class: &'a Class,
    paradigm: Paradigm,
    template: Template,
    /// What each of its placeholders stands for.
    unknowns: Vec<Unknown>,
}

enum Unknown {
    Hole(u8),
    /// What `Explode` gives, and then each sound rule.
    Letters(Sounds),
    /// What `Implode` makes of such letters.
    Word(Sounds),
    /// Letters or a word that have gone into something else.
    Spent,
}

struct Sounds {
    underlying: Vec<Piece>,
    stages: Vec<Stage>,
}

impl Observer for Drafter<'_> {
    fn intercept(&mut self, machine: &Machine, context: &mut Context) -> Interception {
        if machine.paths.len(context.local.path) as usize > MOST_ATOMS {
            return Interception::GiveUp;
        }
        let path = AtomPath::from_iter(machine.paths.iter(context.local.path));
        if context.local.node == ANY_MEMBER {
            if !self.theory.owns(&path) {
                return Interception::GiveUp;
            }
            if self.theory.stated(self.class.model, &path).is_some() {
                let hole = self.hole(&path);
                return self.stand_in(hole);
            }
            self.inherit(&path);
            context.local.node = self.class.route.class;
        }
        if path.first().is_none_or(|&atom| number_of(atom).is_none()) {
            machine.climb(&mut context.local);
        }
        match dependence(self.theory, context.local.node, &path) {
            Dependence::None => Interception::None,
            Dependence::OnContext => Interception::GiveUp,
            Dependence::OnPlaceholder => {
                let sounds = self.sounds(*context, &path);
                self.stand_in(sounds)
            }
        }
    }
}

impl Drafter<'_> {
    /// `None` if a member's own values steer the inheritance, or the theory is at fault.
    fn template(&mut self, machine: &mut Machine, path: &[Atom]) -> Option<Template> {
        let first_piece = self.paradigm.pieces.len() as u32;
        let first_inherited = self.paradigm.inherited.len() as u32;
        self.template = Template::default();
        self.unknowns.clear();
        let first = self.first_node(path);
        let outcome = match machine.run_under((first, path), (ANY_MEMBER, path), MOST_STEPS, self) {
            Ok(()) if machine.values.len() > MOST_ATOMS => None,
            Ok(()) => {
                machine.values.iter().try_for_each(|&it| self.add(it)).map(|()| Outcome::Value)
            }
            Err(stop) => (!stop.reason.is_fault()).then_some(Outcome::NoValue),
        }?;
        // Letters that the value does not hold could still make the query fail.
        let is_left_over = |it: &Unknown| matches!(it, Unknown::Letters(_) | Unknown::Word(_));
        (!self.unknowns.iter().any(is_left_over)).then_some(Template {
            outcome,
            pieces: first_piece..self.paradigm.pieces.len() as u32,
            inherited: first_inherited..self.paradigm.inherited.len() as u32,
            ..self.template
        })
    }

    /// Where `cell` is first looked up. A referral of the model's makes no hole, as it is a route.
    fn first_node(&mut self, cell: &[Atom]) -> NodeId {
        let Route { class, referral } = self.class.route;
        if referral.is_none() && self.theory.referral(self.class.model, cell).is_some() {
            self.inherit(cell);
            return class;
        }
        referral.unwrap_or(ANY_MEMBER)
    }

    fn stand_in(&mut self, unknown: Option<Unknown>) -> Interception {
        let Some(unknown) = unknown else { return Interception::GiveUp };
        self.unknowns.push(unknown);
        Interception::Value(placeholder(self.unknowns.len() - 1))
    }

    fn hole(&mut self, path: &[Atom]) -> Option<Unknown> {
        let Theory { rules_by_node, program, templates, .. } = self.theory;
        let find = || LongLeftSides::among(rules_by_node.iter().map(|&rule| program.left(rule)));
        let left_sides = templates.left_sides.get_or_init(find);
        let (holes, path) = (&mut self.paradigm.holes, left_sides.cut(path));
        let hole = holes.iter().position(|known| **known == *path).or_else(|| {
            (holes.len() < MOST_HOLES).then(|| holes.push(path.into())).map(|()| holes.len() - 1)
        })?;
        self.template.holes |= 1 << hole;
        Some(Unknown::Hole(hole as u8))
    }

    fn inherit(&mut self, path: &[Atom]) {
        self.paradigm.inherited.extend_from_slice(path);
        self.paradigm.inherited.push(Atom::STRANGER);
        self.template.inherited_bits |= path.first().map_or(0, |&it| self.theory.tries.bit(it));
    }

    /// The value of a look-up that reads a placeholder, if it is a step in applying sound rules.
    fn sounds(&mut self, context: Context, path: &[Atom]) -> Option<Unknown> {
        let function = match self.theory.bodies[context.local.node.index()] {
            Body::Builtin(Builtin::Pure(function)) => Some(function),
            Body::Builtin(_) => return None,
            Body::Undefined | Body::Literal { .. } | Body::WithVariables(_) => None,
        };
        if function == Some(Function::Explode) {
            let underlying = path.iter().map(|&atom| self.plain(atom)).collect::<Option<_>>()?;
            return Some(Unknown::Letters(Sounds { underlying, stages: Vec::new() }));
        }
        let (before, rest) = path.split_at(path.iter().position(|&it| number_of(it).is_some())?);
        let (&letters, after) = rest.split_first()?;
        let are_known = self.theory.owns(before) && self.theory.owns(after);
        let (Unknown::Letters(mut sounds), true) = (self.spend(letters)?, are_known) else {
            return None;
        };
        let (rule, before) = match function {
            None => {
                let (node, global) = (context.local.node, context.global.node);
                (SoundRule::Transducer { node, global }, before)
            }
            Some(Function::Sed) => SoundRule::substitution(before)?,
            Some(Function::Reverse) => (SoundRule::Reversal, before),
            Some(Function::Implode) => (SoundRule::Identity, before),
            Some(_) => return None,
        };
        let is_last = rule == SoundRule::Identity;
        sounds.stages.push(Stage { rule, before: before.into(), after: after.into() });
        Some(if is_last { Unknown::Word(sounds) } else { Unknown::Letters(sounds) })
    }

    fn spend(&mut self, atom: Atom) -> Option<Unknown> {
        Some(std::mem::replace(&mut self.unknowns[number_of(atom)?], Unknown::Spent))
    }

    /// The piece for an atom or a hole.
    fn plain(&self, atom: Atom) -> Option<Piece> {
        match number_of(atom).map(|number| &self.unknowns[number]) {
            None => self.theory.owns(&[atom]).then_some(Piece::Atom(atom)),
            Some(&Unknown::Hole(hole)) => Some(Piece::Hole(hole)),
            Some(Unknown::Letters(_) | Unknown::Word(_) | Unknown::Spent) => None,
        }
    }

    /// Adds the pieces that an atom of the value stands for.
    fn add(&mut self, atom: Atom) -> Option<()> {
        if let Some(piece) = self.plain(atom) {
            self.paradigm.pieces.push(piece);
            return Some(());
        }
        let Unknown::Word(Sounds { underlying, stages }) = self.spend(atom)? else { return None };
        let Paradigm { pieces, cascades, .. } = &mut self.paradigm;
        let cascade = self.theory.templates.cascade(stages)?;
        if cascades.last().is_none_or(|last| !Arc::ptr_eq(last, &cascade)) {
            cascades.push(cascade);
        }
        pieces.push(Piece::WordStart);
        pieces.extend(underlying);
        pieces.push(Piece::WordEnd(cascades.len() as u32 - 1));
        Some(())
    }
}
