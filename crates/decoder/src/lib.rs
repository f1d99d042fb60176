//! The cheapest x with Ax = b modulo K, with a proof.

mod basis;
mod decoded;
mod options;
pub mod search;
mod stop;

pub use decoded::Decoded;
pub use options::{Progress, SearchOptions};
pub use search::{Budget, Presses, Search, Ties};
pub use stop::Stop;
