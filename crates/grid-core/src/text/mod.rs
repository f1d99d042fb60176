//! Text in and out: one streaming reader for every problem, and the writer of grids.
//!
//! The reader has two speeds. The [`Scanner`] takes one character at a time and knows every form
//! in which people save a file. Wherever the text keeps to one plain layout, vector code takes it
//! 64 bytes at a time, and hands back to the scanner at the first byte that it does not expect.
//! So only the scanner ever has to explain an error.

mod clean;
mod numbers;
mod quote;
mod rows;
mod scanner;
mod write;

pub use numbers::Numbers;
pub use quote::{escaped, place, plural};
pub use rows::{Alphabet, Row, RowReader, Symbol, read_sized_grid};
pub use scanner::{Gap, Mark, Scanner};
pub use write::{Layout, write_grid, write_sized_grid};
