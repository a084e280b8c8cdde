//! Lexemes as the learner is given them, and as it holds them.

use rustc_hash::FxHashMap;

use crate::sound_set::Morph;
use crate::{Inventory, Sound};

/// Longer forms are left as they are.
const MOST_LETTERS: usize = 120;

/// A lexeme's forms.
#[derive(Clone, Debug)]
pub struct Lexeme<'a> {
    /// What they seem to share.
    pub root: &'a str,
    /// Each with the number of its cell, in order. A cell's variants follow each other.
    pub forms: Vec<(usize, &'a str)>,
}

#[derive(Clone, Debug)]
pub(super) struct Word {
    pub(super) root: Morph,
    /// Those that are alone in their cell.
    pub(super) forms: Vec<Form>,
}

#[derive(Clone, Debug)]
pub(super) struct Form {
    pub(super) cell: usize,
    pub(super) sounds: Morph,
}

impl Form {
    pub(super) fn read(inventory: &Inventory, cell: usize, text: &str) -> Option<Self> {
        let sounds = inventory.read(text);
        (sounds.len() <= MOST_LETTERS && !sounds.iter().any(|it| it.is_boundary()))
            .then_some(Self { cell, sounds })
    }
}

impl Word {
    pub(super) fn read(inventory: &Inventory, lexeme: &Lexeme) -> Self {
        let alone = lexeme.forms.chunk_by(|a, b| a.0 == b.0).filter(|variants| variants.len() == 1);
        let forms = alone.filter_map(|it| Form::read(inventory, it[0].0, it[0].1)).collect();
        let root = Form::read(inventory, 0, lexeme.root).map(|it| it.sounds).unwrap_or_default();
        Self { root, forms }
    }

    pub(super) fn position(&self, cell: usize) -> Option<usize> {
        self.forms.binary_search_by_key(&cell, |form| form.cell).ok()
    }

    /// The longest stretch of its root that is whole in all its forms. The root itself may reach over
    /// affixes that start or end alike, as in *li-dom, lu-dom*.
    pub(super) fn unbroken_root(&self) -> Option<&[Sound]> {
        let mut stretches =
            (1..=self.root.len()).rev().flat_map(|length| self.root.windows(length));
        stretches.find(|it| self.forms.iter().all(|form| find(&form.sounds, it).is_some()))
    }

    /// The word with its forms in `cells`, and with others up to `count` in all. Which others depends
    /// on its `turn`, so that between them the words keep a rule from spoiling any cell.
    pub(super) fn within(&self, cells: &[usize], count: usize, turn: usize) -> Self {
        let (mut forms, others): (Vec<_>, Vec<_>) =
            self.forms.iter().partition(|it| cells.contains(&it.cell));
        let stride = others.len().div_ceil(count.saturating_sub(forms.len()).max(1)).max(1);
        forms.extend(others.into_iter().skip(turn % stride).step_by(stride));
        forms.sort_by_key(|form| form.cell);
        Self { root: self.root.clone(), forms: forms.into_iter().cloned().collect() }
    }
}

/// At most `count` cells, sorted, between which the words differ most at the edges of their stems.
pub(super) fn telling_cells(words: &[Word], count: usize) -> Vec<usize> {
    let mut joins = FxHashMap::<usize, Vec<Option<(&[Sound], usize)>>>::default();
    let mut lengths = FxHashMap::default();
    for (index, Word { root, forms }) in words.iter().enumerate() {
        for Form { cell, sounds } in forms {
            let start = find(sounds, root).unwrap_or(0);
            let join = &sounds[start.saturating_sub(1)..sounds.len().min(start + root.len() + 2)];
            // How much longer its affixes are than those of the first word in that cell.
            let added = sounds.len().wrapping_sub(root.len());
            let growth = added.wrapping_sub(*lengths.entry(*cell).or_insert(added));
            joins.entry(*cell).or_insert_with(|| vec![None; words.len()])[index] =
                Some((join, growth));
        }
    }
    // Each cell with the number of words in which it is unlike the nearest cell chosen.
    let mut open =
        Vec::from_iter(joins.iter().map(|(&cell, it)| (cell, it.iter().flatten().count())));
    let mut chosen = Vec::new();
    while let Some(&(cell, _)) =
        open.iter().max_by_key(|it| (it.1, it.0)).filter(|_| chosen.len() < count)
    {
        chosen.push(cell);
        open.retain(|it| it.0 != cell);
        for (other, distance) in &mut open {
            let differing =
                joins[other].iter().zip(&joins[&cell]).filter(|(a, b)| a.is_some() && a != b);
            *distance = differing.count().min(*distance);
        }
    }
    chosen.sort_unstable();
    chosen
}

/// Where `part` stands in `whole`: at an edge, or else where it first is.
pub(super) fn find(whole: &[Sound], part: &[Sound]) -> Option<usize> {
    let last = whole.len().checked_sub(part.len()).filter(|_| !part.is_empty())?;
    [0, last].into_iter().chain(1..last).find(|&at| whole[at..].starts_with(part))
}
