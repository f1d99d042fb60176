//! `likely_typos` against changing each cell and solving.

use grid_core::simd::on_each_level;
use itertools::{Itertools, iproduct};
use lights_out::{
    BitGrid, DigitGrid, Goal, Graph, Picture, Puzzle, Random, Rules, SearchOptions, Solver,
};
use pretty_assertions::assert_eq;

/// A row, a column and a state.
type Change = (usize, usize, u8);

fn changed(board: &Picture, (row, col, state): Change) -> Picture {
    let (rows, cols) = board.size();
    Picture::from_fn(
        rows,
        cols,
        |r, c| if (r, c) == (row, col) { Some(state) } else { board.digit(r, c) },
    )
}

fn by_solving(puzzle: &Puzzle) -> Vec<Change> {
    let solver = Solver::new(puzzle).unwrap();
    let any = SearchOptions::default().any(true);
    let is_solvable = |board: &Picture| solver.plan(board, &any).unwrap().is_some();
    let board = puzzle.board();
    if is_solvable(board) {
        return Vec::new();
    }
    let states = puzzle.rules().get_states();
    let mut changes = Vec::new();
    for (row, col) in iproduct!(0..board.size().0, 0..board.size().1) {
        let Some(own) = board.digit(row, col) else { continue };
        let mut others = (1..states).map(|amount| (row, col, (own + amount) % states));
        changes.extend(others.find(|&change| is_solvable(&changed(board, change))));
    }
    changes
}

fn found(puzzle: &Puzzle) -> Vec<Change> {
    puzzle.likely_typos().unwrap().iter().map(|typo| (typo.row, typo.col, typo.state)).collect()
}

/// `puzzle` after some presses, with up to `mistakes` cells overwritten.
fn mistyped(mut puzzle: Puzzle, mistakes: usize, random: &mut Random) -> Puzzle {
    let buttons = puzzle.buttons().collect_vec();
    for _ in 0..20 {
        let (row, col) = buttons[random.below(buttons.len())];
        puzzle.press(row, col).unwrap();
    }
    let mut board = puzzle.board().clone();
    let states = puzzle.rules().get_states();
    for _ in 0..mistakes {
        let (row, col) = (random.below(board.size().0), random.below(board.size().1));
        if let Some(own) = board.digit(row, col) {
            let amount = 1 + random.below(usize::from(states) - 1) as u8;
            board = changed(&board, (row, col, (own + amount) % states));
        }
    }
    puzzle.with_board(board).unwrap()
}

/// A solved puzzle with random rules.
fn random_game(random: &mut Random, states: u8) -> Puzzle {
    let is_list = random.chance(25);
    let (rows, cols) = (if is_list { 1 } else { 1 + random.below(5) }, 1 + random.below(6));
    let missing = if is_list { 0 } else { [0, 0, 25][random.below(3)] };
    let is_hex = !is_list && rows > 1 && random.chance(15);
    let is_varied = random.chance(30);
    let state = random.below(states.into()) as u8;
    let board = Picture::from_fn(rows, cols, |row, col| {
        if (is_hex && (row + col) % 2 == 1) || ((row, col) != (0, 0) && random.chance(missing)) {
            return None;
        }
        Some(if is_varied { random.below(states.into()) as u8 } else { state })
    });
    let goal = match random.below(2) {
        _ if is_varied => Goal::Board(board.clone()),
        0 => Goal::Uniform,
        _ => Goal::State(state),
    };
    let rules = Rules::default().states(states).goal(goal).subtract(random.chance(30));
    if is_list {
        let buttons =
            (0..=random.below(5)).map(|_| (0..cols).filter(|_| random.chance(50)).collect());
        return Puzzle::from_buttons(board, buttons.collect(), rules).unwrap();
    }
    if rows == 1 && missing == 0 {
        let edges = (0..cols)
            .map(|from| format!("{from} -> {}, {}", random.below(cols), random.below(cols)));
        let graph = Graph::read(edges.format("\n").to_string().as_bytes()).unwrap();
        return Puzzle::from_picture(board, rules.graph(graph)).unwrap();
    }
    if is_hex {
        return Puzzle::from_picture(board, rules.pattern("hex".parse().unwrap())).unwrap();
    }
    let patterns = ["plus", "plus", "x", "square", "knight", "row-column", "011/010/100"];
    let pattern = patterns[random.below(patterns.len())].parse().unwrap();
    Puzzle::from_picture(board, rules.pattern(pattern).torus(random.chance(30))).unwrap()
}

#[test]
fn typos_match_solving_under_all_rules() {
    let mut random = Random::new(1);
    let mut with_typos = 0;
    for (round, states) in iproduct!(0..90, 2..=10) {
        let puzzle = mistyped(random_game(&mut random, states), round % 3, &mut random);
        let expected = by_solving(&puzzle);
        with_typos += usize::from(!expected.is_empty());
        on_each_level(|| assert_eq!(found(&puzzle), expected, "{puzzle:?}"));
    }
    assert!(with_typos > 100, "only {with_typos} puzzles had a typo");
}

#[test]
fn typos_match_solving_across_words_and_blocks() {
    let mut random = Random::new(2);
    let plain = [(4, 4), (5, 5), (1, 65), (65, 1), (2, 63), (64, 4), (5, 65), (19, 19), (30, 30)];
    let plain = plain.map(|size| (size, Rules::default()));
    let others = [
        ((24, 24), Rules::default().torus(true)),
        ((5, 14), Rules::default().states(6)),
        ((11, 11), Rules::default().states(4).goal(Goal::Uniform)),
    ];
    for (((rows, cols), rules), mistakes) in iproduct!(plain.into_iter().chain(others), 1..=2) {
        let solved = Puzzle::from_picture(BitGrid::new(rows, cols).into(), rules).unwrap();
        let puzzle = mistyped(solved, mistakes, &mut random);
        let expected = by_solving(&puzzle);
        on_each_level(|| assert_eq!(found(&puzzle), expected, "{puzzle:?}"));
    }
}

/// A side of 5·2ᵏ − 1 has a nullity of 2ᵏ⁺², which is far more than the patterns that are drawn.
#[test]
fn a_typo_is_found_on_a_large_board_of_large_nullity() {
    let mut board = BitGrid::new(639, 639);
    board.flip(600, 77);
    let puzzle = Puzzle::from_picture(board.into(), Rules::default()).unwrap();
    let typos = found(&puzzle);
    assert!(typos.contains(&(600, 77, 0)));
    for typo in typos {
        let repaired = puzzle.with_board(changed(puzzle.board(), typo)).unwrap();
        assert!(repaired.solve(&SearchOptions::default().any(true)).unwrap().plan().is_some());
    }
}

#[test]
fn the_search_for_typos_obeys_the_time_limit() {
    let no_time = SearchOptions::default().time_limit(std::time::Duration::ZERO);
    for rules in [Rules::default(), Rules::default().torus(true)] {
        let puzzle = Puzzle::read("10000/00000/00000/00000/00000".as_bytes(), rules).unwrap();
        assert_eq!(puzzle.likely_typos_within(&no_time).unwrap(), None);
        assert!(puzzle.explain(&no_time).unwrap().to_html("").contains("did not finish"));
    }
}
