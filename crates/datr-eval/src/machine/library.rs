//! The library nodes that `#uses` makes available.

use std::cmp::Ordering;

use datr_syntax::Scope;

use super::{Context, Machine, Pair, PathId};
use crate::{Atom, Limit, NoValue};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Builtin {
    First,
    Length,
    /// Goes on at the node that the path's first atom names, with the rest of the path.
    AtNode(Scope),
    Gnode,
    Gpath,
    GlobalNode,
    GlobalPath,
    QueryNode,
    QueryPath,
    /// Reads the whole path, and nothing else.
    Pure(Function),
    /// Sussex DATR has it, but it acts on the world.
    Impure,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Function {
    Idem,
    Last,
    Rest,
    Reverse,
    Explode,
    Implode,
    Hyphenate,
    Sed,
    Subseq,
    Equal,
    Member,
    And,
    Or,
    Not,
    Add,
    Subtract,
    Compare,
}

const LIBRARY: [(&str, Builtin); 32] = [
    ("Idem", Builtin::Pure(Function::Idem)),
    ("LocalPath", Builtin::Pure(Function::Idem)),
    ("First", Builtin::First),
    ("Last", Builtin::Pure(Function::Last)),
    ("Rest", Builtin::Pure(Function::Rest)),
    ("Reverse", Builtin::Pure(Function::Reverse)),
    ("Length", Builtin::Length),
    ("Explode", Builtin::Pure(Function::Explode)),
    ("Implode", Builtin::Pure(Function::Implode)),
    ("Hyphenate", Builtin::Pure(Function::Hyphenate)),
    ("Sed", Builtin::Pure(Function::Sed)),
    ("Subseq", Builtin::Pure(Function::Subseq)),
    ("Equal", Builtin::Pure(Function::Equal)),
    ("Member", Builtin::Pure(Function::Member)),
    ("And", Builtin::Pure(Function::And)),
    ("Or", Builtin::Pure(Function::Or)),
    ("Not", Builtin::Pure(Function::Not)),
    ("Add", Builtin::Pure(Function::Add)),
    ("Subtract", Builtin::Pure(Function::Subtract)),
    ("Compare", Builtin::Pure(Function::Compare)),
    ("Local", Builtin::AtNode(Scope::Local)),
    ("Global", Builtin::AtNode(Scope::Global)),
    ("Query", Builtin::AtNode(Scope::Global)),
    ("Gnode", Builtin::Gnode),
    ("Gpath", Builtin::Gpath),
    ("GlobalNode", Builtin::GlobalNode),
    ("GlobalPath", Builtin::GlobalPath),
    ("QueryNode", Builtin::QueryNode),
    ("QueryPath", Builtin::QueryPath),
    ("System", Builtin::Impure),
    ("Gensym", Builtin::Impure),
    ("Uuid", Builtin::Impure),
];

impl Builtin {
    pub(crate) fn named(name: &str) -> Option<Self> {
        LIBRARY.iter().find(|(known, _)| *known == name).map(|&(_, builtin)| builtin)
    }

    pub(crate) fn names<'a>() -> impl Iterator<Item = &'a str> {
        LIBRARY.iter().map(|&(name, _)| name)
    }
}

impl Machine<'_> {
    /// Pushes the value of a library node, or gives the context in which to go on.
    #[inline(never)]
    pub(super) fn apply(
        &mut self,
        builtin: Builtin,
        context: Context,
        query: Pair,
        fuel: &mut isize,
    ) -> Result<Option<Context>, NoValue> {
        let theory = self.vocabulary.theory;
        let path = context.local.path;
        let first = self.paths.split_first(path).ok_or(NoValue::BadArguments);
        let named = |atom| theory.node(self.vocabulary.text(atom)).ok_or(NoValue::BadArguments);
        let before = self.values.len();
        spend(fuel, 0)?;
        match builtin {
            Builtin::AtNode(scope) => {
                let (name, rest) = first?;
                return Ok(Some(context.follow(scope, Some(named(name)?), Some(rest))));
            }
            Builtin::Gnode => {
                return Ok(Some(context.follow(Scope::Global, Some(named(first?.0)?), None)));
            }
            Builtin::Gpath => return Ok(Some(context.follow(Scope::Global, None, Some(path)))),
            Builtin::First => self.values.push(first?.0),
            Builtin::Length => self.push_text(&self.paths.len(path).to_string()),
            Builtin::GlobalNode => self.push_text(theory.node_name(context.global.node)),
            Builtin::QueryNode => self.push_text(theory.node_name(query.node)),
            Builtin::GlobalPath => self.push_path(context.global.path),
            Builtin::QueryPath => self.push_path(query.path),
            Builtin::Pure(function) => {
                let mut arguments = std::mem::take(&mut self.arguments);
                arguments.clear();
                arguments.extend(self.paths.iter(path));
                spend(fuel, self.cost(function, &arguments))?;
                let outcome = self.call(function, &arguments, fuel);
                self.arguments = arguments;
                spend(fuel, 0)?;
                outcome.ok_or(NoValue::BadArguments)?;
            }
            Builtin::Impure => return Err(NoValue::SideEffect),
        }
        spend(fuel, self.values.len() - before).map(|()| None)
    }

    /// The steps charged in advance. Functions that make atoms pay for each byte that they read.
    fn cost(&self, function: Function, arguments: &[Atom]) -> usize {
        const STEPS_PER_BYTE: usize = 2;
        let makes_atoms = [Function::Explode, Function::Implode, Function::Add, Function::Subtract];
        if makes_atoms.contains(&function) {
            self.vocabulary.view(arguments).iter().map(|text| 1 + STEPS_PER_BYTE * text.len()).sum()
        } else {
            arguments.len()
        }
    }

    /// Pushes the function's value, or gives `None` if it has none for these arguments.
    fn call(&mut self, function: Function, arguments: &[Atom], fuel: &mut isize) -> Option<()> {
        match function {
            Function::Idem => self.values.extend(arguments),
            Function::Last => self.values.push(*arguments.last()?),
            Function::Rest => self.values.extend(arguments.get(1..)?),
            Function::Reverse => self.values.extend(arguments.iter().rev()),
            Function::Explode => {
                let text: String = self.vocabulary.view(arguments).iter().collect();
                text.chars().for_each(|letter| self.push_text(letter.encode_utf8(&mut [0; 4])));
            }
            Function::Implode if arguments.is_empty() => {}
            Function::Implode => self.push_text(&self.vocabulary.view(arguments).joined()),
            Function::Hyphenate => {
                let (&separator, items) = arguments.split_first()?;
                self.values.extend(items.iter().flat_map(|&item| [separator, item]).skip(1));
            }
            Function::Sed => self.substitute(arguments, fuel)?,
            Function::Subseq => {
                let [start, count, items @ ..] = arguments else { return None };
                let index = |&atom| self.vocabulary.text(atom).parse::<usize>().ok();
                let part = items.get(index(start)?.checked_sub(1)?..)?.get(..index(count)?)?;
                self.values.extend(part);
            }
            Function::Equal => match arguments {
                [a, b, rest @ ..] if a == b => self.push_truth(true, rest),
                _ => self.push_truth(false, arguments),
            },
            Function::Member => {
                let (item, items) = arguments.split_first()?;
                self.push_truth(items.contains(item), &[]);
            }
            Function::And => {
                let (truths, rest) = self.leading_truths(arguments);
                self.push_truth(!truths.contains(&false), rest);
            }
            Function::Or => {
                let (truths, rest) = self.leading_truths(arguments);
                self.push_truth(truths.contains(&true), rest);
            }
            Function::Not => {
                let (truths, rest) = self.leading_truths(arguments);
                truths.into_iter().for_each(|truth| self.push_truth(!truth, &[]));
                self.values.extend(rest);
            }
            Function::Add => self.apply_to_each(arguments, i128::checked_add)?,
            Function::Subtract => self.apply_to_each(arguments, i128::checked_sub)?,
            Function::Compare => {
                let [a, b, ..] = *arguments else { return None };
                let (a, b, _) = self.aligned(a, b)?;
                self.push_text(match a.cmp(&b) {
                    Ordering::Less => "less",
                    Ordering::Equal => "equal",
                    Ordering::Greater => "more",
                });
            }
        }
        Some(())
    }

    fn substitute(&mut self, arguments: &[Atom], fuel: &mut isize) -> Option<()> {
        let (separator, rest) = arguments.split_first()?;
        let mut parts = rest.splitn(3, |atom| atom == separator);
        let (old, new, mut input) = (parts.next()?, parts.next()?, parts.next()?);
        while let Some((&first, others)) = input.split_first() {
            spend(fuel, old.len() + new.len()).ok()?;
            if let Some(after) = input.strip_prefix(old).filter(|_| !old.is_empty()) {
                self.values.extend(new);
                input = after;
            } else {
                self.values.push(first);
                input = others;
            }
        }
        Some(())
    }

    fn leading_truths<'a>(&self, arguments: &'a [Atom]) -> (Vec<bool>, &'a [Atom]) {
        let texts = self.vocabulary.view(arguments).iter();
        let truths: Vec<_> =
            texts.map_while(|text| matches!(text, "0" | "1").then_some(text == "1")).collect();
        let rest = &arguments[truths.len()..];
        (truths, rest)
    }

    fn apply_to_each(
        &mut self,
        arguments: &[Atom],
        operation: fn(i128, i128) -> Option<i128>,
    ) -> Option<()> {
        let (&first, others) = arguments.split_first()?;
        for &other in others {
            let (a, b, places) = self.aligned(first, other)?;
            let result = operation(a, b)?;
            let mut digits = format!("{:0width$}", result.unsigned_abs(), width = places + 1);
            if places > 0 {
                digits.insert(digits.len() - places, '.');
            }
            self.push_text(&format!("{}{digits}", if result < 0 { "-" } else { "" }));
        }
        Some(())
    }

    /// Two decimal numbers as whole numbers of one unit, and how many decimal places that unit is.
    fn aligned(&self, a: Atom, b: Atom) -> Option<(i128, i128, usize)> {
        const MOST_PLACES: usize = 30;
        let [a, b] = [a, b].map(|atom| {
            let text = self.vocabulary.text(atom);
            text.split_once('.').unwrap_or((text, ""))
        });
        let places = Some(a.1.len().max(b.1.len())).filter(|&places| places <= MOST_PLACES)?;
        let scaled = |(whole, fraction)| format!("{whole}{fraction:0<places$}").parse().ok();
        Some((scaled(a)?, scaled(b)?, places))
    }

    fn push_truth(&mut self, truth: bool, rest: &[Atom]) {
        self.push_text(if truth { "1" } else { "0" });
        self.values.extend(rest);
    }

    fn push_text(&mut self, text: &str) {
        self.values.push(self.vocabulary.atom(text));
    }

    fn push_path(&mut self, path: PathId) {
        self.values.extend(self.paths.iter(path));
    }
}

fn spend(fuel: &mut isize, steps: usize) -> Result<(), NoValue> {
    *fuel = fuel.saturating_sub_unsigned(steps);
    if *fuel < 0 { Err(NoValue::Limit(Limit::Steps)) } else { Ok(()) }
}
