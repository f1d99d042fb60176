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
//! search a sieve of Eratosthenes: test the next width still standing, and if it fails, strike out
//! its multiples. Little but the primes is ever tested, each in O(N/K) by a [`filter`]. Only the
//! O(√N) widths that pass are divided out exactly.

mod filter;
mod marks;
mod sieve;

use std::convert::Infallible;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use grid_core::Bits;
use grid_core::workers::Workers;

use crate::Solution;
use marks::Marks;
use sieve::sieve;

/// A thread takes on about this many cows' worth of division at a time.
const JOB_COWS: usize = 1 << 27;

pub(crate) fn solve(backward: &Bits) -> Solution {
    let marks = Marks::new(backward);
    let widths = sieve(&marks);

    // Turns in the upper half and width in the lower, so that the least number is the answer.
    let best = AtomicU64::new(backward.count_ones() << 32 | 1);
    let jobs: Vec<_> = widths.chunks(JOB_COWS.div_ceil(backward.len())).collect();
    let Ok(()) = Workers::default().run(jobs.len() as u64, |job| {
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

pub(crate) fn solve_with_width(backward: &Bits, width: usize) -> Option<Solution> {
    let starts = Marks::new(backward).starts(width.min(backward.len() + 1))?;
    Some(Solution { width, starts })
}

/// Each width that works, with its turns, in rising order. With no backward cow, only the first.
pub(crate) fn working_widths(backward: &Bits) -> Vec<(usize, u64)> {
    let marks = Marks::new(backward);
    let wider = sieve(&marks).into_iter().filter_map(|width| Some((width, marks.turns(width)?)));
    std::iter::once((1, backward.count_ones())).chain(wider).collect()
}
