//! A lower bound for a wood with two odd sides that is too wide to be searched whole.
//!
//! Cut the wood into [strips](super::strip) of columns. A plan toggles a row in all strips or in
//! none. If each strip may choose its own rows, and any number of lines, the summons can only
//! become fewer. The strips are then independent, so the sum of their exact minima is a lower bound.
//!
//! Wider strips usually give a higher bound, and each further column doubles the work.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use grid_core::search::Budget;
use grid_core::{BitGrid, Stop, vectorize};

use super::strip::Strip;

/// No plan has fewer summons than this. The strips have `width` columns, apart from the last.
pub(super) fn by_strips(trees: &BitGrid, width: usize, budget: &Budget) -> Result<u64, Stop> {
    let mut bound = 0;
    for left in (0..trees.cols()).step_by(width) {
        let strip = Strip::new(trees, left..trees.cols().min(left + width), budget)?;
        bound += fewest_summons(&strip, budget)?;
    }
    Ok(bound)
}

/// The fewest cells of `strip` that stay empty, if any of its lines may be toggled.
fn fewest_summons(strip: &Strip, budget: &Budget) -> Result<u64, Stop> {
    let largest_imbalance = AtomicU64::new(0);
    strip.share_blocks(budget, |blocks| {
        let mut largest = 0;
        vectorize!(simd => for block in blocks {
            let choices = strip.choices(block);
            let imbalances = strip.imbalances(simd, block);
            for &imbalance in &imbalances[..(choices.end - choices.start) as usize] {
                largest = largest.max(imbalance);
            }
        });
        largest_imbalance.fetch_max(largest, Relaxed);
        Ok(())
    })?;
    Ok((strip.cells() - largest_imbalance.into_inner()) / 2)
}

#[cfg(test)]
mod tests {
    use grid_core::SearchOptions;
    use grid_core::random::Random;
    use grid_core::search::Search;
    use grid_core::simd::on_each_level;
    use itertools::{Itertools, iproduct};

    use super::*;
    use crate::Puzzle;
    use crate::fast::Lines;

    fn bound(trees: &BitGrid, width: usize) -> u64 {
        by_strips(trees, width, &Search::start(&SearchOptions::default()).budget()).unwrap()
    }

    /// The fewest empty cells in `cols`, by trying every set of them and both ways of each row.
    fn fewest_by_exhaustion(trees: &BitGrid, cols: &[usize]) -> u64 {
        let mut fewest = u64::MAX;
        for toggled in 0..1usize << cols.len() {
            let mut total = 0;
            for row in 0..trees.rows() {
                let is_empty =
                    |&bit: &usize| trees.get(row, cols[bit]) == (toggled >> bit & 1 == 1);
                let empty = (0..cols.len()).filter(is_empty).count();
                total += empty.min(cols.len() - empty) as u64;
            }
            fewest = fewest.min(total);
        }
        fewest
    }

    #[test]
    fn the_bound_is_the_sum_of_the_minima_of_the_strips() {
        let mut random = Random::new(1);
        let sizes = [(1, 1), (1, 9), (9, 1), (11, 11), (5, 63), (6, 64), (7, 65), (513, 10)];
        for ((rows, cols), width) in iproduct!(sizes, [1, 2, 6, 7, 9]) {
            let trees = random.grid(rows, cols);
            let all = (0..cols).collect_vec();
            let expected: u64 =
                all.chunks(width).map(|cols| fewest_by_exhaustion(&trees, cols)).sum();
            on_each_level(|| assert_eq!(bound(&trees, width), expected, "{rows}x{cols} {width}"));
        }
    }

    #[test]
    fn the_bound_is_never_above_the_minimum() {
        let mut random = Random::new(2);
        for (rows, cols, percent) in iproduct!([1, 5, 15], [3, 13, 17], [5, 20, 50]) {
            let summons = BitGrid::from_fn(rows, cols, |_, _| random.chance(percent));
            let trees = Lines::wood_covered_by(&summons);
            let puzzle = Puzzle::new(trees.clone()).unwrap();
            let solution = puzzle.solve(&SearchOptions::default()).unwrap();
            for width in 1..=cols {
                assert!(bound(&trees, width) <= solution.plan().unwrap().count());
            }
        }
    }
}
