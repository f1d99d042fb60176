//! The options that bound a search.

use std::num::NonZeroUsize;
use std::time::Duration;

use grid_core::SearchOptions;

#[derive(clap::Args, Clone, Debug, Default)]
#[command(next_help_heading = "Search", about = None, long_about = None)]
pub(crate) struct SearchArgs {
    /// Take any valid plan, with no search for the fewest
    #[arg(long, global = true)]
    pub(crate) any: bool,
    /// Stop the search after this long, with the best plan so far [default: 60]
    #[arg(long, global = true, value_name = "SECS", value_parser = seconds)]
    time_limit: Option<Duration>,
    /// Use at most this many threads [default: all cores]
    #[arg(long, global = true, value_name = "N")]
    pub(crate) threads: Option<NonZeroUsize>,
}

impl SearchArgs {
    pub(crate) fn options(&self) -> SearchOptions {
        let mut options = SearchOptions::default().any(self.any);
        if let Some(limit) = self.time_limit {
            options = options.time_limit(limit);
        }
        if let Some(threads) = self.threads {
            options = options.threads(threads);
        }
        options
    }
}

/// Parses a time. Anything past a century is as good as for ever, and keeps clocks from overflowing.
pub(crate) fn seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds = text.parse::<f64>().ok().filter(|seconds| seconds.is_finite() && *seconds >= 0.0);
    let seconds = seconds.ok_or("expected a number of seconds, such as 2 or 0.5")?;
    Ok(Duration::from_secs_f64(seconds.min(3.2e9)))
}
