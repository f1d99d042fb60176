//! Two walks through the positions: best first to find the least cost, and depth first to find the
//! first plan of that cost.

use std::collections::BTreeMap;

use decoder::Budget;
use grid_core::Stop;

use super::guide::{Aim, Guide, Outlook};
use super::packed::Packed;
use super::table::Table;

/// The words that are handled between two looks at the budget.
const WORK_PER_CHECK: usize = 1 << 16;
/// The node before the start.
const NO_NODE: u32 = u32::MAX;

/// What all searches from one position have learnt.
#[derive(Default)]
pub(super) struct Known {
    /// The cost and the moves of the best plan.
    pub(super) best: Option<(u64, Vec<usize>)>,
    pub(super) lower_bound: u64,
}

impl Known {
    fn cost(&self) -> u64 {
        self.best.as_ref().map_or(u64::MAX, |best| best.0)
    }
}

/// How a best-first search ends, if the budget lasts.
pub(super) enum End {
    /// The best plan is what was aimed for.
    Done,
    /// No plan exists, and so many positions can be reached.
    Exhausted(u64),
    /// The search has come to its most nodes, or to the guide's horizon.
    GaveUp,
}

/// A position, by the node before it and the move from there.
#[derive(Clone, Copy)]
struct Link {
    from: u32,
    press: u32,
}

/// Positions that have been reached, each with the presses so far and their cost.
#[derive(Default)]
struct Nodes {
    links: Vec<Link>,
    costs: Vec<u32>,
    positions: Vec<u64>,
    pressed: Vec<u16>,
}

pub(super) struct Explorer<'a> {
    packed: &'a Packed,
    guide: &'a Guide,
    start: &'a [u64],
    budget: &'a Budget<'a>,
    /// Twice the least cost so far of reaching each position, plus 1 until the depth-first walk
    /// has been there.
    table: Table,
    nodes: Nodes,
    /// The links that the queue may have room for.
    queued: usize,
    work: usize,
    granted_bytes: usize,
    // The position that is being looked at.
    position: Vec<u64>,
    pressed: Vec<u16>,
    cost: u64,
    outlook: Outlook,
}

impl<'a> Explorer<'a> {
    pub(super) fn new(
        packed: &'a Packed,
        guide: &'a Guide,
        start: &'a [u64],
        budget: &'a Budget,
    ) -> Self {
        Self {
            packed,
            guide,
            start,
            budget,
            table: Table::new(packed, budget),
            nodes: Nodes::default(),
            queued: 0,
            work: 0,
            granted_bytes: 0,
            position: start.to_vec(),
            pressed: vec![0; guide.buttons()],
            cost: 0,
            outlook: Outlook::default(),
        }
    }

    /// Looks for a plan that beats the known one. For the cheapest, this is A*. For any plan, the
    /// cost so far is ignored, and each position is visited once.
    ///
    /// A position is queued under a quick estimate, and again if the full one turns out higher.
    pub(super) fn best_first(
        &mut self,
        aim: Aim,
        most_nodes: usize,
        known: &mut Known,
    ) -> Result<End, Stop> {
        let (packed, guide) = (self.packed, self.guide);
        let counted = |cost: u64| if aim == Aim::Any { 0 } else { cost };
        let horizon = guide.horizon.filter(|_| aim == Aim::Cheapest).unwrap_or(u64::MAX);
        let mut queue = BTreeMap::new();
        queue.insert(0, vec![Link { from: NO_NODE, press: 0 }]);
        let mut next = self.start.to_vec();
        self.table.lower(self.start, 1);
        while let Some(mut lowest) = queue.first_entry() {
            let level = *lowest.key();
            let Some(link) = lowest.get_mut().pop() else {
                lowest.remove();
                continue;
            };
            if aim == Aim::Cheapest && level > known.lower_bound {
                known.lower_bound = level.min(horizon).min(known.cost()).max(known.lower_bound);
                self.budget.report_bound(known.lower_bound);
            }
            if level >= known.cost() {
                break;
            }
            if level >= horizon || self.nodes.links.len() >= most_nodes {
                return Ok(End::GaveUp);
            }
            self.follow(link);
            if u64::from(self.table.get(&self.position)) < 2 * counted(self.cost) {
                continue;
            }
            self.make_room()?;
            let estimate = guide.estimate(&self.position, &self.pressed, aim, &mut self.outlook);
            if counted(self.cost) + estimate > level {
                queue.entry(counted(self.cost) + estimate).or_default().push(link);
                continue;
            }
            let from = self.keep(link);
            for (index, press) in packed.moves.iter().enumerate().rev() {
                let cost = self.cost + press.cost;
                if !packed.play(press, &self.position, &mut next)
                    || !self.table.lower(&next, 2 * counted(cost) as u32 + 1)
                {
                    continue;
                }
                let link = Link { from, press: index as u32 };
                if cost < known.cost() && packed.is_solved(&next) {
                    known.best = Some((cost, self.moves_to(link)));
                    self.budget.report_plan(cost);
                    if aim == Aim::Any {
                        return Ok(End::Done);
                    }
                }
                let total =
                    counted(cost) + guide.estimate_after(&self.outlook, &self.pressed, press);
                if total < known.cost() {
                    queue.entry(total.max(counted(level))).or_default().push(link);
                    self.queued += 1;
                }
            }
        }
        Ok(match known.best {
            None => End::Exhausted(self.table.len() as u64),
            Some((cost, _)) if cost < horizon => End::Done,
            Some(_) => End::GaveUp,
        })
    }

