//! Judging a plan that is valid, or a claim that there is none.

use grid_core::text::{place, plural};
use grid_core::{BitGrid, DigitGrid, Error, SearchOptions, Solution};
use itertools::iproduct;

use super::story::plural_noun;
use super::write::IMPOSSIBLE;
use crate::output::Output;
use crate::unproven::Unproven;
use crate::verdict::Verdict;

/// The solver that judges a plan is given room for this many grids of one bit a cell.
const GRIDS_IN_MEMORY: usize = 4;

/// A puzzle whose answer is a grid of presses, as its checker sees it.
pub struct Referee<'a, G> {
    /// What a press is called: `flip`, `summon`.
    pub noun: &'static str,
    /// Whether a tie must go to the least plan in reading order.
    pub wants_least: bool,
    /// Our own solver.
    pub solve: &'a dyn Fn(&SearchOptions) -> Result<Solution<G>, Error>,
    /// Plays a plan by the rules, and says what is wrong afterwards: `row 2, column 3 is still
    /// black`.
    pub replay: &'a dyn Fn(&G) -> Result<Option<String>, Error>,
}

/// What an output says.
pub enum Claim<G> {
    /// There is no plan.
    Impossible,
    /// This plan, with the count that the output gives for it, if it gives one.
    Plan(Option<i128>, G),
}

impl<G: DigitGrid> Referee<'_, G> {
    /// Judges a claim.
    pub fn judge(&self, claim: &Claim<G>, search: &SearchOptions) -> Result<(), Verdict> {
        let Claim::Plan(stated, plan) = claim else {
            return match self.count_of_any_plan(search)? {
                None => Ok(()),
                Some(count) => Err(Verdict::Wrong(format!(
                    "it is not {IMPOSSIBLE}: there is a plan of {}",
                    plural(count, self.noun)
                ))),
            };
        };
        if let Some(fault) = (self.replay)(plan)? {
            let mut reason = format!("after these {}, {fault}", plural_noun(self.noun));
            if self.count_of_any_plan(search)?.is_none() {
                reason += "; in fact no plan works, so the answer is IMPOSSIBLE";
            }
            return Err(Verdict::Wrong(reason));
        }
        let count = plan.sum();
        if let Some(stated) = *stated
            && stated != i128::from(count)
        {
            return Err(Verdict::Wrong(format!(
                "the count says {stated}, but the plan has {}",
                plural(count, self.noun)
            )));
        }
        if search.wants_any() {
            return Ok(());
        }
        self.judge_minimality(plan, count, search)
    }

    /// The number of presses in some plan, or `None` if there is no plan.
    fn count_of_any_plan(&self, search: &SearchOptions) -> Result<Option<u64>, Error> {
        let solution = (self.solve)(&search.clone().any(true))?;
        Ok(solution.plan().map(|plan| plan.count()))
    }

    /// Compares a valid `plan` of `count` presses with our own.
    fn judge_minimality(
        &self,
        plan: &G,
        count: u64,
        search: &SearchOptions,
    ) -> Result<(), Verdict> {
        let presses = plural(count, self.noun);
        // Any shorter plan decides the verdict, so the search can end there.
        let mut search = search.clone();
        if count > 0 {
            search = search.stop_at(count - 1);
        }
        let solution = (self.solve)(&search)?;
        let best = solution.plan().expect("the output's plan shows that there is one");
        let fewest = best.count();
        if count > fewest {
            let suffice = if fewest == 1 { "suffices" } else { "suffice" };
            return Err(Verdict::Wrong(format!("valid, but {presses} where {fewest} {suffice}")));
        }
        if let Some(unproven) = Unproven::of(&solution) {
            if count > unproven.lower_bound {
                return Err(Verdict::Undecided(format!(
                    "the plan is valid, but the minimum is not proven: {unproven}"
                )));
            }
            // A plan that meets the lower bound is minimal, even if our own search ended early.
            if self.wants_least && !(fewest == count && is_before(best.presses(), plan)) {
                return Err(Verdict::Undecided(format!(
                    "the plan is valid, and its count of {count} is proven the fewest. Only the \
                     choice among ties is not proven: {}",
                    unproven.stop
                )));
            }
        }
        if self.wants_least
            && let Some(cell) = first_difference(best.presses(), plan)
        {
            return Err(Verdict::Wrong(format!(
                "fewest, but not the least in reading order: another plan of {presses} first \
                 differs at {}, where it has 0",
                place(cell),
            )));
        }
        Ok(())
    }
}

/// The first cell in reading order at which two plans differ.
fn first_difference<G: DigitGrid>(left: &G, right: &G) -> Option<(usize, usize)> {
    let (rows, cols) = left.size();
    iproduct!(0..rows, 0..cols).find(|&(row, col)| left.digit(row, col) != right.digit(row, col))
}

/// Whether `left` is less than `right` in reading order.
fn is_before<G: DigitGrid>(left: &G, right: &G) -> bool {
    first_difference(left, right)
        .is_some_and(|(row, col)| left.digit(row, col) < right.digit(row, col))
}

impl Claim<BitGrid> {
    /// Reads a whole output: `IMPOSSIBLE`, or a grid of this size, perhaps after its count.
    pub fn read(
        output: &mut Output,
        (rows, cols): (usize, usize),
        with_count: bool,
    ) -> Result<Self, Verdict> {
        let claim = if output.keyword(IMPOSSIBLE) {
            Claim::Impossible
        } else if with_count {
            let count = output.integer("the count, or IMPOSSIBLE")?;
            Claim::Plan(Some(count), output.grid(rows, cols)?)
        } else {
            Claim::Plan(None, output.grid(rows, cols)?)
        };
        output.end()?;
        let cells = rows.checked_mul(cols).ok_or(Error::OutOfMemory)?;
        grid_core::memory::ensure(cells / 8 * GRIDS_IN_MEMORY)?;
        Ok(claim)
    }
}

impl Referee<'_, BitGrid> {
    /// [`Claim::read`], and then [`Self::judge_with_hint`].
    pub fn judge_grid(
        &self,
        output: &mut Output,
        size: (usize, usize),
        with_count: bool,
        search: &SearchOptions,
    ) -> Result<(), Verdict> {
        self.judge_with_hint(&Claim::read(output, size, with_count)?, search)
    }

    /// [`Self::judge`], which also says if a wrong plan works with its rows and columns swapped.
    pub fn judge_with_hint(
        &self,
        claim: &Claim<BitGrid>,
        search: &SearchOptions,
    ) -> Result<(), Verdict> {
        let mut verdict = self.judge(claim, search);
        // A common mistake is to write the plan column by column.
        if let Err(Verdict::Wrong(reason)) = &mut verdict
            && let Claim::Plan(_, plan) = claim
            && (self.replay)(plan)?.is_some()
        {
            let (rows, cols) = plan.size();
            let swapped = BitGrid::from_bits(cols, rows, plan.bits().clone()).transposed();
            if (self.replay)(&swapped)?.is_none() {
                *reason += "; the plan works with rows and columns swapped";
            }
        }
        verdict
    }
}
