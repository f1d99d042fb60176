//! Large moduli, orders, costs and two-way buttons, against a brute force that presses buttons.

use std::collections::{BTreeSet, HashSet};
use std::sync::Arc;
use std::time::Duration;

use base::random::Random;
use base::simd::on_each_level;
use hanten_decoder::{Decoder, Error, Matrix, Presses, Search, SearchOptions};
use itertools::{Itertools, iproduct};
use num_bigint::BigUint;
use pretty_assertions::assert_eq;

const MODULI: [u16; 20] =
    [2, 3, 4, 5, 6, 8, 9, 10, 11, 12, 16, 26, 27, 60, 251, 256, 257, 25_200, 65_521, 65_535];

#[derive(Debug)]
struct Puzzle {
    modulus: u16,
    columns: Vec<Vec<u16>>,
    weights: Vec<u16>,
    two_way: bool,
}

fn numbers(modulus: u16, len: usize, random: &mut Random) -> Vec<u16> {
    (0..len).map(|_| random.below(modulus.into()) as u16).collect()
}

fn dot(modulus: u16, a: &[u16], b: &[u16]) -> u16 {
    let sum: u64 = a.iter().zip(b).map(|(&a, &b)| u64::from(a) * u64::from(b)).sum();
    (sum % u64::from(modulus)) as u16
}

impl Puzzle {
    /// Random columns, many of them of a small order, for as long as `is_wanted` accepts the orders.
    fn random(
        modulus: u16,
        rows: usize,
        is_wanted: impl Fn(&[u16]) -> bool,
        random: &mut Random,
    ) -> Self {
        let divisors = (1..=modulus).filter(|divisor| modulus % divisor == 0).collect_vec();
        let (mut orders, mut columns) = (Vec::new(), Vec::<Vec<u16>>::new());
        for _ in 0..80 {
            let any = divisors[random.below(divisors.len())];
            let order = if random.chance(40) { modulus } else { any };
            if is_wanted(&[&orders[..], &[order]].concat()) {
                orders.push(order);
                let steps = numbers(order, rows, random);
                columns.push(steps.iter().map(|steps| steps * (modulus / order)).collect());
            }
        }
        let dearest = [1, 2, 9, 1000][random.below(4)];
        let weights = numbers(dearest, columns.len(), random).iter().map(|w| w + 1).collect();
        Self { modulus, columns, weights, two_way: random.chance(50) }
    }

    fn decoder(&self, rows: usize, search: &Search) -> Decoder {
        let mut matrix = Matrix::new(self.modulus, rows);
        for column in &self.columns {
            matrix.push_column((0..).zip(column.iter().copied()));
        }
        matrix.set_costs(self.weights.clone());
        matrix.set_two_way(self.two_way);
        Decoder::new(Arc::new(matrix), &search.budget()).unwrap()
    }

    fn orders(&self) -> Vec<u16> {
        let order = |column: &Vec<u16>| {
            let cancels =
                |&times: &u16| column.iter().all(|&a| dot(self.modulus, &[a], &[times]) == 0);
            (1..=self.modulus).find(cancels).unwrap()
        };
        self.columns.iter().map(order).collect()
    }

    fn play(&self, plan: &[u16]) -> Vec<u16> {
        let light = |row: usize| {
            let added = self.columns.iter().zip(plan).map(|(c, &v)| c[row] as u64 * v as u64);
            (added.sum::<u64>() % u64::from(self.modulus)) as u16
        };
        (0..self.columns[0].len()).map(light).collect()
    }

    fn cost(&self, orders: &[u16], plan: &[u16]) -> u64 {
        let cost = |(button, &times): (usize, &u16)| {
            let presses = if self.two_way { times.min(orders[button] - times) } else { times };
            u64::from(presses) * u64::from(self.weights[button])
        };
        plan.iter().enumerate().map(cost).sum()
    }
}

#[test]
fn plans_bounds_and_ties_match_brute_force() {
    let options = SearchOptions::default();
    let no_time = SearchOptions::default().time_limit(Duration::ZERO);
    for (round, modulus) in iproduct!(0..24, MODULI) {
        let mut random = Random::new(round << 16 | u64::from(modulus));
        let rows = 1 + random.below(3);
        let most = if modulus > 250 && round < 3 { 70_000.0 } else { 4000.0 };
        let is_small = |orders: &[u16]| {
            orders.iter().map(|&order| f64::from(order.max(2))).product::<f64>() <= most
        };
        let puzzle = Puzzle::random(modulus, rows, is_small, &mut random);
        let orders = puzzle.orders();
        let played = puzzle.play(&numbers(modulus, orders.len(), &mut random));
        let targets = [numbers(modulus, rows, &mut random), played];
        let plans = orders.iter().map(|&order| 0..order).multi_cartesian_product();
        let plans = plans.filter(|plan| targets.contains(&puzzle.play(plan)));
        let best = plans.min_set_by_key(|plan| puzzle.cost(&orders, plan));

        let search = Search::new(&options);
        let decoder = puzzle.decoder(rows, &search);
        assert_eq!((0..orders.len()).map(|at| decoder.matrix().order(at)).collect_vec(), orders);
        let hurried = decoder.solve(&targets, &Search::new(&no_time).budget()).unwrap().unwrap();
        let (found, ties) =
            decoder.solve_with_ties(&targets, 5, &search.budget()).unwrap().unwrap();
        assert_eq!(decoder.tabulated().solve(&targets, &search.budget()).unwrap().unwrap(), found);
        let cost = puzzle.cost(&orders, &best[0]);
        let answer = (found.presses.into_numbers(), found.cost, found.stop);
        assert_eq!(answer, (best[0].clone(), cost, None), "{puzzle:?}");
        let ties = ties.unwrap();
        assert_eq!(ties.count, best.len().into(), "{puzzle:?}");
        let first = ties.first.into_iter().map(Presses::into_numbers).collect_vec();
        assert_eq!(first, best[..best.len().min(5)]);

        let plan = hurried.presses.into_numbers();
        assert!(hurried.lower_bound <= cost && targets.contains(&puzzle.play(&plan)));
        assert_eq!(hurried.cost, puzzle.cost(&orders, &plan));
    }
}