    /// The first plan that costs `least`, after [`Self::best_first`] has proven that none costs less.
    ///
    /// A cheapest plan reaches each of its positions at the least cost. So this walk skips a position
    /// that has been reached more cheaply, and one in which it has failed before.
    pub(super) fn first_plan(&mut self, least: u64) -> Result<Vec<usize>, Stop> {
        let (packed, guide) = (self.packed, self.guide);
        self.nodes = Nodes::default();
        let mut next = self.start.to_vec();
        let mut stack = vec![Link { from: NO_NODE, press: 0 }];
        while let Some(link) = stack.pop() {
            self.follow(link);
            if packed.is_solved(&self.position) {
                return Ok(self.moves_to(link));
            }
            // Only the nodes on the way here are needed.
            self.truncate(link.from.wrapping_add(1) as usize);
            self.queued = stack.len();
            self.make_room()?;
            if !self.table.lower(&self.position, 2 * self.cost as u32)
                || self.cost
                    + guide.estimate(
                        &self.position,
                        &self.pressed,
                        Aim::Cheapest,
                        &mut self.outlook,
                    )
                    > least
            {
                continue;
            }
            let from = self.keep(link);
            let first_child = stack.len();
            for (index, press) in packed.moves.iter().enumerate().rev() {
                let cost = self.cost + press.cost;
                if packed.play(press, &self.position, &mut next)
                    && 2 * cost < u64::from(self.table.get(&next))
                    && cost + guide.estimate_after(&self.outlook, &self.pressed, press) <= least
                {
                    stack.push(Link { from, press: index as u32 });
                }
            }
            let children = &mut stack[first_child..];
            let is_repeat = |child: &Link| link.from != NO_NODE && child.press == link.press;
            if let Some(repeat) = children.iter().position(is_repeat) {
                children[repeat..].rotate_left(1);
            }
        }
        unreachable!("a plan of this cost is known")
    }

    /// Looks at the position that `link` leads to.
    #[inline]
    fn follow(&mut self, link: Link) {
        if link.from == NO_NODE {
            self.position.copy_from_slice(self.start);
            self.pressed.fill(0);
            self.cost = 0;
            return;
        }
        let (node, press) = (link.from as usize, &self.packed.moves[link.press as usize]);
        let (words, buttons) = (self.position.len(), self.pressed.len());
        self.packed.play(press, &self.nodes.positions[node * words..][..words], &mut self.position);
        self.pressed.copy_from_slice(&self.nodes.pressed[node * buttons..][..buttons]);
        self.guide.count(&mut self.pressed, press);
        self.cost = u64::from(self.nodes.costs[node]) + press.cost;
    }

    /// Makes a node of the position that is being looked at.
    #[inline]
    fn keep(&mut self, link: Link) -> u32 {
        self.nodes.links.push(link);
        self.nodes.costs.push(self.cost as u32);
        self.nodes.positions.extend(&self.position);
        self.nodes.pressed.extend(&self.pressed);
        self.nodes.links.len() as u32 - 1
    }

    fn truncate(&mut self, nodes: usize) {
        self.nodes.links.truncate(nodes);
        self.nodes.costs.truncate(nodes);
        self.nodes.positions.truncate(nodes * self.position.len());
        self.nodes.pressed.truncate(nodes * self.pressed.len());
    }

    fn moves_to(&self, mut link: Link) -> Vec<usize> {
        let mut moves = Vec::new();
        while link.from != NO_NODE {
            moves.push(link.press as usize);
            link = self.nodes.links[link.from as usize];
        }
        moves.reverse();
        moves
    }

    /// Checks that one more node and all of its moves fit in the budget, and in 32 bits.
    #[inline]
    fn make_room(&mut self) -> Result<(), Stop> {
        let moves = self.packed.moves.len();
        let node_bytes = size_of::<(Link, u32)>()
            + size_of_val(&self.position[..])
            + size_of_val(&self.pressed[..]);
        // A vector may take twice its length.
        let bytes = 2
            * ((self.nodes.links.len() + 1) * node_bytes
                + (self.queued + moves) * size_of::<Link>());
        self.table.reserve(moves, bytes, self.budget)?;
        if self.cost.max(self.nodes.links.len() as u64) >= 1 << 30 {
            return Err(Stop::Memory);
        }
        let bytes = bytes + self.table.bytes();
        if bytes > self.granted_bytes {
            self.granted_bytes = bytes + bytes / 8;
            self.budget.check_memory(self.granted_bytes)?;
        }
        self.work += moves * self.position.len() + self.pressed.len() + 1;
        if self.work >= WORK_PER_CHECK {
            self.work = 0;
            self.budget.check()?;
        }
        Ok(())
    }
}
