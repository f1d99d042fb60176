//! The solvers against a brute force that plays by the rules.

use face_the_right_way::{Error, Puzzle, Solution};
use grid_core::random::Random;
use grid_core::simd::on_each_level;
use itertools::{Itertools, iproduct};
use pretty_assertions::assert_eq;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

fn turned(mut row: Vec<bool>, width: usize, starts: impl Iterator<Item = usize>) -> Vec<bool> {
    starts.for_each(|start| row[start..start + width].iter_mut().for_each(|cow| *cow = !*cow));
    row
}

fn replay(row: &[bool], solution: &Solution) {
    assert!(!turned(row.to_vec(), solution.width(), solution.starts()).contains(&true));
    assert_eq!(solution.turns(), solution.starts().count() as u64);
}

fn methods_agree(row: &[bool]) {
    let puzzle = Puzzle::new(row.iter().copied()).unwrap();
    let expected = puzzle.solve_textbook().unwrap();
    replay(row, &expected);
    on_each_level(|| assert_eq!(puzzle.solve().unwrap(), expected));
}

#[test]
fn every_row_of_up_to_8_cows_matches_all_sets_of_turns() {
    for row in (1..=8).flat_map(|cows| (0..cows).map(|_| [false, true]).multi_cartesian_product()) {
        let puzzle = Puzzle::new(row.clone()).unwrap();
        let mut best = (u64::MAX, 0);
        for width in 1..=row.len() + 2 {
            let fewest = (0..(row.len() + 1).saturating_sub(width))
                .powerset()
                .find(|starts| !turned(row.clone(), width, starts.iter().copied()).contains(&true))
                .map(|starts| starts.len() as u64);
            let solution = puzzle.solve_with_width(width).unwrap();
            assert_eq!(solution.as_ref().map(Solution::turns), fewest);
            solution.inspect(|solution| replay(&row, solution));
            best = best.min((fewest.unwrap_or(u64::MAX), width));
        }
        let solution = puzzle.solve().unwrap();
        assert_eq!((solution.turns(), solution.width()), best);
        methods_agree(&row);
    }
}

#[test]
fn planted_widths_are_found_across_word_and_vector_edges() {
    let mut random = Random::new(1);
    let widths = [2, 31, 63, 64, 65, 127, 128, 129, 511, 512, 513, 1025];
    for (width, spare, percent) in iproduct!(widths, [0, 1, 63, 64, 65, 700], [2, 50]) {
        let starts = (0..=spare).filter(|&start| start == 0 || random.chance(percent));
        methods_agree(&turned(vec![false; width + spare], width, starts));
    }
}

#[test]
fn rows_where_many_widths_work_match_the_textbook() {
    let mut row = vec![true; 125];
    for width in 126..140 {
        let shifted = [vec![false; width], row.clone()].concat();
        row = shifted
            .iter()
            .enumerate()
            .map(|(i, &cow)| cow ^ row.get(i).unwrap_or(&false))
            .collect();
    }
    methods_agree(&row);
    methods_agree(&[true; 1260]);
}

#[test]
fn an_empty_row_and_a_width_of_0_are_refused() {
    assert!(Puzzle::new([]).is_err());
    assert!(Puzzle::new([true]).unwrap().solve_with_width(0).is_err());
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..Default::default() })]

    #[test]
    fn every_layout_reads_as_the_same_row(
        row in prop::collection::vec(any::<bool>(), 1..700),
        gap in prop::sample::select(&["\n", "\r\n", "", " ", ",", " \n\n"]),
        counted: bool,
    ) {
        let count = if counted { format!("{}\n", row.len()) } else { String::new() };
        let text = count + &row.iter().map(|&backward| if backward { 'B' } else { 'f' }).join(gap);
        on_each_level(|| assert!(text.parse::<Puzzle>().unwrap().backward().eq(row.clone())));
        let Err(Error::Input(error)) = format!("{text}\nB?").parse::<Puzzle>() else { panic!() };
        assert_eq!(error.line(), text.lines().count() as u64 + 1);
        methods_agree(&row);
    }
}