#[test]
fn every_target_has_a_plan_or_a_witness() {
    let options = SearchOptions::default();
    let search = Search::new(&options);
    for (modulus, (rows, columns)) in
        iproduct!(MODULI, [(2, 1), (3, 5), (31, 33), (33, 32), (65, 63), (40, 64)])
    {
        let mut random = Random::new(u64::from(modulus) << 8 | rows as u64);
        let puzzle = Puzzle::random(modulus, rows, |orders| orders.len() <= columns, &mut random);
        let played = puzzle.play(&numbers(modulus, columns, &mut random));
        let targets = [played, numbers(modulus, rows, &mut random)];
        on_each_level(|| {
            let decoder = puzzle.decoder(rows, &search);
            for target in &targets {
                if let Some(plan) = decoder.any_plan(target) {
                    assert_eq!(&puzzle.play(&plan), target);
                    continue;
                }
                let witness = decoder.witness(target, None, &search.budget()).unwrap();
                assert!(puzzle.columns.iter().all(|column| dot(modulus, &witness, column) == 0));
                assert_ne!(dot(modulus, &witness, target), 0);
            }
            for (entries, _) in decoder.kernel() {
                let mut plan = vec![0; columns];
                entries.into_iter().for_each(|(column, times)| plan[column as usize] = times);
                assert_eq!(puzzle.play(&plan), vec![0; rows]);
            }
        });
    }
}

#[test]
fn many_buttons_on_few_lights_match_a_search_of_the_positions() {
    let options = SearchOptions::default();
    for (round, (modulus, rows)) in
        iproduct!(0..6, [(12, 3), (26, 2), (60, 2), (256, 1), (1001, 1)])
    {
        let mut random = Random::new(round << 16 | u64::from(modulus));
        let puzzle = Puzzle::random(modulus, rows, |orders| orders.len() <= 12, &mut random);
        let target = puzzle.play(&numbers(modulus, 12, &mut random));

        // Dijkstra's algorithm, one press at a time.
        let mut seen = HashSet::new();
        let mut queue = BTreeSet::from([(0, vec![0; rows])]);
        let least = loop {
            let (cost, position) = queue.pop_first().unwrap();
            if position == target {
                break cost;
            }
            if !seen.insert(position.clone()) {
                continue;
            }
            let directions = &[1, modulus - 1][..1 + usize::from(puzzle.two_way)];
            for (button, &times) in iproduct!(0..12, directions) {
                let lights = position.iter().zip(&puzzle.columns[button]);
                let next = lights.map(|(&at, &by)| dot(modulus, &[at, by], &[1, times])).collect();
                queue.insert((cost + u64::from(puzzle.weights[button]), next));
            }
        };

        let search = Search::new(&options);
        let targets = [target];
        let best =
            puzzle.decoder(rows, &search).solve(&targets, &search.budget()).unwrap().unwrap();
        let plan = best.presses.into_numbers();
        assert_eq!((best.cost, best.stop, &puzzle.play(&plan)), (least, None, &targets[0]));
        assert_eq!(puzzle.cost(&puzzle.orders(), &plan), least);
    }
}

#[test]
fn ties_that_are_too_many_to_try_are_counted() {
    // Twenty like buttons share 100 presses in C(119, 19) ways.
    let puzzle =
        Puzzle { modulus: 256, columns: vec![vec![1]; 20], weights: vec![1; 20], two_way: false };
    let options = SearchOptions::default();
    let search = Search::new(&options);
    let found = puzzle.decoder(1, &search).solve_with_ties(&[vec![100]], 1, &search.budget());
    let (best, ties) = found.unwrap().unwrap();
    let ways = (1..=19u32).fold(BigUint::from(1u8), |ways, k| ways * (100 + k) / k);
    assert_eq!((best.presses.into_numbers()[19], ties.unwrap().count), (100, ways));
}

#[test]
fn costs_that_do_not_suit_the_matrix_are_refused() {
    let options = SearchOptions::default();
    for costs in [vec![], vec![0], vec![1001], vec![1, 1]] {
        let mut matrix = Matrix::new(3, 1);
        matrix.push_column([(0, 1)]);
        matrix.set_costs(costs);
        let prepared = Decoder::new(Arc::new(matrix), &Search::new(&options).budget());
        assert!(matches!(prepared, Err(Error::Invalid(_))));
    }
}
