//! The answer to a flip puzzle, with its evidence.

use decoder::{Decoded, Presses, Stop};

use crate::{BitGrid, DigitGrid};

/// The answer to a flip puzzle: a plan, or a witness that there is none.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Solution<G = BitGrid> {
    nullity: Option<usize>,
    outcome: Outcome<G>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
enum Outcome<G> {
    Solved(Plan<G>),
    /// Holds the witness, or a grid of zeros if the reason is another.
    Unsolved(G, NoPlan),
}

/// Why a [`Solution`] has no plan.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum NoPlan {
    /// There is none, as its witness proves.
    Witness,
    /// There is none: all the positions that can be reached were searched, and there are so many.
    Searched(u64),
    /// There may be one, but the search ended first. This happens only if no algebra gives a plan,
    /// as when the order of the presses matters.
    Stopped {
        /// No plan costs less.
        lower_bound: u64,
        /// Why the search ended.
        stop: Stop,
    },
}

/// Some presses of one button, one after another.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Step {
    /// The button, counted from 0 in reading order.
    pub button: usize,
    /// The number of presses. It is negative if they go backwards.
    pub times: i64,
}

impl Step {
    /// So many presses of `button`.
    pub fn new(button: usize, times: i64) -> Self {
        Self { button, times }
    }
}

/// What the digits of a plan may not show.
#[derive(Clone, Debug, PartialEq, Eq)]
struct Details {
    steps: Vec<Step>,
    cost: Option<u64>,
}

/// Presses that reach the goal.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Plan<G = BitGrid> {
    presses: G,
    count: u64,
    lower_bound: u64,
    stop: Option<Stop>,
    details: Option<Box<Details>>,
}

impl<G> Solution<G> {
    /// The answer for a puzzle that `plan` solves. The plan is not checked.
    pub fn solved(nullity: Option<usize>, plan: Plan<G>) -> Self {
        Self { nullity, outcome: Outcome::Solved(plan) }
    }

    /// The answer for a puzzle that has no plan. The [witness](Self::witness) is not checked.
    pub fn impossible(nullity: Option<usize>, witness: G) -> Self {
        Self { nullity, outcome: Outcome::Unsolved(witness, NoPlan::Witness) }
    }

    /// The answer for a puzzle that has no plan for `reason`. Unless that is a witness, `grid` has
    /// only zeros.
    pub fn unsolved(nullity: Option<usize>, reason: NoPlan, grid: G) -> Self {
        Self { nullity, outcome: Outcome::Unsolved(grid, reason) }
    }

    /// Why there is no plan, if there is none.
    pub fn no_plan(&self) -> Option<NoPlan> {
        match self.outcome {
            Outcome::Solved(_) => None,
            Outcome::Unsolved(_, reason) => Some(reason),
        }
    }

    /// The same solution, with its grid in another form. `convert` must keep the digits.
    pub fn map<H>(self, convert: impl FnOnce(G) -> H) -> Solution<H> {
        let outcome = match self.outcome {
            Outcome::Solved(plan) => Outcome::Solved(plan.map(convert)),
            Outcome::Unsolved(grid, reason) => Outcome::Unsolved(convert(grid), reason),
        };
        Solution { nullity: self.nullity, outcome }
    }

    /// The plan, or else the witness. That has only zeros if [the reason](Self::no_plan) is another.
    pub fn outcome(&self) -> Result<&Plan<G>, &G> {
        match &self.outcome {
            Outcome::Solved(plan) => Ok(plan),
            Outcome::Unsolved(witness, _) => Err(witness),
        }
    }

    /// The plan, if the goal can be reached.
    pub fn plan(&self) -> Option<&Plan<G>> {
        self.outcome().ok()
    }

    /// If the goal can't be reached, the proof: a weight for each cell. No press changes the
    /// weighted sum of the cells, modulo the number of states, yet the board and the goal have
    /// different sums.
    pub fn witness(&self) -> Option<&G> {
        self.outcome().err().filter(|_| self.no_plan() == Some(NoPlan::Witness))
    }

