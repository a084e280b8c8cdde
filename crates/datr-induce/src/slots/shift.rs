//! Moving a boundary between two slots.
//!
//! Cutting one affix differently seldom pays, since a default serves many. So the boundary moves in
//! one affix, the model, and by analogy in the others that one sentence could cover.

use std::cmp::Ordering;
use std::ops::Range;

use super::dice::Dice;
use super::segmentation::{Affix, Bounds, Segmentation};

/// One shift in this many may push other boundaries along, and as many go by a tag, not a left side.
const SELDOM: usize = 4;

/// What the other affixes copy from the model.
#[derive(Clone, Copy)]
enum Analogy<'a> {
    /// The morph that it now has before the boundary.
    Before(&'a str),
    /// The like after it.
    After(&'a str),
    /// The letters that it passes from the slot before the boundary to the one after.
    Forward(&'a str),
    /// The like the other way.
    Back(&'a str),
}

/// New bounds for some of the `free` affixes.
pub(super) fn propose(
    state: &Segmentation,
    free: &Range<usize>,
    dice: &mut Dice,
) -> Option<Vec<(usize, Bounds)>> {
    let model = &state.affixes[free.start + dice.below(free.len())];
    let boundary = 1 + dice.below(state.slot_count() - 1);
    let analogy = Analogy::draw(model, boundary, dice)?;

    let scopes = state.trie(boundary - dice.below(2)).scopes(model.cell);
    let tag = dice.pick(state.cells[model.cell].iter()).filter(|_| dice.one_in(SELDOM));
    let cells = if tag.is_some() { scopes.last()? } else { dice.pick(scopes)? };
    let cells = cells.iter().filter(|&&it| tag.is_none_or(|tag| state.cells[it].contains(tag)));
    let class = dice.pick(model.classes.iter()).filter(|_| dice.one_in(2));
    let same_morph = dice.one_in(2).then(|| boundary - dice.below(2));
    let is_in_scope = |&it: &usize| {
        let affix = &state.affixes[it];
        class.is_none_or(|&class| state.affix_of(class, affix.cell) == Some(it))
            && same_morph.is_none_or(|slot| affix.morphs[slot] == model.morphs[slot])
    };
    let of_cell = |&cell: &usize| {
        state.of_cell[cell].iter().rev().copied().take_while(|it| free.contains(it))
    };
    let affixes = cells.flat_map(of_cell).filter(is_in_scope);
    Some(
        affixes.filter_map(|it| Some((it, analogy.apply(&state.affixes[it], boundary)?))).collect(),
    )
}

impl<'a> Analogy<'a> {
    /// One way to see a move of `boundary` in the model, if it has anywhere to go.
    fn draw(
        Affix { text, joints, bounds, .. }: &Affix<'a>,
        boundary: usize,
        dice: &mut Dice,
    ) -> Option<Self> {
        let (start, old, end) = (bounds[boundary - 1], bounds[boundary], bounds[boundary + 1]);
        let reach = if dice.one_in(SELDOM) { 0..=text.len() } else { start..=end };
        let new = *dice.pick(joints.iter().filter(|&at| *at != old && reach.contains(at)))?;
        let passed =
            if new < old { Self::Forward(&text[new..old]) } else { Self::Back(&text[old..new]) };
        let morphs = [text.get(start..new).map(Self::Before), text.get(new..end).map(Self::After)];
        dice.pick(morphs.into_iter().flatten().chain([passed]))
    }

    /// The bounds of an affix with `boundary` moved, if it has the letters for that.
    fn apply(self, Affix { text, joints, bounds, .. }: &Affix, boundary: usize) -> Option<Bounds> {
        let after =
            |at: usize, letters| text[at..].strip_prefix(letters).map(|it| text.len() - it.len());
        let before = |at: usize, letters| text[..at].strip_suffix(letters).map(str::len);
        let new = match self {
            Self::Before(morph) => after(bounds[boundary - 1], morph),
            Self::After(morph) => before(bounds[boundary + 1], morph),
            Self::Forward(letters) => before(bounds[boundary], letters),
            Self::Back(letters) => after(bounds[boundary], letters),
        };
        let new = new.filter(|new| *new != bounds[boundary] && joints.contains(new))?;
        let pushed = |(other, &at): (usize, &usize)| match other.cmp(&boundary) {
            Ordering::Less => at.min(new),
            Ordering::Equal => new,
            Ordering::Greater => at.max(new),
        };
        Some(bounds.iter().enumerate().map(pushed).collect())
    }
}
