//! Numbered jobs, shared among threads.

use std::num::NonZeroUsize;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use rayon::{ThreadPool, ThreadPoolBuilder};

use crate::{memory, simd};

/// The address space that one more thread needs for its stack and its scratch.
const THREAD_BYTES: usize = 16 << 20;

/// A pool of threads that starts only when there is more than one job to share.
#[derive(Debug, Default)]
pub struct Workers {
    limit: Option<NonZeroUsize>,
    pool: OnceLock<Option<ThreadPool>>,
}

impl Workers {
    /// At most `limit` threads, and at most one a core.
    pub fn new(limit: Option<NonZeroUsize>) -> Self {
        Self { limit, pool: OnceLock::new() }
    }

    /// How many threads share the work.
    pub fn threads(&self) -> usize {
        self.pool().map_or(1, ThreadPool::current_num_threads)
    }

    /// `None` if one thread is all that is wanted, or all that the system will give.
    fn pool(&self) -> Option<&ThreadPool> {
        let start = || {
            let cores = std::thread::available_parallelism().ok()?;
            let threads = self.limit.map_or(cores, |limit| limit.min(cores)).get();
            (threads > 1 && memory::ensure(threads * THREAD_BYTES).is_ok()).then_some(())?;
            ThreadPoolBuilder::new().num_threads(threads).build().ok()
        };
        self.pool.get_or_init(start).as_ref()
    }

    /// Calls `job` for `0..jobs`, until one fails. The error is that of the lowest job that fails.
    pub fn run<E: Send>(
        &self,
        jobs: u64,
        job: impl Fn(u64) -> Result<(), E> + Sync,
    ) -> Result<(), E> {
        let Some(pool) = (jobs > 1).then(|| self.pool()).flatten() else {
            return (0..jobs).try_for_each(job);
        };
        let (next, end, level) = (AtomicU64::new(0), AtomicU64::new(jobs), simd::level());
        let work = || {
            let mut taken = std::iter::repeat_with(|| next.fetch_add(1, Relaxed))
                .take_while(|&index| index < end.load(Relaxed));
            let (index, error) = taken.find_map(|index| Some((index, job(index).err()?)))?;
            end.fetch_min(index, Relaxed);
            Some((index, error))
        };
        let failures = pool.broadcast(|_| simd::with_level(level, work)).into_iter().flatten();
        failures.min_by_key(|failure| failure.0).map_or(Ok(()), |failure| Err(failure.1))
    }
}