    /// The dimension of the kernel, that is, of the sets of presses that change nothing. Each goal
    /// that can be reached has 2 to this power plans, and a puzzle may have several goals. `None` for
    /// more than two states.
    pub fn nullity(&self) -> Option<usize> {
        self.nullity
    }
}

impl<G: DigitGrid> Plan<G> {
    /// A plan that is proven the best.
    pub fn proven(presses: G) -> Self {
        Self::searched(presses, 0, None)
    }

    /// The plan that a search ended with. `stop` is `None` if the search proved it the best.
    ///
    /// A plan with no presses is always the best, whatever `stop` says.
    pub fn searched(presses: G, lower_bound: u64, stop: Option<Stop>) -> Self {
        let count = presses.sum();
        // A plan with no press needs no proof.
        if count == 0 || stop.is_none() {
            return Self { presses, count, lower_bound: count, stop: None, details: None };
        }
        Self { presses, count, lower_bound: lower_bound.min(count), stop, details: None }
    }
}

impl From<Decoded> for Plan<Presses> {
    #[inline]
    fn from(Decoded { presses, cost, lower_bound, stop, .. }: Decoded) -> Self {
        Self { presses, count: cost, lower_bound, stop, details: None }
    }
}

impl<G> Plan<G> {
    /// The same plan, with its presses in another form.
    pub fn map<H>(self, convert: impl FnOnce(G) -> H) -> Plan<H> {
        let Self { presses, count, lower_bound, stop, details } = self;
        Plan { presses: convert(presses), count, lower_bound, stop, details }
    }

    /// The plan that makes `steps` in order. It has a `cost` if its buttons have costs, and `stop` is
    /// `None` if it is proven the best.
    pub fn of_steps(
        presses: G,
        steps: Vec<Step>,
        cost: Option<u64>,
        lower_bound: u64,
        stop: Option<Stop>,
    ) -> Self {
        let count = steps.iter().map(|step| step.times.unsigned_abs()).sum();
        let stop = stop.filter(|_| count > 0);
        let total = cost.unwrap_or(count);
        let lower_bound = if stop.is_some() { lower_bound.min(total) } else { total };
        Self { presses, count, lower_bound, stop, details: Some(Box::new(Details { steps, cost })) }
    }

    /// The same plan, with the `steps` and the `cost` that its presses stand for.
    #[must_use]
    pub fn with_steps(self, steps: Vec<Step>, cost: Option<u64>) -> Self {
        Self::of_steps(self.presses, steps, cost, self.lower_bound, self.stop)
    }

    /// The same plan, after a further search about it ended early.
    #[must_use]
    pub fn stopped(self, stop: Stop) -> Self {
        Self { stop: Some(stop), ..self }
    }

    /// The presses in order, if the plan was made of steps.
    pub fn steps(&self) -> Option<&[Step]> {
        self.details.as_ref().map(|details| &details.steps[..])
    }

    /// The total cost, if the buttons have costs. It is then what a search minimises and bounds.
    pub fn cost(&self) -> Option<u64> {
        self.details.as_ref()?.cost
    }

    /// Whether no plan is shorter, or cheaper. The choice among ties may still be unproven.
    pub fn meets_bound(&self) -> bool {
        self.cost().unwrap_or(self.count) == self.lower_bound
    }

    /// How often to press each cell.
    pub fn presses(&self) -> &G {
        &self.presses
    }

    /// The number of presses.
    pub fn count(&self) -> u64 {
        self.count
    }

    /// Whether it is proven that no plan has fewer presses, with ties broken by the puzzle's rule.
    pub fn is_optimal(&self) -> bool {
        self.stop.is_none()
    }

    /// No plan has fewer presses than this. With [costs](Self::cost), no plan costs less.
    pub fn lower_bound(&self) -> u64 {
        self.lower_bound
    }

    /// Why the proof is unfinished, if it is.
    pub fn stop(&self) -> Option<Stop> {
        self.stop
    }
}
