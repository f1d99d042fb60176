//! Playing a puzzle, and writing out its wiring: as a matrix for the algebra, or as a [`Machine`].

use decoder::Matrix;
use grid_core::{DigitGrid, Error, Step, memory, require};
use itertools::Itertools;

use crate::machine::{Button, Forbidden, Machine, Position};
use crate::picture::Picture;
use crate::puzzle::Puzzle;
use crate::rules::lcm;

/// The memory for one entry of the matrix: in its row, in its column, and room for those to grow.
const WIRE_BYTES: usize = 16;
/// The memory for one button: its lists, and its rows at the start of the elimination.
const BUTTON_BYTES: usize = 512;

/// A button that is not locked.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Usable {
    /// Its number among all [`Puzzle::buttons`].
    pub(crate) number: usize,
    /// Its row and column in a plan.
    pub(crate) at: (usize, usize),
    pub(crate) cost: u16,
}

impl Puzzle {
    /// The row and column of each cell that a button changes, in reading order.
    ///
    /// # Errors
    /// If there is no such button.
    pub fn reach(&self, row: usize, col: usize) -> Result<Vec<(usize, usize)>, Error> {
        Ok(self.amounts(row, col)?.into_iter().map(|(cell, _)| cell).collect())
    }

    /// The same cells, each with the amount that a press adds to it. That may be negative.
    ///
    /// # Errors
    /// If there is no such button.
    #[expect(clippy::type_complexity)]
    pub fn amounts(&self, row: usize, col: usize) -> Result<Vec<((usize, usize), i32)>, Error> {
        require!(
            self.geometry.has_button(&self.board, (row, col)),
            "there is no button at ({row}, {col}), counted from 0"
        );
        let effect = self.effect((row, col)).into_iter();
        Ok(effect
            .map(|(cell, amount)| (self.board.place(cell), amount * self.rules.sign()))
            .collect())
    }

    /// Presses a button once.
    ///
    /// # Errors
    /// If there is no such button, or the rules forbid the press. The board is then as it was.
    ///
    /// # Complexity
    /// O(reach) on a full board of two states, and O(cells) on another.
    pub fn press(&mut self, row: usize, col: usize) -> Result<(), Error> {
        let amounts = self.amounts(row, col)?;
        if self.rules.states == 2
            && self.rules.are_classic()
            && let Some(grid) = self.board.as_bits_mut()
        {
            amounts.into_iter().for_each(|((row, col), _)| grid.flip(row, col));
            return Ok(());
        }
        let button = self.buttons().take_while(|&at| at != (row, col)).count();
        self.play(&[Step::new(button, 1)])
    }

    /// Makes the presses of `steps`, in order.
    ///
    /// # Errors
    /// If a step has no button, or the rules forbid it. The board is then as it was.
    pub fn play(&mut self, steps: &[Step]) -> Result<(), Error> {
        let (all, usable) = (self.buttons().collect_vec(), self.usable());
        let mut machine = self.machine_of(&[]);
        let mut position = self.board.position();
        for &Step { button, times, .. } in steps {
            require!(button < all.len(), "there is no button {button}, counted from 0");
            let name = || self.geometry.button_name(&self.board, all[button]);
            let Ok(found) = usable.binary_search_by_key(&button, |usable| usable.number) else {
                return Err(Error::Invalid(format!("{} is locked", name())));
            };
            require!(times >= 0 || self.rules.two_way, "{} can't be pressed backwards", name());
            require!(times.unsigned_abs() <= u32::MAX.into(), "{times} presses are too many");
            machine.buttons = vec![self.button(usable[found])];
            machine.press(&mut position, 0, times).map_err(|forbidden| {
                Error::Invalid(match forbidden {
                    Forbidden::Unlit => {
                        format!("{} is {}, so it can't be pressed", name(), self.rules.unlit())
                    }
                    Forbidden::PastEnd(cell) => {
                        let light = self.geometry.light_name(&self.board, self.board.place(cell));
                        let end = if self.rules.counters { "number" } else { "end" };
                        format!("pressing {} would take {light} past its {end}", name())
                    }
                })
            })?;
        }
        self.board = self.board.with_numbers(|cell| position[cell]);
        Ok(())
    }

    /// What one press of each of [`Self::buttons`] costs. `None` for a locked one.
    pub fn costs(&self) -> Vec<Option<u16>> {
        let mut costs = vec![None; self.buttons().count()];
        for usable in self.usable() {
            costs[usable.number] = Some(usable.cost);
        }
        costs
    }

