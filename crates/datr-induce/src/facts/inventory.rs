//! Seeing facts as paradigms to be segmented, where their forms share a stem that no fact states.

use std::sync::Arc;

use compact_str::CompactString;
use rustc_hash::{FxHashMap, FxHashSet};

use super::Block;
use crate::analysis::{Fact, Reach, Symbol};
use crate::segment::{Inventory, Lexeme, Slot};
use crate::units::{Unit, find};

/// The block as an inventory, unless there is no unstated stem to find.
pub(super) fn inventory(block: &Block, taken: &Arc<[CompactString]>) -> Option<Inventory> {
    let holds_forms = form_paths(block);
    let (cells, attributes): (Vec<usize>, Vec<usize>) =
        (0..block.paths.len()).partition(|&path| holds_forms[path]);
    if cells.len() < 2 || states_its_stem(block, &cells, &holds_forms) {
        return None;
    }
    let mut lexemes = Vec::new();
    for (object, facts) in &block.nodes {
        let mut lexeme = Lexeme::new(*object, []);
        for &(path, value) in facts {
            match cells.binary_search(&(path as usize)) {
                Ok(slot) => lexeme.add_form(slot as Slot, value.iter().copied()),
                Err(cells_before) => {
                    let value = value.iter().copied().map(Symbol::Unit).collect();
                    lexeme.attributes.push((path as usize - cells_before, value));
                }
            }
        }
        lexemes.push(lexeme);
    }
    let paths = |ids: &[usize]| ids.iter().map(|&id| block.paths[id].to_vec()).collect();
    // Paths are sorted, so what the first and last share, all share.
    let (first, last) = (block.paths[cells[0]], block.paths[cells[cells.len() - 1]]);
    Some(Inventory {
        cells: paths(&cells),
        attributes: paths(&attributes),
        lemma: None,
        heading: first.iter().zip(last).take_while(|(a, b)| a == b).count(),
        tags_may_move: false,
        unfilled: Fact::Unstated,
        reach: Reach::Maximal,
        taken: Arc::clone(taken),
        lexemes,
    })
}

/// For each path, whether its value mostly has the atom that is commonest in its node.
fn form_paths(block: &Block) -> Vec<bool> {
    let mut votes = vec![0; block.paths.len()];
    for (_, facts) in &block.nodes {
        let mut counts = FxHashMap::<Unit, usize>::default();
        for (_, value) in facts {
            let distinct: FxHashSet<Unit> = value.iter().copied().collect();
            distinct.into_iter().for_each(|unit| *counts.entry(unit).or_default() += 1);
        }
        let commonest = counts.into_iter().filter(|it| it.1 > 1).max_by_key(|it| (it.1, it.0));
        for (path, value) in facts {
            let has_it = commonest.is_some_and(|(unit, _)| value.contains(&unit));
            votes[*path as usize] += if has_it { 1 } else { -1 };
        }
    }
    votes.into_iter().map(|votes| votes > 0).collect()
}

/// Whether one path's value is inside nearly all forms.
fn states_its_stem(block: &Block, cells: &[usize], holds_forms: &[bool]) -> bool {
    let mut inside = FxHashMap::<u32, usize>::default();
    let mut total = 0;
    for (_, facts) in &block.nodes {
        let forms = || facts.iter().filter(|(path, _)| holds_forms[*path as usize]);
        total += forms().count();
        let shortest =
            forms().min_by_key(|(path, value)| (value.len(), block.paths[*path as usize].len()));
        if let Some((path, stem)) = shortest {
            *inside.entry(*path).or_default() +=
                forms().filter(|(_, form)| find(form, stem).is_some()).count();
        }
    }
    cells
        .iter()
        .any(|&cell| inside.get(&(cell as u32)).is_some_and(|&count| 10 * count >= 9 * total))
}
