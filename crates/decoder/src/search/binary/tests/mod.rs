//! Each search against the next simpler one, plan for plan.

mod random_codes;

use std::num::NonZeroUsize;
use std::time::Duration;

use base::Bits;
use base::simd::on_each_level;
use grid_core::random::Random;
use grid_core::{BitGrid, plus};
use itertools::{Itertools, iproduct};
use pretty_assertions::assert_eq;

use super::best_choice::BestChoice;
use super::classes::Split;
use super::rectangle::{Motion, class_of};
use super::symmetry::Symmetry;
use super::*;
use crate::SearchOptions;
use crate::search::collector::Collector;
use crate::search::engine::Outcome;
use crate::search::incumbent::Incumbent;
use crate::search::memory::Account;
use crate::search::testing::{check_engine, exhausted, finish, small_cosets};
use crate::search::{Budget, Presses, Search};

/// The plans of the position that `presses` make.
fn plans_of(presses: &BitGrid) -> BitCoset {
    let (rows, cols) = (presses.rows(), presses.cols());
    let directions =
        plus::quiet_patterns(rows, cols, usize::MAX).into_iter().map(BitGrid::into_bits);
    let classes = iproduct!(0..rows, 0..cols).map(|(row, col)| class_of(row, col));
    BitCoset::new(presses.bits().clone(), directions.collect(), classes.collect())
}

/// Random presses; sparse ones; ones on alternate rows, which leave two classes with no press; and
/// the plan of the all-on board, whose symmetry makes ties.
fn positions(random: &mut Random, rows: usize, cols: usize) -> [BitGrid; 4] {
    let all_on = plus::solve(
        &BitGrid::from_fn(rows, cols, |_, _| true),
        &grid_core::SearchOptions::default().any(true),
    );
    [
        random.grid(rows, cols),
        BitGrid::from_fn(rows, cols, |_, _| random.chance(15)),
        BitGrid::from_fn(rows, cols, |row, _| row % 2 == 0 && random.chance(50)),
        all_on.unwrap().plan().unwrap().presses().clone(),
    ]
}

fn enumerated(coset: &BitCoset) -> Bits {
    (0..1 << coset.nullity())
        .map(|choice| coset.plan(choice))
        .min_by_key(|plan| (plan.count_ones(), plan.iter().collect_vec()))
        .unwrap()
}

fn by_plain(spectrum: &Spectrum, budget: &Budget) -> (i64, u128) {
    let incumbent = BestChoice::new(spectrum, budget);
    plain::search(spectrum, &incumbent, budget).unwrap();
    (incumbent.score(), incumbent.choice())
}

#[test]
fn the_plain_and_sparse_searches_match_enumeration() {
    let (options, mut random) = (SearchOptions::default(), Random::new(1));
    let search = Search::start(&options);
    let budget = search.budget();
    for (rows, cols) in
        [(4, 4), (5, 5), (9, 9), (11, 11), (2, 63), (65, 3), (4, 64), (16, 16), (8, 13), (14, 9)]
    {
        for presses in positions(&mut random, rows, cols) {
            let coset = plans_of(&presses);
            let expected = enumerated(&coset);
            on_each_level(|| {
                assert_eq!(
                    coset.plan(by_plain(&coset.spectrum(&budget).unwrap(), &budget).1),
                    expected
                );
                let incumbent = Incumbent::new(Presses::Bits(coset.plan(0)));
                let mut sets = information_sets::InformationSets::new(Rc::new(coset.clone()));
                assert_eq!(finish(&mut sets, &incumbent, &options), Ok(Outcome::Proven));
                assert_eq!(incumbent.lower_bound() == 0, expected.count_ones() == 0);
                assert_eq!(incumbent.into_plan(), Presses::Bits(expected.clone()));
            });
        }
    }
}

#[test]
fn each_engine_alone_matches_exhaustion() {
    for coset in (0..4).flat_map(small_cosets).filter(|coset| coset.code.states() == 2) {
        let bits = |coset: &_| Rc::new(LazyCoset::new(Clone::clone(coset)));
        let expected = exhausted(&coset);
        check_engine(&coset, &expected, |coset| Box::new(exact::ExactEngine::new(bits(coset))));
        check_engine(&coset, &expected, |coset| {
            Box::new(information_sets::InformationSets::new(bits(coset)))
        });
    }
}

