//! All that one word of a text may be.

use compact_str::CompactString;
use datr_eval::{Evaluator, NodeId};

use crate::morphs::{self, Cutter};
use crate::text::{Apart, Spelt, is_stop, spellings};
use crate::{Analyser, Guess, Guesser, Morph};

/// How many guesses at a word are considered.
const MOST_GUESSES: usize = 8;

/// A further cell of the guessed lemma is shown if it has this part of the first's confidence.
const RUNNER_UP: f32 = 0.5;

/// A word of a text, or one word of a form that has several.
#[derive(Clone, Debug)]
pub struct Word<'a> {
    /// What the theory knows of it.
    pub status: Status,
    /// Its analyses, the likeliest first.
    pub readings: Vec<Reading<'a>>,
}

/// What a theory knows of a token.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Status {
    /// It has the form.
    Known,
    /// It lacks the form, but has others like it.
    Guessed,
    /// It lacks the form, and nothing is guessed.
    Unknown,
    /// The token has digits and no letters.
    Number,
    /// The token has neither.
    Punctuation,
}

/// One analysis of a word.
#[derive(Clone, Debug)]
pub struct Reading<'a> {
    /// The lemma.
    pub lemma: CompactString,
    /// The tags of the cell. A lemma that is in no cell has none.
    pub tags: &'a [&'a str],
    /// The name of the lexeme's class, if it has one.
    pub class: Option<&'a str>,
    /// For a guess, how likely it is.
    pub confidence: Option<f64>,
    /// The word's morphs.
    pub morphs: Vec<Morph>,
    /// Whether this word has the stem, rather than an auxiliary or a particle.
    pub is_head: bool,
}

/// One thread's means of analysing words.
pub(crate) struct Reader<'a> {
    analyser: &'a Analyser<'a>,
    evaluator: Evaluator<'a>,
    cutter: Cutter<'a>,
}

impl Status {
    /// Its name, in lower case.
    pub fn name(self) -> &'static str {
        match self {
            Self::Known => "known",
            Self::Guessed => "guessed",
            Self::Unknown => "unknown",
            Self::Number => "number",
            Self::Punctuation => "punctuation",
        }
    }
}

impl<'a> Reader<'a> {
    pub(crate) fn new(analyser: &'a Analyser) -> Self {
        Self { analyser, evaluator: analyser.theory().evaluator(), cutter: Cutter::new(analyser) }
    }

