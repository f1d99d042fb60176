//! Trying plans one by one: a start, plus at most one *move* from each of several *stages*.
//!
//! A move is a vector with a cost, and a walk tries the sums whose costs add up to a given total.
//! If no move costs anything, that is plain enumeration.

use std::ops::Range;

use base::vectorize;

use super::vectors::{Block, Direction};
use super::weights::Weights;
use crate::Stop;
use crate::ring::BLOCK;
use crate::search::budget::Budget;
use crate::search::incumbent::Incumbent;
use crate::search::meter::Meter;
use crate::search::presses::Presses;

/// About the times to try a plan, in seconds: a fixed part, and a part for each block.
const PLAN_SECONDS: f64 = 6e-9;
const BLOCK_SECONDS: f64 = 1.2e-9;

/// A job takes about this long, in seconds. A shorter walk starts no threads.
const JOB_SECONDS: f64 = 2e-3;

/// The time to try `plans` plans of `len` buttons.
pub(super) fn seconds(plans: f64, len: usize) -> f64 {
    plans * (PLAN_SECONDS + BLOCK_SECONDS * len.div_ceil(BLOCK) as f64)
}

/// Offers the first `len` digits of `plan`.
pub(super) fn offer(incumbent: &Incumbent, plan: &[Block], len: usize) {
    incumbent.offer(Presses::Digits(plan.as_flattened()[..len].to_vec()));
}

/// The moves of one cost, in the order of their stages.
#[derive(Clone, Default)]
struct Moves {
    stages: Vec<usize>,
    vectors: Vec<Block>,
    /// For each stage, the number of moves in the stages before it.
    before: Vec<usize>,
}

/// The sums of moves whose costs add up to `total`.
pub(super) struct Sums<'a> {
    weights: &'a Weights,
    start: &'a [Block],
    total: usize,
    by_cost: Vec<Moves>,
    /// For each stage, the cost of its dearest move.
    dearest: Vec<usize>,
}

impl<'a> Sums<'a> {
    /// No stages yet.
    pub(super) fn new(weights: &'a Weights, start: &'a [Block], total: usize) -> Self {
        let by_cost = vec![Moves::default(); total + 1];
        Self { weights, start, total, by_cost, dearest: Vec::new() }
    }

    /// Adds a stage whose moves are the combinations of `directions` but the empty one. `costs` has
    /// the cost of each combination, by its number.
    pub(super) fn add_stage(
        &mut self,
        directions: &[Direction],
        costs: &[usize],
        meter: &mut Meter,
    ) -> Result<(), Stop> {
        for moves in &mut self.by_cost {
            moves.before.push(moves.stages.len());
        }
        let mut dearest = 0;
        for (index, &cost) in costs.iter().enumerate().skip(1) {
            let Some(moves) = self.by_cost.get_mut(cost) else { continue };
            dearest = dearest.max(cost);
            moves.stages.push(self.dearest.len());
            let end = moves.vectors.len();
            moves.vectors.resize(end + self.start.len(), [0; BLOCK]);
            self.weights.ring.add_combination(&mut moves.vectors[end..], directions, index as u64);
            meter.add(directions.len() * self.start.len())?;
        }
        self.dearest.push(dearest);
        Ok(())
    }

    /// Adds a stage for each direction, in which its multiples cost nothing.
    pub(super) fn add_free_stages(
        &mut self,
        directions: &[Direction],
        meter: &mut Meter,
    ) -> Result<(), Stop> {
        for direction in directions {
            let costs = &[0; 10][..direction.choices.into()];
            self.add_stage(std::slice::from_ref(direction), costs, meter)?;
        }
        Ok(())
    }

