//! A lexeme with holes for its own atoms: the mould for others like it.

use compact_str::CompactString;
use datr_eval::VARIANT_SEPARATOR;
use datr_morph::stem_within;
use datr_syntax::{Descriptor, Equation, Path};

use super::pattern::{Fillers, MOST_HOLES, Pattern, hole, hole_index, hole_letter};
use super::workbench::Workbench;
use crate::notation::{Notation, Outcome};
use crate::request::Cell;

pub(super) struct Model {
    /// The lexeme's equations, with the holes in them.
    pub(super) equations: Vec<Equation>,
    /// The one that shows in the most cells comes first.
    pub(super) holes: Vec<Hole>,
    /// One for each cell.
    pub(super) patterns: Vec<Pattern>,
    /// How many of the theory's lexemes are like it.
    pub(super) members: usize,
    /// Whether rules may change what fills the first hole, so that the patterns are only a guide.
    pub(super) is_ruled: bool,
}

pub(super) struct Hole {
    pub(super) index: usize,
    /// The cells in which it shows.
    pub(super) cells: Vec<Cell>,
    /// Whether each letter is an atom, as in theories that spell by rule.
    is_spelled: bool,
}

/// Replaces each run of atoms on a right side by what `replace` gives for it and its left side.
pub(super) fn replace_runs(
    equations: &[Equation],
    mut replace: impl FnMut(&Path, &[Descriptor]) -> Option<Descriptor>,
) -> Vec<Equation> {
    let is_letters = |it: &Descriptor| it.as_atom().is_some_and(|atom| atom != VARIANT_SEPARATOR);
    let replaced = |Equation { left, right, .. }: &Equation| {
        let mut new = Vec::new();
        for run in right.chunk_by(|a, b| is_letters(a) && is_letters(b)) {
            match is_letters(&run[0]).then(|| replace(left, run)).flatten() {
                Some(replacement) => new.push(replacement),
                None => new.extend_from_slice(run),
            }
        }
        Equation::new(left.clone(), new)
    };
    equations.iter().map(replaced).collect()
}

impl Model {
    /// The model of the lexeme that has `equations`. Those with a left side in `fixed` get no hole.
    pub(super) fn of(bench: &Workbench, equations: &[Equation], fixed: &[Path]) -> Self {
        let example = Example::new(bench, equations, fixed);
        let mut open: Vec<usize> = (0..example.runs.len()).collect();
        // A run that an evaluable path reads chooses among forms, and no hole can stand for it.
        let shows = |patterns: &[Pattern], run| patterns.iter().any(|it| it.has_hole(run));
        if let Some(patterns) =
            example.patterns(&open).filter(|it| open.iter().all(|&run| shows(it, run)))
        {
            return example.model(&open, patterns);
        }
        let is_read =
            |run: &mut usize| !example.patterns(&[*run]).is_some_and(|it| shows(&it, *run));
        let read: Vec<usize> = open.extract_if(.., is_read).collect();
        let mut outcomes = bench.compile(&[example.with_holes(&open)]).get(0).paradigm();
        // A stem that spelling rules read still shows in the forms, and can be cut out of them.
        let stem = read.into_iter().find(|&run| example.cut_out(run, &mut outcomes));
        open.extend(stem);
        let model = example.model(&open, example.parse(&outcomes));
        Self { is_ruled: model.is_ruled || stem.is_some(), ..model }
    }

    /// The model whose `equations` are those of `self` under another class, or only some of them.
    pub(super) fn vary(&self, bench: &Workbench, equations: Vec<Equation>) -> Self {
        let outcomes = bench.compile(&[&equations]).get(0).paradigm();
        let patterns = outcomes.iter().map(|it| Pattern::new(it, self.hole_count())).collect();
        let holes = self.holes.iter().map(|hole| (hole.index, hole.is_spelled));
        let model = Self::new(equations, holes, patterns);
        Self { is_ruled: self.is_ruled && !model.holes.is_empty(), ..model }
    }

    /// A model with no class yet, whose every equation is a hole. It is only there to be varied.
    pub(super) fn with_open_holes(equations: Vec<Equation>) -> Self {
        let hole = |index| Hole { index, cells: Vec::new(), is_spelled: false };
        let holes = (0..equations.len()).map(hole).collect();
        Self { equations, holes, patterns: Vec::new(), members: 0, is_ruled: false }
    }

    fn new(
        mut equations: Vec<Equation>,
        holes: impl Iterator<Item = (usize, bool)>,
        patterns: Vec<Pattern>,
    ) -> Self {
        let hole = |(index, is_spelled)| {
            let cells =
                Cell::below(patterns.len()).filter(|&it| patterns[it].has_hole(index)).collect();
            Hole { index, cells, is_spelled }
        };
        let mut holes: Vec<Hole> = holes.map(hole).filter(|it| !it.cells.is_empty()).collect();
        holes.sort_by_key(|hole| std::cmp::Reverse(hole.cells.len()));
        // Nothing could tell what fills a hole that shows in no cell.
        let shows = |index: usize| holes.iter().any(|hole| hole.index == index);
        equations.retain(|equation| {
            let mut own = equation.right.iter().filter_map(hole_index).peekable();
            own.peek().is_none() || own.any(shows)
        });
        Self { equations, holes, patterns, members: 0, is_ruled: false }
    }

    /// A number above the index of every hole.
    pub(super) fn hole_count(&self) -> usize {
        self.holes.iter().map(|hole| hole.index + 1).max().unwrap_or(0)
    }

