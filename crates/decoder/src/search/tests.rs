//! The scheduler, with real engines and with scripted ones.

use std::cell::RefCell;
use std::rc::Rc;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use base::random::Random;
use itertools::Itertools;
use pretty_assertions::assert_eq;

use super::code::{Code, Coset};
use super::engine::{Engine, Estimate, Outcome};
use super::incumbent::Incumbent;
use super::memory::Account;
use super::scheduler::Scheduler;
use super::testing::{
    code_of, coset_of, count_and_digits, exhausted, exhausted_ties, small_cosets,
};
use super::*;
use crate::{Decoded, SearchOptions, Stop};

fn count(plan: &[u8]) -> u64 {
    Presses::Digits(plan.to_vec()).count()
}

fn digits(plan: &Decoded) -> Vec<u8> {
    plan.presses.clone().into_digits()
}

fn kernel_of(code: &Code) -> Kernel {
    Kernel::new(code.states(), code.generators.clone(), &code.reach, code.places.as_deref())
}

fn plans_of(coset: &Coset) -> Plans<'static> {
    Plans::new(Presses::Digits(coset.base.clone())).plus(&kernel_of(&coset.code))
}

fn solve(goals: Vec<Plans>, options: &SearchOptions) -> Decoded {
    fewest(goals, &Search::start(options).budget()).unwrap()
}

#[test]
fn presses_are_the_same_as_bits_and_as_digits() {
    let bits = Presses::Digits(vec![0, 1, 1, 0]).into_bits();
    assert_eq!(bits.ones().collect_vec(), [1, 2]);
    assert_eq!(Presses::Bits(bits).into_digits(), [0, 1, 1, 0]);
}

#[test]
fn the_best_plan_of_several_goals_matches_exhaustion() {
    let mut random = Random::new(1);
    for coset in (0..3).flat_map(small_cosets) {
        let others = (0..random.below(4)).collect_vec();
        let others = others.iter().map(|_| coset_of(&coset.code, 20, &mut random)).collect_vec();
        let goals = [vec![coset], others].concat();
        let expected = goals.iter().map(exhausted).min_by_key(|plan| (count(plan), plan.clone()));
        let expected = expected.unwrap();

        let reports = Arc::new(Mutex::new(Vec::new()));
        let seen = reports.clone();
        let options = SearchOptions::default().on_progress(move |at| seen.lock().unwrap().push(at));
        let plan = solve(goals.iter().map(plans_of).collect(), &options);
        assert_eq!((&digits(&plan), plan.stop), (&expected, None));
        assert_eq!([plan.cost, plan.lower_bound], [count(&expected); 2]);
        for progress in reports.lock().unwrap().iter() {
            assert!((progress.lower_bound..=progress.best).contains(&count(&expected)));
        }

        // With no time, only what needs no search is known.
        let no_time = SearchOptions::default().time_limit(Duration::ZERO);
        let plan = solve(goals.iter().map(plans_of).collect(), &no_time);
        assert_eq!(plan.cost, goals.iter().map(|goal| count(&goal.base)).min().unwrap());
        assert!(plan.lower_bound <= count(&expected));
        assert!(plan.stop == Some(Stop::TimeLimit) || digits(&plan) == expected);
    }
}

#[test]
fn the_ties_of_several_goals_match_exhaustion() {
    let options = SearchOptions::default();
    let mut random = Random::new(3);
    for coset in (0..3).flat_map(small_cosets) {
        let others = (0..3).map(|_| coset_of(&coset.code, 50, &mut random)).collect_vec();
        let goals = others.into_iter().chain([coset]).unique_by(Coset::change).collect_vec();
        let mut expected = goals.iter().flat_map(exhausted_ties).min_set_by_key(|plan| count(plan));
        expected.sort();
        for listed in [0, 1, 3, usize::MAX] {
            let plans = goals.iter().map(plans_of).collect();
            let (plan, ties) =
                fewest_with_ties(plans, listed, &Search::start(&options).budget()).unwrap();
            assert_eq!(digits(&plan), expected[0]);
            let first = expected.iter().take(listed).cloned().collect_vec();
            assert_eq!(count_and_digits(ties.unwrap()), (expected.len().to_string(), first));
        }
    }
}

#[test]
fn ties_that_outgrow_their_set_are_counted_by_another_engine_or_not_at_all() {
    // Any one of five buttons changes the one light.
    let code = Arc::new(code_of(3, &vec![vec![0]; 5], None));
    let coset = Coset { code: code.clone(), base: vec![0, 0, 0, 0, 1] };
    let options = SearchOptions::default();
    let search = Search::start(&options);
    let count_by = |engines| {
        let no_room = collector::Collector::new(1, 3, 5, Account::new(0));
        let least = Presses::Digits(coset.base.clone());
        counting::ties_by(engines, least, &code.costs, no_room, &search.budget())
            .map(|ties| ties.count)
    };
    assert_eq!(count_by(modular::engines(&coset)), Err(Stop::Memory));
    assert_eq!(
        count_by(plans::engines_for(&code, Presses::Digits(coset.base.clone()))),
        Ok(5u8.into())
    );
}

