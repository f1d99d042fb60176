//! The searches on random codes. These have few cells, so scores often land exactly on a threshold
//! or on the edge of a band, which is rare on a board.

use std::num::NonZeroUsize;
use std::rc::Rc;
use std::sync::Arc;

use base::Bits;
use base::random::Random;
use itertools::{Itertools, iproduct};
use pretty_assertions::assert_eq;

use super::by_plain;
use crate::search::binary::best_choice::BestChoice;
use crate::search::binary::classes::{self, Split};
use crate::search::binary::exact::ExactEngine;
use crate::search::binary::improve::Improver;
use crate::search::binary::information_sets::InformationSets;
use crate::search::binary::rectangle::class_of;
use crate::search::binary::symmetry::Symmetry;
use crate::search::binary::{BitCoset, BitPlans, LazyCoset};
use crate::search::budget::Search;
use crate::search::code::{Code, Coset, KernelGenerator};
use crate::search::collector::Collector;
use crate::search::engine::{Engine, Outcome};
use crate::search::incumbent::Incumbent;
use crate::search::memory::Account;
use crate::search::presses::Presses;
use crate::search::testing::{
    check_engine, checks_made_by, exhausted, finish, priced, small_priced_cosets, stopping_after,
};
use crate::{SearchOptions, Stop};

fn one_thread() -> SearchOptions {
    SearchOptions::default().threads(NonZeroUsize::MIN)
}

/// A random coset of nullity 2·`rank` whose classes split the kernel. Each class has a cell for
/// each vector of its basis, and up to `extra` more.
fn split_coset(rank: usize, extra: usize, random: &mut Random) -> BitCoset {
    let rotated = |bits: usize| bits >> 1 | (bits % 2) << (rank - 1);
    // A signature has two halves. Classes 0 and 3 together fix both, and so do classes 1 and 2.
    let signature = |class: u8, bits: usize| {
        let (low, high) = match class {
            0 => (bits, 0),
            1 => (bits, bits),
            2 => (bits, bits ^ rotated(bits)),
            _ => (0, bits),
        };
        high << rank | low
    };
    let mut cells = Vec::new();
    for class in 0..4 {
        cells.extend((0..rank).map(|bit| (class, signature(class, 1 << bit))));
        for _ in 0..random.below(extra + 1) {
            let bits = random.below(1 << rank);
            // A second cell for a basis vector could cancel the first, and lower the rank.
            if !bits.is_power_of_two() {
                cells.push((class, signature(class, bits)));
            }
        }
    }
    random.shuffle(&mut cells);
    let direction = |bit| cells.iter().map(|(_, signature)| signature >> bit & 1 == 1).collect();
    let classes = cells.iter().map(|&(class, _)| class).collect();
    BitCoset::new(random.bits(cells.len()), (0..2 * rank).map(direction).collect(), classes)
}

/// The fewest presses, and the choices that have them, by building every plan.
fn enumerated_ties(coset: &BitCoset) -> (u64, Vec<u128>) {
    let presses = |&choice: &u128| coset.plan(choice).count_ones();
    let ties = (0..1 << coset.nullity()).min_set_by_key(presses);
    (presses(&ties[0]), ties)
}

#[test]
fn the_class_search_meets_every_tie() {
    let (options, mut random) = (one_thread(), Random::new(1));
    let search = Search::start(&options);
    let budget = search.budget();
    for round in 0..1500 {
        let coset = split_coset(2 + round % 4, [2, 8, 30][round % 3], &mut random);
        let (fewest, expected) = enumerated_ties(&coset);
        let spectrum = coset.spectrum(&budget).unwrap();
        let split = Split::new(&spectrum).unwrap();
        let capacity = 1 + random.below(6);

        let best = BestChoice::new(&spectrum, &budget);
        classes::search(&split, capacity, &best, &budget).unwrap();
        assert_eq!(best.choice(), expected[0], "{round}");

        let collector = Collector::new(1, 2, coset.cells(), Account::new(usize::MAX));
        let ties = BestChoice::new(&spectrum, &budget).collecting(fewest, &collector);
        classes::search(&split, capacity, &ties, &budget).unwrap();
        assert_eq!(ties.into_ties().unwrap(), expected, "{round}");
    }
}

