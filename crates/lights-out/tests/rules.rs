//! The solver against exhaustion, over random combinations of all the rules.

use std::collections::HashSet;
use std::time::Duration;

use grid_core::random::Random;
use grid_core::simd::on_each_level;
use itertools::{Itertools, iproduct};
use lights_out::{
    BitGrid, DigitGrid, Goal, Picture, Puzzle, Rules, SearchOptions, Solution, Solver, Stop,
};
use pretty_assertions::assert_eq;

/// A puzzle, and beside it the same game in plain terms, without its missing cells.
struct Game {
    puzzle: Puzzle,
    states: u8,
    start: Vec<u8>,
    goals: Vec<Vec<u8>>,
    buttons: Vec<Vec<usize>>,
}

fn digits(picture: &Picture) -> Vec<u8> {
    iproduct!(0..picture.size().0, 0..picture.size().1)
        .filter_map(|(row, col)| picture.digit(row, col))
        .collect()
}

impl Game {
    /// A game on this size: a list of that many buttons and lights, or else a picture.
    fn random(
        random: &mut Random,
        states: u8,
        (rows, cols): (usize, usize),
        is_list: bool,
    ) -> Self {
        let mut rules = Rules::default().states(states);
        let missing = if is_list { 0 } else { [0, 0, 10, 40][random.below(4)] };
        let all = iproduct!(0..if is_list { 1 } else { rows }, 0..cols);
        let cells = all.filter(|&at| at == (0, 0) || !random.chance(missing)).collect_vec();
        let buttons = if is_list {
            (0..rows).map(|_| (0..cols).filter(|_| random.chance(45)).collect()).collect_vec()
        } else {
            let (height, width, torus) =
                (1 + 2 * random.below(3), 1 + 2 * random.below(3), random.chance(40));
            let stencil =
                (0..height).map(|_| (0..width).map(|_| random.below(2)).join("")).join("/");
            let stencil = if random.chance(50) { "010/111/010".into() } else { stencil };
            rules = rules.torus(torus).pattern(stencil.parse().unwrap());
            let lines = stencil.split('/').collect_vec();
            let lands = |from: usize, to: usize, at: usize, len: usize, side: usize| {
                let distance = (from + at) as i64 - (to + len / 2) as i64;
                distance == 0 || (torus && distance % side as i64 == 0)
            };
            let reaches = |from: (usize, usize), to: (usize, usize)| {
                let mut marks = iproduct!(0..lines.len(), 0..lines[0].len())
                    .filter(|&(r, c)| &lines[r][c..=c] == "1");
                marks.any(|(r, c)| {
                    lands(from.0, to.0, r, lines.len(), rows)
                        && lands(from.1, to.1, c, lines[0].len(), cols)
                })
            };
            cells
                .iter()
                .map(|&from| cells.iter().positions(|&to| reaches(from, to)).collect())
                .collect()
        };
        let picture = |digits: &[u8]| {
            Picture::from_fn(if is_list { 1 } else { rows }, cols, |row, col| {
                cells.binary_search(&(row, col)).ok().map(|index| digits[index])
            })
        };
        let mut any_digits =
            |len: usize| (0..len).map(|_| random.below(states.into()) as u8).collect_vec();
        let (some, presses, noise) =
            (any_digits(cells.len()), any_digits(buttons.len()), any_digits(cells.len()));
        let (goal, goals) = match random.below(4) {
            0 => (Goal::Uniform, (0..states).map(|state| vec![state; cells.len()]).collect()),
            1 => (Goal::Board(picture(&some)), vec![some]),
            _ => (Goal::State(some[0]), vec![vec![some[0]; cells.len()]]),
        };
        let start = if random.chance(70) {
            played(goals[goals.len() - 1].clone(), &buttons, &presses, states)
        } else {
            noise
        };
        let puzzle = match is_list {
            true => Puzzle::from_buttons(picture(&start), buttons.clone(), rules.goal(goal)),
            false => Puzzle::from_picture(picture(&start), rules.goal(goal)),
        };
        Self { puzzle: puzzle.unwrap(), states, start, goals, buttons }
    }

