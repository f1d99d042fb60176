use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashMap};
use std::sync::Arc;
use std::time::Duration;

use decoder::{Decoder, Matrix, Search};
use grid_core::SearchOptions;
use grid_core::random::Random;

use super::*;
use crate::machine::{Button, Position};

/// Runs the search as the solver does. `None` if the unordered puzzle has no plan.
fn solve(machine: &Machine, start: &[u32], options: &SearchOptions) -> Option<Found> {
    let modulus = (2..).find(|number| machine.sizes.iter().all(|size| number % size == 0)).unwrap();
    let scaled = |cell: usize, amount: i64| {
        let scale =
            if machine.goals[0][cell].is_some() { modulus / machine.sizes[cell] } else { 0 };
        (amount * i64::from(scale)).rem_euclid(modulus.into()) as u16
    };
    let mut matrix = Matrix::new(modulus as u16, start.len());
    for button in &machine.buttons {
        matrix.push_column(
            button.effect.iter().map(|&(at, amount)| (at as u32, scaled(at, amount.into()))),
        );
    }
    matrix.set_costs(machine.buttons.iter().map(|button| button.cost).collect());
    matrix.set_two_way(machine.is_two_way);
    let targets = |position: &[u32]| {
        let change = |(cell, wanted): (usize, &Option<u32>)| {
            scaled(cell, i64::from(wanted.unwrap_or(0)) - i64::from(position[cell]))
        };
        machine
            .goals
            .iter()
            .map(|goal| goal.iter().enumerate().map(change).collect_vec())
            .collect_vec()
    };
    let whole = Search::new(options);
    let decoder = Decoder::new(Arc::new(matrix), &whole.budget()).unwrap();
    targets(start).iter().find_map(|target| decoder.any_plan(target))?;
    let relaxed = Relaxation { decoder: &decoder, targets: &targets };
    Some(search(machine, start, &relaxed, &whole.budget()).unwrap())
}

/// The legal presses, with their costs and the positions after them.
fn presses(machine: &Machine, position: &[u32]) -> Vec<((usize, i64), u64, Position)> {
    let directions = if machine.is_two_way { &[1, -1][..] } else { &[1] };
    let play = |(button, &times): (usize, &i64)| {
        let mut next = position.to_vec();
        machine.press(&mut next, button, times).ok()?;
        Some(((button, times), machine.buttons[button].cost.into(), next))
    };
    (0..machine.buttons.len()).cartesian_product(directions).filter_map(play).collect()
}

/// The right answer, from the distance to the goal of every position that can be reached.
fn by_dijkstra(machine: &Machine, start: &[u32]) -> Found {
    let mut sources: HashMap<Position, Vec<(u64, Position)>> = [(start.to_vec(), vec![])].into();
    let mut unseen = vec![start.to_vec()];
    while let Some(position) = unseen.pop() {
        for (_, cost, next) in presses(machine, &position) {
            if !sources.contains_key(&next) {
                unseen.push(next.clone());
            }
            sources.entry(next).or_default().push((cost, position.clone()));
        }
    }
    let goals = sources.keys().filter(|position| machine.is_solved(position));
    let mut queue: BinaryHeap<_> = goals.map(|goal| Reverse((0, goal))).collect();
    let mut distances = HashMap::new();
    while let Some(Reverse((distance, position))) = queue.pop() {
        if !distances.contains_key(position) {
            distances.insert(position.clone(), distance);
            queue.extend(
                sources[position].iter().map(|(cost, from)| Reverse((distance + cost, from))),
            );
        }
    }
    let Some(&lower_bound) = distances.get(start) else {
        return Found::Exhausted(sources.len() as u64);
    };
    let (mut position, mut plan) = (start.to_vec(), Vec::new());
    while distances[&position] > 0 {
        let best = presses(machine, &position).into_iter().filter(|(_, cost, next)| {
            distances.get(next).is_some_and(|left| left + cost == distances[&position])
        });
        let (press, _, next) = best.min_by_key(|(press, ..)| plan.last() != Some(press)).unwrap();
        plan.push(press);
        position = next;
    }
    let runs = plan.into_iter().dedup_with_count();
    let steps = runs.map(|(times, (button, sign))| (button, sign * times as i64)).collect();
    Found::Plan { steps, lower_bound, stop: None }
}

/// The cost of `steps`, which must be legal and reach the goal.
fn played(machine: &Machine, start: &[u32], steps: &[(usize, i64)]) -> u64 {
    let mut position = start.to_vec();
    steps.iter().for_each(|&(button, times)| machine.press(&mut position, button, times).unwrap());
    assert!(machine.is_solved(&position));
    steps
        .iter()
        .map(|&(at, times)| times.unsigned_abs() * u64::from(machine.buttons[at].cost))
        .sum()
}

