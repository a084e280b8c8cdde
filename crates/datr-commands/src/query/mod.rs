//! The answers to queries.

mod asker;
mod completion;
mod question;
mod stream;

use datr_eval::Faults;
use datr_syntax::write_node;

use self::asker::Asker;
pub use self::asker::Options;
pub use self::completion::complete;
pub use self::question::Question;
pub use self::stream::Stream;
use crate::{Error, Finder, Replies};

/// Answers a few queries, and says in full why any has no value.
///
/// `words` are several queries, or the words of one. Each of the replies ends with a query about
/// which there is something to say, so that it can be said next to its answer.
pub fn run(finder: &Finder, words: &[String], options: Options) -> Result<Vec<Replies>, Error> {
    let texts = separate_queries(finder, words);
    let questions: Vec<_> =
        texts.iter().map(|text| Question::of(text)).collect::<Result<_, _>>()?;
    Ok(answer_all(finder, &questions, options))
}

/// Tells the words of one query, `Love mor past`, from several queries.
fn separate_queries(finder: &Finder, words: &[String]) -> Vec<String> {
    let theory = finder.theory();
    let is_query = |word: &String| word.contains(':') && word.contains('<');
    let is_node = |word: &String| theory.node(word).is_some() && theory.atom(word).is_none();
    let mut words = words.to_vec();
    let Some((first, rest)) = words.split_first_mut() else { return words };
    let are_several = is_query(first) && first.contains('>')
        || rest.iter().all(|word| is_query(word) || is_node(word));
    // A lemma such as *o.k.* or *'tis* would not read as one name.
    let starts_with_node =
        Question::of(first).is_ok_and(|it| theory.node(&it.query.node).is_some());
    if !starts_with_node && finder.is_lemma(first) {
        let lemma = std::mem::take(first);
        write_node(first, &lemma);
    }
    if are_several { words } else { vec![words.join(" ")] }
}

fn answer_all<'a>(
    finder: &Finder<'a>,
    questions: &[Question<'a>],
    options: Options,
) -> Vec<Replies> {
    let (mut asker, mut all_replies) = (Asker::new(finder, options), Vec::new());
    for question in questions {
        let mut failures = Vec::new();
        for query in finder.interpret(question, &mut asker.evaluator).iter() {
            if !asker.ask(query) {
                failures.push(asker.failure(query));
            }
        }
        let faults = asker.evaluator.take_faults();
        if !failures.is_empty() || faults.count > 0 {
            let replies = asker.take_replies(failures.len(), failures, &faults);
            let is_last = replies.fatal.is_some();
            all_replies.push(replies);
            if is_last {
                return all_replies;
            }
        }
    }
    all_replies.push(asker.take_replies(0, Vec::new(), &Faults::default()));
    all_replies
}
