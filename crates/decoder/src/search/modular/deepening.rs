//! Iterative deepening over disjoint [groups](super::group) of buttons.
//!
//! Each step takes one group, and tries the plans that cost 1 more there than in its last step. A
//! plan that is still unseen costs at least so much in every group, so each step raises the
//! lower bound by one. This is the Brouwer–Zimmermann algorithm (see Grassl, "Searching for linear
//! codes with large minimum distance", 2006), with whole classes in the place of single buttons.

use itertools::Itertools;

use super::group::{ELIMINATION_SECONDS, Group, elimination_seconds};
use super::sums;
use super::vectors::Direction;
use super::weights::Weights;
use crate::Stop;
use crate::ring::BLOCK;
use crate::search::budget::Budget;
use crate::search::code::Coset;
use crate::search::engine::{Engine, Estimate, Outcome};
use crate::search::incumbent::Incumbent;
use crate::search::memory::Reservation;
use crate::search::meter::Meter;

/// The information sets after the first may take this long to find, in seconds.
const MORE_SETS_SECONDS: f64 = 0.05;

/// More information sets than this raise the bound too little for what they cost.
const MAX_SETS: usize = 64;

/// The usual time for the classes' tables, in seconds.
const TABLES_SECONDS: f64 = 2e-3;

/// The time for a step to build its moves, in seconds, if they are few.
const STEP_SECONDS: f64 = 10e-6;

/// A group is searched up to this cost above its floor. It limits the tables of estimates.
const MAX_EXTRA: usize = 1 << 10;

/// A step with more plans than this would take centuries.
const MAX_PLANS: f64 = 1e18;

/// What the classes are.
#[derive(Clone, Copy, Debug)]
pub(super) enum Split {
    /// Single buttons. A group is then an *information set*: buttons whose digits fix the plan.
    InformationSets,
    /// The cells with one row and one column modulo K. If K is prime, a polynomial p satisfies
    /// p(x, y)^K = p(x^K, y^K). So on each class, presses that change nothing look like those of a
    /// board with a Kth of the rows and columns, and there are often far fewer of those.
    Classes,
}

struct Step {
    group: usize,
    extra: usize,
    plans: f64,
    /// The time for this step and all before it.
    seconds_so_far: f64,
}

/// The groups, and the order of their steps.
struct Schedule {
    groups: Vec<Group>,
    /// The lower bound before the first step.
    floor: u64,
    steps: Vec<Step>,
    /// Whether the steps try every plan.
    is_complete: bool,
    _memory: Reservation,
}

impl Schedule {
    /// Always takes the step with the fewest plans next, until the bound passes `limit`.
    fn new(groups: Vec<Group>, len: usize, limit: u64, meter: &mut Meter) -> Result<Self, Stop> {
        let floor: u64 = groups.iter().map(|group| group.floor).sum();
        let needed = (limit + 1).saturating_sub(floor);
        let most_extras = groups.iter().map(Group::most_extra).collect_vec();
        let mut counts = Vec::new();
        for (group, &most) in groups.iter().zip(&most_extras) {
            let most = needed.min(most.min(MAX_EXTRA) as u64) as usize;
            counts.push(group.plan_counts(most, meter)?);
        }
        let mut extras = vec![0; groups.len()];
        let mut steps = Vec::new();
        let mut seconds_so_far = 0.0;
        let mut is_complete = false;
        while (steps.len() as u64) < needed && !is_complete {
            let next = |group: usize| Some((group, *counts[group].get(extras[group])?));
            let cheapest = (0..groups.len()).filter_map(next).min_by(|a, b| a.1.total_cmp(&b.1));
            let Some((group, plans @ ..MAX_PLANS)) = cheapest else { break };
            seconds_so_far += STEP_SECONDS + sums::seconds(plans, len);
            steps.push(Step { group, extra: extras[group], plans, seconds_so_far });
            is_complete = extras[group] == most_extras[group];
            extras[group] += 1;
        }
        Ok(Self { groups, floor, steps, is_complete, _memory: Reservation::default() })
    }

    /// The time for the first `steps` steps.
    fn seconds(&self, steps: u64) -> f64 {
        if steps > self.steps.len() as u64 && !self.is_complete {
            return f64::INFINITY;
        }
        let steps = steps.min(self.steps.len() as u64) as usize;
        self.steps[..steps].last().map_or(0.0, |step| step.seconds_so_far)
    }

    /// The number of steps after which every plan within `limit` has been tried.
    fn steps_to_prove(&self, limit: u64) -> u64 {
        let steps = (limit + 1).saturating_sub(self.floor);
        if self.is_complete { steps.min(self.steps.len() as u64) } else { steps }
    }
}

/// Proves a coset step by step, with a rising lower bound.
pub(super) struct Deepening {
    coset: Coset,
    split: Split,
    schedule: Option<Schedule>,
    done: u64,
}

impl Deepening {
    pub(super) fn new(coset: &Coset, split: Split) -> Self {
        Self { coset: coset.clone(), split, schedule: None, done: 0 }
    }

