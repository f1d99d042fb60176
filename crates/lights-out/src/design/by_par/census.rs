//! What each method finds out about some of the buttons.

use num_bigint::BigUint;

/// The positions of some buttons, counted by their par.
#[derive(Debug)]
pub(super) struct Census {
    /// The number of positions of each par, from 0 to the highest.
    pub(super) counts: Vec<BigUint>,
    /// Presses that solve a position of the highest par, as pairs of a button and its digit. They
    /// need not be the fewest.
    pub(super) hardest: Vec<(usize, u16)>,
}
