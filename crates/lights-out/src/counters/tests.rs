use std::time::Duration;

use decoder::Search;
use grid_core::SearchOptions;
use grid_core::random::Random;
use itertools::Itertools;

use super::*;
use crate::machine::Button;

fn machine(counters: usize, buttons: impl IntoIterator<Item = (Vec<usize>, u16)>) -> Machine {
    let button = |(raised, cost): (Vec<usize>, u16)| Button {
        effect: raised.into_iter().map(|counter| (counter, -1)).collect(),
        cost,
        needs_lit: None,
    };
    Machine {
        sizes: vec![u32::MAX; counters],
        buttons: buttons.into_iter().map(button).collect(),
        goals: vec![vec![Some(0); counters]],
        is_two_way: false,
        wraps: false,
    }
}

/// A machine, and numbers that up to `most` presses of each button reach.
fn random_machine(
    random: &mut Random,
    counters: usize,
    buttons: usize,
    most: u64,
) -> (Machine, Vec<u32>) {
    let most_cost = [1, 1, 3, 1000][random.below(4)];
    let mut button = |_| {
        let raised = (0..counters).filter(|_| random.chance(50)).collect();
        (raised, random.between(1, most_cost) as u16)
    };
    let machine = machine(counters, (0..buttons).map(&mut button));
    let mut start = vec![0; counters];
    for button in &machine.buttons {
        let times = random.between(0, most) as u32;
        button.effect.iter().for_each(|&(counter, _)| start[counter] += times);
    }
    (machine, start)
}

/// Every plan with its cost, in reading order, by pressing each button for as long as that is legal.
fn all_plans(machine: &Machine, position: &[u32], button: usize) -> Vec<(u64, Vec<u32>)> {
    if button == machine.buttons.len() {
        return machine.is_solved(position).then_some((0, Vec::new())).into_iter().collect();
    }
    let (mut position, mut plans) = (position.to_vec(), Vec::new());
    for times in 0..=position.iter().copied().fold(0, u32::max) {
        for (cost, rest) in all_plans(machine, &position, button + 1) {
            let cost = cost + u64::from(times) * u64::from(machine.buttons[button].cost);
            plans.push((cost, [vec![times], rest].concat()));
        }
        if machine.press(&mut position, button, 1).is_err() {
            break;
        }
    }
    plans
}

fn by_halving(
    machine: &Machine,
    root: Option<&Tableau>,
    start: &[u32],
    budget: &Budget,
) -> Option<(u64, Vec<u32>)> {
    let mut method = Deepening::new(machine, root, 1, budget).unwrap();
    let ways = method.advance(start, u64::MAX, budget).unwrap().unwrap()?;
    Some((method.cost_of(ways.weight), ways.first[0].clone()))
}

fn by_branching(root: Tableau, budget: &Budget) -> Option<(u64, Vec<u32>)> {
    let mut method = Branching::new(root);
    assert_eq!(method.advance(u64::MAX, budget), Ok(true));
    method.best()
}

#[test]
fn each_method_agrees_with_trying_every_plan() {
    let options = SearchOptions::default();
    let (mut random, mut impossible) = (Random::new(1), 0);
    for _ in 0..3000 {
        let search_of_one = Search::new(&options);
        let budget = &search_of_one.budget();
        let (counters, buttons) = (1 + random.below(5), random.below(8));
        let (machine, mut start) = random_machine(&mut random, counters, buttons, 2);
        if random.chance(40) {
            start[random.below(counters)] += 1;
        }
        let cheapest = all_plans(&machine, &start, 0).into_iter().min_set_by_key(|plan| plan.0);
        let best = cheapest.first().cloned();
        let root = Tableau::new(&machine, &start, budget).unwrap();
        assert_eq!(by_halving(&machine, None, &start, budget), best);
        assert_eq!(by_halving(&machine, root.as_ref(), &start, budget), best);
        assert_eq!(root.and_then(|root| by_branching(root, budget)), best);
        let first = cheapest.iter().take(3).map(|plan| plan.1.clone()).collect();
        assert_eq!(ties(&machine, &start, 3, budget).unwrap(), Ok((cheapest.len().into(), first)));
        let found = search(&machine, &start, budget).unwrap();
        let Some((cost, presses)) = best else {
            assert!(matches!(found, Found::Exhausted(_)));
            impossible += 1;
            continue;
        };
        assert!(simple_bound(&machine, &start) <= cost);
        let steps = presses.into_iter().map(i64::from).enumerate().filter(|step| step.1 > 0);
        assert_eq!(found, Found::Plan { steps: steps.collect(), lower_bound: cost, stop: None });
    }
    assert!(impossible > 100);
}

#[test]
fn the_methods_agree_on_large_numbers() {
    let (options, mut random) = (SearchOptions::default(), Random::new(2));
    for _ in 0..100 {
        let search = Search::new(&options);
        let budget = &search.budget();
        let (machine, start) = random_machine(&mut random, 7, 9, 100_000_000);
        let root = Tableau::new(&machine, &start, budget).unwrap().unwrap();
        let halved = by_halving(&machine, Some(&root), &start, budget);
        assert!(halved.is_some());
        assert_eq!(by_branching(root, budget), halved);
    }
}

#[test]
fn a_button_for_each_pair_takes_half_the_sum() {
    let options = SearchOptions::default();
    let machine = machine(10, (0..10).combinations(2).map(|pair| (pair, 1)));
    let mut start = (101..=110).collect_vec();
    let odd = search(&machine, &start, &Search::new(&options).budget()).unwrap();
    assert!(matches!(odd, Found::Exhausted(_)));
    start[0] += 1;
    let even = search(&machine, &start, &Search::new(&options).budget()).unwrap();
    assert!(matches!(even, Found::Plan { lower_bound: 528, stop: None, .. }), "{even:?}");
}

#[test]
fn a_stopped_search_gives_a_bound() {
    let machine = machine(2, [(vec![0], 1), (vec![1], 1), (vec![0, 1], 1)]);
    let limits = [
        (SearchOptions::default().time_limit(Duration::ZERO), Stop::TimeLimit),
        (SearchOptions::default().memory_limit(0), Stop::Memory),
    ];
    for (options, stop) in limits {
        let found = search(&machine, &[7, 9], &Search::new(&options).budget()).unwrap();
        assert_eq!(found, Found::Stopped { lower_bound: 9, stop });
    }
}
