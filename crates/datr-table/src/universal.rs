//! The parts of speech and features of Universal Dependencies as tags, and back again.
//!
//! A feature has the short tag of UniMorph or the Leipzig rules if there is one. Any other is spelt
//! out, in a way that survives lower case and needs no quotes in a path: `Voice=CauPass` is
//! `voice_cau+pass`, and `Gender[psor]=Fem,Masc` is `gender_psor_fem/masc`.

use std::collections::{BTreeMap, BTreeSet};

use compact_str::{CompactString, format_compact};

use crate::schema;
use crate::tags::Tags;

/// The first tag of each is the one that is given. The others are understood.
const PARTS_OF_SPEECH: [(&str, &str); 17] = [
    ("VERB", "v verb v.ptcp v.cvb v.msdr"),
    ("ADJ", "adj adjective"),
    ("PROPN", "propn"),
    ("NOUN", "n noun"),
    ("PRON", "pro pron pronoun"),
    ("ADV", "adv adverb"),
    ("DET", "det art"),
    ("NUM", "num numeral"),
    ("AUX", "aux"),
    ("ADP", "adp"),
    ("CCONJ", "conj cconj"),
    ("SCONJ", "comp sconj"),
    ("PART", "part"),
    ("INTJ", "intj"),
    ("SYM", "sym"),
    ("PUNCT", "punct"),
    ("X", "x"),
];

/// For each feature, `Value=tag`, and then any tags that are understood but are not among the
/// schema's names for that one. No tag stands twice, or is also a part of speech that is given.
const FEATURES: &[(&str, &str)] = &[
    ("Abbr", "Yes=abbr"),
    ("Animacy", "Anim=anim Inan=inan Hum=hum Nhum=nhum"),
    ("Aspect", "Imp=ipfv Perf=pfv=prf Prog=prog Prosp=prosp Iter=iter Hab=hab"),
    (
        "Case",
        "Nom=nom Acc=acc Gen=gen Dat=dat Voc=voc Loc=loc=prep Ins=ins Abl=abl=at+abl Abs=abs \
         Erg=erg Par=prt Ess=ess Tra=trans Com=com Abe=priv Ine=ine=in+ess Ill=ill=in+all \
         Ela=ela=in+abl Ade=ade=at+ess All=all=at+all Ben=ben Equ=eqtv Cmp=compv Ter=term Cau=prp",
    ),
    ("Clusivity", "In=incl Ex=excl"),
    ("Definite", "Def=def Ind=indf Spec=spec"),
    ("Degree", "Cmp=cmpr Sup=sprl Equ=eqt"),
    ("Deixis", "Prox=prox Med=med Remt=remt Nvis=nvis Abv=abv Even=even Bel=bel"),
    ("Evident", "Fh=fh Nfh=nfh"),
    ("Gender", "Masc=masc=m Fem=fem=f Neut=neut"),
    (
        "Mood",
        "Ind=ind Imp=imp Cnd=cond Pot=pot Sub=sbjv Jus=jus Prp=purp Qot=quot Opt=opt Des=des \
         Nec=oblig Irr=irr Adm=adm",
    ),
    ("NumType", "Card=card Ord=ord Dist=distr"),
    ("Number", "Sing=sg Plur=pl Dual=du Tri=tri Pauc=pauc Grpa=gpauc Grpl=grpl Inv=invn"),
    ("Person", "0=0 1=1 2=2 3=3 4=4"),
    ("Polarity", "Pos=pos Neg=neg"),
    ("Polite", "Infm=infm Form=form Elev=elev Humb=humb"),
    ("Poss", "Yes=poss"),
    ("PronType", "Dem=dem Int=int Rel=rel"),
    ("Reflex", "Yes=refl"),
    ("Tense", "Pres=prs Past=pst=aor Fut=fut Imp=impf Pqp=plup"),
    (
        "VerbForm",
        "Fin=fin Inf=inf Part=ptcp=v.ptcp Conv=cvb=v.cvb Vnoun=nmlz=v.msdr Ger=ger Gdv=gdv Sup=sup",
    ),
    ("Voice", "Act=act Mid=mid Pass=pass Antip=antip Dir=dir Inv=inv Cau=caus Rcp=recp"),
];

