//! Judging a plan that is valid, or a claim that there is none.

use grid_core::text::{place, plural};
use grid_core::{BitGrid, DigitGrid, Error, SearchOptions, Solution};
use itertools::iproduct;

use super::IMPOSSIBLE;
use crate::{Output, Unproven, Verdict};

/// A puzzle whose answer is a grid of presses, as its checker sees it.
pub struct Referee<'a, G> {
    /// What a press is called: `flip`, `summon`.
    pub noun: &'static str,
    /// Whether a tie must go to the least plan in reading order.
    pub wants_least: bool,
    /// Our own solver.
    pub solve: &'a dyn Fn(&SearchOptions) -> Result<Solution<G>, Error>,
    /// Plays a plan by the rules, and says what is amiss afterwards: `row 2, column 3 is still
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
        let presses = |count: u64| plural(count, self.noun);
        let any_plan = || {
            (self.solve)(&search.clone().any(true))
                .map(|solution| solution.plan().map(|plan| plan.count()))
        };
        let Claim::Plan(stated, plan) = claim else {
            return any_plan()?.map_or(Ok(()), |count| {
                Err(Verdict::Wrong(format!(
                    "it is not {IMPOSSIBLE}: there is a plan of {}",
                    presses(count)
                )))
            });
        };
        if let Some(fault) = (self.replay)(plan)? {
            let hint = if any_plan()?.is_none() {
                "; in fact no plan works, so the answer is IMPOSSIBLE"
            } else {
                ""
            };
            return Err(Verdict::Wrong(format!("after these {}, {fault}{hint}", &presses(2)[2..])));
        }
        let count = plan.sum();
        if let Some(stated) = stated.filter(|&stated| stated != i128::from(count)) {
            return Err(Verdict::Wrong(format!(
                "the count says {stated}, but the plan has {}",
                presses(count)
            )));
        }
        if search.wants_any() {
            return Ok(());
        }

        let solution = (self.solve)(search)?;
        let best = solution.plan().expect("the output's plan shows that there is one");
        let fewest = best.count();
        Verdict::unless(count <= fewest, || {
            format!(
                "valid, but {} where {fewest} {}",
                presses(count),
                if fewest == 1 { "suffices" } else { "suffice" }
            )
        })?;
        if let Some(unproven) = Unproven::of(&solution)
            .filter(|unproven| self.wants_least || count > unproven.lower_bound)
        {
            return Err(Verdict::Undecided(format!(
                "the plan is valid, but the minimum is not proven: {unproven}"
            )));
        }
        let mut cells = iproduct!(0..plan.size().0, 0..plan.size().1);
        match cells.find(|&(row, col)| {
            self.wants_least && plan.digit(row, col) != best.presses().digit(row, col)
        }) {
            None => Ok(()),
            Some(cell) => Err(Verdict::Wrong(format!(
                "fewest, but not the least in reading order: another plan of {} first differs at \
                 {}, where it has 0",
                presses(count),
                place(cell),
            ))),
        }
    }
}

impl Referee<'_, BitGrid> {
    /// Reads and judges an output of `IMPOSSIBLE` or a grid of this size, perhaps after its count.
    pub fn judge_grid(
        &self,
        output: &mut Output,
        (rows, cols): (usize, usize),
        with_count: bool,
        search: &SearchOptions,
    ) -> Result<(), Verdict> {
        let claim = if output.keyword(IMPOSSIBLE) {
            Claim::Impossible
        } else {
            let count =
                with_count.then(|| output.integer("the count, or IMPOSSIBLE")).transpose()?;
            Claim::Plan(count, output.grid(rows, cols)?)
        };
        output.end()?;
        grid_core::memory::ensure(rows * cols / 2)?;
        match (self.judge(&claim, search), claim) {
            (Err(Verdict::Wrong(reason)), Claim::Plan(_, plan))
                if (self.replay)(&plan)?.is_some() =>
            {
                let swapped = BitGrid::from_bits(cols, rows, plan.into_bits()).transposed();
                let hint = if (self.replay)(&swapped)?.is_none() {
                    "; the plan works with rows and columns swapped"
                } else {
                    ""
                };
                Err(Verdict::Wrong(reason + hint))
            }
            (verdict, _) => verdict,
        }
    }
}
