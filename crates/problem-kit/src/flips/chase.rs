//! The explanation of a plain board: chasing the lights.

use grid_core::text::plural;
use grid_core::{BitGrid, DigitGrid, Plan, plus};
use itertools::{Itertools, iproduct};

use super::places::{nonzero_cells, row_windows};
use super::story::{Story, kernel, plural_noun, solutions};
use crate::trace::{Cell, Mark, Outline, Step, Tone, Trace, Window};

/// The most quiet patterns that are drawn. Up to this nullity there are at most 16 solutions, so
/// the press count of each is listed too.
const MAX_PATTERNS: usize = 4;

/// Whether the presses toggle a cell. `is_pressed` is also asked about cells off the board.
fn toggles(is_pressed: impl Fn(usize, usize) -> bool, row: usize, col: usize) -> bool {
    let around = [
        (row, col),
        (row + 1, col),
        (row, col + 1),
        (row.wrapping_sub(1), col),
        (row, col.wrapping_sub(1)),
    ];
    around.into_iter().filter(|&(row, col)| is_pressed(row, col)).count() % 2 == 1
}

/// The last row of `board` after the chase, which starts with a press in column `first`, if any.
fn leftover(board: &BitGrid, first: Option<usize>) -> Vec<bool> {
    let (rows, cols) = board.size();
    // The presses that an extra row would need are the cells that stay lit in the last row.
    let mut presses = BitGrid::from_fn(rows + 1, cols, |row, col| row == 0 && first == Some(col));
    for (row, col) in iproduct!(0..rows, 0..cols) {
        if board.get(row, col)
            != toggles(|r, c| r <= rows && c < cols && presses.get(r, c), row, col)
        {
            presses.flip(row + 1, col);
        }
    }
    presses.row(rows).iter().collect()
}

