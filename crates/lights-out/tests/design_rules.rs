//! Levels and analyses under every combination of rules, against a search that only plays presses.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use itertools::Itertools;
use lights_out::{
    Buttons, DigitGrid, Goal, Level, LevelOptions, Picture, Puzzle, Random, Rules, SearchOptions,
    Shortfall,
};
use pretty_assertions::assert_eq;

type Board = Vec<i32>;

/// A row of lights, in plain terms.
#[derive(Debug)]
struct Game {
    sizes: Vec<i32>,
    /// The amount for each light, the cost, and the light that must be on.
    buttons: Vec<(Vec<i32>, u64, Option<usize>)>,
    /// `None` for a free light.
    goal: Vec<Option<i32>>,
    is_uniform: bool,
    two_way: bool,
    no_wrap: bool,
    lit_only: bool,
    puzzle: Puzzle,
}

fn row(states: &[u8]) -> Picture {
    Picture::from_fn(1, states.len(), |_, col| Some(states[col]))
}

fn board(puzzle: &Puzzle) -> Board {
    let picture = puzzle.board();
    (0..picture.size().1).map(|col| picture.number(0, col).unwrap() as i32).collect()
}

/// A picture of one row, or a list of buttons with amounts.
fn random_game(random: &mut Random, may_be_ordered: bool) -> Game {
    let is_picture = random.chance(40);
    let states = [2, 2, 3, 4, 5, 6, 12, 256][random.below(8)];
    let lights = 1 + random.below([5, 4, 2, 1][[2, 4, 12, 256].partition_point(|&it| it < states)]);
    let is_mixed = states < 256 && random.chance(30);
    let size = |_| if is_mixed { [2, 3, 4][random.below(3)] } else { states };
    let sizes: Vec<i32> = (0..lights).map(size).collect();
    let mut rules = Rules::default().sizes(&sizes.iter().map(|&size| size as u16).collect_vec());
    let mut effects = Vec::new();
    for button in 0..if is_picture { lights } else { 1 + random.below(5) } {
        let amount = |light: usize| match is_picture {
            true => (light.abs_diff(button) <= 1).into(),
            false => [0, 0, 0, 1, 1, 1, -1, 2][random.below(8)],
        };
        effects.push((0..lights).map(amount).collect::<Vec<i32>>());
    }
    if !is_picture {
        let lists = effects.iter().map(|amounts| amounts.iter().copied().enumerate().collect());
        rules = rules.buttons(Buttons::new(lights, lists.collect()).unwrap());
    }
    let (has_costs, has_locks, has_free) =
        (random.chance(40), random.chance(25), random.chance(30));
    let unit = [1, 1, 2, 100][random.below(4)];
    let costs = effects
        .iter()
        .map(|_| if has_costs { unit * (1 + random.below(3) as u16) } else { 1 })
        .collect_vec();
    let locked = effects.iter().map(|_| has_locks && random.chance(30)).collect_vec();
    let free = (0..lights).map(|_| u8::from(has_free && random.chance(40))).collect_vec();
    let is_uniform = !is_mixed && random.chance(25);
    let state = if is_uniform { 0 } else { random.below(2) as u8 };
    let (two_way, no_wrap) = (random.chance(40), may_be_ordered && random.chance(30));
    let lit_only = may_be_ordered && is_picture && random.chance(50);
    rules = rules.two_way(two_way).no_wrap(no_wrap).lit_only(lit_only);
    rules = rules.goal(if is_uniform { Goal::Uniform } else { Goal::State(state) });
    rules = if has_costs { rules.costs(&costs) } else { rules };
    rules = if has_locks { rules.locked(&locked) } else { rules };
    rules = if has_free { rules.free(row(&free)) } else { rules };
    let button = |at: usize| (effects[at].clone(), costs[at].into(), lit_only.then_some(at));
    Game {
        buttons: locked.iter().positions(|locked| !locked).map(button).collect(),
        goal: free.iter().map(|&free| (free == 0).then_some(state.into())).collect(),
        puzzle: Puzzle::from_picture(row(&vec![0; lights]), rules).unwrap(),
        sizes,
        is_uniform,
        two_way,
        no_wrap,
        lit_only,
    }
}

impl Game {
    fn boards(&self) -> impl Iterator<Item = Board> {
        self.sizes.iter().map(|&size| 0..size).multi_cartesian_product()
    }

