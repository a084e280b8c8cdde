//! Asking a theory questions.

use datr_syntax::write_node;

use crate::atoms::Vocabulary;
use crate::code::Address;
use crate::left_sides::LeftSides;
use crate::machine::{MAX_STEPS, Machine, Observer, Stop, Watchdog};
use crate::shown::ShownPath;
use crate::template::Filler;
use crate::template::Outcome;
use crate::tracer::Tracer;
use crate::{Atom, Atoms, Faults, Limit, NoValue, NodeId, Theory};

/// The path, of this one atom, at which a lexeme gives its lemma.
pub const LEMMA: &str = "lemma";

/// Nearly every query ends within this many steps, even a long word under several sound rules, so
/// it first runs with nothing watching it.
const UNWATCHED_STEPS: usize = 4_000;

/// One thread's means of querying a [`Theory`]. Each result borrows it until the next query.
#[derive(Debug)]
pub struct Evaluator<'t> {
    pub(crate) machine: Machine<'t>,
    pub(crate) watchdog: Watchdog,
    /// The node last asked, or `None` if the theory has none named `unknown_node`.
    pub(crate) node: Option<NodeId>,
    unknown_node: String,
    pub(crate) path: Vec<Atom>,
    /// The number of that path, if it is a declared one.
    cell: Option<ShownPath>,
    pub(crate) filler: Filler<'t>,
    /// Where a template's value is put together, while the machine is busy with its holes.
    filled: Vec<Atom>,
    /// Where the last query stopped, if it ran and had no value.
    pub(crate) stop: Option<Stop>,
    pub(crate) faults: Faults,
    pub(crate) left_sides: LeftSides,
    pub(crate) tracer: Tracer,
}

/// A query with its outcome.
#[derive(Clone, Copy, Debug)]
pub struct Answer<'a> {
    /// The node's name, without escapes.
    pub node: &'a str,
    /// The path asked.
    pub path: Atoms<'a>,
    /// The value, or why there is none.
    pub value: Result<Atoms<'a>, NoValue>,
    /// The path as it displays, if that is at hand.
    pub(crate) written_path: Option<&'a str>,
}

impl Theory {
    /// An evaluator for one thread. Reuse it: it keeps its memory from query to query.
    pub fn evaluator(&self) -> Evaluator<'_> {
        Evaluator::new(self)
    }
}

impl<'t> Evaluator<'t> {
    pub(crate) fn new(theory: &'t Theory) -> Self {
        Self {
            machine: Machine::new(theory),
            watchdog: Watchdog::default(),
            node: None,
            unknown_node: String::new(),
            path: Vec::new(),
            cell: None,
            filler: Filler::new(),
            filled: Vec::new(),
            stop: None,
            faults: Faults::default(),
            left_sides: LeftSides::default(),
            tracer: Tracer::default(),
        }
    }

