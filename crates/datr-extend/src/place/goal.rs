//! What a new lexeme must answer, and what it would best answer.

use compact_str::CompactString;
use datr_eval::NodeId;
use datr_inflect::{Guess, Inflector, Known};
use datr_morph::dots_first;
use datr_table::{Role, Table};
use smallvec::smallvec;

use super::catalogue::{Catalogue, Profile};
use crate::notation::{END_OF_ATOM, Notation, Outcome, Value, path};
use crate::request::{Cell, Cells, Entry, Gaps, Request, consulted_paths};
use datr_lexicon::Lexicon;

/// About how many of the theory's forms the inflector learns from.
const MOST_EXAMPLES: usize = 100_000;

/// How many will do if it only chooses among classes, and no form that it guesses is shown.
const MOST_EXAMPLES_FOR_GAPS: usize = 10_000;

/// How many lexemes are looked at to tell attributes from forms.
const LEXEMES_FOR_ROLES: usize = 500;

pub(super) struct Goal {
    /// The lemma, in the notation of values.
    pub(super) lemma: CompactString,
    /// The known lexeme from which it may be derived.
    pub(super) base: Option<NodeId>,
    /// One for each cell.
    pub(super) constraints: Vec<Constraint>,
    /// The forms that each unknown cell may hold, the likeliest first.
    pub(super) guesses: Vec<Vec<Guess>>,
    /// The unknown cells in which most such lexemes have a form.
    pub(super) usual: Vec<Cell>,
}

/// What a new lexeme must have in one cell.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Constraint {
    Value(Value),
    Nothing,
    /// Any value; this one if the class gives none.
    Something(Value),
    /// Any value or none, but no loop.
    NoFault,
    /// The cell is not shown.
    Anything,
}

/// What the theory's lexemes lead one to expect of a new one.
pub(super) struct Expectations<'a> {
    request: &'a Request,
    profiles: &'a [Profile],
    is_inflected: Vec<bool>,
    /// The attributes on which no form depends, such as a gloss. Nothing could predict them.
    unpredictable: Vec<Cell>,
    /// The cell of the root, if the theory shows it and the new facts do not speak of it.
    root: Option<Cell>,
}

impl Constraint {
    pub(super) fn is_met(&self, outcome: &Outcome) -> bool {
        match self {
            Self::Value(value) => outcome.value() == Some(value),
            Self::Nothing => *outcome == Outcome::Nothing,
            Self::Something(_) => outcome.value().is_some(),
            Self::NoFault => *outcome != Outcome::Fault,
            Self::Anything => true,
        }
    }

    /// The value to state if the constraint is not met.
    pub(super) fn value(&self) -> Option<&Value> {
        match self {
            Self::Value(value) | Self::Something(value) => Some(value),
            Self::Nothing | Self::NoFault | Self::Anything => None,
        }
    }
}

impl Goal {
    /// The probability that `value` is right for an unknown cell; 0 for any other.
    pub(super) fn support(&self, cell: Cell, value: Option<&Value>) -> f32 {
        let is_given = |guess: &&Guess| {
            let spells = |text: &CompactString| {
                text.chars().filter(|&it| it != END_OF_ATOM).eq(guess.form.chars())
            };
            value.is_some_and(|value| value.iter().any(spells))
        };
        let variants = value.map_or(1, Value::len) as f32;
        self.guesses[cell].iter().filter(is_given).map(|it| it.confidence).sum::<f32>() / variants
    }
}

impl<'a> Expectations<'a> {
    pub(super) fn new(lexicon: &Lexicon, request: &'a Request, catalogue: &'a Catalogue) -> Self {
        let cells = &request.cells;
        let mut is_inflected = catalogue.inflected_cells(cells.paths.len());
        let root = cells.paths.iter().position(|tags| path(tags) == catalogue.root).map(Cell::new);
        let root = root.filter(|cell| !cells.mentioned.contains(cell));
        let mut attributes = attributes(lexicon, cells);
        for cell in attributes.iter().copied().chain(cells.lemma()).chain(root) {
            is_inflected[cell] = false;
        }
        let consulted = consulted_paths(lexicon.theory());
        attributes.retain(|&cell| !consulted.contains(&cells.paths[cell]));
        Self {
            request,
            profiles: &catalogue.profiles,
            is_inflected,
            unpredictable: attributes,
            root,
        }
    }