    fn most_groups(&self) -> usize {
        let code = &self.coset.code;
        match self.split {
            Split::InformationSets => {
                let more = (MORE_SETS_SECONDS / elimination_seconds(code)) as usize;
                let disjoint = code.len().div_ceil(code.generators.len().max(1));
                more.saturating_add(1).min(disjoint).min(MAX_SETS)
            }
            Split::Classes => usize::from(code.states()).pow(2),
        }
    }

    fn preparation_seconds(&self) -> f64 {
        let code = &self.coset.code;
        let reading = ELIMINATION_SECONDS * code.generators.len() as f64 * code.len() as f64;
        let groups = self.most_groups() as f64;
        reading
            + match self.split {
                // The first set is usually there already.
                Split::InformationSets => {
                    (groups - 1.0) * (elimination_seconds(code) + STEP_SECONDS)
                }
                Split::Classes => groups * elimination_seconds(code) + TABLES_SECONDS,
            }
    }

    /// The orders in which to offer the classes to the groups.
    fn orders(&self, meter: &mut Meter) -> Result<Vec<Vec<Vec<usize>>>, Stop> {
        let code = &self.coset.code;
        match self.split {
            // A button that only one generator presses needs no elimination, so those come first.
            Split::InformationSets => {
                let mut pressed_by = vec![0u32; code.len()];
                for generator in &code.generators {
                    for &(button, _) in &generator.entries {
                        pressed_by[button as usize] += 1;
                    }
                    meter.add(generator.entries.len())?;
                }
                let buttons = (0..code.len()).sorted_by_cached_key(|&button| pressed_by[button]);
                Ok(vec![buttons.map(|button| vec![button]).collect()])
            }
            // The groups may be rows of classes, or columns.
            Split::Classes => {
                let states = usize::from(code.states());
                let mut by_rows = vec![Vec::new(); states * states];
                let mut by_columns = by_rows.clone();
                for (button, &(row, col)) in code.places.iter().flatten().enumerate() {
                    let row = row as usize % states;
                    let col = col as usize % states;
                    by_rows[row * states + col].push(button);
                    by_columns[col * states + row].push(button);
                }
                Ok(vec![by_rows, by_columns])
            }
        }
    }

    /// The cheapest schedule, or `None` if no class splits the code.
    fn prepare(&self, limit: u64, budget: &Budget) -> Result<Option<Schedule>, Stop> {
        let code = &self.coset.code;
        let copies = code.generators.len().saturating_mul(self.most_groups() + 1);
        let memory = budget.reserve(copies.saturating_mul(code.len().next_multiple_of(BLOCK)))?;
        let mut meter = Meter::new(budget);
        let directions = Direction::all(&code.generators, code.len(), &mut meter)?;
        let mut schedules = Vec::new();
        for mut classes in self.orders(&mut meter)? {
            let mut groups = Vec::new();
            while groups.len() < self.most_groups() {
                let group = Group::new(&self.coset, directions.clone(), &mut classes, &mut meter)?;
                if group.class_count() == 0 {
                    break;
                }
                groups.push(group);
            }
            if !groups.is_empty() {
                schedules.push(Schedule::new(groups, code.len(), limit, &mut meter)?);
            }
        }
        // The limit will fall, so compare the bounds that the schedules reach in a second.
        let reach = |schedule: &Schedule| {
            let steps = schedule.steps.partition_point(|step| step.seconds_so_far < 1.0) as u64;
            if steps >= schedule.steps_to_prove(limit) { u64::MAX } else { schedule.floor + steps }
        };
        let cheapest = schedules.into_iter().max_by_key(reach);
        Ok(cheapest.map(|schedule| Schedule { _memory: memory, ..schedule }))
    }
}

impl Engine for Deepening {
    fn estimate(&self, incumbent: &Incumbent) -> Estimate {
        let Some(schedule) = &self.schedule else {
            return Estimate::without_proof(self.preparation_seconds());
        };
        let end = schedule.steps_to_prove(incumbent.limit()).max(self.done);
        let spent = schedule.seconds(self.done);
        Estimate {
            step: schedule.seconds(end.min(self.done + 1)) - spent,
            proof: schedule.seconds(end) - spent,
        }
    }

    fn step(&mut self, incumbent: &Incumbent, budget: &Budget) -> Result<Outcome, Stop> {
        let Some(schedule) = &self.schedule else {
            self.schedule = self.prepare(incumbent.limit(), budget)?;
            return Ok(if self.schedule.is_some() { Outcome::Unfinished } else { Outcome::GaveUp });
        };
        if self.done < schedule.steps_to_prove(incumbent.limit()) {
            let Some(step) = schedule.steps.get(self.done as usize) else {
                return Ok(Outcome::GaveUp);
            };
            let weights = Weights::new(&self.coset.code);
            schedule.groups[step.group]
                .search(&weights, step.extra, step.plans, incumbent, budget)?;
            self.done += 1;
        }
        // Plans above the limit were tried but not offered, so the bound must not pass them.
        let limit = incumbent.limit();
        incumbent.raise_bound((schedule.floor + self.done).min(limit + 1));
        let is_proven = self.done >= schedule.steps_to_prove(limit);
        Ok(if is_proven { Outcome::Proven } else { Outcome::Unfinished })
    }
}
