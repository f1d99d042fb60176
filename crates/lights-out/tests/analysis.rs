//! `analyze` against exhaustion on small random rules, and against published figures.

use std::collections::{HashMap, HashSet, VecDeque};
use std::num::NonZeroUsize;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Duration;

use itertools::{Itertools, iproduct, repeat_n};
use lights_out::{Analysis, DigitGrid, Goal, Graph, Picture, Puzzle, Random, Rules, SearchOptions};
use num_bigint::BigUint;
use pretty_assertions::assert_eq;

fn digits(picture: &Picture) -> Vec<u8> {
    let (rows, cols) = picture.size();
    iproduct!(0..rows, 0..cols).filter_map(|(row, col)| picture.digit(row, col)).collect()
}

/// A puzzle of any geometry and goal, with at most `most` cells and `most` buttons.
fn random_puzzle(random: &mut Random, states: u8, most: usize) -> Puzzle {
    let mut rules = Rules::default().states(states).subtract(random.chance(30));
    let kind = random.below(5);
    let rows = if kind < 2 { 1 } else { 1 + random.below(3) };
    let cols = (most / rows - random.below(2)).max(1);
    let missing = if kind < 2 { 0 } else { [0, 25][random.below(2)] };
    let is_hex = kind == 2;
    let mut cells = Vec::new();
    for (row, col) in iproduct!(0..rows, 0..cols) {
        if cells.is_empty() || !random.chance(missing) {
            cells.push((row, if is_hex { 2 * col + row % 2 } else { col }));
        }
    }
    let picture = |random: &mut Random| {
        Picture::from_fn(rows, if is_hex { 2 * cols } else { cols }, |row, col| {
            cells.contains(&(row, col)).then(|| random.below(states.into()) as u8)
        })
    };
    rules = rules.goal(match random.below(3) {
        0 => Goal::Uniform,
        1 => Goal::Board(picture(random)),
        _ => Goal::State(random.below(states.into()) as u8),
    });
    let board = picture(random);
    match kind {
        0 => {
            let buttons = 1 + random.below(most);
            let list = (0..buttons).map(|_| (0..cols).filter(|_| random.chance(50)).collect());
            return Puzzle::from_buttons(board, list.collect(), rules).unwrap();
        }
        1 => {
            // A path names the vertices in order.
            let pairs = iproduct!(0..cols, 0..cols).filter(|(a, b)| a < b);
            let edges = pairs.filter(|&(a, b)| a + 1 == b || random.chance(60));
            let text = edges.map(|(a, b)| format!("v{a} v{b}\n")).join("");
            rules = rules.graph(Graph::read(text.as_bytes()).unwrap());
        }
        2 => rules = rules.pattern("hex".parse().unwrap()),
        _ => {
            let patterns = ["plus", "x", "square", "knight", "row-column", "010/101/010", "011"];
            let pattern = patterns[random.below(patterns.len())];
            rules = rules.pattern(pattern.parse().unwrap());
            rules = rules.torus(pattern != "row-column" && random.chance(40));
        }
    }
    Puzzle::from_picture(board, rules).unwrap()
}

/// A puzzle in plain terms, without its missing cells.
struct Game {
    states: u8,
    /// What each button adds to each cell.
    effects: Vec<Vec<u8>>,
    goals: Vec<Vec<u8>>,
}

impl Game {
    fn new(puzzle: &Puzzle) -> Self {
        let states = puzzle.rules().get_states();
        let before = digits(puzzle.board());
        let effect = |(row, col)| {
            let mut pressed = puzzle.clone();
            pressed.press(row, col).unwrap();
            let after = digits(pressed.board());
            after.iter().zip(&before).map(|(new, old)| (new + states - old) % states).collect()
        };
        let goals = match puzzle.rules().get_goal() {
            Goal::State(state) => vec![vec![*state; before.len()]],
            Goal::Board(goal) => vec![digits(goal)],
            _ => (0..states).map(|state| vec![state; before.len()]).collect(),
        };
        Self { states, effects: puzzle.buttons().map(effect).collect(), goals }
    }

