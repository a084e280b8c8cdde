//! The words that people head their columns with. They add to what the data shows of itself, which
//! is all there is to go by under a header in another language.

use std::sync::LazyLock;

use rustc_hash::FxHashMap;

use crate::dimension_names::DIMENSIONS;
use crate::likeness::Share;
use crate::text::bare;
use crate::{Options, schema, tags};

/// What a header says of its column.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Heading {
    /// The lower the number, the surer: `word` heads the forms where `lemma` is beside it.
    Lemma(usize),
    /// Forms, of whichever cell their row names.
    Form,
    /// The forms of the cell that it names.
    Cell,
    /// Whole names of cells.
    Tags,
    /// One tag, such as a case.
    Dimension,
    PartOfSpeech,
    /// What sorts lexemes in one table and tells forms apart in another, such as gender.
    Class,
    /// What a word means, which may tell homonyms apart.
    Meaning,
    /// A part of the forms, which looks like one of them.
    Stem,
    /// What is never a form or a tag, however much it looks like one.
    Remark,
    Unknown,
}

const LEMMA: &str = "lemma,lexeme,lexeme id,headword,citation form,citation,dictionary form,\
    lemmas,lexemes,lemme,lema,lemat,lexem,lexema,lessema,лемма,лексема,λημμα,grundform,stichwort,\
    word,entry,base form,base,noun,verb,adjective,wort,woord,mot,palabra,palavra,parola,слово,\
    verbe,verbo,глагол";

/// Whole headers.
const NAMES: &[(Heading, &str)] = &[
    (
        Heading::Form,
        "form,forms,wordform,word form,inflected,inflected form,inflection,surface,surface form,\
         orth form,phon form,target,output,forme,forma,vorm,wortform,форма,словоформа",
    ),
    (Heading::Tags, "tags,tag,features,feats,msd,unimorph,analysis,cell,merkmale,traits,rasgos"),
    (Heading::Dimension, DIMENSIONS),
    (Heading::PartOfSpeech, "pos,upos,part of speech,word class,wortart,часть речи"),
];

/// Words that count wherever they stand in a header.
const WORDS: &[(Heading, &str)] = &[
    (
        Heading::Remark,
        "note,notes,comment,comments,remark,remarks,example,source,reference,page,frequency,freq,\
         rank,id,date,etymology,origin,speaker,ipa,pronunciation,transcription,transliteration,\
         segmentation,bemerkung,anmerkung,kommentar,quelle,remarque,nota,notas,примечание",
    ),
    (Heading::Stem, "stem,root,stamm,основа"),
    (
        Heading::Meaning,
        "gloss,glosses,meaning,translation,definition,sense,english,bedeutung,ubersetzung,glose,\
         glosa,sens,traduction,significado,traduccion,значение,перевод",
    ),
    (
        Heading::Class,
        "gender,genus,genre,genero,род,animacy,class,declension,conjugation,paradigm,type,group,\
         category,pattern,transitivity,valency,auxiliary,dialect,language,count",
    ),
];

/// How the terms of Latin grammar start, in the many languages that have borrowed them.
const TERMS: &str = "singul,singol,plural,pluriel,nominat,genit,genet,dativ,datif,accusat,akkusat,\
    acusat,akuzat,vocat,vokat,ablat,locati,lokati,instrumental,infinit,imperat,indicat,indikat,\
    subjunt,subjonct,konjunkt,congiunt,particip,partizip,gerund,prasens,preterit,prateri,imperfe,\
    imparfait,perfekt,futur,mascul,maskul,femin,femenin,neutr,comparat,komparat,superlat,\
    einzahl,mehrzahl,enkelvoud,meervoud";

/// Parts of speech as people write them out, beside the schema's tags.
const PARTS_OF_SPEECH: &str = "noun,verb,adjective,adverb,pronoun,numeral,nomen,substantiv,\
    adjektiv,nom,substantif,verbe,adjectif,sustantivo,substantivo,sostantivo,verbo,adjetivo,\
    aggettivo,существительное,глагол,прилагательное";

static HEADING_BY_NAME: LazyLock<FxHashMap<&str, Heading>> = LazyLock::new(|| {
    let lemmas = LEMMA.split(',').enumerate().map(|(rank, name)| (name, Heading::Lemma(rank)));
    let others = NAMES.iter().flat_map(|&(it, names)| names.split(',').map(move |name| (name, it)));
    lemmas.chain(others).collect()
});

