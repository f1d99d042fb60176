//! Packs of levels, against a breadth-first search over the positions.

use std::collections::{BTreeSet, HashMap, HashSet};
use std::time::Duration;

use grid_core::random::Random;
use grid_core::simd::on_each_level;
use itertools::{Itertools, iproduct};
use lights_out::{
    DigitGrid, Goal, Graph, Level, LevelOptions, Pack, Picture, Puzzle, Rules, SearchOptions,
    Shortfall, Stop,
};
use pretty_assertions::assert_eq;

type Board = Vec<Option<u8>>;

fn cells(picture: &Picture) -> Board {
    iproduct!(0..picture.size().0, 0..picture.size().1).map(|(r, c)| picture.digit(r, c)).collect()
}

fn pack(puzzle: &Puzzle, wanted: &LevelOptions) -> Pack {
    puzzle.levels(wanted, &SearchOptions::default()).unwrap()
}

fn square(side: usize, states: u8) -> Puzzle {
    Puzzle::filled(0, Rules::default().states(states).shape(side, side)).unwrap()
}

/// A shape in plain terms.
struct Game {
    puzzle: Puzzle,
    reaches: Vec<BTreeSet<usize>>,
    goals: Vec<Board>,
}

impl Game {
    fn new(puzzle: Puzzle) -> Self {
        let cols = puzzle.board().size().1;
        let reach = |(row, col)| {
            puzzle.reach(row, col).unwrap().iter().map(|at| at.0 * cols + at.1).collect()
        };
        let filled = |state| cells(puzzle.board()).iter().map(|cell| cell.map(|_| state)).collect();
        let goals = match puzzle.rules().get_goal() {
            Goal::Uniform => (0..puzzle.rules().get_states()).map(filled).collect(),
            Goal::Board(goal) => vec![cells(goal)],
            Goal::State(state) => vec![filled(*state)],
            _ => unreachable!(),
        };
        Self { reaches: puzzle.buttons().map(reach).collect(), goals, puzzle }
    }

    /// The par of every solvable position, by undoing presses from the goals.
    fn pars(&self) -> HashMap<Board, u64> {
        let states = self.puzzle.rules().get_states();
        let undo = if self.puzzle.rules().get_subtract() { 1 } else { states - 1 };
        let mut pars: HashMap<_, _> = self.goals.iter().map(|goal| (goal.clone(), 0)).collect();
        let mut queue = std::collections::VecDeque::from(self.goals.clone());
        while let Some(board) = queue.pop_front() {
            for reach in &self.reaches {
                let mut before = board.clone();
                reach
                    .iter()
                    .for_each(|&cell| before[cell] = before[cell].map(|s| (s + undo) % states));
                if !pars.contains_key(&before) {
                    pars.insert(before.clone(), pars[&board] + 1);
                    queue.push_back(before);
                }
            }
        }
        pars
    }

    fn pressed(&self, board: &Board, button: usize) -> Board {
        let states = self.puzzle.rules().get_states();
        let step = if self.puzzle.rules().get_subtract() { states - 1 } else { 1 };
        let mut next = board.clone();
        for &cell in &self.reaches[button] {
            next[cell] = next[cell].map(|state| (state + step) % states);
        }
        next
    }

    fn falls_to_greed(&self, board: &Board) -> bool {
        let wrong = |board: &Board| {
            let differences = |goal: &Board| goal.iter().zip(board).filter(|(a, b)| a != b).count();
            self.goals.iter().map(differences).min().unwrap()
        };
        let (mut board, mut seen) = (board.clone(), HashSet::new());
        while wrong(&board) > 0 && seen.insert(board.clone()) {
            let presses = (0..self.reaches.len()).map(|button| self.pressed(&board, button));
            board = presses.min_by_key(wrong).unwrap();
        }
        wrong(&board) == 0
    }

    /// For a full rectangle: presses the next cell in some direction while any light is wrong.
    fn falls_to_a_chase(&self, board: &Board) -> bool {
        let (rows, cols) = self.puzzle.board().size();
        let (rows, cols) = (rows as isize, cols as isize);
        iproduct!([(1, 0), (-1, 0), (0, 1), (0, -1)], &self.goals).any(|((down, right), goal)| {
            let mut board = board.clone();
            for (r, c) in iproduct!(0..rows, 0..cols).sorted_by_key(|(r, c)| r * down + c * right) {
                let (light, r, c) = ((r * cols + c) as usize, r + down, c + right);
                while (0..rows).contains(&r)
                    && (0..cols).contains(&c)
                    && board[light] != goal[light]
                {
                    board = self.pressed(&board, (r * cols + c) as usize);
                }
            }
            board == *goal
        })
    }

