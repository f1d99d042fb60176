//! Making a plan good when the clusters are too wide for a proof.
//!
//! Each step makes a new plan from noisy [beliefs](super::beliefs), and solves windows of it exactly.
//! It will differ from the incumbent in separate patches, and each patch is taken from the plan
//! that is cheaper there (partition crossover; Whitley, Hains and Howe, 2009).

use std::rc::Rc;

use base::random::Random;
use itertools::Itertools;

use super::LazyPuzzle;
use super::beliefs::{ROUNDS, earliest_plan, ranked};
use super::best::Best;
use super::cluster::Gatherer;
use super::graph::Graph;
use super::tree::Tree;
use crate::Stop;
use crate::search::budget::Budget;
use crate::search::engine::{Engine, Estimate, Outcome};
use crate::search::incumbent::Incumbent;
use crate::search::presses::Presses;

/// The measured time for one message, with its share of the rest of a step.
const MESSAGE_SECONDS: f64 = 60e-9;

/// The percentage by which costs are changed, after the first step.
const NOISE: usize = 30;

/// The buttons in a window. On a planar wiring, its tables then take about as long as their layout.
const WINDOW: usize = 120;
/// A window is left as it is if its tables would take longer than this.
const WINDOW_SECONDS: f64 = 3e-4;

/// It gives up after this many steps in a row that find no cheaper plan.
const MOST_IDLE_STEPS: usize = 200;

pub(super) struct Improver {
    puzzle: Rc<LazyPuzzle>,
    seconds: f64,
    steps: u64,
    idle_steps: usize,
}

impl Improver {
    pub(super) fn new(puzzle: Rc<LazyPuzzle>, wires: usize) -> Self {
        Self { puzzle, seconds: (wires * ROUNDS) as f64 * MESSAGE_SECONDS, steps: 0, idle_steps: 0 }
    }
}

impl Engine for Improver {
    fn is_heuristic(&self) -> bool {
        true
    }

    fn estimate(&self, _: &Incumbent) -> Estimate {
        Estimate::without_proof(self.seconds)
    }

    fn step(&mut self, incumbent: &Incumbent, budget: &Budget) -> Result<Outcome, Stop> {
        let (graph, before) = (&*self.puzzle.graph, incumbent.cost());
        let noise = if self.steps == 0 { 0 } else { NOISE };
        let order = ranked(&self.puzzle, noise, &mut Random::new(self.steps), budget)?;
        let mut plan = earliest_plan(&self.puzzle, &order, budget)?;
        let ended = solve_windows(graph, &mut plan, budget);
        take_cheaper_patches(graph, &mut plan, &incumbent.plan().into_digits());
        incumbent.offer(Presses::Digits(plan));
        ended?;
        self.steps += 1;
        self.idle_steps = if incumbent.cost() < before { 0 } else { self.idle_steps + 1 };
        Ok(if self.idle_steps < MOST_IDLE_STEPS { Outcome::Unfinished } else { Outcome::GaveUp })
    }
}

/// Gives the buttons around each press their cheapest plan, with all others held fixed.
pub(super) fn solve_windows(graph: &Graph, plan: &mut [u8], budget: &Budget) -> Result<(), Stop> {
    let mut gatherer = Gatherer::new(graph);
    let mut is_inside = vec![false; graph.buttons()];
    let mut is_wrong = vec![false; graph.lights()];
    // Whether a button has been near the middle of a window, since the last gain there.
    let mut is_settled = vec![false; graph.buttons()];
    let mut due = (0..graph.buttons() as u32).rev().collect_vec();
    while let Some(middle) = due.pop() {
        if plan[middle as usize] == 0 || is_settled[middle as usize] {
            continue;
        }
        budget.check()?;
        let window = window_around(graph, middle, &mut is_inside);
        let pressed = window.iter().copied().filter(|&at| plan[at as usize] == 1).collect_vec();
        pressed.iter().for_each(|&button| graph.press(button, &mut is_wrong));
        let seed = graph.lights_of(middle)[0];
        let cluster = gatherer.around(seed, |_| true, |at| is_inside[at as usize], &is_wrong);
        let cluster = cluster.expect("the last window was released");
        gatherer.release(&cluster);
        pressed.iter().for_each(|&button| graph.press(button, &mut is_wrong));
        window.iter().for_each(|&button| is_inside[button as usize] = false);

        let tree = Tree::cheap(&cluster, WINDOW_SECONDS, budget)?;
        if let Some(tree) = tree.filter(|tree| tree.seconds <= WINDOW_SECONDS) {
            let first = Best::new(&cluster, &tree, budget)?.first(budget)?;
            let before: u32 = pressed.iter().map(|&button| graph.cost(button)).sum();
            if first.ones().map(|button| cluster.costs[button]).sum::<u32>() < before {
                for (&button, is_pressed) in cluster.buttons.iter().zip(first.iter()) {
                    plan[button as usize] = is_pressed.into();
                    is_settled[button as usize] = false;
                    due.push(button);
                }
            }
        }
        window.iter().take(WINDOW / 4).for_each(|&button| is_settled[button as usize] = true);
    }
    Ok(())
}

/// The buttons that are nearest to `middle`, the nearest first. They are marked as inside.
fn window_around(graph: &Graph, middle: u32, is_inside: &mut [bool]) -> Vec<u32> {
    let mut window = vec![middle];
    is_inside[middle as usize] = true;
    let mut next = 0;
    while let Some(&button) = window.get(next).filter(|_| window.len() < WINDOW) {
        next += 1;
        for &other in graph.lights_of(button).iter().flat_map(|&light| graph.buttons_of(light)) {
            if window.len() < WINDOW && !std::mem::replace(&mut is_inside[other as usize], true) {
                window.push(other);
            }
        }
    }
    window
}

/// Changes `plan` to `other` in each patch where that is cheaper. A patch shares no light with the
/// rest of their difference, so it changes nothing by itself.
pub(super) fn take_cheaper_patches(graph: &Graph, plan: &mut [u8], other: &[u8]) {
    let mut gatherer = Gatherer::new(graph);
    let no_lights = vec![false; graph.lights()];
    for seed in 0..graph.lights() as u32 {
        let differs = |button: u32| plan[button as usize] != other[button as usize];
        if !graph.buttons_of(seed).iter().any(|&button| differs(button)) {
            continue;
        }
        let Some(patch) = gatherer.around(seed, |_| true, differs, &no_lights) else { continue };
        let cost = |plan: &[u8]| -> u64 {
            let pressed = patch.buttons.iter().filter(|&&button| plan[button as usize] == 1);
            pressed.map(|&button| u64::from(graph.cost(button))).sum()
        };
        if cost(other) < cost(plan) {
            patch.buttons.iter().for_each(|&button| plan[button as usize] ^= 1);
        }
    }
}
