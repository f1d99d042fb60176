//! A search as the user meets it: its options, its progress bar, and Ctrl-C.

use std::num::NonZeroUsize;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
use std::time::Duration;

use grid_core::SearchOptions;
use signal_hook::consts::SIGINT;
use signal_hook::flag;

use crate::streams::progress_bar;

#[derive(clap::Args, Clone, Debug, Default)]
#[command(next_help_heading = "Search", about = None, long_about = None)]
pub(crate) struct SearchArgs {
    /// Take any valid plan, with no search for the fewest
    #[arg(long, global = true)]
    pub(crate) any: bool,
    /// Stop the search after this long, with the best plan so far
    #[arg(long, global = true, value_name = "SECS", value_parser = seconds, default_value = "60")]
    time_limit: Duration,
    /// Use at most this many threads [default: all cores]
    #[arg(long, global = true, value_name = "N")]
    pub(crate) threads: Option<NonZeroUsize>,
}

impl SearchArgs {
    pub(crate) fn options(&self) -> SearchOptions {
        let options = SearchOptions::default().any(self.any).time_limit(self.time_limit);
        self.threads.into_iter().fold(options, SearchOptions::threads)
    }

    /// Runs `solve` with a progress bar. While it searches, and only then, Ctrl-C ends the search
    /// and not the program.
    pub(crate) fn attended<T>(&self, solve: impl FnOnce(&SearchOptions) -> T) -> T {
        let (idle, cancelled) = (Arc::new(AtomicBool::new(true)), Arc::new(AtomicBool::new(false)));
        // Should this fail, Ctrl-C just keeps its usual meaning.
        let _ = flag::register_conditional_default(SIGINT, idle.clone())
            .and_then(|_| flag::register(SIGINT, cancelled.clone()));
        let bar = progress_bar(self.time_limit.as_millis() as u64);
        let (hook_idle, hook_bar) = (idle.clone(), bar.clone());
        let result = solve(&self.options().cancel_on(cancelled).on_progress(move |progress| {
            hook_idle.store(false, SeqCst);
            if progress.elapsed >= Duration::from_millis(200) {
                hook_bar.set_message(format!(
                    "best {}, lower bound {}",
                    progress.best, progress.lower_bound
                ));
                hook_bar.set_position(progress.elapsed.as_millis() as u64);
            }
        }));
        idle.store(true, SeqCst);
        bar.finish_and_clear();
        result
    }
}

/// Parses a time. Anything past a century is as good as for ever, and keeps clocks from
/// overflowing.
pub(crate) fn seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds = text.parse::<f64>().ok().filter(|seconds| seconds.is_finite() && *seconds >= 0.0);
    let seconds = seconds.ok_or("expected a number of seconds, such as 2 or 0.5")?;
    Ok(Duration::from_secs_f64(seconds.min(3.2e9)))
}
