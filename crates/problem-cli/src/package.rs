//! What a judge needs beside the cases: the limits, a statement, and solutions.

use std::time::Duration;

/// What a program may use for one case.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Limits {
    pub(crate) time: Duration,
    pub(crate) megabytes: u64,
}

impl Limits {
    /// The memory is the resident set, in units of 2²⁰ bytes.
    pub const fn new(seconds: u64, megabytes: u64) -> Self {
        Self { time: Duration::from_secs(seconds), megabytes }
    }
}

/// 2 seconds and 256 MB, as on many judges.
impl Default for Limits {
    fn default() -> Self {
        Self::new(2, 256)
    }
}

/// A small change that makes a right solution wrong.
#[derive(Clone, Copy, Debug)]
pub struct Mistake {
    pub(crate) name: &'static str,
    right: &'static str,
    wrong: &'static str,
}

impl Mistake {
    /// The mistake of writing the code `wrong` in place of `right`.
    pub const fn new(name: &'static str, right: &'static str, wrong: &'static str) -> Self {
        Self { name, right, wrong }
    }
}

/// The texts of a problem package.
#[derive(Clone, Copy, Debug)]
pub struct Package {
    pub(crate) title: &'static str,
    pub(crate) source: &'static str,
    pub(crate) statement: &'static str,
    pub(crate) accepted: &'static str,
    pub(crate) mistake: Mistake,
}

impl Package {
    /// `source` is the contest that the problem comes from. The `statement` is in LaTeX, and the
    /// `accepted` solution is in C++. The wrong solution is that one with `mistake`.
    pub const fn new(
        title: &'static str,
        source: &'static str,
        statement: &'static str,
        accepted: &'static str,
        mistake: Mistake,
    ) -> Self {
        Self { title, source, statement, accepted, mistake }
    }

    pub(crate) fn wrong_solution(&self) -> String {
        let Mistake { name, right, wrong } = self.mistake;
        format!(
            "// This solution is wrong: {}.\n{}",
            name.replace('_', " "),
            self.accepted.replace(right, wrong)
        )
    }
}
