//! The public API against a brute force that presses buttons.

use std::collections::HashMap;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use base::random::Random;
use base::simd::on_each_level;
use hanten_decoder::{Decoder, Error, Matrix, Presses, Search, SearchOptions, Stop};
use itertools::{Itertools, iproduct};
use pretty_assertions::assert_eq;

/// A matrix as a digit for every row of every column.
struct Dense {
    modulus: u16,
    columns: Vec<Vec<u16>>,
}

impl Dense {
    /// A matrix with at most 5,000 plans. Its columns may be 0, or equal.
    fn random(modulus: u16, random: &mut Random) -> Self {
        let rows = 1 + random.below(5);
        let columns = 1 + random.below(5000u16.ilog(modulus) as usize);
        Self { modulus, columns: (0..columns).map(|_| vector(modulus, rows, random)).collect() }
    }

    fn rows(&self) -> usize {
        self.columns[0].len()
    }

    fn matrix(&self) -> Arc<Matrix> {
        let mut matrix = Matrix::new(self.modulus, self.rows());
        for column in &self.columns {
            matrix.push_column((0..).zip(column.iter().copied()));
        }
        Arc::new(matrix)
    }

    fn dot(&self, a: &[u16], b: &[u16]) -> u16 {
        a.iter().zip(b).fold(0, |sum, (a, b)| (sum + a * b) % self.modulus)
    }

    fn play(&self, plan: &[u16]) -> Vec<u16> {
        let row = |row: usize| self.columns.iter().map(|column| column[row]).collect_vec();
        (0..self.rows()).map(|index| self.dot(&row(index), plan)).collect()
    }

    /// Every plan, by the target that it reaches.
    fn plans(&self) -> HashMap<Vec<u16>, Vec<Vec<u16>>> {
        let plans = self.columns.iter().map(|_| 0..self.modulus).multi_cartesian_product();
        plans.into_group_map_by(|plan| self.play(plan))
    }
}

fn vector(modulus: u16, len: usize, random: &mut Random) -> Vec<u16> {
    let mut digit = || if random.chance(70) { random.below(modulus.into()) as u16 } else { 0 };
    (0..len).map(|_| digit()).collect()
}

fn digits(presses: Presses) -> Vec<u16> {
    presses.into_digits().into_iter().map(u16::from).collect()
}

fn cases() -> impl Iterator<Item = (Dense, Random)> {
    iproduct!(0..20, 2..=10).map(|(round, modulus)| {
        let mut random = Random::new(100 * round + u64::from(modulus));
        (Dense::random(modulus, &mut random), random)
    })
}

#[test]
fn a_column_is_reduced_merged_and_sorted() {
    let mut matrix = Matrix::new(5, 4);
    matrix.push_column([(1, 1)]);
    matrix.push_column([(3, 7), (0, 5), (2, 4), (1, 2), (2, 2), (1, 3)]);
    matrix.push_column([]);
    matrix.push_column([(0, 1)]);
    let columns = (0..4).map(|column| matrix.column(column).collect_vec()).collect_vec();
    assert_eq!(columns, [vec![(1, 1)], vec![(2, 1), (3, 2)], vec![], vec![(0, 1)]]);
    assert_eq!(matrix.rows_of(1), [2, 3]);
}

#[test]
fn plans_bounds_and_ties_match_brute_force() {
    let options = SearchOptions::default();
    let no_time = SearchOptions::default().time_limit(Duration::ZERO);
    let search = Search::new(&options);
    for (dense, mut random) in cases() {
        let plans = dense.plans();
        let played = dense.play(&vector(dense.modulus, dense.columns.len(), &mut random));
        let targets = [vector(dense.modulus, dense.rows(), &mut random), played.clone(), played];
        for targets in [&targets[..1], &targets] {
            let all = targets.iter().unique().filter_map(|target| plans.get(target)).flatten();
            let best = all.cloned().sorted().min_set_by_key(|plan| plan.iter().sum::<u16>());
            on_each_level(|| {
                let decoder = Decoder::new(dense.matrix(), &search.budget()).unwrap();
                let hurried = decoder.solve(targets, &Search::new(&no_time).budget()).unwrap();
                let budget = Search::new(&options);
                let found = decoder.solve_with_ties(targets, 3, &budget.budget()).unwrap();
                let tabulated = decoder.tabulated().solve(targets, &budget.budget()).unwrap();
                assert_eq!(tabulated.as_ref(), found.as_ref().map(|found| &found.0));
                let Some((decoded, ties)) = found else { return assert!(best.is_empty()) };

                let (ties, hurried) = (ties.unwrap(), hurried.unwrap());
                assert_eq!((&digits(decoded.presses), decoded.stop), (&best[0], None));
                assert_eq!(decoded.cost, best[0].iter().sum::<u16>().into());
                assert_eq!(ties.count, best.len().into());
                let first = ties.first.into_iter().map(digits).collect_vec();
                assert_eq!(first, best[..best.len().min(3)]);
                assert!(hurried.lower_bound <= decoded.cost);
                assert!(targets.contains(&dense.play(&digits(hurried.presses))));
            });
        }
    }
}

