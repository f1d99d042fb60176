//! The levels of one par under any rules, by playing backwards from the goal.
//!
//! A try undoes random presses, and keeps them unless the proven par moves away from the wanted one.
//! When tries keep failing, or at once if the positions are few, the levels come from [`Layers`] instead.
//! That has every position of the par, so it also shows that there are no more.
//!
//! Games may store a seed in place of their levels. So any change to the numbers here, or to the
//! order in which random numbers are drawn, breaks them.

use std::collections::HashMap;

use grid_core::random::Random;

use super::level::{Halt, Level};
use super::likeness::Mirror;
use super::workshop::Workshop;
use crate::machine::{Machine, Position};
use crate::ordered::Layers;

/// All positions are listed at once if they and their presses are at most this many.
const FEW_PRESSES: u64 = 1 << 24;
/// After this many failed tries in a row, each further one allows the listing so much more work.
const TRIES_BEFORE_LISTING: usize = 4;
const LISTING_WORK: u64 = 1 << 23;
/// A try gives up after this many moves, and this many more for each button.
const MOVES: usize = 100;
const MOVES_PER_BUTTON: usize = 4;

pub(super) struct Scrambler {
    par: u64,
    random: Random,
    failures: usize,
    /// The work that the listing is allowed.
    work: u64,
    /// Once the listing has reached this par: the number of its entries that are left, and those that
    /// a shuffle has moved.
    left: Option<usize>,
    moved: HashMap<usize, usize>,
}

impl Scrambler {
    pub(super) fn new(par: u64, random: Random, machine: &Machine) -> Self {
        let presses = (machine.buttons.len() as u64).max(1) << u64::from(machine.is_two_way);
        let presses =
            machine.sizes.iter().map(|&size| u64::from(size)).fold(presses, u64::saturating_mul);
        let work = if presses <= FEW_PRESSES { u64::MAX } else { 0 };
        Self { par, random, failures: 0, work, left: None, moved: HashMap::new() }
    }

    /// The next level that is unlike all before it. `None` if there is no other.
    pub(super) fn next(&mut self, shop: &mut Workshop) -> Result<Option<Level>, Halt> {
        while self.left.is_none() {
            if self.work > 0 {
                let budget = &shop.prover.budget;
                let layers = match &mut shop.layers {
                    Some(layers) => layers,
                    none => none.insert(Layers::new(
                        &shop.space.machine,
                        *shop.wanted.pars.end(),
                        budget,
                    )?),
                };
                self.left = layers.finish(self.par, self.work, budget)?;
                if self.left.is_some() {
                    break;
                }
            }
            if let Some(level) = self.by_undoing(shop)?
                && shop.accepts(level.puzzle().board())?
            {
                self.failures = 0;
                return Ok(Some(level));
            }
            self.failures += 1;
            self.work += if self.failures >= TRIES_BEFORE_LISTING { LISTING_WORK } else { 0 };
        }
        while let Some(index) = self.next_entry() {
            shop.prover.budget.check()?;
            let layers = shop.layers.as_ref().expect("the listing has reached this par");
            let Some(position) = layers.position(self.par, index) else { continue };
            let board = shop.space.puzzle.board.with_numbers(|cell| position[cell]);
            if shop.accepts(&board)? {
                return shop.prover.solvable(board).map(Some);
            }
        }
        Ok(None)
    }

    /// One step of the Fisher–Yates shuffle.
    fn next_entry(&mut self) -> Option<usize> {
        let last = self.left?.checked_sub(1)?;
        self.left = Some(last);
        let drawn = self.random.below(last + 1);
        let replacement = self.moved.remove(&last).unwrap_or(last);
        Some(if drawn == last {
            replacement
        } else {
            self.moved.insert(drawn, replacement).unwrap_or(drawn)
        })
    }