    fn wins(&self, presses: &[u8]) -> bool {
        self.goals.contains(&played(self.start.clone(), &self.buttons, presses, self.states))
    }

    /// Solves, and replays the plan or checks the witness.
    fn solve(&self, options: &SearchOptions) -> Solution {
        let solution = self.puzzle.solve(options).unwrap();
        match solution.outcome() {
            Ok(plan) => assert!(self.wins(&digits(plan.presses()))),
            Err(witness) => {
                let (weights, states) = (digits(witness), usize::from(self.states));
                let weighed = |board: &[u8]| {
                    board.iter().zip_eq(&weights).map(|(a, b)| usize::from(a * b)).sum::<usize>()
                        % states
                };
                assert!(self.buttons.iter().all(|cells| {
                    cells.iter().map(|&cell| usize::from(weights[cell])).sum::<usize>() % states
                        == 0
                }));
                assert!(self.goals.iter().map(|goal| weighed(goal)).all_equal());
                assert_ne!(weighed(&self.start), weighed(&self.goals[0]));
            }
        }
        solution
    }
}

fn played(mut board: Vec<u8>, buttons: &[Vec<usize>], presses: &[u8], states: u8) -> Vec<u8> {
    for (cells, times) in buttons.iter().zip_eq(presses) {
        cells.iter().for_each(|&cell| board[cell] = (board[cell] + times) % states);
    }
    board
}

fn count(presses: &[u8]) -> u64 {
    presses.iter().map(|&digit| u64::from(digit)).sum()
}

#[test]
fn whole_plans_match_exhaustion() {
    let (mut random, options) = (Random::new(1), SearchOptions::default());
    for (_, states, is_list) in iproduct!(0..90, [2, 2, 2, 3, 4, 5, 6, 7, 8, 9, 10], [false, true])
    {
        let most = 12_000usize.ilog(states.into()) as usize;
        let rows = 1 + random.below(if is_list { most } else { 4 });
        let cols = 1 + random.below(if is_list { 6 } else { most / rows });
        let game = Game::random(&mut random, states, (rows, cols), is_list);
        let plans = game.buttons.iter().map(|_| 0..states).multi_cartesian_product();
        let wins = plans.filter(|plan| game.wins(plan)).collect_vec();
        let best = wins.iter().min_by_key(|plan| (count(plan), *plan));
        on_each_level(|| {
            let solution = game.solve(&options);
            let found = solution
                .plan()
                .map(|plan| (digits(plan.presses()), plan.count(), plan.is_optimal()));
            assert_eq!(
                found,
                best.map(|best| (best.clone(), count(best), true)),
                "{:?}",
                game.puzzle
            );
            assert_eq!(solution.nullity().is_some(), states == 2);
            if states == 2 && game.goals.len() == 1 && best.is_some() {
                assert_eq!(solution.nullity(), Some(wins.len().ilog2() as usize));
            }
        });
    }
}

#[test]
fn evidence_replays_on_boards_of_many_blocks() {
    let (mut random, any) = (Random::new(2), SearchOptions::default().any(true));
    for (states, size, is_list) in iproduct!(
        [2, 3, 4, 6, 8, 9, 10],
        [(63, 1), (2, 32), (5, 13), (65, 64), (23, 24)],
        [false, true]
    ) {
        if is_list || size.0 * size.1 < 600 {
            let game = Game::random(&mut random, states, size, is_list);
            on_each_level(|| drop(game.solve(&any)));
        }
    }
}

/// A breadth-first search over the boards. It ends once no new board can be reached.
fn fewest_by_boards(game: &Game) -> Option<u64> {
    let mut seen = HashSet::from([game.start.clone()]);
    let mut boards = vec![game.start.clone()];
    let mut presses = 0;
    while !boards.is_empty() {
        if boards.iter().any(|board| game.goals.contains(board)) {
            return Some(presses);
        }
        let press = |(board, cells): (&Vec<u8>, &Vec<usize>)| {
            played(board.clone(), std::slice::from_ref(cells), &[1], game.states)
        };
        let next = iproduct!(&boards, &game.buttons).map(press);
        boards = next.filter(|board| seen.insert(board.clone())).collect();
        presses += 1;
    }
    None
}

