//! The position of each slot across its layer, chosen so that edges are short and straight.

use super::slot::Slot;

const MOST_SWEEPS: usize = 120;

/// A very large picture gets fewer sweeps, so that no more slots than this are moved in all.
const MOST_MOVES: usize = 2_000_000;

/// A faint pull to stay put, which is all that holds a slot without links.
const INERTIA: f64 = 0.001;

/// Sets each slot's position, and gives the breadth of the whole.
pub(super) fn place(slots: &mut [Slot], layers: &[Vec<usize>]) -> f64 {
    for _ in 0..(MOST_MOVES / (slots.len() + 1)).clamp(4, MOST_SWEEPS) {
        for layer in layers.iter().chain(layers.iter().rev()) {
            settle(slots, layer, 1.0);
        }
    }
    // Lined up with its heir, an edge bends once between two rows of boxes instead of twice.
    for layer in layers.iter().skip(1).step_by(2) {
        settle(slots, layer, 0.0);
    }
    let borders = |side: f64| slots.iter().map(move |s| s.across + side * s.size.across / 2.0);
    let start = borders(-1.0).reduce(f64::min).unwrap_or(0.0);
    let end = borders(1.0).reduce(f64::max).unwrap_or(0.0);
    slots.iter_mut().for_each(|slot| slot.across -= start);
    end - start
}

/// Slots that touch, and so move as one.
struct Run {
    length: usize,
    pull: f64,
    /// The sum of each slot's pull times where it wants the start of the layer to be.
    moment: f64,
}

/// Moves a layer's slots as near to their neighbours as their order and sizes allow. This is
/// isotonic regression, which pooling adjacent violators solves exactly.
fn settle(slots: &mut [Slot], layer: &[usize], heed_parents: f64) {
    let mut offsets = vec![0.0];
    for &[a, b] in layer.array_windows() {
        offsets.push(offsets[offsets.len() - 1] + distance(&slots[a], &slots[b]));
    }
    let mut runs: Vec<Run> = Vec::new();
    for (&index, offset) in layer.iter().zip(&offsets) {
        let mut run =
            Run { length: 1, pull: INERTIA, moment: INERTIA * (slots[index].across - offset) };
        let before = slots[index].before.iter().map(|&(other, pull)| (other, pull * heed_parents));
        for (other, pull) in before.chain(slots[index].after.iter().copied()) {
            run.pull += pull;
            run.moment += pull * (slots[other].across - offset);
        }
        while let Some(last) = runs.pop_if(|last| last.moment / last.pull > run.moment / run.pull) {
            run.length += last.length;
            run.pull += last.pull;
            run.moment += last.moment;
        }
        runs.push(run);
    }
    let starts = runs.iter().flat_map(|run| std::iter::repeat_n(run.moment / run.pull, run.length));
    for ((&index, offset), start) in layer.iter().zip(&offsets).zip(starts) {
        slots[index].across = start + offset;
    }
}

/// The least distance between the centres of two neighbours.
fn distance(a: &Slot, b: &Slot) -> f64 {
    let gap = if a.size.across == 0.0 && b.size.across == 0.0 { 7.0 } else { 14.0 };
    (a.size.across + b.size.across) / 2.0 + gap
}
