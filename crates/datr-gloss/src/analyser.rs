//! The forms that a theory has.

use std::sync::OnceLock;

use datr_eval::{Atom, AtomPath, Evaluator, NodeId, ReverseIndex, Theory};
use datr_inflect::guess::{Lemmatiser, Paradigm};
use datr_lexicon::Lexicon;
use datr_table::FREQUENCY;

use crate::cells::{Cells, Content};
use crate::forms::Forms;
use crate::lemmas::Lemmas;
use crate::morphs::Exponents;
use crate::text::{Orthography, Phrases};

/// The attribute whose value stands for the root in a gloss.
const GLOSS: &str = "gloss";

/// A theory, ready to analyse words. Threads may share it.
#[derive(Debug)]
pub struct Analyser<'t> {
    pub(crate) lexicon: Lexicon<'t>,
    index: ReverseIndex,
    pub(crate) forms: Forms,
    pub(crate) lexemes: Vec<NodeId>,
    is_lexeme: Vec<bool>,
    pub(crate) cells: Cells<'t>,
    pub(crate) lemmas: Lemmas,
    // Guessing needs only the first of these, and a text of known words only the second.
    lemmatiser: OnceLock<Lemmatiser>,
    for_text: OnceLock<ForText>,
}

/// What only running text needs.
#[derive(Debug)]
pub(crate) struct ForText {
    pub(crate) orthography: Orthography,
    pub(crate) phrases: Phrases,
    pub(crate) exponents: Exponents,
    /// The paths that may hold a lexeme's meaning, the best first.
    meanings: Vec<AtomPath>,
    /// For each node, the forms that the theory has in all the cells that it fills.
    cell_sizes: Vec<usize>,
}

impl<'t> Analyser<'t> {
    /// `index` must be that of all the forms of `theory`.
    pub fn new(theory: &'t Theory, index: ReverseIndex) -> Self {
        let lexicon = Lexicon::new(theory);
        let lexemes = lexicon.shown_lexemes();
        let mut is_lexeme = vec![false; theory.node_count()];
        lexemes.iter().for_each(|node| is_lexeme[node.index()] = true);
        let mut forms = Forms::of(theory, &lexemes);
        let cells = Cells::new(&lexicon, forms.counts());
        forms.keep_those_of(&cells);
        let (lemmas, (lemmatiser, for_text)) = (Lemmas::new(theory, &lexemes), Default::default());
        Self { lexicon, index, forms, lexemes, is_lexeme, cells, lemmas, lemmatiser, for_text }
    }

    /// The theory itself.
    pub fn theory(&self) -> &'t Theory {
        self.lexicon.theory()
    }

    /// The index that it was given.
    pub fn index(&self) -> &ReverseIndex {
        &self.index
    }

    /// Learns to guess from the theory's forms, unless it has. That takes all cores, so call it before
    /// any parallel loop that makes guessers.
    pub fn learn(&self) {
        self.lemmatiser();
    }

    pub(crate) fn lemmatiser(&self) -> &Lemmatiser {
        self.lemmatiser.get_or_init(|| self.learn_lemmatiser())
    }

    /// Learns from every lexeme of the theory, and numbers them as in `lexemes`.
    fn learn_lemmatiser(&self) -> Lemmatiser {
        let theory = self.theory();
        let mut forms = vec![Vec::new(); theory.node_count()];
        self.forms.iter().for_each(|(form, node, cell)| forms[node.index()].push((cell, form)));
        let paradigm = |&node: &NodeId| {
            let mut forms: Vec<(usize, &str)> = std::mem::take(&mut forms[node.index()]);
            forms.sort_unstable();
            let part_of_speech = forms.first().and_then(|it| self.cells[it.0].part_of_speech);
            let class = theory.class_of(node).unwrap_or(node).index();
            Paradigm { lemma: self.lemmas.of(node), part_of_speech, class, forms }
        };
        let paradigms = Vec::from_iter(self.lexemes.iter().map(paradigm));
        Lemmatiser::new(&paradigms, self.cells.spelling)
    }

    pub(crate) fn for_text(&self) -> &ForText {
        self.for_text.get_or_init(|| ForText::new(self))
    }

    pub(crate) fn is_lexeme(&self, node: NodeId) -> bool {
        self.is_lexeme[node.index()]
    }

    pub(crate) fn class(&self, node: NodeId) -> Option<&'t str> {
        self.theory().class_of(node).map(|class| self.theory().node_name(class))
    }

    /// The lexemes that have `form`, each with the cell's number.
    pub(crate) fn find<'a>(&'a self, form: &'a str) -> impl Iterator<Item = (NodeId, usize)> {
        let of_lexemes = self.index.analyses(self.theory(), form).filter(|it| self.is_lexeme(it.0));
        let numbered = of_lexemes
            .filter_map(|(node, answer)| Some((node, self.cells.number(answer.path.ids())?)));
        numbered.filter(move |&(_, cell)| self.cells[cell].holds == Content::Forms)
    }

    pub(crate) fn has_form(&self, form: &str) -> bool {
        self.find(form).next().is_some()
    }

    /// What `node` means, if the theory says.
    pub(crate) fn meaning(&self, evaluator: &mut Evaluator, node: NodeId) -> Option<String> {
        self.for_text().meanings.iter().find_map(|path| attribute(evaluator, node, path))
    }

    /// How often a text is expected to have this form of `node`, if the theory has frequencies.
    pub(crate) fn expectation(&self, evaluator: &mut Evaluator, node: NodeId, cell: usize) -> f64 {
        let frequency =
            self.theory().atom(FREQUENCY).and_then(|it| attribute(evaluator, node, &[it]));
        let frequency: f64 = frequency.and_then(|it| it.parse().ok()).unwrap_or_default();
        let sizes = self.for_text().cell_sizes[node.index()].max(1);
        frequency * self.cells[cell].forms as f64 / sizes as f64
    }
}

impl ForText {
    fn new(analyser: &Analyser) -> Self {
        let (theory, cells) = (analyser.theory(), &analyser.cells);
        let mut cell_sizes = vec![0; theory.node_count()];
        if theory.atom(FREQUENCY).is_some() {
            analyser
                .forms
                .iter()
                .for_each(|(_, node, cell)| cell_sizes[node.index()] += cells[cell].forms);
        }
        let gloss = theory.atom(GLOSS).map(|atom| AtomPath::from_slice(&[atom]));
        let others = cells.iter().filter(|(_, cell)| cell.holds == Content::Meaning);
        Self {
            orthography: Orthography::of(analyser.forms.iter().map(|(form, ..)| form)),
            phrases: Phrases::new(&analyser.forms, cells.spelling),
            exponents: Exponents::new(theory, |node| analyser.is_lexeme(node)),
            meanings: gloss.into_iter().chain(others.map(|(path, _)| path.clone())).collect(),
            cell_sizes,
        }
    }
}

/// The first variant at `path`, if it comes by way of an equation for that path. A default that was
/// meant for forms would answer too.
fn attribute(evaluator: &mut Evaluator, node: NodeId, path: &[Atom]) -> Option<String> {
    let query = evaluator.trace(node, path)?;
    let mut definitions = query.descendants().filter_map(|lookup| lookup.definition());
    definitions.find(|it| it.left_atoms().next().flatten() == path.first().copied())?;
    Some(query.value().variants().next()?.to_vec().join(" ")).filter(|it| !it.is_empty())
}
