//! The underlying forms of a corpus's lexemes, and the corpus that has them.

use compact_str::CompactString;
use datr_morph::{Analyser, Analysis, Phonology, Underlying};
use rayon::prelude::*;
use smallvec::SmallVec;

use super::Sounds;
use super::markers::marker;
use super::sample::{self, Relatives};
use crate::corpus::{Corpus, Form, Lexeme, Respelt};

/// Lexemes of one paradigm are analysed this many at a time.
const BATCH: usize = 256;

pub(crate) struct Respelling {
    phonology: Phonology,
    for_exceptions: Vec<Phonology>,
    names: Vec<String>,
    lexemes: Vec<Text>,
}

/// What a [`Respelt`] lexeme borrows.
struct Text {
    root: CompactString,
    is_regular: bool,
    exemption: Option<usize>,
    /// One for each variant of each form, unless that can only be stated whole.
    forms: Vec<Option<(CompactString, (u16, u16))>>,
}

impl Respelling {
    pub(super) fn new<'a>(
        corpus: &Corpus<'a>,
        paradigms: &[Relatives<'a>],
        analyser: &Analyser,
    ) -> Self {
        let phonology = analyser.phonology().clone();
        let for_exceptions = analyser.for_exceptions().to_vec();
        let text = |(analysis, lexeme): (Analysis, _)| {
            Text::new(
                corpus,
                analysis.exemption.map_or(&phonology, |rule| &for_exceptions[rule]),
                analysis,
                &lexeme,
            )
        };
        let batches = paradigms.par_iter().flat_map(|relatives| relatives.par_chunks(BATCH));
        let analysed = batches.flat_map_iter(|batch| {
            let lexemes = Vec::from_iter(
                batch.iter().map(|&(lexeme, root)| sample::lexeme(corpus, lexeme, root)),
            );
            let texts = analyser.analyse(&lexemes).into_iter().zip(lexemes);
            batch.iter().map(|it| it.0).zip(texts.map(text))
        });
        let mut lexemes: Vec<(usize, Text)> = analysed.collect();
        lexemes.sort_unstable_by_key(|it| it.0);

        let mut names = Vec::<String>::new();
        for name in phonology.patterns().iter().map(|it| it.name(phonology.inventory())) {
            let mut wishes =
                [name.clone()].into_iter().chain((2..).map(|it| format!("{name}_{it}")));
            names.extend(wishes.find(|it| !names.contains(it)));
        }
        Self {
            phonology,
            for_exceptions,
            names,
            lexemes: lexemes.into_iter().map(|it| it.1).collect(),
        }
    }

    /// `corpus`, which is the one that was respelt, with its underlying forms.
    pub(crate) fn of<'a, 'c: 'a>(&'a self, corpus: &Corpus<'c>) -> Corpus<'a> {
        let lexemes = corpus
            .lexemes
            .par_iter()
            .zip(&self.lexemes)
            .map(|(lexeme, text)| text.of(lexeme))
            .collect();
        corpus.with(
            lexemes,
            Some(Sounds {
                phonology: &self.phonology,
                for_exceptions: &self.for_exceptions,
                names: &self.names,
            }),
        )
    }
}

impl Text {
    fn new(
        corpus: &Corpus,
        phonology: &Phonology,
        analysis: Analysis,
        lexeme: &datr_morph::Lexeme,
    ) -> Self {
        let text = |(form, (_, surface)): (Option<Underlying<String>>, &(_, &str))| {
            let Underlying { prefix, pattern, stem, suffix } =
                form.filter(|_| corpus.is_divisible(surface))?;
            let is_right = phonology.gives(
                Underlying { prefix: &prefix, pattern, stem: &stem, suffix: &suffix },
                surface,
            );
            let mut text = CompactString::from(prefix);
            text.extend(pattern.and_then(marker));
            let cut = (text.len() as u16, suffix.len() as u16);
            text = text + &stem + &suffix;
            // A theory's atoms are read in NFC, so anything else would not come back as it is.
            (is_right && datr_morph::is_in_order(&text)).then_some((text, cut))
        };
        let forms = analysis.forms.into_iter().zip(&lexeme.forms).map(text).collect();
        Self {
            root: analysis.root.into(),
            is_regular: analysis.is_regular,
            exemption: analysis.exemption,
            forms,
        }
    }

    fn of<'a, 'c: 'a>(&'a self, lexeme: &Lexeme<'c>) -> Lexeme<'a> {
        let mut lexeme = lexeme.copied();
        let (mut texts, mut cuts) = (self.forms.iter(), Vec::with_capacity(lexeme.forms.len()));
        let underlying = |form: &Form<'a>| {
            let own: SmallVec<[_; 1]> = texts.by_ref().take(form.variants.len()).collect();
            cuts.push(if let [Some((_, cut))] = own[..] { Some(*cut) } else { None });
            let variants = own.iter().zip(&form.variants);
            let mut variants: SmallVec<_> = variants
                .map(|(it, &surface)| it.as_ref().map_or(surface, |it| it.0.as_str()))
                .collect();
            variants.sort_unstable();
            Form { cell: form.cell, variants }
        };
        let forms = lexeme.forms.iter().map(underlying).collect();
        let surface = std::mem::replace(&mut lexeme.forms, forms);
        lexeme.respelt = Some(Box::new(Respelt {
            surface,
            root: &self.root,
            is_regular: self.is_regular,
            exemption: self.exemption,
            cuts,
        }));
        lexeme
    }
}
