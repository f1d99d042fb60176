//! The dolls against exhaustion, and against the other engines where that is too slow.

use std::sync::Arc;

use base::random::Random;
use itertools::{Itertools, iproduct};
use pretty_assertions::assert_eq;

use super::*;
use crate::SearchOptions;
use crate::search::code::Code;
use crate::search::presses::Presses;
use crate::search::testing::{
    PLUS, check_engine, coset_of, exhausted, finish, grid_code, priced, ties_of_engine,
};
use crate::search::trellis;

fn square(states: u8, size: (i32, i32), torus: bool) -> Arc<Code> {
    Arc::new(grid_code(states, size, &iproduct!(-1..=1, -1..=1).collect_vec(), torus))
}

fn dolls(coset: &Coset) -> Box<dyn Engine> {
    engines(coset).remove(0)
}

fn run(mut engine: Box<dyn Engine>, coset: &Coset) -> (Result<Outcome, Stop>, Vec<u8>) {
    let incumbent = Incumbent::costing(Presses::Digits(coset.base.clone()), &coset.code.costs);
    let outcome = finish(&mut *engine, &incumbent, &SearchOptions::default());
    (outcome, incumbent.into_plan().into_digits())
}

#[test]
fn small_boards_match_exhaustion() {
    let mut random = Random::new(1);
    let boards = [
        (2, (3, 3), true),
        (2, (5, 5), false),
        (2, (2, 8), false),
        (2, (8, 2), false),
        (3, (2, 5), false),
        (4, (5, 2), false),
        (6, (2, 2), false),
        (10, (2, 2), false),
    ];
    for ((states, size, torus), percent) in iproduct!(boards, [20, 100]) {
        let coset = coset_of(&square(states, size, torus), percent, &mut random);
        for (dearest, two_way) in [(1, false), (3, true), (1000, false)] {
            let coset = priced(&coset, dearest, two_way, &mut random);
            check_engine(&coset, &exhausted(&coset), dolls);
        }
    }
}

#[test]
fn larger_boards_have_the_plans_and_the_ties_of_the_trellis() {
    let mut random = Random::new(2);
    let options = SearchOptions::default();
    let boards = [
        (2, (6, 9), true),
        (2, (11, 8), false),
        (2, (2, 65), false),
        (3, (6, 3), true),
        (4, (3, 6), true),
        (6, (3, 3), true),
    ];
    for ((states, size, torus), dearest) in iproduct!(boards, [1, 9]) {
        let coset = coset_of(&square(states, size, torus), 100, &mut random);
        let coset = priced(&coset, dearest, dearest > 1, &mut random);
        let trellis = || trellis::engines(&coset).remove(0);
        let (outcome, least) = run(trellis(), &coset);
        assert_eq!(outcome, Ok(Outcome::Proven));
        check_engine(&coset, &least, dolls);
        let ties = |engine| ties_of_engine(&coset, &least, engine, 9, &options);
        assert_eq!(ties(dolls(&coset)), ties(trellis()), "{coset:?}");
    }
}

#[test]
fn threads_find_the_same_choices() {
    let coset = coset_of(&square(2, (9, 9), true), 100, &mut Random::new(3));
    let options = SearchOptions::default();
    let search = crate::Search::start(&options);
    let sides = Sides::new(&coset.code, &search.budget()).unwrap().unwrap();
    let sums = Sums::new(&coset, sides, &search.budget()).unwrap();
    let [alone, shared] = [false, true].map(|is_long| {
        let all = Mutex::new(Vec::new());
        let found = |choice: &[usize], cost| {
            all.lock().unwrap().push((choice.to_vec(), cost));
            Ok(i64::MAX)
        };
        let (choices, limit) = (sums.sides.choices(0), i64::MAX.into());
        let branching =
            Branching { sums: &sums, first: 0, choices, after: &[0; 9], limit, found: &found };
        branching.search(is_long, &search.budget()).unwrap();
        all.into_inner().unwrap().into_iter().sorted().collect_vec()
    });
    // Each of nine rows has four patterns, and the columns can undo those of two rows.
    assert_eq!(alone.len(), 4usize.pow(7));
    assert!(alone == shared);
}

#[test]
fn a_kernel_with_other_elements_is_left_alone() {
    let mut random = Random::new(4);
    // The second is (1 + x)(1 + y)(1 + xy): whole rows and columns change nothing, but so do diagonals.
    for offsets in [&PLUS[..], &[(0, 0), (0, 1), (1, 0), (1, 2), (2, 1), (2, 2)]] {
        let code = Arc::new(grid_code(2, (6, 6), offsets, true));
        let coset = coset_of(&code, 100, &mut random);
        let (outcome, plan) = run(dolls(&coset), &coset);
        assert_eq!((outcome, plan), (Ok(Outcome::GaveUp), coset.base.clone()));
    }
}
