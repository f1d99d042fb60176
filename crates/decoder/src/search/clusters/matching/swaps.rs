//! Which tight edges another cheapest matching might have.
//!
//! Two such matchings differ by cycles whose edges belong to each in turn. So draw an arc from u to
//! the mate of v for each unmatched tight edge between u and v. The edge can be swapped in only if its
//! arc is on a cycle, that is, within one strongly connected component.

use itertools::Itertools;

/// Keeps the `tight` edges that are matched or might be swapped in. The vertex after the last of
/// `mates` is the boundary, where a cycle may go on by an edge of either kind.
pub(super) fn retain_swappable(tight: &mut Vec<(usize, usize, i64)>, mates: &[usize]) {
    let boundary = mates.len();
    let mate = |vertex: usize| mates.get(vertex).copied().unwrap_or(boundary);
    let mut arcs = Vec::with_capacity(2 * tight.len());
    for &(u, v, _) in tight.iter() {
        if mate(u) != v {
            arcs.extend([(u, mate(v)), (v, mate(u))]);
        } else if v == boundary {
            arcs.push((boundary, u));
        }
    }
    let components = strong_components(boundary + 1, &arcs);
    tight.retain(|&(u, v, _)| mate(u) == v || components[u] == components[mate(v)]);
}

/// A number for each vertex, equal for two if each can reach the other (Kosaraju, 1978).
fn strong_components(count: usize, arcs: &[(usize, usize)]) -> Vec<usize> {
    let mut forwards = Walk::new(count, arcs.iter().copied());
    (0..count).for_each(|start| forwards.from(start));
    let mut backwards = Walk::new(count, arcs.iter().map(|&(from, to)| (to, from)));
    forwards.finished.iter().rev().for_each(|&start| backwards.from(start));
    backwards.starts.into_iter().flatten().collect()
}

/// A depth-first search that takes each arc once.
struct Walk {
    /// The arcs of each vertex that are not yet taken are a linked list.
    first_arcs: Vec<Option<usize>>,
    arcs: Vec<(usize, Option<usize>)>,
    /// The start from which each vertex was reached.
    starts: Vec<Option<usize>>,
    path: Vec<usize>,
    finished: Vec<usize>,
}

impl Walk {
    fn new(count: usize, arcs: impl Iterator<Item = (usize, usize)>) -> Self {
        let mut first_arcs = vec![None; count];
        let arcs = arcs.enumerate().map(|(arc, (from, to))| (to, first_arcs[from].replace(arc)));
        let (arcs, finished) = (arcs.collect_vec(), Vec::with_capacity(count));
        Self { first_arcs, arcs, starts: vec![None; count], path: Vec::new(), finished }
    }

    fn from(&mut self, start: usize) {
        self.enter(start, start);
        while let Some(&vertex) = self.path.last() {
            if let Some(arc) = self.first_arcs[vertex] {
                self.first_arcs[vertex] = self.arcs[arc].1;
                self.enter(self.arcs[arc].0, start);
            } else {
                self.finished.extend(self.path.pop());
            }
        }
    }

    fn enter(&mut self, vertex: usize, start: usize) {
        if self.starts[vertex].is_none() {
            self.starts[vertex] = Some(start);
            self.path.push(vertex);
        }
    }
}
