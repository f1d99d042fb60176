//! Small random cosets, and a check of any engine against exhaustion.

use std::num::NonZeroUsize;
use std::sync::Arc;

use base::random::Random;
use base::simd::on_each_level;
use itertools::{Itertools, iproduct};
use pretty_assertions::assert_eq;

use super::budget::{Budget, CHECKS_LEFT, Search};
use super::code::{Code, Coset, KernelGenerator};
use super::collector::Collector;
use super::costs::{Costs, Price};
use super::counting::ties_by;
use super::engine::{Engine, Estimate, Outcome};
use super::incumbent::Incumbent;
use super::kernel::{Kernel, Part};
use super::memory::Account;
use super::presses::Presses;
use super::ties::Ties;
use crate::{Matrix, SearchOptions, Stop};

/// Trying this many plans takes about a millisecond.
const MOST_PLANS: f64 = 3000.0;

/// An engine that has not ended after this many steps is taken to be stuck.
const MOST_STEPS: usize = 2000;

/// The code of a wiring, by plain elimination on the rows (what a button adds | that button).
pub(crate) fn code_of(states: u8, reach: &[Vec<u32>], places: Option<Vec<(u32, u32)>>) -> Code {
    let lights = reach.iter().flatten().copied().sorted().dedup().collect_vec();
    let number = |light| lights.binary_search(light).unwrap() as u32;
    let reach =
        reach.iter().map(|reached| reached.iter().map(number).sorted().collect_vec()).collect_vec();
    let width = lights.len() + reach.len();
    let row = |button: usize| {
        let is_set =
            |at: usize| reach[button].contains(&(at as u32)) || at == lights.len() + button;
        (0..width).map(|at| u8::from(is_set(at))).collect_vec()
    };
    let sum = |a: &[u8], b: &[u8], times: u8| {
        a.iter().zip(b).map(|(a, b)| (a + b * times) % states).collect_vec()
    };
    let mut rows = (0..reach.len()).map(row).collect_vec();
    let mut generators = Vec::new();
    for column in 0..width {
        // Euclid's algorithm leaves one row that is not 0 in this column.
        let mut pivot = vec![0; width];
        for row in &mut rows {
            while row[column] > 0 {
                pivot = sum(&pivot, row, (states - pivot[column] / row[column]) % states);
                std::mem::swap(&mut pivot, row);
            }
        }
        let choices = (1..=states).find(|times| times * pivot[column] % states == 0).unwrap();
        rows.push(sum(&vec![0; width], &pivot, choices % states));
        rows.retain(|row| row.iter().any(|&digit| digit > 0));
        if column >= lights.len() && choices > 1 {
            let entries = (0..).zip(pivot[lights.len()..].iter().copied()).collect();
            generators.push(KernelGenerator::new(entries, choices));
        }
    }
    Code {
        modulus: states.into(),
        costs: Costs::default(),
        generators,
        reach,
        amounts: Vec::new(),
        lights: lights.len(),
        places,
    }
}

/// The code of a full grid whose presses reach `offsets`.
pub(crate) fn grid_code(
    states: u8,
    (rows, cols): (i32, i32),
    offsets: &[(i32, i32)],
    torus: bool,
) -> Code {
    let reach = |(row, col): (i32, i32)| {
        let cells = offsets.iter().map(|(down, right)| (row + down, col + right));
        let cells =
            cells.filter(|(r, c)| torus || ((0..rows).contains(r) && (0..cols).contains(c)));
        cells
            .map(|(r, c)| (r.rem_euclid(rows) * cols + c.rem_euclid(cols)) as u32)
            .unique()
            .collect()
    };
    let places = iproduct!(0..rows as u32, 0..cols as u32).collect();
    code_of(states, &iproduct!(0..rows, 0..cols).map(reach).collect_vec(), Some(places))
}

pub(crate) const PLUS: [(i32, i32); 5] = [(-1, 0), (0, -1), (0, 0), (0, 1), (1, 0)];

