//! The solvers against a brute force that plays by the rules.

use std::collections::HashMap;
use std::num::NonZeroUsize;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Duration;

use afforestation::{BitGrid, Puzzle, SearchOptions, Solution, Stop};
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
    for (rows, cols) in iproduct!(1..=7, 1..=7).filter(|(rows, cols)| rows * cols <= 15) {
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

/// The fewest summons among `plan` plus any even number of whole lines, which change nothing.
fn fewest_by_lines(plan: &BitGrid) -> u64 {
    let plan = if plan.cols() % 2 == 0 || (plan.rows() % 2 == 1 && plan.cols() > plan.rows()) {
        plan.transposed()
    } else {
        plan.clone()
    };
    let choices = if plan.rows() % 2 == 1 { 1u32 << plan.cols() } else { 1 };
    let count = |toggled: u32| {
        // The fewest so far with an even, and with an odd, number of lines.
        let start = if toggled.count_ones() % 2 == 0 { [0, 1 << 40] } else { [1 << 40, 0] };
        (0..plan.rows()).fold(start, |[even, odd]: [u64; 2], row| {
            let kept = (0..plan.cols())
                .filter(|&col| plan.get(row, col) != (col < 32 && toggled >> col & 1 == 1))
                .count() as u64;
            let turned = plan.cols() as u64 - kept;
            [(even + kept).min(odd + turned), (odd + kept).min(even + turned)]
        })[0]
    };
    (0..choices).map(count).min().unwrap()
}

#[test]
fn odd_sides_match_enumeration_on_any_threads_and_cpu() {
    let mut random = Random::new(2);
    let sizes = [
        (1, 65),
        (63, 64),
        (64, 65),
        (130, 3),
        (5, 7),
        (7, 7),
        (9, 65),
        (63, 11),
        (13, 13),
        (3, 1101),
    ];
    for ((rows, cols), percent) in iproduct!(sizes, [3, 20, 50]) {
        let plan = BitGrid::from_fn(rows, cols, |_, _| random.chance(percent));
        let wood = summoned(full(rows, cols), &plan);
        let expected = solve(&wood, &SearchOptions::default().threads(NonZeroUsize::MIN));
        assert_eq!(
            expected.plan().map(|plan| (plan.count(), plan.is_optimal())),
            Some((fewest_by_lines(&plan), true))
        );
        on_each_level(|| assert_eq!(solve(&wood, &SearchOptions::default()), expected));
        solve(&random.grid(rows, cols), &SearchOptions::default());
    }
}

#[test]
fn the_quarter_rings_match_project_euler_331() {
    for (side, fewest) in [(5usize, 3), (10, 29), (1000, 395_253)] {
        let ring = (side - 1).pow(2)..side.pow(2);
        let wood = BitGrid::from_fn(side, side, |x, y| !ring.contains(&(x * x + y * y)));
        let solution = Puzzle::new(wood).unwrap().solve(&SearchOptions::default()).unwrap();
        assert_eq!(solution.plan().unwrap().count(), fewest);
    }
}

#[test]
fn a_limit_that_is_too_short_gives_a_valid_plan() {
    for (side, millis) in [(31, 0), (61, 20), (65, 20)] {
        let wood = summoned(full(side, side), &Random::new(3).grid(side, side));
        let solution =
            solve(&wood, &SearchOptions::default().time_limit(Duration::from_millis(millis)));
        assert_eq!(solution.plan().unwrap().stop(), Some(Stop::TimeLimit));
    }
}

#[test]
fn an_unsought_plan_is_bounded_by_the_cells_that_one_summon_reaches() {
    for (rows, cols) in [(3, 5), (9, 7), (21, 65)] {
        let wood = summoned(full(rows, cols), &Random::new(4).grid(rows, cols));
        let empty = iproduct!(0..rows, 0..cols).filter(|&(row, col)| !wood.get(row, col)).count();
        let one = BitGrid::from_fn(rows, cols, |row, col| (row, col) == (0, 0));
        let reach = summoned(BitGrid::new(rows, cols), &one).count_ones();
        let solution = solve(&wood, &SearchOptions::default().any(true));
        assert_eq!(
            solution.plan().map(|plan| (plan.stop(), plan.lower_bound())),
            Some((Some(Stop::NotSought), (empty as u64).div_ceil(reach)))
        );
    }
}

#[test]
fn a_wood_that_is_too_wide_to_prove_gets_a_bound_near_its_count() {
    let wood = summoned(full(65, 65), &Random::new(5).grid(65, 65));
    let is_near = Arc::new(AtomicBool::new(false));
    let options =
        SearchOptions::default().cancel_on(is_near.clone()).on_progress(move |progress| {
            is_near.store(5 * progress.lower_bound > 4 * progress.best, Relaxed);
        });
    let solution = solve(&wood, &options);
    let plan = solution.plan().unwrap();
    assert_eq!(plan.stop(), Some(Stop::Cancelled));
    assert!(5 * plan.lower_bound() > 4 * plan.count() && plan.lower_bound() < plan.count());
}