/// Classes 0 and 3 depend on the same bits here, so they can't be partners. The transpose swaps
/// classes 1 and 2, and so takes two partners to classes that are not partners.
#[test]
fn a_symmetry_that_breaks_up_the_pairs_loses_no_tie() {
    const SIDE: usize = 10;
    const RANK: usize = 3;
    let (options, mut random) = (one_thread(), Random::new(9));
    let search = Search::start(&options);
    let budget = search.budget();
    let cells = iproduct!(0..SIDE, 0..SIDE).collect_vec();
    let mut splits = 0;
    for round in 0..100 {
        let draws = cells.iter().map(|_| random.below(2 << RANK)).collect_vec();
        // A cell and its image share one draw, which holds the press and half of the signature.
        let draw = |&(row, col): &(usize, usize)| draws[row.min(col) * SIDE + row.max(col)];
        let class = |&(row, col): &(usize, usize)| class_of(row, col);
        let signature = |cell| match (class(cell), draw(cell) / 2) {
            (1, bits) => bits,
            (2, bits) => bits << RANK,
            (_, bits) => bits << RANK | bits,
        };
        let direction = |bit| cells.iter().map(|cell| signature(cell) >> bit & 1 == 1).collect();
        let coset = BitCoset::new(
            cells.iter().map(|cell| draw(cell) % 2 == 1).collect(),
            (0..2 * RANK).map(direction).collect(),
            cells.iter().map(class).collect(),
        );
        let mut spectrum = coset.spectrum(&budget).unwrap();
        let is_lit = |cell| cell == (0, 0);
        spectrum.symmetries =
            Symmetry::all((SIDE, SIDE), is_lit, coset.nullity(), |choice| coset.plan(choice));
        let Some(split) = Split::new(&spectrum) else { continue };
        splits += 1;
        let (fewest, expected) = enumerated_ties(&coset);
        let collector = Collector::new(1, 2, coset.cells(), Account::new(usize::MAX));
        let ties = BestChoice::new(&spectrum, &budget).collecting(fewest, &collector);
        classes::search(&split, 1 + round % 8, &ties, &budget).unwrap();
        assert_eq!(ties.into_ties().unwrap(), expected, "{round}");
    }
    assert!(splits > 50);
}

#[test]
fn the_bound_of_the_class_search_holds_at_every_stop() {
    let (options, mut random) = (one_thread(), Random::new(2));
    let search = Search::start(&options);
    let budget = search.budget();
    let mut stops_before_the_best = 0;
    for round in 0..400 {
        let coset = split_coset(3 + round % 3, 20, &mut random);
        let (fewest, ties) = enumerated_ties(&coset);
        let spectrum = coset.spectrum(&budget).unwrap();
        let split = Split::new(&spectrum).unwrap();
        let capacity = 1 + random.below(4);
        let proven = (0..1000).find_map(|checks| {
            let best = BestChoice::new(&spectrum, &budget);
            let end = stopping_after(checks, || classes::search(&split, capacity, &best, &budget));
            assert!(best.lower_bound() <= fewest, "round {round}, after {checks} checks");
            stops_before_the_best += usize::from(spectrum.presses(best.score()) > fewest);
            end.is_ok().then(|| best.choice())
        });
        assert_eq!(proven, Some(ties[0]), "{round}");
    }
    assert!(stops_before_the_best > 1000);
}

/// With lists this short, much of the work is in the last step, which checks the budget from
/// inside a transform.
#[test]
fn a_class_search_that_is_stopped_at_its_last_check_claims_no_proof() {
    let (options, mut random) = (one_thread(), Random::new(3));
    let search = Search::start(&options);
    let budget = search.budget();
    for rank in 14..20 {
        let spectrum = split_coset(rank, 200, &mut random).spectrum(&budget).unwrap();
        let split = Split::new(&spectrum).unwrap();
        let run = || classes::search(&split, 1, &BestChoice::new(&spectrum, &budget), &budget);
        let checks = checks_made_by(|| run().unwrap());
        assert_eq!(stopping_after(checks - 1, run), Err(Stop::TimeLimit));
    }
}

#[test]
fn a_warm_start_with_time_for_every_combination_finds_the_best() {
    let (options, mut random) = (one_thread(), Random::new(4));
    let search = Search::start(&options);
    let budget = search.budget();
    for round in 0..100 {
        let coset = split_coset(2 + round % 3, 10, &mut random);
        let spectrum = coset.spectrum(&budget).unwrap();
        let (fewest, expected) = enumerated_ties(&coset);
        let collector = Collector::new(1, 2, coset.cells(), Account::new(usize::MAX));
        let ties = BestChoice::new(&spectrum, &budget).collecting(fewest, &collector);
        classes::warm_start(&Split::new(&spectrum).unwrap(), &ties, &budget).unwrap();
        assert_eq!(ties.into_ties().unwrap(), expected, "{round}");
    }
}

