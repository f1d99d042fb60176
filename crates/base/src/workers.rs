//! Numbered jobs, shared among threads.
//!
//! Where the system has no threads to give, as in WebAssembly, the calling thread does every job.
//! A solver gets its [`Workers`] from `SearchOptions::workers`.
//!
//! ```
//! use hanten_base::workers::Workers;
//!
//! // The error is that of the lowest job that fails, however many threads there are.
//! let result = Workers::default().run(100, |job| if job < 40 { Ok(()) } else { Err(job) });
//! assert_eq!(result, Err(40));
//! ```

use std::num::NonZeroUsize;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use rayon::{ThreadPool, ThreadPoolBuilder};

use crate::{memory, simd};

/// The address space that one more thread needs for its stack and its working memory.
const THREAD_BYTES: usize = 16 << 20;

/// A pool of threads that starts only when there is more than one job to share.
#[derive(Debug, Default)]
pub struct Workers {
    limit: Option<NonZeroUsize>,
    pool: OnceLock<Option<ThreadPool>>,
}

impl Workers {
    /// At most `limit` threads, and at most one for each core.
    pub fn new(limit: Option<NonZeroUsize>) -> Self {
        Self { limit, pool: OnceLock::new() }
    }

    /// How many threads share the work.
    pub fn threads(&self) -> usize {
        self.pool().map_or(1, ThreadPool::current_num_threads)
    }

    /// `None` if one thread is all that is wanted, or all that the system will give.
    fn pool(&self) -> Option<&ThreadPool> {
        self.pool.get_or_init(|| self.start_pool()).as_ref()
    }

    fn start_pool(&self) -> Option<ThreadPool> {
        let cores = std::thread::available_parallelism().ok()?;
        let threads = self.limit.map_or(cores, |limit| limit.min(cores)).get();
        if threads == 1 || memory::ensure(threads.saturating_mul(THREAD_BYTES)).is_err() {
            return None;
        }
        ThreadPoolBuilder::new().num_threads(threads).build().ok()
    }

    /// Calls `job` for `0..jobs`, until one fails. The error is that of the lowest job that fails.
    pub fn run<E: Send>(
        &self,
        jobs: u64,
        job: impl Fn(u64) -> Result<(), E> + Sync,
    ) -> Result<(), E> {
        let pool = if jobs > 1 { self.pool() } else { None };
        let Some(pool) = pool else {
            return (0..jobs).try_for_each(job);
        };
        let next = AtomicU64::new(0);
        let end = AtomicU64::new(jobs);
        // Each thread takes jobs in rising order, and returns its first failure.
        let work = || loop {
            let index = next.fetch_add(1, Relaxed);
            if index >= end.load(Relaxed) {
                return None;
            }
            if let Err(error) = job(index) {
                end.fetch_min(index, Relaxed);
                return Some((index, error));
            }
        };
        let level = simd::level();
        let failures = pool.broadcast(|_| simd::with_level(level, work)).into_iter().flatten();
        match failures.min_by_key(|&(index, _)| index) {
            Some((_, error)) => Err(error),
            None => Ok(()),
        }
    }
}
