//! Making a failing input small.
//!
//! The method is greedy deletion of large and then small pieces, as in delta debugging (Zeller and
//! Hildebrandt, "Simplifying and Isolating Failure-Inducing Input", 2002). Removing a row changes
//! whether a board can be solved, so deletion alone gets stuck. New small puzzles are tried too.

use std::collections::HashSet;
use std::hash::{BuildHasher, RandomState};
use std::time::{Duration, Instant};

use grid_core::random::Random;
use itertools::{Itertools, iproduct};
use problem_kit::{Shape, Size};

use super::trial::{Case, Halt, Outcome, Tester};
use crate::any_problem::{AnyProblem, Puzzle};
use crate::program::Fault;

/// The longest that the user waits for a smaller case.
const TIME_BUDGET: Duration = Duration::from_secs(20);
/// Each run that times out is slow, so shrinking a time-out gets only this many time-outs' time.
const TIME_OUT_BUDGET: u32 = 4;
/// How many new puzzles are tried. That takes a few seconds with a quick program.
const NEW_PUZZLES: usize = 1500;
/// New puzzles use only this many of the smallest sides, so that each size gets many tries.
const NEW_SIDES: usize = 12;
/// New puzzles have fewer cells than this. A larger one would be too hard to follow by hand.
const NEW_CELLS: usize = 64;
/// How many puzzles are tried in parallel. The work after the first failure is wasted.
const BATCH: usize = 8;

/// Shrinking ended early: by a signal, by an error or by its time budget.
pub(super) struct Stopped;

struct Shrinker<'a> {
    tester: &'a Tester<'a>,
    fault: Fault,
    deadline: Instant,
    /// The hashes of the inputs that have been tried.
    tried: HashSet<u64>,
    hasher: RandomState,
}

/// Replaces `case` by the smallest case found that fails in the same way.
pub(super) fn shrink(tester: &Tester, seed: u64, case: &mut Case) -> Result<(), Stopped> {
    let mut budget = TIME_BUDGET;
    if case.fault == Fault::TimeOut {
        budget = budget.min(tester.program.allowance.time * TIME_OUT_BUDGET);
    }
    let mut shrinker = Shrinker {
        tester,
        fault: case.fault,
        deadline: Instant::now() + budget,
        tried: HashSet::new(),
        hasher: RandomState::new(),
    };
    shrinker.delete_pieces(case)?;
    let mut new = new_puzzles(tester.problem, seed, tester.problem.cells(&case.puzzle));
    if let Some(smaller) = shrinker.first_failure(&mut new)? {
        *case = smaller;
    }
    shrinker.delete_pieces(case)
}

fn cell_count(shape: Shape, size: Size) -> usize {
    let (rows, cols) = size.sides();
    if shape == Shape::Row { rows } else { rows.saturating_mul(cols) }
}

/// New puzzles of fewer than `cells` cells, from the smallest up.
fn new_puzzles(problem: &dyn AnyProblem, seed: u64, cells: usize) -> impl Iterator<Item = Puzzle> {
    let allowed = problem.sizes();
    let sides = allowed.side_count().min(NEW_SIDES);
    let mut sizes = Vec::new();
    for (first, second) in iproduct!(0..sides, 0..sides) {
        let size = allowed.nth(first, second);
        if cell_count(allowed.shape, size) < cells.min(NEW_CELLS) {
            sizes.push(size);
        }
    }
    sizes.sort_by_key(|&size| (cell_count(allowed.shape, size), size));
    sizes.dedup();

    let tries_per_size = NEW_PUZZLES / sizes.len().max(1);
    // The complement of the seed gives other puzzles than those that were tried already.
    let mut random = Random::new(!seed);
    let kinds = problem.stress_kinds();
    iproduct!(sizes, 0..tries_per_size)
        .filter_map(move |(size, index)| {
            problem.make(kinds[index % kinds.len()], &mut random, size).ok()
        })
        .filter(move |puzzle| problem.cells(puzzle) < cells)
}

impl Shrinker<'_> {
    /// Takes the first smaller puzzle that still fails, again and again, until none does.
    fn delete_pieces(&mut self, case: &mut Case) -> Result<(), Stopped> {
        loop {
            self.tester.bar.set_message(format!("shrinking: {} bytes", case.input.len()));
            self.tried.insert(self.hasher.hash_one(&case.input));
            let found = self.first_failure(&mut self.tester.problem.smaller(&case.puzzle))?;
            match found {
                Some(smaller) => *case = smaller,
                None => return Ok(()),
            }
        }
    }

    /// The first of `puzzles` that fails in the same way, if one does.
    fn first_failure(
        &mut self,
        puzzles: &mut dyn Iterator<Item = Puzzle>,
    ) -> Result<Option<Case>, Stopped> {
        for batch in &puzzles.chunks(BATCH) {
            if Instant::now() >= self.deadline {
                return Err(Stopped);
            }
            let mut hashes = Vec::new();
            let mut trials = Vec::new();
            for puzzle in batch {
                let Some(input) = self.tester.problem.input(&puzzle) else { continue };
                let hash = self.hasher.hash_one(&input);
                if !self.tried.contains(&hash) && !hashes.contains(&hash) {
                    hashes.push(hash);
                    trials.push((puzzle, input));
                }
            }
            match self.try_all(&trials) {
                Ok(()) => self.tried.extend(hashes),
                Err(Halt::Found(case)) => return Ok(Some(*case)),
                Err(Halt::Interrupted | Halt::Error(_)) => return Err(Stopped),
            }
        }
        Ok(None)
    }

    /// Tries puzzles in parallel, and halts at the first that fails in the same way.
    fn try_all(&self, trials: &[(Puzzle, Vec<u8>)]) -> Result<(), Halt> {
        self.tester.workers.run(trials.len() as u64, |index| {
            if Instant::now() >= self.deadline {
                return Err(Halt::Interrupted);
            }
            let (puzzle, input) = trials[index as usize].clone();
            match self.tester.try_puzzle(puzzle, input)? {
                Outcome::Failed(case) if case.fault == self.fault => Err(Halt::Found(case)),
                _ => Ok(()),
            }
        })
    }
}
