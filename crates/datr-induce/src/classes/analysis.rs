//! Cutting a lexeme's forms into stems and affixes: on their own, or as a class would have them.

use datr_morph::{shared_root, stem_within};
use smallvec::{SmallVec, smallvec};

use super::departures::Departures;
use super::pattern::{Affixes, Alternant, MOST_ALTERNANTS, Pattern, Stems};
use super::{Class, Conditions};
use crate::Notation;
use crate::allomorphy::trim;
use crate::corpus::{Corpus, Form, Gaps, Lexeme};
use crate::cost::{self, Cost};
use crate::notation::{split_marked, without_affixes};
use crate::tally::commonest;

/// How many different forms the root is sought in.
const MOST_FORMS: usize = 48;

/// A lexeme's forms, cut up.
#[derive(Clone, Debug)]
pub(crate) struct Analysis<'a> {
    pub(crate) stems: Stems<'a>,
    /// One for each of its forms.
    pub(crate) patterns: Vec<Pattern<'a>>,
    /// About what its stems and exceptions will cost to state.
    pub(crate) cost: Cost,
}

impl<'a> Analysis<'a> {
    /// The analysis that the lexeme's own forms suggest.
    pub(crate) fn alone(corpus: &Corpus, lexeme: &Lexeme<'a>) -> Self {
        let own =
            || Self::round(corpus, lexeme, lexeme.root.unwrap_or_else(|| own_root(corpus, lexeme)));
        let Some(respelt) = &lexeme.respelt else { return own() };
        let underlying = Self::round(corpus, lexeme, respelt.root);
        if respelt.is_regular {
            underlying
        } else {
            std::cmp::min_by_key(own(), underlying, |it| it.cost)
        }
    }

