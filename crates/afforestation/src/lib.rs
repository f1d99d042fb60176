//! Afforestation (KUPC 2012 H, 植林).
//!
//! A summon toggles every cell of one row and one column of a wood. Cover the wood with trees in
//! the fewest summons.
//!
//! ```
//! use afforestation::{Puzzle, SearchOptions};
//!
//! let puzzle: Puzzle = "2 2\n0 0\n0 1\n".parse()?;
//! let solution = puzzle.solve(&SearchOptions::default())?;
//! let plan = solution.plan().expect("a wood with even sides can be covered");
//! assert_eq!(plan.presses().to_string(), "10\n00\n");
//! # Ok::<(), afforestation::Error>(())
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
mod puzzle;
mod textbook;
mod write;

#[cfg(feature = "cli")]
pub use cli::Options;
pub use grid_core::random::Random;
pub use grid_core::{BitGrid, Error, InputError, Plan, Progress, SearchOptions, Solution, Stop};
pub use problem_kit::trace::Trace;
pub use problem_kit::{Generator, Shape, Size, Sizes, Unproven, Verdict};
pub use puzzle::Puzzle;
