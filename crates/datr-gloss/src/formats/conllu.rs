//! CoNLL-U, with morphs and glosses in MISC as Universal Dependencies has them.

use std::fmt::Write;

use datr_table::Universal;
use datr_table::conllu::TokenId;

use crate::{Reading, Sentence, Status, Token, Word};

/// The attributes of MISC that are written here, and so not kept from a treebank.
const OWN: [&str; 5] = ["MSeg", "MGloss", "Guess", "PartOf", "Analyses"];

/// What is the same for each token of a word.
pub(super) struct Fields {
    /// Unset, it is the token's own form.
    lemma: Option<String>,
    upos: &'static str,
    feats: String,
    misc: Vec<String>,
}

pub(super) fn word(word: &Word) -> Fields {
    let upos = match word.status {
        Status::Number => "NUM",
        Status::Punctuation => "PUNCT",
        Status::Known | Status::Guessed | Status::Unknown => "_",
    };
    let mut fields = Fields { lemma: None, upos, feats: "_".into(), misc: Vec::new() };
    let Some(best) = word.readings.first() else { return fields };
    let attribute = |name: &str, value: &str| format!("{name}={}", escaped(value));
    let all = |it: &Reading| format!("{}:{}", it.lemma, it.tags.join("."));
    let all = Vec::from_iter(word.readings.iter().map(all)).join(",");
    fields.misc.extend((word.readings.len() > 1).then(|| attribute("Analyses", &all)));
    fields.misc.extend((word.status == Status::Guessed).then(|| attribute("Guess", "Yes")));
    fields.misc.extend([attribute("MGloss", &best.gloss()), attribute("MSeg", &best.segmented())]);
    if best.is_head {
        let Universal { upos, feats, .. } = Universal::of(best.tags);
        let lemma = Some(best.lemma.replace(char::is_control, " ")).filter(|it| !it.is_empty());
        return Fields { lemma, upos: upos.unwrap_or("_"), feats, ..fields };
    }
    fields.misc.push(attribute("PartOf", &best.lemma));
    fields
}

pub(super) fn sentence(number: usize, sentence: &Sentence, words: &[Fields], out: &mut String) {
    let mut tokens = sentence.tokens.iter().map(|token| (token, &words[token.word]));
    if let Some(annotated) = &sentence.annotated {
        out.extend(annotated.comments.iter().flat_map(|line| [line, "\n"]));
        for line in &annotated.tokens {
            let [id, _, _, _, xpos, _, head, relation, graph, misc] = line.fields;
            let is_own = |it: &str| it == "_" || OWN.contains(&it.split('=').next().unwrap_or(it));
            match matches!(line.id, TokenId::Word(_)).then(|| tokens.next()).flatten() {
                Some((token, fields)) => {
                    out.push_str(id);
                    let kept = misc.split('|').filter(|it| !is_own(it));
                    write_line(token, fields, [xpos, head, relation, graph], kept, out);
                }
                None => out.extend([&line.fields.join("\t"), "\n"]),
            }
        }
    } else {
        let text = sentence.text.replace(char::is_control, " ");
        let _ = writeln!(out, "# sent_id = {number}\n# text = {text}");
        for ((token, fields), id) in tokens.zip(1..) {
            let _ = write!(out, "{id}");
            write_line(token, fields, ["_"; 4], token.is_tight.then_some("SpaceAfter=No"), out);
        }
    }
    out.push('\n');
}

/// All of a word's line after its id.
fn write_line<'a>(
    token: &Token,
    fields: &'a Fields,
    [xpos, head, relation, graph]: [&str; 4],
    more: impl IntoIterator<Item = &'a str>,
    out: &mut String,
) {
    let lemma = fields.lemma.as_deref().unwrap_or(token.form);
    for field in [token.form, lemma, fields.upos, xpos, &fields.feats, head, relation, graph] {
        out.extend(["\t", field]);
    }
    let mut separator = "\t";
    for attribute in fields.misc.iter().map(String::as_str).chain(more) {
        out.extend([std::mem::replace(&mut separator, "|"), attribute]);
    }
    out.push_str(if separator == "\t" { "\t_\n" } else { "\n" });
}

/// A value of MISC, with the escapes that its attribute `SpacesAfter` has.
fn escaped(value: &str) -> String {
    value.replace('\\', r"\\").replace('|', r"\p").replace(char::is_control, " ")
}
