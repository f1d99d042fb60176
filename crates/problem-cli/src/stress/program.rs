//! Running the program under test, however it behaves.

use std::ffi::OsString;
use std::io::{self, Read, Seek, Write};
use std::process::{ExitStatus, Stdio};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::mpsc::{self, RecvTimeoutError, SyncSender};
use std::time::{Duration, Instant};

use process_wrap::std::{ChildWrapper, CommandWrap};

/// More output than this is taken to be endless. The judges' longest is 2 MB.
pub(super) const MAX_OUTPUT: usize = 16 << 20;
/// How much of the end of standard error is kept.
const MAX_ERRORS: usize = 2000;
/// How often a quiet program is looked at.
const TICK: Duration = Duration::from_millis(10);
/// How long a process that left the group may hold the pipes open after the program ends.
const GRACE: Duration = Duration::from_millis(200);

#[derive(Clone, Copy, Debug)]
pub(super) enum Ending {
    Exited(ExitStatus),
    TimedOut,
    Flooded,
    Interrupted,
}

#[derive(Debug)]
pub(super) struct Run {
    pub(super) ending: Ending,
    pub(super) stdout: Vec<u8>,
    pub(super) stderr: Vec<u8>,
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

/// Runs `command`, with no shell, on `input`.
pub(super) fn run(
    command: &[OsString],
    input: &[u8],
    timeout: Duration,
    interrupted: &AtomicBool,
) -> io::Result<Run> {
    // From a file, the input can't block us, whether it is read or not.
    let mut stdin = tempfile::tempfile()?;
    stdin.write_all(input)?;
    stdin.rewind()?;
    let mut wrapped = CommandWrap::with_new(&command[0], |program| {
        program.args(&command[1..]).stdin(stdin).stdout(Stdio::piped()).stderr(Stdio::piped());
    });
    #[cfg(unix)]
    wrapped.wrap(process_wrap::std::ProcessGroup::leader());
    #[cfg(windows)]
    wrapped.wrap(process_wrap::std::JobObject);
    let mut group = Group(wrapped.spawn()?);
    let deadline = Instant::now() + timeout;

    let (sender, pieces) = mpsc::sync_channel(16);
    forward(group.0.stdout().take(), 0, sender.clone())?;
    forward(group.0.stderr().take(), 1, sender)?;
    let (mut streams, mut exited) = ([Vec::new(), Vec::new()], None);
    let mut pause = Duration::from_micros(20);
    let ending = loop {
        let received = pieces.recv_timeout(TICK);
        let is_closed = matches!(received, Err(RecvTimeoutError::Disconnected));
        if let Ok((stream, piece)) = received {
            streams[stream].extend(piece);
            streams[1].drain(..streams[1].len().saturating_sub(MAX_ERRORS));
        }
        if exited.is_none()
            && let Some(status) = group.0.try_wait()?
        {
            // Its children may still hold the pipes.
            let _ = group.0.start_kill();
            exited = Some((status, Instant::now() + GRACE));
        }
        match exited {
            _ if interrupted.load(Relaxed) => break Ending::Interrupted,
            _ if streams[0].len() > MAX_OUTPUT => break Ending::Flooded,
            Some((status, until)) if is_closed || Instant::now() > until => {
                break Ending::Exited(status);
            }
            None if Instant::now() > deadline => break Ending::TimedOut,
            None if is_closed => {
                std::thread::sleep(pause);
                pause = TICK.min(2 * pause);
            }
            _ => {}
        }
    };
    let [stdout, stderr] = streams;
    Ok(Run { ending, stdout, stderr })
}

/// Sends what comes from `pipe`, on a thread that ends when the pipe or the receiver does.
fn forward(
    pipe: Option<impl Read + Send + 'static>,
    stream: usize,
    sender: SyncSender<(usize, Vec<u8>)>,
) -> io::Result<()> {
    let mut pipe = pipe.expect("the stream was piped");
    let copy = move || {
        let mut buffer = [0; 1 << 14];
        while let Ok(len @ 1..) = pipe.read(&mut buffer)
            && sender.send((stream, buffer[..len].to_vec())).is_ok()
        {}
    };
    std::thread::Builder::new().spawn(copy).map(drop)
}