    /// Those of the permutations of the cells that keep the goals and the buttons.
    fn kept(&self, permutations: Vec<Vec<usize>>) -> Vec<Vec<usize>> {
        let keeps = |images: &Vec<usize>| {
            let moved_reach =
                |reach: &BTreeSet<usize>| reach.iter().map(|&cell| images[cell]).collect();
            let reaches =
                self.reaches.iter().map(moved_reach).sorted().collect::<Vec<BTreeSet<_>>>();
            moved(&self.goals[0], images) == self.goals[0]
                && reaches.iter().eq(self.reaches.iter().sorted())
        };
        permutations.into_iter().filter(keeps).collect()
    }

    /// Asks for more levels of each par than exist, and compares them with all the positions.
    fn check(&self, symmetries: Vec<Vec<usize>>, mirrors: Option<Vec<Vec<usize>>>) {
        let symmetries = self.kept(symmetries);
        let mirrors = mirrors.map(|mirrors| self.kept(mirrors));
        let least = |board: &Board| symmetries.iter().map(|own| moved(board, own)).min().unwrap();
        let is_wanted = |board: &Board| {
            mirrors.as_ref().is_none_or(|all| all.iter().any(|own| moved(board, own) == *board))
        };
        let pars = self.pars();
        for par in 0..=pars.values().max().unwrap() + 1 {
            let boards = pars.iter().filter(|entry| *entry.1 == par && is_wanted(entry.0));
            let expected: HashSet<_> = boards.map(|entry| least(entry.0)).collect();
            let wanted = LevelOptions::new(par..=par).count(expected.len() + 1);
            let pack = pack(&self.puzzle, &wanted.symmetric(mirrors.is_some()));
            let boards =
                pack.levels().iter().map(|level| cells(level.puzzle().board())).collect_vec();
            assert_eq!(boards.len(), expected.len(), "par {par} of {:?}", self.puzzle);
            assert_eq!(boards.iter().map(least).collect::<HashSet<_>>(), expected);
            assert!(boards.iter().all(is_wanted));
            assert!(!matches!(pack.shortfall(), None | Some(Shortfall::Stopped(..))));
            assert!(
                pack.levels()
                    .iter()
                    .all(|level| level.par() == par && is_solved_by_its_plan(level))
            );
        }
    }
}

fn moved(board: &Board, images: &[usize]) -> Board {
    let mut moved = board.clone();
    images.iter().zip(board).for_each(|(&image, &state)| moved[image] = state);
    moved
}

fn is_solved_by_its_plan(level: &Level) -> bool {
    let mut puzzle = level.puzzle().clone();
    for (row, col) in level.puzzle().buttons() {
        (0..level.presses().digit(row, col).unwrap()).for_each(|_| puzzle.press(row, col).unwrap());
    }
    puzzle.is_solved() && level.presses().sum() == level.par()
}

fn random_rules(random: &mut Random, states: u8) -> Rules {
    let goal = [Goal::State(0), Goal::State(1), Goal::Uniform][random.below(3)].clone();
    Rules::default().states(states).goal(goal).subtract(random.chance(30))
}

#[test]
fn the_levels_of_a_picture_are_its_positions_up_to_symmetry() {
    let mut random = Random::new(1);
    let shapes =
        [(2, 3, 3), (2, 2, 3), (2, 1, 5), (2, 2, 4), (3, 2, 2), (3, 1, 5), (4, 2, 2), (6, 1, 3)];
    for (_, (states, rows, cols)) in iproduct!(0..4, shapes) {
        let torus = random.chance(40);
        let pattern = ["plus", "square", "x", "011"][random.below(4)].parse().unwrap();
        let mut rules = random_rules(&mut random, states).torus(torus).pattern(pattern);
        let has_hole = rows == 3 && random.chance(50);
        let mut picture = || {
            let cell =
                |row, col| (!has_hole || (row, col) != (1, 1)).then(|| random.below(2) as u8);
            Picture::from_fn(rows, cols, cell)
        };
        let (board, goal) = (picture(), picture());
        if random.chance(20) {
            rules = rules.goal(Goal::Board(goal));
        }
        let map = |to: &dyn Fn(usize, usize) -> (usize, usize)| {
            iproduct!(0..rows, 0..cols)
                .map(|(r, c)| to(r, c))
                .map(|(r, c)| r * cols + c)
                .collect_vec()
        };
        let identity = map(&|r, c| (r, c));
        let mut mirrors = vec![map(&|r, c| (rows - 1 - r, c)), map(&|r, c| (r, cols - 1 - c))];
        if rows == cols {
            mirrors.extend([map(&|r, c| (c, r)), map(&|r, c| (cols - 1 - c, rows - 1 - r))]);
        }
        mirrors.retain(|mirror| *mirror != identity);
        let mut generators = mirrors.clone();
        if torus {
            generators.extend([map(&|r, c| ((r + 1) % rows, c)), map(&|r, c| (r, (c + 1) % cols))]);
        }
        let mut group = vec![identity];
        for _ in 0..8 {
            let product =
                |(a, b): (&Vec<usize>, &Vec<usize>)| a.iter().map(|&cell| b[cell]).collect();
            let products: Vec<_> = iproduct!(&group, &generators).map(product).collect();
            group = group.into_iter().chain(products).unique().collect();
        }
        let game = Game::new(Puzzle::from_picture(board, rules).unwrap());
        game.check(group.clone(), None);
        game.check(group, Some(mirrors));
    }
}

