//! Linear algebra modulo K: one plan, the kernel, and the proof that there is no plan.
//!
//! | File | Job |
//! |---|---|
//! | `system` | orders a sparse system, and solves it by the next two |
//! | `sparse` | removes the unknowns that are cheap to remove, such as the leaves of a tree |
//! | `echelon` | brings a band to the Howell form, on the vectors of `blocks`, stored in `rows` |
//! | `repair` | finds the rows whose change alone makes a target reachable |
//! | `table` | solves a small matrix modulo 2 by sums of precomputed solutions |
//! | `basis` | keeps bit strings in reduced echelon form |

pub(crate) mod basis;
mod blocks;
mod echelon;
mod repair;
mod rows;
mod sparse;
pub(crate) mod system;
pub(crate) mod table;