    /// The number of states of each cell. It is 1 for a missing cell.
    pub(crate) fn sizes(&self) -> Vec<u32> {
        let usual = if self.rules.counters { u32::MAX } else { self.rules.states.into() };
        let mut listed = self.rules.sizes.iter().flat_map(|sizes| sizes.iter());
        let size = |_| listed.next().map_or(usual, |&size| size.into());
        let mut size = size;
        self.board.cells().map(|state| state.map_or(1, &mut size)).collect()
    }

    /// The buttons that are not locked, in reading order.
    pub(crate) fn usable(&self) -> Vec<Usable> {
        let costs = self.rules.costs.as_ref().and_then(|costs| self.per_button(costs));
        let locked = self.rules.locked.as_ref().and_then(|locked| self.per_button(locked));
        let usable = |(number, at)| {
            let cost = costs.as_ref().map_or(1, |costs: &Vec<u32>| costs[number] as u16);
            locked.as_ref().is_none_or(|locked| locked[number] == 0).then_some(Usable {
                number,
                at,
                cost,
            })
        };
        self.buttons().enumerate().filter_map(usable).collect()
    }

    /// The wiring's amounts for the button `at` this row and column, before the rules give them a sign.
    fn effect(&self, (row, col): (usize, usize)) -> Vec<(usize, i32)> {
        self.geometry.wiring.effect(&self.board, row * self.plan_size().1 + col)
    }

    fn button(&self, Usable { at, cost, .. }: Usable) -> Button {
        let effect = self.effect(at).into_iter().map(|(cell, by)| (cell, by * self.rules.sign()));
        let needs_lit = self.rules.lit_only.then(|| self.geometry.light_of(&self.board, at));
        Button { effect: effect.collect(), cost, needs_lit: needs_lit.flatten() }
    }

    fn check_wiring_memory(&self) -> Result<(), Error> {
        let (rows, cols) = self.plan_size();
        let wire_bytes = self.geometry.wiring.wires(&self.board).saturating_mul(WIRE_BYTES);
        memory::ensure(wire_bytes.saturating_add((rows * cols).saturating_mul(BUTTON_BYTES)))?;
        u32::try_from(self.board.len()).map(drop).map_err(|_| Error::OutOfMemory)
    }

    pub(crate) fn machine(&self) -> Result<Machine, Error> {
        self.check_wiring_memory()?;
        Ok(self.machine_of(&self.usable()))
    }

    fn machine_of(&self, buttons: &[Usable]) -> Machine {
        let rules = &self.rules;
        let goal = |number| {
            let wanted = |cell| self.wanted(number, cell).map(u32::from);
            (0..self.board.len()).map(wanted).collect()
        };
        Machine {
            sizes: self.sizes(),
            buttons: buttons.iter().map(|&usable| self.button(usable)).collect(),
            goals: rules.goal_numbers().map(goal).collect(),
            is_two_way: rules.two_way,
            wraps: !rules.no_wrap && !rules.counters,
        }
    }

    /// The state of `cell` in the goal with this `number`. `None` if it is missing or free.
    pub(crate) fn wanted(&self, number: u8, cell: usize) -> Option<u8> {
        self.board.at(cell).filter(|_| !self.rules.is_free(cell))?;
        Some(self.rules.goal_state(number, cell))
    }

    /// What the equation of each cell is multiplied by, so that all have one modulus. A missing or
    /// free cell has no equation, which is a factor of 0.
    pub(crate) fn scales(&self) -> Vec<u32> {
        let modulus = u32::from(self.rules.modulus());
        let scale = |(cell, size)| self.wanted(0, cell).map_or(0, |_| modulus / size);
        self.sizes().into_iter().enumerate().map(scale).collect()
    }

    /// The wiring as a system of equations: a row for each cell, and a column for each
    /// [usable](Self::usable) button. Presses that subtract have the same matrix.
    pub(crate) fn matrix(&self) -> Result<Matrix, Error> {
        self.check_wiring_memory()?;
        let (modulus, scales, usable) = (self.rules.modulus(), self.scales(), self.usable());
        let entry = |(cell, amount): (usize, i32)| {
            let scaled = i64::from(amount) * i64::from(scales[cell]);
            (cell as u32, if scaled == 1 { 1 } else { scaled.rem_euclid(modulus.into()) as u16 })
        };
        let mut matrix = Matrix::new(modulus, self.board.len());
        for button in &usable {
            matrix.push_column(self.effect(button.at).into_iter().map(entry));
        }
        if self.geometry.is_regular() {
            matrix.set_places(
                usable.iter().map(|button| (button.at.0 as u32, button.at.1 as u32)).collect(),
            );
        }
        if self.rules.costs.is_some() {
            matrix.set_costs(usable.iter().map(|button| button.cost).collect());
        }
        matrix.set_two_way(self.rules.two_way);
        Ok(matrix)
    }

