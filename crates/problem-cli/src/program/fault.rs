//! The verdict on one run.

use problem_kit::Verdict;

use super::process::MAX_OUTPUT_MIB;
use super::{Ending, Program, Run};

/// The ways in which a program can fail.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Fault {
    WrongAnswer,
    Unreadable,
    Crash,
    TimeOut,
    TooMuchMemory,
    TooMuchOutput,
}

pub(crate) enum Judged {
    Passed,
    /// With a sentence that says why.
    Failed(Fault, String),
    /// The checker reached no verdict, for this reason.
    Undecided(String),
    Interrupted,
}

impl Program {
    /// Judges a run of this program. `check` judges its output.
    pub(crate) fn judge(
        &self,
        run: &Run,
        check: impl FnOnce(&[u8]) -> Result<(), Verdict>,
    ) -> Judged {
        let (fault, reason) = match &run.ending {
            Ending::Interrupted => return Judged::Interrupted,
            Ending::TimedOut => {
                (Fault::TimeOut, format!("Time-out: still running after {:?}", self.allowance.time))
            }
            Ending::TooMuchMemory => {
                let limit = self.allowance.megabytes.unwrap_or_default();
                (Fault::TooMuchMemory, format!("Too much memory: more than {limit} MB"))
            }
            Ending::TooMuchOutput => {
                (Fault::TooMuchOutput, format!("Endless output: more than {MAX_OUTPUT_MIB} MiB"))
            }
            Ending::Crashed(status) => (Fault::Crash, format!("Crash: {status}")),
            Ending::Finished => match check(&run.stdout) {
                Ok(()) => return Judged::Passed,
                Err(Verdict::Wrong(reason)) => {
                    (Fault::WrongAnswer, format!("Wrong answer: {reason}"))
                }
                Err(Verdict::Unreadable(error)) => {
                    (Fault::Unreadable, format!("Unreadable output: {error}"))
                }
                Err(undecided) => return Judged::Undecided(undecided.to_string()),
            },
        };
        Judged::Failed(fault, reason)
    }
}
