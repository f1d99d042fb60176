//! Timing a slow program on inputs that are not in the test set.

use grid_core::random::Random;
use itertools::Itertools;
use problem_kit::Size;

use super::bottleneck::{self, Bottleneck, Dimension, Values};
use super::growth::{self, Growth};
use super::{Contest, Row};
use crate::program::{Ending, Fault, Program};
use crate::test_set::TestCase;

/// A slow program is timed on at most this many kinds of input, until one shows a clear growth.
const TIMED_KINDS: usize = 3;

/// What the time depends on in the first case that timed out, and how it grows with the size.
pub(super) fn study(
    contest: &Contest,
    program: &Program,
    rows: &[Row],
) -> (Option<Bottleneck>, Option<Growth>) {
    let problem = contest.problem;
    let (sizes, limit) = (problem.sizes(), contest.limits.time);
    // The seconds on an input like `case`. They are infinite after a time-out.
    let time = |case: &TestCase, size: Size, values: Values| {
        let mut puzzle = problem.make(case.kind, &mut Random::new(case.seed), size).ok()?;
        if values == Values::Small {
            puzzle = problem.with_small_values(&puzzle)?;
        }
        let run = program.run(&problem.input(&puzzle)?, contest.interrupted).ok()?;
        match run.ending {
            Ending::Finished => Some(run.time.as_secs_f64()),
            Ending::TimedOut => Some(f64::INFINITY),
            _ => None,
        }
    };
    let kind = |case: &TestCase| problem.kinds()[case.kind].name;

    let slow = rows.iter().filter(|row| row.fault() == Some(Fault::TimeOut)).map(|row| row.case);
    let slow = slow.unique_by(|case| case.kind).take(TIMED_KINDS).collect_vec();
    let bottleneck = slow.first().and_then(|case| {
        bottleneck::find(kind(case), &sizes, limit, &|size, values| time(case, size, values))
    });
    if bottleneck.as_ref().is_some_and(|found| found.dimension == Dimension::Values) {
        return (bottleneck, None);
    }
    let growth = slow.iter().find_map(|case| {
        let finished =
            |size| time(case, size, Values::AsMade).filter(|seconds| seconds.is_finite());
        growth::measure(kind(case), &sizes, limit, &finished)
    });
    (bottleneck, growth)
}
