//! What tags mean: the dimensions of the UniMorph schema (Sylak-Glassman 2016), with the Leipzig
//! abbreviations and English names that spreadsheets use for the same features.

use std::sync::LazyLock;

use compact_str::CompactString;
use rustc_hash::FxHashMap;

/// A category of inflection. The order is the one in which grammars nest their tables, outermost
/// first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[allow(missing_docs, reason = "the names are the schema's")]
pub enum Dimension {
    PartOfSpeech,
    Finiteness,
    Valency,
    Voice,
    Polarity,
    Interrogativity,
    Evidentiality,
    Mood,
    Tense,
    Aspect,
    Aktionsart,
    Comparison,
    Definiteness,
    Deixis,
    Possession,
    Politeness,
    Number,
    Person,
    Gender,
    Animacy,
    Case,
    Argument,
    InformationStructure,
    SwitchReference,
    LanguageSpecific,
}

/// Each dimension's features in their customary order. `=` joins the names of one feature.
const FEATURES: &[(Dimension, &str)] = &[
    (
        Dimension::PartOfSpeech,
        "n propn adj pro clf art det v v.ptcp v.msdr v.cvb adv aux adp comp conj num part intj",
    ),
    (
        Dimension::Finiteness,
        "fin nfin=inf=infinitive ptcp=participle=pp ger=gerund=gerundive sup=supine cvb=converb",
    ),
    (Dimension::Valency, "imprs intr tr ditr refl=reflexive recp caus=causative appl"),
    (
        Dimension::Voice,
        "act=active mid=middle pass=passive antip dir inv agfoc pfoc lfoc bfoc acfoc ifoc cfoc",
    ),
    (Dimension::Polarity, "pos=positive=affirmative neg=negative"),
    (Dimension::Interrogativity, "decl int"),
    (Dimension::Evidentiality, "fh drct sen visu nvsen aud nfh quot rprt hrsy infer assum"),
    (
        Dimension::Mood,
        "ind=indic=indicative sbjv=subj=subjunctive real irr cond=conditional opt=optative \
         pot=potential imp=imper=imperative jus=jussive auprp aunprp purp inten lkly adm oblig deb \
         perm ded sim",
    ),
    (
        Dimension::Tense,
        "prs=pres=present pst=past=pret=preterite aor=aorist fut=future immed hod 1day rct rmt",
    ),
    (
        Dimension::Aspect,
        "ipfv=impf=imperfect=imperfective pfv=perfective prf=perf=perfect plup=pluperfect \
         prog=progressive prosp iter hab=habitual",
    ),
    (Dimension::Aktionsart, "stat dyn tel atel pct dur ach accmp semel acty"),
    (Dimension::Comparison, "cmpr=comparative sprl=superlative ab rl eqt"),
    (Dimension::Definiteness, "indf=indef=indefinite=ndef def=definite spec nspec strong weak"),
    (Dimension::Deixis, "prox med remt ref1 ref2 noref phor vis nvis abv even bel"),
    (Dimension::Possession, "aln naln poss=possessive"),
    (Dimension::Politeness, "infm form elev humb pol avoid low high stelv stsupr lit foreg col"),
    (Dimension::Number, "sg=sing=singular du=dual tri pauc gpauc pl=plur=plural grpl invn"),
    (Dimension::Person, "0 1=1st=first 2=2nd=second 3=3rd=third 4 incl excl prx obv"),
    (Dimension::Gender, "masc=masculine fem=feminine neut=neuter"),
    (Dimension::Animacy, "anim inan hum nhum"),
    (
        Dimension::Case,
        "nom=nominative noms abs=absolutive erg=ergative gen=genitive dat=dative \
         acc=accusative=akk voc=vocative abl=ablative ins=inst=instr=instrumental loc=locative \
         prep=prepositional obl=oblique prt=partitive ess=essive trans=translative ine=inessive \
         ela=elative ill=illative ade=adessive all=allative com=comitative priv=abessive ben prp \
         rel compv eqtv propr avr frml byway inter at post in circ ante apud on onhr onvr sub rem \
         apprx term",
    ),
    (Dimension::InformationStructure, "top foc"),
    (Dimension::SwitchReference, "ss ssadv ds dsadv or simma seqma log"),
];

/// Open families of tags, such as `PSS1S` and `BANTU7`.
const FAMILIES: &[(&str, Dimension)] = &[
    ("pss", Dimension::Possession),
    ("arg", Dimension::Argument),
    ("bantu", Dimension::Gender),
    ("nakh", Dimension::Gender),
    ("lgspec", Dimension::LanguageSpecific),
];

