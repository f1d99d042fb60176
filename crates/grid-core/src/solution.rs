//! The answer to a flip puzzle, with its evidence.

use std::fmt;

use crate::{BitGrid, DigitGrid};

/// The answer to a flip puzzle: a plan, or a witness that there is none.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Solution<G = BitGrid> {
    nullity: Option<usize>,
    outcome: Result<Plan<G>, G>,
}

/// Presses that reach the goal.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Plan<G = BitGrid> {
    presses: G,
    count: u64,
    lower_bound: u64,
    stop: Option<Stop>,
}

/// Why a search ended before it proved its plan the best.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Stop {
    /// Any plan was asked for, so there was no search.
    NotSought,
    /// The time limit came.
    TimeLimit,
    /// The caller cancelled the search.
    Cancelled,
    /// A table that the search needs would not fit.
    Memory,
}

impl fmt::Display for Stop {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::NotSought => "any plan was asked for",
            Self::TimeLimit => "the time limit came",
            Self::Cancelled => "the search was interrupted",
            Self::Memory => "the search ran short of memory",
        })
    }
}

impl<G> Solution<G> {
    #[doc(hidden)]
    pub fn solved(nullity: Option<usize>, plan: Plan<G>) -> Self {
        Self { nullity, outcome: Ok(plan) }
    }

    #[doc(hidden)]
    pub fn impossible(nullity: Option<usize>, witness: G) -> Self {
        Self { nullity, outcome: Err(witness) }
    }

    /// The same solution, with its grid in another form.
    #[doc(hidden)]
    pub fn map<H>(self, convert: impl FnOnce(G) -> H) -> Solution<H> {
        let outcome = match self.outcome {
            Ok(Plan { presses, count, lower_bound, stop }) => {
                Ok(Plan { presses: convert(presses), count, lower_bound, stop })
            }
            Err(witness) => Err(convert(witness)),
        };
        Solution { nullity: self.nullity, outcome }
    }

    /// The plan, or else the witness.
    pub fn outcome(&self) -> Result<&Plan<G>, &G> {
        self.outcome.as_ref()
    }

    /// The plan, if the goal can be reached.
    pub fn plan(&self) -> Option<&Plan<G>> {
        self.outcome().ok()
    }

    /// If the goal can't be reached, the proof: weights on the cells whose weighted sum no press
    /// changes, modulo the number of states, and which differs between board and goal.
    pub fn witness(&self) -> Option<&G> {
        self.outcome().err()
    }

    /// The dimension of the presses that change nothing: a solvable puzzle has 2 to this power
    /// plans. `None` for more than two states.
    pub fn nullity(&self) -> Option<usize> {
        self.nullity
    }
}

impl<G: DigitGrid> Plan<G> {
    /// A plan that is proven the best.
    #[doc(hidden)]
    pub fn proven(presses: G) -> Self {
        Self::searched(presses, 0, None)
    }

    /// The plan that a search ended with. A plan with no press needs no proof.
    #[doc(hidden)]
    pub fn searched(presses: G, lower_bound: u64, stop: Option<Stop>) -> Self {
        let count = presses.sum();
        let stop = stop.filter(|_| count > 0);
        let lower_bound = if stop.is_some() { lower_bound.min(count) } else { count };
        Self { presses, count, lower_bound, stop }
    }
}

impl<G> Plan<G> {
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
