//! One press, shown on a witness.

use grid_core::DigitGrid;
use itertools::Itertools;

use crate::trace::{Cell, Mark, Outline, Tone, Trace, Window};

/// Adds a step that shows one press leaving the sum of `witness` as it is, modulo `states`.
///
/// The press is called `name`, as in "a flip at row 1, column 2". It changes the cells in `reach`.
/// Its button is on the cell at `place`, unless it lies on no cell.
pub fn example_press(
    trace: &mut Trace,
    (witness, states): (&impl DigitGrid, u8),
    name: &str,
    place: Option<(usize, usize)>,
    reach: impl Iterator<Item = (usize, usize)> + Clone,
) {
    let weight = |(row, col)| witness.digit(row, col).unwrap_or(0);
    let marked = reach.clone().filter(|&at| weight(at) > 0);
    let sum: u64 = marked.clone().map(|at| u64::from(weight(at))).sum();
    let sentence = if states == 2 {
        format!(
            "The proof marks some places, so that an even number of them always change together. \
             For example, {name} changes {sum} of them."
        )
    } else {
        format!(
            "The proof gives weights to some places, so that the weights that change together \
             always add up to a multiple of {states}. For example, for {name} they add up to {sum}."
        )
    };

    let window = Window::covering(witness.size(), place.into_iter().chain(marked));
    let reached = reach.filter(|&at| window.contains(at)).collect_vec();
    let is_reached = place.is_some_and(|at| reached.contains(&at));
    let ring = if is_reached { "the example, which changes too" } else { "the example" };
    let scene = window.scene("An example", |row, col| {
        let look = match witness.digit(row, col) {
            None => Cell::tile(Tone::Bare, "_", "missing"),
            Some(0) => Cell::tile(Tone::Pale, ".", ""),
            Some(_) if states == 2 => Cell::labelled(Tone::Green, "m", "marked"),
            Some(weight) => Cell::labelled(Tone::Green, weight, "a weight"),
        };
        look.marked(reached.contains(&(row, col)), Mark(Outline::Frame, "changes"))
            .marked(place == Some((row, col)), Mark(Outline::Ring, ring))
    });
    trace.step(sentence, [scene]);
}