/// A few lights among `cells`, of which the others are missing. Half are graphs of two states.
fn random_machine(random: &mut Random, cells: usize) -> (Machine, Position) {
    let is_graph = random.chance(50);
    let mut lights = (0..cells).collect_vec();
    random.shuffle(&mut lights);
    lights.truncate(if is_graph { 3 + random.below(6) } else { 1 + random.below(4) });
    lights.sort_unstable();
    let mut sizes = vec![1; cells];
    lights
        .iter()
        .for_each(|&at| sizes[at] = if is_graph { 2 } else { [2, 3, 4, 6, 8][random.below(5)] });
    let edges =
        lights.iter().copied().array_combinations().filter(|_| random.chance(35)).collect_vec();
    let (is_lit_only, most_cost) =
        (is_graph || random.chance(50), [1, 1, 3, 1000][random.below(4)]);
    let mut buttons = Vec::new();
    for index in 0..if is_graph { lights.len() } else { 1 + random.below(6) } {
        let own = lights[index % lights.len()];
        let is_near = |at: usize| at == own || edges.contains(&[at.min(own), at.max(own)]);
        let mut amount = |at| {
            if is_graph { is_near(at).into() } else { [0, 0, 1, 1, -1, 2, -3][random.below(7)] }
        };
        let effect = lights.iter().map(|&at| (at, amount(at))).filter(|it| it.1 != 0).collect();
        let cost = random.between(1, most_cost) as u16;
        buttons.push(Button { effect, cost, needs_lit: is_lit_only.then_some(own) });
    }
    buttons.retain(|_| random.chance(95));
    let free = [0, 0, 30, 70][random.below(4)];
    let is_free = (0..cells).map(|_| random.chance(free)).collect_vec();
    let goals = 1 + random.below(2);
    let mut position =
        || sizes.iter().map(|&size| random.below(size as usize) as u32).collect_vec();
    let start = position();
    let mut goal =
        |_| position().into_iter().zip(&is_free).map(|(it, free)| (!free).then_some(it)).collect();
    let goals = (0..goals).map(&mut goal).collect();
    let wraps = is_graph || is_lit_only && random.chance(70);
    (Machine { sizes, buttons, goals, is_two_way: random.chance(50), wraps }, start)
}

#[test]
fn agrees_with_dijkstra_on_small_machines() {
    let (mut random, mut exhausted, mut solved) = (Random::new(1), 0, 0);
    for _ in 0..4000 {
        let cells = [4, 8, 8, 22, 33, 64, 65][random.below(7)];
        let (machine, start) = random_machine(&mut random, cells);
        let Some(found) = solve(&machine, &start, &SearchOptions::default()) else { continue };
        assert_eq!(found, by_dijkstra(&machine, &start), "{machine:?} from {start:?}");
        let any = solve(&machine, &start, &SearchOptions::default().any(true)).unwrap();
        if let (Found::Plan { lower_bound: least, .. }, Found::Plan { steps, lower_bound, .. }) =
            (&found, &any)
        {
            assert!((*lower_bound..=played(&machine, &start, steps)).contains(least));
            solved += 1;
        } else {
            assert_eq!(any, found);
            exhausted += 1;
        }
    }
    assert!(solved > 500 && exhausted > 100, "{solved} and {exhausted}");
}

#[test]
fn the_table_alone_agrees_with_dijkstra() {
    let (mut random, options) = (Random::new(3), SearchOptions::default());
    for _ in 0..2000 {
        let cells = [4, 8, 33, 65][random.below(4)];
        let (machine, start) = random_machine(&mut random, cells);
        let search = Search::new(&options);
        let packed = Packed::new(&machine, &search.budget()).unwrap();
        let (first, mut known) = (packed.pack(start.iter().copied()), Known::default());
        let end = by_table(&machine, &packed, &first, &mut known, &search.budget()).unwrap();
        let positions = if let End::Exhausted(positions) = end { Some(positions) } else { None };
        assert_eq!(found(&packed, known, Ok(positions)), by_dijkstra(&machine, &start));
    }
}

fn lit_only_board(side: usize) -> Machine {
    let distance =
        |a: usize, b: usize| (a / side).abs_diff(b / side) + (a % side).abs_diff(b % side);
    let cells = side * side;
    let button = |own| Button {
        effect: (0..cells).filter(|&cell| distance(cell, own) <= 1).map(|cell| (cell, 1)).collect(),
        cost: 1,
        needs_lit: Some(own),
    };
    let buttons = (0..cells).map(button).collect();
    Machine {
        sizes: vec![2; cells],
        buttons,
        goals: vec![vec![Some(0); cells]],
        is_two_way: false,
        wraps: true,
    }
}

#[test]
fn a_large_board_gets_a_plan_within_its_memory() {
    let (machine, mut random) = (lit_only_board(20), Random::new(2));
    let start = (0..400).map(|_| random.below(2) as u32).collect_vec();
    let found = solve(&machine, &start, &SearchOptions::default().memory_limit(32 << 20));
    let Some(Found::Plan { steps, lower_bound, stop }) = found else { panic!("{found:?}") };
    assert!(matches!(stop, None | Some(Stop::Memory)));
    assert!((lower_bound..lower_bound + 30).contains(&played(&machine, &start, &steps)));
}

#[test]
fn a_stopped_search_gives_a_bound() {
    let limits = [
        (SearchOptions::default().time_limit(Duration::ZERO), Stop::TimeLimit),
        (SearchOptions::default().memory_limit(0), Stop::Memory),
    ];
    for (options, expected) in limits {
        let found = solve(&lit_only_board(20), &[1; 400], &options).unwrap();

        assert!(
            matches!(found, Found::Stopped { lower_bound: 1.., stop } if stop == expected),
            "{found:?}"
        );
    }
}