impl Story<'_> {
    /// Shows how the first row of `plan` was chosen, and then the chase row by row.
    pub fn chase(&self, trace: &mut Trace, plan: &Plan<impl DigitGrid>, nullity: usize) {
        self.chase_in_scope(trace, plan, nullity, "");
    }

    /// [`Self::chase`], for a puzzle that has other goals too. It counts the solutions of this one.
    pub fn chase_to_one_goal(
        &self,
        trace: &mut Trace,
        plan: &Plan<impl DigitGrid>,
        nullity: usize,
    ) {
        self.chase_in_scope(trace, plan, nullity, " for this goal");
    }

    /// The words of `scope` follow each number of solutions.
    fn chase_in_scope(
        &self,
        trace: &mut Trace,
        plan: &Plan<impl DigitGrid>,
        nullity: usize,
        scope: &str,
    ) {
        let Self { press, cell, wrong, .. } = self;
        let (rows, cols) = plan.presses().size();
        let is_pressed =
            |row, col| row < rows && col < cols && plan.presses().digit(row, col) == Some(1);
        let rule = format!(
            "Once the first row's {} are made, each {wrong} {cell} can be fixed only from the row \
             below it, so all the rest is forced: that is the chase.",
            plural_noun(press)
        );
        if rows.max(cols) <= Window::SIDE {
            let board = BitGrid::from_fn(rows, cols, self.is_wrong);
            self.first_row(trace, &rule, &board, |col| is_pressed(0, col));
            self.quiet_patterns(trace, plan, nullity, scope);
        } else {
            let plans = if nullity == 0 {
                "one first row".into()
            } else {
                solutions(nullity) + " first rows"
            };
            trace.step(
                format!(
                    "{rule} The chase{scope} clears the last row for {plans}. Left out: the equations that show it."
                ),
                [],
            );
        }

        let step = |(turn, window): (usize, Window)| {
            let scene = window.scene(&format!("Before row {}", turn + 1), |row, col| {
                let is_wrong = (self.is_wrong)(row, col)
                    != toggles(|r, c| r < turn && is_pressed(r, c), row, col);
                (self.look)(row, col, is_wrong)
                    .marked(row + 1 == turn && is_wrong, Mark(Outline::Frame, "to be fixed"))
                    .marked(row == turn && is_pressed(row, col), self.ring())
            });
            let count = (0..cols).filter(|&col| is_pressed(turn, col)).count();
            let sentence = match (turn, count) {
                (0, _) => format!("Row 1 gets what was chosen: {}.", plural(count, press)),
                (_, 0) => format!(
                    "Row {turn} has no {wrong} {cell}, so row {} gets no {press}.",
                    turn + 1
                ),
                _ => format!(
                    "Row {turn} has {}, so row {} gets a {press} below {}.",
                    plural(count, &format!("{wrong} {cell}")),
                    turn + 1,
                    if count == 1 { "it" } else { "each" }
                ),
            };
            Step::new(sentence, [scene])
        };
        let turns = row_windows(plan.presses());
        trace.series(turns.clone().count() as u64, "row", turns.map(step));
        let col = nonzero_cells(plan.presses()).next().map_or(0, |(_, col)| col);
        let window = Window::near((rows, cols), (rows - 1, col));
        let done = window.scene("Afterwards", |row, col| {
            (self.look)(row, col, (self.is_wrong)(row, col) != toggles(is_pressed, row, col))
        });
        trace.step(
            format!("Because of how the first row was chosen, no {wrong} {cell} is left in the last row."),
            [done],
        );
    }

    /// Shows the linear system whose solution is the first row.
    fn first_row(
        &self,
        trace: &mut Trace,
        rule: &str,
        board: &BitGrid,
        is_chosen: impl Fn(usize) -> bool,
    ) {
        let Self { press, cell, wrong, .. } = self;
        let (rows, cols) = board.size();
        let left = leftover(board, None);
        let count = left.iter().filter(|&&is_wrong| is_wrong).count();
        let first_wrong = left.iter().position(|&is_wrong| is_wrong).unwrap_or(0);
        let window = Window::around((rows, cols), (rows - 1, first_wrong));
        trace.step(
            format!(
                "{rule} With no {press} in the first row, it leaves {} in the last.",
                plural(count, &format!("{wrong} {cell}"))
            ),
            [window.scene("After a trial chase", |row, col| {
                (self.look)(row, col, row + 1 == rows && left[col])
            })],
        );

        let change = |is_changed| {
            if is_changed {
                Cell::tile(Tone::Blue, "*", "changes")
            } else {
                Cell::tile(Tone::Pale, ".", "stays")
            }
        };
        let chosen = (0..cols).filter(|&col| is_chosen(col)).collect_vec();
        let focus = (chosen.first().copied().unwrap_or(0), 0);
        let mut effects = Window::around((cols, cols), focus).table("Effect on the last row");
        for first in 0..cols {
            let effect = leftover(&BitGrid::new(rows, cols), Some(first));
            let chosen = |is_changed| {
                change(is_changed).marked(is_chosen(first), Mark(Outline::Frame, "chosen"))
            };
            effects =
                effects.with_row(format!("{press} {}", first + 1), effect.into_iter().map(chosen));
        }
        let columns = chosen.iter().map(|col| col + 1).join(", ");
        let choice = match chosen.len() {
            0 => "Here none is needed.".into(),
            1 => format!("Here that is the one in column {columns}."),
            _ => format!("Here they are in columns {columns}."),
        };
        trace.step(
            format!(
                "Each {press} in the first row changes that leftover in its own fixed way, and \
                 two changes cancel. So choose {} whose changes add up to the leftover. {choice}",
                plural_noun(press)
            ),
            [effects.with_row("leftover", left.into_iter().map(change)).pinning_last_row()],
        );
    }

    /// Shows the kernel, which gives all the other solutions.
    fn quiet_patterns(
        &self,
        trace: &mut Trace,
        plan: &Plan<impl DigitGrid>,
        nullity: usize,
        scope: &str,
    ) {
        let presses = plural_noun(self.press);
        if nullity == 0 {
            return trace.step(
                format!("{} So there is no other solution{scope}.", kernel(0, self.press)),
                [],
            );
        }
        let (rows, cols) = plan.presses().size();
        let patterns = plus::quiet_patterns(rows, cols, MAX_PATTERNS);
        let count = |added: Vec<&BitGrid>| {
            let is_pressed = |&(row, col): &(usize, usize)| {
                added.iter().fold(plan.presses().digit(row, col) == Some(1), |sum, pattern| {
                    sum != pattern.get(row, col)
                })
            };
            iproduct!(0..rows, 0..cols).filter(is_pressed).count()
        };
        let counts = if nullity <= MAX_PATTERNS {
            format!(
                "They take {} {presses}.",
                patterns.iter().powerset().map(count).sorted_unstable().join(", ")
            )
        } else {
            format!("Left out: {}.", plural(nullity - MAX_PATTERNS, "more pattern"))
        };
        let choice = if plan.is_optimal() {
            " Of the shortest, the least in reading order is taken."
        } else {
            ""
        };
        let scenes = (1..).zip(&patterns).map(|(number, pattern)| {
            Window::around((rows, cols), (0, 0)).scene(&format!("Pattern {number}"), |row, col| {
                if pattern.get(row, col) {
                    Cell::tile(Tone::Green, "+", "part of the pattern")
                } else {
                    Cell::tile(Tone::Pale, ".", "")
                }
            })
        });
        trace.step(
            format!(
                "{} Adding such a pattern to a solution gives another, so there are {} \
                 solutions{scope}. {counts}{choice}",
                kernel(nullity, self.press),
                solutions(nullity)
            ),
            scenes,
        );
    }
}
