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
    /// Holds the witness.
    Impossible(G),
}

/// Presses that reach the goal.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Plan<G = BitGrid> {
    presses: G,
    count: u64,
    lower_bound: u64,
    stop: Option<Stop>,
}

impl<G> Solution<G> {
    /// The answer for a puzzle that `plan` solves. The plan is not checked.
    pub fn solved(nullity: Option<usize>, plan: Plan<G>) -> Self {
        Self { nullity, outcome: Outcome::Solved(plan) }
    }

    /// The answer for a puzzle that has no plan. The [witness](Self::witness) is not checked.
    pub fn impossible(nullity: Option<usize>, witness: G) -> Self {
        Self { nullity, outcome: Outcome::Impossible(witness) }
    }

    /// The same solution, with its grid in another form. `convert` must keep the digits.
    pub fn map<H>(self, convert: impl FnOnce(G) -> H) -> Solution<H> {
        let outcome = match self.outcome {
            Outcome::Solved(plan) => Outcome::Solved(plan.map(convert)),
            Outcome::Impossible(witness) => Outcome::Impossible(convert(witness)),
        };
        Solution { nullity: self.nullity, outcome }
    }

    /// The plan, or else the witness that there is none.
    pub fn outcome(&self) -> Result<&Plan<G>, &G> {
        match &self.outcome {
            Outcome::Solved(plan) => Ok(plan),
            Outcome::Impossible(witness) => Err(witness),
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
        self.outcome().err()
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
            return Self { presses, count, lower_bound: count, stop: None };
        }
        Self { presses, count, lower_bound: lower_bound.min(count), stop }
    }
}

impl From<Decoded> for Plan<Presses> {
    #[inline]
    fn from(Decoded { presses, cost, lower_bound, stop, .. }: Decoded) -> Self {
        Self { presses, count: cost, lower_bound, stop }
    }
}

impl<G> Plan<G> {
    /// The same plan, with its presses in another form.
    pub fn map<H>(self, convert: impl FnOnce(G) -> H) -> Plan<H> {
        let Self { presses, count, lower_bound, stop } = self;
        Plan { presses: convert(presses), count, lower_bound, stop }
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

    /// No plan has fewer presses than this. It equals the count if the plan is optimal.
    pub fn lower_bound(&self) -> u64 {
        self.lower_bound
    }

    /// Why the proof is unfinished, if it is.
    pub fn stop(&self) -> Option<Stop> {
        self.stop
    }
}