#[test]
fn the_levels_of_a_list_or_a_graph_are_unlike_under_any_renaming() {
    let mut random = Random::new(2);
    for (round, (states, lights)) in iproduct!(0..6, [(2, 5), (2, 6), (3, 4), (4, 3)]) {
        let rules = random_rules(&mut random, states);
        let blank = Picture::from_fn(1, lights, |_, _| Some(0));
        let puzzle = if round % 2 == 0 {
            // With 24 buttons there are too many plans for the tabu search.
            let buttons = if round == 0 && states == 2 { 24 } else { 2 + random.below(5) };
            let button = |_| (0..lights).filter(|_| random.chance(40)).collect();
            Puzzle::from_buttons(blank, (0..buttons).map(button).collect(), rules)
        } else {
            let edges = (0..lights).array_combinations().filter(|_| random.chance(50));
            let edges = edges.map(|[a, b]| format!("v{a} v{b}"));
            let text = (0..lights).map(|own| format!("v{own}")).chain(edges).join("\n");
            Puzzle::from_picture(blank, rules.graph(Graph::read(text.as_bytes()).unwrap()))
        };
        Game::new(puzzle.unwrap()).check((0..lights).permutations(lights).collect(), None);
    }
}

#[test]
fn shortcuts_are_those_that_a_player_finds() {
    let mut random = Random::new(3);
    let mut outcomes = HashSet::new();
    let shapes = [(2, 5, 5), (2, 3, 4), (2, 1, 6), (2, 6, 1), (2, 2, 65), (3, 4, 3), (4, 3, 3)];
    for (_, (states, rows, cols)) in iproduct!(0..4, shapes) {
        let rules = random_rules(&mut random, states).shape(rows, cols);
        let game = Game::new(Puzzle::filled(0, rules).unwrap());
        for level in pack(&game.puzzle, &LevelOptions::new(0..=5).count(40).rated(true)).levels() {
            let (board, rating) = (cells(level.puzzle().board()), level.rating().unwrap());
            let expected = (game.falls_to_greed(&board), Some(game.falls_to_a_chase(&board)));
            assert_eq!((rating.greedy, rating.chase), expected, "{level:?}");
            outcomes.insert(expected);
        }
    }
    assert_eq!(outcomes.len(), 4);

    let torus = Puzzle::filled(0, Rules::default().torus(true).shape(4, 4)).unwrap();
    let pack = pack(&torus, &LevelOptions::new(1..=1).rated(true));
    assert_eq!(pack.levels()[0].rating().unwrap().chase, None);
}

#[test]
fn every_level_without_a_shortcut_is_found() {
    let game = Game::new(Puzzle::filled(0, Rules::default().shape(3, 4)).unwrap());
    let flipped = |(rows, cols): (usize, usize)| {
        let image = |(r, c): (usize, usize)| r.abs_diff(rows) * 4 + c.abs_diff(cols);
        iproduct!(0..3, 0..4).map(image).collect_vec()
    };
    let symmetries = iproduct!([0, 2], [0, 3]).map(flipped).collect_vec();
    let least = |board: &Board| symmetries.iter().map(|own| moved(board, own)).min().unwrap();
    let is_hard = |board: &Board| !game.falls_to_greed(board) && !game.falls_to_a_chase(board);
    let pars = game.pars();
    let hard = pars.keys().filter(|board| pars[*board] <= 5 && is_hard(board));
    let pack = pack(&game.puzzle, &LevelOptions::new(0..=5).count(6000).no_shortcut(true));
    let boards = pack.levels().iter().map(|level| cells(level.puzzle().board())).collect_vec();
    assert!(!boards.is_empty() && boards.iter().all(is_hard));
    assert_eq!(
        boards.iter().map(least).sorted().collect_vec(),
        hard.map(least).unique().sorted().collect_vec()
    );
}

