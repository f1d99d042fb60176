//! Sorting buttons by their *signatures*: the digits that the directions have at each button.
//!
//! The combination y of the directions adds s·y to a button with the signature s. So buttons with
//! one signature move together. If u is a unit, a button with the signature u·s moves with them too,
//! u times as fast. A trie (prefix tree) of signatures therefore scales each one, so that its first
//! digit that is not 0 divides K. For a prime K, that leaves one node in K − 1.

use crate::ring::{Ring, gcd};

/// Splits each of `parts` parts by a digit. `part_of` gives each item's part, and is renumbered.
/// Returns the old part and the digit of each new part, in rising order.
pub(super) fn refine(
    ring: Ring,
    part_of: &mut [u32],
    parts: usize,
    digits: &[u8],
) -> Vec<(u32, u8)> {
    let states = usize::from(ring.states());
    let key = |part: u32, digit: u8| part as usize * states + usize::from(digit);
    let mut numbers = vec![u32::MAX; parts * states];
    for (&part, &digit) in part_of.iter().zip(digits) {
        numbers[key(part, digit)] = 0;
    }
    let mut new_parts = Vec::new();
    for (key, number) in numbers.iter_mut().enumerate() {
        if *number == 0 {
            *number = new_parts.len() as u32;
            new_parts.push(((key / states) as u32, (key % states) as u8));
        }
    }
    for (part, &digit) in part_of.iter_mut().zip(digits) {
        *part = numbers[key(*part, digit)];
    }
    new_parts
}

/// The items whose scaled signatures start with one prefix.
#[derive(Clone, Copy)]
pub(super) struct Node {
    pub(super) parent: u32,
    /// The last digit of the prefix.
    pub(super) digit: u8,
    /// The prefix times any combination is a multiple of this divisor of K.
    pub(super) stride: u8,
}

/// The deepest level of a trie of scaled signatures.
#[derive(Clone)]
pub(super) struct Level {
    /// The children of a node stand together, in the order of their parents.
    pub(super) nodes: Vec<Node>,
    /// For each item, its node.
    pub(super) node_of: Vec<u32>,
    /// For each item, the unit by which its signature is a multiple of its node's prefix.
    pub(super) units: Vec<u8>,
}

impl Level {
    /// The root, which holds all of `items` items.
    pub(super) fn root(ring: Ring, items: usize) -> Self {
        let nodes = vec![Node { parent: 0, digit: 0, stride: ring.states() }];
        Self { nodes, node_of: vec![0; items], units: vec![1; items] }
    }

    /// The next level, if the signatures go on with `digits`.
    pub(super) fn deeper(&self, ring: Ring, digits: &[u8]) -> Self {
        let states = ring.states();
        // `quotients[u][digit]` is digit / u, and `best_unit[digit]` makes it least.
        let mut quotients = [[u8::MAX; 10]; 10];
        for unit in 1..states {
            let Some(inverse) = ring.inverse(unit.into()) else { continue };
            for digit in 0..states {
                quotients[usize::from(unit)][usize::from(digit)] = digit * inverse as u8 % states;
            }
        }
        let best_unit: [u8; 10] = std::array::from_fn(|digit| {
            (1..states).min_by_key(|&unit| quotients[usize::from(unit)][digit]).unwrap_or(1)
        });

        let mut units = self.units.clone();
        let mut scaled = Vec::with_capacity(units.len());
        for ((unit, &node), &digit) in units.iter_mut().zip(&self.node_of).zip(digits) {
            let is_all_zeros = self.nodes[node as usize].stride == states;
            if is_all_zeros {
                *unit = best_unit[usize::from(digit)];
            }
            scaled.push(quotients[usize::from(*unit)][usize::from(digit)]);
        }
        let mut node_of = self.node_of.clone();
        let node = |(parent, digit): (u32, u8)| Node {
            parent,
            digit,
            stride: gcd(digit.into(), self.nodes[parent as usize].stride.into()) as u8,
        };
        let nodes = refine(ring, &mut node_of, self.nodes.len(), &scaled);
        Self { nodes: nodes.into_iter().map(node).collect(), node_of, units }
    }
}
