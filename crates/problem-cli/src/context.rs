//! What a verb can do while it runs: search, print and write files.

use std::fmt::Display;
use std::io::{self, Write};
use std::path::Path;
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
use std::sync::{Arc, Mutex, Once, PoisonError};
use std::time::Duration;

use grid_core::SearchOptions;
use indicatif::ProgressBar;
use signal_hook::consts::SIGINT;
use signal_hook::flag;

use crate::failure::{Failure, tell};
use crate::files;
use crate::search::SearchArgs;
use crate::streams::{Reader, Source, print_and_flush, progress_bar};

/// A search shows its bar only after this long, so that a quick one does not flicker.
const BAR_DELAY: Duration = Duration::from_millis(200);

/// What a [`Verb`](crate::Verb) can do while it runs: search, print and write files.
#[derive(Debug)]
pub struct Context {
    pub(crate) search_args: SearchArgs,
    signal_setup: Once,
    /// Whether Ctrl-C ends the program. It does not while a search is running.
    ctrl_c_exits: Arc<AtomicBool>,
    is_interrupted: Arc<AtomicBool>,
    is_output_closed: AtomicBool,
    /// The bar of the search that is running.
    bar: Mutex<Option<ProgressBar>>,
}

impl Context {
    pub(crate) fn new(search_args: SearchArgs) -> Self {
        Self {
            search_args,
            signal_setup: Once::new(),
            ctrl_c_exits: Arc::new(AtomicBool::new(true)),
            is_interrupted: Arc::default(),
            is_output_closed: AtomicBool::new(false),
            bar: Mutex::new(None),
        }
    }

    /// Runs `work` with the user's search options and a progress bar.
    ///
    /// From the search's first report of progress until `work` returns, Ctrl-C cancels the search
    /// and does not end the program. So a verb that searches many times should stop once
    /// [`Self::is_interrupted`] is true.
    pub fn search<T>(&self, work: impl FnOnce(&SearchOptions) -> T) -> T {
        let result = work(&self.start_search());
        self.end_search();
        result
    }

    /// Whether Ctrl-C has cancelled a search.
    pub fn is_interrupted(&self) -> bool {
        self.is_interrupted.load(SeqCst)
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

    fn start_search(&self) -> SearchOptions {
        self.signal_setup.call_once(|| {
            // If this fails, Ctrl-C keeps its usual meaning.
            if flag::register_conditional_default(SIGINT, self.ctrl_c_exits.clone()).is_ok() {
                let _ = flag::register(SIGINT, self.is_interrupted.clone());
            }
        });
        let bar = progress_bar(self.search_args.time_limit.as_millis() as u64);
        *self.bar.lock().unwrap_or_else(PoisonError::into_inner) = Some(bar.clone());
        let ctrl_c_exits = self.ctrl_c_exits.clone();
        let options = self.search_args.options().cancel_on(self.is_interrupted.clone());
        options.on_progress(move |progress| {
            ctrl_c_exits.store(false, SeqCst);
            if progress.elapsed >= BAR_DELAY {
                bar.set_message(format!(
                    "best {}, lower bound {}",
                    progress.best, progress.lower_bound
                ));
                bar.set_position(progress.elapsed.as_millis() as u64);
            }
        })
    }

    fn end_search(&self) {
        self.ctrl_c_exits.store(true, SeqCst);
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
