//! Numbered examples for LaTeX.

use std::io::{self, Write};

use datr_render::markup::latex;

use super::tiers::{Markup, tiers};
use crate::{Glossed, Sentence, Status, Word};

/// How a package for interlinear examples is written.
pub(super) struct Package {
    preamble: &'static [&'static str],
    /// What stands before and after the sentence as written.
    sentence: [&'static str; 2],
    /// What stands before each tier, and after each.
    tiers: ([&'static str; 3], &'static str),
    /// The rest of an example, with a place for its translation.
    end: &'static str,
}

pub(super) const GB4E: Package = Package {
    preamble: &[
        r"\usepackage{gb4e}",
        r"\noautomath",
        r"\let\eachwordone\itshape",
        r"\glossglue=9pt plus 2pt",
    ],
    sentence: ["\\begin{exe}\n\\ex {}", "\n"],
    tiers: ([r"\glll", r"     ", r"     "], "\\\\\n"),
    end: "% \\glt `translation'\n\\end{exe}\n",
};

pub(super) const EXPEX: Package = Package {
    preamble: &[r"\usepackage{expex}"],
    sentence: ["\\ex\n\\begingl\n\\glpreamble {}", " //\n"],
    tiers: ([r"\gla", r"\glb", r"\glc"], " //\n"),
    end: "% \\glft `translation' //\n\\endgl\n\\xe\n",
};

pub(super) fn write(glossed: &Glossed, package: &Package, out: &mut dyn Write) -> io::Result<()> {
    let body =
        glossed.body(word, |number, it, words, out| example(number, it, words, package, out))?;
    // A document without a page gives no file.
    let body = if body.is_empty() { "\\mbox{}\n" } else { &body };
    out.write_all(latex::document(package.preamble, body).as_bytes())
}

/// Punctuation stands only in the sentence above the tiers.
fn word(word: &Word) -> Option<[String; 3]> {
    let labels = |labels: &str| format!(r"\textsc{{{}}}", latex::typeset(&labels.to_lowercase()));
    (word.status != Status::Punctuation)
        .then(|| tiers(word, &Markup { text: latex::isolated, labels }))
}

fn example(
    number: usize,
    sentence: &Sentence,
    words: &[Option<[String; 3]>],
    package: &Package,
    out: &mut String,
) {
    let columns =
        || sentence.tokens.iter().filter_map(|it| Some((it.form, words[it.word].as_ref()?)));
    if columns().next().is_none() {
        return;
    }
    let written = latex::sentence(sentence.text);
    let ([before, after], (starts, end)) = (package.sentence, package.tiers);
    out.extend([if number > 1 { "\n" } else { "" }, before, &written, after]);
    for (tier, start) in starts.into_iter().enumerate() {
        out.push_str(start);
        for (form, tiers) in columns() {
            match &*tiers[tier] {
                "" if tier == 0 => out.extend([" {", &latex::isolated(form), "{}}"]),
                // To expex, a word that is just one of these is a command.
                text @ ("+" | "@" | "[" | "]") => out.extend([" {", text, "{}}"]),
                text => out.extend([" {", text, "}"]),
            }
        }
        out.push_str(end);
    }
    out.push_str(package.end);
}
