//! Text in and out: one streaming reader for every problem, and the writer of grids.
//!
//! Reading starts with [`Scanner::decode`]. [`Numbers`] reads whole numbers from the scanner, and
//! [`RowReader`] reads rows of cells. An error names its line and column.
//!
//! ```
//! use grid_core::text::{Layout, Scanner, read_sized_grid, write_grid};
//!
//! let grid = Scanner::decode("2 3\n1,0,1\n0,1,1\n".as_bytes(), read_sized_grid)?;
//! let mut text = Vec::new();
//! write_grid(&mut text, &grid, Layout::PACKED)?;
//! assert_eq!(text, b"101\n011\n");
//! # Ok::<(), grid_core::Error>(())
//! ```
//!
//! The reader has two speeds. The [`Scanner`] takes one character at a time, and accepts the usual
//! separators and line ends. Where the text has one regular layout, vector code takes 64 bytes at a
//! time, and returns to the scanner at the first byte that it does not expect. So only the scanner
//! has to report errors. [`Scanner::decode_file`] also shares that vector code among threads.

mod numbers;
mod pattern;
mod pieces;
mod quote;
mod rows;
mod scanner;
mod write;

pub use numbers::Numbers;
pub use quote::{escaped, place, plural};
pub use rows::{Alphabet, Row, RowReader, Symbol, read_sized_grid};
pub use scanner::{Gap, Mark, Scanner};
pub use write::{Layout, write_grid, write_sized_grid};
