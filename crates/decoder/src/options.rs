//! What a caller can ask of a search for the fewest presses.

use std::fmt;
use std::num::NonZeroUsize;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Duration;

use base::workers::Workers;

/// About as long as a person will wait for an answer.
const DEFAULT_TIME_LIMIT: Duration = Duration::from_secs(60);

/// One byte less than 2 GiB, which is the largest allocation on a 32-bit system.
const DEFAULT_MEMORY_LIMIT: usize = i32::MAX as usize;

/// Limits on a search for the fewest presses. The default is 60 seconds, all cores and 2 GiB.
/// Searches that use one value, or its clones, share one pool of threads.
///
/// ```
/// use std::time::Duration;
/// use hanten_decoder::SearchOptions;
///
/// let options = SearchOptions::default()
///     .time_limit(Duration::from_secs(5))
///     .on_progress(|progress| eprintln!("{} so far", progress.best));
/// ```
#[derive(Clone)]
#[must_use]
pub struct SearchOptions {
    pub(crate) any: bool,
    pub(crate) time_limit: Duration,
    pub(crate) workers: Arc<Workers>,
    pub(crate) memory_limit: usize,
    pub(crate) stop_at: Option<u64>,
    cancel: Option<Arc<dyn Fn() -> bool + Send + Sync>>,
    pub(crate) progress: Option<Arc<dyn Fn(Progress) + Send + Sync>>,
}

/// The state of a running search.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Progress {
    /// The least cost found so far, which by default is a number of presses. For a pack of levels,
    /// the number that are yet to be made.
    pub best: u64,
    /// No plan costs less than this.
    pub lower_bound: u64,
    /// The time since the search started.
    pub elapsed: Duration,
}

impl Default for SearchOptions {
    fn default() -> Self {
        Self {
            any: false,
            time_limit: DEFAULT_TIME_LIMIT,
            workers: Arc::default(),
            memory_limit: DEFAULT_MEMORY_LIMIT,
            stop_at: None,
            cancel: None,
            progress: None,
        }
    }
}

impl SearchOptions {
    /// Whether to take the first valid plan, with no search for the fewest presses.
    pub fn any(self, any: bool) -> Self {
        Self { any, ..self }
    }

    /// Whether [`Self::any`] is set, so that any valid plan is enough.
    pub fn wants_any(&self) -> bool {
        self.any
    }

    /// How long the search may take. The algebra that finds the first plan does not count.
    pub fn time_limit(self, time_limit: Duration) -> Self {
        Self { time_limit, ..self }
    }

    /// The most threads to use. There is never more than one for each core.
    pub fn threads(self, threads: NonZeroUsize) -> Self {
        Self { workers: Arc::new(Workers::new(Some(threads))), ..self }
    }

    /// The threads that a solver should share its work among.
    pub fn workers(&self) -> &Workers {
        &self.workers
    }

    /// The most bytes that all the search's tables may take together, beside the puzzle and its plan.
    pub fn memory_limit(self, memory_limit: usize) -> Self {
        Self { memory_limit, ..self }
    }

    /// The options for each of so many `searches` that run side by side within this memory limit.
    pub fn sharing_memory(self, searches: usize) -> Self {
        Self { memory_limit: self.memory_limit / searches.max(1), ..self }
    }

    /// Ends the search with [`Stop::NotSought`](crate::Stop::NotSought) once it has a plan that costs
    /// at most `count`. It still runs for half a second, which proves a small puzzle.
    pub fn stop_at(self, count: u64) -> Self {
        Self { stop_at: Some(count), ..self }
    }

    /// Whether [`Self::cancel_on`] or [`Self::cancel_when`] says to stop.
    pub fn is_cancelled(&self) -> bool {
        self.cancel.as_ref().is_some_and(|holds| holds())
    }

    /// Stops the search, with the best plan so far, once `flag` is set. During a long elimination
    /// there is no plan yet, so that ends with [`Error::Cancelled`](base::Error::Cancelled).
    pub fn cancel_on(self, flag: Arc<AtomicBool>) -> Self {
        self.cancel_when(move || flag.load(Relaxed))
    }

    /// Like [`Self::cancel_on`], for any condition that stays true once it holds. It is asked
    /// often, from any of the search's threads.
    pub fn cancel_when(self, holds: impl Fn() -> bool + Send + Sync + 'static) -> Self {
        Self { cancel: Some(Arc::new(holds)), ..self }
    }

    /// Calls `hook` when the search starts, and then about ten times a second, from any of the
    /// search's threads but from one at a time.
    pub fn on_progress(self, hook: impl Fn(Progress) + Send + Sync + 'static) -> Self {
        Self { progress: Some(Arc::new(hook)), ..self }
    }
}

impl fmt::Debug for SearchOptions {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("SearchOptions")
            .field("any", &self.any)
            .field("time_limit", &self.time_limit)
            .field("workers", &self.workers)
            .field("memory_limit", &self.memory_limit)
            .finish_non_exhaustive()
    }
}