/// Further names that are known, so that their inner capitals need no mark.
const OTHER_NAMES: &str = "AdjType AdpType AdvType ConjType DeixisRef ExtPos Form InflClass \
    NameType NounClass NounType NumForm PartType PrepCase PrepForm PunctSide PunctType VerbType";

/// UniMorph joins a possessor's person and number in one tag, such as `pss3s`.
const POSSESSOR: [&str; 2] = ["Person[psor]", "Number[psor]"];
const POSSESSOR_NUMBERS: [(&str, &str); 3] = [("Sing", "s"), ("Plur", "p"), ("Dual", "d")];

/// A cell as Universal Dependencies has it.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Universal {
    /// The UPOS field, if a tag names a part of speech.
    pub upos: Option<&'static str>,
    /// The FEATS field, which is `_` if there are no features.
    pub feats: String,
    /// The tags that say neither.
    pub others: Vec<CompactString>,
}

impl Universal {
    /// What `tags` say, whether they came from a treebank, from UniMorph or from a spreadsheet.
    ///
    /// ```
    /// let cell = datr_table::Universal::of(&["N", "Genitive", "pl", "pss1s"]);
    /// assert_eq!(cell.upos, Some("NOUN"));
    /// assert_eq!(cell.feats, "Case=Gen|Number=Plur|Number[psor]=Sing|Person[psor]=1");
    /// ```
    pub fn of(tags: &[impl AsRef<str>]) -> Self {
        let tags: Tags =
            tags.iter().map(|tag| CompactString::from_str_to_lowercase(tag.as_ref())).collect();
        let names = |list: &str, tag: &str| list.split(' ').any(|name| name == tag);
        let part_of_speech =
            PARTS_OF_SPEECH.iter().find(|(_, list)| tags.iter().any(|tag| names(list, tag)));
        let (mut values, mut others) = (BTreeMap::<String, BTreeSet<String>>::new(), Vec::new());
        for tag in tags {
            let features = features_of(&tag).unwrap_or_default();
            if features.is_empty() && !part_of_speech.is_some_and(|(_, list)| names(list, &tag)) {
                others.push(tag);
            }
            for (name, value) in features {
                values.entry(name).or_default().insert(value);
            }
        }
        let feats = values.into_iter().map(|(name, set)| format!("{name}={}", sorted(set, ",")));
        let feats = Some(sorted(feats, "|")).filter(|feats| !feats.is_empty());
        Self { upos: part_of_speech.map(|it| it.0), feats: feats.unwrap_or("_".into()), others }
    }
}

/// The tag for a UPOS. One that is not universal is its own tag.
pub(crate) fn part_of_speech_tag(upos: &str) -> CompactString {
    let known = PARTS_OF_SPEECH.iter().find(|(name, _)| name.eq_ignore_ascii_case(upos));
    let tag = known.and_then(|(_, list)| list.split(' ').next());
    CompactString::from_str_to_lowercase(tag.unwrap_or(upos))
}

/// The tags for the names and values of FEATS.
pub(crate) fn feature_tags(features: &[(&str, &str)]) -> Tags {
    let [person, number] =
        POSSESSOR.map(|name| features.iter().find(|it| it.0 == name).map(|it| it.1));
    let person = person.filter(|person| matches!(*person, "1" | "2" | "3" | "4"));
    let number = POSSESSOR_NUMBERS.iter().find(|it| person.is_some() && Some(it.0) == number);
    let tag = |&(name, values): &(&str, &str)| match person {
        Some(person) if name == POSSESSOR[0] => {
            Some(format_compact!("pss{person}{}", number.map_or("", |it| it.1)))
        }
        _ if name == POSSESSOR[1] && number.is_some() => None,
        _ => Some(short_tag(name, values).unwrap_or_else(|| long_tag(name, values))),
    };
    features.iter().filter_map(tag).collect()
}

/// Each feature's name, one of its values, and the tags for that.
fn short_tags() -> impl Iterator<Item = (&'static str, &'static str, &'static str)> {
    FEATURES.iter().flat_map(|&(name, list)| {
        list.split(' ').filter_map(|it| it.split_once('=')).map(move |it| (name, it.0, it.1))
    })
}

fn short_tag(name: &str, values: &str) -> Option<CompactString> {
    let tag = |value| short_tags().find(|it| (it.0, it.1) == (name, value))?.2.split('=').next();
    Some(values.split(',').map(tag).collect::<Option<Vec<_>>>()?.join("/").into())
}

