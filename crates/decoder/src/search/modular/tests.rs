//! Each engine against exhaustion.

use std::sync::Arc;

use base::random::Random;
use itertools::{Itertools, iproduct};
use pretty_assertions::assert_eq;

use super::bound::first_bound;
use super::deepening::{Deepening, Split};
use super::exhaustive::{Coverage, Exhaustive};
use super::group::Group;
use super::improve::Improve;
use super::vectors::Direction;
use crate::SearchOptions;
use crate::search::budget::Search;
use crate::search::code::{Code, Coset, KernelGenerator};
use crate::search::engine::{Engine, Outcome};
use crate::search::incumbent::Incumbent;
use crate::search::meter::Meter;
use crate::search::presses::Presses;
use crate::search::testing::{
    PLUS, assert_in_coset, check_engine, code_of, coset_of, exhausted, finish, grid_code,
    small_cosets, small_cosets_of_mixed_orders, small_priced_cosets, ties_of_engine,
};

fn transform(coset: &Coset) -> Box<dyn Engine> {
    Box::new(Exhaustive::with_coverage(coset, Coverage::Transform))
}

fn enumeration(coset: &Coset) -> Box<dyn Engine> {
    Box::new(Exhaustive::with_coverage(coset, Coverage::Enumeration))
}

fn information_sets(coset: &Coset) -> Box<dyn Engine> {
    Box::new(Deepening::new(coset, Split::InformationSets))
}

fn classes(coset: &Coset) -> Box<dyn Engine> {
    Box::new(Deepening::new(coset, Split::Classes))
}

fn count(plan: &[u8]) -> u64 {
    plan.iter().map(|&digit| u64::from(digit)).sum()
}

fn incumbent_of(coset: &Coset) -> Incumbent {
    Incumbent::new(Presses::Digits(coset.base.clone()))
}

fn cosets_of_many_states(seed: u64) -> impl Iterator<Item = Coset> {
    small_cosets(seed).into_iter().filter(|coset| coset.code.states() > 2)
}

/// The least plan, by an engine that other tests compare with exhaustion.
fn solved(coset: &Coset, mut engine: Box<dyn Engine>) -> Vec<u8> {
    let options = SearchOptions::default();
    let incumbent = incumbent_of(coset);
    assert_eq!(finish(&mut *engine, &incumbent, &options), Ok(Outcome::Proven));
    incumbent.into_plan().into_digits()
}

/// A random code in echelon form, with a generator for each of `choices`. It has no lights.
fn random_code(states: u8, choices: &[u8], len: usize, random: &mut Random) -> Arc<Code> {
    let mut generators = Vec::new();
    for (first, &choices) in (0..).zip(choices) {
        let scale = states / choices;
        let mut entries = vec![(first, scale)];
        for button in first + 1..len as u32 {
            entries.push((button, scale * random.below(choices.into()) as u8));
        }
        generators.push(KernelGenerator::new(entries, choices));
    }
    Arc::new(Code {
        modulus: states.into(),
        costs: Default::default(),
        generators,
        reach: vec![Vec::new(); len],
        amounts: Vec::new(),
        lights: 0,
        places: None,
    })
}

#[test]
fn the_exact_engines_match_exhaustion_on_small_cosets() {
    for coset in (0..2).flat_map(cosets_of_many_states) {
        let expected = exhausted(&coset);
        check_engine(&coset, &expected, transform);
        check_engine(&coset, &expected, enumeration);
        if coset.code.generators.iter().any(|generator| generator.choices == coset.code.modulus) {
            check_engine(&coset, &expected, information_sets);
        }
    }
}

#[test]
fn the_engines_match_exhaustion_at_any_costs() {
    let options = SearchOptions::default();
    let cosets = (0..2).flat_map(small_priced_cosets).chain(small_cosets_of_mixed_orders(0));
    for coset in cosets.filter(|coset| coset.code.modulus > 2) {
        let (code, expected) = (&coset.code, exhausted(&coset));
        check_engine(&coset, &expected, transform);
        check_engine(&coset, &expected, enumeration);
        let is_prime = matches!(code.modulus, 3 | 5 | 7);
        if is_prime && code.costs.typical() < 10 {
            check_engine(&coset, &expected, information_sets);
        }

        let incumbent = Incumbent::costing(Presses::Digits(coset.base.clone()), &code.costs);
        let mut improve = Improve::new(&coset);
        for _ in 0..3 {
            improve.step(&incumbent, &Search::start(&options).budget()).unwrap();
            assert!(
                incumbent.lower_bound() <= code.costs.total(&Presses::Digits(expected.clone()))
            );
        }
        // A round covers all of so few plans.
        assert_eq!(incumbent.into_plan().into_digits(), expected);
    }
}