/// From nullity 22 on, the engine uses the class search.
#[test]
fn the_exact_engine_can_be_stopped_in_the_class_search() {
    let (options, mut random) = (one_thread(), Random::new(5));
    let search = Search::start(&options);
    let budget = search.budget();
    let digits = |bits: &Bits| bits.iter().map(u8::from).collect_vec();
    for dearest in [1, 1, 1, 1, 9, 1000] {
        let bits = split_coset(11, 60, &mut random);
        let generator = |bits: &Bits| KernelGenerator::new((0..).zip(digits(bits)).collect(), 2);
        let place = |&class: &u8| (u32::from(class / 2), u32::from(class % 2));
        let code = Code {
            modulus: 2,
            costs: Default::default(),
            generators: bits.directions.iter().rev().map(generator).collect(),
            reach: vec![Vec::new(); bits.cells()],
            amounts: Vec::new(),
            lights: 0,
            places: Some(bits.classes.iter().map(place).collect()),
        };
        let coset = Coset { code: Arc::new(code), base: digits(&bits.base) };
        let coset = priced(&coset, dearest, false, &mut random);
        let bits = LazyCoset::new(coset.clone());
        let expected = bits.plan(by_plain(&bits.spectrum(&budget).unwrap(), &budget).1);
        check_engine(&coset, &digits(&expected), |coset| {
            Box::new(ExactEngine::new(Rc::new(LazyCoset::new(coset.clone()))))
        });
    }
}

#[test]
fn the_engines_match_exhaustion_at_any_costs() {
    let options = one_thread();
    for coset in (0..4).flat_map(small_priced_cosets).filter(|coset| coset.code.modulus == 2) {
        let expected = exhausted(&coset);
        let lazy = |coset: &Coset| Rc::new(LazyCoset::new(coset.clone()));
        check_engine(&coset, &expected, |coset| Box::new(ExactEngine::new(lazy(coset))));
        check_engine(&coset, &expected, |coset| Box::new(InformationSets::new(lazy(coset))));
        let incumbent = Incumbent::costing(Presses::Digits(coset.base.clone()), &coset.code.costs);
        finish(&mut Improver::new(lazy(&coset)), &incumbent, &options).unwrap();
        assert_eq!(incumbent.into_plan().into_digits(), expected);
    }
}

#[test]
fn the_heuristic_finds_the_best_plan_of_a_small_kernel_and_claims_no_bound() {
    let (options, mut random) = (one_thread(), Random::new(6));
    for rank in [2, 5, 10] {
        let coset = split_coset(rank, 30, &mut random);
        let search = Search::start(&options);
        let budget = search.budget();
        let expected = coset.plan(by_plain(&coset.spectrum(&budget).unwrap(), &budget).1);
        let incumbent = Incumbent::new(Presses::Bits(coset.plan(0)));
        let mut improver = Improver::new(Rc::new(coset));
        assert!(improver.is_heuristic());
        assert_eq!(finish(&mut improver, &incumbent, &options), Ok(Outcome::GaveUp));
        assert_eq!(incumbent.lower_bound(), 0);
        assert_eq!(incumbent.into_plan(), Presses::Bits(expected));
    }
}

#[test]
fn the_symmetric_plans_match_enumeration() {
    let (options, mut random) = (one_thread(), Random::new(7));
    let search = Search::start(&options);
    let plans = |coset: &BitCoset| {
        let plan = |choice| coset.plan(choice).iter().collect_vec();
        (0..1 << coset.nullity()).map(plan).collect_vec()
    };
    let mut with_plans = 0;
    for _ in 0..60 {
        let coset = split_coset(3, 1, &mut random);
        let mirror = |cell| coset.cells() - 1 - cell;
        let mut expected = plans(&coset);
        expected.retain(|plan| plan.iter().eq(plan.iter().rev()));
        let found = coset.symmetric_under(mirror, &search.budget());
        assert_eq!(found.as_ref().map_or(Vec::new(), plans), expected);
        with_plans += usize::from(expected.len() > 1);
    }
    assert!(with_plans > 0);
}

#[test]
fn rising_choices_are_in_reading_order_up_to_the_largest_nullity() {
    let mut random = Random::new(8);
    for nullity in [63, 64, 65, 127, 128] {
        let directions = (0..nullity).map(|_| random.bits(200)).collect();
        let coset = BitCoset::new(random.bits(200), directions, vec![0; 200]);
        let choices = [0].into_iter().chain((0..nullity).map(|bit| 1 << bit));
        assert!(choices.map(|choice| coset.plan(choice).iter().collect_vec()).is_sorted());
    }
}
