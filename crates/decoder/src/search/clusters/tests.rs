//! The clusters against exhaustion, and against the trellis where that is too slow.

use std::sync::Arc;

use base::random::Random;
use itertools::{Itertools, iproduct};
use pretty_assertions::assert_eq;

use super::*;
use crate::search::testing::{
    assert_in_coset, check_engine, code_of, coset_of, cost_of, exhausted, finish, priced,
    small_cosets, small_priced_cosets, stopping_after, ties_of_engine,
};
use crate::search::trellis;
use crate::{Decoder, Matrix, Search, SearchOptions};

fn prover(coset: &Coset) -> Box<dyn Engine> {
    Box::new(Relaxation::new(puzzle_of(coset), 0.0))
}

fn incumbent_of(coset: &Coset) -> Incumbent {
    Incumbent::costing(Presses::Digits(coset.base.clone()), &coset.code.costs)
}

fn by_trellis(coset: &Coset) -> Vec<u8> {
    let incumbent = incumbent_of(coset);
    let outcome = finish(&mut *trellis::engines(coset)[0], &incumbent, &SearchOptions::default());
    assert_eq!(outcome, Ok(Outcome::Proven));
    incumbent.into_plan().into_digits()
}

/// Buttons that flip the lights at some offsets from their place, for each of the `shapes`. Lights
/// beyond the edges are left out.
fn lattice(rows: i32, cols: i32, shapes: &[&[(i32, i32)]]) -> Vec<Vec<u32>> {
    let reach = |(row, col, shape): (i32, i32, &&[(i32, i32)])| {
        let cells = shape.iter().map(|(down, right)| (row + down, col + right));
        let cells = cells.filter(|&(row, col)| row < rows && col < cols);
        cells.map(|(row, col)| (row * cols + col) as u32).collect()
    };
    iproduct!(0..rows, 0..cols, shapes).map(reach).collect()
}

const PAIRS: [&[(i32, i32)]; 2] = [&[(0, 0), (0, 1)], &[(0, 0), (1, 0)]];
const TRIANGLES: [&[(i32, i32)]; 2] = [&[(0, 0), (0, 1), (1, 1)], &[(0, 0), (1, 0), (1, 1)]];

#[test]
fn any_small_wiring_matches_exhaustion() {
    let cosets = (0..3).flat_map(small_cosets).chain((3..6).flat_map(small_priced_cosets));
    let cosets = cosets.filter(|coset| coset.code.modulus == 2).collect_vec();
    assert!(cosets.len() > 50);
    for coset in cosets {
        check_engine(&coset, &exhausted(&coset), prover);
    }
}

#[test]
fn small_graphs_match_exhaustion() {
    let mut random = Random::new(1);
    for round in 0..300 {
        let lights = 2 + random.below(9);
        let mut button = |_| {
            let ends = if round % 2 == 0 && random.chance(15) { 1 } else { 2 };
            (0..ends).map(|_| random.below(lights) as u32).unique().collect_vec()
        };
        let reach = (0..lights + 1 + round % 6).map(&mut button).collect_vec();
        let coset = coset_of(&Arc::new(code_of(2, &reach, None)), 100, &mut random);
        let coset = priced(&coset, [1, 3, 1000][round % 3], false, &mut random);
        check_engine(&coset, &exhausted(&coset), prover);
    }
}

#[test]
fn lattices_have_the_plans_and_the_ties_of_the_trellis() {
    let mut random = Random::new(2);
    let options = SearchOptions::default();
    let sizes = [(1, 64), (2, 63), (2, 65), (7, 18), (10, 10)];
    for ((rows, cols), shapes, has_edge) in iproduct!(sizes, [PAIRS, TRIANGLES], [false, true]) {
        let mut reach = lattice(rows, cols, &shapes);
        reach.retain(|lights| has_edge || rows == 1 || lights.len() > 1);
        let code = Arc::new(code_of(2, &reach, None));
        for (percent, dearest) in iproduct!([10, 25, 100], [1, 4, 1000]) {
            let coset = priced(&coset_of(&code, percent, &mut random), dearest, false, &mut random);
            let least = by_trellis(&coset);
            if dearest == 1 && percent == 25 {
                check_engine(&coset, &least, prover);
            }
            let incumbent = incumbent_of(&coset);
            assert_eq!(finish(&mut *prover(&coset), &incumbent, &options), Ok(Outcome::Proven));
            assert_eq!(incumbent.into_plan().into_digits(), least, "{coset:?}");
            let ties = |engine| ties_of_engine(&coset, &least, engine, 5, &options);
            assert_eq!(ties(prover(&coset)), ties(trellis::engines(&coset).remove(0)), "{coset:?}");
        }
    }
}

