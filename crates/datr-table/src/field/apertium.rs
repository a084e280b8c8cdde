//! What Apertium's `lt-expand` prints: a form, a colon and its analysis on each line.

use compact_str::CompactString;
use rustc_hash::FxHashMap;

use super::renaming::renamed;
use super::sink::Sink;
use crate::builder::Name;
use crate::grid::SAMPLE;
use crate::likeness::mostly;
use crate::tags::Tags;
use crate::{CellId, Error, Omission, Problem, text};

/// What stands for a regular expression, which has no list of forms.
const PATTERN: &str = "__REGEXP__";

/// What stands between form and analysis if a line is only for analysing or only for generating.
const DIRECTIONS: [&str; 2] = [":>:", ":<:"];

const PUNCTUATION: [&str; 9] =
    ["sent", "cm", "lpar", "rpar", "lquot", "rquot", "guio", "apos", "punct"];

const PARTS_OF_SPEECH: &str = "np=propn vblex=v vbser=aux vbhaver=aux vbdo=aux vbmod=aux vaux=aux \
    prn=pro pr=adp post=adp cnjcoo=conj cnjsub=comp cnjadv=comp ij=intj";

/// The symbols that the schema has another name for. Some mean something else there, as `prs` does.
const SYMBOLS: &str = "m=masc f=fem nt=neut mf=masc/fem sp=sg/pl p1=1 p2=2 p3=3 pres=prs past=pst \
    pri=prs.ind prs=prs.sbjv pii=impf.ind pis=impf.sbjv ifi=pret.ind fti=fut.ind fts=fut.sbjv \
    cni=cond pp=pst.ptcp pprs=prs.ptcp actv=act pasv=pass ind=indf comp=cmpr sup=sprl pos=poss \
    par=prt tv=tr iv=intr px1sg=pss1s px2sg=pss2s px3sg=pss3s px1pl=pss1p px2pl=pss2p px3pl=pss3p \
    px3sp=pss3";

/// Whether most of the first lines have a form, a lemma and tags.
pub(super) fn is_expansion(text: &str) -> bool {
    let is_analysed = |line: &str| {
        let parts = sides(line).and_then(|(_, analysis)| Analysis::parse(analysis));
        parts.is_some_and(|it| !it.lemma.is_empty() && !it.tags.is_empty())
            && !line.contains(['\t', '='])
    };
    mostly(text::lines(text).take(SAMPLE).map(|(_, line)| is_analysed(line)))
}

pub(super) fn read(name: &str, text: &str, sink: &mut Sink<'_, '_>) -> Result<(), Error> {
    let mut cells = FxHashMap::default();
    for (number, line) in text::lines(text) {
        let added = add(text::trim(line), number, &mut cells, sink);
        if let Some(omission) = added.map_err(|problem| problem.at(name, number))? {
            sink.omit(omission, number);
        }
    }
    Ok(())
}

/// Adds a line's form, or says why not.
fn add<'t>(
    line: &'t str,
    number: u32,
    cells: &mut FxHashMap<Vec<&'t str>, CellId>,
    sink: &mut Sink<'_, '_>,
) -> Result<Option<Omission>, Problem> {
    if line.contains(PATTERN) {
        return Ok(Some(Omission::Pattern));
    }
    let (form, analysis) = sides(line).ok_or(Problem::NoAnalysis)?;
    let Analysis { lemma, tags, is_joined } = Analysis::parse(analysis).ok_or(Problem::OpenTag)?;
    let form = unescaped(form);
    let part_of_speech = match tags.first() {
        _ if is_joined => return Ok(Some(Omission::Joined)),
        Some(first) if PUNCTUATION.contains(first) => return Ok(None),
        _ if lemma.is_empty() => return Ok(Some(Omission::NoLemma)),
        _ if form.is_empty() => return Ok(Some(Omission::NoForm)),
        first => first.map(|&it| renamed(PARTS_OF_SPEECH, it).unwrap_or(it).to_lowercase().into()),
    };
    let cell = *cells.entry(tags).or_insert_with_key(|tags| {
        let short = |&symbol: &&str| -> Tags {
            let parts = renamed(SYMBOLS, symbol).map(|tags| tags.split('.').map(Into::into));
            parts.map_or_else(|| vec![text::nfc(symbol)], Iterator::collect)
        };
        sink.cell(
            part_of_speech.iter().cloned().chain(tags.iter().skip(1).flat_map(short)).collect(),
        )
    });
    let lexeme =
        sink.lexeme(Name { lemma: text::lemma(&lemma)?, part_of_speech, ..Name::default() });
    sink.add_form(lexeme, cell, &form, number)?;
    Ok(None)
}

/// The form and the analysis. `lt-expand` does not escape every colon that is a letter, but such a
/// colon is in both the form and the lemma.
fn sides(line: &str) -> Option<(&str, &str)> {
    DIRECTIONS.iter().find_map(|mark| line.split_once(mark)).or_else(|| {
        let before_tags = marks(line).take_while(|&(_, mark)| mark != '<');
        let colons: Vec<usize> = before_tags.filter(|it| it.1 == ':').map(|it| it.0).collect();
        colons.get(colons.len() / 2).map(|&at| (&line[..at], &line[at + 1..]))
    })
}

struct Analysis<'t> {
    /// With the words that follow the tags: `take<vblex># out` has the lemma `take out`.
    lemma: CompactString,
    tags: Vec<&'t str>,
    /// Whether it is of several words, as `de<pr>+el<det>` is.
    is_joined: bool,
}

impl<'t> Analysis<'t> {
    /// `None` if a tag is not closed.
    fn parse(analysis: &'t str) -> Option<Self> {
        let (mut rest, mut lemma, mut tags) = (analysis, String::new(), Vec::new());
        let mut is_joined = false;
        while let Some((start, _)) = marks(rest).find(|&(_, mark)| mark == '<') {
            let (tag, after) = rest[start + 1..].split_once('>')?;
            lemma.push_str(&rest[..start]);
            tags.extend(Some(tag).filter(|tag| !tag.is_empty()));
            is_joined |= marks(after).take_while(|it| it.1 != '<').any(|it| it.1 == '+');
            rest = after;
        }
        Some(Self { lemma: unescaped(&(lemma + rest)), tags, is_joined })
    }
}

/// The characters that no backslash makes letters, with their offsets.
fn marks(text: &str) -> impl Iterator<Item = (usize, char)> {
    characters(text).filter(|(.., is_escaped)| !is_escaped).map(|(at, mark, _)| (at, mark))
}

/// The letters of `text`, without `#`, which opens a group of words, and `~`, which calls the
/// post-generator.
fn unescaped(text: &str) -> CompactString {
    let letters = characters(text).filter(|&(_, it, is_escaped)| is_escaped || !"#~".contains(it));
    text::trim(&letters.map(|(_, letter, _)| letter).collect::<CompactString>()).into()
}

fn characters(text: &str) -> impl Iterator<Item = (usize, char, bool)> {
    let mut rest = text.char_indices();
    std::iter::from_fn(move || match rest.next()? {
        (_, '\\') => rest.next().map(|(at, letter)| (at, letter, true)),
        (at, letter) => Some((at, letter, false)),
    })
}
