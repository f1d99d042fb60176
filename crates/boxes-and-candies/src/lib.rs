//! Boxes and Candies (AtCoder ABC 048 C, ARC 064 C).
//!
//! Boxes of candies stand in a row. Eat as few as possible, so that every two neighbours hold at
//! most a given number together.
//!
//! ```
//! use boxes_and_candies::Puzzle;
//!
//! let solution = Puzzle::new(3, vec![2, 2, 2])?.solve()?;
//! assert_eq!(solution.eaten(), 1);
//! assert_eq!(solution.remaining(), [2, 1, 2]);
//! # Ok::<(), boxes_and_candies::Error>(())
//! ```
//!
//! A [`Puzzle`] can also [check](Puzzle::check) an output, [explain](Puzzle::explain) its answer,
//! and be [generated](Puzzle::generators), [validated](Puzzle::validate) and
//! [written](Puzzle::write).
//!
//! The default feature `cli` adds the binary and `Options`. Turn it off for a library with no
//! command line, such as one for WebAssembly.

#[cfg(feature = "cli")]
mod cli;
mod explain;
mod fast;
mod judge;
mod parse;
mod puzzle;
mod solution;
mod textbook;
mod write;

#[cfg(feature = "cli")]
pub use cli::Options;
pub use grid_core::random::Random;
pub use grid_core::{Error, InputError};
pub use problem_kit::trace::Trace;
pub use problem_kit::{Generator, Shape, Size, Sizes, Verdict};
pub use puzzle::Puzzle;
pub use solution::Solution;
