//! The engine against exhaustion, with tables of every size.

use std::sync::Arc;
use std::time::Duration;

use base::random::Random;
use itertools::{Itertools, iproduct};
use pretty_assertions::assert_eq;

use super::*;
use crate::search::code::Code;
use crate::search::testing::{
    check_engine, code_of, coset_of, cost_of, count_and_digits, exhausted, exhausted_ties,
    small_cosets, small_cosets_of_mixed_orders, small_priced_cosets,
};
use crate::search::{Kernel, KernelGenerator, Presses, Search};
use crate::{Matrix, SearchOptions};

fn count(plan: &[u8]) -> u64 {
    plan.iter().map(|&digit| u64::from(digit)).sum()
}

#[test]
fn whole_plans_match_exhaustion() {
    let mut checked = 0;
    for coset in (0..2).flat_map(small_cosets) {
        let expected = exhausted(&coset);
        if count(&expected) <= 9 {
            for entries in [0, 50, table::MAX_ENTRIES] {
                check_engine(&coset, &expected, |coset| {
                    Box::new(FewPresses::new(coset.clone(), entries))
                });
            }
            checked += 1;
        }
    }
    assert!(checked > 60);
}

/// The parts of a random wiring with any amounts. Its lights repeat the first three, so that there
/// is a kernel however many they are.
fn codes_with_amounts(states: u8, lights: usize, random: &mut Random) -> Vec<Arc<Code>> {
    let rows = lights.min(3);
    let mut amount = || if random.chance(70) { random.below(states.into()) as u8 } else { 0 };
    let columns = (0..rows + 2).map(|_| (0..rows).map(|_| amount()).collect_vec()).collect_vec();
    let mut matrix = Matrix::new(states.into(), lights);
    for column in &columns {
        matrix.push_column((0..lights).map(|light| (light as u32, column[light % rows].into())));
    }
    let is_quiet = |plan: &Vec<u8>| {
        let add =
            |row: usize| plan.iter().zip(&columns).map(move |(times, column)| times * column[row]);
        (0..rows).all(|row| add(row).map(u32::from).sum::<u32>() % u32::from(states) == 0)
    };
    // In reading order, the first quiet plan that starts at a button has the least digit there.
    let quiet = columns.iter().map(|_| 0..states).multi_cartesian_product().filter(is_quiet);
    let start = |plan: &Vec<u8>| plan.iter().position(|&digit| digit > 0);
    let mut generators = Vec::new();
    for plan in quiet.unique_by(start) {
        if let Some(first) = start(&plan) {
            let choices = states / plan[first];
            generators.insert(0, KernelGenerator::new((0..).zip(plan).collect(), choices));
        }
    }
    let parts = Kernel::of_matrix(&matrix, &Default::default(), generators).parts;
    parts.into_iter().map(|part| part.code).filter(|code| code.size() <= 3000.0).collect()
}

#[test]
fn whole_plans_match_exhaustion_with_any_amounts() {
    let mut random = Random::new(7);
    let mut checked = 0;
    for (states, lights, _) in iproduct!(3..=10, [1, 2, 3, 65], 0..4) {
        for code in codes_with_amounts(states, lights, &mut random) {
            let coset = coset_of(&code, 70, &mut random);
            let expected = exhausted(&coset);
            for entries in [0, table::MAX_ENTRIES] {
                check_engine(&coset, &expected, |coset| {
                    Box::new(FewPresses::new(coset.clone(), entries))
                });
            }
            checked += usize::from(count(&expected) > 1 && !code.amounts.is_empty());
        }
    }
    assert!(checked > 50, "{checked}");
}

#[test]
fn every_split_between_table_branches_and_threads_gives_the_least_plan() {
    let options = SearchOptions::default();
    let search = Search::start(&options);
    let budget = search.budget();
    let mut random = Random::new(1);
    // Around the most lights that have exact keys, and the edges of a word.
    for (states, lights) in iproduct!([2, 3, 4, 6, 10], [3, 24, 25, 26, 42, 43, 63, 64, 65]) {
        let mut reach = (0..lights).map(|light| vec![light, (light + 1) % lights]).collect_vec();
        for _ in 0..3 {
            let pair = [0, 1].map(|_| reach[random.below(lights as usize)].clone());
            reach.push(pair.concat().into_iter().unique().collect());
        }
        random.shuffle(&mut reach);
        let code = Arc::new(code_of(states, &reach, None));
        let coset = coset_of(&code, 500 / code.len() / usize::from(states), &mut random);
        let expected = exhausted(&coset);
        let wiring = Wiring::new(&coset, &budget).unwrap();
        assert!(branch::lower_bound(&wiring) <= count(&expected));
        let mut table = Table::new();
        for layers in 0..count(&expected).min(3) {
            assert_eq!(table.cost(), layers);
            for (presses, uses_threads) in iproduct!(0..=count(&expected), [false, true]) {
                let incumbent = Incumbent::new(Presses::Digits(coset.base.clone()));
                let searched = branch::search(
                    &wiring,
                    &table,
                    presses,
                    true,
                    uses_threads,
                    &incumbent,
                    &budget,
                );
                if searched.unwrap().has_plan {
                    assert_eq!(incumbent.into_plan().into_digits(), expected);
                    assert_eq!(presses, count(&expected));
                } else {
                    assert!(presses < count(&expected));
                }
            }
            table.add_layer(&wiring, &budget).unwrap();
        }
    }
}

