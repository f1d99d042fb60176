//! The steps and phrases that the explanations of all flip puzzles share.

use grid_core::text::{place, plural};
use grid_core::{DigitGrid, Plan, Solution};
use itertools::Itertools;

use super::places::nonzero_cells;
use crate::trace::{Cell, Mark, Outline, Scene, Trace, Window};

/// Up to 2^20, about a million, a count is easier to read in digits than as a power.
const MAX_EXPONENT_IN_DIGITS: usize = 20;

/// The most presses that a sentence lists, if the picture can't show them all.
const MAX_LISTED: usize = 8;

/// The words and the pictures that explain a puzzle with two states.
pub struct Story<'a> {
    /// What a press is called: `flip`.
    pub press: &'static str,
    /// What a cell is called: `tile`.
    pub cell: &'static str,
    /// What a cell that differs from the goal is called: `black`.
    pub wrong: &'static str,
    /// The look of the cell in a row and column, given whether it differs from the goal.
    pub look: &'a dyn Fn(usize, usize, bool) -> Cell,
    /// Whether the cell in a row and column differs from the goal at the start.
    pub is_wrong: &'a dyn Fn(usize, usize) -> bool,
}

impl Story<'_> {
    pub(super) fn start(&self, row: usize, col: usize) -> Cell {
        (self.look)(row, col, (self.is_wrong)(row, col))
    }

    pub(super) fn ring(&self) -> Mark {
        Mark(Outline::Ring, self.press)
    }

    /// Starts `trace` with the board, of `size`, and its `rules`.
    pub fn opening(&self, trace: &mut Trace, size: (usize, usize), rules: &str) {
        trace.step(
            rules,
            [Window::near(size, (0, 0)).scene("The puzzle", |row, col| self.start(row, col))],
        );
    }

    /// Ends `trace` with the board and where to press.
    pub fn solved(&self, trace: &mut Trace, plan: &Plan<impl DigitGrid>) {
        let presses = plan.presses();
        let window = Window::covering(presses.size(), nonzero_cells(presses));
        let ringed =
            |row, col| self.start(row, col).marked(presses.digit(row, col) == Some(1), self.ring());
        trace.step(
            standing(plan, self.press) + &places_outside(&window, presses),
            [window.scene(&format!("Where to {}", self.press), ringed)],
        );
    }

    /// Ends `trace` with the proof that there is no plan.
    pub fn impossible(&self, trace: &mut Trace, witness: &impl DigitGrid) {
        let (sentence, scene) = self.proof(witness);
        trace.step(sentence, [scene]);
    }

    /// The proof that there is no plan, in words and as a picture.
    pub fn proof(&self, witness: &impl DigitGrid) -> (String, Scene) {
        let Self { press, cell, wrong, .. } = self;
        let is_marked = |row, col| witness.digit(row, col) == Some(1);
        let window = Window::covering(witness.size(), nonzero_cells(witness));
        let count = nonzero_cells(witness).filter(|&(row, col)| (self.is_wrong)(row, col)).count();
        let framed = |row, col| {
            self.start(row, col).marked(is_marked(row, col), Mark(Outline::Frame, "marked"))
        };
        (
            format!(
                "IMPOSSIBLE. Every {press} changes an even number of the marked {cell}s, so the \
                 number of marked {cell}s that are {wrong} stays odd. It starts at {count}, and \
                 never reaches 0."
            ),
            window.scene("The witness", framed),
        )
    }
}

/// A sentence that says where to press, if `window` leaves out some of `presses`.
fn places_outside(window: &Window, presses: &impl DigitGrid) -> String {
    if nonzero_cells(presses).all(|at| window.contains(at)) {
        return String::new();
    }
    let first = nonzero_cells(presses).take(MAX_LISTED + 1).collect_vec();
    if first.len() > MAX_LISTED {
        return format!(" The first is at {}.", place(first[0]));
    }
    format!(" They are at {}.", first.into_iter().map(place).join("; "))
}

/// The sentence that an explanation starts with.
pub fn answer<G>(solution: &Solution<G>, press: &str) -> String {
    let Some(plan) = solution.plan() else { return "The answer is IMPOSSIBLE.".into() };
    let count = plural(plan.count(), press);
    if plan.meets_bound() {
        format!("The answer takes {count}.")
    } else {
        format!("The best plan found takes {count}, and is NOT PROVEN the fewest.")
    }
}

/// Sentences that give the count of a plan, and say whether it is proven minimal.
pub fn standing<G>(plan: &Plan<G>, press: &str) -> String {
    let count = plural(plan.count(), press);
    let bound = plan.lower_bound();
    match plan.stop() {
        None if plan.count() == 0 => format!("{count}: the goal is already reached."),
        None if plan.count() == 1 => format!("{count}. No plan has fewer."),
        None => format!("{count}, in any order. No plan has fewer."),
        Some(stop) if bound == plan.count() => format!(
            "{count}, in any order. No plan has fewer. Only the choice among ties is not proven: \
             {stop}."
        ),
        Some(stop) => format!(
            "{count}, in any order. NOT PROVEN the fewest: {stop}. No plan has fewer than {bound}."
        ),
    }
}

/// The number of solutions, 2 to the power of `nullity`, written out if it is short.
pub fn solutions(nullity: usize) -> String {
    if nullity <= MAX_EXPONENT_IN_DIGITS {
        (1_u32 << nullity).to_string()
    } else {
        format!("2^{nullity}")
    }
}

/// A sentence about the kernel, whose dimension is `nullity`.
pub fn kernel(nullity: usize, press: &str) -> String {
    let presses = plural_noun(press);
    match nullity {
        0 => format!("Every set of {presses} changes something."),
        1 => format!("One pattern of {presses} changes nothing."),
        _ => format!("There are {nullity} independent patterns of {presses} that change nothing."),
    }
}

/// The plural of `noun`, with no number.
pub(super) fn plural_noun(noun: &str) -> String {
    plural(2, noun).trim_start_matches("2 ").into()
}