#[test]
fn the_class_search_matches_the_plain_one_with_lists_of_any_length() {
    let mut random = Random::new(2);
    let sizes = iproduct!(4..=47, 4..=47)
        .filter(|&(rows, cols)| (6..=22).contains(&plus::nullity(rows, cols).unwrap()));
    let mut split_sizes = Vec::new();
    for (index, (rows, cols)) in
        sizes.enumerate().filter(|&(index, (rows, cols))| rows == cols || index % 3 == 0)
    {
        let options = SearchOptions::default().threads(NonZeroUsize::new(1 + index % 2).unwrap());
        let search = Search::start(&options);
        let budget = search.budget();
        for presses in positions(&mut random, rows, cols) {
            let mut spectrum = plans_of(&presses).spectrum(&budget).unwrap();
            // Heavier weights, as a large board has, need wider lanes and wider bands.
            let scale = [1, 1, 999, 1 << 27][random.below(4)];
            spectrum.classes.iter_mut().flatten().for_each(|term| {
                term.weight +=
                    term.weight.signum() * (scale - 1 - random.below(scale as usize) as i64)
            });
            let Some(split) = Split::new(&spectrum) else { continue };
            split_sizes.push((rows, cols));
            let expected = by_plain(&spectrum, &budget);
            on_each_level(|| {
                let incumbent = BestChoice::new(&spectrum, &budget);
                classes::search(
                    &split,
                    [1, 5, 40, split.capacity()][random.below(4)],
                    &incumbent,
                    &budget,
                )
                .unwrap();
                assert_eq!((incumbent.score(), incumbent.choice()), expected, "{rows}x{cols}");
            });
        }
    }
    assert!(split_sizes.contains(&(30, 30)) && split_sizes.iter().any(|(rows, cols)| rows != cols));
}

/// Random presses that `motions` keep.
fn symmetric_presses(
    random: &mut Random,
    (rows, cols): (usize, usize),
    motions: &[Motion],
) -> BitGrid {
    let seeds = random.grid(rows, cols);
    BitGrid::from_fn(rows, cols, |row, col| {
        let mut orbit = vec![(row, col)];
        let mut done = 0;
        while done < orbit.len() {
            for motion in motions {
                let cell = motion.source(orbit[done]);
                if !orbit.contains(&cell) {
                    orbit.push(cell);
                }
            }
            done += 1;
        }
        let (row, col) = orbit.into_iter().min().unwrap();
        seeds.get(row, col)
    })
}

#[test]
fn the_class_search_matches_the_plain_one_under_every_group_of_symmetries() {
    let (options, mut random) = (SearchOptions::default(), Random::new(6));
    let search = Search::start(&options);
    let budget = search.budget();
    let sizes = iproduct!(4..=35, 4..=35)
        .filter(|&(rows, cols)| (4..=20).contains(&plus::nullity(rows, cols).unwrap()));
    let mut kinds = Vec::new();
    for size @ (rows, cols) in sizes {
        // Two motions are enough to generate any group.
        let mut all_presses = Vec::new();
        for motions in Motion::all(size).combinations_with_replacement(2) {
            all_presses.push(symmetric_presses(&mut random, size, &motions));
        }
        let [.., all_on] = positions(&mut random, rows, cols);
        all_presses.push(all_on);
        for presses in all_presses {
            let coset = plans_of(&presses);
            let mut spectrum = coset.spectrum(&budget).unwrap();
            if Split::new(&spectrum).is_none() {
                continue;
            }
            let expected = by_plain(&spectrum, &budget);
            let fewest = spectrum.presses(expected.0);
            let collector = Collector::new(1, 2, rows * cols, Account::new(usize::MAX));
            let ties = BestChoice::new(&spectrum, &budget).collecting(fewest, &collector);
            plain::search(&spectrum, &ties, &budget).unwrap();
            let expected_ties = ties.into_ties().unwrap();
            assert_eq!(expected_ties[0], expected.1);
            let board = plus::toggled_by(&presses);
            let is_lit = |(row, col)| board.get(row, col);
            spectrum.symmetries =
                Symmetry::all(size, is_lit, coset.nullity(), |choice| coset.plan(choice));
            kinds.push((rows == cols, rows % 2, cols % 2, 1 + spectrum.symmetries.len()));
            let split = Split::new(&spectrum).unwrap();
            on_each_level(|| {
                let best = BestChoice::new(&spectrum, &budget);
                let capacity = [1, 5, 40, split.capacity()][random.below(4)];
                classes::search(&split, capacity, &best, &budget).unwrap();
                assert_eq!((best.score(), best.choice()), expected, "{rows}x{cols}");
                let ties = BestChoice::new(&spectrum, &budget).collecting(fewest, &collector);
                classes::search(&split, capacity, &ties, &budget).unwrap();
                assert_eq!(ties.into_ties().unwrap(), expected_ties, "{rows}x{cols}");
            });
        }
    }
    for (parity, order) in iproduct!(0..2, [2, 4, 8]) {
        assert!(kinds.contains(&(true, parity, parity, order)), "{parity} {order}");
    }
    for (row_parity, col_parity, order) in iproduct!(0..2, 0..2, [2, 4]) {
        assert!(
            kinds.contains(&(false, row_parity, col_parity, order)),
            "{row_parity} {col_parity} {order}"
        );
    }
}