/// A random list that no engine can prove, beside `pairs` pairs of buttons that do the same thing.
fn hard_beside_easy(pairs: u32) -> Coset {
    let mut random = Random::new(2);
    let hard = (0..200).map(|_| (0..100).filter(|_| random.chance(50)).collect_vec());
    let easy = (0..2 * pairs).map(|button| vec![100 + button / 2]);
    let code = Arc::new(code_of(2, &hard.chain(easy).collect_vec(), None));
    let base = (0..code.len()).map(|button| u8::from(button % 2 == 0)).collect();
    Coset { code, base }
}

#[test]
fn a_hard_part_starves_no_other_and_the_bounds_add_up() {
    let coset = hard_beside_easy(5);
    let options = SearchOptions::default().stop_at(u64::MAX);
    let plan = solve(vec![plans_of(&coset)], &options);
    assert_eq!(plan.stop, Some(Stop::NotSought));
    assert_eq!(digits(&plan)[200..], [0, 1].repeat(5));
    assert!(plan.lower_bound > 5 && plan.lower_bound < plan.cost && plan.cost < 105);
    assert_eq!(Coset { base: digits(&plan), ..coset.clone() }.change(), coset.change());
}

#[test]
fn a_cheap_goal_cuts_off_a_hard_one() {
    let hard = hard_beside_easy(0);
    let mut near = vec![0; 200];
    near[7] = 1;
    near[150] = 1;
    let goals = vec![plans_of(&hard), plans_of(&Coset { base: near.clone(), ..hard.clone() })];
    let plan = solve(goals, &SearchOptions::default());
    assert_eq!((&digits(&plan), plan.stop), (&near, None));
}

#[test]
fn plans_that_are_left_out_spoil_the_proof_unless_they_are_too_long() {
    let only = |digits: &[u8]| Plans::new(Presses::Digits(digits.to_vec()));
    let partial = |bound| only(&[1, 1, 1]).at_least(bound).leaving_out(Stop::Memory);
    let outcome = |goals| {
        let plan = solve(goals, &SearchOptions::default());
        (plan.cost, plan.lower_bound, plan.stop)
    };
    assert_eq!(outcome(vec![partial(1)]), (3, 1, Some(Stop::Memory)));
    assert_eq!(outcome(vec![only(&[1, 1, 0]), partial(1)]), (2, 1, Some(Stop::Memory)));
    assert_eq!(outcome(vec![only(&[1, 1, 0]), partial(2)]), (2, 2, Some(Stop::Memory)));
    assert_eq!(outcome(vec![only(&[1, 1, 0]), partial(3)]), (2, 2, None));
    assert_eq!(outcome(vec![only(&[0, 0, 0]).leaving_out(Stop::Memory)]), (0, 0, None));

    let code = code_of(2, &[vec![0], vec![1], vec![0, 1]], None);
    let cut = only(&[1, 1, 0]).plus(&kernel_of(&code).cut_short(Stop::TimeLimit));
    assert_eq!(outcome(vec![cut]), (1, 0, Some(Stop::TimeLimit)));
}

/// An engine with a fixed estimate and outcome, which logs its name at each step.
struct Scripted(char, Estimate, Result<Outcome, Stop>, Rc<RefCell<String>>);

impl Engine for Scripted {
    fn estimate(&self, _: &Incumbent) -> Estimate {
        self.1
    }

    fn step(&mut self, _: &Incumbent, _: &Budget) -> Result<Outcome, Stop> {
        self.3.borrow_mut().push(self.0);
        self.2
    }
}

/// The engines that step, in order, and whether they prove the plan.
fn schedule(script: &[(Estimate, Result<Outcome, Stop>)]) -> (String, Result<bool, Stop>) {
    let log = Rc::new(RefCell::new(String::new()));
    let engine = |(name, &(estimate, outcome))| {
        Box::new(Scripted(name, estimate, outcome, log.clone())) as Box<dyn Engine>
    };
    let mut scheduler = Scheduler::new(('a'..).zip(script).map(engine).collect());
    let options = SearchOptions::default();
    let search = Search::start(&options);
    let incumbent = Incumbent::new(Presses::Digits(vec![1]));
    let mut ended = Ok(false);
    while ended == Ok(false)
        && let Some(choice) = scheduler.choose(&incumbent, &search.budget())
    {
        ended = scheduler.take(choice, &incumbent, &search.budget());
    }
    (log.take(), ended)
}

#[test]
fn the_cheapest_proof_runs_after_the_steps_that_cost_little_beside_it() {
    let proof = |seconds| (Estimate::of_proof(seconds), Ok(Outcome::Proven));
    let useless = |seconds| (Estimate::without_proof(seconds), Ok(Outcome::GaveUp));
    let failing = |seconds, stop| (Estimate::of_proof(seconds), Err(stop));
    assert_eq!(schedule(&[proof(9.0), proof(8.0), useless(1.0)]), ("b".into(), Ok(true)));
    assert_eq!(schedule(&[proof(32.0), useless(1.0), useless(0.1)]), ("cba".into(), Ok(true)));
    assert_eq!(schedule(&[proof(1e9), useless(50.0)]), ("ba".into(), Ok(true)));
    assert_eq!(schedule(&[proof(2.0), failing(1.0, Stop::Memory)]), ("ba".into(), Ok(true)));
    assert_eq!(schedule(&[failing(1.0, Stop::Memory)]), ("a".into(), Ok(false)));
    let cancelled = Err(Stop::Cancelled);
    assert_eq!(schedule(&[proof(2.0), failing(1.0, Stop::Cancelled)]), ("b".into(), cancelled));
}
