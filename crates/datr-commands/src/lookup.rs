//! From word forms back to their nodes and paths.

use std::num::NonZeroUsize;

use datr_eval::{Answer, ReverseIndex, Theory};
use datr_gloss::Analyser;

use crate::answers::Printer;
use crate::lines::{LINES_AHEAD, lines};
use crate::shown::{default_paths, fault_warnings};
use crate::{AnswerFormat, Error, Message, Replies, WithMessages};

/// Room for a few answers.
const BYTES_PER_REPLY: usize = 160;

/// How many guesses a form gets, unless the user says otherwise.
pub const USUAL_GUESSES: NonZeroUsize = NonZeroUsize::new(5).expect("five is not zero");

/// Looks up a few `forms`.
pub fn run(theory: &Theory, forms: &[String], format: AnswerFormat) -> Result<Replies, Error> {
    let WithMessages { value: index, messages } = index(theory)?;
    let forms = Vec::from_iter(forms.iter().map(String::as_str));
    let mut replies = Stream::new(theory, &index, format).look_up(&forms);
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
    let forms = Vec::from_iter(forms.iter().map(String::as_str));
    let mut replies = Stream::guessing(&analyser, format, most)?.look_up(&forms);
    replies.messages.splice(..0, messages);
    Ok(replies)
}

/// `theory`, ready for guessing and glossing.
pub fn analyser(theory: &Theory) -> Result<WithMessages<Analyser<'_>>, Error> {
    Ok(index(theory)?.map(|index| Analyser::new(theory, index)))
}

/// The name of each node that gives `form`, with the path as it is written between brackets.
pub fn analyses<'t>(
    theory: &'t Theory,
    index: &ReverseIndex,
    form: &str,
) -> Vec<(&'t str, String)> {
    let written = |(node, answer): (_, Answer)| (theory.node_name(node), answer.path.to_string());
    index.analyses(theory, form).map(written).collect()
}

/// An index of every form that `theory` shows. Fails where "not found" would mean nothing.
pub fn index(theory: &Theory) -> Result<WithMessages<ReverseIndex>, Error> {
    let index = ReverseIndex::new(theory);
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
    /// What guesses at the forms that the index lacks, and how many guesses each gets.
    guessing: Option<(&'t Analyser<'t>, NonZeroUsize)>,
}

impl<'t> Stream<'t> {
    /// `index` must be that of `theory`.
    pub fn new(theory: &'t Theory, index: &'t ReverseIndex, format: AnswerFormat) -> Self {
        Self { theory, index, format, guessing: None }
    }

    /// A stream that gives the `most` likeliest guesses at each form that the theory lacks.
    pub fn guessing(
        analyser: &'t Analyser,
        format: AnswerFormat,
        most: NonZeroUsize,
    ) -> Result<Self, Error> {
        if !format.has_guesses() {
            return Err(Error::FormatLacksGuesses);
        }
        analyser.learn();
        let stream = Self::new(analyser.theory(), analyser.index(), format);
        Ok(Self { guessing: Some((analyser, most)), ..stream })
    }

    /// Looks up each line that is not blank.
    pub fn answer(&self, text: &str) -> Replies {
        let mut forms = lines(text);
        forms.retain(|line| !line.trim_ascii().is_empty());
        self.look_up(&forms)
    }

    fn look_up(&self, forms: &[&str]) -> Replies {
        let (mut evaluator, mut printer) =
            (self.theory.evaluator(), Printer::new(self.theory, self.format));
        let (mut complaints, mut unanswered) = (String::new(), 0);
        let mut guesser = self.guessing.map(|(analyser, most)| (analyser.guesser(), most.get()));
        printer.reserve(BYTES_PER_REPLY * forms.len());
        let found =
            forms.chunks(LINES_AHEAD).flat_map(|it| self.index.analyses_of_each(self.theory, it));
        for (&line, analyses) in forms.iter().zip(found) {
            if printer.analyses(&mut evaluator, line, analyses) > 0 {
                continue;
            }
            // Spaces round a form are seldom part of it.
            let form = line.trim();
            if printer.analyses(&mut evaluator, form, self.index.analyses(self.theory, form)) > 0 {
                continue;
            }
            let guesses = guesser.as_mut().map(|(it, most)| it.guess(form, *most));
            let guesses = guesses.unwrap_or_default();
            guesses.iter().for_each(|guess| printer.guess(self.theory, form, guess));
            if guesses.is_empty() {
                printer.no_answer("form", &form.replace(['\n', '\r'], " "), "not found");
                complaints.extend(["no shown node and path gives `", form, "`\n"]);
                unanswered += 1;
            }
        }
        let messages = Vec::from_iter((unanswered > 0).then_some(Message::Unanswered(complaints)));
        Replies { text: printer.take(), messages, unanswered, fatal: None }
    }
}
