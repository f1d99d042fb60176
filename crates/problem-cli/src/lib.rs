//! The command line that all of Hanten's binaries share.
//!
//! A problem crate implements [`Problem`], [`Judge`] and [`trace::Explain`] for the struct of its
//! own options, and its `main` calls [`main`]. Each verb is written once, here, and knows no problem.

mod check;
mod command;
mod explain;
mod failure;
mod files;
pub mod flips;
mod generate;
pub mod json;
mod judge;
mod manual;
mod output;
mod problem;
mod search;
mod size;
mod solve;
mod streams;
mod stress;
pub mod trace;
mod validate;

pub use command::main;
pub use failure::Failure;
pub use judge::{Check, Generate, Judge, Kind, Verdict};
pub use output::Output;
pub use problem::{Problem, Unproven};
pub use size::{Shape, Size, Sizes, before_cut, cuts};
pub use streams::Source;
pub use validate::Strict;
