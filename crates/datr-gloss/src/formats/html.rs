//! A page of glosses, whose words wrap with the window.

use std::io::{self, Write};

use datr_render::markup::html;

use super::tiers::{Markup, tiers};
use crate::{Glossed, Sentence, Status, Word};

const STYLE: &str = include_str!("page.css");

pub(super) fn write(glossed: &Glossed, out: &mut dyn Write) -> io::Result<()> {
    let body = format!("<ol>\n{}</ol>\n", glossed.body(word, sentence)?);
    out.write_all(html::page("Glossed text", STYLE, &body).as_bytes())
}

/// What stands before the token's own form, and what after it.
fn word(word: &Word) -> [String; 2] {
    let labels = |labels: &str| format!("<abbr>{}</abbr>", html::text(labels));
    let [morphs, gloss, lemma] = tiers(word, &Markup { text: html::isolated, labels });
    let confidence = word.readings.iter().filter_map(|it| it.confidence).sum::<f64>();
    let title = match word.status {
        Status::Guessed => format!(r#" title="guessed, {:.0}%""#, 100.0 * confidence),
        Status::Known | Status::Unknown | Status::Number | Status::Punctuation => String::new(),
    };
    [
        format!(r#"<div class="{}"{title}><bdi>"#, word.status.name()),
        format!(
            "</bdi><i>{morphs}</i><span dir=\"ltr\">{gloss}</span><small>{lemma}</small></div>\n"
        ),
    ]
}

fn sentence(_: usize, sentence: &Sentence, words: &[[String; 2]], out: &mut String) {
    // The sentence as written gives the direction in which its words run.
    out.extend(["<li dir=\"auto\"><p>", &html::text(sentence.text), "</p><section>\n"]);
    for token in &sentence.tokens {
        let [before, after] = &words[token.word];
        out.extend([before, &html::text(token.form), after].map(String::as_str));
    }
    out.push_str("</section></li>\n");
}