#[test]
fn lanes_and_blocks_of_every_size_match_exhaustion() {
    let mut random = Random::new(1);
    let shapes: [(u8, &[u8]); 7] = [
        (3, &[3; 7]),
        (4, &[4, 2, 4, 4, 2, 4]),
        (6, &[2, 6, 3, 6, 3]),
        (7, &[7; 3]),
        (8, &[4, 8, 2, 8]),
        (9, &[9, 3, 9, 3]),
        (10, &[5, 10, 2, 10]),
    ];
    for ((states, choices), len) in iproduct!(shapes, [8, 63, 64, 65]) {
        let coset = coset_of(&random_code(states, choices, len, &mut random), 100, &mut random);
        let expected = exhausted(&coset);
        for make in [transform, enumeration, information_sets] {
            check_engine(&coset, &expected, make);
        }
    }
}

/// With few buttons the trie is shallow, so the last directions number the blocks. Ties are common.
#[test]
fn the_transform_matches_enumeration_across_blocks_and_jobs() {
    let mut random = Random::new(2);
    let shapes: [(u8, &[u8]); 4] =
        [(3, &[3; 13]), (4, &[2; 19]), (5, &[5; 8]), (10, &[10, 10, 10, 10, 5, 2, 5, 2])];
    for (states, choices) in shapes {
        let coset = coset_of(&random_code(states, choices, 24, &mut random), 100, &mut random);
        check_engine(&coset, &solved(&coset, enumeration(&coset)), transform);
    }
}

/// Each job has about 175 of these 729 blocks.
#[test]
fn the_transform_covers_the_blocks_of_every_job() {
    let mut random = Random::new(11);
    let code = random_code(3, &[3; 17], 24, &mut random);
    for _ in 0..4 {
        let coset = coset_of(&code, 100, &mut random);
        assert_eq!(solved(&coset, transform(&coset)), solved(&coset, information_sets(&coset)));
    }
}

/// With ten states, 7,281 buttons are the most whose counts surely fit in 16 bits.
#[test]
fn counts_past_sixteen_bits_are_exact() {
    let mut random = Random::new(3);
    for len in [7281, 7282, 14_600] {
        let coset =
            coset_of(&random_code(10, &[10, 5, 2, 2, 2], len, &mut random), 100, &mut random);
        let expected = exhausted(&coset);
        check_engine(&coset, &expected, transform);
        check_engine(&coset, &expected, enumeration);
    }
    // One plan presses every button nine times: 65,538 presses, which is 2 in 16 bits.
    let mut generators =
        vec![KernelGenerator::new((0..7282).map(|button| (button, 5)).collect(), 2)];
    generators.push(KernelGenerator::new(vec![(1, 2)], 5));
    let code = Code {
        modulus: 10,
        costs: Default::default(),
        generators,
        reach: vec![vec![]; 7282],
        amounts: Vec::new(),
        lights: 0,
        places: None,
    };
    let coset = Coset { code: Arc::new(code), base: vec![9; 7282] };
    check_engine(&coset, &exhausted(&coset), transform);
}

#[test]
fn the_classes_match_the_transform_on_tori_and_plain_boards() {
    let mut random = Random::new(4);
    let square = iproduct!(-1..=1, -1..=1).collect_vec();
    let codes = [
        grid_code(3, (3, 3), &square, true),
        grid_code(3, (6, 6), &PLUS, true),
        grid_code(3, (6, 12), &PLUS, true),
        grid_code(3, (12, 6), &PLUS, true),
        grid_code(3, (8, 8), &PLUS, false),
        grid_code(3, (5, 8), &square, false),
        grid_code(3, (17, 17), &PLUS, false),
        grid_code(5, (5, 5), &PLUS, true),
    ];
    for (code, percent) in iproduct!(codes.map(Arc::new), [10, 100]) {
        let coset = coset_of(&code, percent, &mut random);
        let least = solved(&coset, transform(&coset));
        check_engine(&coset, &least, classes);
        let ties = |engine| ties_of_engine(&coset, &least, engine, usize::MAX, &Default::default());
        assert_eq!(ties(classes(&coset)), ties(transform(&coset)));
    }
}

/// This code has 3³² plans, far too many for exhaustion.
#[test]
fn both_splits_agree_near_the_goal_of_a_large_kernel() {
    let square = iproduct!(-1..=1, -1..=1).collect_vec();
    let code = Arc::new(grid_code(3, (9, 9), &square, true));
    let coset = coset_of(&code, 5, &mut Random::new(5));
    check_engine(&coset, &solved(&coset, information_sets(&coset)), classes);
}