    /// The par of every solvable position, by relaxing every press until nothing changes.
    fn pars(&self) -> HashMap<Board, u64> {
        let mut sources: HashMap<Board, Vec<(Board, u64)>> = HashMap::new();
        for board in self.boards() {
            for (next, cost) in self.successors(&board) {
                sources.entry(next).or_default().push((board.clone(), cost));
            }
        }
        let goals = self.boards().filter(|board| self.wrong(board) == 0);
        let mut queue: BTreeSet<_> = goals.map(|goal| (0, goal)).collect();
        let mut pars = HashMap::new();
        while let Some((par, board)) = queue.pop_first() {
            let before = sources.remove(&board).unwrap_or_default();
            queue.extend(before.into_iter().map(|(board, cost)| (par + cost, board)));
            pars.entry(board).or_insert(par);
        }
        pars
    }

    /// The fewest lights that differ from a goal.
    fn wrong(&self, board: &Board) -> usize {
        let pairs = board.iter().zip(&self.goal).filter_map(|(&state, &goal)| Some((state, goal?)));
        if self.is_uniform {
            pairs.clone().count()
                - pairs.map(|pair| pair.0).counts().into_values().max().unwrap_or(0)
        } else {
            pairs.filter(|(state, goal)| state != goal).count()
        }
    }

    /// Where one press leads, if it is allowed.
    fn pressed(&self, board: &Board, button: usize, sign: i32) -> Option<Board> {
        let (amounts, _, light) = &self.buttons[button];
        let sum = board.iter().zip(amounts).map(|(state, by)| state + sign * by).collect_vec();
        let next = sum.iter().zip(&self.sizes).map(|(sum, &size)| sum.rem_euclid(size)).collect();
        let is_lit = light.is_none_or(|light| board[light] > 0);
        (is_lit && (!self.no_wrap || sum == next)).then_some(next)
    }

    /// Where each allowed press leads, in reading order, with its cost.
    fn successors(&self, board: &Board) -> Vec<(Board, u64)> {
        let signs = if self.two_way { &[1, -1][..] } else { &[1] };
        let presses = (0..self.buttons.len()).cartesian_product(signs);
        presses
            .filter_map(|(at, &sign)| Some((self.pressed(board, at, sign)?, self.buttons[at].1)))
            .collect()
    }

    fn falls_to_greed(&self, board: &Board) -> bool {
        let (mut board, mut seen) = (board.clone(), BTreeSet::new());
        while self.wrong(&board) > 0 && seen.insert(board.clone()) {
            let best = self.successors(&board).into_iter().min_by_key(|next| self.wrong(&next.0));
            board = best.map_or(board, |next| next.0);
        }
        self.wrong(&board) == 0
    }

    /// The number of plans that cost `left` and press only `button` and later ones. Half a turn is one
    /// plan, whichever way it is made.
    fn plans(&self, board: &Board, button: usize, left: u64) -> usize {
        if button == self.buttons.len() {
            return usize::from(left == 0 && self.wrong(board) == 0);
        }
        let same = (0..board.len()).collect_vec();
        let mut turn = vec![board.clone()];
        loop {
            let next = self.pressed(turn.last().unwrap(), button, 1).unwrap();
            if self.moved(&next, &same) == self.moved(board, &same) {
                break;
            }
            turn.push(next);
        }
        let plans = |(times, next): (usize, &Board)| {
            let presses = if self.two_way { times.min(turn.len() - times) } else { times };
            let left = left.checked_sub(presses as u64 * self.buttons[button].1)?;
            Some(self.plans(next, button + 1, left))
        };
        turn.iter().enumerate().filter_map(plans).sum()
    }

    /// Whether a light makes any difference.
    fn counts(&self, light: usize) -> bool {
        self.goal[light].is_some() || self.no_wrap || self.lit_only
    }

    /// Whether the rules stay the same if each light takes the place of the one in `order`.
    fn is_kept(&self, order: &[usize]) -> bool {
        let described = |order: &[usize]| {
            let lights =
                order.iter().map(|&at| self.counts(at).then(|| (self.sizes[at], self.goal[at])));
            let button = |(amounts, cost, light): &(Vec<i32>, u64, Option<usize>)| {
                let amount = |at: usize| {
                    if self.no_wrap { amounts[at] } else { amounts[at].rem_euclid(self.sizes[at]) }
                };
                let effect = order
                    .iter()
                    .map(|&at| self.counts(at).then(|| (amount(at), *light == Some(at))));
                (effect.collect_vec(), *cost)
            };
            (lights.collect_vec(), self.buttons.iter().map(button).sorted().collect_vec())
        };
        described(order) == described(&(0..order.len()).collect_vec())
    }

