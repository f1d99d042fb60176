use std::collections::HashMap;
use std::sync::Arc;
use std::time::Duration;

use itertools::{Itertools, iproduct};
use pretty_assertions::assert_eq;

use super::*;
use crate::SearchOptions;
use crate::search::budget::Search;
use crate::search::code::KernelGenerator;
use crate::search::presses::Presses;
use crate::search::testing::{
    check_engine, code_of, coset_of, exhausted, finish, grid_code, small_cosets,
    small_cosets_of_mixed_orders, small_priced_cosets,
};

fn engine(coset: &Coset) -> Box<dyn Engine> {
    engines(coset).remove(0)
}

fn route(code: &Code, order: Vec<usize>) -> Route {
    Route::new(code, order, &Search::start(&SearchOptions::default()).budget()).unwrap()
}

fn shuffled(len: usize, random: &mut Random) -> Vec<usize> {
    let mut order = (0..len).collect_vec();
    random.shuffle(&mut order);
    order
}

/// The plan that a search along `order` finds.
fn along(coset: &Coset, order: Vec<usize>) -> Vec<u8> {
    let options = SearchOptions::default();
    let incumbent = Incumbent::new(Presses::Digits(coset.base.clone()));
    let route = route(&coset.code, order);
    route.search(coset, incumbent.limit(), &incumbent, &Search::start(&options).budget()).unwrap();
    assert_eq!(incumbent.lower_bound(), incumbent.cost());
    incumbent.into_plan().into_digits()
}

/// The naive twin: keep the least plan for each state of the lights. It uses no generator.
fn by_lights(coset: &Coset) -> Vec<u8> {
    let (states, reach) = (&coset.code.states(), &coset.code.reach);
    let mut plans = HashMap::from([(coset.change(), (0, Vec::new()))]);
    for (button, lights) in reach.iter().enumerate() {
        let is_last = |light: &&u32| reach[button + 1..].iter().all(|later| !later.contains(light));
        let closing = lights.iter().filter(is_last).collect_vec();
        let mut next = HashMap::new();
        for ((missing, (count, plan)), times) in iproduct!(&plans, 0..*states) {
            let mut missing = missing.clone();
            for &light in lights {
                missing[light as usize] = (missing[light as usize] + states - times) % states;
            }
            if closing.iter().all(|&&light| missing[light as usize] == 0) {
                let new = (count + u32::from(times), [&plan[..], &[times]].concat());
                if next.get(&missing).is_none_or(|old| new < *old) {
                    next.insert(missing, new);
                }
            }
        }
        plans = next;
    }
    plans.into_values().exactly_one().unwrap().1
}

fn panel(states: u8, lights: u32, buttons: usize, random: &mut Random) -> Arc<Code> {
    let reach = (0..buttons).map(|_| (0..lights).filter(|_| random.chance(50)).collect());
    Arc::new(code_of(states, &reach.collect_vec(), None))
}

fn square_code(states: u8, size: (i32, i32)) -> Arc<Code> {
    Arc::new(grid_code(states, size, &iproduct!(-1..=1, -1..=1).collect_vec(), false))
}

#[test]
fn small_cosets_match_exhaustion_in_any_order() {
    let mut random = Random::new(1);
    for coset in (0..3).flat_map(small_cosets) {
        let expected = exhausted(&coset);
        check_engine(&coset, &expected, engine);
        assert_eq!(along(&coset, shuffled(coset.code.len(), &mut random)), expected, "{coset:?}");
    }
}

#[test]
fn the_basis_has_one_sum_for_each_element() {
    let options = SearchOptions::default();
    let search = Search::start(&options);
    let mut random = Random::new(2);
    for Coset { code, .. } in small_cosets(3) {
        let positions = shuffled(code.len(), &mut random);
        let basis = basis::minimal_span_basis(&code, &positions, &search.budget()).unwrap();
        assert_eq!(
            basis.iter().map(|vector| f64::from(vector.radix)).product::<f64>(),
            code.size()
        );
    }
}

#[test]
fn few_lights_match_the_naive_twin() {
    let mut random = Random::new(3);
    for (states, lights) in
        [(2, 11), (3, 7), (4, 5), (5, 4), (6, 4), (7, 3), (8, 3), (9, 3), (10, 3)]
    {
        let coset = coset_of(&panel(states, lights, 24, &mut random), 80, &mut random);
        check_engine(&coset, &by_lights(&coset), engine);
    }
}

#[test]
fn thin_boards_match_the_naive_twin_in_any_order() {
    let mut random = Random::new(4);
    for (states, rows) in iproduct!([2, 3], [63, 64, 65]) {
        let coset = coset_of(&square_code(states, (rows, 2)), 80, &mut random);
        let expected = by_lights(&coset);
        check_engine(&coset, &expected, engine);
        assert_eq!(along(&coset, (0..coset.code.len()).rev().collect()), expected);
    }
}