    /// The right side of those equations for each goal: what the presses must add to `position`.
    pub(crate) fn targets(&self, scales: &[u32], position: &[u32]) -> Vec<Vec<u16>> {
        let (rules, modulus) = (&self.rules, self.rules.modulus() as i32);
        let target = |goal| {
            let change = |(cell, (&state, &scale)): (usize, (&u32, &u32))| {
                let rise = i32::from(rules.goal_state(goal, cell)) - state as i32;
                (rise * rules.sign() * scale as i32).rem_euclid(modulus) as u16
            };
            position.iter().zip(scales).enumerate().map(change).collect()
        };
        rules.goal_numbers().map(target).collect()
    }

    /// `board`, after each column of `matrix` is pressed as often as `presses` says, whether or not
    /// the rules allow that. Free cells stay as they are.
    pub(crate) fn played(
        &self,
        matrix: &Matrix,
        board: &Picture,
        presses: impl Iterator<Item: Into<u32>>,
    ) -> Picture {
        let mut added = vec![0; board.len()];
        for (button, times) in presses.map(Into::into).enumerate().filter(|&(_, times)| times > 0) {
            for (cell, amount) in matrix.column(button) {
                added[cell as usize] += i64::from(times) * i64::from(amount);
            }
        }
        let (modulus, sign) = (i64::from(matrix.modulus()), i64::from(self.rules.sign()));
        let sizes = self.rules.sizes.is_some().then(|| self.sizes());
        board.with_digits(|cell| {
            let state = i64::from(board.at(cell).unwrap_or(0));
            let Some(sizes) = &sizes else {
                return (state + sign * added[cell]).rem_euclid(modulus) as u8;
            };
            let size = i64::from(sizes[cell]);
            (state + sign * added[cell] / (modulus / size)).rem_euclid(size) as u8
        })
    }

    /// The plan that presses each [usable](Self::usable) button as often as `presses` says.
    pub(crate) fn plan_of(&self, presses: &[impl Into<u32> + Copy]) -> Picture {
        let (rows, cols) = self.plan_size();
        let mut numbers = vec![None; rows * cols];
        for (row, col) in self.buttons() {
            numbers[row * cols + col] = Some(0);
        }
        for (Usable { at: (row, col), .. }, &times) in self.usable().into_iter().zip(presses) {
            numbers[row * cols + col] = Some(times.into());
        }
        Picture::from_numbers((rows, cols), &numbers).spaced_if(self.rules.have_long_plans())
    }

    /// The steps that press each button as `presses` says, in reading order. If the rules allow it,
    /// a button is pressed backwards where that takes fewer presses.
    pub(crate) fn steps_of(&self, presses: &Picture) -> Vec<Step> {
        let sizes = if self.rules.two_way { self.sizes() } else { Vec::new() };
        let mut steps = Vec::new();
        for (button, (row, col)) in self.buttons().enumerate() {
            let mut times = i64::from(presses.number(row, col).unwrap_or(0));
            if self.rules.two_way && times > 0 {
                // After this many presses, each light that counts is where it was.
                let mut order = 1;
                for (cell, amount) in self.effect((row, col)) {
                    let amount = amount.rem_euclid(sizes[cell] as i32) as u32;
                    if amount > 0 && !self.rules.is_free(cell) {
                        order = lcm(order, lcm(amount, sizes[cell]) / amount);
                    }
                }
                if 2 * times > i64::from(order) {
                    times -= i64::from(order);
                }
            }
            steps.extend((times != 0).then_some(Step::new(button, times)));
        }
        steps
    }

    /// The total cost of `steps`, whose buttons must be usable.
    pub(crate) fn cost_of(&self, steps: &[Step]) -> u64 {
        let costs = self.rules.costs.as_ref().and_then(|costs| self.per_button(costs));
        let cost = |step: &Step| costs.as_ref().map_or(1, |costs| u64::from(costs[step.button]));
        steps.iter().map(|step| step.times.unsigned_abs() * cost(step)).sum()
    }
}

impl Picture {
    pub(crate) fn position(&self) -> Position {
        let (rows, cols) = self.size();
        (0..rows * cols).map(|cell| self.number_at(cell).unwrap_or(0)).collect()
    }
}
