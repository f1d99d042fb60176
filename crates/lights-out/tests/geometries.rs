//! Knight's moves, whole rows and columns, honeycombs, graphs and subtraction, against exhaustion.

use grid_core::simd::on_each_level;
use itertools::{Itertools, iproduct};
use lights_out::{
    DigitGrid, Goal, Graph, Picture, Puzzle, Random, Rules, SearchOptions, Size, Solution,
};
use pretty_assertions::assert_eq;

const PATTERNS: [&str; 4] = ["plus", "knight", "row-column", "hex"];

fn rules(pattern: &str) -> Rules {
    Rules::default().pattern(pattern.parse().unwrap())
}

fn on_graph(text: &str) -> Rules {
    Rules::default().graph(Graph::read(text.as_bytes()).unwrap())
}

fn read(text: &str, rules: Rules) -> Puzzle {
    Puzzle::read(text.as_bytes(), rules).unwrap()
}

fn solve(puzzle: &Puzzle) -> Solution {
    puzzle.solve(&SearchOptions::default()).unwrap()
}

fn output(puzzle: &Puzzle) -> String {
    let mut text = Vec::new();
    puzzle.write_solution(&solve(puzzle), &mut text).unwrap();
    String::from_utf8(text).unwrap()
}

fn json(puzzle: &Puzzle) -> String {
    let mut text = Vec::new();
    puzzle.write_json(&solve(puzzle), &mut text).unwrap();
    String::from_utf8(text).unwrap()
}

fn digits(picture: &Picture) -> Vec<u8> {
    let (rows, cols) = picture.size();
    iproduct!(0..rows, 0..cols).filter_map(|(row, col)| picture.digit(row, col)).collect()
}

/// Whether a press reaches another cell, so many rows and columns away. It goes by the distance.
fn reaches(pattern: &str, down: i64, right: i64) -> bool {
    match pattern {
        "plus" => down * down + right * right == 1,
        "knight" => down * down + right * right == 5,
        "row-column" => down * right == 0,
        // Rows are √3 columns apart, and a cell is 2 columns wide.
        _ => 3 * down * down + right * right == 4,
    }
}

/// A board's cells and their wiring, in plain terms.
struct Wiring {
    rules: Rules,
    size: (usize, usize),
    cells: Vec<(usize, usize)>,
    /// Whether each button reaches each cell.
    matrix: Vec<Vec<bool>>,
}

impl Wiring {
    fn of_pattern(random: &mut Random, pattern: &str, most: usize) -> Self {
        let is_hex = pattern == "hex";
        let (rows, cols) = (1 + random.below(4), 2 + random.below(if is_hex { 7 } else { 4 }));
        let torus = !is_hex && random.chance(40);
        let parity = random.below(2);
        let mut cells = iproduct!(0..rows, 0..cols).collect_vec();
        cells.retain(|(row, col)| !is_hex || (row + col) % 2 == parity);
        let wanted = most.min(cells.len().saturating_sub(random.below(2))).max(1);
        while cells.len() > wanted {
            cells.remove(random.below(cells.len()));
        }
        // A torus is the plane, tiled with copies of the board.
        let copies = if torus { -2..=2 } else { 0..=0 };
        let is_wired = |from: (usize, usize), to: (usize, usize)| {
            let (down, right) = (to.0 as i64 - from.0 as i64, to.1 as i64 - from.1 as i64);
            from == to
                || iproduct!(copies.clone(), copies.clone())
                    .any(|(a, b)| reaches(pattern, down + a * rows as i64, right + b * cols as i64))
        };
        let matrix = cells.iter().map(|&from| cells.iter().map(|&to| is_wired(from, to)).collect());
        let matrix = matrix.collect();
        Self { rules: rules(pattern).torus(torus), size: (rows, cols), cells, matrix }
    }

    fn of_graph(random: &mut Random, most: usize) -> Self {
        let vertices = 1 + random.below(most);
        let mut matrix = vec![vec![false; vertices]; vertices];
        let mut text = String::new();
        for (from, to) in iproduct!((0..vertices).rev(), 0..vertices) {
            if from == to || random.chance(30) {
                matrix[from][to] = true;
                text += &format!("v{from} -> v{to}\n");
            }
        }
        let cells = iproduct!(0..1, 0..vertices).collect();
        Self { rules: on_graph(&text), size: (1, vertices), cells, matrix }
    }