    /// The theory that it asks.
    pub fn theory(&self) -> &'t Theory {
        self.machine.vocabulary.theory
    }

    /// The value of `node:<path>`, by name.
    pub fn query(
        &mut self,
        node: &str,
        path: impl IntoIterator<Item = impl AsRef<str>>,
    ) -> Result<Atoms<'_>, NoValue> {
        self.node = self.theory().node(node);
        if self.node.is_none() {
            node.clone_into(&mut self.unknown_node);
        }
        let vocabulary = &mut self.machine.vocabulary;
        vocabulary.forget_passing();
        self.path.clear();
        self.path.extend(path.into_iter().map(|text| vocabulary.atom(text.as_ref())));
        self.cell = self.theory().shown.find(&self.path);
        self.run()
    }

    /// The value of `node:<path>`, by the theory's own numbers.
    #[inline]
    pub fn evaluate(&mut self, node: NodeId, path: &[Atom]) -> Result<Atoms<'_>, NoValue> {
        self.prepare(node, path);
        self.cell = self.theory().shown.find(path);
        self.run()
    }

    /// The value of a declared path at `node`. This is the fastest way to ask.
    #[inline]
    pub fn evaluate_shown(&mut self, node: NodeId, path: ShownPath) -> Result<Atoms<'_>, NoValue> {
        self.prepare_shown(node, path);
        self.run()
    }

    #[inline]
    pub(crate) fn prepare_shown(&mut self, node: NodeId, path: ShownPath) {
        self.prepare(node, &self.theory().declared_paths()[path.index()]);
        self.cell = Some(path);
    }

    /// Makes `node:<path>` the last query.
    #[inline]
    pub(crate) fn prepare(&mut self, node: NodeId, path: &[Atom]) {
        self.machine.vocabulary.forget_passing();
        (self.node, self.cell) = (Some(node), None);
        self.path.clear();
        self.path.extend(path.iter().copied());
    }

    /// The last query, with its outcome.
    #[inline]
    pub fn answer(&self) -> Answer<'_> {
        Answer {
            node: self.node.map_or(&self.unknown_node, |node| self.theory().node_name(node)),
            path: self.machine.vocabulary.view(&self.path),
            value: self.value(),
            written_path: self.cell.map(|cell| self.theory().written_path(cell)),
        }
    }

    /// The value of `<lemma>` at `node`, if it comes by way of an equation for `<lemma>`. A default
    /// that the author never meant for that path would answer too, and does not count.
    pub fn stated_lemma(&mut self, node: NodeId) -> Option<Atoms<'_>> {
        let theory = self.theory();
        self.evaluate(node, &[theory.lemma?]).ok()?;
        let mut watch = LemmaWatch { theory, is_met: false };
        self.run_observed(MAX_STEPS, &mut watch);
        watch.is_met.then(|| self.machine.vocabulary.view(&self.machine.values))
    }

    /// Appends the [stated lemma](Self::stated_lemma) of `node`, joined, or else the node's name.
    pub fn write_lemma(&mut self, node: NodeId, out: &mut String) {
        let name = self.theory().node_name(node);
        match self.stated_lemma(node) {
            Some(lemma) => lemma.write_joined(out),
            None => out.push_str(name),
        }
    }

    /// The lemma of `node`, as [`write_lemma`](Self::write_lemma) finds it.
    pub fn lemma(&mut self, node: NodeId) -> String {
        let mut lemma = String::new();
        self.write_lemma(node, &mut lemma);
        lemma
    }

    #[inline]
    fn run(&mut self) -> Result<Atoms<'_>, NoValue> {
        if self.run_template() == Outcome::Value { self.value() } else { self.run_machine() }
    }

    /// Answers the last query from a template, if that gives it a value.
    #[inline]
    pub(crate) fn run_template(&mut self) -> Outcome {
        let Some(query) = self.node.zip(self.cell) else { return Outcome::Unknown };
        self.filled.clear();
        let outcome =
            self.filler.fill(&mut self.machine, query, &mut self.filled, Vocabulary::atom);
        std::mem::swap(&mut self.filled, &mut self.machine.values);
        self.stop = None;
        outcome
    }

    #[inline]
    pub(crate) fn run_machine(&mut self) -> Result<Atoms<'_>, NoValue> {
        self.stop = self.run_observed(UNWATCHED_STEPS, &mut ());
        if self.stop.is_some_and(|stop| stop.reason == NoValue::Limit(Limit::Steps)) {
            self.run_watched();
        }
        self.value()
    }

    #[cold]
    fn run_watched(&mut self) {
        let mut watchdog = Watchdog::default();
        self.stop = self.run_observed(MAX_STEPS, &mut watchdog);
        self.watchdog = watchdog;
    }

    /// Runs the last query again.
    #[inline]
    pub(crate) fn run_observed(
        &mut self,
        steps: usize,
        observer: &mut impl Observer,
    ) -> Option<Stop> {
        self.machine.run(self.node?, &self.path, steps, observer).err()
    }

    #[inline]
    fn value(&self) -> Result<Atoms<'_>, NoValue> {
        match (self.node, self.stop) {
            (None, _) => Err(NoValue::UndefinedNode),
            (_, Some(stop)) => Err(stop.reason),
            (_, None) => Ok(self.machine.vocabulary.view(&self.machine.values)),
        }
    }
}

/// Sees whether any equation that matches has a left side that starts with `lemma`.
struct LemmaWatch<'t> {
    theory: &'t Theory,
    is_met: bool,
}

impl Observer for LemmaWatch<'_> {
    const SEES_EVERY_LOOKUP: bool = false;

    fn matched(&mut self, entry: Address) {
        let Theory { program, lemma, .. } = self.theory;
        let is_for_lemma = |rule| program.left(rule).first().and_then(|term| term.atom()) == *lemma;
        self.is_met = self.is_met || program.rule_at(entry).is_some_and(is_for_lemma);
    }
}

impl Answer<'_> {
    /// Whether the path is `<lemma>`, which names the lexeme and is no cell of its paradigm.
    pub fn is_lemma(&self) -> bool {
        self.path.iter().eq([LEMMA])
    }

    /// Appends `Love:<mor past> = love _ed.`, or `% Love:<x> has no value`.
    #[inline]
    pub fn write(&self, out: &mut String) {
        if self.value.is_err() {
            out.push_str("% ");
        }
        write_node(out, self.node);
        out.push_str(":<");
        match self.written_path {
            Some(written) => out.push_str(written),
            None => self.path.write(out),
        }
        if let Ok(value) = self.value {
            out.push_str("> = ");
            value.write(out);
            out.push('.');
        } else {
            out.push_str("> has no value");
        }
    }
}

impl std::fmt::Display for Answer<'_> {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let mut text = String::new();
        self.write(&mut text);
        formatter.pad(&text)
    }
}