/// A random coset of `code`, in which about `percent` of the buttons were pressed.
pub(crate) fn coset_of(code: &Arc<Code>, percent: usize, random: &mut Random) -> Coset {
    let mut digit =
        |_| if random.chance(percent) { random.below(code.states().into()) as u8 } else { 0 };
    let mut base = (0..code.len()).map(&mut digit).collect_vec();
    for generator in &code.generators {
        let times = random.below(generator.choices.into()) as u8;
        for (button, digit) in generator.bytes() {
            base[button as usize] = (base[button as usize] + times * digit) % code.states();
        }
    }
    Coset { code: code.clone(), base }
}

/// Cosets of at most 3,000 plans, for every number of states: lists, grids, and long thin wirings.
pub(crate) fn small_cosets(seed: u64) -> Vec<Coset> {
    let mut random = Random::new(seed);
    let square = iproduct!(-1..=1, -1..=1).collect_vec();
    let mut cosets = Vec::new();
    for (round, states) in iproduct!(0..12, [2, 2, 3, 4, 5, 6, 7, 8, 9, 10]) {
        let code = if round % 3 == 0 {
            let size = (1 + random.below(5) as i32, 2 + random.below(5) as i32);
            grid_code(states, size, if random.chance(50) { &PLUS } else { &square }, round % 2 == 0)
        } else {
            let lights = if round == 1 { 60 + random.below(6) } else { 1 + random.below(8) };
            let percent = if round == 1 { 3 } else { 40 };
            let buttons = lights + 1 + random.below(3000usize.ilog(states.into()) as usize);
            let reach = |button| {
                let reached =
                    (0..lights).filter(|&light| light == button || random.chance(percent));
                reached.map(|light| light as u32).collect_vec()
            };
            let mut reach = (0..buttons).map(reach).collect_vec();
            random.shuffle(&mut reach);
            code_of(states, &reach, None)
        };
        if !code.generators.is_empty() && code.size() <= MOST_PLANS {
            let percent = if code.len() > 12 { 200 / code.len() } else { 60 };
            cosets.push(coset_of(&Arc::new(code), percent, &mut random));
        }
    }
    cosets
}

/// `coset` with random weights up to `dearest`.
pub(crate) fn priced(coset: &Coset, dearest: usize, two_way: bool, random: &mut Random) -> Coset {
    let modulus = coset.code.modulus;
    let price = |_| Price::new(modulus, modulus, 1 + random.below(dearest) as u16, two_way);
    let costs = (0..coset.code.len()).map(price).collect();
    Coset { code: Arc::new(Code { costs, ..(*coset.code).clone() }), base: coset.base.clone() }
}

/// The [`small_cosets`] with small or large weights, one way and two ways.
pub(crate) fn small_priced_cosets(seed: u64) -> Vec<Coset> {
    let mut random = Random::new(seed);
    let price = |coset: &Coset| {
        let (dearest, two_way) =
            [(1, true), (3, false), (3, true), (9, false), (9, true), (1000, false)]
                [random.below(6)];
        priced(coset, dearest, two_way, &mut random)
    };
    small_cosets(seed).iter().map(price).collect()
}

/// Cosets of small matrices with any amounts and costs, in which some buttons have an order below K.
pub(crate) fn small_cosets_of_mixed_orders(seed: u64) -> Vec<Coset> {
    let mut random = Random::new(seed);
    let mut cosets = Vec::new();
    for (modulus, round) in iproduct!([4, 6, 8, 9, 10], 0..8) {
        let (rows, columns) = (1 + random.below(3), 4);
        let mut matrix = Matrix::new(modulus, rows);
        for _ in 0..columns {
            let factor = 1 + random.below(3);
            let amount = |row| (row, (factor * random.below(modulus.into())) as u16);
            matrix.push_column((0..rows as u32).map(amount));
        }
        matrix.set_costs((0..columns).map(|_| 1 + random.below(3) as u16).collect());
        matrix.set_two_way(round % 2 == 0);
        let costs = Costs::of_matrix(&matrix);
        let stride = |button| costs.price(button).stride;
        let is_quiet = |plan: &Vec<u16>| {
            let mut lights = vec![0; rows];
            for (button, times) in plan.iter().enumerate() {
                matrix.column(button).for_each(|(row, by)| lights[row as usize] += times * by);
            }
            lights.iter().all(|light| light % modulus == 0)
        };
        // In reading order, the first quiet plan that starts at a button has the least digit there.
        let plans = (0..columns).map(|button| 0..matrix.order(button)).multi_cartesian_product();
        let start = |plan: &Vec<u16>| plan.iter().position(|&times| times > 0);
        let mut generators = Vec::new();
        for plan in plans.filter(is_quiet).unique_by(start) {
            let Some(first) = start(&plan) else { continue };
            let entries = (0..columns).map(|at| (at as u32, plan[at] * stride(at))).collect();
            let choices = matrix.order(first) / plan[first];
            generators.insert(0, KernelGenerator::of_numbers(entries, choices));
        }
        for Part { code, .. } in Kernel::of_matrix(&matrix, &costs, generators).parts {
            let digit = |button| {
                let stride = usize::from(code.costs.price(button).stride);
                (stride * random.below(usize::from(modulus) / stride)) as u8
            };
            cosets.push(Coset { base: (0..code.len()).map(digit).collect(), code });
        }
    }
    cosets
}