    fn sum(&self, a: &[u8], b: &[u8], times: u8) -> Vec<u8> {
        a.iter().zip_eq(b).map(|(a, b)| (a + times * b) % self.states).collect()
    }

    fn played(&self, board: &[u8], plan: &[u8]) -> Vec<u8> {
        let presses = self.effects.iter().zip_eq(plan);
        presses.fold(board.to_vec(), |board, (effect, &times)| self.sum(&board, effect, times))
    }

    fn plans(&self) -> impl Iterator<Item = Vec<u8>> {
        repeat_n(0..self.states, self.effects.len()).multi_cartesian_product()
    }

    /// The fewest steps to each vector from any of `starts`, if a step takes away one of `steps`.
    fn distances(&self, starts: &[Vec<u8>], steps: &[Vec<u8>]) -> HashMap<Vec<u8>, u64> {
        let mut distances: HashMap<_, _> = starts.iter().map(|own| (own.clone(), 0)).collect();
        let mut queue = VecDeque::from(starts.to_vec());
        while let Some(vector) = queue.pop_front() {
            for step in steps {
                let next = self.sum(&vector, step, self.states - 1);
                if !distances.contains_key(&next) {
                    distances.insert(next.clone(), distances[&vector] + 1);
                    queue.push_back(next);
                }
            }
        }
        distances
    }
}

#[test]
fn small_random_rules_match_exhaustion() {
    let mut random = Random::new(1);
    let sizes = [(2, 12), (2, 9), (3, 7), (4, 6), (5, 5), (6, 4), (7, 4), (8, 4), (9, 4), (10, 4)];
    let no_time = SearchOptions::default().time_limit(Duration::ZERO);
    for (states, most) in sizes.into_iter().cycle().take(300) {
        let puzzle = random_puzzle(&mut random, states, most);
        let name = format!("{puzzle}{:?}", puzzle.rules());
        let game = Game::new(&puzzle);
        let pars = game.distances(&game.goals, &game.effects);
        let highest = *pars.values().max().unwrap();
        let analysis = puzzle.analyze(&SearchOptions::default()).unwrap();

        let cells = game.goals[0].len();
        assert_eq!(analysis.positions(), u64::from(states).pow(cells as u32).to_string());
        assert_eq!(analysis.solvable_positions(), pars.len().to_string(), "{name}");
        let counts = pars.values().counts();
        let by_par = (0..=highest).map(|par| counts[&par].to_string()).collect_vec();
        assert_eq!(analysis.by_par(), Some(by_par), "{name}");

        let hardest = digits(analysis.hardest().board());
        let found = [pars[&hardest], analysis.hardest_par(), analysis.upper_bound()];
        assert_eq!(found, [highest; 3], "{name}");
        let plans = game.plans().filter(|plan| game.goals.contains(&game.played(&hardest, plan)));
        assert_eq!(analysis.plans_each(), plans.count().to_string(), "{name}");

        let kernel = game.plans().filter(|plan| game.played(&hardest, plan) == hardest);
        let quiet = analysis.quiet().map(|presses| digits(&presses)).collect_vec();
        let span = game.distances(&[vec![0; game.effects.len()]], &quiet).into_keys();
        assert_eq!(span.collect::<HashSet<_>>(), kernel.collect(), "{name}");

        // With no time to count, the bound comes from the kernel alone.
        let hurried = puzzle.analyze(&no_time).unwrap();
        assert!(hurried.upper_bound() >= highest, "{name}");
        assert_eq!(pars[&digits(hurried.hardest().board())], hurried.hardest_par(), "{name}");
    }
}

fn square(side: usize, states: u8, options: &SearchOptions) -> Analysis {
    let rules = Rules::default().states(states).shape(side, side);
    Puzzle::filled(0, rules).unwrap().analyze(options).unwrap()
}

fn solved_par(analysis: &Analysis) -> u64 {
    analysis.hardest().solve(&SearchOptions::default()).unwrap().plan().unwrap().count()
}

