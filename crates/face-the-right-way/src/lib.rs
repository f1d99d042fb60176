//! Face The Right Way (POJ 3276, USACO March 2007).
//!
//! Cows face forward or backward. A machine, set once to a width K, turns K consecutive cows
//! around. Find the fewest turns that leave all facing forward, and the smallest K that needs no
//! more.
//!
//! ```
//! use face_the_right_way::Puzzle;
//!
//! let puzzle: Puzzle = "BBFBFBB".parse()?;
//! let solution = puzzle.solve()?;
//! assert_eq!((solution.width(), solution.turns()), (3, 3));
//! assert!(solution.starts().eq([0, 2, 4]));
//! assert_eq!(puzzle.solve_with_width(2)?, None);
//! # Ok::<(), face_the_right_way::Error>(())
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
pub use grid_core::{Error, InputError, SearchOptions};
pub use problem_kit::trace::Trace;
pub use problem_kit::{Generator, Shape, Size, Sizes, Verdict};
pub use puzzle::Puzzle;
pub use solution::Solution;
