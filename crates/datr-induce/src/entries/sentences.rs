//! The cheapest sentences that give a placed lexeme the value that it needs at each path.

use smallvec::{SmallVec, smallvec};

use super::Entry;
use super::alternation::Alternation;
use super::placement::Placement;
use super::placer::Placer;
use crate::allomorphy::Allomorphs;
use crate::classes::{Affixes, Alternant, Reading};
use crate::corpus::{Form, Gaps};
use crate::cost::{self, Cost};
use crate::grammar::{Donors, Node, PathId, Requirement, Right, conditional_value};
use crate::slots::Position;

impl<'a> Placement<'_, 'a> {
    /// The cheapest sentences for these stems. With `names_stems`, any may be an alternant and be
    /// referred to; if not, only those to which the class already refers.
    pub(super) fn entry(&self, reading: Reading, names_stems: bool) -> Entry<'a> {
        let Placer { corpus, grammar, .. } = *self.placer;
        let paths = &grammar.paths;
        let (mut requirements, mut relied_on) = (Vec::with_capacity(self.values.len()), Vec::new());
        let strictly = |path, rights| grammar.strictly(path, rights);
        let mut is_named = vec![names_stems; self.stems.0.len()];
        is_named[0] = true;
        for &(path, value) in self.values.iter().filter(|_| !names_stems) {
            if let &Right::Stem(alternant) = grammar.answer(self.class, path)
                && alternant.index() < is_named.len()
            {
                is_named[alternant.index()] |= self.stems.get(alternant) == value;
            }
        }
        let mut require = |path: PathId,
                           variants: &[&'a str],
                           mut rights: SmallVec<[Right<'a>; 1]>| {
            let (answer, mut open) = (grammar.answer(self.class, path), Vec::new());
            if !rights.contains(answer)
                && self.resolve_answer(path, &mut open).is_some_and(|it| self.gives(&it, variants))
            {
                rights.push(answer.clone());
                relied_on.append(&mut open);
            }
            requirements.push(strictly(path, rights));
        };
        for &(path, value) in self.values.iter().filter(|(path, _)| paths.place(*path).0.is_some())
        {
            let is_stem = paths
                .place(path)
                .0
                .is_some_and(|it| self.placer.template.slots[it].position == Position::Stem);
            let alternants = self.stems.alternants().filter(|&alternant| {
                is_stem && self.stems.get(alternant) == value && is_named[alternant.index()]
            });
            let is_root = is_stem && value == self.stems.root();
            require(
                path,
                &[value],
                alternants
                    .map(Right::Stem)
                    .chain((!is_root).then_some(Right::Text(value)))
                    .collect(),
            );
        }
        for (position, form) in self.lexeme.written().iter().enumerate() {
            let rights = if self.is_built[position] {
                smallvec![Right::Template]
            } else {
                self.whole(position)
            };
            require(
                paths.of_form(form.cell),
                if self.is_built[position] { &[] } else { &form.variants },
                rights,
            );
        }
        for attribute in &self.lexeme.attributes {
            requirements
                .push(strictly(paths.of_form(attribute.cell), smallvec![spelt_out(attribute)]));
        }
        // What a referral takes from a cell that the lexeme lacks must stay as the class has it.
        relied_on.sort_unstable();
        relied_on.dedup();
        requirements.extend(
            relied_on
                .into_iter()
                .map(|path| strictly(path, smallvec![grammar.answer(self.class, path).clone()])),
        );
        requirements.extend(grammar.gaps(corpus, self.lexeme, self.class));
        requirements.sort_unstable_by_key(|it| (it.path, it.depth));

        let is_full = self.lexeme.forms.len() == corpus.paradigm_size();
        let inventory = self
            .class
            .filter(|_| !is_full)
            .and_then(|_| grammar.inventory(&corpus.inventory(self.lexeme)));
        let (node, cost) = grammar.derive(
            &requirements,
            self.class,
            Donors { classes: self.class.is_some(), inventory },
        );
        let stems = self.stems_in_use(&node, &requirements);
        let stated = self.placer.classes.stem_space.fallbacks.stated(&stems);
        let root = stated.first().map_or(0, |it| cost::SENTENCE + cost::letters(it.1));
        let others: Cost =
            stated.iter().skip(1).map(|it| cost::stem(self.stems.root(), it.1)).sum();
        Entry {
            cost: cost + root + others,
            alternation: Alternation::of(corpus.notation, &stated),
            particle: self
                .lexeme
                .particle
                .as_ref()
                .filter(|_| node.parent.is_some())
                .map(|it| it.text),
            exemption: self.lexeme.exemption().filter(|_| node.parent.is_some()),
            node,
            stems,
            stated,
            reading,
        }
    }

    /// The right sides that state a form whole.
    fn whole(&self, position: usize) -> SmallVec<[Right<'a>; 1]> {
        let Placer { corpus, grammar, .. } = *self.placer;
        let (form, pattern) = (&self.lexeme.written()[position], &self.analysis.patterns[position]);
        let mut rights = smallvec![spelt_out(form)];
        if corpus.gaps == Gaps::Open
            && pattern.iter().any(|it| it.alternant.is_some())
            && self.stems.give(pattern, &form.variants)
        {
            rights.push(Right::Forms(pattern.clone()));
        } else if Some(form.cell) == corpus.lemma && grammar.citation.is_some() {
            let cited =
                self.lexeme.written()[..position].iter().find(|it| it.variants == form.variants);
            rights.extend(cited.map(|it| Right::Referral(grammar.paths.of_form(it.cell))));
        }
        rights
    }

    /// The root, if anything asks for it, and unless it serves all forms, each alternant that they
    /// turn out to ask for.
    fn stems_in_use(&self, node: &Node<'a>, requirements: &[Requirement<'a>]) -> Allomorphs<'a> {
        let grammar = self.placer.grammar;
        let mut is_asked =
            self.lexeme.root.is_some() || node.parent.is_some() && grammar.asks_for_root();
        let is_simple = is_asked && !self.stems.has_others();
        let mut asked = SmallVec::<[Alternant; 8]>::from_slice(&[Alternant::ROOT]);
        for requirement in requirements.iter().filter(|_| !is_simple) {
            let mut note = |alternant: Alternant| {
                is_asked = true;
                asked.extend((!asked.contains(&alternant)).then_some(alternant));
            };
            let in_force = grammar.in_force(node, requirement.path);
            if let Right::Stem(alternant) = in_force {
                note(*alternant);
            } else if let Right::Forms(pattern) = in_force {
                pattern.iter().filter_map(|it| it.alternant).for_each(note);
            }
        }
        asked.sort_unstable();
        let has_others = asked.iter().any(|&it| self.stems.get(it) != self.stems.root());
        asked.truncate(if has_others { asked.len() } else { usize::from(is_asked) });
        asked.into_iter().map(|it| (it, self.stems.get(it))).collect()
    }

    /// What the lexeme has at `path`: the value that it needs, or else what its class gives.
    /// The paths of that second kind are added to `open`.
    pub(super) fn resolve(&self, path: PathId, open: &mut Vec<PathId>) -> Option<Right<'a>> {
        if let Ok(found) = self.values.binary_search_by_key(&path, |it| it.0) {
            return Some(Right::Text(self.values[found].1));
        }
        // A whole form that a table lacks has no value to refer to.
        if self.placer.grammar.paths.place(path).0.is_none()
            && self.placer.corpus.gaps != Gaps::Open
        {
            return None;
        }
        open.push(path);
        self.resolve_answer(path, open)
    }

    /// The literal right side to which the class's answer for `path` comes in the end.
    fn resolve_answer(&self, path: PathId, open: &mut Vec<PathId>) -> Option<Right<'a>> {
        let Placer { classes, template, grammar, .. } = *self.placer;
        let mut right = grammar.answer(self.class, path).clone();
        if let Right::Conditional(conditional) = right {
            let (tier, cell) = grammar.paths.place(path);
            let outcome = classes
                .conditions
                .get(&cell)
                .filter(|_| conditional == path)?
                .outcome(self.lexeme)?;
            right = conditional_value(template, &grammar.paths, tier?, outcome)?;
        }
        if right.is_literal() {
            Some(right)
        } else {
            self.resolve(right.target(&grammar.paths, path)?, open)
        }
    }

    fn gives(&self, right: &Right<'a>, variants: &[&str]) -> bool {
        if let Right::Forms(pattern) = right {
            self.placer.corpus.gives(self.lexeme, &self.stems, pattern, variants)
        } else if let Right::Stem(alternant) = right {
            variants == [self.stems.get(*alternant)]
        } else {
            matches!(right, Right::Text(text) if variants == [*text])
        }
    }
}

fn spelt_out<'a>(form: &Form<'a>) -> Right<'a> {
    Right::Forms(form.variants.iter().map(|&it| Affixes::whole(it)).collect())
}