fn long_tag(name: &str, values: &str) -> CompactString {
    let (name, layer) = name.trim_end_matches(']').split_once('[').unwrap_or((name, ""));
    let name = if known_names().any(|it| it == name) { name.to_lowercase() } else { lower(name) };
    let values = values.split(',').map(lower).collect::<Vec<_>>().join("/");
    let parts = [name.as_str(), layer, &values].into_iter().filter(|part| !part.is_empty());
    parts.collect::<Vec<_>>().join("_").into()
}

fn known_names() -> impl Iterator<Item = &'static str> {
    FEATURES.iter().map(|it| it.0).chain(OTHER_NAMES.split(' '))
}

type Features = Vec<(String, String)>;

fn features_of(tag: &str) -> Option<Features> {
    short_features(tag).or_else(|| possessor(tag)).or_else(|| {
        // A Paralex id such as `nom_sg` is short tags, though it looks like a long one.
        let is_named =
            known_names().any(|name| tag.split('_').next() == Some(&name.to_lowercase()));
        let parts = tag.split(['_', '/', '+', '.', ';', ',', ':']).filter(|it| !it.is_empty());
        let parts: Option<Vec<_>> = parts.map(short_features).collect();
        parts.filter(|_| !is_named).map(|parts| parts.concat()).or_else(|| long_features(tag))
    })
}

fn short_features(tag: &str) -> Option<Features> {
    let find = |fits: &dyn Fn(&str) -> bool| {
        let (name, value, _) = short_tags().find(|it| it.2.split('=').any(fits))?;
        Some((name.to_owned(), value.to_owned()))
    };
    find(&|known| known == tag).map(|feature| vec![feature]).or_else(|| {
        let is_simple = tag.chars().all(char::is_alphanumeric);
        let meanings = Some(schema::features(tag)).filter(|it| is_simple && !it.is_empty())?;
        let synonym = |meaning| find(&|known| schema::feature(known) == Some(meaning));
        // The tags of an open family, such as `pss1s`, all have the schema's first place.
        meanings.into_iter().map(synonym).collect::<Option<_>>().filter(|_| !tag.starts_with("pss"))
    })
}

fn possessor(tag: &str) -> Option<Features> {
    let (person, number) = tag.strip_prefix("pss")?.split_at_checked(1)?;
    let mut features = vec![(POSSESSOR[0].into(), person.parse::<u8>().ok()?.to_string())];
    if !number.is_empty() {
        let (value, _) = POSSESSOR_NUMBERS.iter().find(|it| it.1 == number)?;
        features.push((POSSESSOR[1].into(), (*value).into()));
    }
    Some(features)
}

fn long_features(tag: &str) -> Option<Features> {
    let is_word = |part: &&str| {
        part.starts_with(|c: char| c.is_ascii_alphanumeric())
            && part.chars().all(|c| c.is_ascii_alphanumeric() || "+/".contains(c))
    };
    let parts: Vec<&str> = tag.split(['_', '=']).collect();
    let (name, layer, values) = match parts[..] {
        _ if !parts.iter().all(is_word) => return None,
        [name, values] => (name, String::new(), values),
        [name, layer, values] => (name, format!("[{layer}]"), values),
        _ => return None,
    };
    let known = known_names().find(|known| known.eq_ignore_ascii_case(name));
    let name = known.map_or_else(|| raise(name), String::from) + &layer;
    Some(values.split('/').map(|value| (name.clone(), raise(value))).collect())
}

/// `CauPass` as `cau+pass`.
fn lower(word: &str) -> String {
    let marked = word.char_indices().flat_map(|(at, letter)| {
        (at > 0 && letter.is_ascii_uppercase()).then_some('+').into_iter().chain([letter])
    });
    marked.collect::<String>().to_lowercase()
}

/// `cau+pass` as `CauPass`.
fn raise(word: &str) -> String {
    let parts = word.split('+').filter_map(|part| part.split_at_checked(1));
    parts.map(|(first, rest)| first.to_uppercase() + rest).collect()
}

/// CoNLL-U sorts features and their values without regard to case.
fn sorted(items: impl IntoIterator<Item = String>, separator: &str) -> String {
    let mut items: Vec<String> = items.into_iter().collect();
    items.sort_by_cached_key(|item| item.to_lowercase());
    items.join(separator)
}