/// The schema's tags that a dot does not cut in two.
pub(crate) const FEATURES_WITH_DOTS: [&str; 3] = ["v.ptcp", "v.msdr", "v.cvb"];

/// A dimension, and a place among its features.
pub(crate) type Feature = (Dimension, usize);

static FEATURE_BY_NAME: LazyLock<FxHashMap<&str, Feature>> = LazyLock::new(|| {
    let mut features = FxHashMap::default();
    for &(dimension, list) in FEATURES {
        for (rank, names) in list.split(' ').enumerate() {
            features.extend(names.split('=').map(|name| (name, (dimension, rank))));
        }
    }
    features
});

impl Dimension {
    /// The dimension of a lower-case tag. A compound such as `in+abl`, `masc/fem` or
    /// `gen(def;pl)` has that of its first part.
    pub fn of(tag: &str) -> Option<Self> {
        let first = || tag.split(|c: char| !c.is_alphanumeric()).next().and_then(feature);
        feature(tag).or_else(first).map(|(dimension, _)| dimension)
    }
}

/// The part of speech among lower-case UniMorph tags; `v.ptcp` and the like are `v`.
pub fn part_of_speech(tags: &[impl AsRef<str>]) -> Option<&'static str> {
    // Tags come in any order, so precedence settles `ADJ;N`, where `N` means neuter.
    const BY_PRECEDENCE: [&str; 16] = [
        "v", "adj", "propn", "n", "pro", "adv", "art", "det", "num", "clf", "aux", "adp", "conj",
        "comp", "part", "intj",
    ];
    let names = |tag: &str, name| tag == name || name == "v" && tag.starts_with("v.");
    BY_PRECEDENCE.into_iter().find(|name| tags.iter().any(|tag| names(tag.as_ref(), *name)))
}

/// The feature that a simple lower-case tag names.
pub(crate) fn feature(tag: &str) -> Option<Feature> {
    FEATURE_BY_NAME.get(tag).copied().or_else(|| {
        let &(prefix, dimension) = FAMILIES.iter().find(|(prefix, _)| tag.starts_with(prefix))?;
        // Words such as `argue` are no tags.
        let rest = &tag[prefix.len()..];
        let in_family = dimension != Dimension::Argument
            || rest.contains(|c: char| c.is_ascii_digit())
            || ["sg", "du", "pl"].iter().any(|number| rest.ends_with(number));
        in_family.then_some((dimension, 0))
    })
}

/// The schema's own name for the feature that a word such as `genitive` names.
pub(crate) fn short_name(word: &str) -> Option<&'static str> {
    let &(dimension, rank) = FEATURE_BY_NAME.get(word)?;
    let (_, list) = FEATURES.iter().find(|(other, _)| *other == dimension)?;
    list.split(' ').nth(rank)?.split('=').next()
}

/// The features that a tag names: one for `gen`, two for `3sg`, three for `gen(def;pl)`.
pub(crate) fn features(tag: &str) -> Vec<Feature> {
    if let Some(feature) = feature(tag) {
        return vec![feature];
    }
    let of_part = |part: &str| {
        let person_and_number = || {
            let (person, number) = part.split_at_checked(1)?;
            let number = match number {
                "s" => "sg",
                "p" => "pl",
                other => other,
            };
            let person = feature(person).filter(|feature| feature.0 == Dimension::Person)?;
            Some(vec![person, feature(number)?])
        };
        feature(part).map(|feature| vec![feature]).or_else(person_and_number)
    };
    tag.split(|c: char| !c.is_alphanumeric()).filter_map(of_part).flatten().collect()
}

/// The dimension of the first feature that a tag names, in any letter case.
pub(crate) fn dimension(tag: &str) -> Option<Dimension> {
    features(&tag.to_lowercase()).first().map(|&(dimension, _)| dimension)
}

/// A key that sorts cells as grammars do: singular before plural, nominative before genitive.
pub(crate) fn customary_order(tags: &[CompactString]) -> impl Ord + use<> {
    let mut key = [const { Vec::new() }; Dimension::LanguageSpecific as usize + 1];
    for (dimension, rank) in tags.iter().flat_map(|tag| features(&tag.to_lowercase())) {
        key[dimension as usize].push(rank);
    }
    key.iter_mut().for_each(|ranks| ranks.sort_unstable());
    key
}
