//! Lights Out, with the variants that people meet: up to ten states, wrapped edges, missing
//! cells, other stencils, and buttons wired to any lights.
//!
//! A press adds 1, modulo the number of states, to each cell that it reaches. The solver finds the
//! fewest presses that reach the goal, and among those the least plan in reading order.
//!
//! ```
//! use lights_out::{Goal, Picture, Puzzle, Rules, SearchOptions};
//!
//! // From text, with the default rules.
//! let puzzle: Puzzle = "##./#../...".parse()?;
//! let solution = puzzle.solve(&SearchOptions::default())?;
//! assert_eq!(solution.plan().unwrap().presses().to_string(), "100\n000\n000\n");
//!
//! // With no text: three lights of four states, and two buttons.
//! let rules = Rules::default().states(4).goal(Goal::Uniform);
//! let lights = Picture::from_fn(1, 3, |_, col| Some([0, 1, 3][col]));
//! let puzzle = Puzzle::from_buttons(lights, vec![vec![0, 1], vec![1, 2]], rules)?;
//! assert_eq!(puzzle.solve(&SearchOptions::default())?.plan().unwrap().count(), 5);
//! # Ok::<(), lights_out::Error>(())
//! ```

mod batch;
mod cli;
mod explain;
mod fast;
mod judge;
mod model;
mod parse;
mod picture;
mod puzzle;
mod rules;

#[doc(hidden)]
pub use cli::Options;
pub use grid_core::{BitGrid, DigitGrid, Error, InputError, Progress, SearchOptions, Stop};
pub use picture::Picture;
pub use puzzle::Puzzle;
pub use rules::{Goal, Pattern, Rules};

/// A plan, or a witness that there is none. For a button list, a plan is one row of a digit a
/// button, and a witness one row of a digit a light.
pub type Solution = grid_core::Solution<Picture>;

/// Presses that reach the goal.
pub type Plan = grid_core::Plan<Picture>;
