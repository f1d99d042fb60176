//! The proof: ignore the lights that are right, until a plan touches them.
//!
//! At first only the wrong lights are *kept*. They fall into small clusters, and each is solved
//! exactly. Ignoring a light can only make a puzzle cheaper, so the sum is a lower bound. If the
//! plan presses a button that touches an ignored light, that light is kept too, and its cluster is
//! solved again. Once the plan touches only kept lights, it is a plan of the whole puzzle. It is
//! the first of the cheapest among more plans than the puzzle has, so it is the puzzle's as well.
//!
//! In integer programming, this is called adding *lazy constraints*.

use std::rc::Rc;

use itertools::Itertools;

use super::best::Best;
use super::cluster::{Cluster, Gatherer};
use super::graph::{Graph, set_in};
use super::matching::narrow;
use super::tree::Tree;
use super::{LazyPuzzle, Puzzle};
use crate::Stop;
use crate::search::budget::Budget;
use crate::search::engine::{Engine, Estimate, Outcome};
use crate::search::incumbent::Incumbent;
use crate::search::listing::product;
use crate::search::presses::Presses;
use crate::search::ties::Ties;

/// The time that one cluster may take at first, and the factor by which it rises. A dearer cluster
/// waits until the others are solved, because they may still grow into it.
const FIRST_ALLOWANCE: f64 = 1e-3;
const RISE: f64 = 4.0;
/// No cluster whose tables fit in memory takes longer than this.
const LAST_ALLOWANCE: f64 = 100.0;

/// The time between two checks of the budget.
const CHECK_SECONDS: f64 = 2e-4;

/// A guess at how often a dear cluster must be solved.
const ROUNDS: f64 = 16.0;

/// A cluster is *narrow* if its tables take less than this many times as long as laying them out.
const NARROW: f64 = 1.0;

pub(super) struct Relaxation {
    puzzle: Rc<LazyPuzzle>,
    /// `None` before the first step.
    state: Option<State>,
    /// The expected time of the first step.
    first_seconds: f64,
}

struct State {
    /// The lights that the usable buttons must flip.
    is_wrong: Vec<bool>,
    is_usable: Vec<bool>,
    is_kept: Vec<bool>,
    /// The latest plans of all clusters, and what they cost.
    plan: Vec<u8>,
    cost: u64,
    /// A light of each cluster that must be solved in the next round.
    due: Vec<u32>,
    /// The same for those that were too dear, and the time that they would take.
    waiting: Vec<u32>,
    waiting_seconds: f64,
    allowance: f64,
    /// The expected times of the last round, and of all rounds.
    last_seconds: f64,
    spent: f64,
}

impl Relaxation {
    pub(super) fn new(puzzle: Rc<LazyPuzzle>, first_seconds: f64) -> Self {
        Self { puzzle, state: None, first_seconds }
    }
}

impl Engine for Relaxation {
    fn estimate(&self, _: &Incumbent) -> Estimate {
        let Some(state) = &self.state else { return Estimate::without_proof(self.first_seconds) };
        let step = match state.due[..] {
            [] => state.waiting_seconds.min(RISE * state.allowance),
            _ => state.last_seconds,
        };
        Estimate { step, proof: state.spent + ROUNDS * (step + state.waiting_seconds) }
    }

    fn step(&mut self, incumbent: &Incumbent, budget: &Budget) -> Result<Outcome, Stop> {
        let Puzzle { graph, is_wrong } = &**self.puzzle;
        let state = match &mut self.state {
            Some(state) => state,
            none => none.insert(State::new(graph, is_wrong, incumbent, budget)?),
        };
        if state.due.is_empty() && !state.waiting.is_empty() {
            if state.allowance > LAST_ALLOWANCE {
                return Ok(Outcome::GaveUp);
            }
            state.allowance *= RISE;
            state.due = std::mem::take(&mut state.waiting);
            state.waiting_seconds = 0.0;
        }
        let ended = state.round(graph, incumbent.collector().is_some(), budget);
        incumbent.raise_bound(state.cost);
        ended?;
        if state.cost > incumbent.limit() {
            return Ok(Outcome::Proven);
        }
        if !state.due.is_empty() || !state.waiting.is_empty() {
            return Ok(Outcome::Unfinished);
        }
        match incumbent.collector() {
            Some(collector) => collector.settle(state.ties(graph, collector.listed, budget)?),
            None => incumbent.offer(Presses::Digits(state.plan.clone())),
        }
        Ok(Outcome::Proven)
    }
}

impl State {
    fn new(
        graph: &Graph,
        is_wrong: &[bool],
        incumbent: &Incumbent,
        budget: &Budget,
    ) -> Result<Self, Stop> {
        let mut state = Self {
            is_wrong: is_wrong.to_vec(),
            is_usable: vec![true; graph.buttons()],
            is_kept: is_wrong.to_vec(),
            plan: vec![0; graph.buttons()],
            cost: 0,
            due: Vec::new(),
            waiting: Vec::new(),
            waiting_seconds: 0.0,
            allowance: FIRST_ALLOWANCE,
            last_seconds: 0.0,
            spent: 0.0,
        };
        // A matching leaves so few buttons that no light needs to be ignored.
        if let Some(links) = &graph.links {
            let narrowed = narrow(links, is_wrong, budget)?;
            incumbent.raise_bound(narrowed.cost);
            if incumbent.collector().is_none() {
                incumbent.offer(Presses::Digits(narrowed.plan));
            }
            state.is_usable = narrowed.is_usable;
            state.is_kept.fill(true);
            state.peel(graph);
        }
        state.due = set_in(&state.is_wrong).collect();
        Ok(state)
    }

