//! Someone's plan beside ours, on the same board.

use std::io::Read;

use grid_core::text::plural;
use grid_core::{DigitGrid, Error, NoPlan, SearchOptions};
use itertools::{Itertools, iproduct};
use problem_kit::flips::{LEFT_WRONG, ONLY_HERE, nonzero_cells};
use problem_kit::trace::{Mark, Outline, Scene, Trace, Window};
use problem_kit::{Judged, Output, Unproven};

use super::look::{PRESS, look, plan_scene, presses_of, tally};
use super::{no_plan, plan_in_words};
use crate::judge::check::{Claim, after_digits};
use crate::picture::Picture;
use crate::puzzle::Puzzle;
use crate::solution::Solution;

const OTHER_COUNT: Mark = Mark(Outline::Frame, "pressed more or less often in the other plan");

impl Puzzle {
    /// Gives the verdict on someone's `output`, and shows its plan beside ours.
    ///
    /// # Errors
    /// If `output` fails, or the work does not fit in memory.
    pub fn explain_output(
        &self,
        output: impl Read,
        search: &SearchOptions,
    ) -> Result<Trace, Error> {
        compare(std::slice::from_ref(self), false, output, search)
    }
}

/// [`Puzzle::explain_output`] for the first of `puzzles` whose answer is not accepted, or the last.
pub(crate) fn compare(
    puzzles: &[Puzzle],
    is_batch: bool,
    output: impl Read,
    search: &SearchOptions,
) -> Result<Trace, Error> {
    let mut index = 0;
    let claim = Output::read(output, |output| {
        loop {
            let puzzle = &puzzles[index];
            let is_last = index + 1 == puzzles.len();
            let claim = Claim::read(puzzle, is_batch, is_last, output)?;
            if is_last || claim.judge(puzzle, &|search| puzzle.solve(search), search).is_err() {
                return Ok(claim);
            }
            index += 1;
        }
    });
    let puzzle = &puzzles[index];
    let solution = puzzle.solve(search)?;
    let judged =
        Judged::new(claim, |claim| claim.judge(puzzle, &|_| Ok(solution.clone()), search))?;
    let trace = side_by_side(puzzle, &judged, &solution)?;
    Ok(match index {
        _ if puzzles.len() == 1 => trace,
        0 => trace.with_answer(&format!("This is puzzle 1 of {}.", puzzles.len())),
        _ => trace.with_answer(&format!(
            "This is puzzle {} of {}, and your answers before it are accepted.",
            index + 1,
            puzzles.len()
        )),
    })
}

fn side_by_side(
    puzzle: &Puzzle,
    judged: &Judged<Claim>,
    solution: &Solution,
) -> Result<Trace, Error> {
    let (yours, fault) = match judged.claim() {
        Some(claim) => play(puzzle, claim)?,
        None => (None, None),
    };
    let ours = solution.plan().map(|plan| presses_of(puzzle, plan));
    // If a plan fails, its differences from ours say little.
    let rivals = yours.as_ref().zip(ours.as_ref()).filter(|_| fault.is_none());
    let differs = |&(row, col): &(usize, usize)| {
        rivals.is_some_and(|(yours, ours)| yours.number(row, col) != ours.number(row, col))
    };

    let size = puzzle.plan_size();
    let window = match (&fault, iproduct!(0..size.0, 0..size.1).find(differs)) {
        (Some((_, window)), _) if !puzzle.is_list() => window.clone(),
        (_, Some(first)) => Window::near(size, first),
        _ => Window::covering(size, ours.iter().chain(&yours).flat_map(nonzero_cells)),
    };
    let has_repeats = ours.iter().chain(&yours).any(|presses| presses.highest() > 1);
    let difference = if has_repeats { OTHER_COUNT } else { ONLY_HERE };
    let mark = |at| if differs(&at) { difference } else { PRESS };
    let scene = |whose: &str, presses: &Picture| {
        let caption = format!("{whose} plan: {}", plural(presses.sum(), "press"));
        plan_scene(puzzle, &window, &caption, presses, mark)
    };
    let (more, our_scenes) = match solution.plan().zip(ours.as_ref()) {
        Some((plan, ours)) => {
            (format!("Ours takes {}", plan_in_words(puzzle, plan)), vec![scene("Our", ours)])
        }
        None => {
            let (sentence, scenes) = no_plan(puzzle, solution);
            let is_unknown = matches!(solution.no_plan(), Some(NoPlan::Stopped { .. }));
            (if is_unknown { sentence } else { format!("Ours is {sentence}") }, scenes)
        }
    };
    let your_scene = yours.as_ref().map(|presses| scene("Your", presses));
    let scenes = fault.map(|(scene, _)| scene).into_iter().chain(your_scene).chain(our_scenes);
    let trace = judged.trace(&more, scenes).map_scenes(|scene| puzzle.arranged(scene));
    Ok(trace.with_unproven(Unproven::of(solution)))
}

/// The board where a plan goes wrong, and the part of it that is shown.
type Fault = (Scene, Window);

/// How often a claim presses each button, if it has a plan, and where that plan fails, if it does.
fn play(puzzle: &Puzzle, claim: &Claim) -> Result<(Option<Picture>, Option<Fault>), Error> {
    const AFTER: &str = "After your presses";
    Ok(match claim {
        Claim::Impossible => (None, None),
        Claim::Digits(_, presses) => {
            (Some(presses.clone()), fault(puzzle, AFTER, &after_digits(puzzle, presses)?))
        }
        Claim::Steps(_, steps) => {
            let after = |count: usize| {
                let mut game = puzzle.clone();
                game.play(&steps[..count]).map(|()| game.board)
            };
            // Once a step is forbidden, so is every longer start of the plan.
            let counts = (1..=steps.len()).collect_vec();
            let allowed = counts.partition_point(|&count| after(count).is_ok());
            let board = after(allowed)?;
            let fault = match steps.get(allowed) {
                None => fault(puzzle, AFTER, &board),
                Some(step) => {
                    let at = puzzle.buttons().nth(step.button);
                    let under = at.and_then(|at| puzzle.geometry.cell_under(at));
                    let window = Window::near(board.size(), under.unwrap_or_default());
                    let caption = format!("Before your step {}, which is forbidden", allowed + 1);
                    let scene = window.scene(&caption, |row, col| {
                        look(puzzle, board.number(row, col))
                            .marked(under == Some((row, col)), PRESS)
                    });
                    Some((scene, window))
                }
            };
            (Some(tally(puzzle, steps)), fault)
        }
    })
}

/// `board`, with a mark on each cell that misses the goal, if any does.
fn fault(puzzle: &Puzzle, caption: &str, board: &Picture) -> Option<Fault> {
    let window = Window::near(board.size(), board.place(puzzle.wrong_cell(board)?));
    let goal = puzzle.goal_number(board);
    let scene = window.scene(caption, |row, col| {
        let cell = row * board.size().1 + col;
        let is_wrong = puzzle.wanted(goal, cell).is_some_and(|state| board.at(cell) != Some(state));
        look(puzzle, board.number(row, col)).marked(is_wrong, LEFT_WRONG)
    });
    Some((scene, window))
}
