//! What Hanten's decoder and its grids both stand on: bit strings, the error type, allocation that
//! may fail, vector instructions, threads, random numbers and a clock.
//!
//! Most programs reach these through `grid-core`, which re-exports them.

mod bits;
pub mod clock;
mod error;
pub mod memory;
pub mod random;
pub mod simd;
pub mod workers;

pub use bits::{Bits, low_mask, ones};
pub use error::{Error, InputError, Suggested, Suggestion};
