//! The solvers against a brute force that plays by the rules.

use boxes_and_candies::Puzzle;
use itertools::Itertools;
use pretty_assertions::assert_eq;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

fn within(limit: u64, boxes: &[u64]) -> bool {
    boxes.iter().tuple_windows().all(|(left, right)| left + right <= limit)
}

fn total(boxes: &[u64]) -> u128 {
    boxes.iter().map(|&count| u128::from(count)).sum()
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..Default::default() })]

    #[test]
    fn no_way_of_eating_takes_fewer(
        limit in 0..8u64,
        counts in prop::collection::vec(0..6u64, 1..6),
    ) {
        let ways = counts.iter().map(|&count| 0..=count).multi_cartesian_product();
        let legal = ways.filter(|kept| within(limit, kept));
        let most_kept = legal.map(|kept| total(&kept)).max().unwrap();
        let solution = Puzzle::new(limit, counts.clone()).unwrap().solve().unwrap();
        assert_eq!(solution.eaten(), total(&counts) - most_kept);
    }

    #[test]
    fn the_evidence_replays_and_the_methods_agree(
        limit in 0..=Puzzle::MAX_VALUE,
        counts in prop::collection::vec(0..=Puzzle::MAX_VALUE, 1..1200),
    ) {
        let text = format!("{} {limit}\n{}\n", counts.len(), counts.iter().join(" "));
        let puzzle: Puzzle = text.parse().unwrap();
        assert_eq!((puzzle.limit(), puzzle.counts()), (limit, &counts[..]));
        let solution = puzzle.solve().unwrap();
        assert!(within(limit, solution.remaining()));
        assert!(solution.remaining().iter().zip_eq(&counts).all(|(kept, count)| kept <= count));
        assert_eq!(solution.eaten(), total(&counts) - total(solution.remaining()));
        assert_eq!(solution, puzzle.solve_textbook().unwrap());
    }
}

#[test]
fn values_past_the_limits_are_refused() {
    let past = Puzzle::MAX_VALUE + 1;
    for (limit, counts) in [(0, vec![]), (past, vec![0]), (0, vec![0, past])] {
        assert!(Puzzle::new(limit, counts).is_err());
    }
}
