//! The buttons, sorted by what the quiet patterns do to them.
//!
//! All plans of a position are one plan plus each element of a group: the quiet patterns, and for
//! a uniform goal the presses that lead from one goal to another. The *signature* of a button is
//! the digit that each generator of that group has there.

use std::collections::BTreeMap;

use itertools::Itertools;

use super::space::{Direction, Space};

/// Generators that share no button with any others. The par of a position is the sum of its pars
/// in each component.
pub(super) struct Component<'a> {
    pub(super) members: Vec<&'a Direction>,
    pub(super) buttons: Vec<usize>,
    /// The same buttons in regions, if plans are digits.
    pub(super) part: Option<Part>,
}

/// A component whose plans are digits.
pub(super) struct Part {
    pub(super) states: u8,
    /// For each generator, how many of its multiples are needed.
    pub(super) choices: Vec<u8>,
    pub(super) regions: Vec<Region>,
}

/// Buttons that have one signature, up to a factor that has an inverse.
pub(super) struct Region {
    pub(super) signature: Vec<u8>,
    /// The buttons, by the factor that turns the region's signature into theirs.
    pub(super) by_factor: BTreeMap<u8, Vec<usize>>,
}

/// All the buttons of a puzzle.
pub(super) struct Parts<'a> {
    pub(super) components: Vec<Component<'a>>,
    /// The buttons that no generator presses. All plans of a position agree on them.
    pub(super) forced: Vec<usize>,
}

impl<'a> Parts<'a> {
    pub(super) fn new(space: &'a Space) -> Self {
        let directions = space.directions().collect_vec();
        let mut is_button_taken = vec![false; space.buttons()];
        let mut is_direction_taken = vec![false; directions.len()];
        let mut components = Vec::new();
        for first in 0..directions.len() {
            if is_direction_taken[first] {
                continue;
            }
            // A breadth-first search, from generators to their buttons and back.
            is_direction_taken[first] = true;
            let mut members = vec![directions[first]];
            let mut buttons = Vec::new();
            let mut visited = 0;
            while let Some(&member) = members.get(visited) {
                visited += 1;
                for button in member.digits.iter().positions(|&digit| digit > 0) {
                    if std::mem::replace(&mut is_button_taken[button], true) {
                        continue;
                    }
                    buttons.push(button);
                    for (other, is_taken) in directions.iter().zip(&mut is_direction_taken) {
                        if !*is_taken && other.digits[button] > 0 {
                            *is_taken = true;
                            members.push(other);
                        }
                    }
                }
            }
            let part = space.states.map(|states| {
                let signature =
                    |button: usize| members.iter().map(|it| it.digits[button] as u8).collect();
                let choices = members.iter().map(|member| member.choices as u8).collect();
                Part { states, choices, regions: regions(&buttons, signature, states) }
            });
            let buttons = part.as_ref().map_or(buttons, |part| part.buttons().collect());
            components.push(Component { members, buttons, part });
        }
        let forced = is_button_taken.iter().positions(|&is_taken| !is_taken).collect();
        Self { components, forced }
    }
}

fn regions(buttons: &[usize], signature: impl Fn(usize) -> Vec<u8>, states: u8) -> Vec<Region> {
    let pairs = (1..states).cartesian_product(1..states);
    let inverses = pairs.filter(|&(a, b)| a * b % states == 1).collect_vec();
    let mut regions = BTreeMap::<_, BTreeMap<_, Vec<_>>>::new();
    for &button in buttons {
        let digits = signature(button);
        let divided = inverses.iter().map(|&(factor, inverse)| {
            (digits.iter().map(|&digit| digit * inverse % states).collect_vec(), factor)
        });
        let (least, factor) = divided.min().expect("1 has an inverse");
        regions.entry(least).or_default().entry(factor).or_default().push(button);
    }
    regions.into_iter().map(|(signature, by_factor)| Region { signature, by_factor }).collect()
}

impl Part {
    pub(super) fn buttons(&self) -> impl Iterator<Item = usize> {
        self.regions.iter().flat_map(Region::buttons)
    }

    /// The most presses in any plan.
    pub(super) fn most_presses(&self) -> usize {
        self.buttons().count() * usize::from(self.states - 1)
    }

    /// The number of elements in the part's group, or `usize::MAX` if there are more.
    pub(super) fn elements(&self) -> usize {
        self.choices.iter().fold(1, |product, &choices| product.saturating_mul(choices.into()))
    }
}

impl Region {
    pub(super) fn buttons(&self) -> impl Iterator<Item = usize> {
        self.by_factor.values().flatten().copied()
    }

    /// The group changes this region's digits by the multiples of this divisor of `states`.
    pub(super) fn stride(&self, states: u8) -> u8 {
        let divides_all = |&divisor: &u8| {
            self.signature.iter().chain([&states]).all(|digit| digit % divisor == 0)
        };
        (1..=states).rfind(divides_all).expect("1 divides every number")
    }
}
