//! What the flip puzzles have in common: an answer that is a grid of presses, or `IMPOSSIBLE`.

mod write;

pub use write::{IMPOSSIBLE, write, write_json};