    /// Each word of `spelt`, by the cells that have it. It is unknown if none has.
    pub(crate) fn look_up(&mut self, spelt: &Spelt) -> Vec<Word<'a>> {
        // A slip in a treebank must not make a word of every question mark.
        let mut words = if is_stop(&spelt.text) { vec![Vec::new()] } else { self.find(spelt) };
        let parts = spelt.text.split(' ').filter(|_| spelt.apart != Apart::Never);
        for (readings, part) in words.iter_mut().zip(parts) {
            let own = self.find(&Spelt { is_opening: spelt.is_opening, ..Spelt::word(part) });
            let place = if spelt.apart == Apart::Probably { 0 } else { readings.len() };
            readings.splice(place..place, own.into_iter().flatten());
        }
        let status = match () {
            () if !words[0].is_empty() => Status::Known,
            () if spelt.text.contains(char::is_alphabetic) => Status::Unknown,
            () if spelt.text.contains(char::is_numeric) => Status::Number,
            () => Status::Punctuation,
        };
        words.into_iter().map(|readings| Word { status, readings }).collect()
    }

    /// A word that no cell has: a lemma, or else whatever `guesser` takes it for.
    pub(crate) fn fall_back(
        &mut self,
        spelt: &Spelt,
        guesser: Option<&mut Guesser<'a>>,
    ) -> Word<'a> {
        let (lemmas, orthography) = (&self.analyser.lemmas, &self.analyser.for_text().orthography);
        let as_lemma = spellings::to_look_up(spelt, orthography, |it| !lemmas.nodes(it).is_empty());
        let guessed = guesser
            .and_then(|it| it.best_of(spellings::to_guess(spelt, orthography), MOST_GUESSES));
        // Where a table has gaps, a guess that fills one says more than the bare lemma.
        let mut fills_gap = |guess: &Guess| {
            let mut nodes = lemmas.nodes(&guess.lemma).iter();
            nodes.any(|&node| self.evaluator.evaluate(node, guess.path).is_err())
        };
        if let Some((form, guesses)) = guessed
            && (as_lemma.is_empty()
                || as_lemma.contains(&guesses[0].lemma.as_str().into()) && fills_gap(&guesses[0]))
        {
            return Word { status: Status::Guessed, readings: self.of_guesses(&form, &guesses) };
        }
        let found = as_lemma
            .iter()
            .flat_map(|lemma| lemmas.nodes(lemma).iter().map(move |&it| (lemma, it)));
        let readings = Vec::from_iter(found.map(|(lemma, node)| self.of_lemma(lemma, node)));
        Word { status: if readings.is_empty() { Status::Unknown } else { Status::Known }, readings }
    }

    fn of_lemma(&mut self, lemma: &str, node: NodeId) -> Reading<'a> {
        let meaning = self.analyser.meaning(&mut self.evaluator, node);
        let meaning = meaning.map_or(lemma.into(), |it| morphs::as_gloss(&it));
        Reading {
            lemma: lemma.into(),
            tags: &[],
            class: self.analyser.class(node),
            confidence: None,
            morphs: vec![Morph { form: lemma.into(), meaning, ..Morph::default() }],
            is_head: true,
        }
    }

    /// The readings of each word of `spelt`.
    fn find(&mut self, spelt: &Spelt) -> Vec<Vec<Reading<'a>>> {
        let analyser = self.analyser;
        let forms = spellings::to_look_up(spelt, &analyser.for_text().orthography, |it| {
            analyser.has_form(it)
        });
        let mut found: Vec<(&str, NodeId, usize)> = (forms.iter())
            .flat_map(|form| analyser.find(form).map(move |it| (&**form, it.0, it.1)))
            .collect();
        if found.len() > 1 {
            found.sort_by_cached_key(|&(_, node, cell)| {
                std::cmp::Reverse(analyser.expectation(&mut self.evaluator, node, cell).to_bits())
            });
        }
        let mut words = Vec::from_iter((0..spelt.words).map(|_| Vec::with_capacity(found.len())));
        for (form, node, cell) in found {
            let lemma = analyser.lemmas.of(node);
            let meaning = analyser.meaning(&mut self.evaluator, node);
            let readings = self.read((form, spelt.words), (lemma, meaning.as_deref()), node, cell);
            words.iter_mut().zip(readings).for_each(|(word, reading)| word.push(reading));
        }
        words
    }

    fn of_guesses(&mut self, form: &str, guesses: &[Guess<'a>]) -> Vec<Reading<'a>> {
        let (analyser, best) = (self.analyser, &guesses[0]);
        let is_shown =
            |it: &&Guess| it.lemma == best.lemma && it.confidence >= RUNNER_UP * best.confidence;
        let known = analyser.lemmas.nodes(&best.lemma).first();
        let meaning = known.and_then(|&node| analyser.meaning(&mut self.evaluator, node));
        // The mark in *Ankara'da* comes with the ending.
        let lemma = Some(best.lemma.trim_end_matches(['\'', '’', '-']))
            .filter(|it| !it.is_empty())
            .unwrap_or(&best.lemma);
        let reading = |guess: &Guess<'a>| {
            let reading = self
                .read((form, 1), (lemma, meaning.as_deref()), guess.model_node, guess.cell)
                .next()?;
            Some(Reading { confidence: Some(guess.rounded_confidence()), ..reading })
        };
        guesses.iter().filter(is_shown).filter_map(reading).collect()
    }

    /// A reading for each of the `tokens` of `form`, which is or is like that of `model` in `cell`.
    fn read(
        &mut self,
        (form, tokens): (&str, usize),
        (lemma, meaning): (&str, Option<&str>),
        model: NodeId,
        cell: usize,
    ) -> impl Iterator<Item = Reading<'a>> + use<'a> {
        let described = &self.analyser.cells[cell];
        let variants = self.cutter.cut(&mut self.evaluator, model, cell);
        let (mut words, head) =
            morphs::label(&morphs::fit(variants, form, described), (lemma, meaning), described);
        // One token of a treebank may have spaces in it.
        let surplus = Vec::from_iter(words.drain(tokens.min(words.len())..).flatten());
        words.last_mut().into_iter().for_each(|last| last.extend_from_slice(&surplus));
        let head = head.min(tokens - 1);
        let (lemma, tags, class) =
            (CompactString::from(lemma), &described.tags[..], self.analyser.class(model));
        words.into_iter().enumerate().map(move |(index, morphs)| Reading {
            lemma: lemma.clone(),
            tags,
            class,
            confidence: None,
            morphs,
            is_head: index == head,
        })
    }
}

impl Reading<'_> {
    /// The word with hyphens between its morphs.
    pub fn segmented(&self) -> String {
        Vec::from_iter(self.morphs.iter().map(|morph| &*morph.form)).join("-")
    }

    /// The gloss of each morph, with hyphens between them.
    pub fn gloss(&self) -> String {
        Vec::from_iter(self.morphs.iter().map(Morph::gloss)).join("-")
    }
}