impl Heading {
    pub(crate) fn of(header: &str) -> Self {
        let key = key(header);
        let has_word = |words: &str| key.split(' ').any(|word| is_listed(words, word));
        let by_word = || WORDS.iter().find(|(_, words)| has_word(words)).map(|&(it, _)| it);
        let unnumbered = key.trim_end_matches(|c: char| c.is_ascii_digit() || c == ' ');
        let is_numbered_form = HEADING_BY_NAME.get(unnumbered) == Some(&Self::Form);
        let otherwise =
            || if is_numbered_form || names_cell(header) { Self::Cell } else { Self::Unknown };
        HEADING_BY_NAME.get(key.as_str()).copied().or_else(by_word).unwrap_or_else(otherwise)
    }

    pub(crate) fn is_lemma(self) -> bool {
        matches!(self, Self::Lemma(_))
    }

    /// Whether it says that its column describes words, rather than holding them.
    pub(crate) fn describes(self) -> bool {
        !matches!(self, Self::Lemma(_) | Self::Form | Self::Cell | Self::Unknown)
    }
}

/// What a column of attributes says of a word, as far as its header tells.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum AttributeKind {
    /// How it inflects: its gender, class or stem.
    Grammar,
    /// What it means.
    Meaning,
    /// What changes as the work goes on, such as a note or a frequency.
    Remark,
}

impl AttributeKind {
    /// The kind of the column with this header, if its words are known.
    pub fn of(header: &str) -> Option<Self> {
        match Heading::of(header) {
            Heading::Class | Heading::Stem | Heading::PartOfSpeech | Heading::Dimension => {
                Some(Self::Grammar)
            }
            Heading::Meaning => Some(Self::Meaning),
            Heading::Remark => Some(Self::Remark),
            Heading::Lemma(_)
            | Heading::Form
            | Heading::Cell
            | Heading::Tags
            | Heading::Unknown => None,
        }
    }
}

/// What the user has said that a column holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Told {
    Forms,
    Attributes,
    Tags,
}

impl Told {
    pub(crate) fn of(header: &str, options: &Options) -> Option<Self> {
        let lists = [
            (Self::Forms, &options.forms),
            (Self::Attributes, &options.attributes),
            (Self::Tags, &options.tags),
        ];
        let is_named = |names: &[String]| names.iter().any(|name| key(name) == key(header));
        lists.into_iter().find(|(_, names)| is_named(names)).map(|(told, _)| told)
    }
}

/// A header in a form that does not depend on its case, accents or punctuation.
pub(crate) fn key(header: &str) -> String {
    bare(&tags::of_header(header).join(" "))
}

/// Among columns with these `names`, the one that is most surely the lemma's.
pub(crate) fn lemma_column(names: &[String], options: &Options) -> Option<usize> {
    let told = options.lemmas.as_deref().map(key);
    let rank = |(column, name): (usize, &String)| {
        if let Heading::Lemma(rank) = Heading::of(name)
            && Told::of(name, options).is_none()
        {
            Some((rank, column))
        } else {
            None
        }
    };
    let by_name = || names.iter().enumerate().filter_map(rank).min().map(|(_, column)| column);
    told.and_then(|told| names.iter().position(|name| key(name) == told)).or_else(by_name)
}

/// Whether a column with this header gives each lexeme's part of speech.
pub fn names_part_of_speech(header: &str) -> bool {
    Heading::of(header) == Heading::PartOfSpeech
}

/// Whether a field is a part of speech, such as `noun` or `N`.
pub(crate) fn is_part_of_speech(field: &str) -> bool {
    let field = bare(field);
    is_listed(PARTS_OF_SPEECH, &field) || schema::part_of_speech(&[field]).is_some()
}

/// Whether at least half of a field's words are grammatical tags.
pub(crate) fn names_cell(field: &str) -> bool {
    known_words(field).is_half_or_more()
}

/// Whether a field among the data is tags. A number may be a person but is as likely a count, and
/// many a particle is spelt like a tag.
pub(crate) fn is_tag(field: &str) -> bool {
    is_tag_list(field) || field.contains(char::is_alphabetic) && known_words(field).is_most()
}

/// Whether a field is several tags in a notation that no word has, such as `N;PL` or `num=PL`.
pub(crate) fn is_tag_list(field: &str) -> bool {
    field.contains([';', '|', '=']) && names_cell(field)
}

fn known_words(field: &str) -> Share {
    Share::of(tags::of_header(field).iter().map(|word| {
        let bare = bare(word);
        schema::dimension(word).is_some() || TERMS.split(',').any(|term| bare.starts_with(term))
    }))
}

fn is_listed(list: &str, word: &str) -> bool {
    list.split(',').any(|listed| listed == word)
}
