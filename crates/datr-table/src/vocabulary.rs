//! The words that people head their columns with.

use crate::{schema, tags};

/// Headers of the lemma's column, the surest first.
const LEMMA: &str = "lemma,lexeme,lexeme id,headword,citation form,citation,dictionary form,\
    lemmas,lexemes,lemme,lema,lexème,lexem,лемма,лексема,word,entry,base form,base,noun,verb,\
    adjective,wort,mot,palabra,слово";

const FORM: &str = "form,forms,wordform,word form,inflected,inflected form,inflection,surface,\
    surface form,orth form,phon form,target,output";

const TAGS: &str = "tags,tag,features,feats,msd,unimorph,analysis,cell";

/// Headers of columns that each give one tag of a form.
const DIMENSIONS: &str = "case,number,person,tense,mood,aspect,voice,degree,definiteness,polarity";

const PART_OF_SPEECH: &str = "pos,upos,part of speech,word class";

/// Words that mark a column as holding no forms, wherever they stand in its header.
const ATTRIBUTE: &str = "gloss,glosses,meaning,translation,definition,sense,english,gender,genus,\
    genre,animacy,class,declension,conjugation,paradigm,type,group,category,pattern,transitivity,\
    valency,auxiliary,stem,root,note,notes,comment,comments,remarks,example,source,reference,page,\
    frequency,freq,count,rank,id,date,etymology,origin,dialect,language,speaker,ipa,pronunciation,\
    transcription,transliteration,bedeutung,übersetzung";

/// A header in a form that does not depend on its case or punctuation.
pub(crate) fn key(header: &str) -> String {
    tags::of_header(header).join(" ")
}

fn position(list: &str, header: &str) -> Option<usize> {
    let key = key(header);
    list.split(',').position(|name| name == key)
}

/// The column that is most surely the lemma's.
pub(crate) fn lemma_column(headers: &[String]) -> Option<usize> {
    let ranked = headers.iter().enumerate().filter_map(|(i, h)| Some((position(LEMMA, h)?, i)));
    ranked.min().map(|(_, column)| column)
}

pub(crate) fn names_lemma(header: &str) -> bool {
    position(LEMMA, header).is_some()
}

pub(crate) fn names_form(header: &str) -> bool {
    position(FORM, header).is_some()
}

pub(crate) fn names_tags(header: &str) -> bool {
    position(TAGS, header).is_some()
}

pub(crate) fn names_dimension(header: &str) -> bool {
    position(DIMENSIONS, header).is_some()
}

/// Whether a column with this header gives each lexeme's part of speech.
pub fn names_part_of_speech(header: &str) -> bool {
    position(PART_OF_SPEECH, header).is_some()
}

pub(crate) fn names_attribute(header: &str) -> bool {
    let is_listed = |word: &str| ATTRIBUTE.split(',').any(|name| name == word);
    names_part_of_speech(header)
        || names_dimension(header)
        || tags::of_header(header).iter().any(|word| is_listed(word))
}

/// Whether at least half of a field's words are grammatical tags.
pub(crate) fn names_cell(field: &str) -> bool {
    let words = tags::of_header(field);
    let known = words.iter().filter(|word| !schema::features(word).is_empty()).count();
    known > 0 && 2 * known >= words.len()
}

/// Whether a field is a header of any sort.
pub(crate) fn is_known(field: &str) -> bool {
    [names_lemma, names_form, names_tags, names_attribute, names_cell].iter().any(|is| is(field))
}