    fn picture(&self, digits: &[u8]) -> Picture {
        Picture::from_fn(self.size.0, self.size.1, |row, col| {
            self.cells.binary_search(&(row, col)).ok().map(|index| digits[index])
        })
    }

    fn played(&self, start: &[u8], presses: &[u8], sign: i32, states: u8) -> Vec<u8> {
        let after = |(cell, &state): (usize, &u8)| {
            let reaching = self.matrix.iter().zip(presses).filter(|(reach, _)| reach[cell]);
            let times: i32 = reaching.map(|(_, &times)| i32::from(times)).sum();
            (i32::from(state) + sign * times).rem_euclid(states.into()) as u8
        };
        start.iter().enumerate().map(after).collect()
    }
}

fn agrees_with_exhaustion(random: &mut Random, wiring: &Wiring, states: u8) {
    let len = wiring.cells.len();
    let mut any_digits = || (0..len).map(|_| random.below(states.into()) as u8).collect_vec();
    let (some, presses, noise) = (any_digits(), any_digits(), any_digits());
    let sign = if random.chance(50) { -1 } else { 1 };
    let played = |start: &[u8], presses: &[u8]| wiring.played(start, presses, sign, states);
    let (goal, goals) = match random.below(3) {
        0 => (Goal::Uniform, (0..states).map(|state| vec![state; len]).collect()),
        1 => (Goal::Board(wiring.picture(&some)), vec![some]),
        _ => (Goal::State(some[0]), vec![vec![some[0]; len]]),
    };
    let start = if random.chance(60) { played(&goals[0], &presses) } else { noise };
    let rules = wiring.rules.clone().states(states).subtract(sign == -1).goal(goal);
    let mut puzzle = Puzzle::from_picture(wiring.picture(&start), rules).unwrap();

    let plans = (0..len).map(|_| 0..states).multi_cartesian_product();
    let wins = plans.filter(|plan| goals.contains(&played(&start, plan)));
    let best = wins.min_by_key(|plan| (plan.iter().sum::<u8>(), plan.clone()));
    on_each_level(|| {
        let found = solve(&puzzle).plan().map(|plan| digits(plan.presses()));
        assert_eq!(found, best, "{puzzle:?}");
    });
    if let Err(witness) = solve(&puzzle).outcome() {
        let weighed = |board: &[u8]| {
            let terms = board.iter().zip_eq(digits(witness)).map(|(a, b)| u32::from(a * b));
            terms.sum::<u32>() % u32::from(states)
        };
        assert_eq!(weighed(&played(&start, &presses)), weighed(&start));
        assert!(goals.iter().all(|goal| weighed(goal) != weighed(&start)));
    }
    let options = SearchOptions::default();
    assert!(puzzle.check(output(&puzzle).as_bytes(), &options).is_ok(), "{puzzle:?}");
    assert_eq!(puzzle.check("IMPOSSIBLE".as_bytes(), &options).is_ok(), best.is_none());
    assert_eq!(puzzle.explain(&options).unwrap().to_svg("").contains("IMPOSSIBLE"), best.is_none());

    for (&(row, col), &times) in wiring.cells.iter().zip(&presses) {
        (0..times).for_each(|_| puzzle.press(row, col).unwrap());
    }
    assert_eq!(digits(puzzle.board()), played(&start, &presses));
}

#[test]
fn whole_plans_match_exhaustion() {
    let mut random = Random::new(1);
    for (_, states) in iproduct!(0..20, [2, 2, 2, 3, 4, 6, 7, 10]) {
        let most = 4096usize.ilog(states.into()) as usize;
        for pattern in PATTERNS {
            let wiring = Wiring::of_pattern(&mut random, pattern, most);
            agrees_with_exhaustion(&mut random, &wiring, states);
        }
        let wiring = Wiring::of_graph(&mut random, most);
        agrees_with_exhaustion(&mut random, &wiring, states);
    }
}

#[test]
fn reported_puzzles_take_their_reported_presses() {
    let hexagon = "__1_1_1__/_1_1_1_1_/1_1_1_1_1/_1_1_1_1_/__1_1_1__";
    let edges = on_graph("6 6\n1 2\n2 3\n3 4\n1 3\n4 5\n5 6");
    let cases = [
        ("100001/001000/000010/010100", rules("row-column"), 10),
        (hexagon, rules("hex"), 8),
        ("1100", Rules::default().states(3).subtract(true), 1),
        ("000000", edges.goal(Goal::State(1)), 2),
        ("1111111111", on_graph("IheA@GUAo"), 3),
        ("1302", on_graph("A -> B\nB -> A, D\nC -> B\nD -> A, C").states(4), 6),
    ];
    for (text, rules, count) in cases {
        assert_eq!(solve(&read(text, rules)).plan().unwrap().count(), count, "{text}");
    }
}

