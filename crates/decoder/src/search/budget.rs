//! Keeping a search to its time and memory, and reporting its progress.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, Mutex, OnceLock};
use std::time::Duration;

use base::clock::Instant;
use base::workers::Workers;
use base::{Error, memory};

use super::collector::Collector;
use super::incumbent::Incumbent;
use super::memory::{Account, Reservation};
use crate::{Progress, SearchOptions, Stop};

/// Often enough for a progress line to look alive.
const REPORT_EVERY: Duration = Duration::from_millis(100);

/// A search is not [ended early](SearchOptions::stop_at) before this, so that a small puzzle still
/// gets its proof.
const GRACE: Duration = Duration::from_millis(500);

#[cfg(test)]
thread_local! {
    /// Lets a test stop a search at an exact point: the time is up after this many more checks.
    pub(super) static CHECKS_LEFT: std::cell::Cell<u64> = const { std::cell::Cell::new(u64::MAX) };
}

/// One call of a solver: its options, clock and memory, and the best count and lower bound so far.
#[derive(Debug)]
pub struct Search<'a> {
    options: &'a SearchOptions,
    started: OnceLock<Instant>,
    best: AtomicU64,
    lower_bound: AtomicU64,
    /// For a job that is not one search for a plan: the results that it has yet to make.
    results_left: AtomicU64,
    next_report: Mutex<Duration>,
    /// Made when it is first needed, which it is not for a small puzzle.
    account: OnceLock<Arc<Account>>,
}

impl<'a> Search<'a> {
    /// Starts the clock. Use this for a long job, in which the algebra counts as well.
    pub fn start(options: &'a SearchOptions) -> Self {
        Self { started: Instant::now().into(), ..Self::new(options) }
    }

    /// A search whose clock starts when it is first read. An elimination does not read it, so the
    /// time limit counts from when the first plan is known.
    #[inline]
    pub fn new(options: &'a SearchOptions) -> Self {
        Self {
            options,
            started: OnceLock::new(),
            best: AtomicU64::new(u64::MAX),
            lower_bound: AtomicU64::new(0),
            results_left: AtomicU64::new(u64::MAX),
            next_report: Mutex::default(),
            account: OnceLock::new(),
        }
    }

    /// The budget for the whole search.
    #[inline]
    pub fn budget(&self) -> Budget<'_> {
        Budget {
            search: self,
            deadline: self.options.time_limit,
            found_elsewhere: 0,
            needed_elsewhere: 0,
            highest_bound: u64::MAX,
            incumbent: None,
        }
    }
}

/// The time, memory and threads that one part of a search may use. It also reports progress.
#[derive(Clone, Copy, Debug)]
pub struct Budget<'a> {
    search: &'a Search<'a>,
    /// The time since the start at which this part must end.
    deadline: Duration,
    /// The presses found for the rest of the plan.
    found_elsewhere: u64,
    /// A lower bound for the rest of the plan.
    needed_elsewhere: u64,
    /// A lower bound on the plans that this part leaves out. No higher bound holds for the whole.
    highest_bound: u64,
    /// The best plan of this part, which each check reports.
    incumbent: Option<&'a Incumbent>,
}

impl<'a> Budget<'a> {
    /// Whether any plan will do.
    pub fn wants_any(&self) -> bool {
        self.search.options.any
    }

    /// Says whether to go on, and reports progress when that is due. Call it every millisecond
    /// or so.
    pub fn check(&self) -> Result<(), Stop> {
        #[cfg(test)]
        CHECKS_LEFT.set(CHECKS_LEFT.get().checked_sub(1).ok_or(Stop::TimeLimit)?);
        let Search { options, best, lower_bound, results_left, next_report, .. } = self.search;
        let elapsed = self.elapsed();
        if let Some(incumbent) = self.incumbent {
            self.report_plan(incumbent.cost());
            self.report_bound(incumbent.lower_bound());
            if incumbent.collector().is_some_and(Collector::has_overflow) {
                return Err(Stop::Memory);
            }
        }
        let best = best.load(Relaxed);
        let shown = best.min(results_left.load(Relaxed));
        if let Some(hook) = &options.progress
            && shown != u64::MAX
            && let Ok(mut due) = next_report.try_lock()
            && elapsed >= *due
        {
            *due = elapsed + REPORT_EVERY;
            hook(Progress {
                best: shown,
                lower_bound: lower_bound.load(Relaxed).min(shown),
                elapsed,
            });
        }
        if options.is_cancelled() {
            return Err(Stop::Cancelled);
        }
        if elapsed >= GRACE && options.stop_at.is_some_and(|enough| best <= enough) {
            return Err(Stop::NotSought);
        }
        if elapsed >= self.deadline { Err(Stop::TimeLimit) } else { Ok(()) }
    }

