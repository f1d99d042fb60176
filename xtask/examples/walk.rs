//! Times a sixteenth of a *walk*: one thread enumerating the 2³² solutions of 39×39 by Gray code
//! with vector popcounts. It is a program of its own so that it is built with the same settings as the solvers.

use std::hint::black_box;
use std::time::Instant;

use grid_core::simd::*;
use grid_core::{BitGrid, SearchOptions, plus, vectorize};

/// 1,521 cells fill three vectors.
#[inline(always)]
fn vectors<S: Simd>(simd: S, grid: &BitGrid) -> [u64x8<S>; 3] {
    [0, 1, 2]
        .map(|vector| u64x8::from_fn(simd, |lane| grid.bits().word_at(512 * vector + 64 * lane)))
}

#[inline(always)]
fn fewest<S: Simd>(simd: S, plan: &BitGrid, patterns: &[BitGrid]) -> u64 {
    let patterns: [_; 32] = std::array::from_fn(|index| vectors(simd, &patterns[index]));
    let [mut a, mut b, mut c] = vectors(simd, plan);
    let mut fewest = u64::MAX;
    for step in 1..=1u32 << 28 {
        let pattern = &patterns[step.trailing_zeros() as usize % 32];
        (a, b, c) = (a ^ pattern[0], b ^ pattern[1], c ^ pattern[2]);
        fewest = fewest.min((a.count_ones() + b.count_ones() + c.count_ones()).reduce_sum());
    }
    fewest
}

fn main() -> Result<(), grid_core::Error> {
    let solution =
        plus::solve(&BitGrid::from_fn(39, 39, |_, _| true), &SearchOptions::default().any(true))?;
    let plan = solution.plan().expect("every all-on board can be solved").presses();
    let patterns = plus::quiet_patterns(39, 39, 32);
    let started = Instant::now();
    black_box(vectorize!(simd => fewest(simd, plan, &patterns)));
    println!("{}", started.elapsed().as_secs_f64());
    Ok(())
}