/// Here a transform has many blocks, so some are skipped. The plain search would take too long.
#[test]
fn symmetries_do_not_change_the_plan_of_a_large_kernel() {
    let (options, mut random) = (SearchOptions::default(), Random::new(7));
    let search = Search::start(&options);
    let budget = search.budget();
    for size in [(39, 39), (61, 61), (39, 79), (79, 39)] {
        let all = Motion::all(size).collect_vec();
        for motions in [&all[..1], &all[all.len() - 1..], &all] {
            let presses = symmetric_presses(&mut random, size, motions);
            let coset = plans_of(&presses);
            let board = plus::toggled_by(&presses);
            let mut spectrum = coset.spectrum(&budget).unwrap();
            let is_lit = |(row, col)| board.get(row, col);
            spectrum.symmetries =
                Symmetry::all(size, is_lit, coset.nullity(), |choice| coset.plan(choice));
            assert!(!spectrum.symmetries.is_empty());
            let split = Split::new(&spectrum).unwrap();
            let best = BestChoice::new(&spectrum, &budget);
            classes::search(&split, split.capacity(), &best, &budget).unwrap();
            // At these sizes, the solver itself does without the symmetries.
            let solved = plus::solve(&board, &Default::default()).unwrap();
            assert_eq!(
                solved.plan().unwrap().presses().bits(),
                &coset.plan(best.choice()),
                "{size:?}"
            );
        }
    }
}

#[test]
fn the_first_bound_counts_the_cells_that_can_only_flip_together() {
    let (options, mut random) = (SearchOptions::default(), Random::new(4));
    let search = Search::start(&options);
    let budget = search.budget();
    for side in [5, 14, 29] {
        let presses = random.grid(side, side);
        let patterns = plus::quiet_patterns(side, side, usize::MAX);
        let groups = iproduct!(0..side, 0..side).into_group_map_by(|&(row, col)| {
            (patterns.iter().map(|pattern| pattern.get(row, col)).collect_vec(), row % 2, col % 2)
        });
        let needed = groups.iter().map(|((patterns, ..), cells)| {
            let pressed = cells.iter().filter(|&&(row, col)| presses.get(row, col)).count();
            if patterns.contains(&true) { pressed.min(cells.len() - pressed) } else { pressed }
        });
        let spectrum = plans_of(&presses).spectrum(&budget).unwrap();
        assert_eq!(BestChoice::new(&spectrum, &budget).lower_bound(), needed.sum::<usize>() as u64);
    }
}

#[test]
fn a_share_of_the_time_is_a_share_of_what_is_left() {
    let day = Duration::from_secs(24 * 3600);
    let options = SearchOptions::default().time_limit(day * 25 / 2);
    let search = Search::start(&options);
    let budget = search.budget();
    let days = |budget: Budget| budget.time_left().div_duration_f64(day) as u32;
    assert_eq!([budget, budget.share(4), budget.at_most(day * 3 / 2)].map(days), [12, 3, 1]);
}

#[test]
fn lists_larger_than_the_address_space_shrink_to_fit() {
    let options = SearchOptions::default().memory_limit(1 << 24);
    let search = Search::start(&options);
    let budget = search.budget();
    let spectrum = plans_of(&Random::new(5).grid(30, 30)).spectrum(&budget).unwrap();
    let incumbent = BestChoice::new(&spectrum, &budget);
    classes::search(&Split::new(&spectrum).unwrap(), usize::MAX, &incumbent, &budget).unwrap();
    assert_eq!((incumbent.score(), incumbent.choice()), by_plain(&spectrum, &budget));
}

#[test]
fn without_memory_for_lists_the_plain_transform_takes_over() {
    let board = plus::toggled_by(&Random::new(3).grid(62, 62));
    let solve = |options| plus::solve(&board, &options).unwrap();
    let expected = solve(grid_core::SearchOptions::default());
    assert!(expected.plan().unwrap().is_optimal());
    assert_eq!(solve(grid_core::SearchOptions::default().memory_limit(0)), expected);
}
