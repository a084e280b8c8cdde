//! Reading the new text back, and stating outright each answer that is not as it should be.
//!
//! This both writes the corrections and shields everything else from them. An equation whose left
//! side is the whole path and whose right side is atoms cannot be undone by any other, so each
//! round settles some answers for good, and the last round, which finds none, is the proof.

use compact_str::CompactString;
use datr_eval::{Evaluator, Inheritance, LEMMA, Resolver, Theory};
use datr_syntax::{Descriptor, Equation, Scope, Source};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::closed::ClosedCells;
use crate::defaults::spell_out;
use crate::notation::{Tags, Values, display, pair, path, undefined};
use crate::place::Additions;
use crate::request::{Cell, Entry, Request};
use crate::text::{Changes, Outline};
use crate::{Error, Extended, Notice};

pub(crate) struct Corrector<'a> {
    old: &'a Theory,
    outline: &'a Outline<'a>,
    request: &'a Request,
    closed: ClosedCells<'a>,
    /// What is demanded of the new lexemes.
    placed: Vec<Entry>,
    changes: Changes,
    /// The pairs that have been stated outright.
    stated: FxHashSet<String>,
    result: Extended,
}

/// An equation that a node needs.
struct Pin {
    node: CompactString,
    equation: Equation,
    notice: Option<Notice>,
    /// If not, it restates a default, and gives way to any that is.
    is_outright: bool,
}

impl Pin {
    fn outright(node: &str, equation: Equation, notice: Option<Notice>) -> Self {
        Self { node: node.into(), equation, notice, is_outright: true }
    }
}

impl<'a> Corrector<'a> {
    pub(crate) fn new(old: &'a Theory, outline: &'a Outline, request: &'a Request) -> Self {
        let cells = &request.cells;
        let shown = cells.fresh.iter().map(|&cell| path(&cells.paths[cell])).collect();
        let closed = ClosedCells::of(old, request);
        let mut evaluator = old.evaluator();
        let given = |entry: &Entry| {
            let open = entry
                .facts
                .iter()
                .filter(|(cell, value)| value.is_none() || !closed.is_closed(&entry.node, *cell));
            open.filter(|fact| request.holds(&mut evaluator, &entry.node, fact)).count()
        };
        let skipped = request.known.iter().map(given).sum();
        Self {
            old,
            outline,
            request,
            closed,
            placed: Vec::new(),
            changes: Changes { shown, ..Changes::default() },
            stated: FxHashSet::default(),
            result: Extended { skipped, notices: request.homonyms.clone(), ..Extended::default() },
        }
    }

    /// Writes what is new about known nodes. Gives the theory, unless it is still the old one.
    pub(crate) fn correct(&mut self, resolver: &mut Resolver) -> Result<Option<Theory>, Error> {
        let pins = self.pins_for_facts(self.old, &self.request.known);
        if pins.is_empty() && self.changes.shown.is_empty() {
            return Ok(None);
        }
        self.write(pins)?;
        self.settle(resolver).map(Some)
    }

    pub(crate) fn add(
        &mut self,
        additions: Additions,
        resolver: &mut Resolver,
    ) -> Result<(), Error> {
        (self.changes.added, self.placed) = (additions.nodes, additions.demands);
        (self.result.predicted, self.result.unfilled) = (additions.predicted, additions.unfilled);
        self.settle(resolver).map(drop)
    }

    pub(crate) fn finish(self) -> Result<Extended, Error> {
        let Changes { amended, added, .. } = &self.changes;
        let classes = added.values().filter(|node| node.is_class).count();
        let equations = amended.values().chain(added.values().map(|node| &node.equations));
        Ok(Extended {
            text: self.changes.apply(self.old, self.outline)?,
            lexemes: added.len() - classes,
            classes,
            sentences: equations.map(Vec::len).sum(),
            ..self.result
        })
    }