    /// Offers every sum that is within the limit. There are about `plans` sums.
    pub(super) fn run(
        &self,
        plans: f64,
        incumbent: &Incumbent,
        budget: &Budget,
    ) -> Result<(), Stop> {
        if self.total == 0 {
            offer(incumbent, self.start, self.weights.len);
        }
        if self.dearest.is_empty() {
            return Ok(());
        }
        let mut most_after = vec![0; self.dearest.len()];
        for stage in (1..self.dearest.len()).rev() {
            most_after[stage - 1] = most_after[stage] + self.dearest[stage];
        }
        let moves: usize = self.by_cost.iter().map(|moves| moves.stages.len()).sum();
        let jobs =
            ((seconds(plans, self.weights.len) / JOB_SECONDS) as usize).clamp(1, moves.max(1));
        let depth = self.dearest.len().min(self.total + self.by_cost[0].stages.len());
        budget.run(jobs as u64, |job| {
            let mut walk =
                Walk { sums: self, most_after: &most_after, incumbent, meter: Meter::new(budget) };
            let mut stack = vec![[0; BLOCK]; depth * self.start.len()];
            // The jobs take turns with the first move of a sum.
            let mut turn = job as usize;
            for (cost, moves) in self.by_cost.iter().enumerate() {
                while turn < moves.stages.len() {
                    if cost == self.total {
                        walk.try_each(self.start, moves, turn..turn + 1)?;
                    }
                    if walk.can_go_on(moves.stages[turn], self.total - cost) {
                        walk.go_on(self.start, moves, turn, self.total - cost, &mut stack)?;
                    }
                    turn += jobs;
                }
                turn -= moves.stages.len();
            }
            Ok(())
        })
    }
}

/// One thread's depth-first walk through the sums.
struct Walk<'a> {
    sums: &'a Sums<'a>,
    /// For each stage, the most that the later stages can cost.
    most_after: &'a [usize],
    incumbent: &'a Incumbent,
    meter: Meter<'a>,
}

impl Walk<'_> {
    /// Whether moves after `stage` may add up to the cost `left`. If not, no later stage will do.
    fn can_go_on(&self, stage: usize, left: usize) -> bool {
        if left == 0 {
            self.sums.by_cost[0].stages.last().is_some_and(|&last| last > stage)
        } else {
            left <= self.most_after[stage]
        }
    }

    /// Adds the move `taken` to `plan`, and tries each way to spend `left` on later stages.
    fn go_on(
        &mut self,
        plan: &[Block],
        moves: &Moves,
        taken: usize,
        left: usize,
        stack: &mut [Block],
    ) -> Result<(), Stop> {
        let sums = self.sums;
        let (sum, stack) = stack.split_at_mut(plan.len());
        sum.copy_from_slice(plan);
        sums.weights.ring.add_digits(sum, &moves.vectors[taken * plan.len()..], 1);
        let stage = moves.stages[taken] + 1;

        let last = &sums.by_cost[left];
        self.try_each(sum, last, last.before[stage]..last.stages.len())?;
        for (cost, moves) in sums.by_cost[..=left].iter().enumerate() {
            for next in moves.before[stage]..moves.stages.len() {
                if !self.can_go_on(moves.stages[next], left - cost) {
                    break;
                }
                self.go_on(sum, moves, next, left - cost, stack)?;
            }
        }
        Ok(())
    }

    /// Tries `plan` plus each move in `range`.
    fn try_each(&mut self, plan: &[Block], moves: &Moves, range: Range<usize>) -> Result<(), Stop> {
        let weights = self.sums.weights;
        let Weights { ring, len, scale, .. } = *weights;
        let vectors = &moves.vectors[range.start * plan.len()..range.end * plan.len()];
        let mut vectors = vectors.chunks_exact(plan.len());
        self.meter.add((range.len() + 1) * (plan.len() + 1))?;
        loop {
            let limit = self.incumbent.limit() * scale;
            let found = vectorize!(simd => loop {
                let vector = vectors.next()?;
                if weights.of_sum(simd, plan, vector) <= limit {
                    break Some(vector);
                }
            });
            let Some(vector) = found else { return Ok(()) };
            let mut sum = plan.to_vec();
            ring.add_digits(&mut sum, vector, 1);
            offer(self.incumbent, &sum, len);
            self.meter.add(len)?;
        }
    }
}
