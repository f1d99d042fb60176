//! Someone's output with its verdict, to be shown beside our own answer.

use grid_core::Error;

use crate::trace::{Scene, Trace};
use crate::verdict::Verdict;

/// What an output claims, and the verdict on it.
#[derive(Debug)]
pub struct Judged<C> {
    claim: Option<C>,
    verdict: Result<(), Verdict>,
}

impl<C> Judged<C> {
    /// Gives `claim` to `judge`, if [`Output::read`](crate::Output::read) found one.
    ///
    /// # Errors
    /// If reading failed through no fault of the text.
    pub fn new(
        claim: Result<C, Verdict>,
        judge: impl FnOnce(&C) -> Result<(), Verdict>,
    ) -> Result<Self, Error> {
        match claim {
            Ok(claim) => Ok(Self { verdict: judge(&claim), claim: Some(claim) }),
            Err(Verdict::Undecided(reason)) => {
                Err(Error::Invalid(format!("the output was not judged: {reason}")))
            }
            Err(verdict) => Ok(Self { claim: None, verdict: Err(verdict) }),
        }
    }

    /// The claim, if the output could be read as one.
    pub fn claim(&self) -> Option<&C> {
        self.claim.as_ref()
    }

    /// The trace of one step that gives the verdict, and then the sentences of `more`.
    pub fn trace(&self, more: &str, scenes: impl IntoIterator<Item = Scene>) -> Trace {
        let verdict = match &self.verdict {
            Ok(()) => "Accepted".into(),
            Err(Verdict::Wrong(reason)) => format!("Wrong answer: {reason}"),
            Err(Verdict::Unreadable(error)) => format!("Your output can't be read: {error}"),
            Err(Verdict::Undecided(reason)) => format!("No verdict: {reason}"),
        };
        let mut trace = Trace::default();
        trace.step(format!("{verdict}. {more}"), scenes);
        trace
    }
}