#[test]
fn ties_go_to_the_least_plan_in_reading_order() {
    // Each of the 945 ways to pair 10 lights is a best plan.
    let mut random = Random::new(5);
    let mut reach = (0..10).combinations(2).collect_vec();
    random.shuffle(&mut reach);
    let base = reach.iter().map(|pair| u8::from(pair[0] == 0)).collect();
    let coset = Coset { code: Arc::new(code_of(2, &reach, None)), base };
    let expected = by_lights(&coset);
    assert_eq!(expected.iter().sum::<u8>(), 5);
    for _ in 0..10 {
        assert_eq!(along(&coset, shuffled(reach.len(), &mut random)), expected);
    }
}

#[test]
fn counts_are_exact_around_the_limit_of_each_width() {
    // Each light has two buttons of its own, and the least plan presses only the second.
    for count in [254usize, 255, 256, 65_534, 65_535, 65_536] {
        let lights = count.div_ceil(9);
        let needed = (0..lights).map(|light| (count - 9 * light).min(9) as u8);
        let generator = |light| KernelGenerator::new(vec![(2 * light, 1), (2 * light + 1, 9)], 10);
        let generators = (0..lights as u32).map(generator).collect();
        let reach = (0..2 * lights as u32).map(|button| vec![button / 2]).collect();
        let code = Arc::new(Code {
            modulus: 10,
            costs: Default::default(),
            generators,
            reach,
            amounts: Vec::new(),
            lights,
            places: None,
        });
        let coset = Coset { code, base: needed.clone().flat_map(|times| [times, 0]).collect() };
        let expected = needed.flat_map(|times| [0, times]).collect_vec();
        check_engine(&coset, &expected, engine);
        assert_eq!(along(&coset, (0..2 * lights).collect()), expected);
    }
}

#[test]
fn tables_of_several_jobs_match_a_list_of_short_plans() {
    let mut random = Random::new(6);
    for (states, lights, buttons) in [(2, 21, 48), (3, 13, 30), (6, 7, 20)] {
        let code = panel(states, lights, buttons, &mut random);
        let plan = |pressed: Vec<usize>| {
            let times =
                |button| pressed.iter().filter(|&&press| press == button).count() as u8 % states;
            Coset { code: code.clone(), base: (0..buttons).map(times).collect() }
        };
        let planted = plan(vec![1, buttons / 2, buttons - 2]);
        let short = (0..=3).flat_map(|count| (0..buttons).combinations_with_replacement(count));
        let plans = short.map(plan).filter(|plan| plan.change() == planted.change());
        let expected = plans.map(|plan| (plan.base.iter().sum::<u8>(), plan.base)).min().unwrap().1;
        let hidden = coset_of(&code, 0, &mut random).base;
        let base = hidden.iter().zip(&planted.base).map(|(a, b)| (a + b) % states).collect();
        assert_eq!(along(&Coset { code, base }, (0..buttons).collect()), expected);
    }
}

#[test]
fn a_shuffled_strip_is_put_back_in_order() {
    let mut random = Random::new(7);
    let strip = square_code(2, (80, 5));
    let mut reach = strip.reach.clone();
    random.shuffle(&mut reach);
    let coset = coset_of(&Arc::new(code_of(2, &reach, None)), 50, &mut random);
    let incumbent = Incumbent::new(Presses::Digits(coset.base.clone()));
    let mut trellis = Trellis::new(&coset);
    assert_eq!(finish(&mut trellis, &incumbent, &SearchOptions::default()), Ok(Outcome::Proven));
    assert!(trellis.best.unwrap().work <= 4.0 * route(&strip, (0..400).collect()).work);
}

#[test]
fn a_stopped_step_can_be_taken_again() {
    let mut random = Random::new(8);
    let coset = coset_of(&panel(3, 6, 20, &mut random), 80, &mut random);
    let incumbent = Incumbent::new(Presses::Digits(coset.base.clone()));
    let no_time = SearchOptions::default().time_limit(Duration::ZERO);
    let mut engine = engine(&coset);
    assert_eq!(finish(&mut *engine, &incumbent, &no_time), Err(Stop::TimeLimit));
    assert_eq!(finish(&mut *engine, &incumbent, &SearchOptions::default()), Ok(Outcome::Proven));
    assert_eq!(incumbent.into_plan().into_digits(), by_lights(&coset));
}

#[test]
fn a_table_beyond_the_memory_limit_promises_no_proof() {
    let mut random = Random::new(9);
    for (lights, megabytes) in [(22, 1), (70, 2000)] {
        let coset = coset_of(&panel(2, lights, 3 * lights as usize, &mut random), 50, &mut random);
        let incumbent = Incumbent::new(Presses::Digits(coset.base.clone()));
        let options = SearchOptions::default().memory_limit(megabytes << 20);
        let mut engine = engine(&coset);
        assert_eq!(finish(&mut *engine, &incumbent, &options), Ok(Outcome::GaveUp));
        assert_eq!(engine.estimate(&incumbent).proof, f64::INFINITY);
    }
}

#[test]
fn whole_plans_match_exhaustion_at_any_costs() {
    for coset in small_priced_cosets(0).into_iter().chain(small_cosets_of_mixed_orders(0)) {
        check_engine(&coset, &exhausted(&coset), engine);
    }
}
