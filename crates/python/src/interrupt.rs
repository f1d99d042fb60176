//! Running a search without the GIL, so that other threads go on and Ctrl-C stops it.
//!
//! Only Python's main thread can learn of Ctrl-C. So the search gets a thread of its own, while the
//! caller's thread waits and asks. Starting a thread takes longer than solving a small puzzle, so
//! that is first tried for a moment on the caller's thread.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, mpsc};
use std::thread;
use std::time::{Duration, Instant};

use grid_core::{Error, SearchOptions};
use pyo3::prelude::*;

use crate::message::Raised;

/// Work on at most this many cells or buttons is first tried for a [`MOMENT`].
const SMALL: usize = 400;
const MOMENT: Duration = Duration::from_millis(5);
const BETWEEN_ASKS: Duration = Duration::from_millis(30);
/// The stack that the command line has on Linux.
const STACK_BYTES: usize = 8 << 20;

/// Runs `work`, which is on `size` cells or buttons.
pub(crate) fn interruptible<T: Send>(
    py: Python,
    search: &SearchOptions,
    size: usize,
    work: impl Fn(&SearchOptions) -> Result<T, Error> + Sync,
) -> Result<T, Raised> {
    py.detach(|| {
        if size <= SMALL {
            let started = Instant::now();
            let is_late = move || started.elapsed() > MOMENT;
            let result = work(&search.clone().cancel_when(is_late));
            if !is_late() {
                return Ok(result?);
            }
        }
        let is_interrupted = Arc::new(AtomicBool::new(false));
        let search = search.clone().cancel_on(is_interrupted.clone());
        thread::scope(|scope| {
            let (sender, receiver) = mpsc::channel();
            let builder = thread::Builder::new().stack_size(STACK_BYTES);
            let (work, search) = (&work, &search);
            builder
                .spawn_scoped(scope, move || sender.send(work(search)).ok())
                .map_err(PyErr::from)?;
            loop {
                match receiver.recv_timeout(BETWEEN_ASKS) {
                    Ok(result) => return Ok(result?),
                    Err(mpsc::RecvTimeoutError::Disconnected) => panic!("the search panicked"),
                    Err(mpsc::RecvTimeoutError::Timeout) => {}
                }
                // There is no interpreter to ask while Python shuts down.
                if let Some(Err(signal)) = Python::try_attach(|py| py.check_signals()) {
                    is_interrupted.store(true, Relaxed);
                    return Err(signal.into());
                }
            }
        })
    })
}
