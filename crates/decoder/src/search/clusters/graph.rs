//! A wiring of two states, as the lights of each button and the buttons of each light. In coding
//! theory this is the *Tanner graph*.

use std::sync::Arc;

use super::matching::Links;
use crate::Matrix;
use crate::search::code::Code;
use crate::search::costs::Costs;

pub(crate) struct Graph {
    matrix: Arc<Matrix>,
    transposed: Matrix,
    pub(super) costs: Costs,
    /// `None` if some button has more than two lights.
    pub(super) links: Option<Links>,
}

impl Graph {
    pub(crate) fn new(matrix: Arc<Matrix>, costs: &Costs) -> Self {
        let links = Links::new(&matrix, costs);
        Self { transposed: matrix.transposed(), matrix, costs: costs.clone(), links }
    }

    pub(super) fn of_code(code: &Code) -> Self {
        let mut matrix = Matrix::new(2, code.lights);
        for lights in &code.reach {
            matrix.push_column(lights.iter().map(|&light| (light, 1)));
        }
        Self::new(Arc::new(matrix), &code.costs)
    }

    pub(super) fn lights(&self) -> usize {
        self.matrix.rows()
    }

    pub(super) fn buttons(&self) -> usize {
        self.matrix.columns()
    }

    /// The number of pairs of a button and one of its lights.
    pub(super) fn wires(&self) -> usize {
        self.matrix.entries()
    }

    #[inline]
    pub(super) fn lights_of(&self, button: u32) -> &[u32] {
        self.matrix.rows_of(button as usize)
    }

    #[inline]
    pub(super) fn buttons_of(&self, light: u32) -> &[u32] {
        self.transposed.rows_of(light as usize)
    }

    #[inline]
    pub(super) fn cost(&self, button: u32) -> u32 {
        self.costs.price(button as usize).weight.into()
    }

    /// Flips the lights of `button`.
    #[inline]
    pub(super) fn press(&self, button: u32, lights: &mut [bool]) {
        for &light in self.lights_of(button) {
            lights[light as usize] ^= true;
        }
    }
}

/// The places at which `flags` are set.
pub(super) fn set_in(flags: &[bool]) -> impl Iterator<Item = u32> {
    (0..).zip(flags).filter_map(|(at, &is_set)| is_set.then_some(at))
}
