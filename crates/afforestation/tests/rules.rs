//! The solvers against a brute force that plays by the rules.

use std::collections::HashMap;

use afforestation::{BitGrid, Puzzle, SearchOptions, Solution};
use grid_core::random::Random;
use grid_core::simd::on_each_level;
use itertools::iproduct;
use pretty_assertions::assert_eq;

fn summoned(mut wood: BitGrid, summons: &BitGrid) -> BitGrid {
    for (row, col) in summons.ones() {
        (0..wood.cols()).for_each(|c| wood.flip(row, c));
        (0..wood.rows()).filter(|&r| r != row).for_each(|r| wood.flip(r, col));
    }
    wood
}

fn full(rows: usize, cols: usize) -> BitGrid {
    BitGrid::from_fn(rows, cols, |_, _| true)
}

/// Solves, and replays the evidence.
fn solve(wood: &BitGrid, options: &SearchOptions) -> Solution {
    let (rows, cols) = (wood.rows(), wood.cols());
    let solution = Puzzle::new(wood.clone()).unwrap().solve(options).unwrap();
    match solution.outcome() {
        Ok(plan) => assert_eq!(summoned(wood.clone(), plan.presses()), full(rows, cols)),
        Err(witness) => {
            assert_eq!(summoned(full(rows, cols), witness), full(rows, cols));
            assert_eq!(witness.ones().filter(|&(r, c)| !wood.get(r, c)).count() % 2, 1);
        }
    }
    solution
}

#[test]
fn every_wood_of_up_to_15_cells_matches_all_plans_tried() {
    let options = SearchOptions::default();
    for (rows, cols) in
        iproduct!(1..=7, 1..=7).filter(|(rows, cols)| rows * cols <= 15 && rows % 2 + cols % 2 == 0)
    {
        let grid = |bits: u32| BitGrid::from_fn(rows, cols, |r, c| bits >> (r * cols + c) & 1 == 1);
        let mut counts = HashMap::<_, Vec<_>>::new();
        for plan in (0..1 << (rows * cols)).map(grid) {
            counts.entry(summoned(full(rows, cols), &plan)).or_default().push(plan.count_ones());
        }
        let nullity = counts[&full(rows, cols)].len().ilog2() as usize;
        for wood in (0..1 << (rows * cols)).map(grid) {
            let solution = solve(&wood, &options);
            let fewest = counts.get(&wood).map(|all| (*all.iter().min().unwrap(), true));
            assert_eq!(solution.plan().map(|plan| (plan.count(), plan.is_optimal())), fewest);
            assert_eq!(solution.nullity(), Some(nullity));
        }
    }
}

#[test]
fn even_sides_match_the_textbook_across_word_edges() {
    let sides = [2, 62, 64, 66, 130];
    for (rows, cols) in iproduct!(sides, sides) {
        let wood = Random::new(1).grid(rows, cols);
        let expected = Puzzle::new(wood.clone()).unwrap().solve_textbook().unwrap();
        on_each_level(|| assert_eq!(solve(&wood, &SearchOptions::default()), expected));
    }
}
