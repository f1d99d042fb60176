//! The order in which a cluster's lights are closed.
//!
//! Two lights are *neighbours* if one table has both. Closing a light leaves a table on all its
//! neighbours, so a light with few of them should go first. That is the minimum-degree rule
//! (Markowitz, 1957). Random variants of it often find a far cheaper order.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use base::random::Random;
use itertools::Itertools;

use super::cluster::Cluster;
use crate::Stop;
use crate::search::meter::Meter;

/// The most lights in one table. A wider one would take a gigabyte.
pub(super) const MAX_WIDTH: usize = 27;

/// The score for one neighbour. The light with the lowest score goes next.
const NEIGHBOUR: usize = 16;

/// One variant of the rule.
pub(super) struct Style {
    /// What is taken off for each light of the largest table that a light is in. The more it is, the
    /// more one table sweeps across the cluster, and the fewer large ones must be joined.
    sweep: usize,
    /// What is added for each light.
    noise: Vec<usize>,
}

impl Style {
    pub(super) fn plain(cluster: &Cluster) -> Self {
        Self { sweep: NEIGHBOUR / 2, noise: vec![0; cluster.lights.len()] }
    }

    pub(super) fn random(cluster: &Cluster, random: &mut Random) -> Self {
        let noise = cluster.lights.iter().map(|_| random.below(NEIGHBOUR / 2)).collect();
        Self { sweep: NEIGHBOUR / 4 + random.below(3 * NEIGHBOUR / 4), noise }
    }
}

/// An order of the lights of `cluster`. `None` if it would need a table that is too wide.
pub(super) fn closing_order(
    cluster: &Cluster,
    style: &Style,
    meter: &mut Meter,
) -> Result<Option<Vec<u32>>, Stop> {
    let count = cluster.lights.len();
    // Each light counts among its own neighbours.
    let mut neighbours = (0..count).map(|_| Vec::with_capacity(16)).collect_vec();
    for lights in (0..cluster.buttons.len()).map(|button| cluster.lights_of(button)) {
        if lights.len() > MAX_WIDTH {
            return Ok(None);
        }
        lights.iter().for_each(|&light| neighbours[light as usize].extend_from_slice(lights));
    }
    for lights in &mut neighbours {
        lights.sort_unstable();
        lights.dedup();
    }
    let score = |light: usize, degree: usize, largest: usize| {
        NEIGHBOUR * degree + style.noise[light] - style.sweep * largest.min(degree)
    };
    let mut largest = vec![0; count];
    let mut scores = (0..count).map(|at| Some(score(at, neighbours[at].len(), 0))).collect_vec();
    let mut queue: BinaryHeap<_> =
        (0..count).map(|light| Reverse((scores[light], light))).collect();

    let mut order = Vec::with_capacity(count);
    while let Some(Reverse((queued, light))) = queue.pop() {
        if queued != scores[light] {
            continue;
        }
        scores[light] = None;
        order.push(light as u32);
        let mut table = std::mem::take(&mut neighbours[light]);
        if table.len() > MAX_WIDTH {
            return Ok(None);
        }
        table.retain(|&other| other as usize != light);
        for other in table.iter().map(|&other| other as usize) {
            let of_other = &mut neighbours[other];
            meter.add(of_other.len())?;
            of_other.retain(|at| *at as usize != light && !table.contains(at));
            of_other.extend_from_slice(&table);
            largest[other] = largest[other].max(table.len());
            let new = Some(score(other, of_other.len(), largest[other]));
            if std::mem::replace(&mut scores[other], new) != new {
                queue.push(Reverse((new, other)));
            }
        }
    }
    Ok(Some(order))
}
