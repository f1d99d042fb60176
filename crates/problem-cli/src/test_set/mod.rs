//! A problem's test set: every generator, at sizes from the smallest to the judge's limits.

mod folder;
mod kattis;
pub(crate) mod write;

use std::collections::HashSet;

use grid_core::random::Random;
use itertools::{Itertools, iproduct};
use problem_kit::{Shape, Size, Sizes};

use crate::any_problem::{AnyProblem, Puzzle};
use crate::failure::Failure;
use crate::generate::find_kind;

/// The small sizes, by the indices of their sides among the allowed ones. On a flip puzzle these are
/// 2×3, 4×4, 5×5, 7×2 and 9×9, which all have ties and unsolvable boards.
const SMALL: [(usize, usize); 5] = [(1, 2), (3, 3), (4, 4), (6, 1), (8, 8)];

/// The seeds that a generator may try, until it makes a puzzle that is new and of its kind.
const TRIES: usize = 4;

/// The set has each answer up to this one, if it turns up among so many sides and seeds.
const SMALL_ANSWER: u64 = 8;
const ANSWER_SIDES: usize = 24;
const ANSWER_SEEDS: u64 = 40;

#[derive(clap::Args, Debug)]
pub(crate) struct Selection {
    /// Leave out the cases of these kinds, as in `gen --list`
    #[arg(long, value_name = "KIND,...", value_delimiter = ',')]
    without: Vec<String>,
}

pub(crate) struct TestCase {
    /// Its number, kind and size, as in `12-ties-small-4x4`.
    pub(crate) name: String,
    /// The index of its generator among the problem's.
    pub(crate) kind: usize,
    pub(crate) seed: u64,
    pub(crate) puzzle: Puzzle,
    pub(crate) input: Vec<u8>,
}

impl Selection {
    /// The cases that the user wants. They keep the names that they have in the whole set.
    pub(crate) fn cases(&self, problem: &dyn AnyProblem) -> Result<Vec<TestCase>, Failure> {
        let names = problem.kinds().iter().map(|kind| kind.name).collect_vec();
        let left_out: Vec<_> =
            self.without.iter().map(|name| find_kind(name, &names)).try_collect()?;
        let mut cases = cases(problem);
        cases.retain(|case| !left_out.contains(&case.kind));
        if cases.is_empty() {
            return Err(Failure::usage("no case is left under these options"));
        }
        Ok(cases)
    }
}

/// The whole set: from small to large, and then the missing small answers. It is the same on every run.
pub(crate) fn cases(problem: &dyn AnyProblem) -> Vec<TestCase> {
    let kinds = problem.kinds();
    let mut cases = Vec::new();
    let mut inputs = HashSet::new();
    let mut seeds = 0..;
    for ((label, size), kind) in iproduct!(labelled_sizes(&problem.sizes()), 0..kinds.len()) {
        for seed in seeds.by_ref().take(TRIES) {
            // A generator may not suit this size, or the problem's options.
            let Ok(puzzle) = problem.make(kind, &mut Random::new(seed), size) else { break };
            let Some(input) = problem.input(&puzzle) else { break };
            if problem.is_of_kind(kind, &puzzle) && inputs.insert(input.clone()) {
                let name = format!("{:02}-{}-{label}-{size}", cases.len() + 1, kinds[kind].name);
                cases.push(TestCase { name, kind, seed, puzzle, input });
                break;
            }
        }
    }
    add_small_answers(problem, &mut cases);
    cases
}

/// Adds a small case for each small answer that no small case has yet.
fn add_small_answers(problem: &dyn AnyProblem, cases: &mut Vec<TestCase>) {
    let (kinds, sizes) = (problem.kinds(), problem.sizes());
    // Each answer is kept with its place among the numbers of an output.
    let small_answers = |puzzle: &Puzzle| {
        let numbers = problem.answer_numbers(puzzle).unwrap_or_default();
        numbers.into_iter().enumerate().filter(|&(_, number)| number <= SMALL_ANSWER)
    };
    let small = cases.iter().filter(|case| case.name.contains("-small"));
    let mut seen: HashSet<_> = small.flat_map(|case| small_answers(&case.puzzle)).collect();
    let Some(places) = seen.iter().map(|&(place, _)| place + 1).max() else { return };
    let sides = 0..sizes.side_count().min(ANSWER_SIDES);
    for (side, seed, kind) in iproduct!(sides, 0..ANSWER_SEEDS, 0..kinds.len()) {
        if seen.len() == places * (SMALL_ANSWER as usize + 1) {
            return;
        }
        let size = sizes.nth(side, side);
        let Ok(puzzle) = problem.make(kind, &mut Random::new(seed), size) else { continue };
        if let Some((_, answer)) = small_answers(&puzzle).find(|answer| !seen.contains(answer))
            && let Some(input) = problem.input(&puzzle)
            && problem.is_of_kind(kind, &puzzle)
        {
            seen.extend(small_answers(&puzzle));
            if cases.iter().all(|case| case.input != input) {
                let (number, kind_name) = (cases.len() + 1, kinds[kind].name);
                let name = format!("{number:02}-{kind_name}-answer{answer}-{size}");
                cases.push(TestCase { name, kind, seed, puzzle, input });
            }
        }
    }
}

fn labelled_sizes(sizes: &Sizes) -> Vec<(&'static str, Size)> {
    let last = sizes.side_count() - 1;
    let usual = (sizes.usual.saturating_sub(*sizes.sides.start()) / sizes.step).min(last);
    let medium = if usual < last { usual } else { last / 3 };
    let mut places = vec![("smallest", (0, 0))];
    places
        .extend(SMALL.into_iter().filter(|&(a, b)| a.max(b) < last).map(|small| ("small", small)));
    if sizes.shape == Shape::Rectangle {
        places.extend([("thin", (0, last)), ("thin", (last, 0))]);
    }
    places.extend([("medium", (medium, medium)), ("largest", (last, last))]);
    let labelled =
        places.into_iter().map(|(label, (first, second))| (label, sizes.nth(first, second)));
    labelled.unique_by(|(_, size)| size.sides()).collect()
}
