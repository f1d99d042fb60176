//! Ties whose number is known by counting, and their text.

use std::time::Duration;

use itertools::Itertools;
use lights_out::{BigUint, Goal, Picture, Puzzle, Rules, SearchOptions, Stop, Ties};
use pretty_assertions::assert_eq;

/// Lights that each need `presses` presses.
fn list(lights: usize, buttons: Vec<Vec<usize>>, presses: u8) -> Puzzle {
    let lights = Picture::from_fn(1, lights, |_, _| Some(1));
    Puzzle::from_buttons(lights, buttons, Rules::default().states(presses + 1)).unwrap()
}

/// `copies` buttons for each light, in turns.
fn copies(lights: usize, copies: usize, presses: u8) -> Puzzle {
    list(lights, (0..lights * copies).map(|button| vec![button % lights]).collect(), presses)
}

fn solve(puzzle: &Puzzle, limit: usize) -> Ties {
    puzzle.solve_all(limit, &SearchOptions::default()).unwrap()
}

fn text_and_json(puzzle: &Puzzle, ties: &Ties) -> [String; 2] {
    let mut text = Vec::new();
    let mut json = Vec::new();
    puzzle.write_ties(ties, &mut text).unwrap();
    puzzle.write_ties_json(ties, &mut json).unwrap();
    [text, json].map(|bytes| String::from_utf8(bytes).unwrap())
}

#[test]
fn a_button_for_each_pair_gives_the_perfect_matchings() {
    let ties = solve(&list(12, (0..12).combinations(2).collect(), 1), 100);
    assert_eq!(ties.count(), Some(&BigUint::from(11u32 * 9 * 7 * 5 * 3)));
    assert!(ties.plans().iter().map(Picture::to_string).tuple_windows().all(|(a, b)| a < b));
}

#[test]
fn independent_parts_multiply_and_their_plans_interleave() {
    // Plan n presses the first copy for the lights that are the binary digits of n.
    let ties = solve(&copies(100, 2, 1), 70);
    assert_eq!(ties.count(), Some(&BigUint::from(2u8).pow(100)));
    let plan = |number: u128| format!("{number:0100b}{:0100b}\n", (1 << 100) - 1 - number);
    let expected = (0..70).map(plan).collect_vec();
    assert_eq!(ties.plans().iter().map(Picture::to_string).collect_vec(), expected);

    // Four presses can be shared among 30 buttons in C(33, 4) ways.
    assert_eq!(solve(&copies(3, 30, 4), 5).count(), Some(&BigUint::from(40_920u32).pow(3)));
}

#[test]
fn a_count_above_two_to_the_53_is_a_string_in_json() {
    for (lights, key) in
        [(53, r#""ties":9007199254740992,"#), (54, r#""ties":"18014398509481984","#)]
    {
        let puzzle = copies(lights, 2, 1);
        let [_, json] = text_and_json(&puzzle, &solve(&puzzle, 1));
        assert!(json.contains(key), "{json}");
    }
}

#[test]
fn the_text_says_how_many_plans_are_left_out() {
    let puzzle = copies(1, 3, 1);
    let [text, _] = text_and_json(&puzzle, &solve(&puzzle, 2));
    assert_eq!(text, "1\n3\n\n001\n\n010\n\nLeft out: 1 more plan.\n");
}

#[test]
fn a_search_that_ends_early_states_no_number() {
    let puzzle = copies(1, 3, 1);
    let no_time = SearchOptions::default().time_limit(Duration::ZERO);
    let ties = puzzle.solve_all(9, &no_time).unwrap();
    assert_eq!(ties.solution().plan().unwrap().stop(), Some(Stop::TimeLimit));
    let [text, json] = text_and_json(&puzzle, &ties);
    assert!(text.starts_with("1\nThe number of ties is not proven.\n\n"), "{text}");
    assert!(json.contains(r#""ties":null"#), "{json}");

    // The minimum is proven, but no memory holds a list of all 2¹⁰⁰ plans.
    let ties = solve(&copies(100, 2, 1), usize::MAX);
    let plan = ties.solution().plan().unwrap();
    assert_eq!((ties.count(), plan.lower_bound(), plan.stop()), (None, 100, Some(Stop::Memory)));
}

#[test]
fn an_explanation_counts_the_solutions_of_one_uniform_goal() {
    let cases = [
        ("101/000/101", "no other solution for this goal"),
        ("1100/1000/0000/0000", "16 solutions for this goal"),
        ("[10] (0) (1)", "just one solution for each uniform goal"),
        ("[10] (0) (1) (1)", "2 solutions for each uniform goal"),
    ];
    for (text, phrase) in cases {
        let puzzle = Puzzle::read(text.as_bytes(), Rules::default().goal(Goal::Uniform)).unwrap();
        let trace = format!("{:?}", puzzle.explain(&SearchOptions::default()).unwrap());
        assert!(trace.contains(phrase), "{text}");
    }
}
