//! A puzzle as a machine that plays presses one at a time, under all of its rules.
//!
//! The algebra needs only the sum of the presses. Checking a list of steps, and searching when their
//! order matters, need the position after each.

/// The state of each cell, in reading order. A missing cell has state 0.
pub(crate) type Position = Vec<u32>;

#[derive(Clone, Debug)]
pub(crate) struct Machine {
    /// The number of states of each cell. It is 1 for a missing cell, and `u32::MAX` for a counter.
    pub(crate) sizes: Vec<u32>,
    /// The buttons that are not locked, in reading order. They are the columns of the puzzle's matrix.
    pub(crate) buttons: Vec<Button>,
    /// Each position that counts as the goal. `None` is a cell that may end in any state.
    pub(crate) goals: Vec<Vec<Option<u32>>>,
    /// Whether a button can also be pressed backwards.
    pub(crate) is_two_way: bool,
    /// Whether a light passes from its last state to its first. If not, such a press is forbidden.
    pub(crate) wraps: bool,
}

#[derive(Clone, Debug)]
pub(crate) struct Button {
    /// The cells that a forward press changes, in rising order, each with an amount that is not 0.
    pub(crate) effect: Vec<(usize, i32)>,
    pub(crate) cost: u16,
    /// The cell that must not be in state 0 for the button to work.
    pub(crate) needs_lit: Option<usize>,
}

/// Why a press is forbidden.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Forbidden {
    /// The button's own light is off.
    Unlit,
    /// This cell would pass one of its ends.
    PastEnd(usize),
}

impl Machine {
    /// Presses `button` this many `times`, or backwards if that is negative. After an error, the
    /// position is of no use.
    pub(crate) fn press(
        &self,
        position: &mut [u32],
        button: usize,
        times: i64,
    ) -> Result<(), Forbidden> {
        let Button { effect, needs_lit, .. } = &self.buttons[button];
        if let Some(lit) = *needs_lit {
            // The light's states repeat, so no more presses than it has states need a look.
            let amount = effect.iter().find(|change| change.0 == lit).map_or(0, |change| change.1);
            let (step, size) = (i64::from(amount) * times.signum(), i64::from(self.sizes[lit]));
            let before = |done: i64| (i64::from(position[lit]) + done * step).rem_euclid(size);
            if (0..times.abs().min(size)).any(|done| before(done) == 0) {
                return Err(Forbidden::Unlit);
            }
        }
        for &(cell, amount) in effect {
            let size = i64::from(self.sizes[cell]);
            let state = i64::from(position[cell]) + i64::from(amount) * times;
            if !self.wraps && !(0..size).contains(&state) {
                return Err(Forbidden::PastEnd(cell));
            }
            position[cell] = state.rem_euclid(size) as u32;
        }
        Ok(())
    }

    /// Takes back one press, if some position leads to `position` by it. Says whether one does.
    pub(crate) fn take_back(
        &self,
        position: &mut [u32],
        button: usize,
        is_backwards: bool,
    ) -> bool {
        let Button { effect, needs_lit, .. } = &self.buttons[button];
        let before = |cell: usize, amount: i32| {
            let state =
                i64::from(position[cell]) + i64::from(if is_backwards { amount } else { -amount });
            let size = i64::from(self.sizes[cell]);
            (self.wraps || (0..size).contains(&state))
                .then(|| (cell, state.rem_euclid(size) as u32))
        };
        let states: Option<Vec<_>> =
            effect.iter().map(|&(cell, amount)| before(cell, amount)).collect();
        let Some(states) = states else { return false };
        let was_off = |lit| {
            states.iter().find(|state| state.0 == lit).map_or(position[lit], |state| state.1) == 0
        };
        if needs_lit.is_some_and(was_off) {
            return false;
        }
        states.into_iter().for_each(|(cell, state)| position[cell] = state);
        true
    }

    pub(crate) fn is_solved(&self, position: &[u32]) -> bool {
        let fits = |(wanted, state): (&Option<u32>, &u32)| wanted.is_none_or(|goal| goal == *state);
        self.goals.iter().any(|goal| goal.iter().zip(position).all(fits))
    }
}
