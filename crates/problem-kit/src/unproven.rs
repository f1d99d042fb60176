//! The state of a search that ended before it proved the minimum.

use grid_core::{Solution, Stop};

/// A valid plan whose search ended early.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Unproven {
    /// Why it ended.
    pub stop: Stop,
    /// The presses in the plan.
    pub count: u64,
    /// No plan has fewer.
    pub lower_bound: u64,
    /// The puzzle's nullity, if it has two states.
    pub nullity: Option<usize>,
    /// Whether the ties were to be counted.
    counts_ties: bool,
}

impl Unproven {
    /// The state of the search for `solution`, if it ended early.
    pub fn of<G>(solution: &Solution<G>) -> Option<Self> {
        let plan = solution.plan()?;
        Some(Self {
            stop: plan.stop()?,
            count: plan.count(),
            lower_bound: plan.lower_bound(),
            nullity: solution.nullity(),
            counts_ties: false,
        })
    }

    /// The same state, of a search that was also to count the ties.
    #[must_use]
    pub fn counting_ties(self) -> Self {
        Self { counts_ties: true, ..self }
    }

    /// Whether no plan has fewer presses, so that only the choice among ties is not proven.
    pub fn is_count_proven(&self) -> bool {
        self.count == self.lower_bound
    }

    /// What is proven and what is not, for a user to read below the plan.
    pub fn sentence(&self) -> String {
        if self.is_count_proven() {
            let open = if self.counts_ties { "The number of" } else { "Only the choice among" };
            format!(
                "The count of {} is proven the fewest. {open} ties is not: {}.",
                self.count, self.stop
            )
        } else {
            format!("The plan is valid, but not proven the fewest: {self}.")
        }
    }
}

impl std::fmt::Display for Unproven {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{}; count {}, proven lower bound {}", self.stop, self.count, self.lower_bound)?;
        if let Some(nullity) = self.nullity {
            write!(f, ", nullity {nullity}")?;
        }
        Ok(())
    }
}
