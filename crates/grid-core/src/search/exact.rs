//! Choosing between the two exact searches.

use std::time::Duration;

use super::classes::{self, Split};
use super::incumbent::Incumbent;
use super::transform::MAX_RANK;
use super::{Budget, Spectrum, plain};
use crate::Stop;

/// Below this nullity, the plain transform is over before the classes are sorted out.
const CLASSES_FROM: usize = 22;

/// Up to this nullity, the plain transform takes over when the lists don't fit.
const PLAIN_UP_TO: usize = 44;

/// A hopeful figure for the values that one thread transforms in a second.
const VALUES_A_SECOND: f64 = 1e10;

/// The exact search that the ranks call for.
pub(super) struct Exact {
    pub(super) spectrum: Spectrum,
    split: Option<Split>,
}

impl Exact {
    pub(super) fn new(spectrum: Spectrum) -> Self {
        let split = (spectrum.nullity >= CLASSES_FROM).then(|| Split::new(&spectrum)).flatten();
        // The four classes are transformed twice, which costs three bits.
        Self { split: split.filter(|split| split.rank() + 3 < spectrum.nullity), spectrum }
    }

    /// About the least time that one thread could take.
    pub(super) fn effort(&self) -> Duration {
        let bits = self.split.as_ref().map_or(self.spectrum.nullity, |split| split.rank() + 2);
        Duration::try_from_secs_f64((bits as f64).exp2() / VALUES_A_SECOND).unwrap_or(Duration::MAX)
    }

    /// Searches until the incumbent is proven.
    pub(super) fn prove(&self, incumbent: &Incumbent, budget: &Budget) -> Result<(), Stop> {
        if let Some(split) = self.split.as_ref().filter(|split| split.rank() <= MAX_RANK) {
            match classes::search(split, split.capacity(), incumbent, budget) {
                Err(Stop::Memory) if self.spectrum.nullity <= PLAIN_UP_TO => {}
                ended => return ended,
            }
        }
        plain::search(&self.spectrum, incumbent, budget)
    }

    /// Looks for a good incumbent in the time there is, if the classes offer a better way to do that
    /// than the proof's own order.
    pub(super) fn skim(&self, incumbent: &Incumbent, budget: &Budget) {
        if let Some(split) = &self.split {
            // Whatever stops this stops the proof that follows too.
            let _ = classes::skim(split, incumbent, budget);
        }
    }
}
