//! Ctrl-C and SIGTERM. The first signal asks the work to stop, and a second one ends the program.

use std::ffi::c_int;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::SeqCst};
use std::sync::{Arc, Once};
use std::thread;
use std::time::{Duration, Instant};

use signal_hook::consts::{SIGINT, SIGTERM};
use signal_hook::flag;

use crate::failure::SIGNAL_BASE;

/// Signals that are closer together than this count as one. `timeout` sends its signal twice, to
/// the program and to its process group. A person takes longer to press Ctrl-C again.
const SAME_SIGNAL: Duration = Duration::from_millis(100);

/// A program that ends within this time does not pay for the thread that waits for a signal.
const WATCHER_DELAY: Duration = Duration::from_millis(10);

/// The thread that waits for a signal only sleeps, so it needs little address space.
const WATCHER_STACK_BYTES: usize = 64 << 10;

/// Catches the signals that would end the program.
#[derive(Debug)]
pub(crate) struct Signals {
    caught: Vec<c_int>,
    created: Instant,
    setup: Once,
    watcher: Once,
    is_interrupted: Arc<AtomicBool>,
    /// The number of the latest signal.
    latest: Arc<AtomicUsize>,
    /// Whether a signal has its usual effect, which is to end the program.
    ends_program: Arc<AtomicBool>,
}

impl Signals {
    /// For Ctrl-C, SIGTERM and `others`. Nothing changes before [`Self::catch`].
    pub(crate) fn new(others: &[c_int]) -> Self {
        Self {
            caught: [others, &[SIGINT, SIGTERM]].concat(),
            created: Instant::now(),
            setup: Once::new(),
            watcher: Once::new(),
            is_interrupted: Arc::default(),
            latest: Arc::new(AtomicUsize::new(SIGINT as usize)),
            ends_program: Arc::default(),
        }
    }

    /// Catches signals while a program is under test. That is in a process group of its own, so no
    /// signal reaches it: we must stay alive to kill it.
    pub(crate) fn around_a_program() -> Self {
        #[cfg(unix)]
        let signals = {
            use signal_hook::consts::{SIGHUP, SIGQUIT};
            // Under `nohup`, a hang-up must stay ignored.
            Self::new(if is_ignored(SIGHUP) { &[SIGQUIT] } else { &[SIGQUIT, SIGHUP] })
        };
        #[cfg(not(unix))]
        let signals = Self::new(&[]);
        signals.catch();
        signals
    }

    /// From now on, the first signal only sets [`Self::flag`].
    pub(crate) fn catch(&self) {
        self.catch_briefly();
        self.start_watcher();
    }

    /// [`Self::catch`], for a caller that calls this again and again until [`Self::release`].
    pub(crate) fn catch_briefly(&self) {
        if !self.is_interrupted() {
            self.ends_program.store(false, SeqCst);
            self.setup.call_once(|| {
                if self.install().is_err() {
                    self.ends_program.store(true, SeqCst);
                }
            });
        }
        if self.created.elapsed() >= WATCHER_DELAY {
            self.start_watcher();
        }
    }

    /// From now on, a signal ends the program, unless it is an echo of one that was just caught.
    pub(crate) fn release(&self) {
        if self.is_interrupted() {
            self.start_watcher();
        } else {
            self.ends_program.store(true, SeqCst);
        }
    }

    /// The flag that a caught signal sets.
    pub(crate) fn flag(&self) -> Arc<AtomicBool> {
        self.is_interrupted.clone()
    }

    pub(crate) fn is_interrupted(&self) -> bool {
        self.is_interrupted.load(SeqCst)
    }

    /// The status that a shell reports for a program that the caught signal has ended.
    pub(crate) fn exit_status(&self) -> u8 {
        SIGNAL_BASE + self.latest.load(SeqCst) as u8
    }

    /// A signal handler can only set flags, so a thread measures the time since the first signal.
    fn start_watcher(&self) {
        self.watcher.call_once(|| {
            let is_interrupted = self.flag();
            let ends_program = self.ends_program.clone();
            let watcher = thread::Builder::new().stack_size(WATCHER_STACK_BYTES).spawn(move || {
                while !is_interrupted.load(SeqCst) {
                    thread::sleep(SAME_SIGNAL);
                }
                thread::sleep(SAME_SIGNAL);
                ends_program.store(true, SeqCst);
            });
            if watcher.is_err() {
                self.ends_program.store(true, SeqCst);
            }
        });
    }

    fn install(&self) -> std::io::Result<()> {
        for &signal in &self.caught {
            flag::register(signal, self.flag())?;
            flag::register_usize(signal, self.latest.clone(), signal as usize)?;
            flag::register_conditional_default(signal, self.ends_program.clone())?;
        }
        Ok(())
    }
}

/// Whether this process was started with `signal` ignored. Safe code can learn that only on Linux.
#[cfg(unix)]
fn is_ignored(signal: c_int) -> bool {
    let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
    let mask = status.lines().find_map(|line| line.strip_prefix("SigIgn:")).unwrap_or_default();
    u128::from_str_radix(mask.trim(), 16).is_ok_and(|mask| mask >> (signal - 1) & 1 == 1)
}
