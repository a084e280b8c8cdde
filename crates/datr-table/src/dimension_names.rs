//! What people call the dimensions of inflection, in headers and in tags such as `num=PL`.

use crate::text::bare;

pub(crate) const DIMENSIONS: &str = "case,number,person,tense,mood,aspect,voice,degree,definiteness,polarity,\
    kasus,casus,cas,caso,numerus,numero,persona,personne,tempus,temps,tiempo,tempo,modus,modo,\
    падеж,число,лицо,время";

/// Whether the key of `key=value` is the name of a dimension, or the start of one.
pub(crate) fn abbreviates_dimension(key: &str) -> bool {
    let key = bare(key);
    let others = ["pos", "upos", "gender", "genus", "animacy", "finiteness", "verbform"];
    key.len() >= 3 && DIMENSIONS.split(',').chain(others).any(|name| name.starts_with(&key))
}