    /// The presses that a move undoes are doubled after a gain, and halved otherwise. With few, half
    /// of the moves first make a press, so that a try can leave a dead end.
    fn by_undoing(&mut self, shop: &Workshop) -> Result<Option<Level>, Halt> {
        let Workshop { space, prover, mirrors, .. } = shop;
        let machine = &space.machine;
        let mirror = mirrors.get(self.random.below(mirrors.len().max(1)));
        let mut position = self.random_goal(machine, mirror);
        let (mut par, mut stride) = (0u64, self.par);
        for _ in 0..MOVES + MOVES_PER_BUTTON * machine.buttons.len() {
            let mut next = position.clone();
            if par > self.par || (par > 0 && stride <= 1 && self.random.chance(50)) {
                self.shift(machine, mirror, &mut next, 1, 1);
            }
            // Presses that cost no more than what is missing can't raise the par too far.
            let mut missing = stride.min(self.par.saturating_sub(par));
            for _ in 0..MOVES + MOVES_PER_BUTTON * machine.buttons.len() {
                if missing == 0 {
                    break;
                }
                let share = missing / machine.buttons.len().max(1) as u64;
                missing = missing.saturating_sub(self.shift(machine, mirror, &mut next, -1, share));
            }
            let level = prover.level(space.puzzle.board.with_numbers(|cell| next[cell]))?;
            let Some(level) = level else { continue };
            let (distance, before) = (level.par().abs_diff(self.par), par.abs_diff(self.par));
            if distance == 0 {
                return Ok(Some(level));
            }
            stride = if distance < before {
                stride.saturating_mul(2).min(distance)
            } else {
                stride.div_ceil(2)
            };
            if distance <= before {
                (position, par) = (next, level.par());
            }
        }
        Ok(None)
    }

    /// A goal, with its free lights in random states that `mirror` keeps.
    fn random_goal(&mut self, machine: &Machine, mirror: Option<&Mirror>) -> Position {
        let goal = &machine.goals[self.random.below(machine.goals.len())];
        let mut position = Vec::new();
        for (cell, wanted) in goal.iter().enumerate() {
            let image = mirror.and_then(|mirror| position.get(mirror.cells.image(cell))).copied();
            let size = machine.sizes[cell] as usize;
            position.push(wanted.or(image).unwrap_or_else(|| self.random.below(size) as u32));
        }
        position
    }

    /// Makes presses of a random button and of its mirror image, or undoes them if `sign` is −1. They
    /// cost up to about `most`, and are at least one. Gives their cost, which is 0 if none is legal.
    fn shift(
        &mut self,
        machine: &Machine,
        mirror: Option<&Mirror>,
        position: &mut Position,
        sign: i64,
        most: u64,
    ) -> u64 {
        for _ in 0..machine.buttons.len() {
            let button = self.random.below(machine.buttons.len());
            let partner = mirror.map_or(button, |mirror| mirror.buttons[button]);
            let buttons = if partner == button { &[button][..] } else { &[button, partner] };
            let cost = u64::from(machine.buttons[button].cost) * buttons.len() as u64;
            let presses = self.random.between(1, (most / cost).clamp(1, 1 << 30));
            let times =
                if machine.is_two_way && self.random.chance(50) { -1 } else { 1 } * presses as i64;
            let mut next = position.clone();
            let mut is_made = |&button: &usize| match sign {
                1 => machine.press(&mut next, button, times).is_ok(),
                _ => undo(machine, &mut next, button, times),
            };
            if buttons.iter().all(&mut is_made) {
                *position = next;
                return cost * presses;
            }
        }
        0
    }
}

/// Goes back to the position before these presses, and says whether they are legal there.
fn undo(machine: &Machine, position: &mut [u32], button: usize, times: i64) -> bool {
    for &(cell, amount) in &machine.buttons[button].effect {
        let before = i64::from(position[cell]) - i64::from(amount) * times;
        position[cell] = before.rem_euclid(machine.sizes[cell].into()) as u32;
    }
    machine.press(&mut position.to_vec(), button, times).is_ok()
}