fn text(analysis: &Analysis) -> String {
    let mut text = Vec::new();
    analysis.write(&mut text).unwrap();
    String::from_utf8(text).unwrap()
}

/// OEIS A079873, after Jaap Scherphuis. It prints 476,104 for par 7, but only 467,104 gives the sum 2²³.
#[test]
fn the_classic_board_has_the_published_counts() {
    let published = [
        1, 25, 300, 2300, 12650, 53130, 176176, 467104, 982335, 1596279, 1935294, 1684446, 1004934,
        383670, 82614, 7350,
    ];
    let analysis = square(5, 2, &SearchOptions::default());
    assert_eq!(analysis.by_par().unwrap(), published.map(|count| count.to_string()));
    assert_eq!(solved_par(&analysis), 15);
    assert!(text(&analysis).contains("The hardest positions have par 15."));
}

/// The hardest pars are from William Boyles, <https://github.com/wmboyles/LightsOut-Math>.
#[test]
fn the_bound_alone_meets_the_published_pars() {
    let no_time = SearchOptions::default().time_limit(Duration::ZERO);
    for (side, par) in [(4, 7), (5, 15), (11, 65), (14, 123), (17, 199)] {
        let analysis = square(side, 2, &no_time);
        assert_eq!((analysis.by_par(), analysis.upper_bound()), (None, par));
        assert!(!text(&analysis).contains("hardest"));
    }
}

#[test]
fn counts_beyond_a_word_add_up_and_do_not_depend_on_threads() {
    let one_thread = SearchOptions::default().threads(NonZeroUsize::MIN);
    // The first has no kernel, and the second has regions of 72 buttons.
    for (side, states, par) in [(7, 10, None), (17, 2, Some(199))] {
        let analysis = square(side, states, &SearchOptions::default());
        let counts = analysis.by_par().unwrap();
        let sum: BigUint = counts.iter().map(|count| count.parse::<BigUint>().unwrap()).sum();
        assert_eq!(sum.to_string(), analysis.solvable_positions());
        assert_eq!(counts[1], (side * side).to_string());
        assert_eq!(solved_par(&analysis), par.unwrap_or(counts.len() as u64 - 1));
        assert_eq!(analysis.hardest(), square(side, states, &one_thread).hardest());
    }
}

#[test]
fn a_cancelled_analysis_keeps_what_is_known() {
    let flag = Arc::new(AtomicBool::new(false));
    let options = SearchOptions::default().cancel_on(flag.clone());
    let analysis = square(5, 3, &options.on_progress(move |_| flag.store(true, Relaxed)));
    assert_eq!(analysis.solvable_positions(), 3u64.pow(22).to_string());
    assert_eq!(analysis.by_par(), None);
    assert_eq!(solved_par(&analysis), analysis.hardest_par());
    assert!(text(&analysis).contains("interrupted"));
}

#[test]
fn a_stopped_analysis_never_gives_the_goal_as_its_hardest_board() {
    let no_time = SearchOptions::default().time_limit(std::time::Duration::ZERO);
    for (side, states) in [(3, 2), (4, 2), (5, 2), (5, 3), (9, 2), (4, 4)] {
        let analysis = square(side, states, &no_time);
        assert!(!analysis.hardest().is_solved(), "{side} {states}");
        assert_eq!(solved_par(&analysis), analysis.hardest_par());
    }
}

#[test]
fn json_has_strings_for_counts_and_rows_for_quiet_patterns() {
    // Both buttons toggle both cells.
    let analysis = "00".parse::<Puzzle>().unwrap().analyze(&SearchOptions::default()).unwrap();
    let mut json = Vec::new();
    analysis.write_json(&mut json).unwrap();
    let expected = concat!(
        r#"{"positions":"4","solvable_positions":"2","plans_each":"2","quiet":[["11"]],"#,
        r#""by_par":["1","1"],"hardest":{"board":"11","par":1,"upper_bound":1}}"#,
        "\n"
    );
    assert_eq!(String::from_utf8(json).unwrap(), expected);
}
