//! Vectors modulo K, with a byte for each digit.

use base::vectorize;

use crate::Stop;
use crate::ring::{BLOCK, Ring};
use crate::search::code::KernelGenerator;
use crate::search::meter::Meter;

/// A vector is a list of blocks. The last is padded with zeros.
pub(super) type Block = [u8; BLOCK];

pub(super) fn vector(digits: &[u8]) -> Vec<Block> {
    let mut blocks = vec![[0; BLOCK]; digits.len().div_ceil(BLOCK)];
    blocks.as_flattened_mut()[..digits.len()].copy_from_slice(digits);
    blocks
}

/// A [`KernelGenerator`] with a digit for every button.
#[derive(Clone)]
pub(super) struct Direction {
    pub(super) vector: Vec<Block>,
    pub(super) choices: u8,
}

impl Direction {
    /// The directions of `generators`, on `len` buttons.
    pub(super) fn all<'a>(
        generators: impl IntoIterator<Item = &'a KernelGenerator>,
        len: usize,
        meter: &mut Meter,
    ) -> Result<Vec<Self>, Stop> {
        let direction = |generator: &KernelGenerator| {
            meter.add(len / BLOCK + generator.entries.len())?;
            Ok(Self { vector: vector(&generator.to_digits(len)), choices: generator.choices as u8 })
        };
        generators.into_iter().map(direction).collect()
    }

    #[inline]
    pub(super) fn digit(&self, button: usize) -> u8 {
        self.vector.as_flattened()[button]
    }

    /// The same direction, on `buttons` only.
    pub(super) fn restricted(&self, buttons: &[usize]) -> Self {
        Self { vector: restricted(&self.vector, buttons), choices: self.choices }
    }
}

/// The digits of `whole` at `buttons`.
pub(super) fn restricted(whole: &[Block], buttons: &[usize]) -> Vec<Block> {
    vector(&buttons.iter().map(|&button| whole.as_flattened()[button]).collect::<Vec<_>>())
}

impl Ring {
    /// Adds `factor` times `addend` to `target`.
    pub(super) fn add_digits(self, target: &mut [Block], addend: &[Block], factor: u8) {
        if factor > 0 {
            vectorize!(simd => self.add_multiple(simd, target.iter_mut().zip(addend), factor.into()));
        }
    }

    /// Adds the combination of `directions` that has the number `index`, in mixed radix with the
    /// first direction as its lowest digit.
    pub(super) fn add_combination(
        self,
        target: &mut [Block],
        directions: &[Direction],
        mut index: u64,
    ) {
        for Direction { vector, choices } in directions {
            self.add_digits(target, vector, (index % u64::from(*choices)) as u8);
            index /= u64::from(*choices);
        }
    }

    /// `start` plus each combination of `directions`, one after another, in the order of their
    /// numbers.
    pub(super) fn combinations(self, start: &[Block], directions: &[Direction]) -> Vec<Block> {
        let mut table = start.to_vec();
        for direction in directions {
            let known = table.len();
            for factor in 1..direction.choices {
                table.extend_from_within(..known);
                for entry in table[known * usize::from(factor)..].chunks_exact_mut(start.len()) {
                    self.add_digits(entry, &direction.vector, factor);
                }
            }
        }
        table
    }
}

/// The number of combinations of `directions`, or `u64::MAX` if there are more.
pub(super) fn combination_count(directions: &[Direction]) -> u64 {
    directions.iter().fold(1, |count, direction| count.saturating_mul(direction.choices.into()))
}