    /// Says whether to go on with work that comes before any plan. It does not read the clock.
    pub(crate) fn check_cancelled(&self) -> Result<(), Error> {
        if self.search.options.is_cancelled() { Err(Error::Cancelled) } else { Ok(()) }
    }

    /// Notes a plan with `count` presses in this part.
    pub fn report_plan(&self, count: u64) {
        self.search.best.fetch_min(self.found_elsewhere + count, Relaxed);
    }

    /// Notes that a job with no single plan has `count` results left to make, and can now be stopped
    /// without losing those that it has. Its progress is reported from here on.
    pub fn report_results_left(&self, count: u64) {
        self.search.results_left.store(count, Relaxed);
    }

    /// Notes that this part needs at least `count` presses.
    pub fn report_bound(&self, count: u64) {
        let bound = (self.needed_elsewhere + count).min(self.highest_bound);
        self.search.lower_bound.fetch_max(bound, Relaxed);
    }

    /// A budget for one part of a plan, whose other parts have `found` presses and need `needed`. If
    /// there are other goals, they need `for_other_goals`.
    pub(super) fn for_part(self, found: u64, needed: u64, for_other_goals: Option<u64>) -> Self {
        let highest_bound = for_other_goals.unwrap_or(u64::MAX);
        Self { found_elsewhere: found, needed_elsewhere: needed, highest_bound, ..self }
    }

    /// A budget that reports the progress of `incumbent`.
    pub(super) fn reporting(self, incumbent: &'a Incumbent) -> Self {
        Self { incumbent: Some(incumbent), ..self }
    }

    /// A budget for a search of only some of the plans. Its lower bounds are not reported.
    pub(crate) fn without_bounds(self) -> Self {
        Self { highest_bound: 0, ..self }
    }

    /// A budget that ends within `time`.
    pub(crate) fn at_most(self, time: Duration) -> Self {
        Self { deadline: self.deadline.min(self.elapsed().saturating_add(time)), ..self }
    }

    /// A budget that ends after one `parts`th of the time that is left.
    pub fn share(self, parts: u32) -> Self {
        let left = self.time_left();
        Self { deadline: self.deadline - left + left / parts, ..self }
    }

    /// The time since the search started.
    pub(super) fn elapsed(&self) -> Duration {
        self.search.started.get_or_init(Instant::now).elapsed()
    }

    /// The time until this part must end.
    pub fn time_left(&self) -> Duration {
        self.deadline.saturating_sub(self.elapsed())
    }

    /// The memory that all parts of the search share.
    pub(crate) fn account(&self) -> &Arc<Account> {
        self.search.account.get_or_init(|| Account::new(self.search.options.memory_limit))
    }

    /// Checks that tables of `bytes` fit beside those that the search keeps, and can be allocated.
    pub fn check_memory(&self, bytes: usize) -> Result<(), Stop> {
        let fits = self.account().has_room(bytes) && memory::ensure(bytes).is_ok();
        if fits { Ok(()) } else { Err(Stop::Memory) }
    }

    /// Checks for `bytes`, and counts them as used for as long as the result is kept.
    pub(super) fn reserve(&self, bytes: usize) -> Result<Reservation, Stop> {
        self.check_memory(bytes).map(|()| self.hold(bytes))
    }

    /// Counts `bytes` that are allocated already as used, for as long as the result is kept.
    pub(crate) fn hold(&self, bytes: usize) -> Reservation {
        self.account().hold(bytes)
    }

    /// The search's threads.
    pub fn workers(&self) -> &Workers {
        self.search.options.workers()
    }

    /// Shares jobs `0..jobs` among the threads, with a [check](Self::check) before each.
    pub fn run(&self, jobs: u64, job: impl Fn(u64) -> Result<(), Stop> + Sync) -> Result<(), Stop> {
        self.workers().run(jobs, |index| self.check().and_then(|()| job(index)))
    }
}
