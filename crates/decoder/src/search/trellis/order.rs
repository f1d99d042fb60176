//! Orders of the buttons that keep few lights open.
//!
//! A light is *open* from the first button that reaches it to the last. The table never has more
//! entries than the open lights have states, so their number is a quick guide to a good order.

use std::cmp::Reverse;

use base::random::Random;
use itertools::Itertools;

use crate::Stop;
use crate::search::budget::Budget;
use crate::search::code::Code;

/// Rounds of averaging that turn whole distances into smooth coordinates.
const SMOOTHING_ROUNDS: usize = 8;

/// A button moves at most this far in one round of sifting. It is about two fronts of the widest
/// table that fits in memory.
pub(super) const SIFTING_RANGE: usize = 64;

/// More open lights than this count as this many, so that K to that power is a finite float.
const MOST_OPEN: i32 = 250;

/// The buttons to sift between two checks of the budget: well under a millisecond of work.
const CHECK_EVERY_BUTTONS: usize = 64;

/// The position of each button in `order`.
pub(super) fn positions(order: &[usize]) -> Vec<usize> {
    let mut positions = vec![0; order.len()];
    for (position, &button) in order.iter().enumerate() {
        positions[button] = position;
    }
    positions
}

/// The orders that need no search. A grid has two, and the one with the shorter lines comes first.
pub(super) fn plain_orders(code: &Code) -> Vec<Vec<usize>> {
    let by_rows = (0..code.len()).collect_vec();
    let Some(places) = &code.places else {
        return vec![by_rows];
    };
    let by_columns = (0..code.len()).sorted_by_cached_key(|&button| places[button].1).collect_vec();
    let lines = |order: &[usize], line: fn(&(u32, u32)) -> u32| {
        order.iter().map(|&button| line(&places[button])).dedup().count()
    };
    if lines(&by_rows, |place| place.0) >= lines(&by_columns, |place| place.1) {
        vec![by_rows, by_columns]
    } else {
        vec![by_columns, by_rows]
    }
}

/// The wiring as a graph of buttons and lights.
pub(super) struct Graph<'a> {
    code: &'a Code,
    /// For each light, the buttons that reach it.
    buttons: Vec<Vec<usize>>,
}

/// The result of a breadth-first search, for each button.
struct Distances {
    /// The button at which the search of its connected component began.
    roots: Vec<usize>,
    steps: Vec<u32>,
}

impl<'a> Graph<'a> {
    pub(super) fn new(code: &'a Code) -> Self {
        let mut buttons = vec![Vec::new(); code.lights];
        for (button, lights) in code.reach.iter().enumerate() {
            for &light in lights {
                buttons[light as usize].push(button);
            }
        }
        Self { code, buttons }
    }

    /// The distances within each connected component, from its button of the highest `score`.
    fn distances(&self, score: impl Fn(usize) -> u32) -> Distances {
        let len = self.code.len();
        let mut found = Distances { roots: vec![usize::MAX; len], steps: vec![0; len] };
        let mut is_crossed = vec![false; self.code.lights];
        let mut queue = std::collections::VecDeque::new();
        for root in (0..len).sorted_by_cached_key(|&button| Reverse(score(button))) {
            if found.roots[root] == usize::MAX {
                found.roots[root] = root;
                queue.push_back(root);
            }
            while let Some(button) = queue.pop_front() {
                for &light in &self.code.reach[button] {
                    if std::mem::replace(&mut is_crossed[light as usize], true) {
                        continue;
                    }
                    for &next in &self.buttons[light as usize] {
                        if found.roots[next] == usize::MAX {
                            found.roots[next] = root;
                            found.steps[next] = found.steps[button] + 1;
                            queue.push_back(next);
                        }
                    }
                }
            }
        }
        found
    }

