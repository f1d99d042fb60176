//! What Hanten's solvers share: bit grids, text in and out, the plain board, and the search for the
//! fewest presses.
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
//! Most users need only the types at the top level and [`plus`]. The other modules are for writing
//! a solver or a reader of your own.
//!
//! # WebAssembly
//!
//! On `wasm32-unknown-unknown` the crate uses one thread and imports nothing, so any host can run
//! it. That target has no clock. The time is therefore estimated from the work done: a search still
//! ends at its time limit, but the real time can be many times shorter or longer.
//!
//! Turn on the `js` feature to read the real time from JavaScript. The module must then be run with
//! the glue code of `wasm-bindgen`. The feature does nothing on other targets.

mod grid;
pub mod plus;
pub mod random;
pub mod search;
mod solution;
pub mod text;

#[doc(inline)]
pub use base::{
    Bits, Error, InputError, Suggested, Suggestion, low_mask, memory, ones, require, simd,
    vectorize, workers,
};
#[doc(inline)]
pub use decoder::{Progress, SearchOptions, Stop};
pub use grid::{BitGrid, DigitGrid};
pub use solution::{NoPlan, Plan, Solution, Step};
