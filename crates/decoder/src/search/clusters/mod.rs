//! The engines for large sparse wirings of two states.
//!
//! The nullity, the number of presses and the width of the trellis may all be in the hundreds, and a
//! puzzle can still be easy, because its presses fall into small clusters. These engines look only at
//! the wiring, and never at the kernel. Their cost is exponential in the width of the widest cluster.
//!
//! | File | Job |
//! |---|---|
//! | `relaxation` | grows the clusters until their plans fit together, which is the proof |
//! | `matching` | first rules out most buttons, if none has more than two lights |
//! | `order`, `tree`, `tables`, `best` | solve one cluster exactly |
//! | `improve`, `beliefs` | find a good plan without a proof |

mod beliefs;
mod best;
mod cluster;
mod graph;
mod improve;
mod matching;
mod order;
mod relaxation;
mod tables;
#[cfg(test)]
mod tests;
mod tree;

use std::cell::LazyCell;
use std::rc::Rc;
use std::sync::Arc;
use std::time::Duration;

pub(crate) use graph::Graph;

use super::budget::Budget;
use super::code::Coset;
use super::engine::{Engine, Outcome};
use super::incumbent::Incumbent;
use super::plans::Plans;
use super::presses::Presses;
use crate::Stop;
use improve::Improver;
use relaxation::Relaxation;

/// Below this nullity, trying every plan takes no longer than looking for clusters.
const LEAST_NULLITY: usize = 24;

/// The most lights that a button of a sparse wiring has on average.
const MOST_REACH: f64 = 9.0;

/// If more than this share of the lights is wrong, the clusters merge and a quick proof is unlikely.
/// In a random position the share is about 0.5.
const MOST_WRONG: f64 = 0.42;

/// The measured time for one wire, in making the graph and in the first round.
const WIRE_SECONDS: f64 = 0.1e-6;

/// The measured time to find the kernel and to prepare its engines, for each generator and button.
const KERNEL_SECONDS: f64 = 10e-9;

/// The first good plan may take this many times as long as the kernel.
const PATIENCE: f64 = 4.0;

struct Puzzle {
    graph: Arc<Graph>,
    /// The lights that a plan must flip.
    is_wrong: Vec<bool>,
}

/// A puzzle that is made by the first engine that needs it.
type LazyPuzzle = LazyCell<Puzzle, Box<dyn FnOnce() -> Puzzle>>;

/// Whether these engines are worth trying on a wiring.
pub(crate) fn suit(
    modulus: u16,
    nullity: usize,
    lights: usize,
    buttons: usize,
    wires: usize,
) -> bool {
    let reach = wires as f64 / buttons as f64;
    // About how many lights share a button with a given light. If that is over half of all lights,
    // they form one cluster. Only the matching helps then, and it needs a reach of at most 2.
    let neighbours = wires as f64 / lights as f64 * (reach - 1.0);
    let is_local = reach <= MOST_REACH && 2.0 * neighbours <= lights as f64;
    modulus == 2 && nullity >= LEAST_NULLITY && (is_local || reach <= 2.0)
}

fn puzzle_of(coset: &Coset) -> Rc<LazyPuzzle> {
    let coset = coset.clone();
    Rc::new(LazyCell::new(Box::new(move || Puzzle {
        graph: Arc::new(Graph::of_code(&coset.code)),
        is_wrong: coset.change().iter().map(|&change| change > 0).collect(),
    })))
}

/// The engines of this module that apply to `coset`.
pub(super) fn engines(coset: &Coset) -> Vec<Box<dyn Engine>> {
    let code = &coset.code;
    let wires = code.reach.iter().map(Vec::len).sum();
    if !suit(code.modulus, code.generators.len(), code.lights, code.len(), wires) {
        return Vec::new();
    }
    let puzzle = puzzle_of(coset);
    let prover = Relaxation::new(puzzle.clone(), wires as f64 * WIRE_SECONDS);
    vec![Box::new(prover), Box::new(Improver::new(puzzle, wires))]
}

/// How a [`head_start`] ended.
pub(crate) struct Started {
    /// The best plan so far, with a bound and without the kernel.
    pub(crate) plans: Plans<'static>,
    pub(crate) is_proven: bool,
}

/// Runs these engines before the kernel is written out, for a few times as long as that would take.
/// `first` is some plan for `target`.
pub(crate) fn head_start(
    graph: &Arc<Graph>,
    nullity: usize,
    target: &[u16],
    first: Presses,
    budget: &Budget,
) -> Started {
    let is_wrong: Vec<bool> = target.iter().map(|&change| change > 0).collect();
    let wrong = is_wrong.iter().filter(|&&is_wrong| is_wrong).count();
    let may_be_quick = graph.links.is_some() || wrong as f64 <= MOST_WRONG * target.len() as f64;
    let puzzle = Puzzle { graph: graph.clone(), is_wrong };
    let puzzle: Rc<LazyPuzzle> = Rc::new(LazyCell::new(Box::new(|| puzzle)));
    let incumbent = Incumbent::costing(first, &graph.costs);
    let mut prover = Relaxation::new(puzzle.clone(), 0.0);
    let mut improver = Improver::new(puzzle, graph.wires());
    let is_proven = {
        let budget = budget.reporting(&incumbent);
        let mut prove_for = |seconds: f64, parts: u32| {
            let budget = budget.share(parts).at_most(Duration::from_secs_f64(seconds));
            loop {
                // A step that can't end in time is left for the scheduler to weigh.
                if prover.estimate(&incumbent).step > seconds {
                    return Err(Stop::TimeLimit);
                }
                match prover.step(&incumbent, &budget)? {
                    Outcome::Unfinished => {}
                    outcome => return Ok(outcome == Outcome::Proven),
                }
            }
        };
        // Most proofs take less time than a good plan. Else the good plan comes next.
        let kernel_seconds = nullity as f64 * graph.buttons() as f64 * KERNEL_SECONDS;
        let plan_seconds = improver.estimate(&incumbent).step;
        let mut proof = may_be_quick.then(|| prove_for(plan_seconds.min(kernel_seconds), 8));
        if proof != Some(Ok(true)) && plan_seconds < kernel_seconds {
            // Its elimination takes far longer than expected if the wiring is not local.
            let time = Duration::from_secs_f64(PATIENCE * kernel_seconds);
            let _ = improver.step(&incumbent, &budget.share(2).at_most(time));
            if matches!(proof, None | Some(Err(Stop::TimeLimit))) {
                proof = Some(prove_for(kernel_seconds, 2));
            }
        }
        proof == Some(Ok(true))
    };
    let bound = incumbent.lower_bound();
    let plans = Plans::new(incumbent.into_plan()).costing(&graph.costs).at_least(bound);
    Started { plans, is_proven }
}
