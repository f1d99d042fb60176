//! A perfect matching of least cost, by Edmonds's blossom algorithm (1965).
//!
//! The *vertices* are the wrong lights, and an edge is a shortest path between two. Each node has a
//! *dual*, and a vertex's *radius* is the sum of the duals of the nodes that hold it. The radii at
//! the ends of an edge between two outermost nodes never add up to more than its length. If they
//! equal it, the edge is *tight*. A perfect matching of tight edges is then the cheapest.
//!
//! From each unmatched vertex we grow a tree of tight edges, which are in turn unmatched and matched.
//! If it meets an unmatched node, the edges on the way there swap roles. Once all trees are stuck, the
//! duals of their *even* nodes rise and those of their *odd* nodes fall, until another edge is tight.
//!
//! Lengths are doubled, which keeps the duals whole. Edges are found as the radii grow, so a vertex
//! never looks much further than its mate.

use itertools::Itertools;

use super::blossom::{Blossoms, Edge};
use super::paths::{Ball, Links};
use crate::Stop;
use crate::search::budget::Budget;
use crate::search::meter::Meter;

/// The memory for one edge at both its ends, in lists that may be half empty.
const EDGE_BYTES: usize = 64;

/// A node's place in the tree. All but the root have the edge to their parent.
#[derive(Clone, Copy, Default, PartialEq)]
enum Label {
    #[default]
    Outside,
    Even(Option<Edge>),
    Odd(Edge),
}

pub(super) struct Matching<'a> {
    /// The light of each vertex. The last is the boundary, which may have any number of mates.
    pub(super) lights: Vec<u32>,
    vertex_of: Vec<Option<u32>>,
    /// For each vertex, the other ends of its known edges, with their lengths.
    edges: Vec<Vec<(usize, i64)>>,
    edge_count: usize,
    /// The distance up to which a vertex has looked. It is at least its radius. So an unknown edge,
    /// whose length is over twice that at both ends, can't be tight.
    explored: Vec<i64>,
    radii: Vec<i64>,
    blossoms: Blossoms,
    labels: Vec<Label>,
    /// The nodes that have been in a tree, and the vertices of those that are even.
    tree: Vec<usize>,
    even: Vec<usize>,
    links: &'a Links,
    pub(super) ball: Ball<'a>,
    pub(super) meter: Meter<'a>,
    budget: &'a Budget<'a>,
}

impl<'a> Matching<'a> {
    /// Matches all the wrong `lights`, which some plan must put right.
    pub(super) fn new(
        links: &'a Links,
        mut lights: Vec<u32>,
        budget: &'a Budget<'a>,
    ) -> Result<Self, Stop> {
        lights.push(links.boundary());
        let mut vertex_of = vec![None; links.boundary() as usize + 1];
        (0..).zip(&lights).for_each(|(vertex, &light)| vertex_of[light as usize] = Some(vertex));
        let count = lights.len();
        let mut matching = Self {
            lights,
            vertex_of,
            edges: (0..count).map(|_| Vec::with_capacity(8)).collect(),
            edge_count: 0,
            explored: vec![0; count],
            radii: vec![0; count],
            blossoms: Blossoms::new(count),
            // Each blossom has at least three children.
            labels: vec![Label::Outside; count + count / 2],
            tree: Vec::new(),
            even: Vec::new(),
            links,
            ball: Ball::new(links),
            meter: Meter::new(budget),
            budget,
        };
        let mut roots = (0..matching.boundary()).collect_vec();
        while !roots.is_empty() {
            let mut stuck = Vec::new();
            for root in roots {
                // It may have been matched meanwhile, and even be in the root of another tree.
                let node = matching.blossoms.top[root];
                let is_free = matching.blossoms.nodes[node].mate.is_none()
                    && matching.labels[node] == Label::Outside;
                if is_free && !matching.grow_tree(root)? {
                    stuck.push(root);
                }
            }
            matching.change_duals();
            matching.clear_trees(0, 0)?;
            roots = stuck;
        }
        Ok(matching)
    }