    fn moved(&self, board: &Board, order: &[usize]) -> Board {
        order.iter().map(|&at| if self.counts(at) { board[at] } else { 0 }).collect()
    }
}

#[test]
fn every_level_is_found_once_under_any_rules() {
    let (mut random, options) = (Random::new(1), SearchOptions::default());
    for _ in 0..400 {
        let game = random_game(&mut random, true);
        let (pars, lights) = (game.pars(), game.sizes.len());
        let (same, mirrored) = ((0..lights).collect_vec(), (0..lights).rev().collect_vec());
        let mut orders = vec![same.clone(), mirrored.clone()];
        if game.puzzle.is_list() {
            orders = (0..lights).permutations(lights).collect();
        }
        orders.retain(|order| game.is_kept(order));
        let class =
            |board: &Board| orders.iter().map(|order| game.moved(board, order)).min().unwrap();
        let symmetric =
            !game.puzzle.is_list() && lights > 1 && game.is_kept(&mirrored) && random.chance(40);
        let is_wanted =
            |board: &Board| !symmetric || game.moved(board, &same) == game.moved(board, &mirrored);

        let highest = *pars.values().max().unwrap();
        let first =
            random.between(0, highest + 1).min(highest.saturating_sub(random.between(0, 3)));
        let range = first..=first + 4;
        let expected = pars.iter().filter(|(board, par)| range.contains(par) && is_wanted(board));
        let expected: BTreeSet<_> = expected.map(|(board, &par)| (par, class(board))).collect();
        let wanted = LevelOptions::new(range).count(5 * (pars.len() + 1)).symmetric(symmetric);
        let pack = game.puzzle.levels(&wanted, &options).unwrap();
        let found = pack.levels().iter().map(|level| (level.par(), class(&board(level.puzzle()))));
        assert_eq!(found.sorted().collect_vec(), Vec::from_iter(expected), "{game:?}");
        assert!(matches!(pack.shortfall(), Some(Shortfall::NoMore | Shortfall::EmptyPars(_))));
        assert!(pack.levels().iter().all(|level| pars[&board(level.puzzle())] == level.par()));

        let too_high = game.puzzle.levels(&LevelOptions::new(highest + 1..=highest + 1), &options);
        let message = too_high.unwrap().shortfall_message().unwrap();
        let claims = ["", " found"].map(|found| format!("the highest par{found} is {highest}"));
        assert!(claims.iter().any(|claim| message.ends_with(claim)), "{message}: {game:?}");
    }
}

#[test]
fn ratings_and_filters_agree_with_play_under_any_rules() {
    let (mut random, options) = (Random::new(3), SearchOptions::default());
    for _ in 0..300 {
        let game = random_game(&mut random, true);
        if game.sizes[0] == 256 {
            continue;
        }
        let pars = game.pars();
        let par = *pars.values().sorted().nth(random.below(pars.len())).unwrap();
        let wanted = LevelOptions::new(par..=par).count(pars.len()).rated(true);
        let levels = |wanted: LevelOptions| game.puzzle.levels(&wanted, &options);
        let is_ordered = game.no_wrap || game.lit_only;
        let all = levels(wanted.clone()).unwrap();
        let ties = |level: &Level| game.plans(&board(level.puzzle()), 0, par);
        for level in all.levels() {
            let rating = level.rating().unwrap();
            assert_eq!(rating.greedy, game.falls_to_greed(&board(level.puzzle())), "{level:?}");
            assert_eq!(rating.ties, (!is_ordered).then(|| ties(level).into()), "{game:?}");
        }
        for level in levels(wanted.clone().no_shortcut(true)).unwrap().levels() {
            assert!(!game.falls_to_greed(&board(level.puzzle())), "{level:?}");
        }
        match levels(wanted.clone().unique(true)) {
            Ok(unique) => {
                let expected = all.levels().iter().filter(|level| ties(level) == 1).count();
                assert_eq!(unique.levels().iter().map(ties).collect_vec(), vec![1; expected]);
            }
            Err(error) => assert!(is_ordered && error.to_string().starts_with("`unique`")),
        }
        let skip = random.below(all.levels().len() + 1);
        let next = levels(wanted.skip(skip).count(1)).unwrap();
        assert_eq!(next.levels().first(), all.levels().get(skip));
    }
}

