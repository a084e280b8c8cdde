//! The derivation of an answer, step by step.

use std::fmt;
use std::ops::Range;

use compact_str::CompactString;

use crate::inheritance::Inheritance;
use crate::machine::{MAX_STEPS, Machine};
use crate::theory::pair_text;
use crate::tracer::{MOST_STEPS, Record, Tracer};
use crate::{Definition, Evaluator, NoValue, NodeId, Theory};

/// How many steps are enough to show how a query runs away.
const RUNAWAY_STEPS: usize = 12;

/// How a query was answered, or how far it got. It displays as a tree.
#[derive(Clone, Debug)]
pub struct Derivation<'t> {
    /// The look-ups, in the order made. Each is a child of the last one before it of lesser depth.
    pub steps: Vec<Step<'t>>,
    /// Whether further steps are left out.
    pub is_abridged: bool,
    /// Why there is no value, if there is none.
    pub reason: Option<String>,
    theory: &'t Theory,
}

/// One look-up of a path at a node. Very long paths and values are cut short.
#[derive(Clone, Debug)]
pub struct Step<'t> {
    /// How many look-ups wait for this one.
    pub depth: usize,
    /// The rule that led here.
    pub rule: Inheritance,
    /// Whether the reference stands inside a path, so that its value is part of that path.
    pub is_in_path: bool,
    /// The local node.
    pub node: NodeId,
    /// The atoms of the local path, up to a thousand.
    pub path: Vec<CompactString>,
    /// The local context: `Node:<path>`.
    pub local: String,
    /// The global context.
    pub global: String,
    /// The equation that matched. A library node has none.
    pub definition: Option<Definition<'t>>,
    /// The value, if the look-up was finished.
    pub value: Option<String>,
}

impl<'t> Evaluator<'t> {
    /// The derivation of the last query, whether or not it had a value.
    pub fn explain(&mut self) -> Derivation<'t> {
        let theory = self.theory();
        let ran_away = matches!(self.answer().value, Err(NoValue::Loop | NoValue::Limit(_)));
        let mut tracer = Tracer::default();
        tracer.restart(if ran_away { RUNAWAY_STEPS } else { MOST_STEPS });
        // The tracer runs on a machine of its own, which leaves the answer as it is.
        let mut machine = Machine::new(theory);
        let path: Vec<_> =
            self.answer().path.iter().map(|text| machine.vocabulary.atom(text)).collect();
        let stop =
            self.node.and_then(|node| machine.run(node, &path, MAX_STEPS, &mut tracer).err());
        let is_abridged = stop.is_some_and(|stop| matches!(stop.reason, NoValue::Limit(_)));
        let view = |range: &Range<usize>| machine.vocabulary.view(&tracer.atoms[range.clone()]);
        let describe =
            |(node, path): &(NodeId, _)| pair_text(theory.node_name(*node), &view(path).abridged());
        let step = |record: &Record| Step {
            depth: record.depth,
            rule: record.inheritance,
            is_in_path: record.is_in_path,
            node: record.local.0,
            path: view(&record.local.1).iter().map(CompactString::new).collect(),
            local: describe(&record.local),
            global: describe(&record.global),
            definition: record.rule(theory).map(|rule| Definition { theory, rule }),
            value: record.value.as_ref().map(|value| view(value).abridged()),
        };
        let steps = tracer.records.iter().map(step).collect();
        Derivation { steps, is_abridged, reason: self.reason(), theory }
    }
}

impl fmt::Display for Derivation<'_> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        // For each ancestor below the root, the bar or gap that runs down its left side.
        let mut margin: Vec<&str> = Vec::new();
        for (index, step) in self.steps.iter().enumerate() {
            let mut later = self.steps[index + 1..].iter().map(|later| later.depth);
            let has_child = later.clone().next().is_some_and(|depth| depth > step.depth);
            if step.depth > 0 {
                let has_sibling = later.find(|&depth| depth <= step.depth) == Some(step.depth);
                margin.truncate(step.depth - 1);
                write!(out, "{}{}", margin.concat(), if has_sibling { "├─ " } else { "└─ " })?;
                margin.push(if has_sibling { "│  " } else { "   " });
            }
            write!(out, "{}", step.local)?;
            match step.value.as_deref() {
                Some("") => write!(out, " = (empty)")?,
                Some(value) => write!(out, " = {value}")?,
                None => {}
            }
            let place = if step.is_in_path { ", in a path" } else { "" };
            writeln!(out, "   [{}{place}; global {}]", step.rule, step.global)?;
            if let Some(definition) = step.definition {
                let bar = if has_child { '│' } else { ' ' };
                let place = self.theory.sources.describe(definition.location());
                writeln!(out, "{}{bar}  {place}  {}", margin.concat(), definition.to_equation())?;
            }
        }
        if self.is_abridged {
            writeln!(out, "… only the first {} steps are shown", self.steps.len())?;
        }
        self.reason.iter().try_for_each(|reason| writeln!(out, "no value: {reason}"))
    }
}