pub(crate) fn cost_of(coset: &Coset, plan: &[u8]) -> u64 {
    plan.iter().enumerate().map(|(button, &digit)| coset.code.costs.price(button).of(digit)).sum()
}

/// The least plan, by trying all of them.
pub(crate) fn exhausted(coset: &Coset) -> Vec<u8> {
    exhausted_ties(coset).swap_remove(0)
}

/// All plans of the least cost in reading order, by trying every plan.
pub(crate) fn exhausted_ties(coset: &Coset) -> Vec<Vec<u8>> {
    let (states, generators) = (coset.code.states(), &coset.code.generators);
    let plan = |multiples: Vec<u8>| {
        let mut plan = coset.base.clone();
        for (generator, times) in generators.iter().zip(multiples) {
            for (button, digit) in generator.bytes() {
                plan[button as usize] = (plan[button as usize] + times * digit) % states;
            }
        }
        (cost_of(coset, &plan), plan)
    };
    let multiples = generators.iter().map(|generator| 0..generator.choices as u8);
    multiples
        .multi_cartesian_product()
        .map(plan)
        .min_set_by_key(|plan| plan.0)
        .into_iter()
        .map(|plan| plan.1)
        .sorted()
        .collect()
}

/// The number of `ties`, and those that are listed.
pub(crate) fn count_and_digits(ties: Ties) -> (String, Vec<Vec<u8>>) {
    (ties.count.to_string(), ties.first.into_iter().map(Presses::into_digits).collect())
}

/// Checks that `plan` is the base plus a sum of the generators, by elimination. This needs no
/// lights, so it suits any code whose generators are in Howell form.
#[track_caller]
pub(crate) fn assert_in_coset(plan: &[u8], coset: &Coset) {
    let (states, generators) = (coset.code.states(), &coset.code.generators);
    let mut rest = plan.to_vec();
    for generator in generators {
        let (pivot, leading) = generator.bytes().next().unwrap();
        let (found, wanted) = (rest[pivot as usize], coset.base[pivot as usize]);
        let times =
            (0..generator.choices as u8).find(|times| (found + times * leading) % states == wanted);
        for (button, digit) in generator.bytes() {
            rest[button as usize] = (rest[button as usize] + times.unwrap_or(0) * digit) % states;
        }
    }
    assert!(rest == coset.base, "{plan:?} is not a plan of {coset:?}");
}

/// Runs `work`, whose time is up after `checks` checks of a budget on this thread.
pub(crate) fn stopping_after<T>(checks: u64, work: impl FnOnce() -> T) -> T {
    CHECKS_LEFT.set(checks);
    let result = work();
    CHECKS_LEFT.set(u64::MAX);
    result
}

/// How often `work` checks a budget on this thread.
pub(crate) fn checks_made_by(work: impl FnOnce()) -> u64 {
    let before = CHECKS_LEFT.get();
    work();
    before - CHECKS_LEFT.get()
}

/// An engine whose steps are stopped at random checks of the budget. It needs a budget of one thread.
///
/// Each step is first stopped at its first check. An engine may have to start the step again, so
/// the range of the stops then doubles until the step ends.
struct Interrupted {
    engine: Box<dyn Engine>,
    random: Random,
    range: u64,
}

impl Engine for Interrupted {
    fn estimate(&self, incumbent: &Incumbent) -> Estimate {
        self.engine.estimate(incumbent)
    }

