//! The plain board against a brute force that plays by the rules.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use grid_core::random::Random;
use grid_core::simd::on_each_level;
use grid_core::{BitGrid, SearchOptions, Solution, Stop, plus};
use itertools::iproduct;
use pretty_assertions::assert_eq;

fn pressed(mut board: BitGrid, presses: &BitGrid) -> BitGrid {
    for (row, col) in presses.ones() {
        for (r, c) in [
            (row, col),
            (row + 1, col),
            (row, col + 1),
            (row.wrapping_sub(1), col),
            (row, col.wrapping_sub(1)),
        ] {
            if r < board.rows() && c < board.cols() {
                board.flip(r, c);
            }
        }
    }
    board
}

fn planted(random: &mut Random, rows: usize, cols: usize) -> BitGrid {
    pressed(BitGrid::new(rows, cols), &random.grid(rows, cols))
}

/// Solves, and replays the evidence.
fn solve(board: &BitGrid, options: &SearchOptions) -> Solution {
    let solution = plus::solve(board, options).unwrap();
    let dark = BitGrid::new(board.rows(), board.cols());
    match solution.outcome() {
        Ok(plan) => {
            assert_eq!(pressed(board.clone(), plan.presses()), dark);
            assert_eq!(&plus::toggled_by(plan.presses()), board);
            assert_eq!(plan.count(), plan.presses().ones().count() as u64);
        }
        Err(witness) => {
            assert_eq!(pressed(dark.clone(), witness), dark);
            assert_eq!(witness.ones().filter(|&(r, c)| board.get(r, c)).count() % 2, 1);
        }
    }
    solution
}

#[test]
fn every_board_of_up_to_12_cells_matches_all_plans_tried() {
    for (rows, cols) in iproduct!(1..=12, 1..=12).filter(|(rows, cols)| rows * cols <= 12) {
        let grid = |bits: u32| BitGrid::from_fn(rows, cols, |r, c| bits >> (r * cols + c) & 1 == 1);
        let mut plans = std::collections::HashMap::<_, Vec<_>>::new();
        for plan in (0..1 << (rows * cols)).map(grid) {
            plans.entry(pressed(grid(0), &plan)).or_default().push(plan);
        }
        let nullity = plans[&grid(0)].len().ilog2() as usize;
        for board in (0..1 << (rows * cols)).map(grid) {
            let best = plans
                .get(&board)
                .and_then(|all| all.iter().min_by_key(|p| (p.count_ones(), p.to_string())));
            let solution = solve(&board, &SearchOptions::default());
            assert_eq!(solution.plan().map(|plan| plan.presses()), best);
            assert_eq!(solution.nullity(), Some(nullity));
            assert_eq!(plus::solve_textbook(&board).unwrap(), solution);
        }
    }
}

#[test]
fn the_fast_method_matches_the_textbook_wide_and_tall() {
    on_each_level(|| {
        let mut random = Random::new(1);
        for (rows, cols) in iproduct!((1..=17).chain([23, 29, 62, 63, 64, 65]), 1..=14) {
            let board = planted(&mut random, rows, cols);
            assert_eq!(
                solve(&board, &SearchOptions::default()),
                plus::solve_textbook(&board).unwrap()
            );
        }
    });
}

#[test]
fn ties_on_long_wide_boards_go_to_the_least_in_reading_order() {
    let mut random = Random::new(2);
    for (rows, cols) in iproduct!(1..=5, [62, 63, 64, 65, 71, 131]) {
        // All plans differ by a quiet pattern, and a pattern is decided by its first column.
        let dark = BitGrid::new(rows, cols);
        let base = random.grid(rows, cols);
        let board = pressed(dark.clone(), &base);
        let candidates = (0..1u32 << rows).filter_map(|first| {
            let mut plan = BitGrid::from_fn(rows, cols, |r, c| c == 0 && first >> r & 1 == 1);
            for col in 1..cols {
                let lit = pressed(board.clone(), &plan);
                (0..rows).filter(|&r| lit.get(r, col - 1)).for_each(|r| plan.flip(r, col));
            }
            (pressed(board.clone(), &plan) == dark).then_some(plan)
        });
        let best = candidates.min_by_key(|plan| (plan.count_ones(), plan.to_string())).unwrap();
        assert_eq!(solve(&board, &SearchOptions::default()).plan().unwrap().presses(), &best);
    }
}

#[test]
fn plans_and_witnesses_replay_across_word_edges() {
    let sides = [1, 2, 63, 64, 65, 127, 128, 129, 191, 600];
    let any = SearchOptions::default().any(true);
    on_each_level(|| {
        let mut random = Random::new(3);
        for (rows, cols) in iproduct!(sides, sides) {
            assert!(solve(&planted(&mut random, rows, cols), &any).plan().is_some());
            solve(&random.grid(rows, cols), &any);
        }
    });
}

#[test]
fn nullities_match_the_published_table() {
    // OEIS A159257.
    for (n, nullity) in
        [(4, 4), (5, 2), (30, 20), (39, 32), (79, 64), (159, 128), (9999, 64), (10_000, 0)]
    {
        assert_eq!(plus::nullity(n, n).unwrap(), nullity);
    }
}

fn all_on(side: usize) -> BitGrid {
    BitGrid::from_fn(side, side, |_, _| true)
}

#[test]
fn all_on_boards_match_the_published_minima() {
    // OEIS A075464, by Max Alekseyev and Zhao Hui Du. The best symmetric plan for 61 has 1,637.
    for (side, fewest) in
        [(5, 15), (19, 141), (30, 376), (32, 428), (39, 561), (47, 971), (59, 1485), (61, 1629)]
    {
        let solution = solve(&all_on(side), &SearchOptions::default());
        assert_eq!(
            solution.plan().map(|plan| (plan.count(), plan.is_optimal())),
            Some((fewest, true))
        );
    }
}

#[test]
fn a_position_near_the_goal_is_proven_at_any_nullity() {
    for side in [159, 319] {
        let mut random = Random::new(4);
        let mut presses = BitGrid::new(side, side);
        (0..30).for_each(|_| presses.flip(random.below(side), random.below(side)));
        // Every quiet pattern has a press in any two neighbouring rows, so no other plan is as
        // short.
        let solution =
            solve(&pressed(BitGrid::new(side, side), &presses), &SearchOptions::default());
        assert!(
            solution.plan().is_some_and(|plan| plan.is_optimal() && plan.presses() == &presses)
        );
    }
}

#[test]
fn a_stopped_search_gives_a_valid_plan_and_a_true_bound() {
    for (side, millis) in iproduct!([123, 159, 319], [0, 150]) {
        let presses = Random::new(5).grid(side, side);
        let options = SearchOptions::default().time_limit(Duration::from_millis(millis));
        let solution = solve(&pressed(BitGrid::new(side, side), &presses), &options);
        let plan = solution.plan().unwrap();
        assert_eq!(plan.stop(), Some(Stop::TimeLimit));
        assert!((1..presses.count_ones().min(plan.count())).contains(&plan.lower_bound()));
    }
    let starved = solve(&all_on(79), &SearchOptions::default().memory_limit(0));
    assert_eq!(starved.plan().unwrap().stop(), Some(Stop::Memory));
}

#[test]
fn the_progress_hook_can_cancel() {
    let flag = Arc::new(AtomicBool::new(false));
    let options = SearchOptions::default().cancel_on(flag.clone());
    let options = options.on_progress(move |progress| {
        flag.store(progress.lower_bound < progress.best, Ordering::Relaxed)
    });
    assert_eq!(solve(&all_on(123), &options).plan().unwrap().stop(), Some(Stop::Cancelled));
}
