//! Why a search ended early.

use std::fmt;

/// Why a search ended before it proved its plan the best.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Stop {
    /// Any plan was asked for, so there was no search.
    NotSought,
    /// The time limit was reached.
    TimeLimit,
    /// The caller cancelled the search.
    Cancelled,
    /// A table that the search needs would not fit.
    Memory,
}

impl fmt::Display for Stop {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::NotSought => "any plan was asked for",
            Self::TimeLimit => "the time limit came",
            Self::Cancelled => "the search was interrupted",
            Self::Memory => "the search ran short of memory",
        })
    }
}
