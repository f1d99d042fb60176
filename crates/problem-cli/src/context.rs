//! What a verb can do while it runs: search, print and write files.

use std::fmt::Display;
use std::io::{self, Write};
use std::path::Path;
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::{Duration, Instant};

use grid_core::{Progress, SearchOptions};
use indicatif::ProgressBar;

use crate::failure::{Failure, tell};
use crate::files;
use crate::search::SearchArgs;
use crate::signals::Signals;
use crate::streams::{Reader, Source, print_and_flush, progress_bar};

/// A search shows its bar only after this long, so that a quick one does not flicker.
const BAR_DELAY: Duration = Duration::from_millis(200);

/// What a [`Verb`](crate::Verb) can do while it runs: search, print and write files.
#[derive(Debug)]
pub struct Context {
    pub(crate) search_args: SearchArgs,
    pub(crate) signals: Arc<Signals>,
    is_output_closed: AtomicBool,
    /// The bar of the search that is running.
    bar: Mutex<Option<ProgressBar>>,
}

impl Context {
    pub(crate) fn new(search_args: SearchArgs) -> Self {
        Self {
            search_args,
            signals: Arc::new(Signals::new(&[])),
            is_output_closed: AtomicBool::new(false),
            bar: Mutex::new(None),
        }
    }

    /// Runs `work` with the user's search options and a progress bar.
    ///
    /// From the search's first report of progress until `work` returns, Ctrl-C or SIGTERM cancels
    /// the search, and only a second signal ends the program. So a verb that searches many times
    /// should stop once [`Self::is_interrupted`] is true.
    pub fn search<T>(&self, work: impl FnOnce(&SearchOptions) -> T) -> T {
        let describe = |progress: Progress| {
            format!("best {}, lower bound {}", progress.best, progress.lower_bound)
        };
        let result = work(&self.start_search(describe, |progress| progress.elapsed));
        self.end_search();
        result
    }

    /// Like [`Self::search`], for work that is not one search for the fewest presses. The bar shows
    /// `label`, and the time since this call.
    pub fn search_labelled<T>(&self, label: &str, work: impl FnOnce(&SearchOptions) -> T) -> T {
        let label = label.to_owned();
        let started = Instant::now();
        let result = work(&self.start_search(move |_| label.clone(), move |_| started.elapsed()));
        self.end_search();
        result
    }

    /// Whether Ctrl-C or SIGTERM has cancelled a search.
    pub fn is_interrupted(&self) -> bool {
        self.signals.is_interrupted()
    }

    /// Runs `write` on standard output, and flushes it. This also works inside [`Self::search`].
    pub fn print(
        &self,
        write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
    ) -> Result<(), Failure> {
        if self.with_bar_hidden(|| print_and_flush(write))? == Reader::Gone {
            self.is_output_closed.store(true, SeqCst);
        }
        Ok(())
    }

    /// Whether [`Self::print`] found that the reader has left, as `head` does. That is no failure,
    /// but a verb should then stop making output.
    pub fn is_output_closed(&self) -> bool {
        self.is_output_closed.load(SeqCst)
    }

    /// Writes a line to standard error.
    pub fn tell(&self, message: impl Display) {
        self.with_bar_hidden(|| tell(message));
    }

    /// Writes a file whole or not at all, and refuses to replace one of the verb's `inputs`. The
    /// path `-` is standard output.
    pub fn write_file(
        &self,
        path: &Path,
        content: &[u8],
        inputs: &[Source],
    ) -> Result<(), Failure> {
        files::refuse_to_replace(path, inputs)?;
        self.with_bar_hidden(|| files::write_all(&[(path, content)]))
    }

    fn start_search(
        &self,
        describe: impl Fn(Progress) -> String + Send + Sync + 'static,
        elapsed: impl Fn(Progress) -> Duration + Send + Sync + 'static,
    ) -> SearchOptions {
        let bar = progress_bar(self.search_args.time_limit.as_millis() as u64);
        *self.bar.lock().unwrap_or_else(PoisonError::into_inner) = Some(bar.clone());
        let signals = self.signals.clone();
        let options = self.search_args.options().cancel_on(signals.flag());
        options.on_progress(move |progress| {
            // There is a plan now, which a signal should not lose.
            signals.catch_briefly();
            let elapsed = elapsed(progress);
            if elapsed >= BAR_DELAY {
                bar.set_message(describe(progress));
                bar.set_position(elapsed.as_millis() as u64);
            }
        })
    }

    fn end_search(&self) {
        self.signals.release();
        if let Some(bar) = self.bar.lock().unwrap_or_else(PoisonError::into_inner).take() {
            bar.finish_and_clear();
        }
    }

    /// Takes the bar off the screen while `write` runs, so that the two do not mix.
    fn with_bar_hidden<T>(&self, write: impl FnOnce() -> T) -> T {
        let bar = self.bar.lock().unwrap_or_else(PoisonError::into_inner).clone();
        match bar {
            // A bar that is still at 0 has not been drawn.
            Some(bar) if bar.position() > 0 => bar.suspend(write),
            _ => write(),
        }
    }
}
