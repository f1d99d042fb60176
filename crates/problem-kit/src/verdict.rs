//! Why an output is not accepted.

use grid_core::Error;

/// Why an output is not accepted.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Verdict {
    /// It is wrong, for this reason.
    #[error("wrong answer: {0}")]
    Wrong(String),
    /// It is not an answer at all.
    #[error("unreadable output: {0}")]
    Unreadable(Error),
    /// It could not be judged, for this reason.
    #[error("no verdict: {0}")]
    Undecided(String),
}

impl Verdict {
    /// [`Verdict::Wrong`] for `reason`, unless `holds`.
    pub fn unless(holds: bool, reason: impl FnOnce() -> String) -> Result<(), Self> {
        if holds { Ok(()) } else { Err(Self::Wrong(reason())) }
    }
}

impl From<Error> for Verdict {
    fn from(error: Error) -> Self {
        match error {
            Error::Input(_) => Self::Unreadable(error),
            other => Self::Undecided(other.to_string()),
        }
    }
}
