//! What the problem crates share for checking, generating and explaining. Nothing here knows a
//! command line, so it also runs in a browser.
//!
//! | To | Use |
//! |---|---|
//! | judge an output | [`Output`], [`Verdict`] |
//! | check an input against a judge's exact format | [`Strict`], [`Sizes`] |
//! | make inputs, and make them smaller | [`Generator`], [`Size`], [`cuts`] |
//! | explain an answer as text, a picture or a page | [`trace`] |
//! | show an output beside the right answer | [`Judged`] |
//! | do these for a puzzle whose answer is a grid of presses | [`flips`] |
//!
//! ```
//! use problem_kit::{Output, Verdict};
//!
//! let judge = |text: &str| {
//!     Output::judge(text.as_bytes(), |output| {
//!         let sum = output.integer("the sum")?;
//!         output.end()?;
//!         Verdict::unless(sum == 2 + 3, || format!("2 + 3 is not {sum}"))
//!     })
//! };
//! assert!(judge("5\n").is_ok());
//! assert!(matches!(judge("6"), Err(Verdict::Wrong(_))));
//! assert!(matches!(judge("five"), Err(Verdict::Unreadable(_))));
//! ```

pub mod flips;
mod generator;
pub mod json;
mod judged;
mod output;
mod render;
mod size;
mod strict;
pub mod trace;
mod unproven;
mod verdict;

pub use generator::Generator;
pub use judged::Judged;
pub use output::Output;
pub use size::{Shape, Size, Sizes, before_cut, cuts};
pub use strict::Strict;
pub use unproven::Unproven;
pub use verdict::Verdict;
