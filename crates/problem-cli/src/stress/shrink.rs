//! Making a failing input small.

use std::collections::HashSet;
use std::hash::{BuildHasher, RandomState};
use std::sync::{Mutex, PoisonError};
use std::time::{Duration, Instant};

use grid_core::random::Random;
use itertools::{Itertools, iproduct};

use super::trial::{Bench, Case, Fault, Halt};
use crate::{Judge, Kind, Shape, Size};

/// The most time spent, and for a time-out the most runs' worth of it.
const TIME: Duration = Duration::from_secs(20);
const TIME_OUTS: u32 = 4;
/// The fresh search makes this many puzzles, over the smallest sides.
const FRESH_PUZZLES: usize = 1500;
const FRESH_SIDES: usize = 12;
/// Sizes with more cells than this are left to deletion.
const FRESH_CELLS: usize = 64;

struct Shrinker<'a, P: Judge> {
    bench: &'a Bench<'a, P>,
    fault: Fault,
    deadline: Instant,
    /// Hashes of the inputs that are known not to fail.
    passed: HashSet<u64>,
    hasher: RandomState,
}

/// Shrinks `case`, and says whether that ran to its end.
pub(super) fn shrink<P: Judge>(
    bench: &Bench<P>,
    kinds: &[Kind<P>],
    seed: u64,
    case: &mut Case<P::Puzzle>,
) -> bool {
    let time =
        if case.fault == Fault::TimeOut { TIME.min(bench.timeout * TIME_OUTS) } else { TIME };
    let mut shrinker = Shrinker {
        bench,
        fault: case.fault,
        deadline: Instant::now() + time,
        passed: HashSet::new(),
        hasher: RandomState::new(),
    };
    let mut steps = || {
        shrinker.delete(case)?;
        // Removing a row changes whether a board can be solved, so deletion alone gets stuck.
        let fresh = fresh_puzzles(bench.problem, kinds, seed, P::cells(&case.puzzle));
        if let Some(fresh) = shrinker.first_failure(fresh)? {
            *case = fresh;
        }
        shrinker.delete(case)
    };
    steps().is_some()
}

fn cell_count(shape: Shape, size: Size) -> usize {
    let (rows, cols) = size.sides();
    if shape == Shape::Row { rows } else { rows.saturating_mul(cols) }
}

/// New puzzles of fewer than `cells` cells, from the smallest up.
fn fresh_puzzles<'a, P: Judge>(
    problem: &'a P,
    kinds: &'a [Kind<P>],
    seed: u64,
    cells: usize,
) -> impl Iterator<Item = P::Puzzle> + 'a {
    let allowed = problem.sizes();
    let ranks = 0..allowed.side_count().min(FRESH_SIDES);
    let sizes = iproduct!(ranks.clone(), ranks).map(|(first, second)| allowed.nth(first, second));
    let sizes = sizes
        .map(|size| (cell_count(allowed.shape, size), size))
        .filter(|size| size.0 < cells.min(FRESH_CELLS))
        .sorted()
        .dedup()
        .collect_vec();
    let (each, mut random) = (FRESH_PUZZLES / sizes.len().max(1), Random::new(!seed));
    iproduct!(sizes, kinds.iter().cycle().take(each))
        .filter_map(move |((_, size), kind)| (kind.make)(problem, &mut random, size).ok())
        .filter(move |puzzle| P::cells(puzzle) < cells)
}

impl<P: Judge> Shrinker<'_, P> {
    /// Takes the first smaller puzzle that still fails, until none does. `None` if it was stopped.
    fn delete(&mut self, case: &mut Case<P::Puzzle>) -> Option<()> {
        loop {
            self.bench.bar.set_message(format!("shrinking: {} bytes", case.input.len()));
            self.passed.insert(self.hasher.hash_one(&case.input));
            let Some(smaller) = self.first_failure(P::smaller(&case.puzzle))? else {
                return Some(());
            };
            *case = smaller;
        }
    }

    /// The first of `puzzles` that fails in the same way, if one does. `None` if it was stopped.
    fn first_failure(
        &mut self,
        puzzles: impl Iterator<Item = P::Puzzle>,
    ) -> Option<Option<Case<P::Puzzle>>> {
        for chunk in &puzzles.chunks(8) {
            (Instant::now() < self.deadline).then_some(())?;
            let legal = chunk.filter_map(|puzzle| {
                self.bench.input(&puzzle).map(|input| (self.hasher.hash_one(&input), puzzle, input))
            });
            let new =
                legal.filter(|trial| !self.passed.contains(&trial.0)).unique_by(|trial| trial.0);
            let (hashes, trials): (Vec<_>, Vec<_>) =
                new.map(|(hash, puzzle, input)| (hash, Mutex::new(Some((puzzle, input))))).unzip();
            let ended = self.bench.workers.run(trials.len() as u64, |index| {
                let trial =
                    trials[index as usize].lock().unwrap_or_else(PoisonError::into_inner).take();
                let (puzzle, input) =
                    trial.filter(|_| Instant::now() < self.deadline).ok_or(Halt::Interrupted)?;
                self.bench.try_one(puzzle, input, Some(self.fault)).map(drop)
            });
            match ended {
                Ok(()) => self.passed.extend(hashes),
                Err(Halt::Failed(case)) => return Some(Some(*case)),
                Err(Halt::Interrupted | Halt::Broken(_)) => return None,
            }
        }
        Some(None)
    }
}
