//! The command line that all of Hanten's binaries share.
//!
//! Each verb is written once, here, and knows no problem. A problem crate implements these traits
//! for the struct of its own options, and its `main` calls [`main`].
//!
//! | Trait | Gives |
//! |---|---|
//! | [`Problem`] | solving, `--json`, `--method`, and the problem's own [`Verb`]s |
//! | [`Check`] | `check` |
//! | [`Generate`] | `gen`, and with `check`, `stress` |
//! | [`Judge`] | `validate`, `tests` and `judge` |
//! | [`trace::Explain`] | `explain` |
//!
//! The types for checking, generating and explaining come from [`problem_kit`].
//!
//! Here are the first two traits for a small problem: turn off N lamps, at most two with each press.
//!
//! ```
//! use std::io::{self, Write};
//!
//! use grid_core::text::{Numbers, Scanner};
//! use grid_core::{Error, SearchOptions};
//! use problem_cli::{Check, Output, Problem, Verdict};
//!
//! #[derive(clap::Args)]
//! struct Lamps {}
//!
//! impl Problem for Lamps {
//!     const NAME: &str = "lamps";
//!     const ABOUT: &str = "Put out the lamps, at most two a press";
//!     const HELP: &str = "Input: N. Output: the fewest presses.";
//!     type Puzzle = u64;
//!     type Solution = u64;
//!
//!     fn read(&self, scanner: &mut Scanner) -> Result<u64, Error> {
//!         let lamps = Numbers::default().next(scanner, "the number of lamps", 0..=1000)?;
//!         scanner.end_input("the number").map(|()| lamps)
//!     }
//!     fn solve(&self, lamps: &u64, _: &SearchOptions) -> Result<u64, Error> {
//!         Ok(lamps.div_ceil(2))
//!     }
//!     fn solve_textbook(&self, lamps: &u64) -> Result<u64, Error> {
//!         Ok((0..*lamps).step_by(2).map(|_| 1).sum())
//!     }
//!     fn write(&self, presses: &u64, out: &mut dyn Write) -> io::Result<()> {
//!         writeln!(out, "{presses}")
//!     }
//!     fn write_json(&self, presses: &u64, out: &mut dyn Write) -> io::Result<()> {
//!         writeln!(out, r#"{{"presses":{presses}}}"#)
//!     }
//! }
//!
//! impl Check for Lamps {
//!     fn check(&self, lamps: &u64, out: &mut Output, _: &SearchOptions) -> Result<(), Verdict> {
//!         let (claimed, fewest) = (out.integer("the presses")?, self.solve_textbook(lamps)?);
//!         out.end()?;
//!         Verdict::unless(claimed == fewest.into(), || format!("it takes {fewest} presses"))
//!     }
//! }
//!
//! let judge = |output: &str| Lamps {}.check_text(&5, output.as_bytes(), &Default::default());
//! assert!(judge("3\r\n").is_ok());
//! assert!(matches!(judge("2"), Err(Verdict::Wrong(_))));
//! assert!(matches!(judge("three"), Err(Verdict::Unreadable(_))));
//! ```

mod any_problem;
mod check;
mod command;
mod context;
mod explain;
mod failure;
mod files;
mod generate;
mod input;
mod judge;
mod judging;
mod manual;
mod overview;
mod package;
mod problem;
mod program;
mod search;
mod shell;
mod signals;
mod solve;
mod streams;
mod stress;
mod test_set;
pub mod trace;
mod validate;
mod verb;

pub use command::main;
pub use context::Context;
pub use failure::Failure;
pub use judge::{Check, Generate, Judge, Kind};
pub use package::{Limits, Mistake, Package};
pub use problem::Problem;
pub use problem_kit::{
    Output, Shape, Size, Sizes, Strict, Unproven, Verdict, before_cut, cuts, flips, json,
};
pub use streams::Source;
pub use verb::{Status, Verb};
