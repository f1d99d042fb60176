//! Every combination of rules on small random puzzles, against a search that only plays presses.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashMap};

use itertools::{Itertools, iproduct};
use lights_out::{
    Buttons, DigitGrid, Goal, NoPlan, Picture, Puzzle, Random, Rules, SearchOptions, Size,
    Solution, Step, Verdict,
};
use pretty_assertions::assert_eq;

/// A puzzle as plain data, which shares no code with the solver.
#[derive(Debug)]
struct Game {
    sizes: Vec<i32>,
    /// For each button, what it adds to each light. Button i belongs to light i.
    amounts: Vec<Vec<i32>>,
    costs: Vec<u16>,
    locked: Vec<bool>,
    goals: Vec<Vec<Option<i32>>>,
    two_way: bool,
    no_wrap: bool,
    lit_only: bool,
}

impl Game {
    fn pressed(&self, position: &[i32], button: usize, sign: i32) -> Option<Vec<i32>> {
        if self.locked[button]
            || (sign < 0 && !self.two_way)
            || (self.lit_only && position[button] == 0)
        {
            return None;
        }
        let moved = |light: usize| {
            let state = position[light] + sign * self.amounts[button][light];
            let wrapped = state.rem_euclid(self.sizes[light]);
            (!self.no_wrap || state == wrapped).then_some(wrapped)
        };
        (0..position.len()).map(moved).collect()
    }

    fn is_solved(&self, position: &[i32]) -> bool {
        let fits = |(goal, state): (&Option<i32>, &i32)| goal.is_none_or(|goal| goal == *state);
        self.goals.iter().any(|goal| goal.iter().zip(position).all(fits))
    }

    /// The least cost of every position that can be reached, by Dijkstra's algorithm.
    fn distances(&self, start: &[i32]) -> HashMap<Vec<i32>, u64> {
        let mut distances = HashMap::new();
        let mut queue = BinaryHeap::from([Reverse((0, start.to_vec()))]);
        while let Some(Reverse((cost, position))) = queue.pop() {
            if distances.contains_key(&position) {
                continue;
            }
            for (button, sign) in iproduct!(0..self.amounts.len(), [1, -1]) {
                let next = self.pressed(&position, button, sign);
                queue
                    .extend(next.map(|next| Reverse((cost + u64::from(self.costs[button]), next))));
            }
            distances.insert(position, cost);
        }
        distances
    }

    fn least(&self, start: &[i32]) -> Option<u64> {
        self.distances(start)
            .into_iter()
            .filter(|(end, _)| self.is_solved(end))
            .map(|found| found.1)
            .min()
    }
}

fn picture((rows, cols): (usize, usize), cells: &[i32]) -> Picture {
    Picture::from_fn(rows, cols, |row, col| Some(cells[row * cols + col] as u8))
}

fn cells(picture: &Picture) -> Vec<i32> {
    let (rows, cols) = picture.size();
    iproduct!(0..rows, 0..cols).map(|(row, col)| picture.number(row, col).unwrap() as i32).collect()
}