    fn round(corpus: &Corpus, lexeme: &Lexeme<'a>, root: &'a str) -> Self {
        let mut stems = Stems::of_root(root);
        let mut known = Vec::<(&str, Affixes)>::new();
        let mut cut = |form: &'a str| {
            if !corpus.is_divisible(form) || root.is_empty() {
                return Affixes::whole(form);
            }
            if corpus.notation == Notation::Morphs {
                return as_given(form, &mut stems, Alternant::ROOT, 1);
            }
            if let Some((prefix, suffix)) = corpus.notation.around(form, root) {
                return Affixes { prefix, suffix, alternant: Some(Alternant::ROOT) };
            }
            if let Some((_, affixes)) = known.iter().rev().take(MOST_FORMS).find(|it| it.0 == form)
            {
                return *affixes;
            }
            let with_stem = stem_within(corpus.notation, root, form).and_then(|stem| {
                let alternant =
                    Some(alternant_for(&mut stems, &form[stem.clone()], Alternant::ROOT, 1)?);
                Some(Affixes { prefix: &form[..stem.start], suffix: &form[stem.end..], alternant })
            });
            known.push((form, with_stem.unwrap_or(Affixes::whole(form))));
            known[known.len() - 1].1
        };
        let patterns: Vec<_> = lexeme
            .forms
            .iter()
            .map(|form| sorted(form.variants.iter().map(|it| cut(it))))
            .collect();
        let miscuts = patterns
            .iter()
            .enumerate()
            .map(|(position, it)| corpus.miscut(lexeme, position, &stems, it));
        Self { cost: stems.cost() + miscuts.sum::<Cost>(), stems, patterns }
    }

    /// Whether the root is all that it has to state.
    pub(crate) fn is_regular(&self) -> bool {
        self.cost <= cost::letters(self.stems.root())
    }

    /// The analysis in which what a stem adds to a shorter one goes to the affixes, if any does.
    pub(crate) fn with_fewer_stems(&self, corpus: &Corpus, lexeme: &Lexeme<'a>) -> Option<Self> {
        let shortest = |alternant: Alternant| {
            let is_within = |&other: &Alternant| {
                corpus.notation.around(self.stems.get(alternant), self.stems.get(other)).is_some()
            };
            self.stems
                .alternants()
                .filter(is_within)
                .min_by_key(|&other| self.stems.get(other).len())
                .unwrap_or(alternant)
        };
        let root = if lexeme.root.is_some() { Alternant::ROOT } else { shortest(Alternant::ROOT) };
        let mut stems = Stems::of_root(self.stems.get(root));
        let mut recut = |(form, pattern): (&Form<'a>, &Pattern<'a>)| {
            let (form, (old, alternant)) = form.single().zip(Affixes::of(pattern))?;
            let stem = self.stems.get(shortest(alternant));
            let start =
                old.prefix.len() + corpus.notation.around(self.stems.get(alternant), stem)?.0.len();
            let (prefix, suffix) = form.get(..start).zip(form.get(start + stem.len()..))?;
            Some(smallvec![Affixes {
                prefix,
                suffix,
                alternant: Some(alternant_for(&mut stems, stem, Alternant::ROOT, 1)?)
            }])
        };
        if corpus.notation == Notation::Morphs || !self.stems.has_others() {
            return None;
        }
        let patterns = lexeme.forms.iter().zip(&self.patterns).map(&mut recut).collect::<Vec<_>>();
        let whole = |form: &Form<'a>| form.variants.iter().map(|it| Affixes::whole(it)).collect();
        let patterns = patterns
            .into_iter()
            .zip(&lexeme.forms)
            .map(|(it, form)| it.unwrap_or_else(|| whole(form)))
            .collect();
        (stems.others().count() < self.stems.others().count()).then(|| Self {
            cost: stems.cost(),
            stems,
            patterns,
        })
    }

    /// The analysis in which the one stem is the start or the end that all these stems share. What one
    /// word shows as a change within its stem, as in *amas, amis*, others may show to be an affix.
    pub(crate) fn with_one_stem(&self, corpus: &Corpus, lexeme: &Lexeme<'a>) -> Option<Self> {
        let is_free = lexeme.root.is_none() && corpus.notation != Notation::Morphs;
        if !is_free || !self.stems.has_others() {
            return None;
        }
        let stems = self.stems.alternants().map(|it| (it, self.stems.get(it))).collect();
        let (start, _, end) = trim(corpus.notation, &stems);
        let root = if end.len() > start.len() { end.trim_ascii_start() } else { start };
        (!root.is_empty()).then(|| Self::round(corpus, lexeme, root))
    }

    /// The cheaper of the analyses with the root that `class` suggests and with the lexeme's own.
    pub(crate) fn under<'o>(
        (corpus, conditions): (&Corpus<'a>, &Conditions<'a>),
        lexeme: &Lexeme<'a>,
        class: &Class<'a>,
        alone: impl Fn() -> &'o Self,
    ) -> Self
    where
        'a: 'o,
    {
        let expected: Vec<_> =
            lexeme.forms.iter().map(|form| class.pattern(conditions, lexeme, form.cell)).collect();
        let cutter = Cutter { corpus, conditions, lexeme, class, expected: &expected };
        let candidates = stem_candidates(corpus, lexeme, expected.iter().map(Option::as_deref));
        let root = lexeme
            .root
            .or_else(|| suggested_root(&candidates))
            .unwrap_or_else(|| alone().stems.root());
        let first = cutter.cut(stems(&candidates, root), &alone);
        if first.is_regular() || alone().stems.root() == root {
            return first;
        }
        let second = cutter.cut(stems(&candidates, alone().stems.root()), &alone);
        if second.cost < first.cost { second } else { first }
    }
}

/// What each form leaves without the affixes expected of it, with the alternant expected.
type Candidates<'a> = SmallVec<[(Alternant, &'a str); 32]>;

#[inline]
fn stem_candidates<'a: 'p, 'p>(
    corpus: &Corpus,
    lexeme: &Lexeme<'a>,
    expected: impl Iterator<Item = Option<&'p [Affixes<'a>]>>,
) -> Candidates<'a> {
    let candidate = |(form, pattern): (&Form<'a>, Option<&[Affixes]>)| {
        let ((affixes, alternant), form) = (Affixes::of(pattern?)?, form.single()?);
        let stem = match corpus.notation {
            Notation::Morphs => split_marked(form)?[1],
            Notation::Atoms | Notation::Words(_) => {
                corpus.notation.between(form, affixes.prefix, affixes.suffix)?
            }
        };
        (!stem.is_empty() && corpus.is_divisible(form)).then_some((alternant, stem))
    };
    lexeme.forms.iter().zip(expected).filter_map(candidate).collect()
}

fn suggested_root<'a>(candidates: &Candidates<'a>) -> Option<&'a str> {
    let lowest = candidates.iter().map(|(alternant, _)| *alternant).min()?;
    commonest_of_alternant(candidates, lowest)
}