#[test]
fn a_shortfall_says_how_far_the_levels_go() {
    let message = |wanted| pack(&square(5, 2), &wanted).shortfall_message().unwrap();
    // OEIS A079873 ends at 15.
    let too_high = "no such level of par 99 exists; the highest par is 15";
    assert_eq!(message(LevelOptions::new(99..=99)), too_high);
    assert_eq!(message(LevelOptions::new(1..=1).skip(9)), "the series ends after 6 levels");
    // The quiet patterns have regions of 8, 8 and 4 buttons, and miss 5. A plan that is shorter than
    // all others has at most 7, 5 and 5 presses in the pairs of regions, so at most 8 + 5 in all.
    assert_eq!(
        message(LevelOptions::new(13..=15).unique(true)),
        "no such level of par 14, 15 exists"
    );
}

#[test]
fn skipping_needs_one_par_and_has_a_limit() {
    for wanted in [LevelOptions::new(3..=4).skip(0), LevelOptions::new(3..=3).skip(usize::MAX)] {
        let error = square(5, 2).levels(&wanted, &SearchOptions::default()).unwrap_err();
        assert!(error.to_string().contains("`skip`"));
    }
}

#[test]
fn a_large_torus_has_one_level_of_one_press() {
    let torus = Puzzle::filled(0, Rules::default().torus(true).shape(16, 17)).unwrap();
    let pack = torus.levels(&LevelOptions::new(1..=1).count(2), &SearchOptions::default()).unwrap();
    assert_eq!((pack.levels().len(), pack.shortfall()), (1, Some(&Shortfall::NoMore)));
}

#[test]
fn pars_are_spread_evenly_and_full_ones_make_up_for_short_ones() {
    let pars = |pars, count| {
        let pack = pack(&square(5, 2), &LevelOptions::new(pars).count(count));
        (pack.levels().iter().map(Level::par).collect_vec(), pack.shortfall().cloned())
    };
    assert_eq!(pars(3..=15, 2), (vec![3, 15], None));
    assert_eq!(pars(3..=15, 5), (vec![3, 6, 9, 12, 15], None));
    assert_eq!(pars(4..=6, 6), (vec![4, 4, 5, 5, 6, 6], None));
    assert_eq!(pars(1..=2, 20), ([vec![1; 6], vec![2; 14]].concat(), None));
    // OEIS A079873 ends at 15.
    assert_eq!(pars(15..=17, 3), (vec![15], Some(Shortfall::EmptyPars(vec![16, 17]))));
}

#[test]
fn a_pack_that_runs_out_of_time_claims_nothing() {
    let no_time = SearchOptions::default().time_limit(Duration::ZERO);
    let pack = square(5, 2).levels(&LevelOptions::new(2..=3), &no_time).unwrap();
    assert_eq!(pack.shortfall(), Some(&Shortfall::Stopped(Stop::TimeLimit, 2)));
}

/// Games store seeds, so this snapshot must never change.
#[test]
fn a_seed_gives_the_levels_that_it_always_gave() {
    let torus = Puzzle::filled(
        0,
        Rules::default().torus(true).shape(6, 6).pattern("square".parse().unwrap()),
    );
    let requests = [
        (square(5, 2), LevelOptions::new(1..=15).count(4)),
        (square(5, 2), LevelOptions::new(4..=14).count(3).symmetric(true)),
        (square(5, 3), LevelOptions::new(5..=24).count(2)),
        (square(9, 2), LevelOptions::new(35..=35)),
        (torus.unwrap(), LevelOptions::new(2..=6).count(2)),
    ];
    let mut texts = Vec::new();
    on_each_level(|| {
        let mut text = Vec::new();
        for (puzzle, wanted) in &requests {
            let pack = pack(puzzle, &wanted.clone().seed(20_261_226));
            assert!(pack.shortfall().is_none() && pack.levels().iter().all(is_solved_by_its_plan));
            pack.write_json(&mut text).unwrap();
        }
        texts.push(String::from_utf8(text).unwrap());
    });
    assert!(texts.iter().all_equal());
    insta::assert_snapshot!(texts[0]);
}