/// The bits of `choice` turn on one rule each.
fn random_game(choice: usize, random: &mut Random) -> (Game, Puzzle) {
    let [
        has_amounts,
        is_mixed,
        two_way,
        has_costs,
        has_locks,
        has_free,
        no_wrap,
        lit_only,
        subtract,
    ] = std::array::from_fn(|bit| choice >> bit & 1 == 1);
    let shape = if has_amounts {
        (1, 1 + random.below(3))
    } else {
        [(1, 3), (2, 2), (3, 1)][random.below(3)]
    };
    let lights = shape.0 * shape.1;
    let mut size = || [2, 3, 4, 5, 6, 12][random.below(if lights > 3 { 5 } else { 6 })];
    let sizes = if is_mixed { (0..lights).map(|_| size()).collect() } else { vec![size(); lights] };
    let mut rules = Rules::default().two_way(two_way).no_wrap(no_wrap).lit_only(lit_only);
    let listed = sizes.iter().map(|&size| size as u16).take(if is_mixed { lights } else { 1 });
    rules = rules.sizes(&listed.collect_vec()).subtract(subtract);

    let buttons = if has_amounts && !lit_only { 1 + random.below(4) } else { lights };
    let mut amount = |button: usize, light: usize| match has_amounts {
        true => random.below(6) as i32 - 2,
        false => {
            let apart = (button / shape.1).abs_diff(light / shape.1)
                + (button % shape.1).abs_diff(light % shape.1);
            i32::from(apart <= 1)
        }
    };
    let mut amounts =
        (0..buttons).map(|b| (0..lights).map(|l| amount(b, l)).collect_vec()).collect_vec();
    if has_amounts {
        let line = |(button, row): (usize, &Vec<i32>)| {
            format!(
                "v{button}: {}",
                row.iter().enumerate().map(|(light, by)| format!("v{light} {by:+}")).join(", ")
            )
        };
        let text = amounts.iter().enumerate().map(line).join("\n");
        rules = rules.buttons(Buttons::read(text.as_bytes()).unwrap());
    }
    amounts.iter_mut().flatten().for_each(|amount| *amount *= if subtract { -1 } else { 1 });

    let costs =
        (0..buttons).map(|_| if has_costs { 1 + random.below(9) as u16 } else { 1 }).collect_vec();
    let locked = (0..buttons).map(|_| has_locks && random.chance(30)).collect_vec();
    let free = (0..lights).map(|_| i32::from(has_free && random.chance(30))).collect_vec();
    let mut position =
        || sizes.iter().map(|&size| random.below(size as usize) as i32).collect_vec();
    let (start, mut goals) = (position(), vec![position()]);
    rules = rules.goal(Goal::Board(picture(shape, &goals[0])));
    if !is_mixed && random.chance(25) {
        goals = (0..sizes[0]).map(|state| vec![state; lights]).collect();
        rules = rules.goal(Goal::Uniform);
    }
    rules = if has_costs { rules.costs(&costs) } else { rules };
    rules = if has_locks { rules.locked(&locked) } else { rules };
    rules = if has_free { rules.free(picture(shape, &free)) } else { rules };
    let counted = |goal: Vec<i32>| {
        goal.into_iter().zip(&free).map(|(state, &free)| (free == 0).then_some(state)).collect()
    };
    let goals = goals.into_iter().map(counted).collect();
    let puzzle = Puzzle::from_picture(picture(shape, &start), rules).unwrap();
    (Game { sizes, amounts, costs, locked, goals, two_way, no_wrap, lit_only }, puzzle)
}

fn all_games(rounds: usize) -> impl Iterator<Item = (Game, Puzzle)> {
    let mut random = Random::new(1);
    (0..rounds << 9).map(move |choice| random_game(choice, &mut random))
}

/// Checks the evidence of `solution` by the rules of `game`.
fn check_evidence(game: &Game, puzzle: &Puzzle, solution: &Solution) {
    let start = cells(puzzle.board());
    if let Some(plan) = solution.plan() {
        let (mut position, mut count, mut cost) = (start, 0, 0);
        for Step { button, times, .. } in puzzle.steps(plan) {
            for _ in 0..times.abs() {
                position =
                    game.pressed(&position, button, times.signum() as i32).expect("a legal press");
                (count, cost) = (count + 1, cost + u64::from(game.costs[button]));
            }
        }
        assert!(game.is_solved(&position) && plan.is_optimal(), "{game:?}");
        assert_eq!(
            (plan.count(), plan.cost().unwrap_or(count), plan.lower_bound()),
            (count, cost, cost)
        );
    } else if let Some(witness) = solution.witness() {
        let weights = cells(witness);
        let modulus =
            (1..).find(|multiple| game.sizes.iter().all(|size| multiple % size == 0)).unwrap();
        let sum = |states: &[i32]| {
            weights.iter().zip(states).map(|(a, b)| a * b).sum::<i32>().rem_euclid(modulus)
        };
        assert!(
            game.distances(&start).keys().all(|position| sum(position) == sum(&start)),
            "{game:?}"
        );
        for goal in &game.goals {
            assert!(goal.iter().zip(&weights).all(|(goal, &weight)| goal.is_some() || weight == 0));
            assert_ne!(
                sum(&goal.iter().map(|state| state.unwrap_or(0)).collect_vec()),
                sum(&start)
            );
        }
    } else {
        assert_eq!(
            solution.no_plan(),
            Some(NoPlan::Searched(game.distances(&start).len() as u64)),
            "{game:?}"
        );
    }
}

#[test]
fn every_combination_gets_the_least_cost_with_evidence() {
    let search = SearchOptions::default();
    let mut kinds = [0; 3];
    for (game, puzzle) in all_games(8) {
        let solution = puzzle.solve(&search).unwrap();
        let cost = solution.plan().map(|plan| plan.cost().unwrap_or(plan.count()));
        assert_eq!(cost, game.least(&cells(puzzle.board())), "{game:?}\n{puzzle}");
        check_evidence(&game, &puzzle, &solution);
        kinds[usize::from(cost.is_none()) + usize::from(solution.witness().is_some())] += 1;
    }
    assert!(kinds.iter().all(|&count| count > 200), "{kinds:?}");
}