#[test]
fn lists_with_many_spare_buttons_match_a_search_over_boards() {
    let mut random = Random::new(3);
    for (states, buttons) in [(5, 1), (7, 2), (2, 70), (2, 200), (3, 16), (3, 70), (4, 40), (6, 30)]
    {
        let game = Game::random(&mut random, states, (buttons, 4), true);
        let fewest = fewest_by_boards(&game);
        let solution = game.solve(&SearchOptions::default());
        assert_eq!(
            solution.plan().map(|plan| (plan.count(), plan.is_optimal())),
            fewest.map(|fewest| (fewest, true))
        );
    }
}

#[test]
fn a_limit_that_is_too_short_gives_a_valid_plan() {
    let mut random = Random::new(4);
    for (states, millis) in iproduct!([2, 3, 4], [0, 30]) {
        let game = Game::random(&mut random, states, (400, 200), true);
        let solution =
            game.solve(&SearchOptions::default().time_limit(Duration::from_millis(millis)));
        assert!(solution.plan().is_some_and(
            |plan| plan.stop() == Some(Stop::TimeLimit) && plan.lower_bound() < plan.count()
        ));
    }
}

#[test]
fn torus_nullities_match_the_published_table() {
    // OEIS A165738.
    for (side, nullity) in
        [(1, 0), (2, 0), (3, 4), (5, 8), (17, 16), (31, 40), (63, 52), (64, 0), (65, 56)]
    {
        assert_eq!(Rules::default().torus(true).nullity(side, side).unwrap(), nullity);
    }
}

#[test]
fn each_notation_reads_as_its_shape() {
    let expected = Picture::from_fn(2, 3, |row, col| Some(((row + col) % 2) as u8));
    let texts = [
        "010\n101",
        " .#.\n *-X\n",
        "0,1,0/1,0,1",
        "-x-|x-x|",
        "[0 1 0; 1 0 1]",
        "[[0,1,0],\n [1,0,1]]",
        "2 3\n010\n101",
        "0;1;0\n1;0;1",
    ];
    for text in texts {
        assert_eq!(text.parse::<Puzzle>().unwrap().board(), &expected, "{text}");
    }
    let size = |text: &str, states| {
        Puzzle::read(text.as_bytes(), Rules::default().states(states)).unwrap().board().size()
    };
    assert_eq!(
        [size("2 2\n1 0\n0 1", 2), size("2 2\n1 0\n0 1", 3), size("1 1\n1", 2), size("1x1", 2)],
        [(2, 2), (3, 2), (1, 1), (1, 3)]
    );

    let doubtful = [
        "101 010 101",
        "101,010,101",
        "1,0,1;0,1,0",
        "1 0 1, 0 1 0",
        "1 0  0 1",
        "10/01\n11",
        "10\n0/1",
        " 1\n1",
        "3 3\n10\n01",
        "[1 0",
        "__",
    ];
    for text in doubtful {
        assert!(text.parse::<Puzzle>().is_err(), "{text}");
    }
}

#[test]
fn pressing_follows_the_rules_and_the_text_reads_back() {
    let mut random = Random::new(5);
    for (_, states, is_list) in iproduct!(0..40, [2, 3, 10], [false, true]) {
        let size = (1 + random.below(5), 1 + random.below(5));
        let game = Game::random(&mut random, states, size, is_list);
        let mut puzzle = game.puzzle.clone();
        let mut presses = Vec::new();
        for (row, col) in game.puzzle.buttons() {
            let times = random.below(3) as u8;
            (0..times).for_each(|_| puzzle.press(row, col).unwrap());
            assert_eq!(puzzle.reach(row, col).unwrap().len(), game.buttons[presses.len()].len());
            presses.push(times);
        }
        let expected = played(game.start.clone(), &game.buttons, &presses, states);
        assert_eq!(digits(puzzle.board()), expected);
        assert_eq!(puzzle.is_solved(), game.goals.contains(&expected));
        assert!(puzzle.press(5, 0).is_err() && puzzle.press(0, usize::MAX).is_err());
        let text = puzzle.to_string();
        assert_eq!(Puzzle::read(text.as_bytes(), puzzle.rules().clone()).unwrap(), puzzle);
    }
}

