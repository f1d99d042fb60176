//! BlockTheBlockPuzzle (TopCoder SRM 625, Division 1, 500).
//!
//! A 1×1×2 block rolls over a board, from any start to the goal. Turn the fewest floor cells into
//! holes so that it can't get there.
//!
//! ```
//! use block_the_block_puzzle::Puzzle;
//!
//! let solution = "b..$\n....\nHHHH\nHHHH".parse::<Puzzle>()?.solve()?;
//! assert_eq!(solution.holes(), Some(&[(0, 1), (0, 2)][..]));
//! // Two routes, which no single hole closes together, prove that one hole won't do.
//! assert_eq!(solution.routes().len(), 2);
//! # Ok::<(), block_the_block_puzzle::Error>(())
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
mod flow;
mod judge;
mod lattice;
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
pub use puzzle::{Cell, Puzzle};
pub use solution::Solution;