#[test]
fn every_combination_is_written_checked_explained_and_generated() {
    let search = SearchOptions::default();
    let mut random = Random::new(2);
    for (game, puzzle) in all_games(2) {
        let read = Puzzle::read(puzzle.to_string().as_bytes(), puzzle.rules().clone());
        assert_eq!(read.as_ref().ok(), Some(&puzzle), "{read:?}");

        let solution = puzzle.solve(&search).unwrap();
        let mut output = Vec::new();
        puzzle.write_solution(&solution, &mut output).unwrap();
        let verdict = puzzle.check(&output[..], &search);
        assert!(verdict.is_ok(), "{verdict:?} {game:?}");
        assert_eq!(puzzle.check(&b"IMPOSSIBLE"[..], &search).is_ok(), solution.plan().is_none());
        let page = puzzle.explain(&search).unwrap().to_html("");
        assert_eq!(page.contains("IMPOSSIBLE"), solution.plan().is_none());

        let (rows, cols) = puzzle.board().size();
        let planted =
            Puzzle::generators()[0].make(puzzle.rules(), &mut random, Size::rectangle(rows, cols));
        assert!(game.least(&cells(planted.unwrap().board())).is_some(), "{game:?}");
    }
}

#[test]
fn ties_and_typos_match_exhaustion() {
    let search = SearchOptions::default();
    for (game, puzzle) in all_games(2).filter(|(game, _)| !game.no_wrap && !game.lit_only) {
        let start = cells(puzzle.board());
        let typos = puzzle.likely_typos().unwrap();
        let typos =
            typos.iter().map(|typo| typo.row * puzzle.board().size().1 + typo.col).collect_vec();
        let Some(least) = game.least(&start) else {
            let is_typo = |&light: &usize| {
                let changed = |state| [&start[..light], &[state], &start[light + 1..]].concat();
                (0..game.sizes[light]).any(|state| game.least(&changed(state)).is_some())
            };
            assert_eq!(typos, (0..start.len()).filter(is_typo).collect_vec(), "{game:?}");
            continue;
        };
        assert!(typos.is_empty());
        // A button has as many different uses as it takes presses to bring back the lights that count.
        let game = &game;
        let uses = |button: usize| {
            let is_back = |times: i32, light: usize| {
                game.goals[0][light].is_none()
                    || times * game.amounts[button][light] % game.sizes[light] == 0
            };
            let order = (1..)
                .find(|&times| {
                    game.locked[button] || (0..start.len()).all(|light| is_back(times, light))
                })
                .unwrap();
            (0..order).map(
                move |times| if game.two_way && 2 * times > order { times - order } else { times },
            )
        };
        let is_tie = |plan: &Vec<i32>| {
            let cost: i32 = plan
                .iter()
                .zip(&game.costs)
                .map(|(times, &cost)| times.abs() * i32::from(cost))
                .sum();
            let end = |light: usize| {
                let added: i32 =
                    plan.iter().zip(&game.amounts).map(|(times, row)| times * row[light]).sum();
                (start[light] + added).rem_euclid(game.sizes[light])
            };
            cost as u64 == least && game.is_solved(&(0..start.len()).map(end).collect_vec())
        };
        let plans = (0..game.amounts.len()).map(|button| uses(button).collect_vec());
        let expected = plans.multi_cartesian_product().filter(is_tie).count();
        assert_eq!(
            puzzle.solve_all(5, &search).unwrap().count(),
            Some(&expected.into()),
            "{game:?}"
        );
    }
}

#[test]
fn a_wrong_list_of_steps_is_told_its_fault() {
    let rules =
        Rules::default().states(3).no_wrap(true).two_way(true).locked(&[false, false, true]);
    let puzzle = Puzzle::read(&b"110"[..], rules).unwrap();
    let [first, last] = ["row 1, column 1", "row 1, column 3"];
    for (output, fault) in [
        (format!("2\n1. {first}, 2 times"), "would take row 1, column 1 past its end"),
        (format!("1\n1. {last}"), "is locked"),
        (format!("1\n1. {first}"), "row 1, column 1 is in state 2, not 0"),
        (format!("2\n1. {first}, backwards"), "the count says 2"),
        (format!("3\n1. {first}\n2. {first}, 2 times, backwards"), "3 presses where 1 will do"),
    ] {
        let verdict = puzzle.check(output.as_bytes(), &SearchOptions::default());
        assert!(
            matches!(&verdict, Err(Verdict::Wrong(reason)) if reason.contains(fault)),
            "{verdict:?}"
        );
    }
}

