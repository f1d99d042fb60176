//! Checking that the rules agree with each other.

use grid_core::{Error, require};
use itertools::Itertools;

use super::{Goal, MAX_MODULUS, MAX_STATES, Rules, lcm};

impl Rules {
    pub(crate) fn check(&self) -> Result<(), Error> {
        let sizes = self.sizes.as_deref().unwrap_or(std::slice::from_ref(&self.states));
        let mut modulus = 1;
        for &size in sizes.iter().chain([&self.states]) {
            require!(
                (2..=MAX_STATES).contains(&size),
                "there are from 2 to {MAX_STATES} states, not {size}"
            );
            modulus = lcm(modulus, size.into());
            require!(
                modulus <= MAX_MODULUS,
                "the least common multiple of the sizes is past the limit of {MAX_MODULUS}"
            );
        }
        if let Some(symbols) = &self.notation.symbols {
            symbols.check(self.states)?;
        }
        self.check_wiring()?;
        self.check_counters()?;
        require!(
            self.goal != Goal::Uniform || sizes.iter().all_equal(),
            "a uniform goal needs lights with the same states, and these have different sizes"
        );
        let highest = match &self.goal {
            Goal::State(state) => u32::from(*state),
            Goal::Uniform => 0,
            Goal::Board(board) => board.highest(),
        };
        require!(
            highest < self.states.into(),
            "the goal has state {highest}, but the states are 0 to {}",
            self.states - 1
        );
        Ok(())
    }

    fn check_wiring(&self) -> Result<(), Error> {
        if let Some((rows, cols)) = self.notation.shape {
            require!(self.graph.is_none(), "a graph has its own shape, so it takes no other");
            require!(self.buttons.is_none(), "`buttons` give the lights, so they take no shape");
            self.check_size(rows, cols, false)?;
        }
        require!(
            self.buttons.is_none()
                || !(self.torus || self.pattern.is_some() || self.graph.is_some()),
            "`buttons` give the whole wiring, so they take no torus, pattern or graph"
        );
        Ok(())
    }

    /// Counters start at zero, only rise, and never wrap. So these rules mean nothing for them.
    fn check_counters(&self) -> Result<(), Error> {
        let others = [
            ("states", self.states != 2 || self.sizes.is_some()),
            ("goal", self.goal != Goal::State(0) || self.free.is_some()),
            ("buttons", self.buttons.is_some()),
            ("subtract", self.subtract),
            ("two-way", self.two_way),
            ("no-wrap", self.no_wrap),
            ("lit-only", self.lit_only),
        ];
        for (name, is_given) in others {
            require!(
                !(self.counters && is_given),
                "`counters` rise from zero to the numbers of a button list, so they take no `{name}`"
            );
        }
        Ok(())
    }
}