#[test]
fn an_analysis_counts_every_position_under_unordered_rules() {
    let (mut random, options) = (Random::new(2), SearchOptions::default());
    for _ in 0..600 {
        let game = random_game(&mut random, false);
        let pars = game.pars();
        let highest = *pars.values().max().unwrap();
        let counts = pars.values().counts();
        let by_par = (0..=highest).map(|par| counts.get(&par).unwrap_or(&0).to_string()).collect();
        let analysis = game.puzzle.analyze(&options).unwrap();
        assert_eq!(analysis.positions(), game.boards().count().to_string(), "{game:?}");
        assert_eq!(analysis.solvable_positions(), pars.len().to_string(), "{game:?}");
        assert_eq!(analysis.by_par(), Some(by_par), "{game:?}");
        assert_eq!((analysis.hardest_par(), pars[&board(analysis.hardest())]), (highest, highest));

        // With no memory for a count, the hardest position is searched for, and the bound is a formula.
        let rough = game.puzzle.analyze(&options.clone().memory_limit(0)).unwrap();
        assert_eq!(pars[&board(rough.hardest())], rough.hardest_par(), "{game:?}");
        assert!(rough.upper_bound() >= highest, "{game:?}");
    }
}

#[test]
fn an_analysis_refuses_rules_that_forbid_presses() {
    let square = || Rules::default().shape(3, 3);
    let puzzles = [
        ("`no-wrap`", Puzzle::filled(0, square().no_wrap(true))),
        ("`lit-only`", Puzzle::filled(0, square().lit_only(true))),
        ("`counters`", Puzzle::from_counters(&[1], vec![vec![0]], Rules::default())),
    ];
    for (name, puzzle) in puzzles {
        let error = puzzle.unwrap().analyze(&SearchOptions::default()).unwrap_err();
        assert!(error.to_string().contains(name), "{error}");
    }
}

#[test]
fn all_levels_of_counters_are_found() {
    // One button raises both counters, so the par of (a, b) is the larger. They may be swapped.
    let puzzle =
        Puzzle::from_counters(&[0, 0], vec![vec![0], vec![1], vec![0, 1]], Rules::default());
    let pack = puzzle
        .unwrap()
        .levels(&LevelOptions::new(0..=3).count(50), &SearchOptions::default())
        .unwrap();
    let found = pack
        .levels()
        .iter()
        .map(|level| (level.par(), board(level.puzzle()).into_iter().sorted().collect_vec()));
    let expected = (0..=3).flat_map(|par| (0..=par).map(move |less| (par as u64, vec![less, par])));
    assert_eq!(found.sorted().collect_vec(), expected.collect_vec());
    assert_eq!(pack.shortfall(), Some(&Shortfall::NoMore));
}

#[test]
fn shapes_with_many_positions_get_their_levels() {
    let square = |side| Rules::default().shape(side, side);
    let costs = (0..49).map(|button| 2 + button % 7).collect_vec();
    let counters = vec![vec![0, 1], vec![1, 2], vec![2], vec![0, 2, 3], vec![3]];
    let shapes = [
        (Puzzle::filled(0, square(5).lit_only(true)), 1..=16, false),
        (Puzzle::filled(0, square(6).lit_only(true)), 8..=12, true),
        (Puzzle::filled(0, square(7).costs(&costs)), 20..=150, false),
        (Puzzle::filled(0, square(3).states(26).two_way(true)), 5..=90, false),
        (
            Puzzle::filled(0, square(3).states(7).goal(Goal::State(3)).two_way(true).no_wrap(true)),
            3..=12,
            false,
        ),
        (Puzzle::from_counters(&[0; 4], counters, Rules::default()), 10..=5_000_000, false),
    ];
    let options = SearchOptions::default();
    for (puzzle, pars, symmetric) in shapes {
        let wanted = LevelOptions::new(pars.clone()).count(5).symmetric(symmetric);
        let pack = puzzle.unwrap().levels(&wanted, &options).unwrap();
        assert_eq!(pack.shortfall(), None, "{pars:?}");
        let by_par: BTreeMap<_, _> =
            pack.levels().iter().map(|level| (level.par(), level)).collect();
        assert!(
            by_par.len() == 5
                && by_par.contains_key(pars.start())
                && by_par.contains_key(pars.end())
        );
        for level in pack.levels() {
            let mut game = level.puzzle().clone();
            game.play(&game.steps(level.plan())).unwrap();
            assert!(game.is_solved());
        }
    }
}