    pub(super) fn boundary(&self) -> usize {
        self.lights.len() - 1
    }

    /// Finds the edges of `vertex` up to a greater distance.
    fn explore(&mut self, vertex: usize) -> Result<(), Stop> {
        let before = self.explored[vertex];
        self.explored[vertex] += (before / 2).max(2 * self.links.typical);
        let work = self.ball.search(self.lights[vertex], self.explored[vertex]);
        for (light, distance) in self.ball.lights() {
            let Some(other) = self.vertex_of[light as usize] else { continue };
            if distance > before.max(self.explored[other as usize]) {
                self.edges[vertex].push((other as usize, 2 * distance));
                self.edges[other as usize].push((vertex, 2 * distance));
                self.edge_count += 1;
                if self.edge_count % (1 << 14) == 0 {
                    self.budget.check_memory(self.edge_count * EDGE_BYTES)?;
                }
            }
        }
        self.meter.add(work)
    }

    fn label(&mut self, node: usize, label: Label) {
        self.labels[node] = label;
        self.tree.push(node);
        if let Label::Even(_) = label {
            self.even.extend(self.blossoms.vertices(node));
        }
    }

    /// The edge from a node of the tree to its parent.
    fn up(&self, node: usize) -> Option<Edge> {
        match self.labels[node] {
            Label::Outside => None,
            Label::Even(edge) => edge,
            Label::Odd(edge) => Some(edge),
        }
    }

    /// Grows the tree of `root`, and says whether that has matched it. If not, the tree stays.
    fn grow_tree(&mut self, root: usize) -> Result<bool, Stop> {
        let (first_node, first_even) = (self.tree.len(), self.even.len());
        self.label(self.blossoms.top[root], Label::Even(None));
        let mut next = first_even;
        while let Some(&vertex) = self.even.get(next) {
            next += 1;
            if self.explored[vertex] <= self.radii[vertex] {
                self.explore(vertex)?;
            }
            self.meter.add(4 * self.edges[vertex].len())?;
            for at in 0..self.edges[vertex].len() {
                let (other, length) = self.edges[vertex][at];
                let node = self.blossoms.top[other];
                if length > self.radii[vertex] + self.radii[other]
                    || node == self.blossoms.top[vertex]
                {
                    continue;
                }
                match (self.labels[node], self.blossoms.nodes[node].mate) {
                    (Label::Odd(_), _) => {}
                    // It is in this tree, or else its own tree would not have been stuck.
                    (Label::Even(_), _) => self.shrink(vertex, other)?,
                    (Label::Outside, Some((own, mate))) if mate != self.boundary() => {
                        self.label(node, Label::Odd((other, vertex)));
                        self.label(self.blossoms.top[mate], Label::Even(Some((mate, own))));
                    }
                    (Label::Outside, _) => {
                        self.augment(vertex, other);
                        self.clear_trees(first_node, first_even)?;
                        return Ok(true);
                    }
                }
            }
        }
        Ok(false)
    }

    /// Makes a blossom of the cycle that the edge between two even vertices closes.
    fn shrink(&mut self, from: usize, to: usize) -> Result<(), Stop> {
        let top = &self.blossoms.top;
        let [mut up, mut down] = [from, to].map(|vertex| {
            let parent = |&node: &usize| self.up(node).map(|edge| top[edge.1]);
            std::iter::successors(Some(top[vertex]), parent).collect_vec()
        });
        let shared = up.iter().rev().zip(down.iter().rev()).take_while(|(a, b)| a == b).count();
        let meeting = up[up.len() - shared];
        up.truncate(up.len() - shared);
        down.truncate(down.len() - shared);

        let edge_up = |node| self.up(node).expect("it is below the meeting point");
        let mut cycle = up.iter().map(|&node| (node, edge_up(node))).collect_vec();
        let mut current = meeting;
        for &node in down.iter().rev() {
            cycle.push((current, (edge_up(node).1, edge_up(node).0)));
            current = node;
        }
        cycle.push((current, (to, from)));
        for &(node, _) in &cycle {
            if let Label::Odd(_) = self.labels[node] {
                self.even.extend(self.blossoms.vertices(node));
            }
        }
        let blossom = self.blossoms.shrink(cycle, self.blossoms.nodes[meeting].mate);
        self.labels[blossom] = self.labels[meeting];
        self.tree.push(blossom);
        self.meter.add(self.blossoms.nodes[blossom].size + shared)
    }

