//! Judging outputs, and making inputs. Lights Out has no judge, so any input that reads is valid.

pub(crate) mod check;
pub(crate) mod inputs;
#[cfg(feature = "cli")]
pub(crate) mod package;
mod steps;
