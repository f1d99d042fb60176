//! Solves, checks and explains with each library. `cargo xtask wasm` runs this on WebAssembly.
//!
//! That target has no standard error, so a failure shows only the names of the active functions.
//! `cargo run` in this folder runs the same checks natively, with messages.

use std::time::Duration;

use fliptile::{BitGrid, Random, SearchOptions, Size, Stop, Trace, Verdict};
use lights_out::Rules;

fn main() {
    boxes();
    cows();
    afforestation();
    fliptile();
    block();
    lights_out();
    a_search_proves_a_published_minimum();
    a_search_stops_at_its_time_limit();
    a_seed_gives_the_same_puzzle_as_on_other_targets();
}

/// `check` must accept the output `right`, and call `wrong` a wrong answer.
fn assert_verdicts(right: &str, wrong: &str, check: impl Fn(&[u8]) -> Result<(), Verdict>) {
    check(right.as_bytes()).unwrap();
    assert!(matches!(check(wrong.as_bytes()), Err(Verdict::Wrong(_))));
}

/// Each renderer must show `answer`.
fn assert_explains(trace: &Trace, answer: &str) {
    for rendered in [trace.to_text(), trace.to_svg("Title"), trace.to_html("Title")] {
        assert!(rendered.contains(answer), "{answer:?} is not in\n{rendered}");
    }
}

fn boxes() {
    // With a limit of 0, every candy is eaten. The total does not fit in 32 bits.
    let puzzle: boxes_and_candies::Puzzle = "2 0\n5000000000 7".parse().unwrap();
    assert_eq!(puzzle.solve().unwrap().eaten(), 5_000_000_007);
    assert_verdicts("5000000007", "705032711", |output| puzzle.check(output));
    assert_explains(&puzzle.explain().unwrap(), "5000000007");
}

fn cows() {
    let puzzle: face_the_right_way::Puzzle = "BBFBB".parse().unwrap();
    let solution = puzzle.solve().unwrap();
    assert_eq!((solution.width(), solution.turns()), (2, 2));
    assert_verdicts("2 2", "1 4", |output| puzzle.check(output, &SearchOptions::default()));
    assert_explains(&puzzle.explain().unwrap(), "2 turns");
}

fn afforestation() {
    let options = SearchOptions::default();
    let puzzle: afforestation::Puzzle = "2 2\n0 1\n1 1".parse().unwrap();
    let solution = puzzle.solve(&options).unwrap();
    assert_eq!(solution.plan().unwrap().presses().to_string(), "11\n10\n");
    assert_verdicts("1 1\n1 0", "1 0\n0 0", |output| puzzle.check(output, &options));
    assert_explains(&puzzle.explain(&options).unwrap(), "3 summons");
}

fn fliptile() {
    // The board of docs/tutorial.md. The wrong output works too, but loses the tie.
    let options = SearchOptions::default();
    let puzzle: fliptile::Puzzle = "2 3\n1 0 0\n0 1 1".parse().unwrap();
    let solution = puzzle.solve(&options).unwrap();
    assert_eq!(solution.plan().unwrap().presses().to_string(), "011\n000\n");
    assert_verdicts("0 1 1\n0 0 0", "1 0 0\n0 1 0", |output| puzzle.check(output, &options));
    assert_explains(&puzzle.explain(&options).unwrap(), "2 flips");
}

fn block() {
    let puzzle: block_the_block_puzzle::Puzzle = "b..$\n....\nHHHH\nHHHH".parse().unwrap();
    assert_eq!(puzzle.solve().unwrap().holes().unwrap().len(), 2);
    assert_verdicts("2", "1", |output| puzzle.check(output));
    assert_explains(&puzzle.explain().unwrap(), "2 holes");
}

fn lights_out() {
    // Each press adds 1 to both lights, so they need two presses to get from 1 to 0 modulo 3.
    let options = SearchOptions::default();
    let puzzle = lights_out::Puzzle::read(&b"11"[..], Rules::default().states(3)).unwrap();
    let solution = puzzle.solve(&options).unwrap();
    assert_eq!(solution.plan().unwrap().presses().to_string(), "02\n");
    assert_verdicts("2\n11", "1\n10", |output| puzzle.check(output, &options));
    assert_explains(&puzzle.explain(&options).unwrap(), "2 presses");
}

fn all_black(side: usize) -> fliptile::Puzzle {
    fliptile::Puzzle::new(BitGrid::from_fn(side, side, |_, _| true)).unwrap()
}

/// The board has 2³² plans, one more than `usize::MAX`. The minimum is term 39 of OEIS A075464.
fn a_search_proves_a_published_minimum() {
    let solution = all_black(39).solve(&SearchOptions::default()).unwrap();
    let plan = solution.plan().unwrap();
    assert!(plan.is_optimal());
    assert_eq!(plan.count(), 561);
}

/// The board has 2⁶⁴ plans, far too many for the time limit. Its minimum is in docs/records.md.
fn a_search_stops_at_its_time_limit() {
    // The time is estimated from the work done, so in this unoptimised build it takes far longer.
    let options = SearchOptions::default().time_limit(Duration::from_millis(1));
    let solution = all_black(79).solve(&options).unwrap();
    let plan = solution.plan().unwrap();
    assert_eq!(plan.stop(), Some(Stop::TimeLimit));
    assert!((plan.lower_bound()..=plan.count()).contains(&2629));
}

/// docs/judging.md shows this puzzle as the binary generates it.
fn a_seed_gives_the_same_puzzle_as_on_other_targets() {
    let generators = fliptile::Puzzle::generators();
    let ties = generators.iter().find(|generator| generator.name() == "ties").unwrap();
    let puzzle = ties.make(&(), &mut Random::new(1), Size::rectangle(2, 3)).unwrap();
    assert_eq!(puzzle, "2 3\n0 0 1\n1 1 0".parse().unwrap());
}
