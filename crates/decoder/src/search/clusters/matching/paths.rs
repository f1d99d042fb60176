//! Shortest paths in a wiring whose buttons each join two lights.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, VecDeque};

use crate::Matrix;
use crate::search::costs::Costs;

const FAR: i64 = i64::MAX / 2;

/// A button, seen from one of its ends.
#[derive(Clone, Copy)]
struct Link {
    to: u32,
    cost: u32,
    button: u32,
}

/// The links of each light. A button with only one light links it to the *boundary*, an extra light
/// that may end in any state.
pub(in crate::search::clusters) struct Links {
    of_lights: Vec<Vec<Link>>,
    pub(super) buttons: usize,
    /// About the cost of one press.
    pub(super) typical: i64,
}

impl Links {
    /// `None` if some button has more than two lights.
    pub(in crate::search::clusters) fn new(matrix: &Matrix, costs: &Costs) -> Option<Self> {
        let buttons = matrix.columns();
        if (0..buttons).any(|button| matrix.rows_of(button).len() > 2) {
            return None;
        }
        let boundary = matrix.rows() as u32;
        let mut of_lights = vec![Vec::new(); matrix.rows() + 1];
        for button in 0..buttons {
            let [from, to] = match *matrix.rows_of(button) {
                [from, to] => [from, to],
                [from] => [from, boundary],
                _ => continue,
            };
            let link = Link { to, cost: costs.price(button).weight.into(), button: button as u32 };
            of_lights[from as usize].push(link);
            of_lights[to as usize].push(Link { to: from, ..link });
        }
        Some(Self { of_lights, buttons, typical: costs.typical() as i64 })
    }

    pub(super) fn boundary(&self) -> u32 {
        self.of_lights.len() as u32 - 1
    }
}

/// Distances with their lights, of which the least comes out first. Those that arrive in rising
/// order need no heap, and with equal costs that is all of them.
#[derive(Default)]
struct Frontier {
    rising: VecDeque<(i64, u32)>,
    others: BinaryHeap<Reverse<(i64, u32)>>,
}

impl Frontier {
    fn push(&mut self, distance: i64, light: u32) {
        if self.rising.back().is_none_or(|last| last.0 <= distance) {
            self.rising.push_back((distance, light));
        } else {
            self.others.push(Reverse((distance, light)));
        }
    }

    fn pop(&mut self) -> Option<(i64, u32)> {
        let other = self.others.peek().map_or(FAR, |other| other.0.0);
        match self.rising.front() {
            Some(first) if first.0 <= other => self.rising.pop_front(),
            _ => self.others.pop().map(|other| other.0),
        }
    }
}

/// The distances from one light to those near it. No path goes on from the boundary.
pub(super) struct Ball<'a> {
    links: &'a Links,
    distances: Vec<i64>,
    found: Vec<u32>,
    frontier: Frontier,
    /// The lights from which [`Self::mark_paths`] has walked back, and those where it has yet to.
    is_marked: Vec<bool>,
    stack: Vec<u32>,
}

impl<'a> Ball<'a> {
    pub(super) fn new(links: &'a Links) -> Self {
        let lights = links.of_lights.len();
        let (distances, is_marked) = (vec![FAR; lights], vec![false; lights]);
        Self {
            links,
            distances,
            found: Vec::new(),
            frontier: Frontier::default(),
            is_marked,
            stack: Vec::new(),
        }
    }

    /// Finds the lights within `radius` of `centre` by Dijkstra's method, and returns the work done.
    pub(super) fn search(&mut self, centre: u32, radius: i64) -> usize {
        for light in self.found.drain(..) {
            self.distances[light as usize] = FAR;
            self.is_marked[light as usize] = false;
        }
        self.distances[centre as usize] = 0;
        self.frontier.push(0, centre);
        let mut work = 0;
        while let Some((distance, light)) = self.frontier.pop() {
            if distance > self.distances[light as usize] {
                continue;
            }
            self.found.push(light);
            let links = &self.links.of_lights[light as usize];
            work += links.len();
            if distance == radius || light == self.links.boundary() {
                continue;
            }
            for link in links {
                let further = distance + i64::from(link.cost);
                if further <= radius && further < self.distances[link.to as usize] {
                    self.distances[link.to as usize] = further;
                    self.frontier.push(further, link.to);
                }
            }
        }
        work
    }

    /// The lights that were found, with their distances.
    pub(super) fn lights(&self) -> impl Iterator<Item = (u32, i64)> {
        self.found.iter().map(|&light| (light, self.distances[light as usize]))
    }

    /// Whether `link` is the last step of a shortest path to `light`.
    fn leads_back(&self, light: u32, link: &Link) -> bool {
        self.distances[link.to as usize] + i64::from(link.cost) == self.distances[light as usize]
            && link.to != self.links.boundary()
    }

    /// Marks the buttons of every shortest path to `end`.
    pub(super) fn mark_paths(&mut self, end: u32, is_on_path: &mut [bool]) {
        self.stack.push(end);
        while let Some(light) = self.stack.pop() {
            if std::mem::replace(&mut self.is_marked[light as usize], true) {
                continue;
            }
            for link in &self.links.of_lights[light as usize] {
                if self.leads_back(light, link) {
                    is_on_path[link.button as usize] = true;
                    self.stack.push(link.to);
                }
            }
        }
    }

    /// Presses the buttons of one shortest path to `end`.
    pub(super) fn press_path(&self, mut end: u32, plan: &mut [u8]) {
        let back = |light: u32| {
            self.links.of_lights[light as usize].iter().find(|link| self.leads_back(light, link))
        };
        while let Some(link) = back(end) {
            plan[link.button as usize] ^= 1;
            end = link.to;
        }
    }
}
