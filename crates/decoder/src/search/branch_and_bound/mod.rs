//! Depth-first branch and bound, for any modulus and any costs.
//!
//! With the generators in [Howell form](howell), the plans are the leaves of a [tree] that chooses
//! their digits in reading order. A branch is cut off when its digits cost more than an *allowance*,
//! which grows from step to step (iterative deepening). [Tables](patterns) of shortest paths bound
//! what the later digits cost. They grow with the search, until they may hold every position of the
//! lights. So the work is bounded both by the number of plans and by the number of positions.

mod howell;
mod patterns;
#[cfg(test)]
mod tests;
mod tree;

use std::sync::Arc;

use super::budget::Budget;
use super::code::Code;
use super::engine::{Engine, Estimate, Outcome};
use super::incumbent::Incumbent;
use super::listing::check_list_memory;
use super::ties::Ties;
use crate::Stop;
use tree::Tree;

/// Each level is a call on the stack. A deeper tree is not searched.
const MAX_LEVELS: usize = 1000;

/// The time for one node: a fixed part, and a part for each button.
const NODE_SECONDS: f64 = 20e-9;
const BUTTON_SECONDS: f64 = 1e-9;

/// Each step should visit about this many times the nodes of the one before.
const GROWTH: u64 = 4;

/// A step is broken off when it has visited this many nodes more than [`GROWTH`] times all before it.
const FIRST_NODES: u64 = 500;

pub(super) struct BranchAndBound {
    code: Arc<Code>,
    base: Vec<u16>,
    /// `None` before the first step.
    tree: Option<Tree>,
    /// No plan costs less.
    bound: u64,
    /// How far above the bound the next step looks.
    margin: u64,
    last_nodes: u64,
}

impl BranchAndBound {
    pub(super) fn new(code: &Arc<Code>, base: Vec<u16>) -> Self {
        Self { code: code.clone(), base, tree: None, bound: 0, margin: 0, last_nodes: 0 }
    }
}

impl Engine for BranchAndBound {
    fn estimate(&self, _: &Incumbent) -> Estimate {
        let node_seconds = NODE_SECONDS + BUTTON_SECONDS * self.base.len() as f64;
        let step = node_seconds
            * match self.tree {
                Some(_) => (GROWTH * self.last_nodes) as f64,
                None => (self.code.generators.len() as f64).powi(2),
            };
        Estimate { step, proof: step + node_seconds * self.code.size() }
    }

    fn step(&mut self, incumbent: &Incumbent, budget: &Budget) -> Result<Outcome, Stop> {
        let Some(tree) = &mut self.tree else {
            let tree = self.tree.insert(Tree::new(&self.code, &self.base, budget)?);
            incumbent.offer(tree.first_plan());
            let is_too_deep = tree.levels() > MAX_LEVELS;
            return Ok(if is_too_deep { Outcome::GaveUp } else { Outcome::Unfinished });
        };
        let limit = incumbent.limit();
        let is_counting = incumbent.collector().is_some();
        let allowance = if is_counting { limit } else { limit.min(self.bound + self.margin) };
        let nodes_before = tree.nodes;
        let last_node = FIRST_NODES + GROWTH * nodes_before;
        tree.sharpen_bounds(budget)?;
        let mut walk = tree.walk(incumbent, budget);
        walk.last_node = last_node;
        let least = match walk.least_cost(allowance) {
            Ok(least) => least,
            Err(stop) if tree.nodes <= last_node => return Err(stop),
            // Try again with less allowance and sharper bounds.
            Err(_) => {
                self.margin /= 2;
                self.last_nodes = tree.nodes - nodes_before;
                return Ok(Outcome::Unfinished);
            }
        };
        if let Some(cost) = least {
            walk.last_node = u64::MAX;
            incumbent.raise_bound(cost);
            if let Some(collector) = incumbent.collector() {
                let count = walk.count(cost)?;
                check_list_memory(&count, collector.listed, size_of_val(&self.base[..]), budget)?;
                collector.settle(Ties { count, first: walk.first_plans(cost, collector.listed)? });
            } else {
                incumbent.offer(walk.first_plans(cost, 1)?.swap_remove(0));
            }
            return Ok(Outcome::Proven);
        }
        self.bound = allowance + 1;
        incumbent.raise_bound(self.bound);
        let nodes = tree.nodes - nodes_before;
        if nodes <= GROWTH / 2 * self.last_nodes {
            self.margin = 2 * self.margin + 1;
        } else if nodes > 2 * GROWTH * self.last_nodes {
            self.margin /= 2;
        }
        self.last_nodes = nodes;
        Ok(if self.bound > incumbent.limit() { Outcome::Proven } else { Outcome::Unfinished })
    }
}