#[test]
fn buttons_read_alike_in_every_form() {
    let amounts = |buttons: Buttons| {
        let puzzle = Puzzle::filled(0, Rules::default().states(5).buttons(buttons)).unwrap();
        [0, 1].map(|button| puzzle.amounts(0, button).unwrap())
    };
    for text in [
        "x: v2, v2, v10 -1\ny: v10+3",
        "```\n# two rings\nx : v10 −1, v2 +2,\ny: v10 + 3 # note\n```",
        "2 -1\n0 3",
        ",a,b\nx,+2,-1\ny,,3\n,,",
        "sep=;\n;a;b\r\n\"x 1\";2.0;-1\r\ny;0;3",
        "button\ta\tb\nx\t2\t-1\ny\t0\t3",
        "  a  b\nx 2 -1\ny 0  3",
        "| | a | b |\n|---|:-:|---|\n| **x** | 2 | -1 |\n| y | 0 | 3 |",
        ",,a,b,\n,x,2,-1,\n,y,0,3,",
        "m = [[2, -1], [0, 3]]",
    ] {
        let buttons =
            Buttons::read(text.as_bytes()).unwrap_or_else(|error| panic!("{text}: {error}"));
        assert_eq!(
            amounts(buttons),
            [vec![((0, 0), 2), ((0, 1), -1)], vec![((0, 1), 3)]],
            "{text}"
        );
    }
    for text in [
        "",
        "x: a\nx: b",
        "x: a 2, a",
        "x: a b",
        "x: a-1",
        "x: a*2",
        "x: a\nb",
        "1 2\n3",
        "1 1.5",
        "x: a -",
    ] {
        assert!(Buttons::read(text.as_bytes()).is_err(), "{text}");
    }
}

#[test]
fn a_named_position_must_give_each_light_once() {
    let buttons = Buttons::read("x: front door, b".as_bytes()).unwrap();
    let rules = Rules::default().states(3).labels(&["low", "mid", "high"]).buttons(buttons);
    let read = |text: &str| {
        Puzzle::read(text.as_bytes(), rules.clone()).map_err(|error| error.to_string())
    };
    for text in
        ["front door=high b=mid", "b = mid,\nfront door = high", "mid high", "['mid', 'high']"]
    {
        assert_eq!(cells(read(text).unwrap().board()), [1, 2], "{text}");
    }
    for (text, fault) in [
        ("b=mid", "front door"),
        ("b=mid b=low", "twice"),
        ("c=low b=low", "name"),
        ("b=2", "labels"),
    ] {
        assert!(read(text).unwrap_err().contains(fault), "{text}");
    }
}

#[test]
fn a_stopped_search_claims_neither_a_plan_nor_that_there_is_none() {
    // The plan is long, so the clock is read before it is found.
    let lit = |row, col| Some(u8::from((row, col) == (4, 4) || (row, col) == (0, 1)));
    let puzzle =
        Puzzle::from_picture(Picture::from_fn(10, 10, lit), Rules::default().lit_only(true))
            .unwrap();
    let solution =
        puzzle.solve(&SearchOptions::default().time_limit(std::time::Duration::ZERO)).unwrap();
    let unordered = Puzzle::from_picture(puzzle.board().clone(), Rules::default()).unwrap();
    let fewest = unordered.solve(&SearchOptions::default()).unwrap().plan().unwrap().count();
    let Some(NoPlan::Stopped { lower_bound, .. }) = solution.no_plan() else {
        panic!("{solution:?}")
    };
    assert!(lower_bound >= fewest, "the unordered minimum is a bound");
    assert!(solution.witness().is_none());
    let (mut text, mut json) = (Vec::new(), Vec::new());
    puzzle
        .write_solution(&solution, &mut text)
        .and(puzzle.write_json(&solution, &mut json))
        .unwrap();
    assert_eq!(text, b"UNKNOWN\n");
    assert!(json.starts_with(br#"{"solvable":null,"#));
}

#[test]
fn a_row_or_a_column_of_totals_gets_a_warning() {
    let warnings = |text: &str| Buttons::read(text.as_bytes()).unwrap().warnings().len();
    assert_eq!(warnings(",a,b\nx,1,2\ny,0,1\nTotal,1,3\n"), 1);
    assert_eq!(warnings(",a,b,Sum\nx,1,2,3\ny,0,1,1\n"), 1);
    assert_eq!(warnings(",a,b\nx,1,2\ny,0,1\nz,1,1\n"), 0);
}
