//! Tools for people who make games: levels of a known *par*, and what a shape of puzzle allows.
//!
//! The par of a position is its proven fewest presses. One fact is used throughout: part of a plan
//! with the fewest presses also has the fewest presses, for the position that it solves. If it did
//! not, a shorter part would shorten the whole.

pub(crate) mod analysis;
mod bound;
mod by_par;
pub(crate) mod climb;
mod isomorphism;
pub(crate) mod level;
mod likeness;
mod listing;
pub(crate) mod pack;
mod parts;
mod report;
mod source;
pub(crate) mod space;
mod symmetric;
mod tabu;