    fn settle(&mut self, resolver: &mut Resolver) -> Result<Theory, Error> {
        loop {
            let source =
                Source::new(self.outline.name, self.changes.apply(self.old, self.outline)?);
            let theory = Theory::load(source, resolver).map_err(Error::Unreadable)?;
            let mut pins = self.pins_for_closed_cells(&theory);
            if pins.is_empty() {
                pins = self.pins_for_facts(&theory, &self.request.known);
                pins.extend(self.pins_for_old_answers(&theory));
                pins.extend(self.pins_for_facts(&theory, &self.placed));
            }
            if pins.is_empty() {
                return Ok(theory);
            }
            self.write(pins)?;
        }
    }

    fn write(&mut self, pins: Vec<Pin>) -> Result<(), Error> {
        for Pin { node, equation, notice, is_outright } in pins {
            let pair = pair(&node, &equation.left);
            if !is_outright && self.stated.contains(&pair) {
                continue;
            }
            if is_outright && !self.stated.insert(pair.clone()) {
                return Err(Error::Inexact { pair });
            }
            let equations = match self.changes.added.get_mut(&node) {
                Some(added) => &mut added.equations,
                None => self.changes.amended.entry(node).or_default(),
            };
            equations.retain(|other| other.left != equation.left);
            equations.push(equation);
            self.result.notices.extend(notice);
        }
        Ok(())
    }

    fn pins_for_facts(&self, theory: &Theory, entries: &[Entry]) -> Vec<Pin> {
        let Request { notation, cells, .. } = self.request;
        let batches = theory.in_batches(entries, |evaluator, entries| {
            let (mut pins, mut old) = (Vec::new(), self.old.evaluator());
            for Entry { node, facts, .. } in entries {
                let is_new = self.old.node(node).is_none();
                let unmet = facts.iter().filter(|fact @ (cell, _)| {
                    !self.request.holds(evaluator, node, fact)
                        || is_new && cells.paths[*cell] == [LEMMA] && is_lemma_lost(evaluator, node)
                });
                for fact @ (cell, value) in unmet {
                    let equation =
                        Equation::new(path(&cells.paths[*cell]), notation.literal(value.as_ref()));
                    let pair = pair(node, &equation.left);
                    let now = value.as_ref().map(display);
                    let held = self.request.holds(&mut old, node, fact);
                    let was = notation.read(old.answer().value).value().map(display);
                    let was = was.filter(|_| !self.closed.is_closed(node, *cell));
                    let notice = match (was, now) {
                        _ if is_new => None,
                        (Some(was), now) if !held => Some(Notice::Corrected { pair, was, now }),
                        (None, Some(now)) => Some(Notice::Filled { pair, now }),
                        _ => Some(Notice::Kept { pair }),
                    };
                    pins.push(Pin::outright(node, equation, notice));
                }
            }
            pins
        });
        batches.flatten().collect()
    }

    /// The cells that the new facts speak of, for each node that the old theory has.
    fn given_cells(&self) -> FxHashMap<&str, Vec<Cell>> {
        let mut given = FxHashMap::<&str, Vec<Cell>>::default();
        // One node may give several rows that each leave something out.
        for Entry { node, facts, .. } in &self.request.known {
            given.entry(node).or_default().extend(facts.iter().map(|(cell, _)| *cell));
        }
        given
    }

    fn pins_for_old_answers(&self, theory: &Theory) -> Vec<Pin> {
        let (cells, given) = (&self.request.cells, self.given_cells());
        let is_asked = |cell: &Cell| cells.mentioned.contains(cell) || Some(*cell) == cells.lemma();
        let unshown: Vec<Cell> =
            (cells.declared..cells.paths.len()).map(Cell::new).filter(is_asked).collect();
        let nodes = self.old.shown_nodes();
        let batches = self.old.in_batches(&nodes, |old, nodes| {
            let (mut pins, mut new) = (Vec::<Pin>::new(), theory.evaluator());
            for &node in nodes {
                let name = self.old.node_name(node);
                let given = given.get(name).map_or(&[][..], Vec::as_slice);
                let mut keep = |old: &mut Evaluator, tags: &[&str]| {
                    let Some(right) = restoration(old, &mut new, name, tags) else { return };
                    let equation = Equation::new(path(tags), right);
                    let is_pinned = pins
                        .iter()
                        .rev()
                        .take_while(|it| it.node == name)
                        .any(|it| it.equation == equation);
                    if !is_pinned && !given.iter().any(|&cell| cells.paths[cell] == tags) {
                        let notice = Some(Notice::Kept { pair: pair(name, &equation.left) });
                        pins.push(Pin::outright(name, equation, notice));
                    }
                };
                let mut tags = Vec::new();
                for shown in old.shown_paths(node).iter() {
                    tags.clear();
                    tags.extend(shown.iter().map(|&atom| self.old.atom_text(atom)));
                    keep(old, &tags);
                }
                for &cell in unshown.iter().filter(|&&cell| !self.closed.is_closed(name, cell)) {
                    tags.clear();
                    tags.extend(cells.paths[cell].iter().map(CompactString::as_str));
                    keep(old, &tags);
                }
            }
            pins
        });
        batches.flatten().collect()
    }

