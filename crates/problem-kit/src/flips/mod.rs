//! What the flip puzzles have in common: an answer that is a grid of presses, or `IMPOSSIBLE`.
//!
//! On a *plain* board, a press toggles its cell and the four next to it. A *quiet pattern* is a set
//! of presses that changes nothing. These patterns form the kernel of the press matrix, and its
//! dimension is the *nullity*.

mod boards;
mod chase;
mod check;
mod compare;
mod example;
mod places;
mod story;
mod write;

pub use boards::{
    Edit, edits, few_ones, shortfall, sides, smaller_grids, tied_board, unsolvable_board,
};
pub use check::{Claim, Referee};
pub use compare::{LEFT_WRONG, ONLY_HERE};
pub use example::example_press;
pub use places::{nonzero_cells, row_windows};
pub use story::{Story, answer, kernel, solutions, standing};
pub use write::{
    Extras, IMPOSSIBLE, Listing, NamedStep, stop_name, write, write_json, write_json_with,
    write_json_with_extras, write_json_with_ties,
};