#[test]
fn threads_share_the_branches_of_any_light_and_meet_each_tie_once() {
    let options = SearchOptions::default();
    let search = Search::start(&options);
    let budget = search.budget();
    for coset in small_cosets(4) {
        let expected = exhausted_ties(&coset);
        let presses = count(&expected[0]);
        if presses > 6 {
            continue;
        }
        let wiring = Wiring::new(&coset, &budget).unwrap();
        let table = Table::new();
        let incumbent = Incumbent::new(Presses::Digits(coset.base.clone()));
        let searched = branch::search(&wiring, &table, presses, true, true, &incumbent, &budget);
        assert!(searched.unwrap().has_plan, "{coset:?}");
        assert_eq!(incumbent.into_plan().into_digits(), expected[0]);
        let ties = all::ties(&coset.code, &wiring, &table, presses, true, usize::MAX, &budget);
        assert_eq!(count_and_digits(ties.unwrap()), (expected.len().to_string(), expected));
    }
}

#[test]
fn the_first_bound_counts_separate_lights_and_the_sum_of_all() {
    let options = SearchOptions::default();
    let bound = |states, reach: &[Vec<u32>], base| {
        let coset = Coset { code: Arc::new(code_of(states, reach, None)), base };
        branch::lower_bound(&Wiring::new(&coset, &Search::start(&options).budget()).unwrap())
    };
    // Three lights have a button each, and need 2, 1 and 2 presses of it.
    assert_eq!(bound(3, &[vec![0], vec![1], vec![2], (3..9).collect()], vec![2, 1, 2, 0]), 5);
    // Six lights are lit, and every button changes two.
    let pairs = (0..6).combinations(2).collect_vec();
    assert_eq!(bound(2, &pairs, pairs.iter().map(|pair| u8::from(pair[0] == 0)).collect()), 3);
}

#[test]
fn a_long_branching_stops_when_the_time_is_up() {
    let mut random = Random::new(5);
    let reach = (0..120).map(|_| (0..100).filter(|_| random.chance(50)).collect()).collect_vec();
    let coset = coset_of(&Arc::new(code_of(2, &reach, None)), 50, &mut random);
    let options = SearchOptions::default();
    let search = Search::start(&options);
    let wiring = Wiring::new(&coset, &search.budget()).unwrap();
    let incumbent = Incumbent::new(Presses::Digits(coset.base.clone()));
    let no_time = search.budget().at_most(Duration::ZERO);
    let searched = branch::search(&wiring, &Table::new(), 12, true, false, &incumbent, &no_time);
    assert_eq!(searched.err(), Some(Stop::TimeLimit));
    let ties = all::ties(&coset.code, &wiring, &Table::new(), 12, false, 1, &no_time);
    assert_eq!(ties.err(), Some(Stop::TimeLimit));
}

#[test]
fn changes_that_share_a_key_are_told_apart() {
    let options = SearchOptions::default();
    let search = Search::start(&options);
    let budget = search.budget();
    for coset in small_cosets(3) {
        let expected = exhausted(&coset);
        let mut wiring = Wiring::new(&coset, &budget).unwrap();
        if count(&expected) > 5 || wiring.buttons.len() > 12 {
            continue;
        }
        wiring.keys.are_exact = false;
        wiring.change_key = 0;
        for button in &mut wiring.buttons {
            (button.key, button.opposite_key) = (0, 0);
        }
        let mut table = Table::new();
        for _ in 0..count(&expected).min(2) {
            table.add_layer(&wiring, &budget).unwrap();
        }
        let incumbent = Incumbent::new(Presses::Digits(coset.base.clone()));
        branch::search(&wiring, &table, count(&expected), true, false, &incumbent, &budget)
            .unwrap();
        assert_eq!(incumbent.into_plan().into_digits(), expected);
    }
}

#[test]
fn a_table_that_is_kept_between_steps_leaves_less_memory_for_the_next() {
    let mut random = Random::new(6);
    let reach = (0..100).map(|_| (0..60).filter(|_| random.chance(50)).collect()).collect_vec();
    let coset = coset_of(&Arc::new(code_of(2, &reach, None)), 50, &mut random);
    // Two layers have 5,051 entries of at least 32 bytes, so three such tables can't fit.
    let options = SearchOptions::default().memory_limit(450_000);
    let search = Search::start(&options);
    let budget = search.budget();
    let wiring = Wiring::new(&coset, &budget).unwrap();
    let two_layers = || {
        let mut table = Table::new();
        (0..2).try_for_each(|_| table.add_layer(&wiring, &budget)).map(|()| table)
    };
    let tables = [two_layers(), two_layers(), two_layers()];
    assert!(matches!(tables, [Ok(_), _, Err(Stop::Memory)]));
    drop(tables);
    assert!(two_layers().is_ok());
}

#[test]
fn whole_plans_match_exhaustion_at_any_costs() {
    let mut checked = 0;
    for coset in (0..2).flat_map(small_priced_cosets).chain(small_cosets_of_mixed_orders(1)) {
        let expected = exhausted(&coset);
        if cost_of(&coset, &expected) <= 7 * coset.code.costs.typical() {
            for entries in [0, 50, table::MAX_ENTRIES] {
                check_engine(&coset, &expected, |coset| {
                    Box::new(FewPresses::new(coset.clone(), entries))
                });
            }
            checked += 1;
        }
    }
    assert!(checked > 100, "{checked}");
}
