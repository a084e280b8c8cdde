//! From word forms back to their nodes and paths.

use std::num::NonZeroUsize;

use datr_eval::{ReverseIndex, Theory};
use datr_gloss::Analyser;

use crate::answers::Printer;
use crate::memo::Memo;
use crate::shown::{default_paths, fault_warnings};
use crate::{AnswerFormat, Error, Message, Replies, WithMessages};

/// How many guesses a form gets, unless the user says otherwise.
pub const USUAL_GUESSES: NonZeroUsize = NonZeroUsize::new(5).expect("five is not zero");

/// Looks up `forms`, indexing no others.
pub fn run(theory: &Theory, forms: &[String], format: AnswerFormat) -> Result<Replies, Error> {
    let mut messages = Vec::new();
    let index = vetted(theory, ReverseIndex::of_forms(theory, forms))?.add_to(&mut messages);
    let forms = forms.iter().map(String::as_str).collect();
    let mut replies = Stream::new(theory, &index, format).look_up(forms);
    replies.messages.splice(..0, messages);
    Ok(replies)
}

/// Like [`run`], with the `most` likeliest guesses at each form that the theory lacks.
pub fn run_guessing(
    theory: &Theory,
    forms: &[String],
    format: AnswerFormat,
    most: NonZeroUsize,
) -> Result<Replies, Error> {
    let WithMessages { value: analyser, messages } = analyser(theory)?;
    let forms = forms.iter().map(String::as_str).collect();
    let mut replies = Stream::guessing(&analyser, format, most)?.look_up(forms);
    replies.messages.splice(..0, messages);
    Ok(replies)
}

/// `theory`, ready for guessing and glossing.
pub fn analyser(theory: &Theory) -> Result<WithMessages<Analyser<'_>>, Error> {
    Ok(index(theory)?.map(|index| Analyser::new(theory, index)))
}

/// An index of every form that `theory` shows.
pub fn index(theory: &Theory) -> Result<WithMessages<ReverseIndex>, Error> {
    vetted(theory, ReverseIndex::new(theory))
}

/// The name of each node that gives `form`, with the path as it is written between brackets.
pub fn analyses<'t>(
    theory: &'t Theory,
    index: &ReverseIndex,
    form: &str,
) -> Vec<(&'t str, String)> {
    let written = |(node, path)| (theory.node_name(node), crate::finder::path_text(theory, path));
    index.find(&datr_syntax::nfc(form)).map(written).collect()
}

/// Refuses an index from which "not found" would mean nothing.
fn vetted(theory: &Theory, index: ReverseIndex) -> Result<WithMessages<ReverseIndex>, Error> {
    let warnings = fault_warnings(theory, index.faults())?;
    if index.answer_count() == 0 {
        return Err(Error::NothingToSearch);
    }
    let messages = default_paths(theory).into_iter().chain(warnings).collect();
    Ok(WithMessages { value: index, messages })
}

/// Looks up a long list of forms, block by block. Threads may share it.
pub struct Stream<'t> {
    theory: &'t Theory,
    index: &'t ReverseIndex,
    format: AnswerFormat,
    memo: Memo,
    /// What guesses at the forms that the index lacks, and how many guesses each gets.
    guessing: Option<(&'t Analyser<'t>, NonZeroUsize)>,
}

impl<'t> Stream<'t> {
    /// `index` must be that of `theory`.
    pub fn new(theory: &'t Theory, index: &'t ReverseIndex, format: AnswerFormat) -> Self {
        Self { theory, index, format, memo: Memo::default(), guessing: None }
    }

    /// A stream that gives the `most` likeliest guesses at each form that the theory lacks.
    pub fn guessing(
        analyser: &'t Analyser,
        format: AnswerFormat,
        most: NonZeroUsize,
    ) -> Result<Self, Error> {
        if matches!(format, AnswerFormat::Value | AnswerFormat::Table) {
            return Err(Error::FormatLacksGuesses);
        }
        analyser.learn();
        let stream = Self::new(analyser.theory(), analyser.index(), format);
        Ok(Self { guessing: Some((analyser, most)), ..stream })
    }

    /// Looks up each line that is not blank.
    pub fn answer(&self, lines: &str) -> Replies {
        self.look_up(lines.lines().filter(|line| !line.trim_ascii().is_empty()).collect())
    }

    fn look_up(&self, forms: Vec<&str>) -> Replies {
        let (mut evaluator, mut printer) =
            (self.theory.evaluator(), Printer::new(self.theory, self.format));
        let (mut complaints, mut unanswered) = (String::new(), 0);
        let mut guesser = self.guessing.map(|(analyser, most)| (analyser.guesser(), most.get()));
        let mut known = self.memo.recall(&forms);
        printer.reserve(2 * known.size());
        for (number, line) in forms.into_iter().enumerate() {
            if let Some(reply) = known.reply(number) {
                printer.repeat(reply);
                continue;
            }
            let (mut form, position) = (line, printer.position());
            let mut analyses = self.index.analyses(form);
            if analyses.len() == 0 {
                // Spaces round a form are seldom part of it.
                form = form.trim();
                analyses = self.index.analyses(form);
            }
            let guesser = guesser.as_mut().filter(|_| analyses.len() == 0);
            let guesses = guesser.map(|(it, most)| it.guess(form, *most)).unwrap_or_default();
            guesses.iter().for_each(|guess| printer.guess(self.theory, form, guess));
            if analyses.len() == 0 && guesses.is_empty() {
                printer.no_answer("form", &form.replace(['\n', '\r'], " "), "not found");
                complaints.extend(["no shown node and path gives `", form, "`\n"]);
                unanswered += 1;
                continue;
            }
            printer.start_form(form);
            for analysis in analyses {
                printer.start_node(&mut evaluator, analysis.node);
                printer.answer(evaluator.answer_of(analysis));
            }
            if let Some(reply) = printer.reply_since(position) {
                known.learn(number, line, reply);
            }
        }
        known.keep();
        let messages = Vec::from_iter((unanswered > 0).then_some(Message::Unanswered(complaints)));
        Replies { text: printer.take(), messages, unanswered, fatal: None }
    }
}
