//! Tools for people who make games: levels of a known *par*, and what a shape of puzzle allows.
//!
//! The par of a position is its proven fewest presses, or with costs its least total cost. One fact
//! is used throughout: the rest of a cheapest plan is also cheapest, for the position that it solves.
//! If it were not, a cheaper rest would make the whole cheaper.

pub(crate) mod analysis;
mod bound;
mod by_par;
pub(crate) mod climb;
mod greedy;
mod highest;
mod isomorphism;
pub(crate) mod level;
mod likeness;
mod listing;
pub(crate) mod pack;
mod parts;
pub(crate) mod rating;
mod report;
mod scramble;
mod source;
pub(crate) mod space;
mod symmetric;
mod tabu;
pub(crate) mod wanted;
mod workshop;