/// Long steps of cost 3 come before short ones of cost 1, so a light's first path is never its best.
#[test]
fn a_long_line_with_dear_shortcuts_takes_the_short_steps() {
    let lights = 20_000;
    let mut matrix = Matrix::new(2, lights as usize);
    let steps =
        iproduct!([2, 1], 0..lights).filter(|(step, from)| from + step < lights).collect_vec();
    steps.iter().for_each(|&(step, from)| matrix.push_column([(from, 1), (from + step, 1)]));
    matrix.set_costs(steps.iter().map(|&(step, _)| 2 * step as u16 - 1).collect());
    let target = (0..lights).map(|light| u16::from(light % (lights - 1) == 0)).collect();
    let options = SearchOptions::default().memory_limit(100_000);
    let search = Search::new(&options);
    let decoder = Decoder::new(Arc::new(matrix), &search.budget()).unwrap();
    let best = decoder.solve(&[target], &search.budget()).unwrap().unwrap();
    let short_steps = steps.iter().map(|&(step, _)| u8::from(step == 1)).collect_vec();
    assert_eq!((best.presses.into_digits(), best.stop), (short_steps, None));
}

#[test]
fn a_good_plan_is_a_plan_and_nearly_the_cheapest() {
    let mut random = Random::new(3);
    let options = SearchOptions::default();
    for (shapes, dearest) in iproduct!([PAIRS, TRIANGLES], [1, 9]) {
        let code = Arc::new(code_of(2, &lattice(10, 20, &shapes), None));
        let coset = priced(&coset_of(&code, 20, &mut random), dearest, false, &mut random);
        let incumbent = incumbent_of(&coset);
        let mut improver = Improver::new(puzzle_of(&coset), 0);
        // A step that is stopped offers a plan or nothing.
        for checks in [0, 1, 3, u64::MAX] {
            let step = || improver.step(&incumbent, &Search::start(&options).budget());
            assert_eq!(stopping_after(checks, step).is_ok(), checks == u64::MAX);
            assert_in_coset(&incumbent.plan().into_digits(), &coset);
        }
        let least = cost_of(&coset, &by_trellis(&coset));
        assert!(cost_of(&coset, &coset.base) > 2 * least);
        assert!(incumbent.cost() <= least + least / 10, "{} for {least}", incumbent.cost());
    }
}

#[test]
fn each_patch_comes_from_the_plan_that_is_cheaper_there() {
    // Two triangles of buttons. In each, one press does the same as the other two.
    let reach = [[0, 1], [1, 2], [0, 2], [3, 4], [4, 5], [3, 5]].map(Vec::from);
    let mut plan = [1, 1, 0, 0, 0, 1];
    let graph = Graph::of_code(&code_of(2, &reach, None));
    improve::take_cheaper_patches(&graph, &mut plan, &[0, 0, 1, 1, 1, 0]);
    assert_eq!(plan, [0, 0, 1, 0, 0, 1]);
}

/// Presses that are far apart are the only cheapest plan, since each needs a button of its own.
#[test]
fn the_decoder_proves_a_large_lattice_within_little_memory() {
    for shapes in [PAIRS, TRIANGLES] {
        let reach = lattice(60, 60, &shapes);
        let mut matrix = Matrix::new(2, 3600);
        reach.iter().for_each(|lights| matrix.push_column(lights.iter().map(|&light| (light, 1))));
        let (mut plan, mut target) = (vec![0; reach.len()], vec![0; 3600]);
        for (row, col) in iproduct!((5..55).step_by(5), (5..55).step_by(5)) {
            let button = 2 * (60 * row + col) + row % 2;
            plan[button] = 1;
            reach[button].iter().for_each(|&light| target[light as usize] = 1);
        }
        // The kernel alone would not fit.
        let options = SearchOptions::default().memory_limit(100_000);
        let search = Search::new(&options);
        let decoder = Decoder::new(Arc::new(matrix), &search.budget()).unwrap();
        let best = decoder.solve(&[target], &search.budget()).unwrap().unwrap();
        assert_eq!((best.presses.into_digits(), best.cost, best.stop), (plan, 100, None));
    }
}
