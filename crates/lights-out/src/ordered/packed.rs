//! A machine whose positions are packed into words, so that a press changes many lights at once.
//!
//! Each light has a field of the same width. To add a to a light of K states, see whether adding
//! 2^width − K + a would carry out of its field. If so, the light wraps, and K is taken off. If lights
//! may not wrap, the carries must be exactly those of the negative amounts, which are stored as K + a.

use decoder::Budget;
use grid_core::Stop;

use crate::machine::Machine;

/// One press of a button, in one direction.
pub(super) struct Move {
    pub(super) button: usize,
    pub(super) is_backwards: bool,
    pub(super) cost: u64,
    /// A word of the position, and the bits of which one must be set.
    needs: Option<(usize, u64)>,
    changes: Vec<Change>,
}

impl Move {
    /// Whether the light that the button needs is on.
    #[inline]
    pub(super) fn works_in(&self, position: &[u64]) -> bool {
        self.needs.is_none_or(|(word, mask)| position[word] & mask != 0)
    }
}

/// What a move does to the fields of one word.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
struct Change {
    /// a, from 0 to K − 1.
    amounts: u64,
    /// 2^width − K + a.
    biased: u64,
    /// K − 1.
    last_states: u64,
    /// The top bit of each field whose amount is negative.
    falling: u64,
}

pub(super) struct Packed {
    /// In reading order, and forwards before backwards.
    pub(super) moves: Vec<Move>,
    /// The words of a position.
    pub(super) words: usize,
    /// The bits of a position, if it is one word.
    pub(super) bits: usize,
    width: usize,
    /// The top bit of each field.
    tops: u64,
    wraps: bool,
    /// For each goal, the bits that matter and their values.
    goals: Vec<(Vec<u64>, Vec<u64>)>,
}

impl Packed {
    pub(super) fn new(machine: &Machine, budget: &Budget) -> Result<Self, Stop> {
        let most_states = machine.sizes.iter().copied().fold(2, u32::max);
        let width = (most_states - 1).ilog2() as usize + 1;
        let words = machine.sizes.len().div_ceil(64 / width).max(1);
        let mut packed = Self {
            moves: Vec::new(),
            words,
            bits: machine.sizes.len() * width,
            width,
            tops: (1..=64 / width).map(|field| 1 << (field * width - 1)).sum(),
            wraps: machine.wraps,
            goals: Vec::new(),
        };
        let move_bytes = size_of::<Move>() + words * size_of::<Change>();
        budget.check_memory(move_bytes.saturating_mul(2 * machine.buttons.len()))?;
        for button in 0..machine.buttons.len() {
            let forwards = packed.move_of(machine, button, false);
            let backwards = machine.is_two_way.then(|| packed.move_of(machine, button, true));
            let is_new =
                |back: &Move| forwards.as_ref().is_none_or(|it| it.changes != back.changes);
            let backwards = backwards.flatten().filter(is_new);
            packed.moves.extend(forwards.into_iter().chain(backwards));
        }
        for goal in &machine.goals {
            let mask =
                packed.pack(goal.iter().map(|state| state.map_or(0, |_| u32::MAX >> (32 - width))));
            packed.goals.push((mask, packed.pack(goal.iter().map(|state| state.unwrap_or(0)))));
        }
        Ok(packed)
    }

    /// `None` if the press is forbidden in every position.
    fn move_of(&self, machine: &Machine, index: usize, is_backwards: bool) -> Option<Move> {
        let button = &machine.buttons[index];
        let mut changes = vec![Change::default(); self.words];
        for &(cell, amount) in &button.effect {
            let size = i64::from(machine.sizes[cell]);
            let amount = i64::from(amount) * if is_backwards { -1 } else { 1 };
            if !self.wraps && amount.abs() >= size {
                return None;
            }
            let (word, shift) = self.place(cell);
            let (change, forwards) = (&mut changes[word], amount.rem_euclid(size));
            change.amounts |= (forwards as u64) << shift;
            change.biased |= (((1 << self.width) - size + forwards) as u64) << shift;
            change.last_states |= (size as u64 - 1) << shift;
            change.falling |= u64::from(!self.wraps && amount < 0) << (shift + self.width - 1);
        }
        let needs = button.needs_lit.map(|cell| self.field(cell));
        Some(Move { button: index, is_backwards, cost: button.cost.into(), needs, changes })
    }

    /// The word of a cell's field, and its lowest bit.
    fn place(&self, cell: usize) -> (usize, usize) {
        let fields = 64 / self.width;
        (cell / fields, cell % fields * self.width)
    }

    /// The word of a cell's field, and its mask.
    pub(super) fn field(&self, cell: usize) -> (usize, u64) {
        let (word, shift) = self.place(cell);
        (word, ((1 << self.width) - 1) << shift)
    }

    pub(super) fn pack(&self, states: impl Iterator<Item = u32>) -> Vec<u64> {
        let mut position = vec![0; self.words];
        for (cell, state) in states.enumerate() {
            let (word, shift) = self.place(cell);
            position[word] |= u64::from(state) << shift;
        }
        position
    }

    /// Writes the position after a move to `after`, and says whether the move is legal.
    #[inline]
    pub(super) fn play(&self, press: &Move, before: &[u64], after: &mut [u64]) -> bool {
        press.works_in(before) && self.change(press, before, after)
    }

    /// The same, whether or not the button is lit.
    #[inline]
    pub(super) fn change(&self, press: &Move, before: &[u64], after: &mut [u64]) -> bool {
        let mut is_legal = true;
        for ((after, &states), change) in after.iter_mut().zip(before).zip(&press.changes) {
            let below_tops = (states & !self.tops) + (change.biased & !self.tops);
            let carries =
                (states & change.biased | (states | change.biased) & below_tops) & self.tops;
            is_legal &= self.wraps | (carries == change.falling);
            let ones = carries >> (self.width - 1);
            let wrapped_fields = carries | (carries - ones);
            let sizes = (wrapped_fields & change.last_states).wrapping_add(ones);
            *after = states.wrapping_add(change.amounts).wrapping_sub(sizes);
        }
        is_legal
    }

    #[inline]
    pub(super) fn is_solved(&self, position: &[u64]) -> bool {
        self.goals.iter().any(|(mask, goal)| {
            position.iter().zip(mask).zip(goal).all(|((word, mask), goal)| word & mask == *goal)
        })
    }
}
