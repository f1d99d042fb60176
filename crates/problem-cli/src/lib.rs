//! The command line that all of Hanten's binaries share.
//!
//! A problem crate implements [`Problem`] for the struct of its own options, and its `main` calls
//! [`main`]. Each verb is written once, here, and knows no problem.

mod command;
mod failure;
pub mod flips;
pub mod json;
mod problem;
mod search;
mod size;
mod solve;
mod streams;

pub use command::main;
pub use failure::Failure;
pub use problem::{Problem, Unproven};
pub use size::Size;
pub use streams::Source;
