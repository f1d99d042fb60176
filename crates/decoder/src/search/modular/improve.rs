//! Better plans without a proof, for a search that can't finish, and to give the others a low limit.

use base::random::Random;
use itertools::Itertools;

use super::bound::first_bound;
use super::group::{Group, elimination_seconds};
use super::sums;
use super::transform::Transform;
use super::vectors::{Direction, vector};
use super::weights::Weights;
use crate::Stop;
use crate::search::budget::Budget;
use crate::search::code::Coset;
use crate::search::engine::{Engine, Estimate, Outcome};
use crate::search::incumbent::Incumbent;
use crate::search::meter::Meter;
use crate::search::presses::Presses;

/// A round takes about this long on a small code, in seconds.
const ROUND_SECONDS: f64 = 1e-3;

/// A transform of this many plans takes about a round.
const ROUND_PLANS: u64 = 1 << 22;

/// About the time to read a button in a round, in seconds.
const BUTTON_SECONDS: f64 = 100e-9;

/// Random information sets are tried only if one takes less than this to find, in seconds.
const MAX_ELIMINATION_SECONDS: f64 = 0.02;

/// A random information set is searched up to this many presses. A fresh set is a better bet than
/// more.
const MAX_SET_PRESSES: usize = 8;

/// Takes turns with two heuristics, and lets a descent follow each.
pub(super) struct Improve {
    coset: Coset,
    weights: Weights,
    rounds: u64,
}

impl Improve {
    pub(super) fn new(coset: &Coset) -> Self {
        Self { coset: coset.clone(), weights: Weights::new(&coset.code), rounds: 0 }
    }

    /// Adds to the best plan the best multiple of each generator in turn.
    fn descend(&self, incumbent: &Incumbent, meter: &mut Meter) -> Result<(), Stop> {
        let states = self.coset.code.states();
        let mut plan = incumbent.plan().into_digits();
        let ended = self.coset.code.generators.iter().try_for_each(|generator| {
            // `pairs[a][b]` weighs the buttons with a in the plan and b in the generator.
            let mut pairs = [[0u64; 10]; 10];
            for (button, digit) in generator.bytes() {
                pairs[usize::from(plan[button as usize])][usize::from(digit)] +=
                    u64::from(self.weights.of(button as usize));
            }
            let mut counts = [0; 10];
            for (planned, digit) in (0..states).cartesian_product(1..states) {
                let buttons = pairs[usize::from(planned)][usize::from(digit)];
                if buttons > 0 {
                    for (times, count) in (0..states).zip(&mut counts) {
                        *count += buttons
                            * u64::from(self.weights.size((planned + times * digit) % states));
                    }
                }
            }
            let times = counts[..states.into()].iter().position_min().unwrap_or(0) as u8;
            if times > 0 {
                for (button, digit) in generator.bytes() {
                    plan[button as usize] = (plan[button as usize] + times * digit) % states;
                }
            }
            meter.add(generator.entries.len() + usize::from(states * states))
        });
        incumbent.offer(Presses::Digits(plan));
        ended
    }

    /// Tries the best plan plus every combination of a few random generators.
    fn search_nearby(
        &self,
        random: &mut Random,
        incumbent: &Incumbent,
        budget: &Budget,
    ) -> Result<(), Stop> {
        let code = &self.coset.code;
        let mut generators = code.generators.iter().collect_vec();
        random.shuffle(&mut generators);
        let mut plans = 1;
        let chosen = generators.into_iter().take_while(|generator| {
            plans *= u64::from(generator.choices);
            plans <= ROUND_PLANS
        });
        let directions = Direction::all(chosen, code.len(), &mut Meter::new(budget))?;
        let best = vector(&incumbent.plan().into_digits());
        Transform::new(&self.weights, &best, &directions, budget)?.run(&mut 0, incumbent, budget)
    }

    /// Tries the plans that press a random information set little (Lee and Brickell, 1988).
    fn search_random_set(
        &self,
        random: &mut Random,
        incumbent: &Incumbent,
        budget: &Budget,
    ) -> Result<(), Stop> {
        let code = &self.coset.code;
        let mut meter = Meter::new(budget);
        let mut buttons = (0..code.len()).map(|button| vec![button]).collect_vec();
        random.shuffle(&mut buttons);
        let directions = Direction::all(&code.generators, code.len(), &mut meter)?;
        let group = Group::new(&self.coset, directions, &mut buttons, &mut meter)?;
        let seconds = ROUND_SECONDS.max(elimination_seconds(&self.coset.code));
        let typical = code.costs.typical();
        let counts = group.plan_counts(MAX_SET_PRESSES * typical as usize, &mut meter)?;
        for (extra, plans) in counts.into_iter().enumerate().filter(|&(_, plans)| plans > 0.0) {
            // One more press takes about `typical` of these searches.
            if sums::seconds(plans, code.len()) * typical as f64 > seconds {
                break;
            }
            group.search(&self.weights, extra, plans, incumbent, budget)?;
        }
        Ok(())
    }

    fn is_turn_of_random_set(&self) -> bool {
        self.rounds % 2 == 1 && elimination_seconds(&self.coset.code) < MAX_ELIMINATION_SECONDS
    }
}

impl Engine for Improve {
    fn is_heuristic(&self) -> bool {
        true
    }

    fn estimate(&self, _: &Incumbent) -> Estimate {
        let mut seconds = BUTTON_SECONDS * self.coset.code.len() as f64;
        if self.rounds > 0 {
            seconds += ROUND_SECONDS;
        }
        if self.is_turn_of_random_set() {
            seconds += elimination_seconds(&self.coset.code);
        }
        Estimate::without_proof(seconds)
    }

    fn step(&mut self, incumbent: &Incumbent, budget: &Budget) -> Result<Outcome, Stop> {
        let mut meter = Meter::new(budget);
        let mut random = Random::new(self.rounds);
        if self.rounds == 0 {
            incumbent.raise_bound(first_bound(&self.coset, &mut meter)?);
        } else if self.is_turn_of_random_set() {
            self.search_random_set(&mut random, incumbent, budget)?;
        } else if Transform::fits(&self.weights) {
            self.search_nearby(&mut random, incumbent, budget)?;
        }
        self.descend(incumbent, &mut meter)?;
        self.rounds += 1;
        Ok(Outcome::Unfinished)
    }
}
