//! The options that limit a search.

use std::num::NonZeroUsize;
use std::time::Duration;

use grid_core::SearchOptions;

/// About a century. A longer time is cut to this, so that adding it to a clock cannot overflow.
const MAX_SECONDS: f64 = 3.2e9;

const BYTES_PER_MB: usize = 1_000_000;

#[derive(clap::Args, Clone, Debug, Default)]
#[command(next_help_heading = "Search", about = None, long_about = None)]
pub(crate) struct SearchArgs {
    /// Take any valid plan, with no search for the fewest
    #[arg(long, global = true)]
    any: bool,
    /// Stop the search after this long, with the best plan so far
    #[arg(long, global = true, value_name = "SECS", value_parser = seconds, default_value = "60")]
    pub(crate) time_limit: Duration,
    /// Use at most this many threads [default: all cores]
    #[arg(long, global = true, value_name = "N")]
    pub(crate) threads: Option<NonZeroUsize>,
    /// Keep the search's tables within this many megabytes [default: 2147]
    #[arg(long, global = true, value_name = "MB")]
    memory_limit: Option<usize>,
}

/// The one of those options that a problem with no search may have.
#[derive(clap::Args, Debug)]
#[command(about = None, long_about = None)]
pub(crate) struct ThreadArgs {
    /// Use at most this many threads [default: all cores]
    #[arg(long, global = true, value_name = "N")]
    threads: Option<NonZeroUsize>,
}

impl From<ThreadArgs> for SearchArgs {
    fn from(ThreadArgs { threads }: ThreadArgs) -> Self {
        Self { threads, ..Self::default() }
    }
}

impl SearchArgs {
    pub(crate) fn options(&self) -> SearchOptions {
        let mut options = SearchOptions::default().any(self.any).time_limit(self.time_limit);
        if let Some(threads) = self.threads {
            options = options.threads(threads);
        }
        if let Some(megabytes) = self.memory_limit {
            options = options.memory_limit(megabytes.saturating_mul(BYTES_PER_MB));
        }
        options
    }
}

/// Parses a time in seconds.
pub(crate) fn seconds(text: &str) -> Result<Duration, &'static str> {
    match text.parse::<f64>() {
        Ok(seconds) if seconds.is_finite() && seconds >= 0.0 => {
            Ok(Duration::from_secs_f64(seconds.min(MAX_SECONDS)))
        }
        _ => Err("expected a number of seconds, such as 2 or 0.5"),
    }
}