    /// Settles each button that is the only usable one of some light, for as long as there is one.
    fn peel(&mut self, graph: &Graph) {
        let mut counts = vec![0u32; graph.lights()];
        let usable = set_in(&self.is_usable);
        let mut lights = usable.flat_map(|button| graph.lights_of(button)).copied().collect_vec();
        lights.iter().for_each(|&light| counts[light as usize] += 1);
        while let Some(light) = lights.pop() {
            if counts[light as usize] != 1 {
                continue;
            }
            let usable = graph.buttons_of(light).iter().find(|&&at| self.is_usable[at as usize]);
            let button = *usable.expect("it was counted");
            self.is_usable[button as usize] = false;
            if self.is_wrong[light as usize] {
                graph.press(button, &mut self.is_wrong);
                self.set(graph, button, true);
            }
            for &other in graph.lights_of(button) {
                counts[other as usize] -= 1;
                lights.push(other);
            }
        }
    }

    fn set(&mut self, graph: &Graph, button: u32, is_pressed: bool) {
        let before = std::mem::replace(&mut self.plan[button as usize], is_pressed.into());
        self.cost -= u64::from(before) * u64::from(graph.cost(button));
        self.cost += u64::from(is_pressed) * u64::from(graph.cost(button));
    }

    fn cluster(&self, gatherer: &mut Gatherer, seed: u32) -> Option<Cluster> {
        let is_kept = |light| self.is_kept[light as usize];
        gatherer.around(seed, is_kept, |button| self.is_usable[button as usize], &self.is_wrong)
    }

    /// Solves the clusters that are due, and keeps the lights that their plans touch. If `for_ties`,
    /// that holds for all their cheapest plans.
    fn round(&mut self, graph: &Graph, for_ties: bool, budget: &Budget) -> Result<(), Stop> {
        let mut gatherer = Gatherer::new(graph);
        let mut touched = Vec::new();
        self.last_seconds = 0.0;
        let mut next_check = 0.0;
        let mut ended = Ok(());
        while ended.is_ok()
            && let Some(seed) = self.due.pop()
        {
            let Some(cluster) = self.cluster(&mut gatherer, seed) else { continue };
            if self.last_seconds >= next_check {
                next_check = self.last_seconds + CHECK_SECONDS;
                ended = budget.check();
            }
            ended =
                ended.and_then(|()| self.solve(graph, &cluster, for_ties, &mut touched, budget));
            if ended.is_err() {
                self.due.push(seed);
            }
        }
        for &light in touched.iter().flat_map(|&button| graph.lights_of(button)) {
            if !std::mem::replace(&mut self.is_kept[light as usize], true) {
                self.due.push(light);
            }
        }
        self.spent += self.last_seconds;
        ended
    }

    /// Solves `cluster` and adds to the `touched` buttons, or makes it wait.
    fn solve(
        &mut self,
        graph: &Graph,
        cluster: &Cluster,
        for_ties: bool,
        touched: &mut Vec<u32>,
        budget: &Budget,
    ) -> Result<(), Stop> {
        let tree = Tree::cheap(cluster, self.allowance, budget)?;
        let seconds = tree.as_ref().map_or(f64::INFINITY, |tree| tree.seconds);
        self.last_seconds += Tree::try_seconds(cluster) + seconds.min(self.allowance);
        let Some(tree) = tree.filter(|_| seconds <= self.allowance) else {
            self.waiting.push(cluster.lights[0]);
            self.waiting_seconds = self.waiting_seconds.max(seconds);
            return Ok(());
        };
        let best = Best::new(cluster, &tree, budget)?;
        let first = best.first(budget)?;
        for (&button, is_pressed) in cluster.buttons.iter().zip(first.iter()) {
            self.set(graph, button, is_pressed);
        }
        // Keeping more lights at once saves rounds, but it makes the cluster wider.
        if for_ties || seconds <= NARROW * Tree::try_seconds(cluster) {
            touched.extend(best.useful().map(|button| cluster.buttons[button]));
        } else {
            touched.extend(first.ones().map(|button| cluster.buttons[button]));
        }
        Ok(())
    }

    /// The ties of the whole puzzle, once no cheapest plan of any cluster touches an ignored light.
    fn ties(&self, graph: &Graph, listed: usize, budget: &Budget) -> Result<Ties, Stop> {
        let mut gatherer = Gatherer::new(graph);
        let clusters = set_in(&self.is_wrong).filter_map(|seed| self.cluster(&mut gatherer, seed));
        let clusters = clusters.collect_vec();
        let mut parts = Vec::new();
        let mut memory = Vec::new();
        for cluster in &clusters {
            budget.check()?;
            let tree = Tree::cheap(cluster, self.allowance, budget)?.expect("it was solved before");
            let ties = Best::new(cluster, &tree, budget)?.ties(listed, budget)?;
            memory.push(budget.hold(ties.first.len().saturating_mul(cluster.buttons.len())));
            parts.push((&cluster.buttons[..], ties));
        }
        product(self.plan.clone(), parts, listed, budget)
    }
}
