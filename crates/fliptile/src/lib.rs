//! Fliptile (POJ 3279, USACO Open 2007).
//!
//! A flip turns a tile and its four neighbours. Make every tile white in the fewest flips; among
//! those plans, take the least when read row by row.
//!
//! ```
//! use fliptile::{Puzzle, SearchOptions};
//!
//! let puzzle: Puzzle = "1 5\n1 0 0 0 1\n".parse()?;
//! let solution = puzzle.solve(&SearchOptions::default())?;
//! let plan = solution.plan().expect("this board can be solved");
//! assert_eq!(plan.presses().to_string(), "01101\n");
//! assert!(plan.is_optimal());
//! # Ok::<(), fliptile::Error>(())
//! ```
//!
//! The board is plain Lights Out, so both methods and their editorials are in [`grid_core::plus`].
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
mod judge;
mod puzzle;
mod write;

#[cfg(feature = "cli")]
pub use cli::Options;
pub use grid_core::random::Random;
pub use grid_core::{BitGrid, Error, InputError, Plan, Progress, SearchOptions, Solution, Stop};
pub use problem_kit::trace::Trace;
pub use problem_kit::{Generator, Shape, Size, Sizes, Unproven, Verdict};
pub use puzzle::Puzzle;
