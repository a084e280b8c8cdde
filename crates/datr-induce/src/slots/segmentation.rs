//! The affixes on one side of the stem, each cut into slots, and what the classes then cost.

use std::cmp::Reverse;

use indexmap::IndexSet;
use rayon::prelude::*;
use rustc_hash::FxBuildHasher;
use smallvec::{SmallVec, smallvec};

use super::Template;
use super::parsimony::{Choices, Defaults, Votes};
use super::trie::Trie;
use crate::Notation;
use crate::corpus::Corpus;
use crate::cost::{self, Cost};
use crate::features::{Feature, Features, Key};

/// How many of the nearest earlier classes a class is taken to inherit from.
const MOST_DONORS: usize = 2;

/// Fewer classes than this are not worth another thread.
const CLASSES_PER_TASK: usize = 32;

/// Where each slot's part of an affix starts, in bytes, and last where the affix ends.
pub(super) type Bounds = SmallVec<[usize; 8]>;

/// All that some classes have on this side of the stem in one cell. They all cut it alike.
pub(super) struct Affix<'a> {
    pub(super) cell: usize,
    pub(super) text: &'a str,
    /// The places where it may be cut.
    pub(super) joints: Vec<usize>,
    pub(super) bounds: Bounds,
    /// The number of its part in each slot.
    pub(super) morphs: SmallVec<[u32; 8]>,
    pub(super) classes: SmallVec<[usize; 4]>,
}

struct Class {
    /// Its affix in each cell.
    affixes: Vec<Option<u32>>,
    /// The nearest first.
    donors: Vec<usize>,
    heirs: Vec<usize>,
}

struct Slot {
    trie: Trie,
    /// One for each class.
    classes: Vec<Defaults>,
    /// How many affixes have each morph here.
    uses: Vec<u32>,
}

pub(super) struct Segmentation<'s, 'a> {
    pub(super) notation: Notation,
    features: &'s Features,
    /// The tags of each cell that its slots are told.
    pub(super) cells: &'s [Key],
    customary: &'s [Feature],
    pub(super) affixes: Vec<Affix<'a>>,
    /// The affixes of each cell.
    pub(super) of_cell: Vec<Vec<usize>>,
    classes: Vec<Class>,
    /// The classes before this one no longer change, and are not counted.
    settled: usize,
    slots: Vec<Slot>,
    morphs: IndexSet<&'a str, FxBuildHasher>,
    cost_of_morphs: Cost,
    cost_of_orders: Cost,
    votes: Votes,
}

/// A slot as it was before it was reordered.
pub(super) struct Former(usize, Trie, Vec<Defaults>);

impl<'s, 'a> Segmentation<'s, 'a> {
    /// Slots with these `orders`, and no classes yet.
    pub(super) fn new(
        Corpus { notation, features, .. }: &'s Corpus,
        Template { tags: cells, customary, .. }: &'s Template,
        orders: impl Iterator<Item = Vec<Feature>>,
    ) -> Self {
        let slot = |order| Slot {
            trie: Trie::new(features, cells, order),
            classes: Vec::new(),
            uses: Vec::new(),
        };
        let mut new = Self {
            notation: *notation,
            features,
            cells,
            customary,
            affixes: Vec::new(),
            of_cell: vec![Vec::new(); cells.len()],
            classes: Vec::new(),
            settled: 0,
            slots: orders.map(slot).collect(),
            morphs: IndexSet::from_iter([""]),
            cost_of_morphs: 0,
            cost_of_orders: 0,
            votes: Votes::default(),
        };
        new.price_orders();
        new
    }