    /// Matches the even vertex `from` with `to`, and swaps the edges on the way back to the root.
    fn augment(&mut self, mut from: usize, mut to: usize) {
        loop {
            let [even, other] = [from, to].map(|vertex| self.blossoms.top[vertex]);
            self.blossoms.nodes[even].mate = Some((from, to));
            if to != self.boundary() {
                self.blossoms.nodes[other].mate = Some((to, from));
            }
            let Some((_, odd)) = self.up(even) else { return };
            (to, from) = self.up(self.blossoms.top[odd]).expect("an odd node has a parent");
        }
    }

    /// Changes the duals of the trees until an edge is tight, a blossom's dual is 0, or a vertex must
    /// look further.
    fn change_duals(&mut self) {
        let top = &self.blossoms.top;
        let mut change = i64::MAX;
        for &vertex in &self.even {
            change = change.min(self.explored[vertex] - self.radii[vertex]);
            for &(other, length) in &self.edges[vertex] {
                let slack = length - self.radii[vertex] - self.radii[other];
                match self.labels[top[other]] {
                    Label::Outside => change = change.min(slack),
                    Label::Even(_) if top[other] != top[vertex] => change = change.min(slack / 2),
                    _ => {}
                }
            }
        }
        let is_odd = |node: usize| matches!(self.labels[node], Label::Odd(_));
        for &node in &self.tree {
            if is_odd(node) && self.blossoms.is_blossom(node) && self.blossoms.is_outermost(node) {
                change = change.min(self.blossoms.nodes[node].dual);
            }
        }
        for &node in &self.tree {
            if self.blossoms.is_outermost(node) {
                let change = if is_odd(node) { -change } else { change };
                self.blossoms.nodes[node].dual += change;
                self.blossoms.vertices(node).for_each(|vertex| self.radii[vertex] += change);
            }
        }
    }

    /// Takes down the trees from these places in the two lists, and dissolves their blossoms whose
    /// dual is 0.
    fn clear_trees(&mut self, first_node: usize, first_even: usize) -> Result<(), Stop> {
        self.even.truncate(first_even);
        for node in self.tree.drain(first_node..) {
            self.labels[node] = Label::Outside;
            if self.blossoms.is_outermost(node) {
                self.blossoms.dissolve(node, |blossom| blossom.dual == 0, &mut self.meter)?;
            }
        }
        Ok(())
    }

    /// The tight edges, each as its lower vertex, its higher vertex and their distance. Every
    /// cheapest matching has only such edges.
    pub(super) fn tight_edges(&mut self) -> Result<Vec<(usize, usize, i64)>, Stop> {
        let mut tight = Vec::with_capacity(self.lights.len());
        for (vertex, edges) in self.edges.iter().enumerate() {
            for &(other, length) in edges.iter().filter(|edge| edge.0 > vertex) {
                // The blossoms around a vertex are nested no deeper than the outermost is large.
                self.meter.add(self.blossoms.nodes[self.blossoms.top[vertex]].size)?;
                let radii = self.radii[vertex] + self.radii[other];
                if length <= radii && length == radii - 2 * self.blossoms.shared_dual(vertex, other)
                {
                    tight.push((vertex, other, length / 2));
                }
            }
        }
        Ok(tight)
    }

    /// The mate of each vertex but the boundary. This dissolves the blossoms.
    pub(super) fn mates(&mut self) -> Result<Vec<usize>, Stop> {
        let mate = |vertex: usize| {
            self.blossoms.dissolve(self.blossoms.top[vertex], |_| true, &mut self.meter)?;
            Ok(self.blossoms.nodes[vertex].mate.expect("all are matched").1)
        };
        (0..self.lights.len() - 1).map(mate).collect()
    }
}
