//! Running the program under test, however it behaves.

use std::fs::File;
use std::io::{self, Read, Seek, Write};
use std::process::{Command, ExitStatus, Stdio};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::mpsc::{self, RecvTimeoutError, SyncSender};
use std::time::{Duration, Instant};

use process_wrap::std::{ChildWrapper, CommandWrap};
use serde::{Deserialize, Serialize};

/// More output than this is taken to be endless. The longest right output is 2 MB.
pub(super) const MAX_OUTPUT_MIB: usize = 16;
/// How many bytes at each end of standard error are kept. Java names the cause of a crash first, and
/// Python names it last.
const KEPT_ERRORS: usize = 1 << 20;
/// The most characters that are shown of a line of standard error.
const ERROR_COLUMNS: usize = 400;
/// What stands for the part of standard error that is left out.
const GAP: &str = "...";
/// How often we check on a program that writes nothing. A person does not notice this delay.
const POLL_INTERVAL: Duration = Duration::from_millis(10);
/// A program usually exits just after it closes its pipes, so the first wait for that is short.
const FIRST_PAUSE: Duration = Duration::from_micros(20);
/// How long a process that left the group may hold the pipes open after the program ends.
const GRACE_PERIOD: Duration = Duration::from_millis(200);
/// The bytes in one read from a pipe, and the reads that may wait. They limit the memory in use.
const CHUNK_BYTES: usize = 16 << 10;
const WAITING_CHUNKS: usize = 16;

/// Bytes from one of the program's pipes.
enum Chunk {
    Stdout(Vec<u8>),
    Stderr(Vec<u8>),
}

#[derive(Debug, Deserialize, PartialEq, Serialize)]
pub(crate) enum Ending {
    Finished,
    /// With the exit status or the signal.
    Crashed(String),
    TimedOut,
    TooMuchMemory,
    TooMuchOutput,
    Interrupted,
}

impl Ending {
    pub(super) fn of(status: ExitStatus) -> Self {
        if status.success() { Self::Finished } else { Self::Crashed(status.to_string()) }
    }
}

#[derive(Debug)]
pub(crate) struct Run {
    pub(crate) ending: Ending,
    pub(crate) stdout: Vec<u8>,
    pub(crate) stderr: Vec<u8>,
    pub(crate) time: Duration,
    /// The peak of the resident memory, if it was measured.
    pub(crate) peak_bytes: Option<u64>,
}

impl Run {
    /// The first and the last `count` lines of standard error.
    pub(crate) fn error_lines(&self, count: usize) -> Vec<String> {
        let text = String::from_utf8_lossy(&self.stderr).replace('\t', "    ");
        let mut lines: Vec<_> = text.lines().collect();
        if lines.len() > 2 * count + 1 {
            lines.splice(count..lines.len() - count, [GAP]);
        }
        lines.into_iter().map(shortened).collect()
    }
}

/// `line`, without its end if it is too long to read.
pub(super) fn shortened(line: &str) -> String {
    match line.char_indices().nth(ERROR_COLUMNS) {
        Some((cut, _)) => format!("{} {GAP}", &line[..cut]),
        None => line.into(),
    }
}

/// A process with all its descendants, which are killed when it is dropped.
struct Group(Box<dyn ChildWrapper>);

impl Drop for Group {
    fn drop(&mut self) {
        // Both fail only if nothing is left to kill or to wait for.
        let _ = self.0.start_kill();
        let _ = self.0.wait();
    }
}

/// The input goes through a file: writing to a pipe would block if the program never read it.
pub(super) fn input_file(input: &[u8]) -> io::Result<File> {
    let mut file = tempfile::tempfile()?;
    file.write_all(input)?;
    file.rewind()?;
    Ok(file)
}

/// Runs `command`, with no shell, on `input`.
pub(super) fn run(
    mut command: Command,
    input: File,
    timeout: Duration,
    interrupted: &AtomicBool,
) -> io::Result<Run> {
    command.stdin(input).stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut wrapped = CommandWrap::from(command);
    #[cfg(unix)]
    wrapped.wrap(process_wrap::std::ProcessGroup::leader());
    #[cfg(windows)]
    wrapped.wrap(process_wrap::std::JobObject);
    let mut group = Group(wrapped.spawn()?);
    let started = Instant::now();
    let mut deadline = started + timeout;
    let mut time = Duration::ZERO;

    let (sender, chunks) = mpsc::sync_channel(WAITING_CHUNKS);
    forward(group.0.stdout().take(), Chunk::Stdout, sender.clone())?;
    forward(group.0.stderr().take(), Chunk::Stderr, sender)?;
    let mut stdout = Vec::new();
    let mut stderr = Vec::new();
    let mut exit_status = None;
    let mut pause = FIRST_PAUSE;
    let ending = loop {
        let mut are_pipes_closed = false;
        match chunks.recv_timeout(POLL_INTERVAL) {
            Ok(Chunk::Stdout(bytes)) => stdout.extend(bytes),
            Ok(Chunk::Stderr(bytes)) => {
                stderr.extend(bytes);
                if stderr.len() > 3 * KEPT_ERRORS {
                    let middle = KEPT_ERRORS..stderr.len() - KEPT_ERRORS;
                    stderr.splice(middle, format!("\n{GAP}\n").into_bytes());
                }
            }
            Err(RecvTimeoutError::Disconnected) => are_pipes_closed = true,
            Err(RecvTimeoutError::Timeout) => {}
        }
        if exit_status.is_none() {
            time = started.elapsed();
        }
        // Ask about the program alone. On Windows, the group would wait for its children too.
        if exit_status.is_none()
            && let Some(status) = group.0.inner_mut().try_wait()?
        {
            // Its children may still hold the pipes.
            let _ = group.0.start_kill();
            exit_status = Some(status);
            deadline = Instant::now() + GRACE_PERIOD;
        }

        if interrupted.load(Relaxed) {
            break Ending::Interrupted;
        }
        if stdout.len() > MAX_OUTPUT_MIB << 20 {
            break Ending::TooMuchOutput;
        }
        let is_late = Instant::now() > deadline;
        if let Some(status) = exit_status {
            if are_pipes_closed || is_late {
                break Ending::of(status);
            }
        } else if is_late {
            break Ending::TimedOut;
        } else if are_pipes_closed {
            // A closed channel no longer makes the loop wait.
            std::thread::sleep(pause);
            pause = POLL_INTERVAL.min(2 * pause);
        }
    };
    // A process can leave its group, but not its job object.
    #[cfg(unix)]
    if exit_status.is_none() {
        drop(super::descendants::Descendants::of(group.0.id()));
    }
    Ok(Run { ending, stdout, stderr, time, peak_bytes: None })
}

/// Sends what comes from `pipe`, on a thread that ends when the pipe or the receiver is closed.
fn forward(
    pipe: Option<impl Read + Send + 'static>,
    chunk: fn(Vec<u8>) -> Chunk,
    sender: SyncSender<Chunk>,
) -> io::Result<()> {
    let mut pipe = pipe.expect("the stream was piped");
    std::thread::Builder::new().spawn(move || {
        let mut buffer = [0; CHUNK_BYTES];
        while let Ok(len @ 1..) = pipe.read(&mut buffer) {
            if sender.send(chunk(buffer[..len].to_vec())).is_err() {
                break;
            }
        }
    })?;
    Ok(())
}
