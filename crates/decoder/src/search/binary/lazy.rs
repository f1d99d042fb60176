//! A coset of two states, which is turned into strings of bits only if an engine needs that.

use std::cell::OnceCell;

use base::Bits;

use super::coset::{BitCoset, BitPlans, search_bytes};
use super::spectrum::Spectrum;
use crate::Stop;
use crate::search::budget::Budget;
use crate::search::code::Coset;
use crate::search::memory::Reservation;

pub(in crate::search) struct LazyCoset {
    coset: Coset,
    bits: OnceCell<BitCoset>,
    memory: OnceCell<Reservation>,
}

impl LazyCoset {
    pub(in crate::search) fn new(coset: Coset) -> Self {
        Self { coset, bits: OnceCell::new(), memory: OnceCell::new() }
    }

    fn bits_within(&self, budget: &Budget) -> Result<&BitCoset, Stop> {
        budget.check_memory(search_bytes(self.nullity(), self.cells()))?;
        self.memory.get_or_init(|| budget.hold(self.bits().bytes()));
        Ok(self.bits())
    }

    fn bits(&self) -> &BitCoset {
        self.bits.get_or_init(|| {
            let Coset { code, base } = &self.coset;
            let mut directions = vec![Bits::zeros(code.len()); code.generators.len()];
            for (direction, generator) in directions.iter_mut().zip(&code.generators) {
                for &(button, _) in &generator.entries {
                    direction.flip(button as usize);
                }
            }
            let classes = match &code.places {
                Some(places) => {
                    places.iter().map(|&(row, col)| (row % 2 * 2 + col % 2) as u8).collect()
                }
                None => vec![0; code.len()],
            };
            let base = base.iter().map(|&digit| digit == 1).collect();
            BitCoset { costs: code.costs.clone(), ..BitCoset::new(base, directions, classes) }
        })
    }
}

impl BitPlans for LazyCoset {
    fn nullity(&self) -> usize {
        self.coset.code.generators.len()
    }

    fn cells(&self) -> usize {
        self.coset.code.len()
    }

    fn plan(&self, choice: u128) -> Bits {
        self.bits().plan(choice)
    }

    fn spectrum(&self, budget: &Budget) -> Result<Spectrum, Stop> {
        self.bits_within(budget)?.spectrum(budget)
    }

    fn to_coset(&self, budget: &Budget) -> Result<BitCoset, Stop> {
        Ok(self.bits_within(budget)?.clone())
    }
}
