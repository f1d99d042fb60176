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
//! its multiples. Little but the primes is ever tested, each in O(N/K) by a [`Filter`]. Only the
//! O(√N) widths that pass are divided out exactly.

mod filter;
mod marks;

use std::convert::Infallible;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use grid_core::Bits;
use grid_core::workers::Workers;

use crate::Solution;
use filter::Filter;
use marks::Marks;

/// Below this width, exact division reads fewer words than the filter would.
const FILTER_FROM: usize = 128;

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

/// Every width from 2 up that works, and very rarely one that doesn't.
fn sieve(marks: &Marks) -> Vec<usize> {
    let widest = marks.span();
    let filter = Filter::new(marks.bits());
    let mut standing = vec![u64::MAX; widest / 64 + 1];
    standing[0] &= !0b11;
    let mut widths = Vec::new();
    for word in 0..standing.len() {
        while standing[word] != 0 {
            let width = word * 64 + standing[word].trailing_zeros() as usize;
            standing[word] &= standing[word] - 1;
            if width > widest {
                break;
            }
            let passes = if width < FILTER_FROM {
                marks.turns(width).is_some()
            } else {
                filter.passes(width)
            };
            if passes {
                widths.push(width);
            } else {
                strike_multiples(&mut standing[..], width);
            }
        }
    }
    widths
}

fn strike_multiples(standing: &mut [u64], width: usize) {
    if width < 64 {
        // The multiples of a small width make a pattern that repeats every `width` words.
        let mut pattern = vec![u64::MAX; width];
        (0..64).for_each(|i| pattern[i * width / 64] &= !(1 << (i * width % 64)));
        for words in standing.chunks_mut(width) {
            words.iter_mut().zip(&pattern).for_each(|(word, keep)| *word &= keep);
        }
    } else {
        for multiple in (2 * width..64 * standing.len()).step_by(width) {
            standing[multiple / 64] &= !(1 << (multiple % 64));
        }
    }
}