    /// Adds a class with these `texts`, one for each cell. `cut` has the bounds of a new affix, given
    /// the parts of its cell in the nearest class.
    pub(super) fn add_class(
        &mut self,
        texts: &[Option<&'a str>],
        mut cut: impl FnMut(usize, &'a str, &[&'a str]) -> Bounds,
    ) {
        let id = self.classes.len();
        let known = |(cell, text): (usize, &Option<&str>)| {
            self.of_cell[cell].iter().copied().find(|&it| Some(self.affixes[it].text) == *text)
        };
        let known = Vec::from_iter(texts.iter().enumerate().map(known));
        let mut shared = vec![0; id];
        let holders = known.iter().flatten().flat_map(|&it| &self.affixes[it].classes);
        holders.for_each(|&class| shared[class] += 1);
        let mut donors = Vec::from_iter(0..id);
        donors.sort_by_key(|&class| Reverse(shared[class]));
        donors.truncate(MOST_DONORS);
        donors.iter().for_each(|&donor| self.classes[donor].heirs.push(id));
        self.classes.push(Class { affixes: vec![None; texts.len()], donors, heirs: Vec::new() });
        self.slots.iter_mut().for_each(|it| it.classes.push(Defaults::new(&it.trie)));

        for (cell, (text, known)) in texts.iter().zip(known).enumerate() {
            let Some(text) = *text else { continue };
            let affix = known.unwrap_or_else(|| {
                let model = self.classes[id].donors.iter().find_map(|&it| self.affix_of(it, cell));
                let model =
                    model.map_or(smallvec![""; self.slots.len()], |it| self.affixes[it].parts());
                self.add_affix(cell, text, cut(cell, text, &model))
            });
            self.affixes[affix].classes.push(id);
            self.classes[id].affixes[cell] = Some(affix as u32);
            (0..self.slots.len()).for_each(|slot| self.note(slot, id, cell));
        }
    }

    fn add_affix(&mut self, cell: usize, text: &'a str, bounds: Bounds) -> usize {
        let (joints, id) = (self.notation.cuts(text), self.affixes.len());
        let parts = bounds.windows(2).enumerate();
        let morphs = parts.map(|(slot, it)| self.take_up(slot, &text[it[0]..it[1]])).collect();
        self.affixes.push(Affix { cell, text, joints, bounds, morphs, classes: SmallVec::new() });
        self.of_cell[cell].push(id);
        id
    }

    /// From now on only classes yet to be added will change.
    pub(super) fn settle(&mut self) {
        self.settled = self.classes.len();
        self.classes.iter_mut().for_each(|it| it.heirs.clear());
    }

    pub(super) fn affix_of(&self, class: usize, cell: usize) -> Option<usize> {
        self.classes[class].affixes[cell].map(|it| it as usize)
    }

    pub(super) fn class_count(&self) -> usize {
        self.classes.len()
    }

    pub(super) fn slot_count(&self) -> usize {
        self.slots.len()
    }

    pub(super) fn trie(&self, slot: usize) -> &Trie {
        &self.slots[slot].trie
    }

    /// The cost of the sentences, of the different morphs in each slot, and of unusual orders.
    pub(super) fn cost(&mut self) -> Cost {
        let mut sentences = 0;
        for Slot { trie, classes, .. } in &mut self.slots {
            for (class, defaults) in classes.iter_mut().enumerate().skip(self.settled) {
                // The first class starts from empty affixes, and any other from its nearest donor.
                let given = if class == 0 { MOST_DONORS as u32 } else { 0 };
                sentences += defaults.sentences(trie, given, &mut self.votes);
            }
        }
        sentences as Cost * cost::SENTENCE + self.cost_of_morphs + self.cost_of_orders
    }

    /// Cuts `affix` at `bounds`, and leaves there those that it had.
    pub(super) fn recut(&mut self, affix: usize, bounds: &mut Bounds) {
        let Affix { cell, text, .. } = self.affixes[affix];
        for slot in 0..self.slots.len() {
            if bounds[slot..slot + 2] == self.affixes[affix].bounds[slot..slot + 2] {
                continue;
            }
            let morph = self.take_up(slot, &text[bounds[slot]..bounds[slot + 1]]);
            let old = std::mem::replace(&mut self.affixes[affix].morphs[slot], morph);
            self.give_up(slot, old);
            for holder in 0..self.affixes[affix].classes.len() {
                let class = self.affixes[affix].classes[holder];
                self.note(slot, class, cell);
                for heir in 0..self.classes[class].heirs.len() {
                    let heir = self.classes[class].heirs[heir];
                    if self.affix_of(heir, cell) != Some(affix) {
                        self.note(slot, heir, cell);
                    }
                }
            }
        }
        std::mem::swap(&mut self.affixes[affix].bounds, bounds);
    }

