//! The state of a search that ended before it proved the minimum.

use grid_core::{NoPlan, Solution, Stop};

/// A search that ended early. It has a valid plan, unless the order of the presses matters.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Unproven {
    /// Why it ended.
    pub stop: Stop,
    /// The presses in the plan, or its cost if the buttons have costs. It is 0 if there is no plan.
    pub count: u64,
    /// No plan has fewer.
    pub lower_bound: u64,
    /// The puzzle's nullity, if it has two states.
    pub nullity: Option<usize>,
    /// Whether the ties were to be counted.
    counts_ties: bool,
    /// What `count` is of: "count" or "cost". `None` if there is no plan.
    measure: Option<&'static str>,
}

impl Unproven {
    /// The state of the search for `solution`, if it ended early.
    pub fn of<G>(solution: &Solution<G>) -> Option<Self> {
        let (stop, count, lower_bound, measure) = match (solution.no_plan(), solution.plan()) {
            (Some(NoPlan::Stopped { lower_bound, stop }), _) => (stop, 0, lower_bound, None),
            (_, plan) => {
                let plan = plan?;
                let measure = if plan.cost().is_some() { "cost" } else { "count" };
                (
                    plan.stop()?,
                    plan.cost().unwrap_or(plan.count()),
                    plan.lower_bound(),
                    Some(measure),
                )
            }
        };
        let nullity = solution.nullity();
        Some(Self { stop, count, lower_bound, nullity, counts_ties: false, measure })
    }

    /// The same state, of a search that was also to count the ties.
    #[must_use]
    pub fn counting_ties(self) -> Self {
        Self { counts_ties: true, ..self }
    }

    /// Whether no plan has fewer presses, so that only the choice among ties is not proven.
    pub fn is_count_proven(&self) -> bool {
        self.measure.is_some() && self.count == self.lower_bound
    }

    /// What is proven and what is not, for a user to read below the plan.
    pub fn sentence(&self) -> String {
        let Some(measure) = self.measure else {
            return format!("No plan was found, but there may be one: {self}.");
        };
        let least = if measure == "cost" { "least" } else { "fewest" };
        if !self.is_count_proven() {
            let best = if measure == "cost" { "cheapest" } else { least };
            return format!("The plan is valid, but not proven the {best}: {self}.");
        }
        let open = if self.counts_ties { "The number of" } else { "Only the choice among" };
        format!(
            "The {measure} of {} is proven the {least}. {open} ties is not: {}.",
            self.count, self.stop
        )
    }
}

impl std::fmt::Display for Unproven {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{}; ", self.stop)?;
        if let Some(measure) = self.measure {
            write!(f, "{measure} {}, ", self.count)?;
        }
        write!(f, "proven lower bound {}", self.lower_bound)?;
        if let Some(nullity) = self.nullity {
            write!(f, ", nullity {nullity}")?;
        }
        Ok(())
    }
}
