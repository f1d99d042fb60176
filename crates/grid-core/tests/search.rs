//! The search through its released paths.

use grid_core::search::{Generator, Kernel, Plans, Presses, Search, fewest};
use grid_core::{BitGrid, SearchOptions, Stop, plus};
use pretty_assertions::assert_eq;

/// The presses of the best plan, its lower bound, and why it is unproven.
fn outcome(plans: Plans) -> (u64, u64, Option<Stop>) {
    let options = SearchOptions::default();
    let plan = fewest(vec![plans], &Search::start(&options).budget()).unwrap();
    (plan.count(), plan.lower_bound(), plan.stop())
}

#[test]
fn no_order_of_calls_forgets_that_plans_are_left_out() {
    // The third button does what the first two do together, and the last two are the same.
    let reach = [vec![0], vec![1], vec![0, 1], vec![2], vec![2]];
    let kernel = |buttons: &[u32]| {
        let generator = Generator::new(buttons.iter().map(|&button| (button, 1)).collect(), 2);
        Kernel::new(2, vec![generator], &reach, None)
    };
    let (useful, useless, empty) = (kernel(&[0, 1, 2]), kernel(&[3, 4]), kernel(&[]));
    let cut = useless.clone().cut_short(Stop::TimeLimit);
    let first = || Plans::new(Presses::Digits(vec![1, 1, 0, 0, 0]));

    let unproven = |stop| (2, 0, Some(stop));
    assert_eq!(outcome(first().leaving_out(Stop::Memory).plus(&useless)), unproven(Stop::Memory));
    assert_eq!(outcome(first().plus(&cut).plus(&useless)), unproven(Stop::TimeLimit));
    assert_eq!(outcome(first().plus(&useful).plus(&useless)), unproven(Stop::NotSought));
    assert_eq!(outcome(first().plus(&useful).plus(&empty)), (1, 1, None));
    assert_eq!(outcome(first().plus(&useful).plus(&useful)), (1, 1, None));
    assert_eq!(outcome(first().at_least(1).plus(&cut).at_least(0)), (2, 1, Some(Stop::TimeLimit)));
}

#[test]
fn an_empty_kernel_changes_nothing_in_the_plans_of_a_board() {
    let empty = Kernel::new(2, Vec::new(), &vec![Vec::new(); 25], None);
    let solver = plus::Solver::new(5, 5).unwrap();
    for pressed in 0..25 {
        let board = plus::toggled_by(&BitGrid::from_fn(5, 5, |row, col| 5 * row + col == pressed));
        let plans = |any| solver.plans(&board, any).unwrap().unwrap().plus(&empty);
        assert_eq!(outcome(plans(false)), (1, 1, None));
        assert_eq!(outcome(plans(true)).2, Some(Stop::NotSought));
    }
}
