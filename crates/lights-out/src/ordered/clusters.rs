//! Why an unordered plan may have no legal order, when only lit buttons work.
//!
//! Let there be two states, let each button toggle its own light, and let two buttons be
//! *neighbours* if each toggles the other's. A *cluster* is a connected set of the presses that a plan
//! still needs. It is *odd* if its unlit buttons and its pairs of neighbours are an odd number together.
//!
//! Pressing a lit button of a cluster removes one pair for each neighbour, and toggles that
//! neighbour. So the parity stays, and an odd cluster always leaves an odd one behind. Only a *detour*
//! helps: a press that the plan does not need, and which must be made again later. It flips the parity
//! of the number of odd clusters, and it can join at most as many of them as it has neighbours.

use itertools::Itertools;

use super::packed::Packed;
use crate::machine::Machine;

pub(super) struct Clusters {
    neighbours: Vec<Vec<usize>>,
    /// The word and the mask of each button's own light.
    lights: Vec<(usize, u64)>,
    /// The most odd clusters that one detour removes. It is odd.
    most_removed: u64,
}

impl Clusters {
    /// `None` unless the machine is of the kind above.
    pub(super) fn new(machine: &Machine, packed: &Packed) -> Option<Self> {
        if !machine.wraps || machine.sizes.iter().any(|&size| size > 2) {
            return None;
        }
        let own: Vec<usize> =
            machine.buttons.iter().map(|it| it.needs_lit).collect::<Option<_>>()?;
        let mut owners = vec![Vec::new(); machine.sizes.len()];
        for (button, &cell) in own.iter().enumerate() {
            owners[cell].push(button);
        }
        let mut neighbours = Vec::new();
        for (index, button) in machine.buttons.iter().enumerate() {
            let toggled = button
                .effect
                .iter()
                .filter(|&&(cell, amount)| amount % 2 != 0 && machine.sizes[cell] == 2);
            let mut reached = toggled
                .flat_map(|&(cell, _)| &owners[cell])
                .copied()
                .sorted_unstable()
                .collect_vec();
            reached.remove(reached.binary_search(&index).ok()?);
            neighbours.push(reached);
        }
        let is_mutual = |(button, near): (usize, &Vec<usize>)| {
            near.iter().all(|&other| neighbours[other].binary_search(&button).is_ok())
        };
        if !neighbours.iter().enumerate().all(is_mutual) {
            return None;
        }
        let most_neighbours = neighbours.iter().map(Vec::len).fold(1, usize::max) as u64;
        let lights = own.iter().map(|&cell| packed.field(cell)).collect();
        Some(Self { neighbours, lights, most_removed: (most_neighbours - 1) | 1 })
    }

    /// The number of odd clusters among the buttons whose `needed` is 1. That is overwritten, and
    /// `stack` is scratch space.
    pub(super) fn count_odd(
        &self,
        position: &[u64],
        needed: &mut [u16],
        stack: &mut Vec<usize>,
    ) -> u64 {
        const SEEN: u16 = 2;
        let mut odd = 0;
        for first in 0..needed.len() {
            if needed[first] != 1 {
                continue;
            }
            needed[first] = SEEN;
            stack.push(first);
            let (mut unlit, mut ends_of_pairs) = (0, 0);
            while let Some(button) = stack.pop() {
                let (word, mask) = self.lights[button];
                unlit += u64::from(position[word] & mask == 0);
                for &other in &self.neighbours[button] {
                    ends_of_pairs += u64::from(needed[other] != 0);
                    if needed[other] == 1 {
                        needed[other] = SEEN;
                        stack.push(other);
                    }
                }
            }
            odd += (unlit + ends_of_pairs / 2) % 2;
        }
        odd
    }

    /// The fewest detours that can remove `odd` clusters.
    pub(super) fn fewest_detours(&self, odd: u64) -> u64 {
        let detours = odd.div_ceil(self.most_removed);
        detours + (detours + odd) % 2
    }
}
