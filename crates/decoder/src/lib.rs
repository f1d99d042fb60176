//! The cheapest x with Ax = b modulo K, with a proof.
//!
//! Describe A as a [`Matrix`], and prepare it once as a [`Decoder`]. Then ask for the cheapest plan
//! of any target b, or for a witness that there is none. K is from 2 to 65,535. The cost of x is the
//! sum of its entries, unless the matrix has [costs](Matrix::set_costs) or is
//! [two-way](Matrix::set_two_way).
//!
//! ```
//! use std::sync::Arc;
//! use hanten_decoder::{Decoder, Matrix, Search, SearchOptions};
//!
//! // Two dials with four places. One button turns the first, and one turns both by two places.
//! let mut matrix = Matrix::new(4, 2);
//! matrix.push_column([(0, 1)]);
//! matrix.push_column([(0, 2), (1, 2)]);
//!
//! let options = SearchOptions::default();
//! let search = Search::new(&options);
//! let decoder = Decoder::new(Arc::new(matrix), &search.budget())?;
//! let best = decoder.solve(&[vec![3, 2]], &search.budget())?.unwrap();
//! assert_eq!((best.presses.into_digits(), best.stop), (vec![1, 1], None));
//!
//! // No press changes twice the second dial.
//! assert!(decoder.solve(&[vec![0, 1]], &search.budget())?.is_none());
//! assert_eq!(decoder.witness(&[0, 1], None, &search.budget())?, [0, 2]);
//! # Ok::<(), hanten_decoder::Error>(())
//! ```
//!
//! The code calls a column a *button*, a row a *light* and a solution a *plan*. It knows nothing
//! else of puzzles. A caller that does its own algebra can enter at [`search`].

mod algebra;
mod decoded;
mod decoder;
mod matrix;
mod options;
mod ring;
pub mod search;
mod stop;

pub use base::Error;
pub use decoded::Decoded;
pub use decoder::Decoder;
pub use matrix::Matrix;
pub use options::{Progress, SearchOptions};
pub use search::{Budget, Presses, Search, Ties};
pub use stop::Stop;
