//! The fast method: widths are divisors of a polynomial.
//!
//! Mark each place where the facing changes, with F assumed before and after the row. A turn of
//! width K toggles just two marks, K apart:
//!
//! ```text
//!  F F B B B F        cows
//! 0 0 1 0 0 1 0       marks: x² + x⁵ = x²·(x³ + 1)
//! ```
//!
//! So K works exactly when xᴷ + 1 divides the polynomial of the marks, and the quotient's terms are
//! the turns. If K fails, so does every multiple of K, since xᴷ + 1 divides theirs. That makes the
//! search a sieve of Eratosthenes: test the next candidate width, and if it fails, remove its
//! multiples. Almost all widths that get tested are primes, and a [`filter`] tests each in O(N/K).
//! Only the O(√N) widths that pass the filter need an exact division.

mod filter;
mod marks;
mod sieve;

use std::convert::Infallible;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use grid_core::workers::Workers;
use grid_core::{Bits, Error, SearchOptions, memory};

use crate::puzzle::require_width;
use crate::{Puzzle, Solution};
use marks::Marks;
use sieve::sieve;

/// One job divides by as many widths as make about this many cows in all. That takes about a
/// millisecond, which is long enough to make the cost of handing out a job negligible.
const COWS_PER_JOB: usize = 1 << 27;

/// The memory that trying every width needs: the marks, the filter and its copies, and the sieve.
const BITS_PER_COW: usize = 12;

/// The memory that trying one width needs: the marks, the running sum and the quotient.
const BITS_PER_COW_FOR_ONE_WIDTH: usize = 6;

impl Puzzle {
    /// Finds the fewest turns, and the smallest width that reaches them. It may use every core.
    ///
    /// # Errors
    /// If the work does not fit in memory.
    ///
    /// # Complexity
    /// O(N log log N) to reject widths, and O(N / 64) for each of the O(√N) that can work.
    pub fn solve(&self) -> Result<Solution, Error> {
        self.solve_with(&SearchOptions::default())
    }

    /// [`Self::solve`] with the thread limit of `options`. The other options have no effect: the
    /// solver always runs to the end, and the solution is the same.
    ///
    /// # Errors
    /// If the work does not fit in memory.
    pub fn solve_with(&self, options: &SearchOptions) -> Result<Solution, Error> {
        memory::ensure(self.backward.len() * BITS_PER_COW / 8)?;
        Ok(best_width(&self.backward, options.workers()))
    }

    /// Finds the fewest turns of one width, in O(N / 64). `None` if that width does not work.
    ///
    /// # Errors
    /// If the width is 0, or the work does not fit in memory.
    pub fn solve_with_width(&self, width: usize) -> Result<Option<Solution>, Error> {
        require_width(width)?;
        let cows = self.backward.len();
        memory::ensure(cows * BITS_PER_COW_FOR_ONE_WIDTH / 8)?;
        // No turn wider than the row fits, so all such widths behave alike.
        let starts = Marks::new(&self.backward).starts(width.min(cows + 1));
        Ok(starts.map(|starts| Solution { width, starts }))
    }
}

fn best_width(backward: &Bits, workers: &Workers) -> Solution {
    let marks = Marks::new(backward);
    let widths = sieve(&marks);

    // The turns are in the upper 32 bits and the width in the lower 32, so the smallest value is
    // the answer. Width 1 always works, with one turn for each backward cow.
    let best = AtomicU64::new(backward.count_ones() << 32 | 1);
    let jobs: Vec<_> = widths.chunks(COWS_PER_JOB.div_ceil(backward.len())).collect();
    let Ok(()) = workers.run(jobs.len() as u64, |job| {
        for &width in jobs[job as usize] {
            if let Some(turns) = marks.turns(width) {
                best.fetch_min(turns << 32 | width as u64, Relaxed);
            }
        }
        Ok::<(), Infallible>(())
    });
    let width = best.into_inner() as u32 as usize;
    Solution { width, starts: marks.starts(width).expect("this width was seen to work") }
}

/// Each width that works, with its number of turns, in rising order. If no cow faces backward,
/// every width works, and only width 1 is listed.
pub(crate) fn working_widths(backward: &Bits) -> Vec<(usize, u64)> {
    let marks = Marks::new(backward);
    let wider = sieve(&marks).into_iter().filter_map(|width| Some((width, marks.turns(width)?)));
    std::iter::once((1, backward.count_ones())).chain(wider).collect()
}