#[test]
fn the_classes_give_up_at_once_if_each_has_a_high_rank() {
    let mut random = Random::new(6);
    let mut code = Arc::unwrap_or_clone(random_code(3, &[3; 20], 400, &mut random));
    code.places = Some(iproduct!(0..20, 0..20).collect());
    let coset = coset_of(&Arc::new(code), 100, &mut random);
    let options = SearchOptions::default();
    let outcome = classes(&coset).step(&incumbent_of(&coset), &Search::start(&options).budget());
    assert_eq!(outcome, Ok(Outcome::GaveUp));
}

/// Any other plan presses about 100 times or more.
#[test]
fn information_sets_prove_a_planted_plan_among_many() {
    let mut random = Random::new(7);
    for states in [3, 4, 10] {
        let code = random_code(states, &[states; 50], 200, &mut random);
        let mut coset = coset_of(&code, 0, &mut random);
        let mut planted = vec![0; 200];
        for (button, times) in [(0, 1), (17, 2), (49, 1), (120, 2)] {
            planted[button] = times;
            coset.base[button] = (coset.base[button] + times) % states;
        }
        check_engine(&coset, &planted, information_sets);
    }
}

/// This code is large enough for the engines to be stopped in the middle of their work.
#[test]
fn long_steps_can_be_stopped_and_taken_again() {
    let mut random = Random::new(8);
    let coset = coset_of(&random_code(3, &[3; 15], 40, &mut random), 100, &mut random);
    let expected = solved(&coset, enumeration(&coset));
    check_engine(&coset, &expected, transform);
    check_engine(&coset, &expected, information_sets);
}

#[test]
#[should_panic = "is not a plan"]
fn a_wrong_plan_is_noticed_in_a_code_with_no_lights() {
    let mut random = Random::new(12);
    let coset = coset_of(&random_code(4, &[4, 2], 8, &mut random), 100, &mut random);
    let mut plan = exhausted(&coset);
    plan[7] = (plan[7] + 1) % 4;
    assert_in_coset(&plan, &coset);
}

#[test]
fn the_heuristic_keeps_to_the_coset_and_its_bound_holds() {
    let options = SearchOptions::default();
    let mut positive_bounds = 0;
    for coset in cosets_of_many_states(9) {
        let expected = exhausted(&coset);
        let mut engine = Improve::new(&coset);
        let incumbent = incumbent_of(&coset);
        for _ in 0..3 {
            let outcome = engine.step(&incumbent, &Search::start(&options).budget());
            assert_eq!(outcome, Ok(Outcome::Unfinished));
            assert_in_coset(&incumbent.plan().into_digits(), &coset);
            assert!(incumbent.lower_bound() <= count(&expected), "{coset:?}");
        }
        // The third round covers all the plans of so small a code.
        assert_eq!(incumbent.plan().into_digits(), expected);
        positive_bounds += usize::from(incumbent.lower_bound() > 0);
    }
    assert!(positive_bounds > 0);
}

/// With one generator and a prime number of states, all the buttons that move do so together.
#[test]
fn the_bounds_of_a_single_class_are_its_fewest_presses() {
    let mut random = Random::new(10);
    let options = SearchOptions::default();
    let search = Search::start(&options);
    let budget = search.budget();
    let mut meter = Meter::new(&budget);
    for (states, percent) in iproduct!([3, 5, 7], [0, 30, 100]) {
        let coset =
            coset_of(&random_code(states, &[states], 20, &mut random), percent, &mut random);
        let fewest = count(&exhausted(&coset));
        assert_eq!(first_bound(&coset, &mut meter), Ok(fewest));

        let directions = Direction::all(&coset.code.generators, 20, &mut meter).unwrap();
        let mut classes = vec![(0..20).collect()];
        let group = Group::new(&coset, directions, &mut classes, &mut meter).unwrap();
        assert_eq!(group.floor, fewest);
    }
}

/// All 70 buttons step the same two lights, so only the sum of their presses matters.
#[test]
fn the_lights_bound_a_code_of_many_generators() {
    let options = SearchOptions::default();
    let search = Search::start(&options);
    let budget = search.budget();
    let code = Arc::new(code_of(5, &vec![vec![0, 1]; 70], None));
    for presses in 0..10 {
        let base = (0..70).map(|button| u8::from(button < presses)).collect();
        let coset = Coset { code: code.clone(), base };
        assert_eq!(first_bound(&coset, &mut Meter::new(&budget)), Ok(presses % 5));
    }
}
