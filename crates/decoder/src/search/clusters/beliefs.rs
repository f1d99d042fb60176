//! A good plan at once, by belief propagation and ordered statistics (Fossorier and Lin, 1995;
//! Panteleev and Kalachev, 2021).
//!
//! Each light tells each of its buttons how much its other buttons would save if that one were
//! pressed, or were not. After a few rounds, the buttons are ranked by what they have heard. Gaussian
//! elimination then makes a plan of the best-ranked buttons that are enough.

use base::random::Random;
use itertools::{EitherOrBoth, Itertools};

use super::Puzzle;
use super::graph::set_in;
use crate::Stop;
use crate::search::budget::Budget;
use crate::search::meter::Meter;

pub(super) const ROUNDS: usize = 16;

/// Messages come back around short cycles and would count twice, so each is scaled down.
const SCALE: f32 = 0.8;

/// The message of a light to its only button. It outweighs any likely sum of costs, and yet is finite.
const CERTAIN: f32 = 1e9;

/// The memory for one number in the elimination, in lists that may be half empty.
const NUMBER_BYTES: usize = 8;

/// The buttons, from the most likely to be pressed to the least. Each cost is first changed by up
/// to `noise` percent.
pub(super) fn ranked(
    Puzzle { graph, is_wrong }: &Puzzle,
    noise: usize,
    random: &mut Random,
    budget: &Budget,
) -> Result<Vec<u32>, Stop> {
    // A *belief* is how much dearer the puzzle seems with a button than without it.
    let mut noisy = |cost: u32| (cost * (100 - noise + random.below(2 * noise + 1)) as u32) as f32;
    let mut beliefs = (0..graph.buttons() as u32).map(|at| noisy(graph.cost(at))).collect_vec();
    let mut messages = vec![0.0f32; graph.wires()];
    let mut meter = Meter::new(budget);
    for _ in 0..ROUNDS {
        let mut rest = &mut messages[..];
        for (light, &is_wrong) in (0..).zip(is_wrong) {
            let buttons = graph.buttons_of(light);
            let sent;
            (sent, rest) = rest.split_at_mut(buttons.len());
            meter.add(4 * buttons.len())?;
            // If the buttons follow their beliefs and leave the light wrong, the least sure must give way.
            let (mut stays_wrong, mut least, mut second) = (is_wrong, CERTAIN, CERTAIN);
            for (&button, message) in buttons.iter().zip(&*sent) {
                let belief = &mut beliefs[button as usize];
                *belief -= message;
                stays_wrong ^= *belief < 0.0;
                (least, second) = (least.min(belief.abs()), second.min(least.max(belief.abs())));
            }
            for (&button, message) in buttons.iter().zip(sent) {
                let belief = &mut beliefs[button as usize];
                let saving = SCALE * if belief.abs() == least { second } else { least };
                *message = if stays_wrong ^ (*belief < 0.0) { -saving } else { saving };
                *belief += *message;
            }
        }
    }
    let by_belief = |a: &u32, b: &u32| beliefs[*a as usize].total_cmp(&beliefs[*b as usize]);
    Ok((0..graph.buttons() as u32).sorted_by(by_belief).collect())
}

/// A button, plus some earlier pivots.
struct Pivot {
    button: u32,
    added: Vec<usize>,
    /// The lights that this sum flips, in rising order. No other pivot has the same last one.
    lights: Vec<u32>,
}

/// The plan that takes buttons from as early in `order` as it can. There must be some plan.
pub(super) fn earliest_plan(
    Puzzle { graph, is_wrong }: &Puzzle,
    order: &[u32],
    budget: &Budget,
) -> Result<Vec<u8>, Stop> {
    let mut pivots: Vec<Pivot> = Vec::new();
    let mut pivot_of = vec![None; graph.lights()];
    let mut meter = Meter::new(budget);
    let (mut numbers, mut next_check) = (0, 1 << 16);
    // The lights that are still wrong once the `used` pivots are pressed, the last light on top.
    let mut is_left = is_wrong.clone();
    let mut left = set_in(is_wrong).last();
    let mut is_used = Vec::new();
    let mut sum = Vec::new();
    for &button in order {
        if left.is_none() {
            break;
        }
        let (mut lights, mut added) = (graph.lights_of(button).to_vec(), Vec::new());
        while let Some(pivot) = lights.last().and_then(|&last| pivot_of[last as usize]) {
            let Pivot { lights: others, .. } = &pivots[pivot];
            meter.add(4 * (lights.len() + others.len()))?;
            let merged = lights.iter().merge_join_by(others, Ord::cmp);
            sum.clear();
            sum.extend(merged.filter(|light| !light.is_both()).map(EitherOrBoth::into_left));
            std::mem::swap(&mut lights, &mut sum);
            added.push(pivot);
        }
        let Some(&last) = lights.last() else { continue };
        numbers += lights.len() + 2 * added.len();
        if numbers >= next_check {
            next_check = 2 * numbers;
            budget.check_memory(numbers * NUMBER_BYTES)?;
        }
        pivot_of[last as usize] = Some(pivots.len());
        pivots.push(Pivot { button, added, lights });
        is_used.push(false);
        while let Some(last) = left
            && let Some(pivot) = pivot_of[last as usize]
        {
            is_used[pivot] = true;
            pivots[pivot].lights.iter().for_each(|&light| is_left[light as usize] ^= true);
            left = (0..last).rfind(|&light| is_left[light as usize]);
        }
    }

    let mut plan = vec![0; graph.buttons()];
    for (at, pivot) in pivots.iter().enumerate().rev() {
        if is_used[at] {
            plan[pivot.button as usize] = 1;
            pivot.added.iter().for_each(|&earlier| is_used[earlier] ^= true);
        }
    }
    Ok(plan)
}