fn commonest_of_alternant<'a>(
    candidates: &Candidates<'a>,
    alternant: Alternant,
) -> Option<&'a str> {
    Some(commonest(candidates.iter().filter(|it| it.0 == alternant).map(|it| (it.1, 1)))?.0)
}

fn stems<'a>(candidates: &Candidates<'a>, root: &'a str) -> Stems<'a> {
    let mut stems = Stems::of_root(root);
    let highest = candidates.iter().map(|(alternant, _)| alternant.index()).max().unwrap_or(0);
    for alternant in (1..=highest).map(Alternant::new) {
        stems.set(alternant, commonest_of_alternant(candidates, alternant).unwrap_or(root));
    }
    stems
}

/// The alternant that has `stem`, or else a new one from `first_free` on, if there is room.
fn alternant_for<'a>(
    stems: &mut Stems<'a>,
    stem: &'a str,
    preferred: Alternant,
    first_free: usize,
) -> Option<Alternant> {
    if stems.get(preferred) == stem {
        return Some(preferred);
    }
    stems.0.iter().position(|&other| other == stem).map(Alternant::new).or_else(|| {
        let alternant = Some(stems.0.len().max(first_free))
            .filter(|&it| it < MOST_ALTERNANTS)
            .map(Alternant::new)?;
        stems.set(alternant, stem);
        Some(alternant)
    })
}

/// A form cut where the table cuts it. Only its stem alternant is left to choose.
fn as_given<'a>(
    form: &'a str,
    stems: &mut Stems<'a>,
    preferred: Alternant,
    first_free: usize,
) -> Affixes<'a> {
    let affixes = split_marked(form).and_then(|[prefix, stem, suffix]| {
        Some(Affixes {
            prefix,
            suffix,
            alternant: Some(alternant_for(stems, stem, preferred, first_free)?),
        })
    });
    affixes.unwrap_or(Affixes::whole(form))
}

/// The root that the forms share. Facts need have none, as where they are only attributes.
fn own_root<'a>(corpus: &Corpus, lexeme: &Lexeme<'a>) -> &'a str {
    let all = lexeme.forms.iter().flat_map(|form| &form.variants).copied();
    if corpus.notation == Notation::Morphs {
        // Of stems that are equally common, the lemma's is the root, and that is the last form.
        let stems = all.rev().filter_map(split_marked).take(MOST_FORMS);
        return commonest(stems.map(|[_, stem, _]| (stem, 1))).map_or("", |it| it.0);
    }
    let mut forms: Vec<&str> =
        all.filter(|form| !form.is_empty() && corpus.is_divisible(form)).collect();
    let lemma = corpus.lemma.and_then(|_| forms.last().copied());
    let usual = commonest(forms.iter().take(MOST_FORMS).map(|&form| (form, 1)));
    forms.sort_unstable();
    forms.dedup();
    let stride = forms.len().div_ceil(MOST_FORMS).max(1);
    let middle = forms.get(forms.len() / 2).copied();
    let mut references = lemma.into_iter().chain(usual.map(|it| it.0)).chain(middle);
    let shared = references.find_map(|reference| {
        let others: Vec<&str> =
            forms.iter().copied().step_by(stride).filter(|&it| it != reference).collect();
        shared_root(corpus.notation, reference, &others)
    });
    let repeated = usual.filter(|(_, count)| *count > 1 || corpus.gaps != Gaps::Open);
    shared.or(repeated.map(|it| it.0)).unwrap_or("")
}

fn sorted<'a>(affixes: impl Iterator<Item = Affixes<'a>>) -> Pattern<'a> {
    let mut pattern: Pattern = affixes.collect();
    pattern.sort_unstable();
    pattern
}

/// Cuts a lexeme's forms so that they depart from a class as little as may be.
struct Cutter<'c, 'a> {
    corpus: &'c Corpus<'a>,
    conditions: &'c Conditions<'a>,
    lexeme: &'c Lexeme<'a>,
    class: &'c Class<'a>,
    expected: &'c [Option<Pattern<'a>>],
}

