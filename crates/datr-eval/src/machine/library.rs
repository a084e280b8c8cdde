//! What the library nodes do.

use std::cmp::Ordering;

use datr_syntax::Scope;

use super::decimal::{Decimal, Operation};
use super::{Context, Machine, Pair, PathId};
use crate::builtin::{Builtin, Function};
use crate::trie::Body;
use crate::{Atom, Limit, NoValue, NodeId, Theory};

/// The control characters that `Ascii` and `Chars` know by name.
const CONTROLS: [(&str, char); 2] = [("NUL", '\0'), ("ESC", '\x1b')];

/// What a library node does with the names of nodes, as atoms.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum NodeNaming {
    /// It goes on at the node that its path's first atom names, as `Global` does.
    Follows,
    /// Its value is the name of a node, as that of `GlobalNode` is.
    Gives,
    /// It makes new atoms, any of which may be a node's name, as `Implode` does.
    Spells,
}

impl Theory {
    /// What the node does with the names of nodes, if it is a library node that does anything.
    pub fn node_naming(&self, node: NodeId) -> Option<NodeNaming> {
        let Body::Builtin(builtin) = self.bodies[node.index()] else { return None };
        match builtin {
            Builtin::AtNode(_) | Builtin::Gnode | Builtin::Qnode => Some(NodeNaming::Follows),
            Builtin::GlobalNode | Builtin::QueryNode => Some(NodeNaming::Gives),
            Builtin::Pure(function) => {
                let spellers = [Function::Implode, Function::Explode, Function::Chars];
                spellers.contains(&function).then_some(NodeNaming::Spells)
            }
            Builtin::First
            | Builtin::Length
            | Builtin::Gpath
            | Builtin::Qpath
            | Builtin::GlobalPath
            | Builtin::QueryPath
            | Builtin::Impure => None,
        }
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
            Builtin::Qnode => {
                let node = named(first?.0)?;
                return Ok(Some(context.follow(Scope::Global, Some(node), Some(query.path))));
            }
            Builtin::Qpath => {
                return Ok(Some(context.follow(Scope::Global, Some(query.node), Some(path))));
            }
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
        let makes_atoms = [
            Function::Explode,
            Function::Implode,
            Function::Ascii,
            Function::Chars,
            Function::Add,
            Function::Subtract,
        ];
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
            Function::Ascii => self.translate(arguments, code_of),
            Function::Chars => self.translate(arguments, character_of),
            Function::Hyphenate => {
                let (&separator, items) =
                    arguments.split_first().filter(|_| arguments.len() > 1)?;
                self.values.extend(items.iter().flat_map(|&item| [separator, item]).skip(1));
            }
            Function::Sed => self.substitute(arguments, fuel)?,
            Function::Subseq => {
                let [start, count, items @ ..] = arguments else { return None };
                let index = |&atom| self.vocabulary.text(atom).parse().ok();
                let part = subsequence(items, index(start)?, index(count)?)?;
                self.values.extend(part);
            }
            Function::Equal => match arguments {
                [a, b, rest @ ..] if a == b => self.push_truth(true, rest),
                _ => self.push_truth(false, arguments),
            },
            Function::Member => {
                let found = arguments.split_first().is_some_and(|(one, all)| all.contains(one));
                self.push_truth(found, &[]);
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
                let (a, b, _) = self.number(a)?.align(self.number(b)?)?;
                self.push_text(match a.cmp(&b) {
                    Ordering::Less => "less",
                    Ordering::Equal => "equal",
                    Ordering::Greater => "more",
                });
            }
            Function::Debug => match self.vocabulary.text(*arguments.first()?) {
                "trace" => self.values.extend(&arguments[1..]),
                "writeline" => {}
                _ => return None,
            },
            Function::Fail => return None,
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

    /// Combines the first number with each that directly follows it, and keeps the rest of the path.
    fn apply_to_each(&mut self, arguments: &[Atom], operation: Operation) -> Option<()> {
        let count = arguments.iter().map_while(|&atom| self.number(atom)).count();
        let (numbers, rest) = arguments.split_at(count);
        let (&first, others) = numbers.split_first()?;
        for &other in others {
            self.push_text(&self.number(first)?.combine(self.number(other)?, operation)?);
        }
        self.values.extend(rest);
        Some(())
    }

    fn number(&self, atom: Atom) -> Option<Decimal<'_>> {
        Decimal::parse(self.vocabulary.text(atom))
    }

    /// Pushes the translation of each atom, or the atom itself if it has none.
    fn translate(&mut self, arguments: &[Atom], translation: fn(&str) -> Option<String>) {
        for &atom in arguments {
            match translation(self.vocabulary.text(atom)) {
                Some(text) => self.push_text(&text),
                None => self.values.push(atom),
            }
        }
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

/// A negative `start` counts from the end, and a negative `count` takes the atoms up to `start`.
fn subsequence(items: &[Atom], start: i32, count: i32) -> Option<&[Atom]> {
    let places = items.len() as i64 + 1;
    let from_front = |place: i64| if place < 0 { place.rem_euclid(places) } else { place };
    let mut start = from_front(start.into());
    if count < 0 {
        start = from_front(start + i64::from(count) + 1);
    }
    items.get(usize::try_from(start - 1).ok()?..)?.get(..count.unsigned_abs() as usize)
}

fn code_of(text: &str) -> Option<String> {
    let control = CONTROLS.iter().find(|&&(name, _)| name == text).map(|&(_, control)| control);
    Some(u32::from(control.or_else(|| text.parse().ok())?).to_string())
}

fn character_of(code: &str) -> Option<String> {
    let character = char::from_u32(code.parse().ok()?)?;
    let control = CONTROLS.iter().find(|&&(_, control)| control == character);
    Some(control.map_or_else(|| character.into(), |&(name, _)| name.into()))
}

fn spend(fuel: &mut isize, steps: usize) -> Result<(), NoValue> {
    *fuel = fuel.saturating_sub_unsigned(steps);
    if *fuel < 0 { Err(NoValue::Limit(Limit::Steps)) } else { Ok(()) }
}