    /// The equation with the first hole: `<root>`, or whatever the theory calls it.
    pub(super) fn root(&self) -> Option<&Equation> {
        let first = hole(self.holes.first()?.index);
        self.equations.iter().find(|equation| equation.right.contains(&first))
    }

    /// The equations of the lexeme that has `fillers`.
    pub(super) fn fill(&self, fillers: &Fillers, notation: Notation) -> Vec<Equation> {
        let atoms = |descriptor: &Descriptor| -> Vec<Descriptor> {
            let Some(index) = hole_index(descriptor) else { return vec![descriptor.clone()] };
            let filler = fillers.get(index).copied().flatten().unwrap_or_default();
            match notation {
                Notation::Words(spelling)
                    if self.holes.iter().any(|it| it.index == index && it.is_spelled) =>
                {
                    spelling.units(filler).map(Descriptor::atom).collect()
                }
                Notation::Words(_) | Notation::Atoms | Notation::Morphs => {
                    notation.atoms(filler).collect()
                }
            }
        };
        let filled = |it: &Equation| {
            Equation::new(it.left.clone(), it.right.iter().flat_map(atoms).collect())
        };
        let is_filled = |it: &&Equation| {
            it.right
                .iter()
                .filter_map(hole_index)
                .all(|hole| fillers.get(hole).is_some_and(Option::is_some))
        };
        self.equations.iter().filter(is_filled).map(filled).collect()
    }
}

/// A lexeme from which a model is being made.
struct Example<'a> {
    bench: &'a Workbench<'a>,
    equations: Vec<Equation>,
    fixed: &'a [Path],
    /// The atoms of each run.
    runs: Vec<Vec<Descriptor>>,
    outcomes: Vec<Outcome>,
}

impl<'a> Example<'a> {
    fn new(bench: &'a Workbench, equations: &[Equation], fixed: &'a [Path]) -> Self {
        let outcomes = bench.compile(&[equations]).get(0).paradigm();
        // What bears on no cell, such as a gloss, says nothing about another lexeme.
        let equations = bench.prune(equations.to_vec(), &outcomes, None);
        let mut runs = Vec::new();
        replace_runs(&equations, |left, run| {
            runs.extend((!fixed.contains(left) && runs.len() < MOST_HOLES).then(|| run.to_vec()));
            None
        });
        Self { bench, equations, fixed, runs, outcomes }
    }

    fn with_holes(&self, open: &[usize]) -> Vec<Equation> {
        let mut indices = 0..;
        replace_runs(&self.equations, |left, _| {
            let index = if self.fixed.contains(left) { None } else { indices.next() }?;
            open.contains(&index).then(|| hole(index))
        })
    }

    /// The patterns with holes for the runs `open`, if those runs, put back, give the same forms.
    fn patterns(&self, open: &[usize]) -> Option<Vec<Pattern>> {
        let patterns = self.parse(&self.bench.compile(&[self.with_holes(open)]).get(0).paradigm());
        let texts: Vec<_> = (0..self.runs.len()).map(|run| self.text(run)).collect();
        let fillers: Vec<_> = texts.iter().map(|text| Some(text.as_str())).collect();
        let mut pairs = patterns.iter().zip(&self.outcomes);
        pairs.all(|(pattern, it)| pattern.fill(&fillers).as_ref() == it.value()).then_some(patterns)
    }

    /// Puts a hole for `run` into the forms, if it is like a stem of most of them.
    fn cut_out(&self, run: usize, outcomes: &mut [Outcome]) -> bool {
        let (text, notation) = (self.text(run), self.bench.request.notation);
        let place = |form: &str| {
            let exact = form.find(text.as_str()).map(|at| at..at + text.len());
            exact.or_else(|| self.bench.explodes.then(|| stem_within(notation, &text, form))?)
        };
        let forms = || outcomes.iter().filter_map(Outcome::value).flatten();
        let holders = forms().filter(|form| place(form).is_some()).count();
        let is_stem = if self.bench.explodes {
            holders > 1
        } else {
            text.chars().count() > 2 && 2 * holders >= forms().count().max(1)
        };
        for outcome in outcomes.iter_mut().filter(|_| is_stem) {
            if let Outcome::Value(value) = outcome {
                for form in value {
                    place(form)
                        .into_iter()
                        .for_each(|it| form.replace_range(it, &hole_letter(run).to_string()));
                }
            }
        }
        is_stem
    }

    fn parse(&self, outcomes: &[Outcome]) -> Vec<Pattern> {
        outcomes.iter().map(|outcome| Pattern::new(outcome, self.runs.len())).collect()
    }

    fn text(&self, run: usize) -> CompactString {
        self.bench.request.notation.text(self.runs[run].iter().filter_map(Descriptor::as_atom))
    }

    fn model(&self, open: &[usize], patterns: Vec<Pattern>) -> Model {
        let is_letter =
            |it: &Descriptor| it.as_atom().is_some_and(|atom| atom.chars().count() == 1);
        let is_spelled = |run: &[Descriptor]| run.len() > 1 && run.iter().all(is_letter);
        let holes = open.iter().map(|&run| (run, is_spelled(&self.runs[run])));
        let model = Model::new(self.with_holes(open), holes, patterns);
        Model { is_ruled: self.bench.explodes && !model.holes.is_empty(), ..model }
    }
}