    /// One `UNDEF` where the default comes from serves all the lexemes below.
    fn pins_for_closed_cells(&self, theory: &Theory) -> Vec<Pin> {
        let (given, mut evaluator) = (self.given_cells(), theory.evaluator());
        let mut pins = Vec::new();
        for &cell in self.closed.cells() {
            let tags = &self.request.cells.paths[cell];
            let is_given = |name: &str| given.get(name).is_some_and(|cells| cells.contains(&cell));
            let (mut sources, mut served) = (FxHashSet::default(), FxHashSet::default());
            for node in self.old.shown_nodes() {
                let (name, class) = (self.old.node_name(node), self.old.class_of(node));
                let answer = evaluator.query(name, tags);
                if answer.is_err_and(|reason| !reason.is_fault())
                    || is_given(name)
                    || !self.closed.is_closed(name, cell)
                    || served.contains(&class)
                {
                    continue;
                }
                let source = self.source_of_default(&mut evaluator, tags);
                let source = source.filter(|source| !is_given(source)).unwrap_or(name);
                served.extend((source != name).then_some(class));
                if sources.insert(source) {
                    let equation = Equation::new(path(tags), undefined());
                    let notice = Some(Notice::Closed { pair: pair(source, &equation.left) });
                    pins.push(Pin::outright(source, equation, notice));
                    let below = self.request.cells.declared_below(cell);
                    pins.extend(spell_out(theory, source, tags, below).into_iter().map(
                        |equation| {
                            let notice = Some(Notice::Kept { pair: pair(source, &equation.left) });
                            Pin { node: source.into(), equation, notice, is_outright: false }
                        },
                    ));
                }
            }
        }
        pins
    }

    /// The last node that the latest query was handed on to, short of any that is stated outright.
    fn source_of_default<'t>(&self, evaluator: &mut Evaluator<'t>, tags: &Tags) -> Option<&'t str> {
        let theory = evaluator.theory();
        let handed_on = [Inheritance::Query, Inheritance::Node(Scope::Local)];
        let steps = evaluator.explain().steps;
        let chain = steps.iter().enumerate();
        let chain =
            chain.take_while(|(index, it)| it.depth == *index && handed_on.contains(&it.rule));
        let names = chain.map(|(_, step)| theory.node_name(step.node));
        names.take_while(|name| !self.stated.contains(&pair(name, &path(tags)))).last()
    }
}

/// Whether `<lemma>` is answered only by a default, which does not count as a lemma.
fn is_lemma_lost(evaluator: &mut Evaluator, node: &str) -> bool {
    let lemma = evaluator.theory().node(node).map(|node| evaluator.lemma(node));
    evaluator.query(node, [LEMMA]).is_ok_and(|it| Some(it.joined()) != lemma)
}

/// The right side that would bring back an old answer, if it has changed.
fn restoration(
    old: &mut Evaluator,
    new: &mut Evaluator,
    node: &str,
    tags: &[&str],
) -> Option<Vec<Descriptor>> {
    match (old.query(node, tags), new.query(node, tags)) {
        (Ok(was), Ok(now)) if was.iter().eq(now.iter()) => None,
        (Err(was), Err(now)) if was.is_fault() || !now.is_fault() => None,
        (Ok(was), _) => Some(was.iter().map(Descriptor::atom).collect()),
        (Err(_), _) => Some(undefined()),
    }
}