    fn step(&mut self, incumbent: &Incumbent, budget: &Budget) -> Result<Outcome, Stop> {
        let checks = self.random.between(self.range / 2, self.range);
        let outcome = stopping_after(checks, || self.engine.step(incumbent, budget));
        self.range = if outcome == Err(Stop::TimeLimit) { 2 * self.range + 1 } else { 0 };
        outcome
    }
}

/// Takes steps for as long as they leave the engine unfinished, and returns the last one's result.
#[track_caller]
pub(crate) fn finish(
    engine: &mut dyn Engine,
    incumbent: &Incumbent,
    options: &SearchOptions,
) -> Result<Outcome, Stop> {
    for _ in 0..MOST_STEPS {
        let outcome = engine.step(incumbent, &Search::start(options).budget());
        if outcome != Ok(Outcome::Unfinished) {
            return outcome;
        }
    }
    panic!("the engine does not end");
}

/// The ties that `engine` alone finds in `coset`, whose least plan is `least`.
pub(crate) fn ties_of_engine(
    coset: &Coset,
    least: &[u8],
    engine: Box<dyn Engine>,
    listed: usize,
    options: &SearchOptions,
) -> (String, Vec<Vec<u8>>) {
    let search = Search::start(options);
    let collector =
        Collector::new(listed, coset.code.modulus, least.len(), Account::new(options.memory_limit));
    let least = Presses::Digits(least.to_vec());
    count_and_digits(
        ties_by(vec![engine], least, &coset.code.costs, collector, &search.budget()).unwrap(),
    )
}

/// Forces the engine that `make` gives to prove `coset`, whose least plan is `expected`. It does so
/// on each instruction set, with one thread and with all, with cutoffs around the minimum, and with
/// random stops. If the coset is small, it also compares the ties with exhaustion.
#[track_caller]
pub(crate) fn check_engine(
    coset: &Coset,
    expected: &[u8],
    make: impl Fn(&Coset) -> Box<dyn Engine>,
) {
    let fewest = cost_of(coset, expected);
    let all = SearchOptions::default();
    let one = SearchOptions::default().threads(NonZeroUsize::MIN);
    let interrupted = || {
        let random = Random::new(fewest + coset.code.len() as u64);
        Box::new(Interrupted { engine: make(coset), random, range: 0 })
    };
    let run = |mut engine: Box<dyn Engine>, options: &SearchOptions, cutoff: u64| {
        let search = Search::start(options);
        let mut incumbent =
            Incumbent::costing(Presses::Digits(coset.base.clone()), &coset.code.costs);
        incumbent.lower_cutoff(cutoff);
        for _ in 0..MOST_STEPS {
            let estimate = engine.estimate(&incumbent);
            assert!(estimate.step >= 0.0 && estimate.proof >= estimate.step, "{estimate:?}");
            let outcome = engine.step(&incumbent, &search.budget());
            let plan = incumbent.plan().into_digits();
            assert_in_coset(&plan, coset);
            assert!(incumbent.lower_bound() <= fewest, "a false bound for {coset:?}");
            match outcome {
                Ok(Outcome::Proven) => return plan,
                Ok(Outcome::Unfinished) => {}
                Err(Stop::TimeLimit) if !search.budget().time_left().is_zero() => {}
                _ => panic!("{outcome:?} for {coset:?}"),
            }
        }
        panic!("the engine does not end on {coset:?}");
    };
    on_each_level(|| assert_eq!(run(make(coset), &all, u64::MAX), expected, "{coset:?}"));
    assert_eq!(run(interrupted(), &one, u64::MAX), expected, "stopped on {coset:?}");
    assert_eq!(run(make(coset), &one, fewest), expected, "{coset:?}");
    run(make(coset), &one, fewest.saturating_sub(1));

    if fewest > 0 && coset.code.size() <= MOST_PLANS {
        let ties = exhausted_ties(coset);
        for listed in [2, usize::MAX] {
            let first = ties.iter().take(listed).cloned().collect_vec();
            let wanted = (ties.len().to_string(), first);
            let found = |engine, options| ties_of_engine(coset, expected, engine, listed, options);
            on_each_level(|| assert_eq!(found(make(coset), &all), wanted, "{coset:?}"));
            assert_eq!(found(interrupted(), &one), wanted, "stopped on {coset:?}");
        }
    }
}
