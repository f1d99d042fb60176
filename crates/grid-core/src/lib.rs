//! What Hanten's solvers share: bit grids, text in and out, algebra over GF(2), and the search
//! for the fewest presses.
//!
//! ```
//! use grid_core::{BitGrid, SearchOptions, plus};
//!
//! // The classic Lights Out board with every light on.
//! let board = BitGrid::from_fn(5, 5, |_, _| true);
//! let solution = plus::solve(&board, &SearchOptions::default())?;
//! assert_eq!(solution.plan().map(|plan| plan.count()), Some(15));
//! # Ok::<(), grid_core::Error>(())
//! ```
//!
//! The items at the top level and [`plus`] are for library users. The modules hidden from these
//! pages are the workings of the problem crates, which are released together with this one.

mod bits;
mod error;
mod gf2;
mod grid;
mod options;
pub mod plus;
mod solution;

#[doc(hidden)]
pub mod memory;
#[doc(hidden)]
pub mod random;
#[doc(hidden)]
pub mod search;
#[doc(hidden)]
pub mod simd;
#[doc(hidden)]
pub mod text;
#[doc(hidden)]
pub mod workers;

#[doc(hidden)]
pub use bits::{Bits, low_mask, ones};
pub use error::{Error, InputError, Suggestion};
pub use grid::{BitGrid, DigitGrid};
pub use options::{Progress, SearchOptions};
pub use solution::{Plan, Solution, Stop};
