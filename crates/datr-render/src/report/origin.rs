//! Which equations give a form, read off the evaluator's trace.

use compact_str::CompactString;
use datr_eval::{Definition, Lookup, NodeId, Operation, Theory, VARIANT_SEPARATOR};
use datr_syntax::{Descriptor, Location};
use serde::Serialize;

/// One equation's share in a form.
#[derive(Debug)]
pub(super) struct Share {
    pub(super) node: NodeId,
    pub(super) location: Location,
    pub(super) role: Role,
    /// What it writes, or chooses by.
    pub(super) text: CompactString,
    /// How many tags of the cell its left side names.
    pub(super) tags_named: usize,
    /// The lexeme's own equation that led here, unless the way was through its `<>`.
    pub(super) entry: Option<Location>,
    /// The look-up that it is from, by number.
    lookup: usize,
}

/// What an equation does for a form.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum Role {
    /// It gives a stem or an affix, which may be nothing.
    Writes,
    /// It puts other values together, or sends the query elsewhere.
    Refers,
    /// It gives an atom of a path, such as a gender, by which another equation is chosen.
    Chooses,
    /// It starts the sound rules or the stem pattern that the parts before it go through.
    Respells,
}

struct Walk<'a> {
    theory: &'a Theory,
    query: Lookup<'a>,
    shares: Vec<Share>,
    entry: Option<Location>,
    /// The number of the look-up that is being followed, and how many there have been.
    lookup: usize,
    lookups: usize,
}

/// The shares in the value of `query`, in the order of evaluation. Equations that only name a
/// default parent have none.
pub(super) fn shares(theory: &Theory, query: Lookup<'_>) -> Vec<Share> {
    let mut walk = Walk { theory, query, shares: Vec::new(), entry: None, lookup: 0, lookups: 0 };
    walk.follow(query);
    // The atoms that one look-up writes in a row are one part.
    walk.shares.dedup_by(|next, part| {
        let is_same =
            next.lookup == part.lookup && next.location == part.location && next.role == part.role;
        if is_same {
            part.text.push_str(&next.text);
        }
        is_same
    });
    walk.shares
}

impl Walk<'_> {
    fn follow(&mut self, lookup: Lookup<'_>) {
        let Some(equation) = lookup.definition() else {
            return lookup.children().for_each(|child| self.follow(child));
        };
        let outer = (self.entry, self.lookup);
        self.lookups += 1;
        self.lookup = self.lookups;
        if equation.node() == self.query.node() {
            self.entry = (!equation.is_default()).then(|| equation.location());
        }
        self.follow_right_side(lookup, equation);
        (self.entry, self.lookup) = outer;
    }

    fn follow_right_side(&mut self, lookup: Lookup<'_>, equation: Definition) {
        let is_default_link = equation.is_default() && equation.parent().is_some();
        if lookup.children().next().is_some() && !is_default_link {
            self.push(equation, Role::Refers, "");
        }
        // An empty affix is worth naming, but not an empty guard that is asked nothing of the cell.
        if equation.operations().next().is_none() && self.is_about_cell(lookup) {
            self.push(equation, Role::Writes, "");
        }
        let (mut children, mut open_paths) = (lookup.children(), Vec::new());
        for operation in equation.operations() {
            match operation {
                Operation::Atom(atom) => self.write(equation, self.theory.atom_text(atom)),
                Operation::Variable(position) => {
                    self.write(equation, lookup.path().iter().nth(position).unwrap_or_default());
                }
                Operation::OpenPath => open_paths.push(self.shares.len()),
                Operation::Reference(atoms) => {
                    self.shares.truncate(self.shares.len().saturating_sub(atoms));
                    children.next().into_iter().for_each(|child| self.follow(child));
                }
                Operation::ClosePath => {
                    if let Some((child, start)) = children.next().zip(open_paths.pop()) {
                        self.follow_evaluable_path(equation, start, child);
                    }
                }
            }
        }
    }

    /// The shares from `start` on made the path of `child`, which `equation` refers to.
    fn follow_evaluable_path(&mut self, equation: Definition, start: usize, child: Lookup<'_>) {
        let mut path = self.shares.split_off(start);
        let is_literal = |it: &Share| it.role == Role::Writes && it.location == equation.location();
        if self.respells(child) {
            // Boundary signs such as `+`, and tags, are no part of the word.
            let is_sign = |text: &str| text.bytes().all(|byte| byte.is_ascii_punctuation());
            let is_tag = |text: &str| self.query.path().iter().any(|tag| tag == text);
            path.retain(|it| !is_literal(it) || !is_sign(&it.text) && !is_tag(&it.text));
            // A word by which the equation is found, unlike a letter, names a pattern.
            let name = child.definition().and_then(|it| it.left_atoms().next()?);
            let name = name.map(|it| self.theory.atom_text(it)).filter(|it| it.chars().count() > 1);
            let first = path.iter_mut().find(|it| it.role == Role::Writes);
            first
                .into_iter()
                .filter(|it| Some(&*it.text) == name)
                .for_each(|it| it.role = Role::Chooses);
            self.shares.append(&mut path);
            child.definition().into_iter().for_each(|it| self.push(it, Role::Respells, ""));
        } else {
            path.retain(|it| !is_literal(it));
            path.iter_mut()
                .filter(|it| it.role == Role::Writes)
                .for_each(|it| it.role = Role::Chooses);
            self.shares.append(&mut path);
            self.follow(child);
        }
    }

    /// Whether `lookup` makes its value out of its path, as a transducer does.
    fn respells(&self, lookup: Lookup<'_>) -> bool {
        let Some(equation) = lookup.definition() else { return lookup.children().next().is_none() };
        let hands_on = lookup.path().ids().len() > equation.left().len();
        // What is asked of the lexeme afresh is another form, which may have sound rules of its own.
        let mut onward = lookup.children().filter(|child| child.node() != self.query.node());
        // A table of affixes may copy an atom of its path too, but ends there.
        let goes_on = lookup.children().next().is_some();
        let is_variable = |it: &Descriptor| matches!(it, Descriptor::Variable(_));
        hands_on && onward.any(|child| self.respells(child))
            || goes_on && equation.to_equation().right.iter().any(is_variable)
    }

    fn is_about_cell(&self, lookup: Lookup<'_>) -> bool {
        lookup.path().ids().iter().any(|atom| self.query.path().ids().contains(atom))
    }

    fn write(&mut self, equation: Definition, atom: &str) {
        self.push(equation, Role::Writes, if atom == VARIANT_SEPARATOR { " | " } else { atom });
    }

    fn push(&mut self, equation: Definition, role: Role, text: &str) {
        let cell = self.query.path().ids();
        self.shares.push(Share {
            node: equation.node(),
            location: equation.location(),
            role,
            text: text.into(),
            entry: self.entry,
            lookup: self.lookup,
            tags_named: equation.left_atoms().flatten().filter(|tag| cell.contains(tag)).count(),
        });
    }
}