    /// The goal for `entry`, with no guesses yet.
    pub(super) fn goal(&self, entry: &Entry) -> Goal {
        let Request { gaps, cells, .. } = self.request;
        let peers = self.peers(entry);
        let all: usize = peers.iter().map(|it| it.members).sum();
        let mut usual = Vec::new();
        let constraint = |cell: Cell| {
            let filled: usize =
                peers.iter().filter(|it| it.is_filled[cell]).map(|it| it.members).sum();
            usual.extend(
                (self.is_inflected[cell]
                    && 2 * filled >= all
                    && (filled > 0 || self.profiles.is_empty()))
                .then_some(cell),
            );
            let is_shown = match (cells.declared, &peers[..]) {
                (0, _) => cells.mentioned.contains(&cell),
                (declared, []) => cell.index() < declared || cells.fresh.contains(&cell),
                (_, peers) => peers.iter().any(|it| it.is_shown[cell]),
            };
            match gaps {
                _ if !is_shown || Some(cell) == self.root => Constraint::Anything,
                Gaps::Empty => Constraint::Nothing,
                Gaps::Predicted if self.unpredictable.contains(&cell) => Constraint::Nothing,
                Gaps::Predicted if filled == 0 && !self.profiles.is_empty() => Constraint::Nothing,
                Gaps::Predicted | Gaps::Defaults => Constraint::NoFault,
            }
        };
        let mut constraints: Vec<Constraint> =
            Cell::below(cells.paths.len()).map(constraint).collect();
        // The lexeme must show what its peers show.
        let commonest = peers.iter().max_by_key(|it| it.members).into_iter();
        for (&cell, value) in cells.conditions.iter().zip(commonest.flat_map(|it| &it.conditions)) {
            constraints[cell] = value.clone().map_or(Constraint::Anything, Constraint::Value);
        }
        for (cell, value) in &entry.facts {
            constraints[*cell] = value.clone().map_or(Constraint::Nothing, Constraint::Value);
        }
        usual.retain(|cell| entry.facts.iter().all(|(given, _)| given != cell));
        let lemma = self.request.notation.text([&entry.lemma]);
        Goal { base: None, lemma, guesses: vec![Vec::new(); constraints.len()], constraints, usual }
    }

    /// The lexemes that are of the same part of speech, to judge by the cells that they fill.
    fn peers(&self, entry: &Entry) -> Vec<&Profile> {
        let given = entry.values().map(|(cell, _)| cell);
        let is_form = |cell: &Cell| {
            let cells = &self.request.cells;
            Some(*cell) != cells.lemma()
                && Some(*cell) != self.root
                && !cells.attributes.contains(cell)
        };
        let mut telling: Vec<Cell> = given.filter(is_form).collect();
        if telling.is_empty() {
            telling.extend(entry.unknown.iter().copied().filter(is_form));
        }
        let is_peer = |it: &&Profile| {
            let shares = |&cell: &Cell| {
                it.is_filled[cell]
                    && (it.is_shown[cell] || self.request.cells.declared <= cell.index())
            };
            telling.is_empty() || telling.iter().any(shares)
        };
        self.profiles.iter().filter(is_peer).collect()
    }

    /// An inflector that has learnt from the theory's lexemes.
    pub(super) fn inflector(&self, lexicon: &Lexicon) -> Inflector {
        let filled = |it: &Profile| it.members * it.is_filled.iter().filter(|&&it| it).count();
        let most =
            if self.request.gaps == Gaps::Empty { MOST_EXAMPLES_FOR_GAPS } else { MOST_EXAMPLES };
        let mut table =
            sample(lexicon, self.profiles.iter().map(filled).sum::<usize>().div_ceil(most));
        if let Notation::Words(spelling) = self.request.notation {
            table.spelling = spelling;
        }
        Inflector::new(&table)
    }

    fn is_evidence(&self, cell: Cell) -> bool {
        Some(cell) != self.request.cells.lemma() && Some(cell) != self.root
    }

    /// Adds to `goal` what `inflector` expects in its unknown cells.
    pub(super) fn guess(&self, inflector: &Inflector, entry: &Entry, goal: &mut Goal) {
        let paths = &self.request.cells.paths;
        let given = entry.values().filter(|(cell, _)| self.is_evidence(*cell));
        let forms: Vec<(Cell, String)> = given
            .flat_map(|(cell, value)| {
                value.iter().map(move |it| (cell, it.replace(END_OF_ATOM, "")))
            })
            .collect();
        let known: Vec<Known> =
            forms.iter().map(|(cell, form)| (&paths[*cell][..], &form[..])).collect();
        let subject = inflector.subject(&entry.lemma, &known);
        for &cell in &goal.usual {
            goal.guesses[cell] = subject.inflect(&paths[cell]);
            goal.guesses[cell].iter_mut().for_each(|it| it.form = dots_first(&it.form).into());
            if let Some(best) = goal.guesses[cell].iter().find(|it| !it.form.is_empty())
                && (self.request.gaps, &goal.constraints[cell])
                    == (Gaps::Predicted, &Constraint::NoFault)
            {
                goal.constraints[cell] =
                    Constraint::Something(smallvec![best.form.as_str().into()]);
            }
        }
    }
}

/// One in `stride` of the theory's lexemes, as a table. It is empty if they have no forms.
fn sample(lexicon: &Lexicon, stride: usize) -> Table {
    let nodes: Vec<_> = lexicon.roles().lexemes.iter().copied().step_by(stride.max(1)).collect();
    lexicon.table_of(&nodes, "", &Default::default()).map(|it| it.0).unwrap_or_default()
}

/// The cells that hold attributes, in the theory or in the new table.
fn attributes(lexicon: &Lexicon, cells: &Cells) -> Vec<Cell> {
    let table = sample(lexicon, lexicon.roles().lexemes.len().div_ceil(LEXEMES_FOR_ROLES));
    let attributes = table.cells.iter().filter(|cell| cell.role == Role::Attribute);
    let paths = attributes.filter_map(|cell| lexicon.path_of(&cell.tags));
    let old = paths.filter_map(|path| cells.find(lexicon.theory(), &path));
    old.chain(cells.attributes.iter().copied()).collect()
}