    /// The order in which a straight line meets the buttons, as it moves in the direction `angle`.
    ///
    /// The coordinates come from the distances to three buttons that are far apart. Averaging them
    /// over neighbours is the power method, which leads towards the spectral drawing (Hall, 1970).
    pub(super) fn sweep(&self, angle: f64, budget: &Budget) -> Result<Vec<usize>, Stop> {
        let any = self.distances(|_| 0);
        let left = self.distances(|button| any.steps[button]).steps;
        budget.check()?;
        let right = self.distances(|button| left[button]).steps;
        let top =
            self.distances(|button| left[button] + right[button] + left[button].min(right[button]));
        let (sine, cosine) = angle.sin_cos();
        let height = |button: usize| {
            let [left, right, top] =
                [left[button], right[button], top.steps[button]].map(f64::from);
            // The factor gives both directions the same scale if the three form a regular triangle.
            cosine * (left - right) + sine * (left + right - 2.0 * top) / 3f64.sqrt()
        };
        let mut heights = (0..self.code.len()).map(height).collect_vec();
        for _ in 0..SMOOTHING_ROUNDS {
            budget.check()?;
            let mean = |buttons: &Vec<usize>| {
                buttons.iter().map(|&button| heights[button]).sum::<f64>() / buttons.len() as f64
            };
            let means = self.buttons.iter().map(mean).collect_vec();
            for (height, lights) in heights.iter_mut().zip(&self.code.reach) {
                let sum: f64 = lights.iter().map(|&light| means[light as usize]).sum();
                *height = sum / lights.len().max(1) as f64;
            }
        }
        let compare = |&a: &usize, &b: &usize| {
            any.roots[a].cmp(&any.roots[b]).then(heights[a].total_cmp(&heights[b])).then(a.cmp(&b))
        };
        Ok((0..self.code.len()).sorted_unstable_by(compare).collect())
    }

    /// The number of open lights after each position.
    fn open_lights(&self, positions: &[usize]) -> Vec<i32> {
        let mut open = vec![0; positions.len()];
        for buttons in &self.buttons {
            let placed = buttons.iter().map(|&button| positions[button]);
            if let Some((first, last)) = placed.minmax().into_option() {
                open[first] += 1;
                open[last] -= 1;
            }
        }
        for position in 1..open.len() {
            open[position] += open[position - 1];
        }
        open
    }

    /// Improves `order` by *sifting* (Rudell, 1993): each button in turn moves to the place that makes
    /// the sum of K^(open lights) least. Buttons only move forward, and each round reverses the order.
    ///
    /// A move may raise the sum by a random part of `slack` times the term at the button's old place.
    /// That leads out of local minima. The slack falls to 0 by the last round.
    pub(super) fn sift(
        &self,
        order: &mut [usize],
        rounds: usize,
        slack: f64,
        random: &mut Random,
        budget: &Budget,
    ) -> Result<(), Stop> {
        let powers =
            (0..=MOST_OPEN).map(|open| f64::from(self.code.states()).powi(open)).collect_vec();
        let cost = |open: i32| powers[open.min(MOST_OPEN) as usize];
        for rounds_left in (0..rounds).rev() {
            let slack = slack * rounds_left as f64 / rounds as f64;
            order.reverse();
            let mut positions = positions(order);
            let mut open = self.open_lights(&positions);
            for from in (0..order.len()).rev() {
                if from % CHECK_EVERY_BUTTONS == 0 {
                    budget.check()?;
                }
                let moved = self.open_after_move(order[from], &positions, &open);
                let chance = random.word() as f64 / u64::MAX as f64;
                let mut least = slack * chance * cost(open[from]);
                let mut distance = 0;
                let mut change = 0.0;
                for (step, (&new, &old)) in
                    moved.iter().zip(&open[from..open.len() - 1]).enumerate()
                {
                    change += cost(new) - cost(old);
                    if change <= least {
                        least = change;
                        distance = step + 1;
                    }
                }
                open[from..from + distance].copy_from_slice(&moved[..distance]);
                order[from..=from + distance].rotate_left(1);
                for position in from..=from + distance {
                    positions[order[position]] = position;
                }
            }
        }
        Ok(())
    }

    /// The open lights after each position from that of `button` on, if the button moves beyond them.
    fn open_after_move(
        &self,
        button: usize,
        positions: &[usize],
        open: &[i32],
    ) -> [i32; SIFTING_RANGE] {
        // Take a cut that the button crosses. Before the move, a light of this button is open if
        // another of its buttons lies after the cut. After the move, it is open if one lies before.
        let next = positions[button] + 1;
        let mut moved = [0; SIFTING_RANGE];
        let mut change = 0;
        for &light in &self.code.reach[button] {
            let others = self.buttons[light as usize].iter().filter(|&&other| other != button);
            if let Some((first, last)) =
                others.map(|&other| positions[other]).minmax().into_option()
            {
                change -= 1;
                for passed in [first, last] {
                    if let Some(rise) = moved.get_mut(passed.saturating_sub(next)) {
                        *rise += 1;
                    }
                }
            }
        }
        for (moved, &open) in moved.iter_mut().zip(&open[next..]) {
            change += *moved;
            *moved = open + change;
        }
        moved
    }
}
