//! Choosing between the two exact searches.

use std::time::Duration;

use super::budget::Budget;
use super::classes::{self, Split};
use super::incumbent::Incumbent;
use super::plain;
use super::spectrum::Spectrum;
use super::transform::MAX_RANK;
use crate::Stop;

/// Below this nullity, the plain transform ends sooner than the class search can be set up.
const CLASSES_FROM: usize = 22;

/// Up to this nullity, the plain transform takes over when the lists don't fit.
const PLAIN_UP_TO: usize = 44;

/// An optimistic figure for the values that one thread transforms in a second.
const VALUES_PER_SECOND: f64 = 1e10;

/// The exact search that is cheaper for these ranks.
pub(super) struct Exact {
    pub(super) spectrum: Spectrum,
    split: Option<Split>,
}

impl Exact {
    pub(super) fn new(spectrum: Spectrum) -> Self {
        // The class search makes eight transforms, which cost 2^(rank + 3).
        if spectrum.nullity >= CLASSES_FROM
            && let Some(split) = Split::new(&spectrum)
            && split.rank() + 3 < spectrum.nullity
        {
            return Self { spectrum, split: Some(split) };
        }
        Self { spectrum, split: None }
    }

    /// About the least time that one thread could take.
    pub(super) fn effort(&self) -> Duration {
        // The class search makes at least four transforms.
        let bits = self.split.as_ref().map_or(self.spectrum.nullity, |split| split.rank() + 2);
        Duration::try_from_secs_f64((bits as f64).exp2() / VALUES_PER_SECOND)
            .unwrap_or(Duration::MAX)
    }

    /// Searches until the incumbent is proven the best.
    pub(super) fn prove(&self, incumbent: &Incumbent, budget: &Budget) -> Result<(), Stop> {
        if let Some(split) = &self.split
            && split.rank() <= MAX_RANK
        {
            match classes::search(split, split.capacity(), incumbent, budget) {
                Err(Stop::Memory) if self.spectrum.nullity <= PLAIN_UP_TO => {}
                status => return status,
            }
        }
        plain::search(&self.spectrum, incumbent, budget)
    }

    /// Looks for a good incumbent within `budget`, if the classes split the kernel.
    pub(super) fn warm_start(&self, incumbent: &Incumbent, budget: &Budget) {
        if let Some(split) = &self.split {
            // Running out of budget is the usual end, and the proof that follows checks its own.
            let _ = classes::warm_start(split, incumbent, budget);
        }
    }
}
