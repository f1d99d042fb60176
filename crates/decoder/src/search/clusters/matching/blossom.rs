//! The blossoms of a matching: odd cycles that count as one vertex.
//!
//! A *node* is a vertex or a blossom. Only the outermost nodes have mates. When a blossom is
//! dissolved, the child that holds its end of the match takes that over, and the others pair up
//! around the cycle.

use std::iter::successors;

use crate::Stop;
use crate::search::meter::Meter;

/// Two vertices, of which the first is in the node that holds the edge.
pub(super) type Edge = (usize, usize);

#[derive(Clone, Default)]
pub(super) struct Node {
    pub(super) dual: i64,
    pub(super) mate: Option<Edge>,
    /// The blossom that it is a child of.
    parent: Option<usize>,
    /// A blossom's children, each with the edge to the next.
    cycle: Vec<(usize, Edge)>,
    /// Its vertices are `size` in a row of a linked list, from `first` to `last`.
    first: usize,
    last: usize,
    pub(super) size: usize,
}

pub(super) struct Blossoms {
    /// The vertices come first.
    pub(super) nodes: Vec<Node>,
    /// The outermost node of each vertex.
    pub(super) top: Vec<usize>,
    next: Vec<usize>,
    /// The nodes of dissolved blossoms, to be used again.
    free: Vec<usize>,
}

impl Blossoms {
    pub(super) fn new(vertices: usize) -> Self {
        let node = |vertex| Node { first: vertex, last: vertex, size: 1, ..Node::default() };
        Self {
            nodes: (0..vertices).map(node).collect(),
            top: (0..vertices).collect(),
            next: vec![0; vertices],
            free: Vec::new(),
        }
    }

    pub(super) fn vertices(&self, node: usize) -> impl Iterator<Item = usize> {
        let Node { first, size, .. } = self.nodes[node];
        successors(Some(first), |&vertex| Some(self.next[vertex])).take(size)
    }

    pub(super) fn is_blossom(&self, node: usize) -> bool {
        !self.nodes[node].cycle.is_empty()
    }

    pub(super) fn is_outermost(&self, node: usize) -> bool {
        self.top[self.nodes[node].first] == node
    }

    fn make_outermost(&mut self, node: usize) {
        self.nodes[node].parent = None;
        let mut vertex = self.nodes[node].first;
        for _ in 0..self.nodes[node].size {
            self.top[vertex] = node;
            vertex = self.next[vertex];
        }
    }

    /// Makes a blossom of `cycle`, and returns its node.
    pub(super) fn shrink(&mut self, cycle: Vec<(usize, Edge)>, mate: Option<Edge>) -> usize {
        let blossom = self.free.pop().unwrap_or_else(|| {
            self.nodes.push(Node::default());
            self.nodes.len() - 1
        });
        let first = self.nodes[cycle[0].0].first;
        let (mut last, mut size) = (None, 0);
        for &(child, _) in &cycle {
            let child = &mut self.nodes[child];
            child.parent = Some(blossom);
            size += child.size;
            if let Some(last) = last.replace(child.last) {
                self.next[last] = child.first;
            }
        }
        let last = last.expect("a cycle has three children or more");
        self.nodes[blossom] = Node { dual: 0, mate, parent: None, cycle, first, last, size };
        self.make_outermost(blossom);
        blossom
    }

    /// Dissolves the outermost `node` if it is a matched blossom that `should` go, and likewise the
    /// children that this uncovers.
    pub(super) fn dissolve(
        &mut self,
        node: usize,
        should: impl Fn(&Node) -> bool,
        meter: &mut Meter,
    ) -> Result<(), Stop> {
        let goes = |node: &Node| !node.cycle.is_empty() && should(node);
        let mut stack = Vec::from_iter(goes(&self.nodes[node]).then_some(node));
        while let Some(blossom) = stack.pop() {
            meter.add(self.nodes[blossom].size)?;
            let mut cycle = std::mem::take(&mut self.nodes[blossom].cycle);
            cycle.iter().for_each(|&(child, _)| self.make_outermost(child));
            let mate = self.nodes[blossom].mate.expect("a blossom that goes is matched");
            let base = cycle.iter().position(|&(child, _)| child == self.top[mate.0]);
            cycle.rotate_left(base.expect("a child holds the end of the match"));
            self.nodes[cycle[0].0].mate = Some(mate);
            for &[(child, (from, to)), (next, _)] in cycle[1..].as_chunks().0 {
                self.nodes[child].mate = Some((from, to));
                self.nodes[next].mate = Some((to, from));
            }
            stack.extend(cycle.iter().map(|link| link.0).filter(|&child| goes(&self.nodes[child])));
            self.free.push(blossom);
        }
        Ok(())
    }

    /// The sum of the duals of the blossoms that hold both vertices.
    pub(super) fn shared_dual(&self, mut a: usize, mut b: usize) -> i64 {
        if self.top[a] != self.top[b] {
            return 0;
        }
        while a != b {
            let smaller = if self.nodes[a].size <= self.nodes[b].size { &mut a } else { &mut b };
            *smaller = self.nodes[*smaller].parent.expect("one blossom holds both");
        }
        successors(Some(a), |&node| self.nodes[node].parent).map(|node| self.nodes[node].dual).sum()
    }
}
