//! The levels of one par if [plans are digits](Space::states), in an order that depends only on the seed.
//!
//! A level starts as that many random presses. If fewer presses solve it, a search makes it harder,
//! and presses are then removed until the par is exact. When these tries keep failing, a [`Listing`]
//! runs beside them, which finds the last levels or shows that there are none.
//!
//! Games may store a seed in place of their levels. So any change to the numbers here, or to the
//! order in which random numbers are drawn, breaks them.

use grid_core::random::Random;
use itertools::Itertools;

use super::level::{Halt, Level};
use super::listing::{Listed, Listing};
use super::space::Space;
use super::tabu::{Regions, Tabu};
use super::workshop::Workshop;

/// After this many failed tries in a row, the listing starts.
const TRIES_BEFORE_LISTING: usize = 32;
/// A filter turns down many good tries, and the levels of the listing look much alike.
const TRIES_WITH_A_FILTER: usize = 256;
/// The steps of the listing for each further try. They take about as long as a try that fails.
const LISTING_STEPS: usize = 1000;
/// A try gives up after this many moves, and this many more for each button.
const MOVES: usize = 200;
const MOVES_PER_BUTTON: usize = 10;

pub(super) struct Source {
    par: u64,
    states: u8,
    random: Random,
    failures: usize,
    listing: Option<Listing>,
}

impl Source {
    pub(super) fn new(par: u64, random: Random, states: u8) -> Self {
        Self { par, states, random, failures: 0, listing: None }
    }

    /// The next level that is unlike all before it. `None` if there is no other.
    pub(super) fn next(&mut self, shop: &mut Workshop) -> Result<Option<Level>, Halt> {
        loop {
            let tried = match &shop.regions {
                Some(regions) if shop.mirrors.is_empty() => self.by_tabu(regions, shop)?,
                _ => self.by_walking(shop)?,
            };
            if let Some(level) = tried
                && shop.accepts(level.puzzle().board())?
            {
                self.failures = 0;
                return Ok(Some(level));
            }
            self.failures += 1;
            let tries =
                if shop.wanted.has_filter() { TRIES_WITH_A_FILTER } else { TRIES_BEFORE_LISTING };
            if self.failures < tries {
                continue;
            }
            let listing = self
                .listing
                .get_or_insert_with(|| Listing::new(shop.space, self.states, &shop.mirrors));
            for _ in 0..LISTING_STEPS {
                match listing.step(self.par, shop.space, &shop.prover)? {
                    Listed::Level(level) if shop.accepts(level.puzzle().board())? => {
                        return Ok(Some(level));
                    }
                    Listed::End => return Ok(None),
                    _ => {}
                }
            }
        }
    }

    /// About `par` random presses. A press of a button is also one of its `partner`.
    fn random_plan(&mut self, space: &Space, partner: impl Fn(usize) -> usize) -> Vec<u8> {
        let most = self.states - 1;
        let mut open =
            (0..space.buttons()).filter(|&button| button <= partner(button)).collect_vec();
        let mut plan = vec![0; space.buttons()];
        let mut presses = 0;
        while presses < self.par && !open.is_empty() {
            let index = self.random.below(open.len());
            let button = open[index];
            plan[button] += 1;
            plan[partner(button)] = plan[button];
            presses += if partner(button) == button { 1 } else { 2 };
            if plan[button] == most {
                open.swap_remove(index);
            }
        }
        plan
    }

    fn by_tabu(&mut self, regions: &Regions, shop: &Workshop) -> Result<Option<Level>, Halt> {
        let Workshop { space, prover, .. } = shop;
        let goal = self.random.below(space.puzzle.rules.goals().into()) as u8;
        let mut tabu = Tabu::new(regions, self.random_plan(space, |button| button));
        for _ in 0..MOVES + MOVES_PER_BUTTON * space.buttons() {
            if tabu.par() >= self.par {
                let level = prover.solvable(space.board_before(goal, &tabu.plan))?;
                if level.par() == self.par {
                    return Ok(Some(level));
                }
                let mut plan = space.plan_of(&level);
                for _ in self.par..level.par() {
                    let pressed = plan.iter().positions(|&digit| digit > 0).collect_vec();
                    plan[pressed[self.random.below(pressed.len())]] -= 1;
                }
                return prover.solvable(space.board_before(goal, &plan)).map(Some);
            }
            prover.budget.check()?;
            tabu.step(&mut self.random);
        }
        Ok(None)
    }

    /// Changes one button and its mirror image at a time, unless that moves the par the wrong way.
    fn by_walking(&mut self, shop: &Workshop) -> Result<Option<Level>, Halt> {
        let Workshop { space, prover, mirrors, .. } = shop;
        let states = self.states;
        let goal = self.random.below(space.puzzle.rules.goals().into()) as u8;
        let mirror = mirrors.get(self.random.below(mirrors.len().max(1)));
        let partner = |button: usize| mirror.map_or(button, |mirror| mirror.buttons[button]);
        let mut plan = self.random_plan(space, partner);
        let mut least_distance = u64::MAX;
        let mut next = plan.clone();
        for _ in 0..MOVES + MOVES_PER_BUTTON * space.buttons() {
            let level = prover.solvable(space.board_before(goal, &next))?;
            let distance = level.par().abs_diff(self.par);
            if distance == 0 {
                return Ok(Some(level));
            }
            if distance <= least_distance {
                least_distance = distance;
                plan = next;
            }
            next = plan.clone();
            let button = self.random.below(space.buttons());
            next[button] =
                (next[button] + 1 + self.random.below(usize::from(states) - 1) as u8) % states;
            next[partner(button)] = next[button];
        }
        Ok(None)
    }
}