    /// Moves a feature `from` one place `to` another in the paths of `slot`.
    pub(super) fn reorder(&mut self, slot: usize, from: usize, to: usize) -> Former {
        let mut order = self.trie(slot).order.clone();
        let feature = order.remove(from);
        order.insert(to, feature);
        let trie = Trie::new(self.features, self.cells, order);
        let classes = self.slots[slot].classes.par_iter().with_min_len(CLASSES_PER_TASK);
        let classes = classes.map_init(Votes::default, |votes, it| it.on(&trie, votes)).collect();
        self.restore(Former(slot, trie, classes))
    }

    /// Undoes a change of order, if no affix has been cut since.
    pub(super) fn restore(&mut self, Former(slot, mut trie, mut classes): Former) -> Former {
        std::mem::swap(&mut self.slots[slot].trie, &mut trie);
        std::mem::swap(&mut self.slots[slot].classes, &mut classes);
        self.price_orders();
        Former(slot, trie, classes)
    }

    fn price_orders(&mut self) {
        let rank = |feature: &Feature| self.customary.iter().position(|it| it == feature);
        let inversions = |order: &[Feature]| {
            let later = |place: usize| {
                order[place..].iter().filter(|it| rank(it) < rank(&order[place])).count()
            };
            (0..order.len()).map(later).sum::<usize>()
        };
        let all: usize = self.slots.iter().map(|it| inversions(&it.trie.order)).sum();
        self.cost_of_orders = all as Cost * cost::INVERSION;
    }

    /// Tells the defaults of `class` what would be correct for `cell` in `slot`. The first numbers
    /// stand for its donors, and the rest for the morphs.
    fn note(&mut self, slot: usize, class: usize, cell: usize) {
        let morph = |class| Some(self.affixes[self.affix_of(class, cell)?].morphs[slot]);
        let Some(own) = morph(class) else { return };
        let mut choices: Choices = smallvec![MOST_DONORS as u32 + own];
        let donors = self.classes[class].donors.iter().zip(0..);
        choices.extend(donors.filter(|it| morph(*it.0) == Some(own)).map(|it| it.1));
        let Slot { trie, classes, .. } = &mut self.slots[slot];
        classes[class].set(trie, cell, choices);
    }

    /// Counts one more use of `text` in `slot`, and gives its number.
    fn take_up(&mut self, slot: usize, text: &'a str) -> u32 {
        let (morph, uses) = (self.morphs.insert_full(text).0, &mut self.slots[slot].uses);
        uses.resize(self.morphs.len(), 0);
        uses[morph] += 1;
        if uses[morph] == 1 {
            self.cost_of_morphs += price(text);
        }
        morph as u32
    }

    fn give_up(&mut self, slot: usize, morph: u32) {
        let uses = &mut self.slots[slot].uses[morph as usize];
        *uses -= 1;
        if *uses == 0 {
            self.cost_of_morphs -= price(self.morphs[morph as usize]);
        }
    }
}

/// The bounds of an affix that has these `parts`.
pub(super) fn bounds<'a>(parts: impl IntoIterator<Item = &'a str>) -> Bounds {
    let ends = parts.into_iter().scan(0, |end, part| {
        *end += part.len();
        Some(*end)
    });
    [0].into_iter().chain(ends).collect()
}

fn price(morph: &str) -> Cost {
    if morph.is_empty() { 0 } else { cost::MORPH + cost::letters(morph) }
}

impl<'a> Affix<'a> {
    pub(super) fn part(&self, slot: usize) -> &'a str {
        &self.text[self.bounds[slot]..self.bounds[slot + 1]]
    }

    fn parts(&self) -> SmallVec<[&'a str; 4]> {
        (0..self.morphs.len()).map(|slot| self.part(slot)).collect()
    }
}