impl<'a> Cutter<'_, 'a> {
    fn cut<'o>(&self, mut stems: Stems<'a>, alone: &impl Fn() -> &'o Analysis<'a>) -> Analysis<'a>
    where
        'a: 'o,
    {
        let Self { lexeme, class, conditions, .. } = *self;
        let (mut patterns, mut departures) =
            (Vec::with_capacity(lexeme.forms.len()), Departures::new(!stems.root().is_empty()));
        let (mut copies, mut miscuts) = (Vec::new(), 0);
        for (position, (form, expected)) in lexeme.forms.iter().zip(self.expected).enumerate() {
            let is_given = |it: &&Pattern| self.corpus.gives_form(lexeme, position, &stems, it);
            if let Some(expected) = expected.as_ref().filter(is_given) {
                patterns.push(expected.clone());
                continue;
            }
            let pattern = sorted(
                form.variants.iter().map(|it| self.cut_form(it, position, &mut stems, alone)),
            );
            miscuts += self.corpus.miscut(lexeme, position, &stems, &pattern);
            // A form that a condition takes from another cell follows any exception there.
            match class.source(conditions, lexeme, form.cell).and_then(|cell| lexeme.position(cell))
            {
                Some(source) if lexeme.forms[source].variants == form.variants => {
                    copies.push((position, source))
                }
                Some(_) | None => departures.add(&pattern, expected.as_deref()),
            }
            patterns.push(pattern);
        }
        for (position, source) in copies {
            patterns[position] = patterns[source].clone();
        }
        let root = stems.root();
        for (alternant, stem) in stems.alternants().zip(&mut stems.0).skip(1) {
            if !patterns.iter().flatten().any(|affixes| affixes.alternant == Some(alternant)) {
                *stem = root;
            }
        }
        Analysis { cost: stems.cost() + departures.cost() + miscuts, stems, patterns }
    }

    /// Keeps the expected affixes round another stem, or else a known stem within other affixes.
    fn cut_form<'o>(
        &self,
        form: &'a str,
        position: usize,
        stems: &mut Stems<'a>,
        alone: &impl Fn() -> &'o Analysis<'a>,
    ) -> Affixes<'a>
    where
        'a: 'o,
    {
        let (notation, first_free) = (self.corpus.notation, self.class.alternants);
        if !self.corpus.is_divisible(form) {
            return Affixes::whole(form);
        }
        let expected = self.expected[position].as_deref().and_then(|it| Affixes::of(it.get(..1)?));
        let preferred = expected.map_or(Alternant::ROOT, |(_, alternant)| alternant);
        if notation == Notation::Morphs {
            return as_given(form, stems, preferred, first_free);
        }
        let with_alternant = |alternant: Alternant| {
            let (prefix, suffix) = notation.around(form, stems.get(alternant))?;
            Some(Affixes { prefix, suffix, alternant: Some(alternant) })
        };
        let longest =
            || stems.alternants().rev().filter_map(with_alternant).max_by_key(|it| -it.cost());
        let with_known_stem = with_alternant(preferred).or_else(longest);

        let other_stem = expected.and_then(|(it, _)| notation.between(form, it.prefix, it.suffix));
        let is_likely = |stem: &&str| {
            let is_bare = stem.len() == form.len();
            !stem.is_empty()
                && (stems.0.contains(stem)
                    || self.recurs(stem, form)
                    || with_known_stem.is_none() && !is_bare)
        };
        if let Some((stem, (affixes, _))) = other_stem.filter(is_likely).zip(expected)
            && let Some(alternant) = alternant_for(stems, stem, preferred, first_free)
        {
            return Affixes { alternant: Some(alternant), ..affixes };
        }
        let own = || {
            let alone = alone();
            let own =
                alone.patterns[position].iter().find(|it| alone.stems.give(&[**it], &[form]))?;
            Some(Affixes {
                alternant: Some(alternant_for(
                    stems,
                    alone.stems.get(own.alternant?),
                    preferred,
                    first_free,
                )?),
                ..*own
            })
        };
        with_known_stem.or_else(own).unwrap_or(Affixes::whole(form))
    }

    /// Whether the expected affixes also leave `stem` of a form other than `form`.
    fn recurs(&self, stem: &str, form: &str) -> bool {
        self.lexeme.forms.iter().zip(self.expected).any(|(other, expected)| {
            let pair = other.single().zip(expected.as_deref().and_then(Affixes::of));
            pair.is_some_and(|(other, (it, _))| {
                other.len() == it.prefix.len() + stem.len() + it.suffix.len()
                    && other != form
                    && without_affixes(other, it.prefix, it.suffix) == Some(stem)
            })
        })
    }
}
