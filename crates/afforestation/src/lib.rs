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

mod cli;
mod explain;
mod fast;
mod judge;
mod puzzle;
mod textbook;

#[doc(hidden)]
pub use cli::Options;
pub use grid_core::{BitGrid, Error, InputError, Plan, Progress, SearchOptions, Solution, Stop};
pub use puzzle::Puzzle;
