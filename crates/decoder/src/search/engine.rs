//! The interface between the scheduler and the methods of search.

use super::budget::Budget;
use super::incumbent::Incumbent;
use crate::Stop;

/// One method of search, on one coset. It works in steps, so that the scheduler can switch to
/// another as soon as that looks cheaper.
///
/// Making an engine must cost next to nothing. Any preparation is its first step.
pub(crate) trait Engine {
    /// What the engine expects to cost from here. It is asked before every step of any engine, so
    /// it must be quick. A poor estimate costs time, and never changes the answer.
    fn estimate(&self, incumbent: &Incumbent) -> Estimate;

    /// Takes one step. It offers its plans and bounds to `incumbent` as it finds them. For each
    /// table that it keeps afterwards, it keeps a reservation from [`Budget::hold`].
    ///
    /// After [`Stop::TimeLimit`] it may be called again with more time, and must then repeat or
    /// resume the step. After [`Stop::Memory`] it is dropped.
    fn step(&mut self, incumbent: &Incumbent, budget: &Budget) -> Result<Outcome, Stop>;

    /// Whether it only looks for better plans. It is then left out when ties are counted.
    fn is_heuristic(&self) -> bool {
        false
    }
}

/// Times for one thread, in seconds.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Estimate {
    /// The next step.
    pub(crate) step: f64,
    /// All the steps up to a proof, if the incumbent does not improve. It is infinite if the engine
    /// can't tell yet, or proves nothing.
    pub(crate) proof: f64,
}

impl Estimate {
    /// A step that does not end in a proof: a preparation, or a heuristic.
    pub(crate) fn without_proof(step: f64) -> Self {
        Self { step, proof: f64::INFINITY }
    }

    /// One step that is the whole proof.
    pub(crate) fn of_proof(proof: f64) -> Self {
        Self { step: proof, proof }
    }
}

/// How a step ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Outcome {
    /// If any plan is within [`Incumbent::limit`], the least of all plans is now the incumbent. If
    /// there is an [`Incumbent::collector`], every tie has been reported to it.
    Proven,
    /// There are more steps to take.
    Unfinished,
    /// The engine can do nothing more for this coset.
    GaveUp,
}