#[test]
fn the_kernel_witnesses_and_repairs_match_brute_force() {
    let options = SearchOptions::default();
    let search = Search::new(&options);
    let budget = search.budget();
    for (dense, mut random) in cases() {
        let (modulus, rows, plans) = (dense.modulus, dense.rows(), dense.plans());
        let decoder = Decoder::new(dense.matrix(), &budget).unwrap();
        let mut kernel = vec![vec![0; dense.columns.len()]];
        for (entries, choices) in decoder.kernel() {
            let sum = |(mut plan, times): (Vec<u16>, u16)| {
                for &(column, value) in &entries {
                    plan[column as usize] = (plan[column as usize] + times * value) % modulus;
                }
                plan
            };
            kernel = iproduct!(kernel, 0..choices).map(sum).collect();
        }
        kernel.sort();
        assert_eq!(kernel, plans[&vec![0; rows]]);
        assert_eq!(decoder.kernel_choices().iter().product::<u16>(), kernel.len() as u16);

        let [target, ignored] = [(); 2].map(|()| vector(modulus, rows, &mut random));
        let reached = decoder.any_plan(&target).map(|plan| dense.play(&plan));
        assert_eq!(reached.as_ref(), plans.contains_key(&target).then_some(&target));
        let shifted = |times| {
            target.iter().zip(&ignored).map(|(a, b)| (a + times * b) % modulus).collect_vec()
        };
        let targets = (0..modulus).map(shifted).collect_vec();
        for (ignored, targets) in [(None, &targets[..1]), (Some(&ignored[..]), &targets)] {
            let repairs = dense.matrix().repairs(targets, &|_| true, &budget).unwrap().unwrap();
            let witness = decoder.witness(&target, ignored, &budget);
            if targets.iter().any(|target| plans.contains_key(target)) {
                assert!(matches!(witness, Err(Error::Invalid(_))));
                assert_eq!(repairs, vec![0; rows]);
                continue;
            }
            let witness = witness.unwrap();
            assert!(dense.columns.iter().all(|column| dense.dot(&witness, column) == 0));
            assert!(targets.iter().all(|target| dense.dot(&witness, target) != 0));
            let is_repair = |row: usize, amount| {
                targets.iter().cloned().any(|mut target| {
                    target[row] = (target[row] + modulus - amount) % modulus;
                    plans.contains_key(&target)
                })
            };
            let least = |row| (1..modulus).find(|&amount| is_repair(row, amount)).unwrap_or(0);
            assert_eq!(repairs, (0..rows).map(least).collect_vec());
        }
    }
}

#[test]
fn what_does_not_fit_the_matrix_is_refused() {
    let options = SearchOptions::default();
    let search = Search::new(&options);
    let prepare = |matrix| Decoder::new(Arc::new(matrix), &search.budget());
    let mut misplaced = Matrix::new(2, 1);
    misplaced.set_places(vec![(0, 0)]);
    for matrix in [Matrix::new(1, 1), misplaced] {
        assert!(matches!(prepare(matrix), Err(Error::Invalid(_))));
    }
    for (modulus, target) in [(2, vec![2]), (2, vec![]), (3, vec![3]), (3, vec![0, 0])] {
        let decoder = prepare(Matrix::new(modulus, 1)).unwrap().tabulated();
        assert!(matches!(decoder.solve(&[target], &search.budget()), Err(Error::Invalid(_))));
    }
}

/// A button for each vertex, which changes it and `links` random others.
fn random_graph(vertices: usize, links: usize) -> Arc<Matrix> {
    let mut random = Random::new(1);
    let mut matrix = Matrix::new(3, vertices);
    for vertex in 0..vertices {
        let others = (0..links).map(|_| random.below(vertices));
        matrix.push_column(others.chain([vertex]).map(|row| (row as u32, 1)));
    }
    Arc::new(matrix)
}

#[test]
fn the_elimination_of_a_large_graph_and_its_repairs_obey_the_budget() {
    let graph = random_graph(30_000, 1);
    let cancelled = SearchOptions::default().cancel_on(Arc::new(AtomicBool::new(true)));
    let prepared = Decoder::new(graph.clone(), &Search::new(&cancelled).budget());
    assert!(matches!(prepared, Err(Error::Cancelled)));
    for (options, stop) in [
        (cancelled, Stop::Cancelled),
        (SearchOptions::default().time_limit(Duration::ZERO), Stop::TimeLimit),
        (SearchOptions::default().memory_limit(1 << 20), Stop::Memory),
    ] {
        let repairs = graph.repairs(&[vec![1; 30_000]], &|_| true, &Search::new(&options).budget());
        assert_eq!(repairs.unwrap(), Err(stop));
    }
}

#[test]
fn a_band_that_would_take_too_long_is_not_called_a_lack_of_memory() {
    let options = SearchOptions::default();
    let error =
        Decoder::new(random_graph(60_000, 12), &Search::new(&options).budget()).err().unwrap();
    assert!(error.to_string().contains("too long"), "{error}");
}
