//! The order of the slots within each layer, chosen so that few edges cross.

use super::Slot;

const SWEEPS: usize = 24;

/// The slots of each layer, in order.
pub(super) fn order(slots: &[Slot]) -> Vec<Vec<usize>> {
    let mut layers = depth_first(slots);
    let mut position = vec![0; slots.len()];
    layers.iter().for_each(|layer| number(layer, &mut position));
    let mut best = (crossings(slots, &layers, &position), layers.clone());
    for sweep in 0..SWEEPS {
        if best.0 == 0.0 {
            break;
        }
        if sweep % 2 == 0 {
            layers.iter_mut().for_each(|l| sort(l, &mut position, |slot| &slots[slot].before));
        } else {
            layers.iter_mut().rev().for_each(|l| sort(l, &mut position, |slot| &slots[slot].after));
        }
        let crossings = crossings(slots, &layers, &position);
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
    let mut stack: Vec<usize> =
        (0..slots.len()).rev().filter(|&slot| slots[slot].before.is_empty()).collect();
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

fn number(layer: &[usize], position: &mut [usize]) {
    layer.iter().enumerate().for_each(|(index, &slot)| position[slot] = index);
}

/// Sorts by the mean position of each slot's neighbours. One that has none stays where it is.
fn sort<'a>(
    layer: &mut [usize],
    position: &mut [usize],
    links: impl Fn(usize) -> &'a Vec<(usize, f64)>,
) {
    let mean = |slot: usize| {
        let total: f64 = links(slot).iter().map(|link| link.1).sum();
        links(slot).iter().map(|&(other, pull)| position[other] as f64 * pull).sum::<f64>() / total
    };
    let is_linked = |slot: usize| !links(slot).is_empty();
    let mut linked: Vec<(f64, usize)> =
        layer.iter().filter(|&&slot| is_linked(slot)).map(|&slot| (mean(slot), slot)).collect();
    linked.sort_by(|a, b| a.0.total_cmp(&b.0));
    for (place, (_, slot)) in layer.iter_mut().filter(|slot| is_linked(**slot)).zip(linked) {
        *place = slot;
    }
    number(layer, position);
}

/// The crossings, each weighted by the pulls of its two edges, counted with a Fenwick tree.
fn crossings(slots: &[Slot], layers: &[Vec<usize>], position: &[usize]) -> f64 {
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