#[test]
fn a_hex_board_is_written_with_indented_rows() {
    let puzzle = read("_1_1_/1_1_1/_1_1_", rules("hex"));
    assert_eq!(puzzle.to_string(), " 1 1\n1 1 1\n 1 1\n");
    assert_eq!(output(&puzzle), "1\n 0 0\n0 1 0\n 0 0\n");
    assert!(json(&puzzle).contains(r#""presses":[" 0 0","0 1 0"," 0 0"]"#));
    assert_eq!(read("1___1/_____/__1__", rules("hex")).to_string(), "1 _ 1\n _\n  1\n");

    let verdict = puzzle.check("1\n 1 0\n0 0 0\n 0 0".as_bytes(), &SearchOptions::default());
    assert!(format!("{verdict:?}").contains("row 2, cell 3 is on"), "{verdict:?}");
}

#[test]
fn a_hexagon_has_twelve_symmetries_and_a_triangle_six() {
    let images = |text| read(text, rules("hex")).symmetric_boards().unwrap().len();
    assert_eq!(images("__1_1_0__/_0_0_0_0_/0_0_0_0_0/_0_0_0_0_/__0_0_0__"), 12);
    assert_eq!(images("__1__/_1_0_/0_0_0"), 6);
    assert_eq!(images("1_0_/_0_0"), 2);
}

#[test]
fn vertices_go_by_their_names() {
    let puzzle = read("110", on_graph("a\\ b\nb c\u{1b}"));
    assert!(json(&puzzle).contains("\"names\":[\"a\\\\\",\"b\",\"c\\u001b\"]"));
    let options = SearchOptions::default();
    let verdict = puzzle.check("1\n010".as_bytes(), &options);
    assert!(format!("{verdict:?}").contains(r"vertex `c\\u{1b}` is on"), "{verdict:?}");
    let svg = read("11", on_graph("<b> x")).explain(&options).unwrap().to_svg("");
    assert!(svg.contains("&lt;b&gt;") && !svg.contains("<b>"));
}

#[test]
fn generated_boards_have_the_size_of_their_geometry() {
    let (mut random, planted) = (Random::new(2), Puzzle::generators()[0]);
    for (rules, cells) in [(rules("hex"), 12), (rules("knight"), 12), (on_graph("IheA@GUAo"), 10)] {
        let rules = rules.states(3).subtract(true);
        let puzzle = planted.make(&rules, &mut random, Size::rectangle(3, 4)).unwrap();
        assert_eq!(puzzle.buttons().count(), cells);
        assert!(solve(&puzzle).plan().is_some());
    }
}

#[test]
fn nullities_match_those_worked_out_by_hand() {
    // In a complete graph all buttons are alike, and one row of `row-column` is such a graph.
    assert_eq!(on_graph("D~{").nullity(1, 5).unwrap(), 4);
    for cols in [63, 64, 65] {
        assert_eq!(rules("row-column").nullity(1, cols).unwrap(), cols - 1);
        // One row of a honeycomb is a path, which is singular if its length is 2 modulo 3.
        assert_eq!(rules("hex").nullity(1, cols).unwrap(), usize::from(cols % 3 == 2));
    }
    // With even sides, pressing a cell's whole row and column toggles just that cell.
    assert_eq!(rules("row-column").nullity(8, 10).unwrap(), 0);
}

#[test]
fn rules_that_do_not_go_together_are_refused() {
    let refusal = |(rows, cols), rules| {
        let board = Picture::from_fn(rows, cols, |_, _| Some(1));
        Puzzle::from_picture(board, rules).unwrap_err().to_string()
    };
    assert!(refusal((100, 101), rules("row-column")).contains("limit of 10000"));
    assert!(refusal((1, 1), rules("hex").torus(true)).contains("torus"));
    assert!(refusal((1, 2), rules("hex")).contains("half a cell"));
    assert!(refusal((1, 3), on_graph("A B")).contains("2 states"));
    assert!(refusal((1, 2), on_graph("A B").torus(true)).contains("torus"));
    assert!(Puzzle::read("[11] (0,1)".as_bytes(), on_graph("A B")).is_err());
}
