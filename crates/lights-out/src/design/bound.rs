//! An upper bound on the par of every position.
//!
//! In coding theory the hardest par is the *covering radius* of the kernel. Each independent part
//! gets the mean cost of its plans, or less if plans are digits.

use super::parts::{Component, Part, Parts};
use super::space::Space;
use crate::rules::lcm;

/// Covers the rounding errors in a sum of logarithms. It can only raise the bound.
const ROUNDING_MARGIN: f64 = 1e-6;

/// No position has a higher par than this, or with `unique` none that has one shortest plan. It
/// also holds if some generators are missing.
pub(super) fn upper_bound(space: &Space, unique: bool) -> u64 {
    if !space.has_algebra() {
        return u64::MAX;
    }
    let parts = Parts::new(space);
    let forced: u64 = parts.forced.iter().map(|&button| space.dials[button].highest_cost()).sum();
    let bound = |component: &Component| match &component.part {
        Some(part) if unique => by_lead(component, part).min(by_mean(part)).min(by_size(part)),
        Some(part) => by_mean(part).min(by_size(part)),
        None => by_mean_cost(component, space),
    };
    forced + parts.components.iter().map(bound).sum::<u64>()
}

/// The best plan of a position has at most the mean cost of all its plans. In those, a button takes
/// all values of one class modulo some stride equally often.
fn by_mean_cost(component: &Component, space: &Space) -> u64 {
    // The means are in units of 1 / modulus, which makes them whole.
    let modulus = u32::from(space.matrix.modulus());
    let highest_mean = |&button: &usize| {
        let dial = space.dials[button];
        let digits =
            component.members.iter().map(|it| u32::from(it.digits[button])).filter(|&it| it > 0);
        let values =
            digits.fold(1, |values, digit| lcm(values, lcm(digit, dial.order.into()) / digit));
        let stride = dial.order / values as u16;
        let sum =
            |first| (first..dial.order).step_by(stride.into()).map(|it| dial.cost_of(it)).sum();
        (0..stride).map(sum).fold(0, u64::max) * u64::from(modulus / values)
    };
    component.buttons.iter().map(highest_mean).sum::<u64>() / u64::from(modulus)
}

/// The best plan of a position has at most the mean count of all its plans.
///
/// With K states, let a button's digit move in strides of g. Over all plans it takes K/g values
/// equally often, and their mean is at most (K + g − 2) / 2. That is 1/2 for two states.
///
/// If K is prime, the plans that give one region a fixed set of digits still have the same mean in
/// all other regions. So if one region can't be split evenly, take only the plans that give it the
/// fewest presses.
fn by_mean(part: &Part) -> u64 {
    let states = u64::from(part.states);
    let is_prime = (2..states).all(|divisor| states % divisor != 0);
    let mut twice_saving = 0;
    for region in &part.regions {
        let buttons = region.buttons().count() as u64;
        // A single button can be left unpressed. With two states, an odd region has a lighter side.
        if (is_prime && buttons == 1) || (states == 2 && buttons % 2 == 1) {
            twice_saving = states - 1;
        }
    }
    (twice_mean(part) - twice_saving) / 2
}

fn twice_mean(part: &Part) -> u64 {
    let each = |stride: u8| u64::from(part.states + stride - 2);
    part.regions.iter().map(|it| it.buttons().count() as u64 * each(it.stride(part.states))).sum()
}

/// A plan that is shorter than all others is well below the mean.
///
/// The counts of a position's N plans differ by multiples of g, the greatest common divisor of K and
/// the counts of the directions. If one has m presses, the others have at least m + g. So
/// m ≤ mean − g · (N − 1) / N. On 5×5 that rules out pars 14 and 15.
fn by_lead(component: &Component, part: &Part) -> u64 {
    let count = |digits: &[u16]| digits.iter().map(|&digit| u64::from(digit)).sum::<u64>();
    let counts = component.members.iter().map(|direction| count(&direction.digits));
    let counts: Vec<_> = counts.chain([part.states.into()]).collect();
    let divides_all = |gap: &u64| counts.iter().all(|count| count % gap == 0);
    let gap = (1..=u64::from(part.states)).rfind(divides_all).expect("1 divides every count");
    // The bound also holds for a smaller N, which can't overflow.
    let plans = part.elements().min(1 << 16) as u64;
    (twice_mean(part) * plans).saturating_sub(2 * gap * (plans - 1)) / (2 * plans)
}

/// Few positions need few presses.
///
/// Allow the buttons one after another. If a button multiplies the number of solvable positions by
/// m, then m − 1 presses of it are enough. Since m ≤ K, that is at most (K − 1) · log_K(m). So N
/// positions need at most (K − 1) · log_K(N) presses. For two states that is the rank.
fn by_size(part: &Part) -> u64 {
    let states = f64::from(part.states);
    let log_plans: f64 = part.choices.iter().map(|&choices| f64::from(choices).log(states)).sum();
    let log_positions = part.buttons().count() as f64 - log_plans;
    ((states - 1.0) * log_positions + ROUNDING_MARGIN) as u64
}
