//! What letters usually stand for, in the IPA and in alphabets. It only proposes: evidence decides.

use unicode_normalization::char::decompose_canonical;

/// A set of the [`FEATURES`], by position.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Features(u32);

/// Each feature with the letters that have it. The first two also follow from the others.
pub(crate) const FEATURES: [(&str, &str); 26] = [
    ("vowel", "აეიოუաեէըիոօ\u{64b}\u{64c}\u{64d}\u{652}\u{5b0}\u{5b1}\u{5b2}\u{5b3}"),
    ("consonant", "ʰʲʷˢˤˠʼьъ\u{651}\u{5bc}\u{5c1}\u{5c2}\u{31a}\u{361}"),
    ("high", "iyuıɨʉɯɪʏʊüűиыуюіїүұιυ\u{64f}\u{650}\u{5b4}\u{5bb}िीुू"),
    ("mid", "eoøɘɵɤəɛœɜɞʌɔöőõеёоэєөεηοω\u{5b5}\u{5b6}\u{5b9}ेो"),
    ("low", "aæɐɶɑɒäåаяәα\u{64e}\u{5b7}\u{5b8}ा"),
    ("front", "iyɪʏeøɛœæɶäöőüűиеэіїєөүәιεη\u{650}\u{5b4}\u{5b5}\u{5b6}िीे"),
    ("back", "uıɨʉɯʊoɘɵɤəɜɞʌɔõaɐɑɒåыуюұёоаяυοωα\u{64e}\u{64f}\u{5b7}\u{5b8}\u{5b9}\u{5bb}ुूोा"),
    ("round", "yuʉʏʊoøɵœɞɔɶɒöőüűåуюёоөүұυοω\u{64f}\u{5b9}\u{5bb}ुूो"),
    ("lax", "ɪʏʊɛœɜɞʌɔ"),
    ("stop", "pbtdʈɖcɟkgɡqɢʔɓɗɠčǰçćʦʣʧʤпбтдкгцчџπτκبتدطضكقءבגדכךפףתטקج"),
    ("fricative", "ɸβfvθðþszʃʒʂʐɕʑxɣχʁħʕhɦɬɮšžşśźßğфвсзшжщхφδσςζγثذسزشصظفخغحعهזחסשהצץ"),
    ("sibilant", "szʃʒʂʐɕʑšžşśźßčǰçćʦʣʧʤсзшжщцчџσςζسزشصזסשצץ"),
    ("nasal", "mɱnɳɲŋɴñńňмнњμνمنמםנן"),
    ("liquid", "lɭʎʟɫłrɾɽʀɹɻлрљλρلرלר"),
    ("glide", "jwɥɰʋйјўوي"),
    ("labial", "pbɓɸβfvmɱwʋпбфвмўπφμبفموבפףמם"),
    ("dental", "tdɗθðþszßʦʣɬɮnlɫłrɾɹʈɖɳɭɽɻтдсзцнлрτδσςζνλρتدطضثذسزصظنلرדתטזסצץנןלר"),
    ("palatal", "cɟʃʒʂʐɕʑšžşśźčǰçćʧʤɲñńňʎjɥшжщчџњљйјشيשج"),
    ("velar", "kgɡɠqɢxɣχʁğŋɴʟʀɰкгхκγكقخغגכךק"),
    ("guttural", "ʔħʕhɦءحعهהח"),
    ("voiceless", "ptʈkqʔčçćʦʧɸfθþsʃʂɕxχħhɬšşśßпткцчфсшщхπτκφσςتطكقءثسشصفخحهפףתטכךקסשצץח"),
    ("voiced", "bdɖɟgɡɢɓɗɠǰʣʤβvðzʒʐʑɣʁʕɦɮžźğбдгџвзжδζγβبدضذزظغعבגדזج"),
    ("obstruent", ""),
    ("sonorant", ""),
    ("accented", "\u{300}\u{301}\u{302}\u{30b}\u{30c}"),
    ("long", "ː\u{304}"),
];

impl Features {
    pub(crate) const VOWEL: Self = Self(1);
    pub(crate) const CONSONANT: Self = Self(1 << 1);

    /// Those of `letter`. `is_vowel` decides where its spelling leaves that open.
    pub(crate) fn of(letter: char, is_vowel: bool) -> Self {
        match Self::usual(letter) {
            _ if matches!(letter, 'y' | 'Y') => Self::implied_by(if is_vowel { 'y' } else { 'j' }),
            usual if usual != Self::default() || !letter.is_alphabetic() => usual,
            _ if is_vowel => Self::VOWEL,
            _ => Self::CONSONANT,
        }
    }

    /// Those that `letter` has in most languages. There are none for `y`, or in an unknown script.
    pub(crate) fn usual(letter: char) -> Self {
        if matches!(letter, 'y' | 'Y') { Self::default() } else { Self::implied_by(letter) }
    }

    /// Those of `letter`, or else of the letter without its marks.
    fn implied_by(letter: char) -> Self {
        let letter = letter.to_lowercase().next().unwrap_or(letter);
        let mut parts = Vec::new();
        decompose_canonical(letter, |part| parts.push(Self::listed(part)));
        let mut features = Self::listed(letter);
        if features == Self::default() {
            features = parts[0];
        }
        parts[1..].iter().fold(features, |all, mark| all.with(*mark)).implied()
    }

    fn listed(letter: char) -> Self {
        let having = FEATURES.iter().enumerate().filter(|(_, (_, all))| all.contains(letter));
        having.fold(Self::default(), |all, (position, _)| all.with(Self::at(position)))
    }

    fn implied(self) -> Self {
        let implications: [(&[&str], &[&str]); 3] = [
            (&["high", "mid", "low"], &["vowel", "sonorant", "voiced"]),
            (&["nasal", "liquid", "glide"], &["consonant", "sonorant", "voiced"]),
            (&["stop", "fricative"], &["consonant", "obstruent"]),
        ];
        let mut all = self;
        for (causes, effects) in implications {
            if self.meets(Self::named(causes)) {
                all = all.with(Self::named(effects));
            }
        }
        all
    }

    pub(crate) fn named(names: &[&str]) -> Self {
        let named = FEATURES.iter().enumerate().filter(|(_, (name, _))| names.contains(name));
        named.fold(Self::default(), |all, (position, _)| all.with(Self::at(position)))
    }

    pub(crate) fn at(position: usize) -> Self {
        Self(1 << position)
    }

    pub(crate) fn with(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    /// Whether the two have a feature in common.
    pub(crate) fn meets(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }

    /// The features that one has and the other lacks.
    pub(crate) fn difference(self, other: Self) -> Self {
        Self(self.0 ^ other.0)
    }

    pub(crate) fn without(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }

    /// Which of `names` it has, a bit for each.
    pub(crate) fn among(self, names: &[&str]) -> u8 {
        names.iter().fold(0, |bits, &name| bits << 1 | u8::from(self.meets(Self::named(&[name]))))
    }

    /// Each of them alone.
    pub(crate) fn each(self) -> impl Iterator<Item = Self> {
        (0..FEATURES.len()).map(Self::at).filter(move |it| it.meets(self))
    }

    pub(crate) fn count(self) -> u32 {
        self.0.count_ones()
    }
}
