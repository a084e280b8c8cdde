//! The order of the slots within each layer, chosen so that few edges cross.

use super::slot::Slot;

const SWEEPS: usize = 24;

/// The slots of each layer, in order.
pub(super) fn order(slots: &[Slot]) -> Vec<Vec<usize>> {
    let mut layers = depth_first(slots);
    let mut position: Vec<f64> =
        indices(slots, &layers).iter().map(|&index| index as f64).collect();
    let mut best = (crossings(slots, &layers), layers.clone());
    for sweep in 0..SWEEPS {
        if best.0 == 0.0 {
            break;
        }
        if sweep % 2 == 0 {
            layers.iter_mut().for_each(|l| sort(slots, l, &mut position, |slot| &slot.before));
        } else {
            layers.iter_mut().rev().for_each(|l| sort(slots, l, &mut position, |slot| &slot.after));
        }
        let crossings = crossings(slots, &layers);
        if crossings < best.0 {
            best = (crossings, layers.clone());
        }
    }
    best.1
}

/// An order in which a tree has no crossings at all.
fn depth_first(slots: &[Slot]) -> Vec<Vec<usize>> {
    let mut layers = vec![Vec::new(); slots.iter().map(|slot| slot.layer + 1).max().unwrap_or(0)];
    let mut is_placed = vec![false; slots.len()];
    let is_root = |&slot: &usize| slots[slot].before.is_empty() && slots[slot].is_used;
    let mut stack: Vec<usize> = (0..slots.len()).rev().filter(is_root).collect();
    while let Some(slot) = stack.pop() {
        if !std::mem::replace(&mut is_placed[slot], true) {
            layers[slots[slot].layer].push(slot);
            let is_main_link = |&&(next, pull): &&(usize, f64)| {
                slots[next].before.iter().all(|&(_, other)| other <= pull)
            };
            stack.extend(slots[slot].after.iter().rev().filter(is_main_link).map(|link| link.0));
        }
    }
    layers
}

/// Each slot's index in its layer.
fn indices(slots: &[Slot], layers: &[Vec<usize>]) -> Vec<usize> {
    let mut indices = vec![0; slots.len()];
    for layer in layers {
        layer.iter().enumerate().for_each(|(index, &slot)| indices[slot] = index);
    }
    indices
}

/// Sorts by the mean position of each slot's neighbours. One that has none stays where it is.
fn sort(
    slots: &[Slot],
    layer: &mut [usize],
    position: &mut [f64],
    links: impl Fn(&Slot) -> &Vec<(usize, f64)>,
) {
    let links = |slot: usize| links(&slots[slot]);
    let mean = |slot: usize| {
        let total: f64 = links(slot).iter().map(|link| link.1).sum();
        links(slot).iter().map(|&(other, pull)| position[other] * pull).sum::<f64>() / total
    };
    let is_linked = |slot: usize| !links(slot).is_empty();
    let mut linked: Vec<(f64, usize)> =
        layer.iter().filter(|&&slot| is_linked(slot)).map(|&slot| (mean(slot), slot)).collect();
    linked.sort_by(|a, b| a.0.total_cmp(&b.0));
    let places = layer.iter_mut().enumerate().filter(|(_, slot)| is_linked(**slot));
    // Edges that tie share a position, which leaves the next boxes free to settle their order.
    let mut tie = (f64::NAN, 0.0);
    for ((index, place), (mean, slot)) in places.zip(linked) {
        if mean != tie.0 || slots[slot].layer.is_multiple_of(2) {
            tie = (mean, index as f64);
        }
        (*place, position[slot]) = (slot, tie.1);
    }
}

/// The crossings, each weighted by the pulls of its two edges, counted with a Fenwick tree.
fn crossings(slots: &[Slot], layers: &[Vec<usize>]) -> f64 {
    let position = indices(slots, layers);
    let lowest_bit = |index: usize| index & index.wrapping_neg();
    let mut crossings = 0.0;
    for [layer, next] in layers.array_windows() {
        // Counting from the far end makes "all that end beyond" a prefix of the tree.
        let index = |slot: usize| next.len() - position[slot];
        let mut tree = vec![0.0; next.len() + 1];
        for links in layer.iter().map(|&slot| &slots[slot].after) {
            for &(end, pull) in links {
                let mut i = index(end) - 1;
                while i > 0 {
                    crossings += pull * tree[i];
                    i -= lowest_bit(i);
                }
            }
            for &(end, pull) in links {
                let mut i = index(end);
                while i < tree.len() {
                    tree[i] += pull;
                    i += lowest_bit(i);
                }
            }
        }
    }
    crossings
}
