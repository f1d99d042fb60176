//! Wirings in which no button has more than two lights.
//!
//! The buttons are then the edges of a graph, and a cheapest plan is a set of shortest paths that
//! join the wrong lights in pairs (Edmonds and Johnson, 1973). So a matching finds one in polynomial
//! time. Its duals also rule out most buttons from every cheapest plan. Only the few that are left
//! need be searched for the first plan in reading order.

mod blossom;
mod edmonds;
mod paths;
mod swaps;

pub(super) use paths::Links;

use super::graph::set_in;
use crate::Stop;
use crate::search::budget::Budget;
use edmonds::Matching;

pub(super) struct Narrowed {
    /// One of the cheapest plans, and its cost.
    pub(super) plan: Vec<u8>,
    pub(super) cost: u64,
    /// No cheapest plan presses another button than these.
    pub(super) is_usable: Vec<bool>,
}

/// Solves a puzzle that has a plan, except for the order of ties.
pub(super) fn narrow(links: &Links, is_wrong: &[bool], budget: &Budget) -> Result<Narrowed, Stop> {
    let mut matching = Matching::new(links, set_in(is_wrong).collect(), budget)?;
    let mut tight = matching.tight_edges()?;
    let mates = matching.mates()?;
    swaps::retain_swappable(&mut tight, &mates);
    let Matching { lights, mut ball, mut meter, .. } = matching;
    let mut narrowed =
        Narrowed { plan: vec![0; links.buttons], cost: 0, is_usable: vec![false; links.buttons] };
    for edges in tight.chunk_by(|a, b| a.0 == b.0) {
        let vertex = edges[0].0;
        let radius = edges.iter().map(|edge| edge.2).fold(0, i64::max);
        meter.add(2 * ball.search(lights[vertex], radius))?;
        for &(_, other, distance) in edges {
            ball.mark_paths(lights[other], &mut narrowed.is_usable);
            if mates[vertex] == other {
                ball.press_path(lights[other], &mut narrowed.plan);
                narrowed.cost += distance as u64;
            }
        }
    }
    Ok(narrowed)
}