#[test]
fn a_solver_gives_each_position_what_it_gets_alone() {
    let (mut random, options) = (Random::new(6), SearchOptions::default());
    // Around the edges of a word, of a table and of a block.
    let sizes = [(1, 1), (4, 4), (5, 5), (7, 9), (1, 64), (65, 1), (8, 16), (3, 43), (1, 513)];
    for (states, size, is_list) in iproduct!([2, 2, 3, 4, 6], sizes, [false, true]) {
        let size = if is_list { (size.0.min(size.1), size.1) } else { size };
        let mut puzzle = Game::random(&mut random, states, size, is_list).puzzle;
        let any = options.clone().any(states > 2);
        on_each_level(|| {
            let solver = Solver::new(&puzzle).unwrap();
            let (row, col) = puzzle.buttons().last().unwrap();
            puzzle.press(row, col).unwrap();
            let options =
                if solver.nullity() > Some(20) { any.clone().any(true) } else { any.clone() };
            let alone = puzzle.solve(&options).unwrap();
            assert_eq!(solver.solve(puzzle.board(), &options).unwrap(), alone);
            assert_eq!(solver.plan(puzzle.board(), &options).unwrap().as_ref(), alone.plan());
            assert!(solver.plan(&BitGrid::new(2, 77).into(), &options).is_err());
        });
    }
}

#[test]
fn symmetric_boards_are_those_of_the_rules() {
    let images = |text: &str, rules: Rules| {
        Puzzle::read(text.as_bytes(), rules).unwrap().symmetric_boards().unwrap().len()
    };
    let corner = Goal::Board("100/000/000".parse::<Puzzle>().unwrap().board().clone());
    assert_eq!(images("110/000/000", Rules::default()), 8);
    assert_eq!(images("110/000", Rules::default()), 4);
    assert_eq!(images("10_/00_", Rules::default()), 4);
    assert_eq!(images("110/000/000", Rules::default().goal(corner)), 2);
    assert_eq!(images("100/000/000", Rules::default().torus(true)), 9);
    assert_eq!(images("100/000/000", Rules::default().pattern("011".parse().unwrap())), 2);
    assert_eq!(images("[100] (0,1) (1,2) (0,2)", Rules::default()), 3);
}

#[test]
fn a_light_past_32_bits_is_refused() {
    assert!("[#.] (4294967296)".parse::<Puzzle>().is_err());
}

#[test]
fn ties_match_exhaustion() {
    let mut random = Random::new(13);
    let options = SearchOptions::default();
    let mut tied = 0;
    for (_, states, is_list) in iproduct!(0..60, [2u8, 2, 2, 3, 4, 5, 6, 10], [false, true]) {
        let most_buttons = 5000usize.ilog(states.into()) as usize;
        let rows = 1 + random.below(if is_list { most_buttons } else { 3 });
        let cols = 1 + random.below(if is_list { 5 } else { most_buttons / rows });
        let game = Game::random(&mut random, states, (rows, cols), is_list);
        let all = game.buttons.iter().map(|_| 0..states).multi_cartesian_product();
        let expected = all.filter(|plan| game.wins(plan)).min_set_by_key(|plan| count(plan));
        tied += usize::from(expected.len() > 1);

        let limit = [1, 3, 1000][random.below(3)];
        let ties = game.puzzle.solve_all(limit, &options).unwrap();
        assert_eq!(ties.count(), Some(&expected.len().into()), "{:?}", game.puzzle);
        let listed = ties.plans().iter().map(digits).collect_vec();
        assert_eq!(listed, expected[..limit.min(expected.len())]);
        assert_eq!(ties.solution(), &game.solve(&options));
        let solver = Solver::new(&game.puzzle).unwrap();
        assert_eq!(solver.solve_all(game.puzzle.board(), limit, &options).unwrap(), ties);
    }
    assert!(tied > 100, "{tied}");
}
