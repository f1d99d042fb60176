//! Lights Out, with the variants that people meet: more states, wrapped edges, missing cells, other
//! stencils, buttons wired to any lights by any amounts, costs, and presses whose order matters.
//!
//! Unless the [`Rules`] say otherwise, a press adds 1, modulo the number of states, to each cell that it reaches. The solver finds the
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
//!
//! A [`Puzzle`] can also be played, checked, generated and explained. A [`Solver`] solves many
//! positions of one puzzle. The default feature `cli` adds the command line; without it the crate
//! also runs in WebAssembly.

// Each module uses only those before it in this order: picture, pattern, symbols, syntax → notation,
// graph, buttons → rules → geometry → puzzle → machine, play, parse → ordered, counters → method →
// solver → the rest → settings → cli.
mod buttons;
#[cfg(feature = "cli")]
mod cli;
mod counters;
mod design;
mod explain;
mod found;
mod geometry;
mod graph;
mod judge;
mod machine;
mod method;
mod notation;
mod ordered;
mod parse;
mod pattern;
mod picture;
mod play;
mod puzzle;
mod rules;
mod setting;
mod settings;
mod solution;
mod solver;
mod steps;
mod summary;
mod symbols;
mod syntax;
mod ties;
mod typo;

pub use buttons::Buttons;
#[cfg(feature = "cli")]
pub use cli::Options;
pub use design::analysis::Analysis;
pub use design::level::Level;
pub use design::pack::{Pack, Shortfall};
pub use design::rating::Rating;
pub use design::wanted::LevelOptions;
pub use geometry::Layout;
pub use graph::Graph;
pub use grid_core::random::Random;
pub use grid_core::{
    BitGrid, DigitGrid, Error, InputError, NoPlan, Progress, SearchOptions, Step, Stop, Suggested,
    Suggestion,
};
pub use num_bigint::BigUint;
pub use pattern::Pattern;
pub use picture::Picture;
pub use problem_kit::trace::Trace;
pub use problem_kit::{Generator, Shape, Size, Sizes, Unproven, Verdict};
pub use puzzle::Puzzle;
pub use rules::{Goal, Rules};
pub use setting::{Setting, Takes, Topic};
pub use settings::{FrontEnd, Settings};
pub use solution::{Plan, Solution};
pub use solver::Solver;
pub use ties::Ties;
pub use typo::Typo;
